//! Commands for boxes of gravity, wind and magnetism.

use super::{LENGTH, Table, within};
use crate::{
    collide::Aabb,
    game::{
        Game,
        table::{Arguments, Outcome, builder, parameters::*},
    },
    props::world::{Area, Effect},
};

const AREA_LIMIT: usize = 64;

pub const COMMANDS: Table = &[
    builder(
        "prop_gravity",
        &[POINT, TARGET, Kind::Vector.named("AX AY AZ")],
        "Change gravity in the box between two corners; the usual is 0 -98.1 0 units per second squared.",
        |game, args| area(game, args, Effect::Gravity(args.vector(6)?)),
    ),
    builder(
        "prop_wind",
        &[POINT, TARGET, VELOCITY],
        "Blow through a box, in units per second.",
        |game, args| area(game, args, Effect::Wind(args.vector(6)?)),
    ),
    builder(
        "prop_magnet",
        &[POINT, TARGET, float("PULL"), float("RADIUS")],
        "Pull toward a box's middle: by PULL units per second squared at RADIUS, and by the inverse square beyond.",
        |game, args| {
            let pull = args.float(6)?;
            let radius = within("the radius", args.float(7)?, LENGTH)?;
            area(game, args, Effect::Magnet { pull, radius })
        },
    ),
    builder("prop_calm", &[], "Remove every box of gravity, wind or magnetism.", |game, _| {
        if let Some(props) = &mut game.props {
            props.areas.clear();
        }
        Ok(())
    }),
];

fn area(game: &mut Game, args: Arguments, effect: Effect) -> Outcome {
    let bounds = Aabb::between(args.vector(0)?, args.vector(3)?);
    if bounds.size().min_element() <= 0.0 {
        return Err("the two corners must differ in x, y and z".into());
    }
    let areas = &mut game.prop_world_near(bounds.centre()).0.areas;
    within("the number of boxes", areas.len() + 1, 1..=AREA_LIMIT)?;
    areas.push(Area { bounds, effect });
    Ok(())
}
