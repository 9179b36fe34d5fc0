//! A procedural building of any size.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

use super::{
    Quad, Scene,
    random::{Rng, heading},
};

const STOREYS: usize = 5;
const ROOM: f32 = 80.0;
const STOREY: f32 = 40.0;
const CEILING: f32 = 38.0;

struct Room {
    corner: Vec3,
    has_floor: bool,
    /// Centre and radius of a disc around each piece of furniture.
    furniture: Vec<(Vec3, f32)>,
}

impl Room {
    /// A point `height` above the floor, at least `margin` from walls and furniture.
    fn free_point(&self, rng: &mut Rng, margin: f32, height: f32) -> Vec3 {
        loop {
            let mut across = || rng.range(1.0 + margin, ROOM - 1.0 - margin);
            let p = self.corner + vec3(across(), 0.0, across());
            if self.furniture.iter().all(|&(c, r)| p.distance(c) > r + margin) {
                return p + Vec3::Y * height;
            }
        }
    }
}

pub struct Building {
    quads: Vec<Quad>,
    rooms: Vec<Room>,
}

impl Building {
    /// A closed building of `side` x `side` rooms a storey, with doorways, halls, shafts,
    /// pillars, rotated crates and ramps.
    pub fn new(side: usize) -> Self {
        let mut rng = Rng(1);
        let mut building = Self { quads: Vec::new(), rooms: Vec::new() };
        for storey in 0..STOREYS {
            for (i, k) in (0..side).flat_map(|i| (0..side).map(move |k| (i, k))) {
                let corner = vec3(i as f32 * ROOM, storey as f32 * STOREY, k as f32 * ROOM);
                let mut room = Room {
                    corner,
                    has_floor: storey == 0 || rng.chance(0.94),
                    furniture: Vec::new(),
                };
                if room.has_floor {
                    building.tiles(corner, Vec3::Z, Vec3::X);
                    if storey > 0 {
                        building.tiles(corner - Vec3::Y * (STOREY - CEILING), Vec3::X, Vec3::Z);
                    }
                    building.furnish(&mut room, &mut rng);
                }
                if storey == STOREYS - 1 {
                    building.tiles(corner + Vec3::Y * CEILING, Vec3::X, Vec3::Z);
                }
                for (cell, along, across) in [(i, Vec3::Z, Vec3::X), (k, Vec3::X, Vec3::Z)] {
                    if cell == side - 1 {
                        building.wall(corner + across * ROOM, along, 0.0..ROOM, 0.0);
                    }
                    if cell == 0 {
                        building.wall(corner, along, 0.0..ROOM, 0.0);
                    } else if rng.chance(0.65) {
                        let door = rng.range(10.0, 50.0);
                        building.wall(corner, along, 0.0..door, 0.0);
                        building.wall(corner, along, door..door + 20.0, 26.0);
                        building.wall(corner, along, door + 20.0..ROOM, 0.0);
                    }
                }
                building.rooms.push(room);
            }
        }
        building
    }

    fn parallelogram(&mut self, p: Vec3, u: Vec3, v: Vec3) {
        self.quads.push([p, p + u, p + u + v, p + v]);
    }

    /// A room's floor or ceiling as 2 x 2 quads facing `u` x `v`.
    fn tiles(&mut self, corner: Vec3, u: Vec3, v: Vec3) {
        let (u, v) = (u * ROOM / 2.0, v * ROOM / 2.0);
        for offset in [Vec3::ZERO, u, v, u + v] {
            self.parallelogram(corner + offset, u, v);
        }
    }

    /// A wall 2 units thick, or a lintel if `bottom` is above the floor.
    fn wall(&mut self, corner: Vec3, along: Vec3, span: std::ops::Range<f32>, bottom: f32) {
        let across = Vec3::Y.cross(along);
        let p = corner + along * span.start - across + Vec3::Y * bottom;
        let (u, v) = (along * (span.end - span.start), across * 2.0);
        let up = Vec3::Y * (STOREY - bottom);
        self.parallelogram(p, u, up);
        self.parallelogram(p + u + v, -u, up);
        if bottom > 0.0 {
            self.parallelogram(p, v, u);
        } else {
            self.parallelogram(p + u, v, up);
            self.parallelogram(p + v, -v, up);
        }
    }

    /// The sides of an upright prism; returns the corners of its top.
    fn prism<const N: usize>(
        &mut self,
        centre: Vec3,
        radius: f32,
        height: f32,
        turn: f32,
    ) -> [Vec3; N] {
        let base: [Vec3; N] =
            std::array::from_fn(|i| centre + heading(turn + TAU * i as f32 / N as f32) * radius);
        for i in 0..N {
            self.parallelogram(base[i], base[(i + 1) % N] - base[i], Vec3::Y * height);
        }
        base.map(|p| p + Vec3::Y * height)
    }

    fn furnish(&mut self, room: &mut Room, rng: &mut Rng) {
        for piece in 0..5 {
            let radius = [3.0, 9.0, 6.0, 5.0, 4.0][piece];
            let centre = room.free_point(rng, radius, 0.0);
            let turn = rng.range(0.0, TAU);
            room.furniture.push((centre, radius));
            match piece {
                0 => _ = self.prism::<8>(centre, radius, CEILING, turn),
                1 => {
                    // A ramp of about 25 degrees.
                    let [a, b, c, d] = std::array::from_fn(|i| {
                        centre + heading(turn + TAU * i as f32 / 4.0) * radius
                    });
                    let (low, high) = (Vec3::Y * 0.1, Vec3::Y * 6.0);
                    self.quads.push([a + low, b + low, c + high, d + high]);
                    self.quads.push([b, c, c + high, b + low]);
                    self.quads.push([c, d, d + high, c + high]);
                    self.quads.push([d, a, a + low, d + high]);
                }
                _ => {
                    let top = self.prism::<4>(centre, radius, rng.range(3.0, 12.0), turn);
                    self.quads.push(top);
                }
            }
        }
    }
}

impl Scene for Building {
    fn quads(&self) -> &[Quad] {
        &self.quads
    }

    fn site_count(&self) -> usize {
        self.rooms.len()
    }

    fn is_level(&self, site: usize) -> bool {
        self.rooms[site].has_floor
    }

    fn free_point(&self, site: usize, rng: &mut Rng, margin: f32, height: f32) -> Option<Vec3> {
        Some(self.rooms[site].free_point(rng, margin, height))
    }
}
