//! Baking: recording how an object or a character moves, as an OBAN that plays it again.

use std::sync::Arc;

use glam::{Affine3, Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::{Game, message::Tone, table::Outcome};
use crate::{
    document::edit::{Edit, Field},
    format::{animation::Key, name},
    level::{Level, animation::Animation, objects::PhysicsType, thinning::thin},
    sim::{BodyHandle, BodyId},
};

/// An OBAN counts its frames in 16 bits, and one of them is the start.
const LONGEST_BAKE: u32 = 65534;
const BAKE_LIMIT: usize = 512;
const FRAME_LIMIT: usize = 2_000_000;
/// Without the tag.
const LONGEST_NAME: usize = name::LONGEST_NAME - 4;
/// Snapshots share a path's full chunks.
const CHUNK: usize = 256;

#[derive(Clone, Default)]
pub struct Bakes {
    running: Vec<Bake>,
    /// They outlast a reset and a reload.
    takes: Vec<Take>,
}

#[derive(Clone)]
struct Bake {
    name: String,
    body: BodyHandle,
    actor: Actor,
    scale: Vec3,
    ticks: u32,
    start: u32,
    path: Vec<Arc<Vec<Key>>>,
}

/// A finished bake.
#[derive(Clone)]
pub struct Take {
    pub animation: Arc<Animation>,
    actor: Actor,
    /// The tick of its first frame.
    start: u32,
}

/// A take as a recording holds it.
#[derive(Deserialize, Serialize)]
pub struct StoredTake {
    name: String,
    actor: Actor,
    start: u32,
    fixed: Affine3,
    keys: Vec<(u16, Quat, Vec3)>,
}

/// What a script calls it.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
enum Actor {
    Object(u16),
    Character(String),
}

impl Take {
    fn new(name: &str, actor: Actor, start: u32, fixed: Affine3, keys: Vec<Key>) -> Outcome<Self> {
        let mut animation = Animation::from_keys(name, fixed, keys)?;
        animation.is_foreign = true;
        Ok(Self { animation: Arc::new(animation), actor, start })
    }

    pub fn store(&self) -> StoredTake {
        let record = self.animation.record();
        let keys = record.keys.iter().map(|key| (key.frame as u16, key.rotation.0, key.position.0));
        StoredTake {
            name: self.animation.name.clone(),
            actor: self.actor.clone(),
            start: self.start,
            fixed: record.fixed.0,
            keys: keys.collect(),
        }
    }

    pub fn restore(StoredTake { name, actor, start, fixed, keys }: StoredTake) -> Outcome<Self> {
        check_name("an OBAN", &name)?;
        let key =
            |(frame, rotation, position): (u16, _, _)| Key::new(frame.into(), (rotation, position));
        Self::new(&name, actor, start, fixed, keys.into_iter().map(key).collect())
    }
}

/// `what` is as in "an OBAN".
pub(super) fn check_name(what: &str, name: &str) -> Outcome {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-".contains(c);
    if !(1..=LONGEST_NAME).contains(&name.len()) || !name.chars().all(is_plain) {
        return Err(format!(
            "`{name}` cannot name {what}; use up to {LONGEST_NAME} letters, digits, `_` and `-`"
        ));
    }
    Ok(())
}

impl Bakes {
    pub fn takes(&self) -> &[Take] {
        &self.takes
    }

    /// It replaces an earlier take of its name.
    pub(super) fn add(&mut self, take: Take) -> Outcome {
        self.takes.retain(|old| !old.animation.name.eq_ignore_ascii_case(&take.animation.name));
        if self.takes.len() >= BAKE_LIMIT {
            return Err(format!("the limit is {BAKE_LIMIT} bakes"));
        }
        self.takes.push(take);
        Ok(())
    }

    /// Whose bake has this name, whether it is running or finished.
    fn owner_of(&self, name: &str) -> Option<&Actor> {
        let running = self.running.iter().map(|bake| (&bake.name, &bake.actor));
        let mut all =
            running.chain(self.takes.iter().map(|take| (&take.animation.name, &take.actor)));
        all.find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, actor)| actor)
    }

    pub fn is_running(&self) -> bool {
        !self.running.is_empty()
    }

    /// What is left when the level starts again.
    pub(super) fn finished(&self) -> Self {
        Self { running: Vec::new(), takes: self.takes.clone() }
    }

    /// For an export: adds each take, and puts each baked object at its take's start.
    pub fn apply_to(&self, level: &mut Level) -> Outcome {
        for Take { animation, actor, .. } in &self.takes {
            level.animations.insert(animation.name.clone(), animation.clone());
            let &Actor::Object(id) = actor else { continue };
            if level.objects.iter().any(|entry| entry.script_id == Some(id)) {
                let first = animation.record().keys[0];
                for field in [
                    Field::Position(first.position.0),
                    Field::Orientation(first.rotation.0),
                    Field::Type(PhysicsType::Animated),
                    Field::Animation(Some(animation.name.clone())),
                ] {
                    Edit::Set(id.into(), field).apply(level)?;
                }
            }
        }
        Ok(())
    }

    /// The BSL that plays the takes, as far apart as they began.
    pub fn script(&self) -> Vec<String> {
        let mut takes: Vec<&Take> = self.takes.iter().collect();
        takes.sort_by_key(|take| take.start);
        let (mut lines, mut now) = (Vec::new(), takes.first().map_or(0, |take| take.start));
        for Take { animation, actor, start } in takes {
            let (name, gap) = (&animation.name, start - std::mem::replace(&mut now, *start));
            lines.extend((gap > 0).then(|| format!("sleep({gap});")));
            lines.push(match actor {
                // Whether `env_setanim` also starts it is not certain.
                Actor::Object(id) => {
                    format!("obj_create({id}); env_setanim({id}, \"{name}\"); env_anim({id});")
                }
                Actor::Character(who) => format!("chr_envanim({who}, \"{name}\");"),
            });
        }
        lines
    }
}

impl Game {
    /// A take, or one of the level's.
    pub fn animation(&self, name: &str) -> Option<&Arc<Animation>> {
        let mut takes = self.bakes.takes.iter().map(|take| &take.animation);
        let untagged = name.strip_prefix("OBAN").unwrap_or(name);
        takes
            .find(|take| take.name.eq_ignore_ascii_case(untagged))
            .or(self.document.animation(name))
    }

    /// Starts them all, or none. Frame 0 is the present moment.
    pub(super) fn start_bakes(&mut self, named: &[(BodyId, String)], ticks: u32) -> Outcome {
        if !(1..=LONGEST_BAKE).contains(&ticks) {
            return Err(format!("an OBAN holds from 1 to {LONGEST_BAKE} ticks, not {ticks}"));
        }
        let frames = self.bakes.running.iter().map(|bake| bake.ticks as usize).sum::<usize>()
            + named.len() * ticks as usize;
        if frames > FRAME_LIMIT
            || self.bakes.running.len() + self.bakes.takes.len() + named.len() > BAKE_LIMIT
        {
            return Err(format!(
                "the limit is {BAKE_LIMIT} bakes, and {FRAME_LIMIT} frames being baked at once"
            ));
        }
        let bakes = named.iter().map(|(body, name)| self.bake(*body, name, ticks));
        for bake in bakes.collect::<Outcome<Vec<_>>>()? {
            self.bakes.running.retain(|other| !other.name.eq_ignore_ascii_case(&bake.name));
            self.bakes.running.push(bake);
        }
        Ok(())
    }

    fn bake(&self, body: BodyId, name: &str, ticks: u32) -> Outcome<Bake> {
        let name = name.strip_prefix("OBAN").unwrap_or(name);
        check_name("an OBAN", name)?;
        if self.document.animation(name).is_some_and(|known| !known.is_foreign) {
            return Err(format!("the level has an OBAN{name} of its own; choose another name"));
        }
        let (actor, scale) = match body {
            BodyId::Object(index) => {
                let id = self.document.objects[index].script_id;
                let id = id.ok_or("an object without a script id cannot be played by a script")?;
                (Actor::Object(id), self.present_object(index)?.scale())
            }
            BodyId::Character(index) => (Actor::Character(self.script_name(index)?), Vec3::ONE),
            BodyId::Item(_) => return Err("only objects and characters can be baked".into()),
        };
        if let Some(owner) = self.bakes.owner_of(name).filter(|&owner| *owner != actor) {
            let owner = match owner {
                Actor::Object(id) => format!("object {id}"),
                Actor::Character(who) => format!("character {who}"),
            };
            return Err(format!("OBAN{name} is the bake of {owner}; choose another name"));
        }
        let path = vec![Arc::new(vec![Key::new(0, self.pose_of(body))])];
        let body = self.world.handle(body);
        Ok(Bake { name: name.to_owned(), body, actor, scale, ticks, start: self.world.tick, path })
    }

    fn pose_of(&self, body: BodyId) -> (Quat, Vec3) {
        match body {
            BodyId::Object(index) => self.world.objects[index].pose(),
            BodyId::Character(index) => {
                self.world.characters[index].carried_pose(&self.world.tuning)
            }
            BodyId::Item(_) => (Quat::IDENTITY, self.world.body(body).position),
        }
    }

    /// Adds this tick to each bake.
    pub(super) fn advance_bakes(&mut self) {
        for mut bake in std::mem::take(&mut self.bakes.running) {
            let Some(body) = self.world.resolve(bake.body) else {
                let text = format!("OBAN{} ends early, as its character has gone", bake.name);
                self.say(Tone::Warning, text);
                self.finish_bake(bake);
                continue;
            };
            let key = Key::new(self.world.tick - bake.start, self.pose_of(body));
            match bake.path.last_mut().filter(|chunk| chunk.len() < CHUNK) {
                Some(chunk) => Arc::make_mut(chunk).push(key),
                None => bake.path.push(Arc::new(vec![key])),
            }
            if key.frame < bake.ticks {
                self.bakes.running.push(bake);
            } else {
                self.finish_bake(bake);
            }
        }
    }

    fn finish_bake(&mut self, Bake { name, actor, scale, start, path, .. }: Bake) {
        let path: Vec<Key> = path.iter().flat_map(|chunk| chunk.iter().copied()).collect();
        let keys = thin(&path);
        let summary = format!("baked OBAN{name}: {} frames in {} keys", path.len(), keys.len());
        let take = Take::new(&name, actor, start, Affine3::from_scale(scale), keys);
        match take.and_then(|take| self.bakes.add(take)) {
            Ok(()) => self.print(summary),
            Err(cause) => {
                self.say(Tone::Failure, format!("error: OBAN{name} cannot be baked: {cause}"))
            }
        }
    }
}
