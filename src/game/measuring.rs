//! An object's figures in words, for `sim_object` and the window's panel.

use super::{
    Game,
    describe::{number, object_traits, point},
    forecast::{Rest, SIDES},
};
use crate::sim::Party;

impl Game {
    /// Its name and places, its kind, how it will sit, and then anything that will go wrong.
    pub fn measurements(&self, index: usize) -> Vec<String> {
        let (entry, object) = (&self.level.objects[index], &self.world.objects[index]);
        let (placed, now) = (point(entry.position), point(object.matrix.translation));
        let place = match object.created {
            false => format!("{} at {placed}, not yet in the world", entry.label()),
            true if placed == now => format!("{} at {placed}", entry.label()),
            true => format!("{} at {placed}, now at {now}", entry.label()),
        };
        let forecast = self.forecast(index);
        let mut figures = vec![format!("radius {}", number(forecast.radius))];
        figures.extend(forecast.hover().map(|hover| format!("hover {}", tenths(hover))));
        if object.body.moves_by_velocity && object.body.collides {
            figures.push(wall_gaps(forecast.wall_gaps));
        }
        let remark = match forecast.rest {
            Rest::FallsOut => Some("it falls out of the world".into()),
            Rest::OverNothing => Some("there is no floor below it".into()),
            Rest::OverFloor(footing) if footing.can_slip_through() => Some(
                "its origin is on the floor, so a push can send it through: `sim_fit` it".into(),
            ),
            Rest::OverFloor(footing) => match footing.support {
                Some(Party::Body(other)) => Some(format!("it rests on {}", self.name(other))),
                _ => None,
            },
        };
        [place, object_traits(entry), figures.join(", ")].into_iter().chain(remark).collect()
    }
}

fn tenths(length: f32) -> String {
    number((length * 10.0).round() / 10.0)
}

fn wall_gaps(gaps: [f32; 4]) -> String {
    let gaps = gaps.map(tenths);
    if gaps.iter().all(|gap| *gap == gaps[0]) {
        return format!("wall gap {}", gaps[0]);
    }
    let each = SIDES.iter().zip(gaps).map(|((side, _), gap)| format!("{gap} at {side}"));
    format!("wall gap {}", Vec::from_iter(each).join(", "))
}
