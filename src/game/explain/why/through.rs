//! Why something went through a quad or an object.

use glam::Vec3;

use super::{Fault, Reason, Why, wall::too_steep};
use crate::{
    format::{object::ObjectFlags, text::flag_names},
    game::{
        describe::{number, point},
        history::{Hollow, Leak, Overlap, Passage, UPRIGHT},
    },
    sim::{BODY_LIMIT, BodyId, QUAD_LIMIT, character::floor::FLOOR_NORMAL_Y, fixes::Fix},
};

impl Why<'_> {
    pub(super) fn passage(&self, id: BodyId, passage: Passage) -> Reason {
        let Passage { tick, quad, at, normal, leak } = passage;
        let verb = match id {
            BodyId::Character(_) if leak == Leak::TooSteep && !self.was_falling(id, tick) => {
                "sank into"
            }
            BodyId::Character(_) if normal.y > UPRIGHT => "fell through",
            BodyId::Character(_) => "passed through",
            _ => "went through",
        };
        let slope = if leak == Leak::TooSteep { self.fall_line(passage) } else { String::new() };
        let start = format!("{verb} {} at tick {tick}, at {}: {slope}", self.quad(quad), point(at));
        self.leak(id, quad, normal, leak).after(&start)
    }

    /// The line down a slope through the point where it was crossed.
    fn fall_line(&self, Passage { quad, at, normal, .. }: Passage) -> String {
        let bounds = self.level.quads()[quad].bounds;
        let up = Vec3::Y.reject_from_normalized(normal);
        let [top, bottom] = [bounds.max.y, bounds.min.y].map(|y| {
            let end = at + up * ((y - at.y) / up.y);
            point((end * 100.0).round() / 100.0)
        });
        format!("that slopes from {top} to {bottom}; ")
    }

    fn was_falling(&self, id: BodyId, tick: u32) -> bool {
        let record = self.history.get(self.world, id);
        let left = record.departure.map(|(left, _)| left).filter(|&left| left <= tick);
        left.is_some_and(|left| {
            record.landing.is_none_or(|(landed, _)| landed < left || landed >= tick)
        })
    }

    /// Why a quad lets a body through the side with this normal.
    pub(super) fn leak(&self, id: BodyId, quad: u32, normal: Vec3, leak: Leak) -> Reason {
        match leak {
            Leak::Animated => Reason::new("only types 2 and 4 test the level, and an OBAN goes where its keys say (BO-1, OB-2)")
                .fault(Fault::Rule)
                .repair("Move the OBAN's keys clear of it."),
            Leak::LevelOff => Reason::new("`env_collision` was off").ordered("`env_collision = 1`"),
            Leak::BodyOff => self.collision_off(id),
            Leak::NotInOctree => Reason::new("the level's octree does not list it, so it never collides (QU-1)")
                .data("Build the level again, with the quad inside the world and not degenerate."),
            Leak::Flagged(flags) => {
                let names = flag_names(flags).join(" and ");
                Reason::new(format!("it has {names} (QU-1)"))
                    .data(format!("If it should be solid, take {names} off it."))
            }
            Leak::Hidden => {
                let id = self.level.environment.script_id(quad).unwrap_or_default();
                Reason::new("`env_show` had hidden it, and hidden quads do not collide (QU-1)")
                    .ordered(&format!("`env_show {id} 1`"))
            }
            Leak::Broken => Reason::new("it was broken glass, which does not collide (GL-4, UN-25)").fault(Fault::Rule),
            Leak::DoorsOff => Reason::new("it is a shut door's, and `sim_shut_doors_block` was off (UN-11)")
                .ordered("`sim_shut_doors_block = 1`"),
            Leak::FromBehind => {
                let facing = if normal.y > FLOOR_NORMAL_Y { "down" } else { "the other way" };
                Reason::new(format!("it faces {facing}, and a one-sided quad stops nothing from behind (QU-2, BO-3)"))
                    .data("Turn it round, or give it TwoSided.")
            }
            Leak::TooSteep => too_steep(normal, ", and the drop ignores walls"),
            Leak::FlaggedAsWall => Reason::new("it is flagged Vertical, so the floor probe skips it (QU-1)")
                .data("Take Vertical off it."),
            Leak::Lifted => Reason::new("the floor probe lifts a body whatever is above it (CH-4)")
                .fault(Fault::Rule)
                .repair("Leave more headroom over the floor there."),
            Leak::TooManyQuads => Reason::new(format!("it touched over {QUAD_LIMIT} quads at once, and the farther ones do not collide (QU-4)"))
                .data("Use fewer, larger quads there, or give the small ones NoCollision."),
            Leak::Crept => self.crept(id, normal),
        }
    }

    fn crept(&self, id: BodyId, normal: Vec3) -> Reason {
        let BodyId::Object(index) = id else {
            let what = "it was already so far in that its centre got behind the quad, which then no longer counts (BO-3)";
            return Reason::new(what).fault(Fault::Rule).repair("Start it clear of that quad.");
        };
        let (side, repair) = match normal.y > FLOOR_NORMAL_Y {
            true => (
                "floor",
                "`sim_fit ID` moves its origin to its middle, and stands it on the floor.",
            ),
            false => ("wall", "Place it with its sphere clear of the wall."),
        };
        let what = format!(
            "its origin was on that {side}, and a slide too small to count took it behind (BO-2); a {side} that the origin is behind holds nothing (BO-3)"
        );
        Reason::new(what).engine(Fix::BoxCollision).maybe_repair(self.with_id(index, repair))
    }

    pub(super) fn collision_off(&self, id: BodyId) -> Reason {
        let BodyId::Object(index) = id else {
            return Reason::new(
                "its collision was off, by `chr_nocollision`, `chr_envanim` or a fix (CH-8)",
            );
        };
        let entry = &self.level.objects[index];
        if !entry.flags.contains(ObjectFlags::NoCollision) {
            let repair = self.with_id(
                index,
                "`obj_kill ID` takes it away without that, and `obj_create ID` brings it back.",
            );
            let reason =
                Reason::new("`obj_hide` turns its collision off, but not its gravity (OB-12)");
            return reason.fault(Fault::Order).maybe_repair(repair);
        }
        if entry.flags.contains(ObjectFlags::NoGravity) {
            return self.not_colliding(index);
        }
        let repair = self.with_flags(index, ObjectFlags::NoGravity, ObjectFlags::empty());
        Reason::new("its collision is off but its gravity is on (OB-1)").data(format!(
            "Give it NoGravity too{}.",
            repair.map(|it| format!(": {it}")).unwrap_or_default()
        ))
    }

    fn not_colliding(&self, index: usize) -> Reason {
        let what = match self.level.objects[index].has_box() {
            true => "it has NoCollision, which `obj_show` honours even with a box (OB-12)",
            false => "it has NoCollision (OB-1)",
        };
        let line = self.with_flags(index, ObjectFlags::empty(), ObjectFlags::NoCollision);
        Reason::new(what).data(format!(
            "If it should be solid, take that off{}.",
            line.map(|it| format!(": {it}")).unwrap_or_default()
        ))
    }

    /// The line that changes an object's flags and keeps the rest.
    pub(super) fn with_flags(
        &self,
        index: usize,
        add: ObjectFlags,
        remove: ObjectFlags,
    ) -> Option<String> {
        let names =
            flag_names((self.level.objects[index].flags | add) - remove - ObjectFlags::InUse);
        let names = if names.is_empty() { "None".into() } else { names.join(" ") };
        self.with_id(index, &format!("`sim_object ID flags {names}`"))
    }

    pub(super) fn overlap(&self, id: BodyId, overlap: Overlap) -> Reason {
        let Overlap { object, first_tick, last_tick, nearest: (nearest, _), hollow } = overlap;
        let label = self.level.objects[object].label();
        let is_inside = last_tick == self.world.tick;
        let end = if is_inside { "now".into() } else { format!("tick {last_tick}") };
        let when = match first_tick == last_tick {
            true => format!("at tick {first_tick}"),
            false => {
                format!("at tick {nearest} (they overlapped from tick {first_tick} until {end})")
            }
        };
        let reason = self.hollow(id, object, hollow);
        match hollow {
            Hollow::Top => {
                reason.after(&format!("fell through {label} at tick {first_tick}, because "))
            }
            Hollow::Rising | Hollow::Moving => reason
                .after(&format!("{when}, because "))
                .done_by(format!("{label} passed through")),
            _ if is_inside => reason.after(&format!(
                "has been inside the mesh of {label} since tick {first_tick}, because "
            )),
            _ => reason.after(&format!("passed through {label} {when}, because ")),
        }
    }

    pub(super) fn hollow(&self, id: BodyId, object: usize, hollow: Hollow) -> Reason {
        let radius = number(self.world.objects[object].body.radius());
        let solid = |what: String| {
            Reason::new(what).engine(Fix::SolidObjects).maybe_repair(self.how_to_make_solid(object))
        };
        let never_pushes = Reason::new("an animated object never pushes (OB-10)");
        match hollow {
            Hollow::Top => Reason::new("Oni's floor test ignores objects (OB-9)")
                .engine(Fix::StandOnObjects)
                .repair("In the game, an invisible level quad there would hold."),
            Hollow::Rising => Reason::new("an animated object never pushes (OB-10), and nobody can stand on one (OB-9)")
                .engine(Fix::StandOnObjects)
                .repair("In the game, a script has to carry the rider with `chr_envanim`."),
            Hollow::Moving if matches!(id, BodyId::Character(_)) => never_pushes
                .engine(Fix::SolidObjects)
                .repair("In the game, keep characters off its path, or move them from a trigger volume's script."),
            Hollow::Moving => never_pushes.fault(Fault::Rule).repair("Keep the two apart."),
            Hollow::NoBody => Reason::new(format!("that object was refused a body, as all {BODY_LIMIT} were in use (WO-2)"))
                .data("Use fewer objects at once; `ph_status` shows what holds the bodies."),
            Hollow::NoCollision => self.not_colliding(object),
            Hollow::BodyOff => self.collision_off(id),
            Hollow::LowSphere => solid(format!("that object is a sphere of radius {radius}, which is centred lower down and so only slows it (OB-11)")),
            Hollow::SmallSphere => solid(format!("that object collides only as a sphere of radius {radius} round its origin (OB-3, OB-4)")),
            Hollow::BoxEnd => solid(format!("a box is hollow beyond the reach of its sphere, whose radius is {radius} (OB-6)")),
            Hollow::PutInside => Reason::new("it was put there, and nothing pushes a body out of an overlap (BO-2)")
                .fault(Fault::Rule)
                .repair("Start it clear of that object."),
        }
    }

    /// A box, and a sphere that holds it. Something that falls would hover on such a sphere.
    pub(super) fn how_to_make_solid(&self, index: usize) -> Option<String> {
        let object = &self.world.objects[index];
        let corners = object.mesh_box().corners();
        let reach = corners
            .map(|corner| corner.distance(object.body.position))
            .into_iter()
            .fold(0.0, f32::max);
        let add_box = self.with_flags(index, ObjectFlags::FaceCollision, ObjectFlags::empty())?;
        let grow = self.with_id(index, &format!("`sim_fit ID {}`", reach.ceil()))?;
        Some(match object.has_box {
            _ if object.body.moves_by_velocity && object.has_box => {
                "A sphere that held the box would make it hover, so build it from shorter objects."
                    .into()
            }
            _ if object.body.moves_by_velocity => {
                format!("{add_box} gives it a box, as far as its sphere reaches.")
            }
            true => format!("{grow} makes the sphere hold the box."),
            false => format!("{add_box} gives it a box, and {grow} a sphere that holds the box."),
        })
    }
}
