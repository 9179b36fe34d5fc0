//! One body's bake, while it is being made.

use std::sync::Arc;

use glam::{Affine3, Quat, Vec3};

use super::take::{Actor, Part, Take};
use crate::{
    format::animation::Key,
    game::{Game, table::Outcome},
    level::thinning::{degrees_between, thin},
    sim::{BodyHandle, BodyId},
};

/// Snapshots share a path's full chunks.
const CHUNK: usize = 256;
/// No point of a body that is at rest strays by this many units. A heap never stops creeping.
const STILLNESS: f32 = 0.2;
/// One that moves by half of that in its last so many frames would be seen to freeze.
const LAST_MOMENT: usize = 10;

#[derive(Clone)]
pub struct Recorder {
    pub name: String,
    pub body: BodyHandle,
    pub part: Part,
    scale: Vec3,
    /// From its origin to its furthest point.
    reach: f32,
    path: Vec<Arc<Vec<Key>>>,
    /// Its pose when it last moved.
    resting: Key,
}

impl Recorder {
    /// Frame 0 is the present moment.
    pub fn new(game: &Game, body: BodyId, name: String, scene: Option<String>) -> Outcome<Self> {
        let (actor, scale, reach) = match body {
            BodyId::Object(index) => {
                let (entry, object) = (&game.document.objects[index], &game.world.objects[index]);
                let id = entry.script_id;
                let id = id.ok_or("an object without a script id cannot be played by a script")?;
                let corners =
                    entry.mesh_bounds().corners().map(|it| (it * object.scale()).length());
                (Actor::Object(id), object.scale(), corners.into_iter().fold(0.0, f32::max))
            }
            BodyId::Character(index) => {
                (Actor::Character(game.script_name(index)?), Vec3::ONE, 0.0)
            }
            BodyId::Item(_) => return Err("only objects and characters can be baked".into()),
        };
        let (start, first) = (game.world.tick, Key::new(0, pose_of(game, body)));
        let placed_at = if let BodyId::Object(index) = body {
            Some(game.document.objects[index].position)
        } else {
            None
        };
        let blinks = Vec::from_iter((!is_shown(game, body)).then_some(0));
        Ok(Self {
            name,
            body: game.world.handle(body),
            part: Part {
                actor,
                start,
                scene,
                blinks,
                ends_in_motion: false,
                placed_at,
                cues: Vec::new(),
            },
            scale,
            reach,
            path: vec![Arc::new(vec![first])],
            resting: first,
        })
    }

    /// For one that joins a scene late: it has been hidden where it is since the tick `start`.
    pub fn backdate(&mut self, start: u32) {
        let (first, missed) = (self.resting, self.part.start.saturating_sub(start + 1));
        self.part.start = start;
        self.part.blinks = vec![0];
        (1..=missed).for_each(|frame| self.push(Key { frame, ..first }));
    }

    pub fn frames(&self) -> u32 {
        self.path.last().and_then(|chunk| chunk.last()).map_or(0, |key| key.frame + 1)
    }

    /// The last frame at which it moved.
    pub fn last_move(&self) -> u32 {
        self.resting.frame
    }

    /// Adds this tick.
    pub fn record(&mut self, game: &Game, body: BodyId) {
        let key = Key::new(self.frames(), pose_of(game, body));
        if is_shown(game, body) != self.part.is_shown_at(key.frame) {
            self.part.blinks.push(key.frame as u16);
        }
        if apart(&key, &self.resting, self.reach) > STILLNESS {
            self.resting = key;
        }
        self.push(key);
    }

    fn push(&mut self, key: Key) {
        match self.path.last_mut().filter(|chunk| chunk.len() < CHUNK) {
            Some(chunk) => Arc::make_mut(chunk).push(key),
            None => self.path.push(Arc::new(vec![key])),
        }
    }

    pub fn finish(self) -> Outcome<Take> {
        let Self { name, mut part, scale, reach, path, .. } = self;

        let path: Arc<[Key]> = path.iter().flat_map(|chunk| chunk.iter().copied()).collect();
        if let [lately, .., last] = &path[path.len().saturating_sub(LAST_MOMENT + 1)..] {
            part.ends_in_motion =
                apart(lately, last, reach) > STILLNESS / 2.0 && part.is_shown_at(last.frame);
        }
        let take = Take::new(&name, part, Affine3::from_scale(scale), thin(&path, reach));
        let take = take.map_err(|cause| format!("OBAN{name} cannot be baked: {cause}"))?;
        Ok(Take { staged: Some(path), is_of_this_run: true, ..take })
    }
}

/// The most that any point can have moved.
fn apart(one: &Key, other: &Key, reach: f32) -> f32 {
    let turn = degrees_between(one.rotation.0, other.rotation.0).to_radians();
    one.position.0.distance(other.position.0) + turn * reach
}

fn is_shown(game: &Game, body: BodyId) -> bool {
    if let BodyId::Object(index) = body { game.world.objects[index].is_visible() } else { true }
}

fn pose_of(Game { world, .. }: &Game, body: BodyId) -> (Quat, Vec3) {
    match body {
        BodyId::Object(index) => world.objects[index].pose(),
        BodyId::Character(index) => world.characters[index].carried_pose(&world.tuning),
        BodyId::Item(_) => (Quat::IDENTITY, world.body(body).position),
    }
}
