//! The 3 by 3 floor probe (CH-4), and what follows from its answer (CH-5, JU-4).

use std::cmp::Reverse;

use glam::Vec3;

use super::{Character, Footing, locomotion::GROUND_DROP};
use crate::{
    collide::{
        Aabb, Quad, QuadFlags, Sphere, Touch,
        clip::{Polygon, surrounds},
    },
    format::character::Jump,
    level::Level,
    sim::{
        BodyId, Cause, Event, Party, QUAD_LIMIT, World, broad_phase::Workspace, fixes, motion::Hit,
        tuning::Tuning,
    },
};

/// CH-4: half the side of the square round the feet, in units.
pub const PROBE_HALF_SIDE: f32 = 1.5;
/// CH-4: a floor must be less than this many units above the feet.
pub const STEP_LIMIT: f32 = 6.0;
/// CH-4: a floor's normal must point up by more than this.
pub const FLOOR_NORMAL_Y: f32 = 0.5;
const GATHER_RADIUS: f32 = 7.1;
const GATHER_HEIGHT: f32 = 10.0;
/// CH-5: this many failed probes in a row start a fall.
pub const GRACE_TICKS: u32 = 12;

/// One question put to the floor.
#[derive(Clone, Copy)]
pub struct Probe {
    /// Before the drop.
    pub feet: Vec3,
    pub drop: f32,
    pub tuck: f32,
    /// Nothing at or above this height is offered.
    pub limit: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Floor {
    pub height: f32,
    pub what: Party,
}

impl Probe {
    fn under(character: &Character, drop: f32, tuning: &Tuning) -> Self {
        let feet = character.body.position;
        let tuck = character.tuck(tuning);
        let below_pelvis = feet.y + tuck + (character.pelvis_height(tuning) - tuck) / 2.0;
        let limit = (feet.y.max(character.ground_height) + STEP_LIMIT).max(below_pelvis);
        Self { feet, drop, tuck, limit }
    }

    /// Step 5: the highest offer from the part of an outline that is inside the square.
    pub fn offer(&self, corners: &[Vec3; 4]) -> Option<f32> {
        if let Some(height) = level_of(corners)
            && surrounds(corners, self.feet)
        {
            // Some of it is in the square, and all of it is at one height.
            return (height < self.limit).then_some(height);
        }
        let clipped = Polygon::clipped_to_square(corners, self.feet, PROBE_HALF_SIDE);
        let offers = clipped
            .edges()
            .filter(|(a, b)| a.y.min(b.y) < self.limit)
            .map(|(a, b)| a.y.max(b.y).min(self.limit));
        offers.reduce(f32::max).filter(|_| clipped.corners().len() >= 3)
    }

    /// Step 6.
    fn is_held_by(&self, floor: &Floor) -> bool {
        floor.height >= self.feet.y - self.drop + self.tuck
    }
}

impl Floor {
    pub fn higher(a: Option<Self>, b: Option<Self>) -> Option<Self> {
        match (a, b) {
            (Some(a), Some(b)) if b.height > a.height => Some(b),
            _ => a.or(b),
        }
    }
}

impl World {
    /// Steps 3 to 5. It sees only quads, which is why nobody can stand on an object (OB-9).
    pub(in crate::sim) fn highest_quad(
        &self,
        level: &Level,
        character: usize,
        probe: &Probe,
        work: &mut Workspace,
    ) -> Option<Floor> {
        let start = probe.feet + Vec3::Y * (probe.tuck + GATHER_HEIGHT);
        let sphere = Sphere { centre: start, radius: GATHER_RADIUS };
        let motion = Vec3::NEG_Y * (probe.tuck + GATHER_HEIGHT + probe.drop);
        let (reach, margin) = (sphere.bounds().swept(motion), self.tuning.edge_margin);
        let square = Aabb::at(probe.feet).grown(PROBE_HALF_SIDE);
        let column =
            Aabb { min: square.min.with_y(reach.min.y), max: square.max.with_y(reach.max.y) };
        let (mover, mask) = (BodyId::Character(character), QuadFlags::FLOOR_MASK);
        self.gather_some(level, mover, &reach, mask, work, |near, keep| {
            near.within(&column, mask, keep)
        });
        if work.quads.len() > QUAD_LIMIT {
            work.sweep_quads(level, sphere, motion, margin);
            work.quads.clear();
            work.quads.extend(work.touched.iter().map(|touched| touched.quad));
        }
        let is_under_feet = |quad: &Quad| {
            let Aabb { min, max } = Aabb::around(quad.corners);
            Aabb { min: min.with_y(probe.feet.y), max: max.with_y(probe.feet.y) }.overlaps(&square)
        };

        // The highest offer, and of equal ones the lowest index.
        let mut best: Option<(f32, Reverse<u32>)> = None;
        for &index in &work.quads {
            let quad = &level.quads()[index];
            let turned = quad.flags.collides_on_both_sides() && quad.plane.distance(start) < 0.0;
            let upward = if turned { -quad.plane.normal.y } else { quad.plane.normal.y };
            let cannot_win =
                level_of(&quad.corners).is_some_and(|height| Some((height, Reverse(index))) < best);
            if upward > FLOOR_NORMAL_Y && !cannot_win && is_under_feet(quad) {
                let offer = probe.offer(&quad.corners).map(|height| (height, Reverse(index)));
                if offer > best && quad.sweep(sphere, motion, margin).is_some() {
                    best = offer;
                }
            }
        }
        best.map(|(height, Reverse(index))| Floor { height, what: Party::Quad(index) })
    }

    /// BO-2, step 5, for a character.
    pub(in crate::sim) fn finish_character_move(
        &mut self,
        level: &Level,
        index: usize,
        hit: Option<Hit>,
        work: &mut Workspace,
    ) {
        let character = &mut self.characters[index];
        if let Some(hit) = hit {
            character.brain.note_hit(hit.other, hit.touch.normal);
        }
        let drop = std::mem::take(&mut character.drop);
        character.body.velocity = Vec3::ZERO;
        if drop == 0.0 || !character.body.collides {
            return;
        }
        let probe = Probe::under(character, drop, &self.tuning);
        let floor = self.highest_quad(level, index, &probe, work);
        let floor = Floor::higher(floor, fixes::extra_floor(self, level, index, &probe, work));
        match floor.filter(|floor| probe.is_held_by(floor)) {
            Some(floor) => self.stand_on(level, index, floor),
            None => self.sink(index, drop),
        }
    }

    fn stand_on(&mut self, level: &Level, index: usize, floor: Floor) {
        let character = &mut self.characters[index];
        let was_in_air = !character.on_ground();
        character.body.position.y = floor.height;
        character.ground_height = floor.height;
        character.footing = Footing::Ground(Some(floor.what));
        character.escaping = false;
        if was_in_air {
            self.land(level, index, floor);
        }
    }

    fn land(&mut self, level: &Level, index: usize, floor: Floor) {
        let character = &self.characters[index];
        let fall = character.fall_start - floor.height;
        let share = share_of_health_lost(fall, &level.classes.characters[character.class].jump);
        let damage = (share * character.max_health as f32).round() as i32;
        self.events.push(Event::Landed {
            character: index,
            on: floor.what,
            touch: Touch { point: character.body.position, normal: Vec3::Y },
            fall,
            damage: damage.min(character.health),
        });
        self.hurt(level, index, damage, Vec3::ZERO, Cause::Fall);
        self.ask_for_landing(level, index, damage > 0);
    }

    /// CH-5. The drop ignores walls, which is how characters get wedged (CH-10).
    fn sink(&mut self, index: usize, drop: f32) {
        let character = &mut self.characters[index];
        let at = character.body.position;
        character.body.position.y -= drop;
        character.ground_height = character.body.position.y;
        character.footing = match character.footing {
            Footing::Ground(was) => {
                character.fall_start = at.y;
                self.events.push(Event::LostFloor { character: index, was, at });
                Footing::Slipping(1)
            }
            Footing::Slipping(failures) if failures + 1 < GRACE_TICKS => {
                Footing::Slipping(failures + 1)
            }
            Footing::Slipping(_) => {
                Footing::Air { velocity: character.ground_velocity.with_y(-GROUND_DROP), ticks: 0 }
            }
            air @ Footing::Air { .. } => air,
        };
    }
}

/// The height of an outline that is flat.
#[inline]
fn level_of([a, b, c, d]: &[Vec3; 4]) -> Option<f32> {
    ((a.y == b.y) & (a.y == c.y) & (a.y == d.y)).then_some(a.y)
}

/// JU-4.
fn share_of_health_lost(fall: f32, jump: &Jump) -> f32 {
    if fall > jump.lethal_fall {
        return f32::INFINITY;
    }
    ((fall - jump.harmless_fall) / (jump.lethal_fall - jump.harmless_fall)).max(0.0)
}
