//! `box_collision`: a pushable object moves as the box of its mesh (against OB-8), right up to
//! what it meets, and is lifted out of what it overlaps.

use glam::Vec3;

use crate::{
    collide::{
        Obb, QuadFlags, Touch,
        separation::{Meeting, box_meets_box, box_meets_quad},
    },
    level::Level,
    sim::{
        BodyId, Party, World,
        character::floor::FLOOR_NORMAL_Y,
        contact::Workspace,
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
    let quads = quads.iter().filter_map(|&number| {
        let quad = &level.quads()[number];
        let in_front =
            quad.plane.distance(solid.centre) >= 0.0 || quad.flags.collides_on_both_sides();
        (in_front && quad.bounds.overlaps(&path))
            .then(|| Some((Party::Quad(number), box_meets_quad(solid, motion, quad)?)))?
    });
    let bodies = world.roster.iter().filter(|&&id| world.collides_with(BodyId::Object(index), id)).filter_map(|&id| {
        let theirs = match id {
            BodyId::Object(other) => world.objects[other].mesh_box(),
            BodyId::Character(_) => world.body(id).tree().leaves().map(|leaf| leaf.bounds()).reduce(|a, b| a.union(b))?.into(),
            BodyId::Item(_) => return None,
        };
        let meeting = theirs.bounds().overlaps(&path).then(|| box_meets_box(solid, motion, &theirs))??;
        // Of two overlapping objects only the upper is lifted, and characters may overlap freely.
        let lifted = matches!((id, meeting), (BodyId::Object(_), Meeting::Embedded { normal, .. }) if normal.y > FLOOR_NORMAL_Y);
        (lifted || matches!(meeting, Meeting::Ahead { .. })).then_some((Party::Body(id), meeting))
    });
    let urgency = |meeting: &Meeting| match *meeting {
        Meeting::Ahead { fraction, .. } => fraction,
        Meeting::Embedded { depth, .. } => -depth,
    };
    quads.chain(bodies).min_by(|a, b| urgency(&a.1).total_cmp(&urgency(&b.1)))
}
