//! The polygon that a room was made from, read back from its planes.

use glam::{Vec2, Vec3Swizzles};

use super::{Room, Rooms};

/// A wall's normal points up or down by less than this. OniSplit's are exactly upright.
const UPRIGHT: f32 = 0.01;
/// In units. Corners found from stored planes are this near the true ones.
const ROUNDING: f32 = 0.05;
/// Outlines are compared edge by edge, so a room with more walls is taken as its box.
const MOST_WALLS: usize = 256;

/// A wall from above: its outward normal and its offset.
type Wall = (Vec2, f32);

/// In plan, as x and z.
pub struct Outline {
    /// As it was drawn. It may be concave.
    pub corners: Vec<Vec2>,
    /// Whether its floor's plane does, which leaves no space between floor and ceiling.
    pub faces_down: bool,
    walls: Vec<Wall>,
    box_corners: [Vec2; 4],
}

impl Rooms {
    /// OniSplit writes one wall for each edge, in order. Any other room is what its walls enclose.
    pub fn outline(&self, room: &Room) -> Outline {
        let (min, max) = (room.bounds.min.xz(), room.bounds.max.xz());
        let box_corners = [min, min.with_x(max.x), max, min.with_y(max.y)];
        let walls = self.walls(room).unwrap_or_default();
        let centre = room.bounds.centre();
        let over_floor = centre.with_y(room.floor_height(centre.xz()) + 1.0);
        let faces_down = room.slope.is_some_and(|slope| slope.floor.normal.y < 0.0)
            && self.distance_outside(room, over_floor).is_none();
        let mut outline = Outline { corners: Vec::new(), faces_down, walls, box_corners };
        outline.corners = outline.corners_in_order().unwrap_or_else(|| outline.enclosed());
        outline
    }

    /// `None` if its tree branches, as that of a concave retail room does.
    fn walls(&self, room: &Room) -> Option<Vec<Wall>> {
        let (mut next, mut walls) = (room.root_node?, Vec::new());
        for _ in 0..MOST_WALLS {
            let (plane, node) = self.nodes.get(next).filter(|(_, node)| node.in_front < 0)?;
            if plane.normal.y.abs() < UPRIGHT {
                walls.push((plane.normal.xz(), plane.offset));
            }
            let Ok(child) = usize::try_from(node.behind) else { return Some(walls) };
            next = child;
        }
        None
    }
}

impl Outline {
    /// How far a point is in front of the wall that it is most in front of; negative inside.
    pub fn beyond_walls(&self, point: Vec2) -> f32 {
        self.walls.iter().map(|&wall| height(wall, point)).fold(f32::NEG_INFINITY, f32::max)
    }

    /// The convex part that is behind every wall, which is all that the game takes for the room.
    pub fn enclosed(&self) -> Vec<Vec2> {
        self.walls.iter().fold(self.box_corners.to_vec(), |polygon, &wall| clipped(&polygon, wall))
    }

    pub fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> + Clone {
        edges(&self.corners)
    }

    /// Whether a point is within the polygon as it was drawn.
    pub fn contains(&self, point: Vec2) -> bool {
        let crosses = |&(a, b): &(Vec2, Vec2)| {
            (a.y > point.y) != (b.y > point.y)
                && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
        };
        self.edges().filter(crosses).count() % 2 == 1
    }

    /// The way out of the polygon across one of its edges.
    pub fn outward(&self, (a, b): (Vec2, Vec2)) -> Vec2 {
        (a - b).perp().normalize_or_zero() * self.twice_area().signum()
    }

    /// The corners at which it turns inward.
    pub fn dents(&self) -> impl Iterator<Item = Vec2> {
        let winding = self.twice_area().signum();
        let turns = self.edges().zip(self.edges().cycle().skip(1));
        turns
            .filter(move |((a, b), (_, c))| (*b - *a).perp_dot(*c - *b) * winding < 0.0)
            .map(|((_, corner), _)| corner)
    }

    fn twice_area(&self) -> f32 {
        let origin = self.box_corners[0];
        self.edges().map(|(a, b)| (a - origin).perp_dot(b - origin)).sum()
    }

    /// Where each wall meets the next, if that gives a polygon which fills the room's box and has
    /// every wall facing out of it.
    fn corners_in_order(&self) -> Option<Vec<Vec2>> {
        let mut walls = self.walls.clone();
        walls.dedup_by(|a, b| a.0.abs_diff_eq(b.0, 1e-4) && (a.1 - b.1).abs() < ROUNDING);
        let corners = Vec::from_iter(edges(&walls).map(|(first, second)| meeting(first, second)));
        let low = corners.iter().copied().reduce(Vec2::min)?;
        let high = corners.iter().copied().reduce(Vec2::max)?;
        let fills_box = corners.iter().all(|corner| corner.is_finite())
            && low.abs_diff_eq(self.box_corners[0], ROUNDING)
            && high.abs_diff_eq(self.box_corners[2], ROUNDING);
        let sides = edges(&corners).zip(walls.iter().cycle().skip(1));
        let mut senses = sides.map(|((a, b), (normal, _))| (b - a).perp_dot(*normal) > 0.0);
        let first = senses.next()?;
        let is_consistent = senses.all(|sense| sense == first);
        drop(senses);
        (fills_box && is_consistent).then_some(corners)
    }
}

/// Each item with the next, and the last with the first.
fn edges<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> + Clone {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

fn height((normal, offset): Wall, point: Vec2) -> f32 {
    normal.dot(point) + offset
}

fn meeting((a, a_offset): Wall, (b, b_offset): Wall) -> Vec2 {
    (b.perp() * a_offset - a.perp() * b_offset) / a.perp_dot(b)
}

/// The part of a convex polygon that is behind a wall.
fn clipped(polygon: &[Vec2], wall: Wall) -> Vec<Vec2> {
    let mut kept = Vec::new();
    for (a, b) in edges(polygon) {
        let (from, to) = (height(wall, a), height(wall, b));
        if from <= ROUNDING {
            kept.push(a);
        }
        if from.min(to) < -ROUNDING && from.max(to) > ROUNDING {
            kept.push(a.lerp(b, from / (from - to)));
        }
    }
    kept
}
