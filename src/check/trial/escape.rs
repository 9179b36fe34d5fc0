//! Whether a wedged character can work itself free (CH-10).

use glam::Vec3;

use super::{Ending, Ground, LONGEST_FALL};
use crate::sim::{Input, Keys, World, character::Footing, facing_of};

/// A gap may let go only of a move along one of its walls, or straight at one. These are the facings
/// that are tried to each side of a wall's normal, in degrees, after some all round.
const BY_A_WALL: [f32; 7] = [180.0, 179.5, 90.0, 89.5, 90.5, 88.0, 92.0];
const FACINGS: u32 = 36;
/// Long enough to run the length of a wall, or for every boost of a held jump.
const HOLD_TICKS: u32 = 60;
/// A character can often shuffle along its gap. Up to this many places in it are tried from.
const MOST_PLACES: usize = 6;
/// Places nearer than this many units are the same.
const SAME_PLACE: f32 = 1.5;
/// JU-3: the turns, in degrees, that are tried near the top of a jump that has risen this many units.
const TURNS: [f32; 3] = [90.0, 180.0, 270.0];
const TURNING_HEIGHT: f32 = 13.0;

/// A try at getting out: from where, facing how, and with which keys.
type Struggle = (Vec3, f32, Keys);

impl Ground {
    /// Whether no run, crouch or jump in any direction frees it, nor a few of them in a row.
    pub fn is_stuck_for_good(&self, ending: &Ending) -> bool {
        self.is_stuck_but_for(ending, |_| true)
    }

    /// The same, but leaving aside the moves that fail if they are aimed a degree to either side.
    pub fn is_stuck_without_exact_aim(&self, ending: &Ending) -> bool {
        self.is_stuck_but_for(ending, |(feet, facing, keys)| {
            [-1.0, 1.0]
                .into_iter()
                .any(|error| self.outcome((feet, facing + error, keys)).is_none())
        })
    }

    fn is_stuck_but_for(&self, ending: &Ending, counts: impl Fn(Struggle) -> bool) -> bool {
        if !ending.is_wedged || !ending.is_alive {
            return false;
        }
        let mut places = vec![ending.feet];
        let mut next = 0;
        while let Some(&place) = places.get(next) {
            for struggle in self.struggles(place) {
                match self.outcome(struggle) {
                    None if counts(struggle) => return false,
                    Some(feet)
                        if places.len() < MOST_PLACES
                            && places.iter().all(|known| known.distance(feet) >= SAME_PLACE) =>
                    {
                        places.push(feet);
                    }
                    _ => {}
                }
            }
            next += 1;
        }
        true
    }

    fn struggles(&self, feet: Vec3) -> impl Iterator<Item = Struggle> {
        let tree = self.world.player().body.shape.translated(feet);
        let walls = self.world.overlapped_walls(&self.level, &tree);
        let by_walls = walls.into_iter().flat_map(|(_, normal)| {
            let turns = BY_A_WALL.into_iter().flat_map(|turn| [-turn, turn]);
            turns.map(move |turn| facing_of(normal) + turn)
        });
        let all_round = (0..FACINGS).map(|step| step as f32 * 360.0 / FACINGS as f32);
        all_round.chain(by_walls).flat_map(move |facing| {
            [Keys::empty(), Keys::Jump, Keys::Crouch].map(|key| (feet, facing, Keys::Forward | key))
        })
    }

    /// Where it leaves the character, or nothing if that is out of the gap.
    fn outcome(&self, (feet, facing, keys): Struggle) -> Option<Vec3> {
        self.struggle(self.world_with_player(feet, facing), keys, true)
    }

    fn struggle(&self, mut world: World, keys: Keys, may_turn: bool) -> Option<Vec3> {
        let start = world.player().body.position;
        let mut may_turn = may_turn && keys.contains(Keys::Jump);
        for tick in 0..LONGEST_FALL {
            let before = world.player().body.position;
            let keys = if tick < HOLD_TICKS { keys } else { Keys::empty() };
            world.step(&self.level, Input { keys, ..Input::default() });
            world.events.clear();
            let player = world.player();
            let feet = player.body.position;
            let is_standing = matches!(player.footing, Footing::Ground(_));
            if is_standing && !world.is_wedged(&self.level, &player.body.tree()) {
                return None;
            }
            // A jump that cannot leave the floor would be refused on each later tick too.
            if feet == before && (is_standing || tick == 0) {
                return Some(feet);
            }
            if may_turn && feet.y - start.y > TURNING_HEIGHT {
                may_turn = false;
                for turn in TURNS {
                    let mut turned = world.clone();
                    turned.player_mut().facing += turn;
                    self.struggle(turned, keys, false)?;
                }
            }
        }
        None
    }
}
