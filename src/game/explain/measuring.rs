//! An object's figures in words, for `sim_object` and the window's panel.

use super::{
    describe::{Describer, number, object_traits, point, tenths},
    forecast::{Forecast, Rest, SIDES, Settled},
};
use crate::{
    level::{Level, objects::ObjectEntry},
    sim::{Party, World, object::Object},
};

/// For each of these objects.
pub fn measurements(level: &Level, world: &World, indices: &[usize]) -> Vec<Vec<String>> {
    let settled = Settled::new(level, world, indices.iter().copied());
    indices.iter().map(|&index| figures(level, world, index, &settled.forecast(index))).collect()
}

fn figures(level: &Level, world: &World, index: usize, forecast: &Forecast) -> Vec<String> {
    let entry = &level.objects[index];
    let object = &world.objects[index];
    let mut figures = vec![format!("radius {}", number(forecast.radius))];
    if let Some(hover) = forecast.hover() {
        figures.push(format!("hover {}", tenths(hover)));
    }
    if object.body.moves_by_velocity && object.body.collides {
        figures.push(wall_gaps(forecast.wall_gaps));
    }
    let mut lines = vec![place(entry, object), object_traits(entry), figures.join(", ")];
    lines.extend(remark(Describer::new(level, world), forecast.rest));
    lines
}

fn place(entry: &ObjectEntry, object: &Object) -> String {
    let placed = point(entry.position);
    let now = point(object.matrix.translation);
    match object.created {
        false => format!("{} at {placed}, not yet in the world", entry.label()),
        true if placed == now => format!("{} at {placed}", entry.label()),
        true => format!("{} at {placed}, now at {now}", entry.label()),
    }
}

fn remark(describer: Describer, rest: Rest) -> Option<String> {
    match rest {
        Rest::FallsOut => Some("it falls out of the world".into()),
        Rest::OverNothing => Some("there is no floor below it".into()),
        Rest::OverFloor(footing) if footing.can_slip_through => {
            Some("its origin is on the floor, so a push can send it through: `sim_fit` it".into())
        }
        Rest::OverFloor(footing) => match footing.support {
            Some(Party::Body(other)) => Some(format!("it rests on {}", describer.name(other))),
            _ => None,
        },
    }
}

fn wall_gaps(gaps: [f32; 4]) -> String {
    let gaps = gaps.map(tenths);
    if gaps.iter().all(|gap| *gap == gaps[0]) {
        return format!("wall gap {}", gaps[0]);
    }
    let each = SIDES.iter().zip(gaps).map(|((side, _), gap)| format!("{gap} at {side}"));
    format!("wall gap {}", Vec::from_iter(each).join(", "))
}
