//! What lies beyond the edges of floors: cracks, and nothing at all.

use glam::Vec3;

use crate::{
    check::{
        Code, Finding,
        trial::{Ground, Trial},
        walk,
    },
    collide::Quad,
    game::describe::{number, point},
    level::WORLD_LIMIT,
    sim::character::{
        PLAYER_LEAF_RADIUS,
        floor::{PROBE_HALF_SIDE, STEP_LIMIT},
    },
};

const BODY_WIDTH: f32 = 2.0 * PLAYER_LEAF_RADIUS;

pub fn check(ground: &Ground, index: u32, floor: &Quad) -> Vec<Finding> {
    let beyond = |(a, b): (Vec3, Vec3)| {
        let (middle, across) = (a.midpoint(b), (b - a).cross(Vec3::Y).try_normalize()?);
        let outward = across * across.dot(middle - floor.centre()).signum();
        // Most edges have another floor or a wall right behind them.
        let open = a.distance(b) >= 2.0 * PROBE_HALF_SIDE
            && ground.floor(middle + outward * 0.5, STEP_LIMIT, STEP_LIMIT).is_none()
            && ground
                .cast(
                    middle + Vec3::Y * 2.0 - outward,
                    middle + Vec3::Y * 2.0 + outward * 2.0 * PROBE_HALF_SIDE,
                )
                .is_none();
        if !open {
            return None;
        }
        crack(ground, middle, outward).or_else(|| void(ground, middle, outward))
    };
    floor.edges().into_iter().filter_map(beyond).map(|finding| finding.quad(index)).collect()
}

fn crack(ground: &Ground, edge: Vec3, outward: Vec3) -> Option<Finding> {
    let is_floor = |distance: f32| ground.floor(edge + outward * distance, 1.0, 1.0).is_some();
    let mut far = (2..=(2.0 * BODY_WIDTH) as u32)
        .map(|step| step as f32 / 2.0)
        .find(|&distance| is_floor(distance))?;
    let mut near = far - 0.5;
    for _ in 0..12 {
        let middle = near.midpoint(far);
        if is_floor(middle) {
            far = middle;
        } else {
            near = middle;
        }
    }
    let (width, centre) = (far, edge + outward * (far / 2.0));
    if !(2.0 * PROBE_HALF_SIDE..BODY_WIDTH - 0.01).contains(&width) || !ground.has_room(centre) {
        return None;
    }
    let trial = Trial::stand(centre);
    let ending = ground.run(&trial);
    if is_between_furniture(ground, centre, ending.feet, outward * width) {
        return None;
    }
    let message = format!(
        "a crack {} wide at {} lets a character drop {}",
        number(width),
        point(centre),
        number(centre.y - ending.feet.y)
    );
    let finding = Finding::new(Code::FloorCrack, message)
        .value(width)
        .at(centre)
        .severity(ground.severity_at(centre));
    (ending.feet.y < centre.y - 1.0).then(|| ground.with_replay(finding, &trial, &ending))
}

/// The space between two things that stand on a room's floor is no crack in a floor.
fn is_between_furniture(ground: &Ground, top: Vec3, bottom: Vec3, across: Vec3) -> bool {
    let ankle = bottom + Vec3::Y;
    !ground.is_in_play(top)
        && ground.is_in_play(bottom)
        && [across, -across].into_iter().any(|side| ground.cast(ankle, ankle + side).is_some())
}

fn void(ground: &Ground, edge: Vec3, outward: Vec3) -> Option<Finding> {
    let over = edge + outward * PLAYER_LEAF_RADIUS;
    let start = ground.floor(edge - outward * 0.5, 1.0, 1.0)?;
    // The tops of walls round a level end in nothing too, but nobody stands there: rooms tell the
    // two apart. `--walk` finds out where one can really get to.
    if !ground.is_in_play(start)
        || ground.cast(over, over.with_y(-WORLD_LIMIT)).is_some()
        || !ground.has_room(start)
    {
        return None;
    }
    let trial = Trial::run_along(start, outward, 10);
    walk::fell_out(ground, &trial, &ground.run(&trial))
}
