//! Every spot where the player could stand, in patches of floor that have nothing in the way.

use std::{collections::BTreeMap, f32::consts::FRAC_PI_4};

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::{
    clearance::{across, is_floor},
    flights::Flight,
};
use crate::{
    check::trial::Ground,
    collide::{Quad, QuadFlags, clip::Polygon},
    level::WORLD_LIMIT,
    sim::character::PLAYER_LEAF_RADIUS,
};

/// Each floor has one spot in each square of this side, in units. It is the body's width, so that a
/// row of spots runs through every doorway that the body does.
pub const CELL: f32 = 2.0 * PLAYER_LEAF_RADIUS;
/// In one cell, heights nearer than this many units are of one floor.
const SAME_FLOOR: f32 = 3.0;
/// No slope that can be walked rises by more than this many units from a spot to the next.
const STEEPEST_LINK: f32 = 3.0 * CELL;
/// Four floors that each fill the world.
pub const MOST_SPOTS: usize = 1 << 22;

#[derive(Clone, Copy)]
pub struct Spot {
    pub feet: Vec3,
    pub quad: u32,
    pub patch: usize,
    /// Whether its patch ends beside it.
    is_edge: bool,
    cell: IVec2,
}

pub struct Floors {
    /// By row, column and height.
    pub spots: Vec<Spot>,
    /// The spots of each patch.
    pub patches: Vec<Vec<usize>>,
    cells: [IVec2; 2],
    /// For each cell, and one more, its first spot.
    starts: Vec<usize>,
}

/// A spot outside a patch, and one in it.
#[derive(Clone, Copy)]
pub struct Crossing {
    pub source: usize,
    pub from: Vec3,
    pub to: Vec3,
}

fn cell_at(point: Vec3) -> IVec2 {
    (point.xz().clamp(Vec2::splat(-WORLD_LIMIT), Vec2::splat(WORLD_LIMIT)) / CELL)
        .floor()
        .as_ivec2()
}

fn middle_of(cell: IVec2) -> Vec3 {
    ((cell.as_vec2() + 0.5) * CELL).extend(0.0).xzy()
}

/// A point of the quad in each cell that it covers.
fn samples(quad: &Quad) -> impl Iterator<Item = Spot> {
    let [low, high] = [quad.bounds.min, quad.bounds.max].map(cell_at);
    let cells = (low.y..=high.y).flat_map(move |z| (low.x..=high.x).map(move |x| IVec2::new(x, z)));
    cells.filter_map(|cell| {
        let middle = middle_of(cell);
        let mut feet = middle.with_y(-quad.plane.distance(middle) / quad.plane.normal.y);
        if !quad.encloses(feet) {
            let part = Polygon::clipped_to_square(&quad.corners, middle, CELL / 2.0);
            let corners = Some(part.corners()).filter(|corners| corners.len() >= 3)?;
            feet = corners.iter().sum::<Vec3>() / corners.len() as f32;
        }
        (feet.y.abs() < WORLD_LIMIT).then_some(Spot {
            feet,
            quad: 0,
            patch: 0,
            is_edge: true,
            cell,
        })
    })
}

/// Sorts them, and keeps of each floor in each cell the spot that is nearest the middle.
fn thin_out(spots: &mut Vec<Spot>) {
    let column = |spot: &Spot| (spot.cell.y, spot.cell.x);
    spots.par_sort_by(|a, b| column(a).cmp(&column(b)).then(a.feet.y.total_cmp(&b.feet.y)));
    let offset = |spot: &Spot| across(middle_of(spot.cell), spot.feet).length_squared();
    spots.dedup_by(|next, kept| {
        let is_same = next.cell == kept.cell && next.feet.y - kept.feet.y < SAME_FLOOR;
        if is_same && offset(next) < offset(kept) {
            *kept = *next;
        }
        is_same
    });
}

impl Floors {
    /// Broken stairs are left out. Returns nothing if there would be over [`MOST_SPOTS`].
    pub fn survey(ground: &Ground, broken: &[Flight]) -> Option<Self> {
        let mut quads = ground.level.environment.colliding(QuadFlags::FLOOR_MASK);
        quads.retain(|(_, quad)| is_floor(quad));
        let cells_under = |(_, quad): &(u32, &Quad)| {
            let size = cell_at(quad.bounds.max) - cell_at(quad.bounds.min) + 1;
            size.element_product() as usize
        };
        if quads.iter().map(cells_under).fold(0, usize::saturating_add) > MOST_SPOTS {
            return None;
        }
        let mut spots: Vec<Spot> = quads.par_iter().flat_map_iter(|&(_, it)| samples(it)).collect();
        thin_out(&mut spots);
        let settle = |spot: Spot| {
            let (feet, quad) = ground.settle(spot.feet)?;
            let is_on_broken_stairs = broken.iter().any(|flight| flight.holds(feet));
            (!is_on_broken_stairs).then_some(Spot { feet, quad, ..spot })
        };
        let mut spots: Vec<Spot> = spots.into_par_iter().filter_map(settle).collect();
        thin_out(&mut spots);
        let mut floors = Self::indexing(spots);
        floors.join(ground);
        Some(floors)
    }

    fn indexing(spots: Vec<Spot>) -> Self {
        let cells = [IVec2::min, IVec2::max]
            .map(|pick| spots.iter().map(|spot| spot.cell).reduce(pick).unwrap_or_default());
        let mut floors = Self { spots, patches: Vec::new(), cells, starts: Vec::new() };
        let mut starts = vec![0; floors.slot(cells[1]) + 2];
        for spot in &floors.spots {
            starts[floors.slot(spot.cell) + 1] += 1;
        }
        for slot in 1..starts.len() {
            starts[slot] += starts[slot - 1];
        }
        floors.starts = starts;
        floors
    }

    fn slot(&self, cell: IVec2) -> usize {
        let [low, high] = self.cells;
        ((cell.y - low.y) * (high.x - low.x + 1) + cell.x - low.x) as usize
    }

    /// The spots in a rectangle of cells.
    fn within(&self, low: IVec2, high: IVec2) -> impl Iterator<Item = usize> {
        let (low, high) = (low.max(self.cells[0]), high.min(self.cells[1]));
        let rows = (low.y..=high.y).filter(move |_| low.x <= high.x);
        rows.flat_map(move |z| {
            self.starts[self.slot(low.with_y(z))]..self.starts[self.slot(high.with_y(z)) + 1]
        })
    }

    /// The spots at any height that are about `range` or less from a point.
    pub fn around(&self, at: Vec3, range: f32) -> impl Iterator<Item = &Spot> {
        self.within(cell_at(at - range), cell_at(at + range)).map(|index| &self.spots[index])
    }

    /// The spot in the next cell that the player can go to and come back from.
    fn neighbour(&self, ground: &Ground, spot: &Spot, step: IVec2) -> Option<usize> {
        self.within(spot.cell + step, spot.cell + step).find(|&index| {
            let Spot { feet, quad, .. } = self.spots[index];
            (feet.y - spot.feet.y).abs() < STEEPEST_LINK
                && (quad == spot.quad || ground.has_floor_between(spot.feet, feet))
                && ground.is_clear([(spot.feet, feet), (feet, spot.feet)])
        })
    }

    fn join(&mut self, ground: &Ground) {
        let neighbours = |spot: &Spot| IVec2::AXES.map(|step| self.neighbour(ground, spot, step));
        let links: Vec<_> = self.spots.par_iter().map(neighbours).collect();
        let mut leaders = Vec::from_iter(0..self.spots.len());
        let mut sides = vec![0_u32; self.spots.len()];
        for (index, others) in links.into_iter().enumerate() {
            for other in others.into_iter().flatten() {
                let [a, b] = [index, other].map(|end| leader_of(&mut leaders, end));
                leaders[a.max(b)] = a.min(b);
                sides[index] += 1;
                sides[other] += 1;
            }
        }
        for (index, sides) in sides.into_iter().enumerate() {
            let leader = leader_of(&mut leaders, index);
            let patch = if leader == index {
                self.patches.push(Vec::new());
                self.patches.len() - 1
            } else {
                self.spots[leader].patch
            };
            self.patches[patch].push(index);
            self.spots[index] = Spot { patch, is_edge: sides < 4, ..self.spots[index] };
        }
    }

    /// The nearest spot that nothing keeps a character with these feet from.
    pub fn locate(&self, ground: &Ground, feet: Vec3) -> Option<&Spot> {
        const RANGE: f32 = 1.5 * CELL;
        let distance = |spot: &Spot| spot.feet.distance(feet);
        let mut near = Vec::from_iter(self.around(feet, RANGE).filter(|it| distance(it) < RANGE));
        near.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        near.into_iter().find(|spot| {
            ground.is_clear([(feet, spot.feet)]) && ground.has_floor_between(feet, spot.feet)
        })
    }

    /// For each spot on a patch's edge, the nearest spot of each other patch in each of eight
    /// directions and at each height. The rest of the patch can only be dropped into.
    pub fn crossings_into(
        &self,
        patch: usize,
        range: f32,
        is_possible: impl Fn(Vec3, Vec3) -> bool + Sync,
    ) -> Vec<Crossing> {
        let into = |&index: &usize| {
            let target = &self.spots[index];
            let range = if target.is_edge { range } else { 2.0 * CELL };
            let mut nearest = BTreeMap::<(usize, i32, i32), (f32, Vec3)>::new();
            for spot in self.around(target.feet, range).filter(|spot| spot.patch != patch) {
                let (way, is_above) = (across(spot.feet, target.feet), spot.feet.y > target.feet.y);
                let is_exit = if is_above { spot.is_edge } else { target.is_edge };
                let distance = way.length();
                if is_exit
                    && (0.5..=range).contains(&distance)
                    && is_possible(spot.feet, target.feet)
                {
                    let octant = (libm::atan2f(way.z, way.x) / FRAC_PI_4).round() as i32 & 7;
                    let height = ((spot.feet.y - target.feet.y) / CELL).round() as i32;
                    let best = nearest
                        .entry((spot.patch, octant, height))
                        .or_insert((distance, spot.feet));
                    if distance < best.0 {
                        *best = (distance, spot.feet);
                    }
                }
            }
            let to = target.feet;
            nearest.into_iter().map(move |((source, ..), (_, from))| Crossing { source, from, to })
        };
        self.patches[patch].par_iter().flat_map_iter(into).collect()
    }
}

fn leader_of(leaders: &mut [usize], mut index: usize) -> usize {
    while leaders[index] != index {
        leaders[index] = leaders[leaders[index]];
        index = leaders[index];
    }
    index
}
