//! Commands that move objects with real physics. Level scripts cannot call them.

pub mod areas;
pub mod bodies;
pub mod cloth;
pub mod joints;

use std::{fmt::Display, ops::RangeInclusive};

use super::Table;
use crate::game::table::{Arguments, Kind, Outcome, Parameter};

/// Of a cloth's side, a link or a tether, in units.
const LENGTH: RangeInclusive<f32> = 0.5..=2000.0;

const PROP: Parameter = Kind::Object.named("ID");
const FIRST_NEW: Parameter = Kind::NewId.named("FIRST");

fn within<T: PartialOrd + Display>(what: &str, value: T, range: RangeInclusive<T>) -> Outcome<T> {
    if range.contains(&value) {
        Ok(value)
    } else {
        Err(format!("{what} must be from {} to {}, not {value}", range.start(), range.end()))
    }
}

fn optional_within(
    args: Arguments,
    index: usize,
    what: &str,
    range: RangeInclusive<f32>,
) -> Outcome<Option<f32>> {
    args.optional(index, Arguments::float)?.map(|value| within(what, value, range)).transpose()
}

/// The first of `count` script ids.
fn first_id(args: Arguments, index: usize, count: u16) -> Outcome<u16> {
    within("the first id", args.script_id(index)?, 0..=u16::MAX - count - 1)
}
