//! A finished bake: its OBAN, and what a script must know to play it.

use std::sync::Arc;

use glam::{Affine3, Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::{check_character, check_name, script::check_scene_name};
use crate::{
    format::animation::Key, game::table::Outcome, level::animation::Animation, sim::object::Object,
};

#[derive(Clone)]
pub struct Take {
    pub animation: Arc<Animation>,
    pub(super) part: Part,
    /// A pose for each frame, as it was before keys were chosen. It may have been let go.
    pub(super) staged: Option<Arc<[Key]>>,
    /// Whether the level has not started afresh since it was made.
    pub(super) is_of_this_run: bool,
}

/// Its place in its scene.
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Part {
    pub actor: Actor,
    /// The tick of its first frame.
    pub start: u32,
    /// `None` for one that `prop_take` had no hand in.
    #[serde(default)]
    pub scene: Option<String>,
    /// The frames at which it is hidden and shown again, in turn.
    #[serde(default)]
    pub blinks: Vec<u16>,
    #[serde(default)]
    pub ends_in_motion: bool,
    /// Where its object's entry had it.
    #[serde(default)]
    pub placed_at: Option<Vec3>,
    /// One take of a scene holds those of all its objects that have none.
    #[serde(default)]
    pub cues: Vec<Cue>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
pub(super) enum Presence {
    Absent,
    Hidden,
    Shown,
}

/// A change to an object that is not baked.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub(super) struct Cue {
    pub frame: u16,
    pub id: u16,
    pub was: Presence,
    pub presence: Presence,
}

impl Presence {
    pub fn of(object: &Object) -> Self {
        match (object.created, object.hidden) {
            (false, _) => Self::Absent,
            (true, true) => Self::Hidden,
            (true, false) => Self::Shown,
        }
    }
}

impl Cue {
    pub fn calls(self) -> &'static [&'static str] {
        match (self.was, self.presence) {
            (_, Presence::Absent) => &["obj_kill"],
            (Presence::Absent, Presence::Hidden) => &["obj_create", "obj_hide"],
            (Presence::Absent, Presence::Shown) => &["obj_create"],
            (_, Presence::Hidden) => &["obj_hide"],
            (_, Presence::Shown) => &["obj_show"],
        }
    }
}

/// What a script calls it.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub(super) enum Actor {
    Object(u16),
    Character(String),
}

/// A take as a recording holds it.
#[derive(Deserialize, Serialize)]
pub struct StoredTake {
    name: String,
    #[serde(flatten)]
    part: Part,
    fixed: Affine3,
    keys: Vec<(u16, Quat, Vec3)>,
}

impl Part {
    pub fn is_shown_at(&self, frame: u32) -> bool {
        self.blinks.partition_point(|&blink| u32::from(blink) <= frame) % 2 == 0
    }
}

impl Take {
    pub(super) fn new(name: &str, part: Part, fixed: Affine3, keys: Vec<Key>) -> Outcome<Self> {
        let mut animation = Animation::from_keys(name, fixed, keys)?;
        animation.is_foreign = true;
        Ok(Self { animation: Arc::new(animation), part, staged: None, is_of_this_run: false })
    }

    pub(super) fn object(&self) -> Option<u16> {
        if let Actor::Object(id) = self.part.actor { Some(id) } else { None }
    }

    pub fn of_an_earlier_run(&self) -> Self {
        Self { is_of_this_run: false, ..self.clone() }
    }

    /// The name that was typed for it.
    pub fn title(&self) -> &str {
        self.part.scene.as_ref().unwrap_or(&self.animation.name)
    }

    pub(super) fn last_frame(&self) -> u32 {
        self.animation.frames().unsigned_abs().saturating_sub(1)
    }

    /// The tick of its last frame.
    pub(super) fn end(&self) -> u32 {
        self.part.start.saturating_add(self.last_frame())
    }

    pub(super) fn staged_pose(&self, frame: u32) -> Affine3 {
        match self.staged.as_ref().and_then(|path| path.get(frame as usize)) {
            Some(key) => {
                let fixed = self.animation.record().fixed.0;
                Affine3::from_rotation_translation(key.rotation.0, key.position.0) * fixed
            }
            None => self.animation.pose(frame.cast_signed()),
        }
    }

    pub fn store(&self) -> StoredTake {
        let record = self.animation.record();
        let keys = record.keys.iter().map(|key| (key.frame as u16, key.rotation.0, key.position.0));
        StoredTake {
            name: self.animation.name.clone(),
            part: self.part.clone(),
            fixed: record.fixed.0,
            keys: keys.collect(),
        }
    }

    pub fn restore(StoredTake { name, part, fixed, keys }: StoredTake) -> Outcome<Self> {
        check_name("an OBAN", &name)?;
        part.scene.as_deref().map(check_scene_name).transpose()?;
        if let Actor::Character(who) = &part.actor {
            check_character(who)?;
        }
        let key =
            |(frame, rotation, position): (u16, _, _)| Key::new(frame.into(), (rotation, position));
        Self::new(&name, part, fixed, keys.into_iter().map(key).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As recordings of physics version 3 carry one.
    fn restore(actor: serde_json::Value) -> Outcome<Take> {
        let stored = serde_json::json!({
            "name": "fall", "actor": actor, "start": 7, "fixed": Affine3::IDENTITY,
            "keys": [[0, [0, 0, 0, 1], [0, 8, 0]], [4, [0, 0, 0, 1], [0, 0, 0]]]
        });
        Take::restore(serde_json::from_str(&stored.to_string()).unwrap())
    }

    #[test]
    fn a_take_without_a_scene_is_restored_but_not_one_whose_character_is_a_piece_of_script() {
        let take = restore(serde_json::json!({"Object": 5})).unwrap();
        assert_eq!((take.object(), take.end()), (Some(5), 11));
        assert_eq!(take.staged_pose(1).translation, Vec3::Y * 6.0);
        for (who, is_fit) in
            [("0", true), ("\"a b\"", true), ("0); lose(", false), ("\"a\"); f(\"", false)]
        {
            assert_eq!(restore(serde_json::json!({"Character": who})).is_ok(), is_fit, "{who}");
        }
    }
}
