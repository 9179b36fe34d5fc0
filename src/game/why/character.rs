//! Explanations for characters.

use glam::Vec3;

use super::history::{Happening, Record};
use crate::{
    collide::{QuadFlags, Touch},
    game::{
        Game,
        describe::{self, number, point},
    },
    sim::{
        BodyId, Cause, Party,
        character::{
            Footing,
            floor::{FLOOR_NORMAL_Y, STEP_LIMIT},
        },
        fixes::Fix,
    },
};

impl Game {
    pub(super) fn why_character(&self, index: usize, record: &Record) -> String {
        let (character, name) =
            (&self.world.characters[index], self.name(BodyId::Character(index)));
        if let Some(fell) = self.fell_out(BodyId::Character(index), record) {
            let how = record
                .departure
                .map(|(tick, how)| format!(": {}", self.tell(index, "it", tick, how)));
            return format!(
                "{fell}{} Nothing lies below; that is the level's data, not the engine.",
                how.unwrap_or(".".into())
            );
        }
        if character.brain.last_failure.is_some() {
            return format!("{name} {}.", self.job_summary(index));
        }
        if !character.is_active() && character.is_alive() {
            return format!(
                "{name} is inactive because it is not seen (CH-9), so it has no body and nothing stops it; `chr_lock_active` keeps it active."
            );
        }
        if character.no_collision {
            return format!(
                "nothing stops or holds {name}, because `chr_nocollision` is on (CH-8)."
            );
        }
        let walls = self.world.overlapped_walls(&self.level, &character.body.tree());
        if self.world.is_wedged(&self.level, &character.body.tree()) {
            let walls: Vec<String> =
                walls.iter().take(2).map(|&(quad, _)| describe::quad(&self.level, quad)).collect();
            let since = record.departure.map_or(self.world.tick, |(tick, _)| tick);
            return format!(
                "{name} has been wedged between {} since about tick {since}: the drop ignores walls, and nothing pushes a body out of an overlap (CH-10).{}",
                walls.join(" and "),
                self.blame_engine(Fix::Unwedge)
            );
        }
        // The landing that ends a fall through an object is not what anyone asks about.
        let landing = record.landing.filter(|_| {
            record
                .through
                .is_none_or(|(tick, _)| record.departure.is_some_and(|(left, _)| left > tick))
        });
        let death = record.death.filter(|_| !character.is_alive());
        let latest = [record.departure, record.push, record.stop, landing, record.through]
            .into_iter()
            .flatten()
            .max_by_key(|&(tick, _)| tick);
        let story = death.or(latest).map(|(tick, what)| self.tell(index, &name, tick, what));
        match (story, character.footing) {
            (Some(story), _) => story,
            (None, Footing::Ground(Some(floor))) => format!(
                "{name} is held by {} at tick {} (CH-4); nothing has stopped, pushed or dropped it.",
                self.party(floor),
                self.world.tick
            ),
            (None, _) => format!("nothing has happened to {name} yet."),
        }
    }

    fn tell(&self, index: usize, name: &str, tick: u32, what: Happening) -> String {
        match what {
            Happening::Stopped { by, touch, second } => {
                self.tell_stop(name, tick, by, touch, second)
            }
            Happening::Pushed { by } => format!(
                "{name} was pushed by {} at tick {tick}, which adds to its knockback (CH-7).",
                self.name(by)
            ),
            Happening::Jumped => format!("{name} jumped at tick {tick} (JU-1)."),
            Happening::LostFloor { was, at } => {
                let left =
                    was.map(|floor| format!(" after {}", self.party(floor))).unwrap_or_default();
                format!(
                    "{name} lost the floor at {} at tick {tick}{left}: {}",
                    point(at),
                    self.why_no_floor(at)
                )
            }
            Happening::Landed { on, fall, damage } => {
                let cause =
                    self.history.get(BodyId::Character(index)).departure.map(|(tick, how)| {
                        format!(" Before that, {}", self.tell(index, "it", tick, how))
                    });
                format!(
                    "{name} landed on {} at tick {tick} after a fall of {} units, and lost {damage} health (JU-4).{}",
                    self.party(on),
                    number(fall.max(0.0)),
                    cause.unwrap_or_default()
                )
            }
            Happening::FellThrough { object } => format!(
                "{name} fell through {} at tick {tick}, because Oni's floor test ignores objects (OB-9); an invisible level quad there would hold.{}",
                self.level.objects[object].label(),
                self.blame_engine(Fix::StandOnObjects)
            ),
            Happening::Died(Cause::AirTime) => {
                format!("{name} died at tick {tick} after 300 ticks in the air (JU-5).")
            }
            Happening::Died(Cause::Wounds) => format!(
                "{name} was killed at tick {tick}; its sphere tree stays upright (CH-1).{}",
                self.blame_engine(Fix::FallenBody)
            ),
            Happening::Died(Cause::Fall) => {
                let landing = self
                    .history
                    .get(BodyId::Character(index))
                    .landing
                    .map(|(tick, how)| self.tell(index, "it", tick, how));
                format!("{name} died of a fall: {}", landing.unwrap_or_default())
            }
        }
    }

    fn why_no_floor(&self, at: Vec3) -> String {
        let (above, below) = (at + Vec3::Y * STEP_LIMIT, at - Vec3::Y);
        let Some(hit) = self
            .level
            .quads()
            .cast(above, below, |_, quad| !quad.flags.intersects(QuadFlags::PORTALS))
        else {
            return "no quad was under its 3 by 3 square (CH-4).".into();
        };
        let quad = describe::quad(&self.level, hit.quad);
        if hit.normal.y <= FLOOR_NORMAL_Y {
            format!(
                "{quad} is too steep to be a floor (CH-4).{}",
                self.blame_engine(Fix::SteepSlopes)
            )
        } else {
            format!(
                "the floor probe skips {quad}, for its flags or because a script hid it (QU-1)."
            )
        }
    }

    fn tell_stop(
        &self,
        name: &str,
        tick: u32,
        by: Party,
        touch: Touch,
        second: Option<Party>,
    ) -> String {
        let other = self.party(by);
        match (by, second) {
            (Party::Body(BodyId::Character(_)), _) => format!(
                "{name} was blocked by {other} at tick {tick}; characters never push each other (CH-6)."
            ),
            (Party::Body(BodyId::Item(_)), _) => {
                format!("{name} kicked {other} at tick {tick} (IT-5).")
            }
            (Party::Body(BodyId::Object(index)), _) => {
                let object = &self.world.objects[index];
                let shape = if object.has_box {
                    "box".into()
                } else {
                    format!("sphere of radius {}", number(object.body.radius()))
                };
                let result = match (object.body.moves_by_velocity, second) {
                    (true, _) => "and pushed it (OB-7).".into(),
                    (false, None) if touch.normal.y > 0.0 => format!(
                        "which is centred lower down and so only slows it (OB-11).{}",
                        self.blame_engine(Fix::SolidObjects)
                    ),
                    (false, _) => format!(
                        "which stopped it; it is {} and cannot be pushed (BO-1, OB-2).",
                        describe::object_traits(&self.level.objects[index])
                    ),
                };
                format!("{name} met the {shape} of {other} at tick {tick}, {result}")
            }
            (_, Some(second)) if second != by => {
                format!(
                    "{name} was stopped dead by {other} and {} at tick {tick}: a body slides along only one plane a tick (BO-2). That is Oni's normal rule.",
                    self.party(second)
                )
            }
            (Party::Quad(_), _) if touch.normal.y > 0.05 && touch.normal.y <= FLOOR_NORMAL_Y => {
                format!(
                    "{name} sank into {other} at tick {tick}: at {:.0} degrees it is too steep for the floor probe, and as a wall it only deflects (CH-4).{}",
                    libm::acosf(touch.normal.y).to_degrees(),
                    self.blame_engine(Fix::SteepSlopes)
                )
            }
            (Party::Quad(_), _) => format!(
                "{name} was stopped by {other} at tick {tick}, at {} (CH-3, BO-2). That is the level's data, not a fault of the engine.",
                point(touch.point)
            ),
        }
    }
}
