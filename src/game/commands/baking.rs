//! The command that records motion as an OBAN. It needs no prop, so every build has it.

use super::{Table, objects_between};
use crate::{
    game::{
        Game,
        table::{Arguments, Outcome, action, parameters::*},
    },
    sim::BodyId,
};

pub const COMMANDS: Table = &[action(
    "prop_bake",
    &[BODY, text("NAME"), TICKS, integer("LAST").optional()],
    "Record its next TICKS as the OBAN NAME, for `sim_export`; with LAST, each object up to that id, as NAME_ID.",
    bake,
)];

fn bake(game: &mut Game, args: Arguments) -> Outcome {
    let name = args.text(1)?.trim().to_owned();
    let named = match args.optional(3, Arguments::int)? {
        None => vec![(game.body_named(args.value(0)?)?, name)],
        Some(last) => {
            let numbered = |index: usize| {
                (
                    BodyId::Object(index),
                    format!("{name}_{}", game.document.objects[index].script_id.unwrap_or(0)),
                )
            };
            objects_between(&game.document, args.int(0)?, last)?.into_iter().map(numbered).collect()
        }
    };
    game.start_bakes(&named, args.count(2)?)
}
