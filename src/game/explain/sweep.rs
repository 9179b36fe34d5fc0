//! What an animated object's mesh goes through on its whole path.

use std::collections::BTreeMap;

use glam::{Affine3, Vec3};

use super::describe::{self, point};
use crate::{
    collide::{Aabb, Obb, Quad, QuadFlags, piercing},
    format::text::{counted, one_line},
    game::{Game, table::Outcome},
    level::animation::Animation,
    sim::BodyId,
};

/// Between two frames the mesh is tried every so many units, but in at most so many places.
const STRIDE: f32 = 1.0;
const MOST_STRIDES: f32 = 32.0;
/// Of one triangle against one quad.
const MOST_TESTS: usize = 400_000_000;
const MOST_TOLD: usize = 12;

pub struct Sweep {
    /// The box round the mesh, at each frame.
    pub boxes: Vec<Obb>,
    /// In the order in which they are met.
    pub clips: Vec<Clip>,
    /// What it is and what it meets, for the console.
    pub lines: Vec<String>,
}

pub struct Clip {
    pub victim: Victim,
    pub frames: [i32; 2],
    /// Where it is first met.
    pub at: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Victim {
    Quad(u32),
    Object(usize),
    Character(usize),
}

impl Game {
    /// Everything else is taken to stay where it is now.
    pub fn sweep(&self, index: usize, animation: &Animation) -> Outcome<Sweep> {
        let entry = &self.document.objects[index];
        let triangles = entry.meshes.iter().flat_map(|mesh| mesh.triangles());
        let (mesh, bounds) = (Vec::from_iter(triangles.map(|it| it.corners)), entry.mesh_bounds());
        let poses =
            (0..animation.frames()).map(|frame| animation.world_pose(frame, &entry.transform));
        let poses = Vec::from_iter(poses);

        let (mut met, mut tests, mut placed) = (BTreeMap::<Victim, Clip>::new(), 0, Vec::new());
        for (frame, pose) in samples(&poses, &bounds) {
            let solid = Obb::new(&bounds, &pose);
            let surfaces = self.surfaces_near(index, &solid.bounds());
            tests += (1 + surfaces.len()) * mesh.len();
            if tests > MOST_TESTS {
                return Err(format!(
                    "the mesh has too many triangles for a path this long; the limit is {MOST_TESTS} tests"
                ));
            }
            placed.clear();
            placed.extend(mesh.iter().map(|corners| corners.map(|it| pose.transform_point3(it))));
            let pierced =
                surfaces.iter().filter_map(|(who, quad)| Some((*who, piercing(quad, &placed)?)));
            for (victim, at) in pierced.chain(self.characters_in(&solid)) {
                met.entry(victim).or_insert(Clip { victim, frames: [frame; 2], at }).frames[1] =
                    frame;
            }
        }
        let mut clips = Vec::from_iter(met.into_values());
        clips.sort_by_key(|clip| clip.frames);
        let boxes = Vec::from_iter(poses.iter().map(|pose| Obb::new(&bounds, pose)));
        let subject = format!(
            "{}, in the {} of {}",
            entry.label(),
            counted(poses.len(), "frame"),
            one_line(&animation.name)
        );
        Ok(Sweep { lines: self.tell_of_clips(&subject, &clips), boxes, clips })
    }

    /// The quads that are drawn, and the faces of the boxes round other objects.
    fn surfaces_near(&self, mover: usize, bounds: &Aabb) -> Vec<(Victim, Quad)> {
        let mut found = Vec::new();
        self.document.quads().near(bounds, |index, quad| {
            if quad.bounds.overlaps(bounds) && self.world.is_solid(index, quad, QuadFlags::UNDRAWN)
            {
                found.push((Victim::Quad(index), Quad::from_corners(quad.corners, quad.flags)));
            }
        });
        for (index, other) in self.world.objects.iter().enumerate() {
            if index != mover && other.is_visible() && other.mesh_box().bounds().overlaps(bounds) {
                let faces =
                    other.mesh_box().faces().map(|(_, corners)| Quad::wall_or_floor(corners));
                found.extend(faces.map(|face| (Victim::Object(index), face)));
            }
        }
        found
    }

    fn characters_in(&self, solid: &Obb) -> impl Iterator<Item = (Victim, Vec3)> {
        self.world.present_characters().filter_map(|(index, character)| {
            let mut leaves = character.body.tree().leaves();
            let leaf = leaves.find(|&leaf| solid.cast(leaf, Vec3::ZERO).is_some())?;
            Some((Victim::Character(index), leaf.centre))
        })
    }

    fn tell_of_clips(&self, subject: &str, clips: &[Clip]) -> Vec<String> {
        let is_character = |clip: &&Clip| matches!(clip.victim, Victim::Character(_));
        let (people, things): (Vec<_>, Vec<_>) = clips.iter().partition(is_character);
        let line = |clip: &&Clip| {
            let what = match clip.victim {
                Victim::Quad(quad) => format!("clips {}", describe::quad(&self.document, quad)),
                Victim::Object(index) => format!("clips {}", self.name(BodyId::Object(index))),
                Victim::Character(index) => {
                    format!("passes through {}", self.name(BodyId::Character(index)))
                }
            };
            let when = match clip.frames {
                [first, last] if first == last => format!("frame {first}"),
                [first, last] => format!("frames {first} to {last}"),
            };
            format!("  {when}: {what}, at {}", point(clip.at))
        };
        let count =
            |count, noun, none: &str| if count == 0 { none.into() } else { counted(count, noun) };
        let mut lines = vec![format!(
            "{subject}, clips {} and passes through {}",
            count(things.len(), "thing", "nothing"),
            count(people.len(), "character", "nobody")
        )];
        lines.extend(things.iter().take(MOST_TOLD).map(line));
        if things.len() > MOST_TOLD {
            lines.push(format!("  and {} more, which the overlay shows", things.len() - MOST_TOLD));
        }
        lines.extend(people.iter().map(line));
        if !people.is_empty() {
            lines.push(
                "An animated object never pushes: it passes through whoever stands still (OB-10)."
                    .into(),
            );
        }
        lines
    }
}

/// The poses to try, each with the frame that it leads up to.
fn samples(poses: &[Affine3], bounds: &Aabb) -> impl Iterator<Item = (i32, Affine3)> {
    let earlier = poses.first().into_iter().chain(poses);
    (0..).zip(earlier.zip(poses)).flat_map(|(frame, (from, to))| {
        let moves =
            bounds.corners().map(|it| from.transform_point3(it).distance(to.transform_point3(it)));
        let strides =
            (moves.into_iter().fold(0.0, f32::max) / STRIDE).ceil().clamp(1.0, MOST_STRIDES);
        (1..=strides as u32).map(move |stride| {
            let share = stride as f32 / strides;
            let matrix3 = from.matrix3 * (1.0 - share) + to.matrix3 * share;
            (frame, Affine3 { matrix3, translation: from.translation.lerp(to.translation, share) })
        })
    })
}
