//! Which door stands in each link between rooms (PF-2).

use glam::Vec3Swizzles;

use super::{RoomLink, Rooms};
use crate::level::machinery::Door;

/// PF-2: a link is nearer than another if that one's squared distance is over the second of these
/// times its own, and about as near if over the first. The first also says what is about as narrow.
const ABOUT_EQUAL: [f32; 2] = [0.9, 1.1];

/// A link that is near enough to a door to be taken.
#[derive(Clone, Copy)]
struct Claim {
    rooms: (usize, usize),
    distance_squared: f32,
    width: f32,
}

/// A door has room for two links.
type Places = [Option<Claim>; 2];

impl Rooms {
    /// In step with the links. One that another displaces keeps its door.
    pub fn doors_in_links(&self, doors: &[Door]) -> Vec<Option<usize>> {
        let mut places = vec![Places::default(); doors.len()];
        let door_of = |link: &RoomLink| {
            if !self.all[link.from].is_node || !self.all[link.to].is_node {
                return None;
            }
            let takes = |(door, places): (&Door, &mut Places)| {
                Claim::of(link, door).is_some_and(|claim| claim.take_place(places))
            };
            doors.iter().zip(&mut places).position(takes)
        };
        self.links.iter().map(door_of).collect()
    }
}

impl Claim {
    fn of(link: &RoomLink, door: &Door) -> Option<Self> {
        let width = link.sill[0].xz().distance(link.sill[1].xz());
        let distance_squared = link.middle().distance_squared(door.placement.translation);
        let claim = Self { rooms: (link.from, link.to), distance_squared, width };
        (distance_squared <= width * width / 4.0).then_some(claim)
    }

    /// Returns whether it got one. The same way between the same rooms never has both.
    fn take_place(self, places: &mut Places) -> bool {
        let open = (0..2).filter(|&at| places[1 - at].is_none_or(|held| held.rooms != self.rooms));
        let ranked = open.filter_map(|at| Some((self.right_to(places[at], places[1 - at])?, at)));
        let Some((_, at)) = ranked.min() else { return false };
        places[at] = Some(self);
        true
    }

    /// How good its right to a place is, the lowest being the best.
    fn right_to(self, held: Option<Self>, beside: Option<Self>) -> Option<usize> {
        let Some(held) = held else { return Some(0) };
        let [about, clearly] = ABOUT_EQUAL;
        let is_nearer = held.distance_squared > self.distance_squared * clearly;
        let is_as_near = held.distance_squared >= self.distance_squared * about;
        let is_narrower = is_as_near && held.width > self.width;
        let is_way_back = beside.is_some_and(|other| other.rooms == (self.rooms.1, self.rooms.0));
        let completes_pair = is_as_near && is_way_back && held.width > self.width * about;
        [is_nearer, is_narrower, completes_pair].iter().position(|&holds| holds).map(|at| at + 1)
    }
}
