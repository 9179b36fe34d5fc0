//! The figures that we had to assume, and the game's own switches. Each is a console variable.

use crate::level::classes::{CharacterClass, Gait};

/// Distances are in units, times in ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    /// UN-1: whether a collision makes the final move the stored velocity.
    pub hits_change_velocity: bool,
    /// UN-2: the share of its speed that an object keeps on a tick with a hit.
    pub object_friction_keep: f32,
    /// UN-2: the least speed that it loses then.
    pub object_friction_loss: f32,
    /// UN-3.
    pub scale_affects_radius: bool,
    /// UN-3.
    pub sphere_follows_animation: bool,
    /// UN-4: whether a linked OBAN starts without flag 8.
    pub animations_always_start: bool,
    /// UN-5: contacts this near each other are tied.
    pub contact_tie: f32,
    /// UN-6.
    pub standing_height: f32,
    /// UN-6: crouched or lying.
    pub low_height: f32,
    /// UN-6: how far the body's bottom is above the feet in the air.
    pub tuck: f32,
    /// UN-7: for a class without a TRAM, crouched, walking, running and sprinting.
    pub speeds: [f32; 4],
    /// UN-8: whether a character's slide is kept from pointing down.
    pub clamp_slide: bool,
    /// UN-9: boosts in a held jump beyond the 19 that a 20-tick window gives.
    pub extra_boosts: i32,
    /// UN-10: whether an inactive AI follows its route.
    pub inactive_ais_move: bool,
    /// UN-11: whether a shut door's quads collide.
    pub shut_doors_block: bool,
    /// UN-13: in units per second squared.
    pub particle_gravity: f32,
    /// UN-14.
    pub reach: f32,
    /// UN-14: for a weapon without a mesh.
    pub weapon_radius: f32,
    /// UN-15.
    pub edge_margin: f32,
    /// UN-16: the field of view that CH-9 widens, in degrees.
    pub sight_angle: f32,
    /// UN-17: whether a body stops at the edge of the world.
    pub world_has_edge: bool,
    /// UN-21: where a character's scale lies in its class's range, from 0 to 1.
    pub body_size: f32,
    /// UN-21.
    pub scale_affects_speed: bool,
    /// UN-23: whether `playback_block` waits for its own film too.
    pub films_block_to_their_end: bool,
    /// UN-24: radians for a unit of a film's mouse motion.
    pub film_turn: f32,
    /// UN-25: a pane breaks under more damage than this.
    pub glass_strength: f32,
    /// UN-26: how long the use of a console takes without an animation.
    pub console_ticks: i32,
    pub switches: Switches,
}

/// The game's own variables.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Switches {
    pub bodies_move: bool,
    pub characters_move: bool,
    pub level_collides: bool,
    pub characters_collide: bool,
    pub all_active: bool,
    pub sight_ignored: bool,
    pub player_invincible: bool,
    pub player_unstoppable: bool,
    pub player_kicks_weapons: bool,
    pub weapons_never_fade: bool,
    /// IT-2: how long a dropped weapon lies before it starts to fade.
    pub weapon_lifetime: i32,
    pub locks_ignored: bool,
    pub chump_stopped: bool,
    /// GL-6.
    pub glass_breaks: bool,
    pub furniture_breaks: bool,
    pub everything_breaks: bool,
    /// During a cutscene.
    pub ais_held: bool,
    pub particles_are_temporary: bool,
}

impl Tuning {
    /// UN-21.
    pub fn scale(&self, class: &CharacterClass) -> f32 {
        let [least, greatest] = class.scales;
        least + (greatest - least) * self.body_size
    }

    /// UN-7.
    pub fn speed(&self, gait: Gait) -> f32 {
        let [crouch, walk, run, sprint] = self.speeds;
        match gait {
            Gait::Crouch | Gait::CrouchWalk => crouch,
            Gait::Walk => walk,
            Gait::Run => run,
            Gait::Sprint => sprint,
        }
    }
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            hits_change_velocity: true,
            object_friction_keep: super::motion::FRICTION_KEEP,
            object_friction_loss: super::motion::FRICTION_LOSS,
            scale_affects_radius: false,
            sphere_follows_animation: true,
            animations_always_start: false,
            contact_tie: 0.01,
            standing_height: 18.0,
            low_height: 16.0,
            tuck: 0.0,
            speeds: [0.2, 0.25, 0.8, 1.1],
            clamp_slide: true,
            extra_boosts: 0,
            inactive_ais_move: true,
            shut_doors_block: true,
            particle_gravity: 98.0,
            reach: 8.0,
            weapon_radius: 1.5,
            edge_margin: 0.001,
            sight_angle: 45.0,
            world_has_edge: true,
            body_size: 0.5,
            scale_affects_speed: false,
            films_block_to_their_end: false,
            film_turn: 1.0 / 60.0,
            glass_strength: 0.0,
            console_ticks: 30,
            switches: Switches::default(),
        }
    }
}

impl Default for Switches {
    fn default() -> Self {
        Self {
            bodies_move: true,
            characters_move: true,
            level_collides: true,
            characters_collide: true,
            all_active: false,
            sight_ignored: false,
            player_invincible: false,
            player_unstoppable: false,
            player_kicks_weapons: false,
            weapons_never_fade: false,
            weapon_lifetime: 4800,
            locks_ignored: false,
            chump_stopped: false,
            glass_breaks: true,
            furniture_breaks: false,
            everything_breaks: false,
            ais_held: false,
            particles_are_temporary: false,
        }
    }
}
