//! Explanations for objects and loose items.

use super::Why;
use crate::{
    game::{
        describe::{self, number, point},
        history::{Contact, Happening, PartyHandle, Record, Stop},
    },
    level::{
        WORLD_LIMIT,
        objects::{ObjectEntry, RadiusRule},
    },
    sim::{BodyId, GRAVITY, fixes::Fix, object::Object},
};

impl Why<'_> {
    pub(super) fn item(&self, id: BodyId, record: &Record) -> String {
        if let Some(fall) = self.fall(id, record) {
            return fall;
        }
        format!("{} is at {}.", self.name(id), point(self.world.body(id).position))
    }

    pub(super) fn object(&self, index: usize, record: &Record) -> String {
        let id = BodyId::Object(index);
        let name = self.name(id);
        let object = &self.world.objects[index];
        if object.created && object.is_driven {
            return format!("{name} {}", self.driven(index));
        }
        if let Some(fall) = self.fall(id, record) {
            return fall;
        }
        if !object.created {
            return format!(
                "{name} is not in the world: it waits for `obj_create`, or `obj_kill` removed it (UN-4)."
            );
        }
        if !object.body.moves_by_velocity {
            return format!("{name} {}", why_fixed(&self.level.objects[index], object));
        }
        self.movable(index, &name, record)
    }

    /// What has happened to it, and then what holds it now.
    fn movable(&self, index: usize, name: &str, record: &Record) -> String {
        let entry = &self.level.objects[index];
        let object = &self.world.objects[index];
        let mut sentences = Vec::new();
        if let Some(slip) = self.slip(BodyId::Object(index), record) {
            sentences.push(format!("{name} {slip}"));
        }
        if let Some((tick, Happening::Stopped(Stop { by, .. }))) = record.stop {
            let gap = self.wall_gap(entry, object, by);
            sentences
                .push(format!("{name} was stopped by {} at tick {tick}{gap}", self.remembered(by)));
        } else if let Some((tick, Happening::Pushed { by })) = record.push {
            let pusher = self.remembered_body(by);
            sentences.push(format!("{name} was pushed by {pusher} at tick {tick} (OB-7)."));
        }
        let subject = if sentences.is_empty() { name } else { "It" };
        sentences.push(format!("{subject} {}", self.support(entry, object, record)));

        // Both sentences may blame the same fault.
        let text = sentences.join(" ");
        let blame = self.blame_engine(Fix::BoxCollision);
        let repeats = text.matches(&blame).count().saturating_sub(1);
        text.replacen(&blame, "", repeats)
    }

    fn support(&self, entry: &ObjectEntry, object: &Object, record: &Record) -> String {
        match record.contact {
            Some(Contact { with, first_tick, last_tick }) if last_tick == self.world.tick => {
                format!(
                    "has been held by {} since tick {first_tick}{}",
                    self.remembered(with),
                    self.hover(entry, object, with)
                )
            }
            _ if !object.body.has_gravity => "floats, because it has NoGravity (OB-1).".into(),
            _ => format!("is falling freely at tick {} (BO-2).", self.world.tick),
        }
    }

    /// How it came to fall out of the world, if it has.
    fn fall(&self, id: BodyId, record: &Record) -> Option<String> {
        let fell = self.fell_out(id, record)?;
        if let Some(slip) = self.slip(id, record) {
            return Some(format!("{fell}, and keeps its body (UN-17). It {slip}"));
        }
        let cause = if !self.world.body(id).collides {
            "its collision is off but its gravity is on (OB-1); give it NoGravity too".into()
        } else if let Some(Contact { with, last_tick, .. }) = record.contact {
            let last = self.remembered(with);
            format!("after {last} at tick {last_tick}, nothing below stops objects (QU-1)")
        } else {
            "nothing below where it starts stops objects (QU-1)".into()
        };
        Some(format!("{fell}: {cause}. It keeps its body (UN-17)."))
    }

    fn driven(&self, index: usize) -> String {
        let readings = self.props.map_or_else(Vec::new, |props| props.readings(self.world));
        let Some(prop) = readings.into_iter().find(|prop| prop.object == index) else {
            let at = self.world.objects[index].matrix.translation;
            return if at.abs().max_element() > WORLD_LIMIT {
                "has left the world, and is a prop no longer.".into()
            } else {
                "is a wheel, and goes where its vehicle puts it.".into()
            };
        };
        let touches = prop.touches.iter().map(|other| {
            other.map_or("the level".into(), |other| self.name(BodyId::Object(other)))
        });
        let touches =
            touches.reduce(|all, next| format!("{all} and {next}")).unwrap_or("nothing".into());
        format!(
            "is a prop of {} kg that moves at {} units a tick and presses on {touches}. To all but other props it is an animated object with a sphere of radius {}, as it will be in the game (OB-10).",
            number(prop.mass),
            number(prop.velocity.length()),
            number(self.world.objects[index].body.radius())
        )
    }

    /// How it went through a floor that should have held it, if it did.
    fn slip(&self, id: BodyId, record: &Record) -> Option<String> {
        let body = self.world.body(id);
        let entry =
            if let BodyId::Object(index) = id { Some(&self.level.objects[index]) } else { None };
        let how = match (record.slipped, entry) {
            (Some((tick, floor)), _) => format!(
                "went through {} at tick {tick}: its origin was on that floor, and a slide too small to count took it below (BO-2)",
                describe::quad(self.level, floor)
            ),
            (None, Some(entry)) if entry.falls() && body.position.y < entry.position.y => {
                let (floor, depth) = self.level.floor_above_origin(entry, body.radius())?;
                let floor = describe::quad(self.level, floor);
                format!("started with its origin {} units under {floor}", number(depth))
            }
            _ => return None,
        };
        let repair = entry.and_then(|entry| entry.script_id).map(|id| {
            format!(" `sim_fit {id}` moves its origin to its middle, and stands it on the floor.")
        });
        Some(format!(
            "{how}, and a floor that the origin is behind holds nothing (BO-3).{}",
            repair.unwrap_or_default()
        ))
    }

    /// How far an object's mesh is in front of a quad's plane.
    fn clearance(&self, entry: &ObjectEntry, object: &Object, quad: PartyHandle) -> Option<f32> {
        let PartyHandle::Quad(quad) = quad else { return None };
        let plane = self.level.quads()[quad].plane;
        let is_behind = plane.distance(object.body.position) < -0.01;
        let plane = if is_behind { plane.facing(-plane.normal) } else { plane };
        entry.clearance(&object.matrix, &plane)
    }

    fn wall_gap(&self, entry: &ObjectEntry, object: &Object, wall: PartyHandle) -> String {
        let how = match self.clearance(entry, object, wall) {
            Some(gap) if gap > 1.5 => format!("{} units short of it", number(gap)),
            Some(gap) if gap < -0.1 => {
                format!("with its mesh {} units inside it", number(-gap))
            }
            _ => return " (BO-2).".into(),
        };
        format!(
            ", {how}, because against the level it is a sphere of radius {} (OB-8).{}",
            number(object.body.radius()),
            self.blame_engine(Fix::BoxCollision)
        )
    }

    fn hover(&self, entry: &ObjectEntry, object: &Object, support: PartyHandle) -> String {
        let radius = number(object.body.radius());
        let on_its_sphere = format!(", on its sphere of radius {radius} (OB-8).");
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
        let floor = &self.level.quads()[quad];
        if floor.embeds(object.body.tree().root, 0.01) && !self.world.fixes.has(Fix::BoxCollision) {
            return format!(
                ". Its mesh {how}, because its sphere of radius {radius} started inside the floor, and nothing pushes it out (OB-8)."
            );
        }
        if (-0.01..=GRAVITY + 0.01).contains(&hover) {
            return on_its_sphere;
        }
        if entry.level_hover(&object.matrix, object.body.radius()).abs() <= GRAVITY {
            return format!(
                ". Its mesh {how}, because it is on a slope or an edge, and objects never tilt (OB-8)."
            );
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
        format!(
            ". Its mesh {how}, because it rests on a sphere of radius {radius} {rule}.{}",
            self.blame_engine(fix)
        )
    }
}

fn why_fixed(entry: &ObjectEntry, object: &Object) -> String {
    let traits = describe::object_traits(entry);
    match &object.playback {
        Some(playback) if playback.playing => format!(
            "({traits}) is moved by its OBAN, now at frame {}; it passes through everything and pushes nothing (OB-10).",
            playback.frame
        ),
        Some(_) if entry.physics_type.moves_by_velocity() => format!(
            "({traits}) cannot be pushed, because a linked OBAN makes any object type 3 (OB-2); unlink it."
        ),
        _ => format!(
            "({traits}) stays where it is: only types 2 and 4 fall or can be pushed (BO-1)."
        ),
    }
}
