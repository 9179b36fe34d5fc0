//! How objects will sit against the floor and the walls. `sim_object`, the panel, the JSON state
//! and `check` all ask here, and the answer comes from running a copy of the world.

use glam::Vec3;

use crate::{
    collide::Plane,
    game::has_left_the_level,
    level::Level,
    sim::{
        Body, BodyId, Event, GRAVITY, Input, Party, World, character::floor::FLOOR_NORMAL_Y,
        fixes::Fix,
    },
};

/// Long enough to fall out of the world from its very top.
const LONGEST_SETTLING: u32 = 300;
/// BO-2: a fall is refused once, short of the floor, and then goes on. Two still ticks are rest.
const STILL_TICKS: u32 = 2;
/// A gap under a mesh of less than this many units is not worth a word. A resting object may be a
/// tick's gravity high.
pub const FLOOR_TOLERANCE: f32 = GRAVITY + 0.2;
/// Likewise at a wall.
pub const WALL_TOLERANCE: f32 = 2.0 * FLOOR_TOLERANCE;
/// The sides of [`Forecast::wall_gaps`].
pub const SIDES: [(&str, Vec3); 4] =
    [("+X", Vec3::X), ("-X", Vec3::NEG_X), ("+Z", Vec3::Z), ("-Z", Vec3::NEG_Z)];
/// In units. An origin as near the floor as this is lost to it by one slide that BO-2 neglects.
const ON_THE_FLOOR: f32 = crate::sim::NEGLIGIBLE;

/// A world in which the objects have been left alone until they rest.
pub struct Settled<'a> {
    level: &'a Level,
    pub world: World,
    /// How long that took.
    pub ticks: u32,
}

pub struct Forecast {
    pub radius: f32,
    pub rest: Rest,
    /// From the mesh to a wall that it has been pushed against; negative if it is inside.
    pub wall_gaps: [f32; 4],
}

#[derive(Clone, Copy)]
pub enum Rest {
    OverFloor(Footing),
    /// It stays where it is, with no floor below.
    OverNothing,
    FallsOut,
}

#[derive(Clone, Copy)]
pub struct Footing {
    pub floor: u32,
    /// From the floor to the lowest point of the mesh; negative if it is sunk.
    pub hover: f32,
    /// From the floor to the origin.
    pub height: f32,
    /// What it lies on, if it is something that falls.
    pub support: Option<Party>,
    /// Whether a push can take its origin behind the floor, which then no longer holds it (BO-3).
    pub can_slip_through: bool,
}

impl Forecast {
    pub fn hover(&self) -> Option<f32> {
        if let Rest::OverFloor(footing) = self.rest { Some(footing.hover) } else { None }
    }
}

impl<'a> Settled<'a> {
    /// From the present moment. A `wanted` object that waits for `obj_create` is brought in.
    pub fn new(level: &'a Level, world: &World, wanted: impl IntoIterator<Item = usize>) -> Self {
        let mut world = world.clone();
        world.remove_all_but_objects();
        world.player_mut().no_collision = true;
        for index in wanted {
            world.create_object(level, index);
        }
        let mut ticks = 0;
        let mut still_for = 0;
        while still_for < STILL_TICKS && ticks < LONGEST_SETTLING {
            world.events.clear();
            world.step(level, Input::default());
            ticks += 1;
            let any_moves =
                world.objects.iter().any(|it| it.created && is_settling(&it.body, level));
            still_for = if any_moves { 0 } else { still_for + 1 };
        }
        Self { level, world, ticks }
    }

    /// For what does not depend on where the objects come to rest.
    pub fn at_once(level: &'a Level, world: &World) -> Self {
        Self { level, world: world.clone(), ticks: 0 }
    }

    pub fn forecast(&self, index: usize) -> Forecast {
        let body = &self.world.objects[index].body;
        let rest = if body.moves_by_velocity && has_left_the_level(body, self.level) {
            Rest::FallsOut
        } else {
            self.footing(index).map_or(Rest::OverNothing, Rest::OverFloor)
        };
        let wall_gaps = SIDES.map(|(_, side)| self.wall_gap(index, side));
        Forecast { radius: body.radius(), rest, wall_gaps }
    }

    fn footing(&self, index: usize) -> Option<Footing> {
        let entry = &self.level.objects[index];
        let object = &self.world.objects[index];
        let support = self.world.events.iter().find_map(|event| match *event {
            Event::Hit { body, other, touch, .. } if body == BodyId::Object(index) => {
                Some((other, touch.normal))
            }
            _ => None,
        });
        let floor = match support {
            Some((Party::Quad(quad), normal)) if normal.y > FLOOR_NORMAL_Y => quad,
            _ => self.level.floor_under(entry, &object.matrix)?,
        };
        let plane = self.level.quads()[floor].plane.facing(Vec3::Y);
        let (height, support) =
            (plane.distance(object.matrix.translation), support.map(|(party, _)| party));
        let can_slip_through = support == Some(Party::Quad(floor))
            && height < ON_THE_FLOOR
            && !self.world.fixes.has(Fix::BoxCollision);
        let hover = entry.clearance(&object.matrix, &plane)?;
        Some(Footing { floor, hover, height, support, can_slip_through })
    }

    /// OB-8: pushed on and on, it comes to where its sphere touches the wall.
    fn wall_gap(&self, index: usize, side: Vec3) -> f32 {
        let entry = &self.level.objects[index];
        let object = &self.world.objects[index];
        let touch = match self.world.fixes.has(Fix::BoxCollision) {
            true => object.mesh_box().centre.dot(side) + object.mesh_box().reach(side),
            false => object.matrix.translation.dot(side) + object.body.radius(),
        };
        entry.clearance(&object.matrix, &Plane { normal: -side, offset: touch }).unwrap_or(0.0)
    }
}

fn is_settling(body: &Body, level: &Level) -> bool {
    let has_moved = body.position != body.previous_position;
    body.moves_by_velocity && has_moved && !has_left_the_level(body, level)
}
