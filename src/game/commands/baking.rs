//! The commands that record motion as OBANs. They need no prop, so every build has them.

use super::{Table, objects_between};
use crate::{
    game::{
        Game,
        table::{Arguments, Outcome, action, parameters::*},
    },
    sim::BodyId,
};

/// In ticks.
const USUAL_MOST: u32 = 3600;

pub const COMMANDS: Table = &[
    action(
        "prop_bake",
        &[BODY, text("NAME"), TICKS, integer("LAST").optional()],
        "Record its next TICKS as the OBAN NAME, for `sim_export`; with LAST, each object up to that id, as NAME_ID.",
        bake,
    ),
    action(
        "prop_take",
        &[text("NAME"), count("LEAST").optional(), count("MOST").optional()],
        "Bake every prop, and note what else is hidden or shown, as the scene NAME, in place of its last take. It ends once all has come to rest for a second, but not before LEAST ticks, nor after MOST, which is 3600 unless given.",
        |game, args| {
            let least = args.optional(1, Arguments::count)?.unwrap_or(0);
            let most = args.optional(2, Arguments::count)?.unwrap_or(least.max(USUAL_MOST));
            game.start_shoot(args.text(0)?.trim(), least..=most)
        },
    ),
];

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
