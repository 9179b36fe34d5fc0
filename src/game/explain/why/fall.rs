//! How something lost the floor, landed, or left the world.

use glam::{Vec3, Vec3Swizzles};

use super::{
    Fault, Reason, Story, Why,
    incidents::LATELY,
    wall::{is_steep, too_steep},
};
use crate::{
    collide::{QuadFlags, RayHit},
    game::{
        describe::{number, point},
        history::{Departure, Hollow, Landing, Leak, Passage, Record},
    },
    level::WORLD_LIMIT,
    sim::{
        BodyId,
        character::{
            ROOT_RADIUS,
            floor::{FLOOR_NORMAL_Y, STEP_LIMIT},
        },
    },
};

/// A floor up to this many units above where something starts was meant for it.
const MEANT_FLOOR: f32 = 3.0 * ROOT_RADIUS;

impl Why<'_> {
    pub(super) fn landing(&self, index: usize, tick: u32, landing: Landing) -> Reason {
        let Landing { on, fall, damage } = landing;
        let reason = Reason::new(format!(
            "landed on {} at tick {tick} after a fall of {} units, and lost {damage} health (JU-4)",
            self.remembered(on),
            number(fall.max(0.0))
        ));
        let jump = &self.level.classes.characters[self.world.characters[index].class].jump;
        let [harmless, lethal] = [jump.harmless_fall, jump.lethal_fall].map(number);
        let limits =
            format!("To its class a fall is harmless up to {harmless}, and lethal over {lethal}.");
        reason.maybe_repair((damage > 0).then_some(limits))
    }

    pub(super) fn departure(&self, tick: u32, departure: Departure, record: &Record) -> Reason {
        let Departure::LostFloor { was, at, lying } = departure else {
            return Reason::new(format!("jumped at tick {tick} (JU-1)"));
        };
        let after = was.map(|floor| format!(" after {}", self.remembered(floor)));
        let start =
            format!("lost the floor at {} at tick {tick}{}", point(at), after.unwrap_or_default());
        let below = self.first_quad(at + Vec3::Y * STEP_LIMIT, at - Vec3::Y);
        let is_told = |hit: &RayHit| {
            [record.first_of_fall, record.passage]
                .into_iter()
                .flatten()
                .any(|it| it.quad == hit.quad)
        };
        if below.is_some_and(|hit| is_told(&hit)) {
            return Reason::new(format!("{start} (CH-4)"));
        }
        let cause = below.and_then(|hit| self.no_floor(hit));
        let cause = cause.or_else(|| self.dropped_whole(at, lying?));
        let cause = cause.or_else(|| {
            let under = self.under_a_floor(at, QuadFlags::FLOOR_MASK).filter(|_| was.is_none());
            under.map(|reason| reason.after("it "))
        });
        let no_quad = || Reason::new("no floor was under its 3 by 3 square (CH-4)");
        cause.unwrap_or_else(no_quad).after(&format!("{start}: "))
    }

    fn first_quad(&self, from: Vec3, to: Vec3) -> Option<RayHit> {
        self.level.quads().cast(from, to, |_, quad| !quad.flags.intersects(QuadFlags::PORTALS))
    }

    /// Why the floor probe skips a quad that the octree lists, if it does.
    pub(super) fn floor_leak(&self, quad: u32, normal: Vec3) -> Option<Leak> {
        let flags = self.level.quads()[quad].flags;
        Some(match flags & QuadFlags::CHARACTER_MASK {
            _ if !self.world.tuning.switches.level_collides => Leak::LevelOff,
            flagged if !flagged.is_empty() => Leak::Flagged(flagged),
            _ if self.world.hidden_quads.contains(quad as usize) => Leak::Hidden,
            _ if is_steep(normal) => Leak::TooSteep,
            _ if flags.contains(QuadFlags::Vertical) => Leak::FlaggedAsWall,
            _ => return None,
        })
    }

    /// Why a quad underfoot does not hold a character that has not gone through it yet.
    fn no_floor(&self, hit: RayHit) -> Option<Reason> {
        let reason = match self.floor_leak(hit.quad, hit.normal)? {
            Leak::TooSteep => too_steep(hit.normal, ""),
            leak => self.leak(BodyId::Character(self.world.focus), hit.quad, hit.normal, leak),
        };
        Some(reason.after(&format!("{} does not hold it, for ", self.quad(hit.quad))))
    }

    /// The floor that something was put too far under.
    fn under_a_floor(&self, start: Vec3, mask: QuadFlags) -> Option<Reason> {
        let hit = self.world.cast(self.level, start + Vec3::Y * MEANT_FLOOR, start, mask)?;
        let depth = number(hit.point.y - start.y);
        let what = format!(
            "started {depth} units under {}, too far for that to hold it",
            self.quad(hit.quad)
        );
        (hit.normal.y > FLOOR_NORMAL_Y && hit.point.y > start.y)
            .then(|| Reason::new(what).data(format!("Place it {depth} higher.")))
    }

    pub(super) fn left_the_world(&self, story: &mut Story, id: BodyId, record: &Record) {
        let Some((tick, at)) = record.fell_out else { return };
        if let Some(reason) = self.over_the_edge(id, at, record) {
            return story.tell(reason.after(&format!("left the world at tick {tick}: ")));
        }
        let kept =
            if matches!(id, BodyId::Character(_)) { "" } else { ", and keeps its body (UN-17)" };
        story.tell(Reason::new(format!("fell out of the world at tick {tick}{kept}")));
        match id {
            BodyId::Character(_) => self.character_fell(story, id, record),
            _ => story.tell_all(self.body_fell(id, record)),
        }
    }

    /// WO-1. A fall that ends at the bottom of the world has some other cause, unless the level goes
    /// on below that.
    fn over_the_edge(&self, id: BodyId, at: Vec3, record: &Record) -> Option<Reason> {
        let axis = (0..3).find(|&axis| at[axis].abs() > WORLD_LIMIT)?;
        let (name, sign) = (["x", "y", "z"][axis], at[axis].signum());
        let reach = |corner: &Vec3| corner[axis] * sign;
        let corners = self.level.quads().all().iter().flat_map(|quad| quad.corners.iter());
        let furthest = corners.map(reach).fold(f32::MIN, f32::max);
        let edge = format!("{name} = {}, where the world ends (WO-1)", WORLD_LIMIT * sign);
        if reach(&record.start) > WORLD_LIMIT {
            let what = format!("it was put at {}, beyond {edge}", point(record.start));
            return Some(
                Reason::new(what)
                    .data("Move it, and any of the level that is there, nearer the origin."),
            );
        }
        let what = format!("it crossed {edge}, at {}", point(at));
        if furthest + self.world.body(id).radius() > WORLD_LIMIT {
            let what = format!("{what}; the level goes on to {name} = {}", number(furthest * sign));
            return Some(Reason::new(what).data("Move the level nearer the origin."));
        }
        let is_fall = axis == 1 && sign < 0.0;
        let reason = Reason::new(format!("{what}, having flown clear of the level"));
        (!is_fall).then(|| {
            reason
                .data("Close the level with invisible walls and a ceiling, or throw it less hard.")
        })
    }

    /// What it went through is to blame if there is any such thing, and a hole only if not.
    fn character_fell(&self, story: &mut Story, id: BodyId, record: &Record) {
        let departure = record.departure.filter(|&(tick, _)| tick >= record.since);
        let left = departure.map_or(record.since, |(tick, _)| tick);
        let first = record.first_of_fall.filter(|it| it.tick >= left);
        let other = record.passage.filter(|it| {
            it.tick + LATELY >= left && first.is_none_or(|first| first.quad != it.quad)
        });
        let mut causes =
            Vec::from_iter(first.into_iter().chain(other).map(|it| self.passage(id, it)));
        let top = record.overlap.filter(|it| it.hollow == Hollow::Top && it.first_tick >= left);
        causes.extend(top.map(|overlap| self.overlap(id, overlap)));
        // Behind a wall or a slope there is no need for a floor.
        let is_behind = |passage: &Passage| match departure {
            Some((_, Departure::LostFloor { at, .. })) => {
                at.xz().distance(passage.at.xz()) < ROOT_RADIUS
            }
            _ => false,
        };
        let went_through =
            first.is_some() || top.is_some() || other.as_ref().is_some_and(is_behind);
        let departure = departure.map(|(tick, it)| self.departure(tick, it, record));
        let is_explained = went_through || departure.as_ref().is_some_and(|it| it.fault.is_some());
        story.tell_all(causes);
        match departure {
            Some(reason) if first.is_some() => story.tell_earlier(reason),
            reason => story.tell_all(reason),
        }
        if !is_explained {
            story.tell(hole("characters"));
        }
    }

    fn body_fell(&self, id: BodyId, record: &Record) -> Vec<Reason> {
        if !self.world.body(id).collides {
            return vec![self.collision_off(id).after("fell because ")];
        }
        let touched = record.contact.map(|contact| contact.last_tick);
        let lately = |tick: u32| touched.is_none_or(|touched| tick + LATELY >= touched);
        let passages = [record.first_of_fall, record.passage].into_iter().flatten();
        let mut passages = Vec::from_iter(passages.filter(|it| lately(it.tick)));
        passages.dedup_by_key(|passage| passage.quad);
        let mut reasons = Vec::from_iter(self.started_under(id, record));
        let is_explained = !reasons.is_empty() || passages.iter().any(|it| it.normal.y > 0.0);
        reasons.extend(passages.into_iter().map(|passage| self.passage(id, passage)));
        if !is_explained {
            reasons.push(Reason::new(match record.contact {
                Some(it) => {
                    format!("last touched {} at tick {}", self.remembered(it.with), it.last_tick)
                }
                None => format!("has touched nothing since it started at {}", point(record.start)),
            }));
            reasons.push(hole("objects"));
        }
        reasons
    }

    /// An object or an item whose origin was behind its floor from the first.
    pub(super) fn started_under(&self, id: BodyId, record: &Record) -> Option<Reason> {
        let body = self.world.body(id);
        if body.position.y >= record.start.y || !body.moves_by_velocity || !body.collides {
            return None;
        }
        if let BodyId::Object(index) = id
            && let Some((floor, depth)) =
                self.level.floor_above_origin(&self.level.objects[index], body.radius())
        {
            let what = format!(
                "started with its origin {} units under {}, and a floor that the origin is behind holds nothing (BO-3)",
                number(depth),
                self.quad(floor)
            );
            let repair = self.with_id(
                index,
                "`sim_fit ID` moves its origin to its middle, and stands it on the floor.",
            );
            return Some(Reason::new(what).fault(Fault::Data).maybe_repair(repair));
        }
        let has_fallen_out = record.fell_out.is_some() && record.contact.is_none();
        self.under_a_floor(record.start, QuadFlags::OBJECT_MASK).filter(|_| has_fallen_out)
    }
}

fn hole(whom: &str) -> Reason {
    Reason::new("met no floor on its way down, as nothing lies below").data(format!(
        "Close the hole with a floor, or fence it with a wall that stops {whom} (QU-1)."
    ))
}
