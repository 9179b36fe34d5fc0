//! Why an AI found no way, and what to change (PF).

use glam::{IVec2, Vec3};

use super::{Fault, Reason, Story, Why};
use crate::{
    collide::QuadFlags,
    game::{
        describe::{number, point},
        explain::tile::TileCause,
        history::{PartyHandle, Record, Refusal, Stop},
    },
    sim::{
        BodyId,
        ai::{Job, Marker, RouteFailure},
        fixes::Fix,
    },
};

impl Why<'_> {
    /// The warning for a route that has just failed.
    pub fn failed_route(&self, character: usize, failure: RouteFailure) -> String {
        let mut story = self.story_of(BodyId::Character(character));
        self.tell_failed_route(&mut story, character, failure);
        story.finish()
    }

    pub(super) fn tell_failed_route(&self, story: &mut Story, index: usize, failure: RouteFailure) {
        let record = self.history.get(self.world, BodyId::Character(index));
        // A follower goes on trying, and only its first failure in a row is an event.
        let is_trying = self.world.characters[index].brain.job != Job::Idle;
        let kept = record.refusal.filter(|(_, it)| it.failure == failure);
        let (start, refusal) = match kept {
            Some((tick, refusal)) => (format!("found no way at tick {tick}: "), refusal),
            None => ("found no way: ".into(), Refusal::new(self.world, self.level, index, failure)),
        };
        story.tell(self.refusal(index, refusal).after(&start));
        if let RouteFailure::Stuck { .. } = failure {
            story.tell_all(self.stuck_on(index, &record));
        }
        if !is_trying && kept.is_some_and(|(tick, _)| tick < self.world.tick) {
            story.tell(Reason::new("has given up, and needs its order again"));
        }
    }

    fn refusal(&self, index: usize, Refusal { failure, marker, door }: Refusal) -> Reason {
        let rooms = &self.level.environment.rooms;
        let plain = Reason::new(self.describer().route_failure(failure));
        match (failure, door) {
            (RouteFailure::LinkBarred { link, .. }, Some(door)) => {
                let link = rooms.links[link];
                let reason = self.door_barred(door, rooms.all[link.from].bounds.centre());
                let record = &self.level.doors[door.door];
                let what = format!(
                    "door {} {}; it stands at {}, in the link from room {} to room {} (PF-2)",
                    record.id,
                    reason.what,
                    point(record.placement.translation),
                    link.from,
                    link.to
                );
                Reason { what, ..reason }
            }
            (RouteFailure::TileRefused { room, cell, by_obstacle: true, .. }, _) => {
                let place = self.world.characters[index].body.position;
                let reason = match (marker, door) {
                    (_, Some(door)) => self
                        .door_barred(door, place)
                        .after(&format!("{}, which ", self.door(door.door))),
                    (Some(marker), _) => self.marked_by(marker),
                    _ => return plain,
                };
                reason.after(&format!("{} is impassable (PF-4), marked by ", self.tile(room, cell)))
            }
            (RouteFailure::TileRefused { room, cell, .. }, _) => {
                plain.data(self.how_to_clear(TileCause::of(self.level, room, cell)))
            }
            (RouteFailure::LinkCovered { link, .. }, _) => {
                plain.data(self.how_to_clear(TileCause::of_link(self.level, link)))
            }
            (RouteFailure::StartInNoRoom(at) | RouteFailure::GoalInNoRoom(at), _) => {
                self.in_no_room(plain, at)
            }
            (RouteFailure::NotConnected { from, to }, _) => self.not_connected(plain, from, to),
            (RouteFailure::TooManyLinks, _) => {
                plain.data("Send it by way of a flag in between, or use larger rooms.")
            }
            (RouteFailure::TooManyTiles { .. }, _) => {
                plain.data("Split that room, or send it by way of a flag in between.")
            }
            (RouteFailure::NotANode { room }, _) if rooms.all[room].is_left_out() => {
                plain.data("Build the level again.")
            }
            (RouteFailure::NotANode { .. }, _) => plain
                .data("Set flag 4 in its AKVA record, as OniSplit does when it builds a level."),
            (RouteFailure::Stuck { against: None, .. }, _) => {
                let what = format!(
                    "{}; either the route lies on a room's floor that is far above or below it, or what it hit has gone",
                    plain.what
                );
                Reason::new(what)
                    .data("Give each storey its own room, with its floor at the real one.")
            }
            _ => plain,
        }
    }

    /// What an AI kept running into.
    fn stuck_on(&self, index: usize, record: &Record) -> Option<Reason> {
        let (tick, stop) = record.stop?;
        self.misled(stop).or_else(|| Some(self.stop(index, tick, stop)))
    }

    /// PF-5: why a route has led an AI into an object.
    pub(super) fn misled(&self, stop: Stop) -> Option<Reason> {
        let PartyHandle::Body(handle) = stop.by else { return None };
        let is_object = matches!(handle.slot(), BodyId::Object(_)) && stop.door.is_none();
        (is_object && !self.world.fixes.has(Fix::DynamicGrid)).then(|| {
            Reason::new(format!(
                "was routed into {}, because an object marks only one row of tiles, which misses the object itself (PF-5)",
                self.remembered_body(handle)
            ))
            .engine(Fix::DynamicGrid)
            .repair("Move the object off the route, or put a Danger quad under it.")
        })
    }

    fn tile(&self, room: usize, cell: IVec2) -> String {
        let centre = self.level.environment.rooms.all[room].centre_of(cell);
        format!("tile {}, {} of room {room}, at {},", cell.x, cell.y, point(centre))
    }

    pub(super) fn marker(&self, marker: Marker) -> String {
        match marker {
            Marker::Character(who) => self.remembered_body(who),
            Marker::Object(index) => self.level.objects[index].label(),
            Marker::Door(index) => format!("door {}", self.level.doors[index].id),
        }
    }

    fn marked_by(&self, marker: Marker) -> Reason {
        match marker {
            Marker::Character(who) => Reason::new(format!(
                "{}, as an active character marks 5 by 5 tiles (PF-5)",
                self.remembered_body(who)
            ))
            .fault(Fault::Rule)
            .repair("Move that character, or make the way wider."),
            Marker::Object(index) => {
                let label = self.level.objects[index].label();
                let repair = "Move the object, or make the way wider.";
                if self.world.fixes.has(Fix::DynamicGrid) {
                    return Reason::new(format!("{label}, which stands there (PF-5)")).data(repair);
                }
                Reason::new(format!("{label}, as an object marks a row of tiles on its +Z side instead of its own place (PF-5)"))
                    .engine(Fix::DynamicGrid)
                    .repair(repair)
            }
            Marker::Door(index) => Reason::new(self.door(index)),
        }
    }

    fn how_to_clear(&self, cause: TileCause) -> &'static str {
        let collides = |quad| !self.level.quads()[quad].flags.intersects(QuadFlags::CHARACTER_MASK);
        match cause {
            TileCause::Quad(quad) if collides(quad) => {
                "Leave a way past that quad, and build the level again."
            }
            TileCause::Quad(_) => {
                "That quad stops nobody, so give it GridIgnore and build the level again."
            }
            TileCause::DangerQuad(_) => "Move or shrink that quad, and build the level again.",
            TileCause::Drop => {
                "Put a floor there, level with the room's, and build the level again."
            }
            TileCause::OutsideRoom => "Make the room cover that place, and build the level again.",
            TileCause::Stairs => "Leave a way round the stairs, and build the level again.",
            TileCause::Unknown => "The grid may be older than the quads, so build the level again.",
        }
    }

    fn in_no_room(&self, plain: Reason, at: Vec3) -> Reason {
        let rooms = &self.level.environment.rooms.all;
        let flag = self.level.flags.iter().find(|flag| flag.position == at);
        let flag = flag.map(|flag| format!("; that is flag {}", flag.id)).unwrap_or_default();
        let gaps =
            rooms.iter().map(|room| at.max(room.bounds.min).min(room.bounds.max).distance(at));
        let nearest = match gaps.enumerate().min_by_key(|(_, gap)| gap.to_bits()) {
            Some((room, 0.0)) => format!(
                "; it is in the box of room {room}, but outside its sides or its octree leaves"
            ),
            Some((room, gap)) => {
                format!("; the nearest is room {room}, {} units away", number(gap))
            }
            None => "; the level has no rooms".into(),
        };
        Reason::new(format!("{}{flag}{nearest}", plain.what))
            .data("Move it into a room, or add a room that holds it.")
    }

    fn not_connected(&self, plain: Reason, from: usize, to: usize) -> Reason {
        let rooms = &self.level.environment.rooms;
        let mut is_reached = vec![false; rooms.all.len()];
        is_reached[from] = true;
        let mut pending = vec![from];
        while let Some(room) = pending.pop() {
            let next = rooms.links[rooms.all[room].links.clone()].iter().map(|link| link.to);
            pending.extend(next.filter(|&next| !std::mem::replace(&mut is_reached[next], true)));
        }
        let goal = rooms.all[to].bounds;
        let gap = |room: &usize| {
            let bounds = rooms.all[*room].bounds;
            let apart = (bounds.min - goal.max).max(goal.min - bounds.max).max(Vec3::ZERO);
            (apart.length().to_bits(), bounds.centre().distance(goal.centre()).to_bits())
        };
        let nearest =
            (0..rooms.all.len()).filter(|&room| is_reached[room]).min_by_key(gap).unwrap_or(from);
        let lone = [from, to].into_iter().find(|&room| rooms.all[room].links.is_empty());
        let lone = lone.map(|room| format!("; room {room} has no link at all")).unwrap_or_default();
        Reason::new(format!("{}{lone}", plain.what)).data(format!(
            "Links reach as far as room {nearest}, round {}: add a ghost quad on the way on from there. `onisim check` says why one has failed.",
            point(rooms.all[nearest].bounds.centre())
        ))
    }
}
