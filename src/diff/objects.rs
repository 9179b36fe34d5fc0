//! The OBOA entries that differ. A mesh or an animation counts by what it holds, not by its name.

use std::fmt;

use glam::Affine3;
use serde::Serialize;

use super::matching::{Place, Unpaired, outline, place};
use crate::{
    document::load::mods::degrees_of,
    format::{animation::AnimationFlags, object::ObjectFlags, text::flag_names},
    game::describe::{number, point},
    level::{
        Level,
        animation::{Animation, unit_rotation},
        objects::{ObjectEntry, RadiusRule},
    },
};

/// Numbers that differ by less are the same, as text does not hold every bit.
const TOLERANCE: f32 = 1e-3;

#[derive(Serialize)]
pub struct ObjectChange {
    script_id: Option<u16>,
    name: String,
    changes: Vec<String>,
    #[serde(skip)]
    label: String,
    /// Its place among the entries of the old build and of the new one.
    #[serde(skip)]
    pub indices: [Option<usize>; 2],
}

impl fmt::Display for ObjectChange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.label, self.changes.join("; "))
    }
}

pub fn compare(old: &Level, new: &Level) -> Vec<ObjectChange> {
    let builds = [&old.objects, &new.objects];
    let in_use = |all: &Vec<ObjectEntry>| {
        Vec::from_iter((0..all.len()).filter(|&it| all[it].flags.contains(ObjectFlags::InUse)))
    };
    let mut rest = Unpaired(builds.map(in_use));
    let whereabouts = |entry: &ObjectEntry| {
        if entry.is_door() { entry.transform.translation } else { entry.position }
    };
    let identity = |entry: &ObjectEntry| (entry.script_id, entry.door);
    let mut pairs = rest.pair_by(|build, it| {
        (identity(&builds[build][it]), place(whereabouts(&builds[build][it])))
    });
    pairs.extend(rest.pair_nearest(|was, is| {
        let (was, is) = (&builds[0][was], &builds[1][is]);
        let is_namesake = identity(was) == identity(is)
            && (was.script_id.is_some() || was.is_door() || was.name == is.name);
        is_namesake.then(|| whereabouts(was).distance(whereabouts(is)))
    }));

    let change = |entry: &ObjectEntry, indices, changes| ObjectChange {
        script_id: entry.script_id,
        name: entry.name.clone(),
        label: entry.label(),
        changes,
        indices,
    };
    let [removed, added] = rest.0;
    let changed = pairs.into_iter().map(|[was, is]| {
        change(&builds[1][is], [Some(was), Some(is)], differences(&builds[0][was], &builds[1][is]))
    });
    let removed = removed
        .into_iter()
        .map(|it| change(&builds[0][it], [Some(it), None], vec!["removed".into()]));
    let added =
        added.into_iter().map(|it| change(&builds[1][it], [None, Some(it)], vec!["added".into()]));
    let mut all =
        Vec::from_iter(changed.chain(removed).chain(added).filter(|it| !it.changes.is_empty()));
    all.sort_by_key(|it| it.script_id);
    all
}

fn differences(old: &ObjectEntry, new: &ObjectEntry) -> Vec<String> {
    let figure = |name: &str, differs: bool, tell: &dyn Fn(&ObjectEntry) -> String| {
        differs.then(|| format!("{name} {} is now {}", tell(old), tell(new)))
    };
    let part = |name: &str, differs: bool| differs.then(|| format!("{name} changed"));
    let radius = |entry: &ObjectEntry| entry.radius(RadiusRule::ONI);
    let flags = |entry: &ObjectEntry| {
        format!("[{}]", flag_names(entry.flags - ObjectFlags::InUse).join(" "))
    };
    let turn = |entry: &ObjectEntry| Affine3::from_quat(unit_rotation(entry.rotation));
    let is_same_animation = match (&old.animation, &new.animation) {
        (Some(old), Some(new)) => moves_alike(old, new),
        (old, new) => old.is_none() && new.is_none(),
    };
    let is_placed_by_matrix =
        new.is_door() || new.animation.as_ref().is_some_and(|it| it.has(AnimationFlags::ZAxisUp));
    let particles = |entry: &ObjectEntry| {
        let each = entry.particles.iter();
        Vec::from_iter(each.map(|it| {
            (it.class.to_string(), it.tag.to_string(), place(it.transform.0.translation))
        }))
    };
    [
        figure("type", old.physics_type != new.physics_type, &|it| it.physics_type.to_string()),
        figure("flags", old.flags != new.flags, &flags),
        figure("position", !old.position.abs_diff_eq(new.position, TOLERANCE), &|it| {
            point(it.position)
        }),
        figure("rotation", !turn(old).abs_diff_eq(turn(new), TOLERANCE), &|it| {
            point(degrees_of(it.rotation))
        }),
        figure("scale", (old.scale - new.scale).abs() > TOLERANCE, &|it| number(it.scale)),
        figure("radius", (radius(old) - radius(new)).abs() > TOLERANCE, &|it| number(radius(it))),
        part("mesh", !old.has_meshes(&new.meshes) && triangles(old) != triangles(new)),
        part("animation", !is_same_animation),
        part("matrix", is_placed_by_matrix && !old.transform.abs_diff_eq(new.transform, TOLERANCE)),
        part("particles", particles(old) != particles(new)),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn triangles(entry: &ObjectEntry) -> Vec<Vec<Place>> {
    let each = entry.meshes.iter().flat_map(|mesh| mesh.triangles());
    let mut outlines = Vec::from_iter(each.map(|triangle| outline(&triangle.corners)));
    outlines.sort_unstable();
    outlines
}

pub fn moves_alike(old: &Animation, new: &Animation) -> bool {
    let timing = |it: &Animation| (it.record().flags, it.frames(), it.record().open_frame);
    let keys = old.record().keys.iter().chain(&new.record().keys);
    let mut frames = keys.map(|key| i32::try_from(key.frame).unwrap_or(i32::MAX));
    timing(old) == timing(new) && frames.all(|at| old.pose(at).abs_diff_eq(new.pose(at), TOLERANCE))
}
