//! Commands for cloth.

use glam::Vec2;

use super::{LENGTH, Table, within};
use crate::{
    game::{
        Game,
        describe::point,
        table::{Arguments, Outcome, action, builder, parameters::*},
    },
    props::world::Sheet,
};

const CLOTH_LIMIT: usize = 8;
const USUAL_CELLS: u32 = 16;

pub const COMMANDS: Table = &[
    builder(
        "prop_cloth",
        &[
            NEW_ID,
            POINT,
            float("WIDTH"),
            float("DEPTH"),
            count("CELLS").optional(),
            text("TEXTURE").optional(),
        ],
        "Spread a level cloth round a point, and let it fall.",
        cloth,
    ),
    builder(
        "prop_pin",
        &[integer("ID"), POINT],
        "Pin the point of a cloth that is nearest to this one.",
        |game, args| {
            let (id, near) = (args.script_id(0)?, args.vector(1)?);
            let props = game.props.as_mut().ok_or_else(|| no_cloth(id))?;
            let pinned = props.pin_cloth(id, near).ok_or_else(|| no_cloth(id))?;
            game.print(format!("pinned at {}", point(pinned)));
            Ok(())
        },
    ),
    action(
        "prop_freeze",
        &[integer("ID")],
        "Turn a cloth into a still object, as an export does.",
        |game, args| {
            let id = args.script_id(0)?;
            let still = game.cloths().into_iter().find(|cloth| cloth.id == id);
            game.build(vec![still.ok_or_else(|| no_cloth(id))?.with_free_id(&game.document)])?;
            game.forget_cloth(id);
            Ok(())
        },
    ),
];

fn cloth(game: &mut Game, args: Arguments) -> Outcome {
    let id = args.script_id(0)?;
    let side = |index| within("a side", args.float(index)?, LENGTH);
    let cells = args.optional(6, Arguments::count)?.unwrap_or(USUAL_CELLS);
    let sheet = Sheet {
        centre: args.vector(1)?,
        size: Vec2::new(side(4)?, side(5)?),
        cells: within("the number of cells", cells, Sheet::CELLS)?,
        texture: args.optional(7, Arguments::text)?,
    };
    game.document.check_id_is_free(id)?;
    let props = game.prop_world_near(sheet.centre).0;
    within("the number of cloths", props.cloth_count() + 1, 1..=CLOTH_LIMIT)?;
    if props.has_cloth(id) {
        return Err(format!("a cloth has the id {id} already"));
    }
    props.spread_cloth(id, sheet);
    Ok(())
}

fn no_cloth(id: u16) -> String {
    format!("no cloth has the id {id}")
}
