//! Explanations for objects and loose items.

use glam::Vec3;

use super::{Fault, Reason, Story, Why};
use crate::{
    collide::{
        QuadFlags,
        separation::{Meeting, box_meets_quad},
    },
    format::object::ObjectFlags,
    game::{
        describe::{self, number, point},
        history::{Contact, Hollow, Leak, PartyHandle, Record, Stop},
    },
    level::{
        WORLD_LIMIT,
        objects::{ObjectEntry, RadiusRule},
    },
    sim::{BodyId, GRAVITY, Slot, character::floor::FLOOR_NORMAL_Y, fixes::Fix, object::Object},
};

/// A mesh that ends up to this many units from a wall looks as if it touched it.
const AGAINST_THE_WALL: f32 = 1.5;

impl Why<'_> {
    pub(super) fn item(&self, story: &mut Story, index: usize, record: &Record) {
        let id = BodyId::Item(index);
        let place = point(self.world.body(id).position);
        story.tell(Reason::new(match record.contact {
            _ if self.world.body(id).slot != Slot::Held => {
                format!("is at {place} and has no body, so it neither falls nor moves (IT-3)")
            }
            Some(Contact { with, last_tick, .. }) if last_tick == self.world.tick => {
                format!("is at {place}, held by {} (IT-1)", self.remembered(with))
            }
            _ => format!("is at {place}"),
        }));
        self.gone_through(story, id, record);
    }

    pub(super) fn object(&self, story: &mut Story, index: usize, record: &Record) {
        let object = &self.world.objects[index];
        if !object.created {
            let what =
                "is not in the world: it waits for `obj_create`, or `obj_kill` removed it (UN-4)";
            let repair = self.with_id(index, "`obj_create ID` brings it in.");
            return story.tell(Reason::new(what).maybe_repair(repair));
        }
        if object.hidden {
            let reason =
                Reason::new("is hidden by `obj_hide`, which also turns its collision off (OB-12)");
            story.tell(
                reason
                    .fault(Fault::Order)
                    .maybe_repair(self.with_id(index, "`obj_show ID` changes this.")),
            );
        }
        match self.frozen() {
            Some(reason) => story.tell(reason),
            None if object.is_driven => story.tell(Reason::new(self.driven(index))),
            None if object.body.moves_by_velocity => self.movable(story, index, record),
            None => self.fixed(story, index, record),
        }
    }

    fn gone_through(&self, story: &mut Story, id: BodyId, record: &Record) {
        story.tell_all(self.started_under(id, record));
        story.tell_all(record.passage.map(|passage| self.passage(id, passage)));
        story.tell_all(record.overlap.map(|overlap| self.overlap(id, overlap)));
    }

    fn fixed(&self, story: &mut Story, index: usize, record: &Record) {
        let (entry, id) = (&self.level.objects[index], BodyId::Object(index));
        let traits = describe::object_traits(entry);
        let pushable = || self.how_to_make_pushable(index);
        story.tell(match &self.world.objects[index].playback {
            Some(playback) if playback.playing => Reason::new(format!(
                "({traits}) is moved by its OBAN, now at frame {}; it passes through everything and pushes nothing (OB-10)",
                playback.frame
            )),
            Some(_) if entry.physics_type.moves_by_velocity() => {
                let what = format!("({traits}) cannot be pushed, because a linked OBAN makes any object type 3 (OB-2)");
                Reason::new(what).fault(Fault::Data).maybe_repair(pushable())
            }
            Some(_) => Reason::new(format!("({traits}) stays where it is, as its OBAN is not playing (AN-1, UN-4)"))
                .maybe_repair(self.with_id(index, "`env_anim ID` starts that."))
                .maybe_repair(pushable()),
            None => {
                let what = format!("({traits}) stays where it is: only types 2 and 4 fall or can be pushed (BO-1)");
                Reason::new(what).fault(Fault::Data).maybe_repair(pushable())
            }
        });
        if let Some((tick, victim)) = record.ran_through {
            let start = format!(
                "last passed through {} at tick {tick}, because ",
                self.remembered_body(victim)
            );
            story.tell(self.hollow(victim.slot(), index, Hollow::Moving).after(&start));
        }
        let passage = record.passage.map(|passage| self.passage(id, passage));
        story.tell_all(passage.or_else(|| self.cuts_into_wall(index)));
    }

    pub(super) fn how_to_make_pushable(&self, index: usize) -> Option<String> {
        let entry = &self.level.objects[index];
        let unlink = entry.animation.is_some().then_some("`sim_object ID animation none`");
        let retype = (!entry.physics_type.moves_by_velocity()).then_some("`sim_object ID type 4`");
        let lines = Vec::from_iter(unlink.into_iter().chain(retype)).join(" and ");
        self.with_id(index, &format!("To make it pushable: {lines}.")).filter(|_| !lines.is_empty())
    }

    /// The wall that an animated object's mesh is deepest in, though its middle has crossed none.
    fn cuts_into_wall(&self, index: usize) -> Option<Reason> {
        let object = &self.world.objects[index];
        let solid = object.playback.as_ref().map(|_| object.mesh_box())?;
        let mut walls = Vec::new();
        self.level.quads().near(&solid.bounds(), |quad_index, quad| {
            if let Some(Meeting::Embedded { depth, .. }) = box_meets_quad(&solid, Vec3::ZERO, quad)
                && quad.flags.contains(QuadFlags::Vertical)
                && !quad.flags.intersects(QuadFlags::UNDRAWN)
            {
                walls.push((depth.to_bits(), quad_index));
            }
        });
        let (depth, quad) = walls.into_iter().max()?;
        let start = format!(
            "has the box of its mesh {} units into {}: ",
            number(f32::from_bits(depth)),
            self.quad(quad)
        );
        Some(self.leak(BodyId::Object(index), quad, Vec3::ZERO, Leak::Animated).after(&start))
    }

    /// What has happened to it, and then what holds it now.
    fn movable(&self, story: &mut Story, index: usize, record: &Record) {
        let (entry, object) = (&self.level.objects[index], &self.world.objects[index]);
        self.gone_through(story, BodyId::Object(index), record);
        if let Some((tick, stop)) = self.current_stop(index, record) {
            let by = stop
                .door
                .map_or_else(|| self.remembered(stop.by), |it| format!("{},", self.door(it.door)));
            story.tell(
                self.wall_gap(index, stop.by).after(&format!("was stopped by {by} at tick {tick}")),
            );
        } else if let Some((tick, by)) = record.push {
            let pusher = self.remembered_body(by);
            story.tell(Reason::new(format!("was pushed by {pusher} at tick {tick} (OB-7)")));
        }
        story.tell(match record.contact {
            _ if !object.body.has_gravity => {
                let line = self.with_flags(index, ObjectFlags::empty(), ObjectFlags::NoGravity);
                Reason::new("floats, because it has NoGravity (OB-1)")
                    .fault(Fault::Data)
                    .maybe_repair(line.map(|line| format!("{line} lets it fall.")))
            }
            Some(Contact { with, first_tick, last_tick }) if last_tick == self.world.tick => {
                let start =
                    format!("has been held by {} since tick {first_tick}", self.remembered(with));
                self.hover(index, with).after(&start)
            }
            _ if !entry.collides() => {
                self.collision_off(BodyId::Object(index)).after("is falling, because ")
            }
            _ if object.body.position == record.start => {
                Reason::new("has had no tick in which to move")
            }
            _ => Reason::new(format!("is falling freely at tick {} (BO-2)", self.world.tick)),
        });
    }

    /// What last stopped it, unless it has moved away since.
    pub(super) fn current_stop(&self, index: usize, record: &Record) -> Option<(u32, Stop)> {
        let place = self.world.objects[index].body.position;
        let is_floor = |party| matches!(party, PartyHandle::Quad(quad) if self.level.quads()[quad].plane.normal.y > FLOOR_NORMAL_Y);
        record
            .stop
            .filter(|(_, stop)| stop.at.distance(place) < AGAINST_THE_WALL && !is_floor(stop.by))
    }

    fn driven(&self, index: usize) -> String {
        let readings = self.props.map_or_else(Vec::new, |props| props.readings(self.world));
        let Some(prop) = readings.into_iter().find(|prop| prop.object == index) else {
            let at = self.world.objects[index].matrix.translation;
            return if at.abs().max_element() > WORLD_LIMIT {
                "has left the world, and is a prop no longer".into()
            } else {
                "is a wheel, and goes where its vehicle puts it".into()
            };
        };
        let touches = prop.touches.iter().map(|other| {
            other.map_or("the level".into(), |other| self.name(BodyId::Object(other)))
        });
        let touches =
            touches.reduce(|all, next| format!("{all} and {next}")).unwrap_or("nothing".into());
        format!(
            "is a prop of {} kg that moves at {} units a tick and presses on {touches}. To all but other props it is an animated object with a sphere of radius {}, as it will be in the game (OB-10)",
            number(prop.mass),
            number(prop.velocity.length()),
            number(self.world.objects[index].body.radius())
        )
    }

    /// How far an object's mesh is in front of a quad's plane.
    fn clearance(&self, entry: &ObjectEntry, object: &Object, quad: PartyHandle) -> Option<f32> {
        let PartyHandle::Quad(quad) = quad else { return None };
        let plane = self.level.quads()[quad].plane;
        let is_behind = plane.distance(object.body.position) < -0.01;
        let plane = if is_behind { plane.facing(-plane.normal) } else { plane };
        entry.clearance(&object.matrix, &plane)
    }

    fn wall_gap(&self, index: usize, wall: PartyHandle) -> Reason {
        let object = &self.world.objects[index];
        let how = match self.clearance(&self.level.objects[index], object, wall) {
            Some(gap) if gap > AGAINST_THE_WALL => format!("{} units short of it", number(gap)),
            Some(gap) if gap < -0.1 => format!("with its mesh {} units inside it", number(-gap)),
            _ => return Reason::new(" (BO-2)"),
        };
        let radius = number(object.body.radius());
        Reason::new(format!(
            ", {how}, because against the level it is a sphere of radius {radius} (OB-8)"
        ))
        .engine(Fix::BoxCollision)
        .maybe_repair(
            self.with_id(
                index,
                "`sim_fit ID RADIUS rest` sets that radius, for all sides at once.",
            ),
        )
    }

    fn hover(&self, index: usize, support: PartyHandle) -> Reason {
        let (entry, object) = (&self.level.objects[index], &self.world.objects[index]);
        let radius = number(object.body.radius());
        if self.world.fixes.has(Fix::BoxCollision) {
            return Reason::new(", on its box, as `fix_box_collision` is on");
        }
        let on_its_sphere = Reason::new(format!(", on its sphere of radius {radius} (OB-8)"));
        let (PartyHandle::Quad(quad), Some(hover)) =
            (support, self.clearance(entry, object, support))
        else {
            return on_its_sphere;
        };
        let how = match hover {
            _ if hover > GRAVITY + 0.01 => format!("hovers {} units", number(hover)),
            _ if hover < -0.01 => format!("is sunk {} units", number(-hover)),
            _ => "is on the floor".into(),
        };
        let fit = self.with_id(index, "`sim_fit ID` rests it on the floor.");
        if self.level.quads()[quad].embeds(object.body.tree().root, 0.01) {
            let what = format!(
                ". Its mesh {how}, because its sphere of radius {radius} started inside the floor, and nothing pushes it out (OB-8)"
            );
            return Reason::new(what).engine(Fix::BoxCollision).maybe_repair(fit);
        }
        if (-0.01..=GRAVITY + 0.01).contains(&hover) {
            return on_its_sphere;
        }
        if entry.level_hover(&object.matrix, object.body.radius()).abs() <= GRAVITY {
            let what = format!(
                ". Its mesh {how}, because it is on a slope or an edge, and objects never tilt (OB-8)"
            );
            return Reason::new(what).fault(Fault::Rule).repair("Keep it on level ground.");
        }
        // The rule is to blame only if the mesh's own radius would fit better.
        let growth = entry.radius(RadiusRule::FROM_MESH) - object.body.radius();
        let (rule, fix) = if entry.is_fitted() {
            ("which `sim_fit` gave it (OB-8)", Fix::BoxCollision)
        } else if (hover + growth).abs() < hover.abs() - 0.01 {
            ("which the faulty radius rule gives it (OB-4, OB-8)", Fix::MeshRadius)
        } else {
            ("round its origin (OB-3, OB-8)", Fix::BoxCollision)
        };
        let what =
            format!(". Its mesh {how}, because it rests on a sphere of radius {radius} {rule}");
        Reason::new(what).engine(fix).maybe_repair(fit)
    }
}
