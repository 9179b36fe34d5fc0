//! Replaying a film that was recorded in the game, and noting which assumptions that leans on (FI-7).

use std::{collections::BTreeSet, sync::Arc};

use glam::{Vec2, Vec3};

use super::Game;
use crate::{
    level::{Level, body::Film},
    sim::{
        BodyId, Event, Input, Keys, Party, World,
        character::{Character, Footing, reel::Opening},
        door::Phase,
    },
};

/// Longer than any stride, so that a body which has been still for so long has come to rest.
const TICKS_AT_REST: u32 = 60;
/// After the film's end.
const LONGEST_WAIT: u32 = 1200;

pub struct Measured {
    pub feet: Vec3,
    pub facing: f32,
    pub is_at_rest: bool,
    pub assumptions: BTreeSet<Assumption>,
}

/// A UN row of `docs/fidelity.md`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Assumption {
    pub number: u8,
    /// What it decided in this run, and the variable that corrects it if there is one.
    pub topic: &'static str,
}

impl Game {
    /// The player is alone with the level's objects and doors, and no script runs.
    pub fn measure(&self, film: Arc<Film>) -> Measured {
        let (level, mut world) = (&**self.level(), self.world.clone());
        world.remove_all_but_objects();
        let (player, length) = (world.focus, film.ticks);
        world.play_film(level, player, film, Opening::AtItsStart);

        let (mut assumptions, mut still_for) = (BTreeSet::new(), 0);
        for tick in 0..length + LONGEST_WAIT {
            world.step(level, Input::default());
            assumptions.extend(leaned_on(&world, level));
            world.events.clear();
            let body = &world.player().body;
            let is_still = tick >= length && body.position == body.previous_position;
            still_for = if is_still { still_for + 1 } else { 0 };
            if still_for == TICKS_AT_REST {
                break;
            }
        }
        let Character { body, facing, .. } = world.player();
        let is_at_rest = still_for == TICKS_AT_REST;
        Measured { feet: body.position, facing: *facing, is_at_rest, assumptions }
    }
}

/// In the tick that has just passed.
#[rustfmt::skip]
fn leaned_on(world: &World, level: &Level) -> impl Iterator<Item = Assumption> + use<> {
    let (player, id) = (world.player(), BodyId::Character(world.focus));
    let (controls, animator) = (&player.controls, player.animator());
    let class = &level.classes.characters[player.class];
    let happened = |test: &dyn Fn(&Event) -> bool| world.events.iter().any(test);
    let hit = |test: fn(Party, Option<Party>) -> bool| happened(&|event| {
        matches!(*event, Event::Hit { body, other, second, .. } if body == id && test(other, second))
    });
    let pushed = happened(&|event| matches!(*event, Event::Pushed { by, .. } if by == id));
    let has_keys = !controls.keys.is_empty();
    let is_airborne = matches!(player.footing, Footing::Air { .. });
    let met_a_door = world.doors.iter().any(|door| door.phase != Phase::Shut) || happened(&|event| {
        let Event::Hit { body, other: Party::Quad(quad), .. } = *event else { return false };
        body == id && level.environment.door_quads.values().any(|quads| quads.contains(&quad))
    });
    let rows = [
        (1, pushed, "the velocity of an object that has hit something: `sim_hits_change_velocity`"),
        (2, pushed, "the friction of objects: `sim_friction_keep`, `sim_friction_loss`"),
        (5, hit(|_, second| second.is_some()), "the order of contacts that are tied: `sim_contact_tie`"),
        (6, animator.is_none(), "the stand-in's body, as the class has none that is loaded: `sim_standing_height`"),
        (7, animator.is_none() && player.ground_velocity != Vec3::ZERO, "the stand-in's speeds: `sim_run_speed` and its kin"),
        (8, hit(|_, _| true), "the slide along what was hit: `sim_clamp_slide`"),
        (9, is_airborne && controls.keys.contains(Keys::Jump), "the boosts of a held jump: `sim_extra_boosts`"),
        (11, met_a_door, "a door's quads and leaves: `sim_shut_doors_block`"),
        (15, hit(|other, _| matches!(other, Party::Quad(_))), "an edge at exactly one radius: `sim_edge_margin`"),
        (17, player.body.left_world, "leaving the world: `sim_world_has_edge`"),
        (18, animator.is_some(), "which animation answers a request"),
        (19, animator.is_some_and(|it| it.is_blending()), "the curve of a blend"),
        (20, animator.is_some() && has_keys, "the order in which keys ask for animations, and how a run stops"),
        (21, animator.is_some_and(|it| class.scales != [1.0; 2] || it.clip.header.final_rotation != 0.0),
            "the body's scale and final rotations: `sim_body_size`, `sim_scale_affects_speed`"),
        (23, true, "how a film starts, and what lies between its entries"),
        (24, controls.look != Vec2::ZERO, "the turn for a unit of mouse motion: `sim_film_turn`"),
    ];
    rows.into_iter().filter(|row| row.1).map(|(number, _, topic)| Assumption { number, topic })
}
