//! The findings that no object has a part in. They take nearly all of a check's time, so they are
//! kept while objects are edited.

use std::sync::Arc;

use super::{
    Finding, add_distinct, budgets, devices, geometry, on_foot, patrols, rooms, trial::Ground,
    visibility,
};
use crate::{bsl::Program, level::Level};

/// Crowds of quads that are nearer than this many units are the same one.
const SAME_CROWD: f32 = 40.0;

pub struct Terrain {
    ground: Ground,
    pub findings: Vec<Finding>,
}

impl Terrain {
    pub fn of(ground: &Ground) -> Self {
        let mut findings = Vec::new();
        add_distinct(&mut findings, budgets::crowded_places(&ground.level), SAME_CROWD);
        if !ground.level.is_proving_ground {
            findings.extend(geometry::check(ground));
            findings.extend(visibility::check(ground, &ground.program));
            findings.extend(rooms::check(ground));
            findings.extend(patrols::check(ground));
            findings.extend(on_foot::check(ground));
            findings.extend(devices::check(ground));
        }
        Self { ground: ground.clone(), findings }
    }

    /// Whether the findings would be the same on that ground.
    pub fn holds_for(&self, other: &Ground) -> bool {
        let Ground { level, program, world, .. } = &self.ground;
        let scripts = |program| Program::sources(program).map(|it| (&it.name, &it.text));
        // All of a level but its objects comes from its archive.
        Arc::ptr_eq(&level.archive, &other.level.archive)
            && Arc::ptr_eq(&level.environment, &other.level.environment)
            && has_same_doors(level, &other.level)
            && scripts(program).eq(scripts(&other.program))
            && (world.tuning, world.fixes) == (other.world.tuning, other.world.fixes)
            // The particles on objects use up random numbers.
            && world.peek_random() == other.world.peek_random()
    }
}

fn has_same_doors(ours: &Level, theirs: &Level) -> bool {
    let [ours, theirs] =
        [ours, theirs].map(|level| Vec::from_iter(level.objects.iter().filter(|it| it.is_door())));
    ours.len() == theirs.len()
        && ours.iter().zip(theirs).all(|(a, b)| a.door == b.door && a.is_same(b))
}
