//! `box_collision`: a pushable object moves as the box of its mesh (against OB-8), right up to
//! what it meets, and is lifted out of what it overlaps.

use glam::Vec3;

use crate::{
    collide::{
        Aabb, Obb, Quad, QuadFlags, Touch,
        separation::{Meeting, box_meets_box, box_meets_quad},
    },
    level::Level,
    sim::{
        BodyId, Party, World,
        broad_phase::Workspace,
        character::floor::FLOOR_NORMAL_Y,
        motion::{Hit, Outcome},
    },
};

/// A floor and two walls.
const PASSES: usize = 3;

pub fn resolve(world: &World, level: &Level, index: usize, work: &mut Workspace) -> Outcome {
    let mut solid = world.objects[index].mesh_box();
    let mut velocity = world.objects[index].body.velocity;
    let mut outcome = Outcome { motion: Vec3::ZERO, velocity, hit: None };
    world.gather_quads(
        level,
        BodyId::Object(index),
        &solid.bounds().grown(velocity.length()),
        QuadFlags::OBJECT_MASK,
        work,
    );
    work.quads.sort_unstable();

    let mut remaining = velocity;
    for _ in 0..=PASSES {
        let Some((other, meeting)) =
            first_meeting(world, level, index, &solid, remaining, &work.quads)
        else {
            outcome.motion += remaining;
            break;
        };
        let (advance, normal) = match meeting {
            Meeting::Ahead { fraction, normal } => (remaining * fraction, normal),
            Meeting::Embedded { depth, normal } => (normal * depth, normal),
        };
        if let Meeting::Ahead { .. } = meeting {
            remaining -= advance;
        }
        solid.centre += advance;
        outcome.motion += advance;
        let push = normal * velocity.dot(normal).min(0.0);
        velocity -= push;
        remaining -= normal * remaining.dot(normal).min(0.0);
        // Weight is not passed down a stack, so that the stack stays still.
        let push = if normal.y > FLOOR_NORMAL_Y { Vec3::ZERO } else { push };
        if outcome.hit.is_none() || push != Vec3::ZERO {
            let touch = Touch { point: solid.centre - normal * solid.reach(normal), normal };
            outcome.hit = Some(Hit { other, touch, push, second: None });
        }
    }
    Outcome { velocity, ..outcome }
}

fn first_meeting(
    world: &World,
    level: &Level,
    index: usize,
    solid: &Obb,
    motion: Vec3,
    quads: &[u32],
) -> Option<(Party, Meeting)> {
    let path = solid.bounds().swept(motion);
    let quads = quads.iter().filter_map(|&quad| {
        let meeting = meet_quad(solid, motion, &path, &level.quads()[quad])?;
        Some((Party::Quad(quad), meeting))
    });
    let others =
        world.bodies_in_use.iter().filter(|&&id| world.collides_with(BodyId::Object(index), id));
    let bodies = others.filter_map(|&id| {
        let meeting = meet_body(solid, motion, &path, world, id)?;
        Some((Party::Body(id), meeting))
    });
    let urgency = |meeting: &Meeting| match *meeting {
        Meeting::Ahead { fraction, .. } => fraction,
        Meeting::Embedded { depth, .. } => -depth,
    };
    quads.chain(bodies).min_by(|a, b| urgency(&a.1).total_cmp(&urgency(&b.1)))
}

fn meet_quad(solid: &Obb, motion: Vec3, path: &Aabb, quad: &Quad) -> Option<Meeting> {
    let in_front = quad.plane.distance(solid.centre) >= 0.0 || quad.flags.collides_on_both_sides();
    if !in_front || !quad.bounds.overlaps(path) {
        return None;
    }
    box_meets_quad(solid, motion, quad)
}

fn meet_body(solid: &Obb, motion: Vec3, path: &Aabb, world: &World, id: BodyId) -> Option<Meeting> {
    let theirs = match id {
        BodyId::Object(index) => world.objects[index].mesh_box(),
        BodyId::Character(_) => {
            let leaves = world.body(id).tree().leaves();
            leaves.map(|leaf| leaf.bounds()).reduce(Aabb::union)?.into()
        }
        BodyId::Item(_) => return None,
    };
    if !theirs.bounds().overlaps(path) {
        return None;
    }
    let meeting = box_meets_box(solid, motion, &theirs)?;
    let counts = match meeting {
        Meeting::Ahead { .. } => true,
        // Of two overlapping objects only the upper is lifted, and characters may overlap freely.
        Meeting::Embedded { normal, .. } => {
            matches!(id, BodyId::Object(_)) && normal.y > FLOOR_NORMAL_Y
        }
    };
    counts.then_some(meeting)
}
