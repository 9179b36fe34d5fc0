//! An object as each type, with and without a box, and as it is and fitted.

use super::{Subject, Verdict, fault::Cause};
use crate::{
    document::edit::{Edit, Field},
    format::object::ObjectFlags,
    game::{table::Outcome, visit::VISITOR_ID},
    level::objects::PhysicsType,
};

/// BO-1: Linear is the same as Newton, and None and Animated as Static.
const TYPES: [PhysicsType; 2] = [PhysicsType::Newton, PhysicsType::Static];

pub fn judge(subject: &Subject) -> Outcome<Vec<Verdict>> {
    let mut verdicts = Vec::new();
    for kind in TYPES {
        for has_box in [false, true] {
            let plain = with(subject, kind, has_box)?;
            let name = format!("{kind}{}", if has_box { ", FaceCollision" } else { "" });
            verdicts.push(Verdict { variant: Some(name.clone()), ..plain.judge()? });
            // Near the world's origin the rule cannot give every radius.
            if let Ok(fitted) = fitted(&plain) {
                verdicts
                    .push(Verdict { variant: Some(format!("{name}, fitted")), ..fitted.judge()? });
            }
        }
    }
    Ok(verdicts)
}

fn with(subject: &Subject, kind: PhysicsType, has_box: bool) -> Outcome<Subject> {
    let mut variant = Subject { is_meant_to_move: kind.moves_by_velocity(), ..subject.clone() };
    let mut flags = subject.rig.entry().flags;
    flags.set(ObjectFlags::FaceCollision, has_box);
    for field in [Field::Type(kind), Field::Flags(flags)] {
        variant.rig.edit(Edit::Set(VISITOR_ID.into(), field))?;
    }
    Ok(variant)
}

fn fitted(variant: &Subject) -> Outcome<Subject> {
    let entry = variant.rig.entry();
    let is_a_fixed_box = entry.has_box() && !entry.is_pushable();
    variant.repaired(if is_a_fixed_box { Cause::HollowBox } else { Cause::Radius })
}
