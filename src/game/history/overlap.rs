//! Noticing that a body is inside the box of an object's mesh, and what let it in.

use glam::Vec3;

use super::{PartyHandle, Record};
use crate::{
    collide::{Aabb, Boxes, Obb, Sphere},
    level::Level,
    sim::{
        BodyId, Party, Slot, World,
        character::{Footing, floor::FLOOR_NORMAL_Y},
        object::Object,
    },
};

/// How far from its axis a moving object is in a character, as a share of its leaves' radius.
const TRUNK: f32 = 0.75;
/// What is no higher than this many units above the feet is underfoot.
const SOLE: f32 = 0.5;

#[derive(Clone, Copy, Debug)]
pub struct Overlap {
    pub object: usize,
    pub first_tick: u32,
    pub last_tick: u32,
    /// When the object's origin was nearest, and how near, in units.
    pub nearest: (u32, f32),
    pub hollow: Hollow,
}

/// Why an object did not keep a body out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hollow {
    /// OB-9.
    Top,
    /// OB-10, from below or from elsewhere.
    Rising,
    Moving,
    /// WO-2.
    NoBody,
    /// OB-1.
    NoCollision,
    /// CH-8.
    BodyOff,
    /// OB-11.
    LowSphere,
    /// OB-3.
    SmallSphere,
    /// OB-6.
    BoxEnd,
    /// BO-2: nothing is pushed out of an overlap.
    PutInside,
}

/// The objects that can be seen, each with the bounds of its mesh over its last move.
#[derive(Default)]
pub struct Meshes {
    all: Boxes,
    /// Only these go through other objects and items.
    animated: Boxes,
}

impl Meshes {
    pub fn list(&mut self, world: &World, level: &Level) {
        self.all.clear();
        self.animated.clear();
        for (index, (object, entry)) in world.objects.iter().zip(&level.objects).enumerate() {
            if object.is_visible() && entry.is_object() {
                let swept = object.world_bounds().swept(-shift(object));
                self.all.push(index, &swept);
                if is_animated(object) && !object.is_driven {
                    self.animated.push(index, &swept);
                }
            }
        }
    }

    /// Brings the record's overlap up to date. Returns the object, if that is running through it.
    pub fn watch(&self, world: &World, id: BodyId, record: &mut Record) -> Option<usize> {
        let body = world.body(id);
        let (candidates, reach) = match id {
            BodyId::Character(index) => {
                let character = &world.characters[index];
                let head = body.position + Vec3::Y * character.height(&world.tuning);
                let trunk = Aabb::around([body.position, body.centre(), head]);
                (&self.all, trunk.grown(TRUNK * character.leaf_radius()))
            }
            _ if body.moves_by_velocity && !self.animated.is_empty() => {
                (&self.animated, Aabb::at(body.position))
            }
            _ => return None,
        };

        let earlier = record.overlap.filter(|it| it.last_tick + 1 >= world.tick);
        // What has held the whole body all along, as a sky does, is scenery.
        let is_scenery = |index: usize| {
            let (_, distance) = world.objects[index].mesh_box().nearest(body.centre());
            distance < -2.0 * body.radius() && earlier.is_none_or(|it| it.object != index)
        };

        // One that moves is news even inside a larger one, and so is a smaller one.
        let rank = |index: usize| {
            let object = &world.objects[index];
            (!is_animated(object), object.mesh_box().half_size.length().to_bits())
        };
        let mut best: Option<usize> = None;
        candidates.overlapping(&reach, |index| {
            if is_inside(world, id, index)
                && !is_scenery(index)
                && best.is_none_or(|best| rank(index) < rank(best))
            {
                best = Some(index);
            }
        });
        let index = best?;

        let object = &world.objects[index];
        let nearest = (world.tick, object.matrix.translation.distance(body.position));
        let fresh = || Overlap {
            object: index,
            first_tick: world.tick,
            last_tick: world.tick,
            nearest,
            hollow: hollow(world, id, index, record),
        };
        let is_news = |it: &Overlap| is_animated(object) && it.hollow.is_of_a_still_object();
        let overlap = match earlier.filter(|it| it.object == index && !is_news(it)) {
            Some(it) if nearest.1 < it.nearest.1 => {
                Overlap { last_tick: world.tick, nearest, ..it }
            }
            Some(it) => Overlap { last_tick: world.tick, ..it },
            None => fresh(),
        };
        record.overlap = Some(overlap);
        is_animated(object).then_some(index)
    }
}

impl Hollow {
    fn is_of_a_still_object(self) -> bool {
        matches!(self, Self::LowSphere | Self::SmallSphere | Self::BoxEnd | Self::PutInside)
    }
}

/// Whether an OBAN, or something like one, has just moved it.
fn is_animated(object: &Object) -> bool {
    !object.body.moves_by_velocity && object.matrix != object.previous_matrix
}

fn shift(object: &Object) -> Vec3 {
    object.body.position - object.body.previous_position
}

fn is_inside(world: &World, id: BodyId, index: usize) -> bool {
    let object = &world.objects[index];
    let solid = object.mesh_box();
    let meets = |centre, radius, span| solid.cast(Sphere { centre, radius }, span).is_some();
    let body = world.body(id);
    // A fast object may have gone right through within one tick.
    let was_passed = is_animated(object) && meets(body.centre(), 0.0, shift(object));
    let BodyId::Character(character) = id else { return was_passed };
    let character = &world.characters[character];
    if character.footing == Footing::Ground(Some(Party::Body(BodyId::Object(index)))) {
        return false;
    }
    let radius = if is_animated(object) { TRUNK * character.leaf_radius() } else { 0.0 };
    let length = character.height(&world.tuning) - 2.0 * (radius + SOLE);
    was_passed || meets(body.position + Vec3::Y * (radius + SOLE), radius, Vec3::Y * length)
}

fn hollow(world: &World, id: BodyId, index: usize, record: &Record) -> Hollow {
    let (object, body) = (&world.objects[index], world.body(id));
    let solid = object.mesh_box();
    let rise = shift(object);
    let is_rising = rise.y > rise.with_y(0.0).length() && solid.centre.y < body.centre().y;
    let has_hit_it = record.contact.is_some_and(|contact| {
        contact.with == PartyHandle::Body(world.handle(BodyId::Object(index)))
            && contact.last_tick + 1 >= world.tick
    });
    let is_lower = object.body.position.y < body.centre().y && !object.body.moves_by_velocity;
    match id {
        _ if object.body.slot != Slot::Held => Hollow::NoBody,
        _ if !object.body.collides => Hollow::NoCollision,
        _ if !body.collides => Hollow::BodyOff,
        BodyId::Object(_) | BodyId::Item(_) => Hollow::Moving,
        _ if enters_top(&solid, body.previous_position + rise, body.position) => Hollow::Top,
        _ if is_animated(object) && is_rising => Hollow::Rising,
        _ if is_animated(object) => Hollow::Moving,
        _ if body.position == record.start || body.previous_position == record.start => {
            Hollow::PutInside
        }
        _ if object.has_box => Hollow::BoxEnd,
        _ if has_hit_it && is_lower => Hollow::LowSphere,
        _ => Hollow::SmallSphere,
    }
}

/// Whether feet have come down through the top of a box.
fn enters_top(solid: &Obb, from: Vec3, to: Vec3) -> bool {
    let [from, to] = [from, to].map(|feet| feet + Vec3::Y * (SOLE + 0.01));
    let (touch, distance) = solid.nearest(from);
    to.y < from.y && distance > 0.0 && touch.normal.y > FLOOR_NORMAL_Y
}
