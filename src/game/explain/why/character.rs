//! Explanations for characters.

use glam::Vec3;

use super::Why;
use crate::{
    collide::{Quad, QuadFlags, SphereTree, Touch},
    game::{
        describe::{self, number, point},
        history::{Happening, PartyHandle, Record, Stop},
    },
    sim::{
        BodyId, Cause,
        character::{
            Footing,
            floor::{FLOOR_NORMAL_Y, STEP_LIMIT},
        },
        fixes::Fix,
    },
};

impl Why<'_> {
    pub(super) fn character(&self, index: usize, record: &Record) -> String {
        let character = &self.world.characters[index];
        let name = self.name(BodyId::Character(index));
        if let Some(fell) = self.fell_out(BodyId::Character(index), record) {
            let how = match record.departure {
                Some(departure) => format!(": {}", self.tell(record, "it", departure)),
                None => ".".into(),
            };
            return format!(
                "{fell}{how} Nothing lies below; that is the level's data, not the engine."
            );
        }
        if character.brain.last_failure.is_some() {
            return format!("{name} {}.", self.describer().job_summary(index));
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
        let tree = character.body.tree();
        if self.world.is_wedged(self.level, &tree) {
            return self.wedged(&name, &tree, record);
        }
        let death = record.death.filter(|_| !character.is_alive());
        if let Some(happening) = death.or(latest_happening(record)) {
            return self.tell(record, &name, happening);
        }
        match character.footing {
            Footing::Ground(Some(floor)) => format!(
                "{name} is held by {} at tick {} (CH-4); nothing has stopped, pushed or dropped it.",
                self.describer().party(floor),
                self.world.tick
            ),
            _ => format!("nothing has happened to {name} yet."),
        }
    }

    fn wedged(&self, name: &str, tree: &SphereTree, record: &Record) -> String {
        let overlapped = self.world.overlapped_walls(self.level, tree);
        let walls = overlapped.iter().take(2).map(|&(quad, _)| describe::quad(self.level, quad));
        let since = record.departure.map_or(self.world.tick, |(tick, _)| tick);
        format!(
            "{name} has been wedged between {} since about tick {since}: the drop ignores walls, and nothing pushes a body out of an overlap (CH-10).{}",
            Vec::from_iter(walls).join(" and "),
            self.blame_engine(Fix::Unwedge)
        )
    }

    fn tell(&self, record: &Record, name: &str, (tick, what): (u32, Happening)) -> String {
        match what {
            Happening::Stopped(stop) => self.tell_stop(name, tick, stop),
            Happening::Pushed { by } => format!(
                "{name} was pushed by {} at tick {tick}, which adds to its knockback (CH-7).",
                self.remembered_body(by)
            ),
            Happening::Jumped => format!("{name} jumped at tick {tick} (JU-1)."),
            Happening::LostFloor { was, at } => {
                let after = was.map(|floor| format!(" after {}", self.remembered(floor)));
                format!(
                    "{name} lost the floor at {} at tick {tick}{}: {}",
                    point(at),
                    after.unwrap_or_default(),
                    self.why_no_floor(at)
                )
            }
            Happening::Landed { on, fall, damage } => {
                let departure = record.departure.map(|it| self.tell(record, "it", it));
                let cause = departure.map(|told| format!(" Before that, {told}"));
                format!(
                    "{name} landed on {} at tick {tick} after a fall of {} units, and lost {damage} health (JU-4).{}",
                    self.remembered(on),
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
                let landing = record.landing.map(|it| self.tell(record, "it", it));
                format!("{name} died of a fall: {}", landing.unwrap_or_default())
            }
        }
    }

    fn why_no_floor(&self, at: Vec3) -> String {
        let above = at + Vec3::Y * STEP_LIMIT;
        let below = at - Vec3::Y;
        let is_not_portal = |_, quad: &Quad| !quad.flags.intersects(QuadFlags::PORTALS);
        let Some(hit) = self.level.quads().cast(above, below, is_not_portal) else {
            return "no quad was under its 3 by 3 square (CH-4).".into();
        };
        let quad = describe::quad(self.level, hit.quad);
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

    fn tell_stop(&self, name: &str, tick: u32, stop: Stop) -> String {
        let other = self.remembered(stop.by);
        let PartyHandle::Body(handle) = stop.by else {
            return self.tell_stop_by_quad(name, tick, stop);
        };
        match handle.slot() {
            BodyId::Character(_) => format!(
                "{name} was blocked by {other} at tick {tick}; characters never push each other (CH-6)."
            ),
            BodyId::Item(_) => format!("{name} kicked {other} at tick {tick} (IT-5)."),
            BodyId::Object(index) => {
                let object = &self.world.objects[index];
                let shape = if object.has_box {
                    "box".into()
                } else {
                    format!("sphere of radius {}", number(object.body.radius()))
                };
                let result = self.result_of_meeting(index, stop);
                format!("{name} met the {shape} of {other} at tick {tick}, {result}")
            }
        }
    }

    fn result_of_meeting(&self, object: usize, stop: Stop) -> String {
        if self.world.objects[object].body.moves_by_velocity {
            return "and pushed it (OB-7).".into();
        }
        if stop.second.is_none() && stop.touch.normal.y > 0.0 {
            let blame = self.blame_engine(Fix::SolidObjects);
            return format!("which is centred lower down and so only slows it (OB-11).{blame}");
        }
        let traits = describe::object_traits(&self.level.objects[object]);
        format!("which stopped it; it is {traits} and cannot be pushed (BO-1, OB-2).")
    }

    fn tell_stop_by_quad(&self, name: &str, tick: u32, Stop { by, touch, second }: Stop) -> String {
        let quad = self.remembered(by);
        if let Some(second) = second.filter(|&second| second != by) {
            return format!(
                "{name} was stopped dead by {quad} and {} at tick {tick}: a body slides along only one plane a tick (BO-2). That is Oni's normal rule.",
                self.remembered(second)
            );
        }
        if is_on_steep_slope(touch) {
            return format!(
                "{name} sank into {quad} at tick {tick}: at {:.0} degrees it is too steep for the floor probe, and as a wall it only deflects (CH-4).{}",
                libm::acosf(touch.normal.y).to_degrees(),
                self.blame_engine(Fix::SteepSlopes)
            );
        }
        format!(
            "{name} was stopped by {quad} at tick {tick}, at {} (CH-3, BO-2). That is the level's data, not a fault of the engine.",
            point(touch.point)
        )
    }
}

fn is_on_steep_slope(touch: Touch) -> bool {
    touch.normal.y > 0.05 && touch.normal.y <= FLOOR_NORMAL_Y
}

fn latest_happening(record: &Record) -> Option<(u32, Happening)> {
    let left_ground_after = |tick| record.departure.is_some_and(|(left, _)| left > tick);
    let last_fell_through = record.through.is_some_and(|(tick, _)| !left_ground_after(tick));
    // The landing that ends a fall through an object is not what anyone asks about.
    let landing = if last_fell_through { None } else { record.landing };
    let all = [record.departure, record.push, record.stop, landing, record.through];
    all.into_iter().flatten().max_by_key(|&(tick, _)| tick)
}
