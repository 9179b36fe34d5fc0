//! Whether what is exported will look like what was staged.

use std::{collections::BTreeSet, sync::Arc};

use glam::Affine3;

use super::{script::Scene, take::Take};
use crate::{
    bsl::{Program, Source},
    format::text::{counted, listed},
    game::{
        Game,
        describe::number,
        message::{Message, Tone},
    },
    level::{Level, objects::ObjectEntry},
    sim::Input,
};

/// In units, of any corner of the box round an object's mesh.
const TOLERANCE: f32 = 0.1;
/// A prop that is further than this from where an export leaves it has been left out.
const NOTICEABLE: f32 = 0.5;
/// In ticks. Loose bakes can be hours apart.
const LONGEST_PROOF: u32 = 200_000;

/// Where a playing is furthest from its staging.
#[derive(Clone, Copy, Default)]
struct Stray {
    /// Infinite if the object is seen in only one of them.
    distance: f32,
    id: u16,
    tick: u32,
}

impl Game {
    /// Each scene's file, for this level as it will be exported.
    pub fn scene_scripts(&self, exported: &Level) -> Vec<(String, String)> {
        let mut scenery =
            BTreeSet::from_iter(exported.objects.iter().filter_map(|it| it.script_id));
        let own = self.document.loaded().level.objects.iter().filter_map(|it| it.script_id);
        own.chain(self.bakes.takes.iter().filter_map(Take::object))
            .for_each(|id| _ = scenery.remove(&id));
        self.bakes.scenes().iter().map(|it| (it.file_name(), it.script(&scenery))).collect()
    }

    /// What was staged, and will not be seen in the game.
    pub fn doubts_about_bakes(&self) -> Vec<String> {
        let takes = &self.bakes.takes;
        let last_of =
            |id| takes.iter().filter(|it| it.object() == Some(id)).max_by_key(|it| it.end());
        let (mut frozen, mut unbaked, mut late) = (Vec::new(), Vec::new(), Vec::new());
        for (entry, object) in self.document.objects.iter().zip(&self.world.objects) {
            let has_left = |pose| {
                object.created
                    && object.is_driven
                    && apart(entry, &object.matrix, &pose) > NOTICEABLE
            };
            match entry.script_id.and_then(last_of) {
                Some(take) if take.part.ends_in_motion => frozen.push(entry.label()),
                Some(take) if has_left(take.staged_pose(take.last_frame())) => {
                    late.push(entry.label())
                }
                None if has_left(entry.placement()) => unbaked.push(entry.label()),
                _ => {}
            }
        }
        let doubts = [
            (
                frozen,
                "these are still moving when their bakes end, and will freeze there, even in mid-air; bake for longer, or calm them with `prop_damp`",
            ),
            (
                unbaked,
                "these props have moved but have no bake, and are exported where they began; `prop_take` bakes them all",
            ),
            (
                late,
                "these have moved since their bakes ended, which the export lacks; give `prop_take` the least ticks",
            ),
        ];
        let doubts = doubts.into_iter().filter(|(names, _)| !names.is_empty());
        doubts.map(|(names, doubt)| format!("{doubt}: {}", listed(names))).collect()
    }

    /// Plays each scene in `exported`, which has been read from files, by its script and with no props.
    pub fn prove_scenes(
        &self,
        exported: &Arc<Level>,
        scripts: &[(String, String)],
    ) -> Vec<Message> {
        let verdict = |(scene, (file, text)): (Scene, &(String, String))| {
            let objects =
                BTreeSet::from_iter(scene.takes.iter().filter_map(|it| it.object())).len();
            if objects == 0 {
                return None;
            }
            if scene.ticks() > LONGEST_PROOF {
                return Some(Message {
                    tone: Tone::Note,
                    text: format!("{file} is too long to be played back"),
                });
            }
            let main = format!("func void main(void) {{ {} }}", scene.calls().join(" "));
            let program =
                Program::compile([Source::script(file, text), Source::script("main", main)]);
            let Stray { distance, id, tick } =
                self.on_level(exported.clone(), program.into()).stray_from(&scene);
            let played = format!(
                "played {file} back with no props, {} for {} ticks",
                counted(objects, "object"),
                scene.ticks()
            );
            let (tone, text) = match distance {
                f32::INFINITY => (
                    Tone::Warning,
                    format!(
                        "{played}: at tick {tick}, object {id} is not hidden or shown as it was staged"
                    ),
                ),
                0.0..=TOLERANCE => (
                    Tone::Output,
                    format!("{played}: the largest error is {} units", number(distance)),
                ),
                _ => (
                    Tone::Warning,
                    format!(
                        "{played}: the largest error is {} units, in object {id} at tick {tick}",
                        number(distance)
                    ),
                ),
            };
            Some(Message { tone, text })
        };
        self.bakes.scenes().into_iter().zip(scripts).filter_map(verdict).collect()
    }

    fn stray_from(mut self, scene: &Scene) -> Stray {
        let level = self.level().clone();
        let cast = Vec::from_iter(scene.takes.iter().enumerate().filter_map(|(place, take)| {
            let id = take.object()?;
            let next = scene.takes[place + 1..].iter().find(|later| later.object() == Some(id));
            let last = next.map_or(take.end(), |next| next.part.start.min(take.end()));
            let index = level.objects.iter().position(|entry| entry.script_id == Some(id));
            // One whose object has been removed is only an OBAN.
            Some((take, id, index?, last))
        }));
        let mut worst = Stray::default();
        for tick in 1..=scene.ticks() {
            self.step(Input::default());
            self.log.clear();
            let now = scene.start() + tick;
            for &(take, id, index, _) in
                cast.iter().filter(|it| it.0.part.start < now && now <= it.3)
            {
                let (object, frame) = (&self.world.objects[index], now - take.part.start);
                let distance = match (object.is_visible(), take.part.is_shown_at(frame)) {
                    (true, true) => {
                        apart(&level.objects[index], &object.matrix, &take.staged_pose(frame))
                    }
                    (false, false) => 0.0,
                    _ => f32::INFINITY,
                };
                if distance > worst.distance {
                    worst = Stray { distance, id, tick };
                }
            }
        }
        worst
    }
}

fn apart(entry: &ObjectEntry, one: &Affine3, other: &Affine3) -> f32 {
    let corners = entry.mesh_bounds().corners().into_iter();
    corners
        .map(|it| one.transform_point3(it).distance(other.transform_point3(it)))
        .fold(0.0, f32::max)
}
