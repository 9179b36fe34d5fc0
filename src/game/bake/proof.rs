//! Whether what is exported will look like what was staged.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::Affine3;

use super::{
    script::Scene,
    take::{Presence, Take},
};
use crate::{
    bsl::{Program, Source},
    format::text::{counted, listed},
    game::{
        Game,
        describe::number,
        message::{Message, Tone},
    },
    level::{Level, objects::ObjectEntry},
    sim::{Input, object::Object},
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

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Doubt {
    NotThere,
    Edited,
    Frozen,
    Late,
    Unbaked,
}

impl Doubt {
    fn words(self) -> &'static str {
        match self {
            Self::NotThere => {
                "these have not got where they were sent, as something is in the way or the bake ended first"
            }
            Self::Edited => {
                "these have been edited since they were baked, and their bakes still place them; take them again"
            }
            Self::Frozen => {
                "these are still moving when their bakes end, and will freeze there, even in mid-air; bake for longer, or calm them with `prop_damp`"
            }
            Self::Late => {
                "these have changed since their bakes ended, which the export lacks; give `prop_take` the least ticks"
            }
            Self::Unbaked => {
                "these props have moved but have no bake, and are exported where they began; `prop_take` bakes them all"
            }
        }
    }
}

impl Game {
    /// Each scene's file, for this level as it will be exported.
    pub fn scene_scripts(&self, exported: &Level) -> Vec<(String, String)> {
        let scenery = self.scenery_of(exported);
        self.bakes.scenes(exported).iter().map(|it| (it.file_name(), it.script(&scenery))).collect()
    }

    fn scenery_of(&self, exported: &Level) -> BTreeSet<u16> {
        let mut scenery =
            BTreeSet::from_iter(exported.objects.iter().filter_map(|it| it.script_id));
        let own = self.document.loaded().level.objects.iter().filter_map(|it| it.script_id);
        own.chain(self.bakes.takes.iter().filter_map(Take::object))
            .for_each(|id| _ = scenery.remove(&id));
        scenery
    }

    /// What was staged, and will not be seen in the game.
    pub fn doubts_about_bakes(&self) -> Vec<String> {
        let takes = &self.bakes.takes;
        let last_of =
            |id| takes.iter().filter(|it| it.object() == Some(id)).max_by_key(|it| it.end());
        let readings = self.readings();
        let doubt = |(index, (entry, object)): (usize, (&ObjectEntry, &Object))| {
            let is_prop = object.created && object.is_driven;
            let has_left = |pose| is_prop && apart(entry, &object.matrix, &pose) > NOTICEABLE;
            let has_gone_on = |take: &Take| {
                let last = take.last_frame();
                has_left(take.staged_pose(last))
                    || (is_prop && object.is_visible() != take.part.is_shown_at(last))
            };
            let doubt = match entry.script_id.and_then(last_of) {
                _ if readings.iter().any(|it| it.object == index && it.has_orders) => {
                    Doubt::NotThere
                }
                Some(take) if take.part.placed_at.is_some_and(|at| at != entry.position) => {
                    Doubt::Edited
                }
                Some(take) if take.part.ends_in_motion => Doubt::Frozen,
                Some(take) if take.is_of_this_run && has_gone_on(take) => Doubt::Late,
                None if has_left(entry.placement()) => Doubt::Unbaked,
                _ => return None,
            };
            Some((doubt, entry.label()))
        };
        let mut doubts = BTreeMap::<Doubt, Vec<String>>::new();
        for (doubt, label) in
            self.document.objects.iter().zip(&self.world.objects).enumerate().filter_map(doubt)
        {
            doubts.entry(doubt).or_default().push(label);
        }
        doubts
            .into_iter()
            .map(|(doubt, names)| format!("{}: {}", doubt.words(), listed(names)))
            .collect()
    }

    /// Plays each scene of `exported` in the level that was read back, by its script and with no props.
    pub fn prove_scenes(&self, exported: &Level, read_back: &Arc<Level>) -> Vec<Message> {
        let scenery = self.scenery_of(exported);
        let verdict = |scene: Scene| {
            let file = scene.file_name();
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
            let program = Program::compile([
                Source::script(&file, scene.script(&scenery)),
                Source::script("main", main),
            ]);
            let Stray { distance, id, tick } =
                self.on_level(read_back.clone(), program.into()).stray_from(&scene);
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
        self.bakes.scenes(exported).into_iter().filter_map(verdict).collect()
    }

    fn stray_from(mut self, scene: &Scene) -> Stray {
        let level = self.level().clone();
        let cast = Vec::from_iter(scene.takes.iter().enumerate().filter_map(|(place, take)| {
            let id = take.object()?;
            let next = scene.takes[place + 1..].iter().find(|later| later.object() == Some(id));
            let last = next.map_or(take.end(), |next| next.part.start.min(take.end()));
            let index = level.objects.iter().position(|entry| entry.script_id == Some(id));
            Some((take, id, index?, last))
        }));
        let mut worst = Stray::default();
        for tick in 1..=scene.ticks() {
            self.step(Input::default());
            self.log.clear();
            let now = scene.start().saturating_add(tick);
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
            for (_, cue) in scene
                .others
                .iter()
                .filter(|(start, it)| start.saturating_add(it.frame.max(1).into()) == now)
            {
                let is_superseded = cue.frame == 0
                    && scene.others.iter().any(|(_, it)| (it.id, it.frame) == (cue.id, 1));
                let mut objects = level.objects.iter().zip(&self.world.objects);
                if !is_superseded
                    && objects.any(|(entry, it)| {
                        entry.script_id == Some(cue.id) && Presence::of(it) != cue.presence
                    })
                {
                    worst = Stray { distance: f32::INFINITY, id: cue.id, tick };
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
