//! The console variables that do something here: the game's, then the fixes and our assumptions.

use std::{collections::BTreeMap, sync::LazyLock};

use super::{Game, table::Outcome};
use crate::{
    bsl::{Type, Value},
    sim::fixes::Fix,
};

pub struct Variable {
    pub name: &'static str,
    pub help: &'static str,
    access: Access,
}

enum Access {
    Bool(fn(&mut Game) -> &mut bool),
    Int(fn(&mut Game) -> &mut i32),
    /// With the least and the greatest value allowed.
    Float(fn(&mut Game) -> &mut f32, [f32; 2]),
    Fix(Fix),
}

const fn switch(
    name: &'static str,
    help: &'static str,
    field: fn(&mut Game) -> &mut bool,
) -> Variable {
    Variable { name, help, access: Access::Bool(field) }
}

const fn int(name: &'static str, help: &'static str, field: fn(&mut Game) -> &mut i32) -> Variable {
    Variable { name, help, access: Access::Int(field) }
}

const fn float(
    name: &'static str,
    help: &'static str,
    range: [f32; 2],
    field: fn(&mut Game) -> &mut f32,
) -> Variable {
    Variable { name, help, access: Access::Float(field, range) }
}

const fn fix(name: &'static str, fix: Fix, help: &'static str) -> Variable {
    Variable { name, help, access: Access::Fix(fix) }
}

pub const GROUPS: [(&str, &[Variable]); 5] = [
    ("Overlays", OVERLAYS),
    ("Reports and the camera", DISPLAY),
    ("Physics switches", SWITCHES),
    ("Fixes", FIXES),
    ("Assumptions", ASSUMPTIONS),
];

#[rustfmt::skip]
const OVERLAYS: &[Variable] = &[
    switch("chr_debug_sphere", "Draw sphere trees, with the floor probe and the quad that holds it.", |g| &mut g.view.show.sphere_trees),
    switch("ob_show_debug", "Draw the spheres and boxes of objects and items, with script ids.", |g| &mut g.view.show.object_shapes),
    switch("ph_show_collisions", "Highlight the quads being hit, with each contact's normal.", |g| &mut g.view.show.collisions),
    switch("show_chr_env_collision", "The same, for characters only.", |g| &mut g.view.show.character_contacts),
    int("p3_debug_collision", "Above 0, draw each particle's path, collision sphere and hits.", |g| &mut g.view.show.particle_shapes),
    switch("p3_show_env_collision", "Draw where particles hit.", |g| &mut g.view.show.particle_hits),
    switch("ai2_showgrids", "Draw the pathfinding grids near the camera.", |g| &mut g.view.show.grids),
    switch("ai2_showdynamicgrids", "Add the moving obstacles. Set `ai2_showgrids` first.", |g| &mut g.view.show.dynamic_grids),
    switch("ai2_showconnections", "Draw the links between rooms.", |g| &mut g.view.show.connections),
    switch("ai2_showpaths", "Draw each AI's route.", |g| &mut g.view.show.paths),
    switch("ai2_showpathfindingerrors", "Mark what refused each failed route.", |g| &mut g.view.show.failed_routes),
    switch("ai2_showlinetochar", "Draw a line from the player to each AI.", |g| &mut g.view.show.lines_to_ais),
    switch("ai2_shownames", "Label the AIs.", |g| &mut g.view.show.names),
    switch("chr_draw_facing_vector", "Draw each character's facing.", |g| &mut g.view.show.facing),
    switch("chr_draw_aiming_vector", "Draw each character's aim.", |g| &mut g.view.show.aim),
    switch("show_flags", "Draw flags, with their ids.", |g| &mut g.view.show.flags),
    switch("show_characters", "Draw where characters start.", |g| &mut g.view.show.starts),
    switch("show_patrolpaths", "Draw patrol paths.", |g| &mut g.view.show.patrols),
    switch("show_triggervolumes", "Draw trigger volumes.", |g| &mut g.view.show.volumes),
    switch("door_show_activation", "Draw each door's opening radius.", |g| &mut g.view.show.door_ranges),
    switch("door_show_debug", "Label each door with its id and state.", |g| &mut g.view.show.door_states),
    switch("env_show_ghostgqs", "Draw ghost quads and the other portals.", |g| &mut g.view.show.ghosts),
    switch("env_show_stairflagged", "Draw quads with a stair flag.", |g| &mut g.view.show.stairs),
    switch("sim_show_invisible", "Draw the invisible quads that collide.", |g| &mut g.view.show.invisible),
    int("env_highlight_gq", "Highlight the quad with this index; -1 for none.", |g| &mut g.view.highlighted_quad),
    switch("am_show_axes", "Draw the world's axes at the player.", |g| &mut g.view.show.axes),
    switch("am_show_closest", "Name the quad or object in the middle of the view.", |g| &mut g.view.show.aimed_at),
    switch("am_show_texturename", "The same; the name includes the texture.", |g| &mut g.view.show.aimed_at),
    switch("chr_debug_characters", "Show a character's state and held keys.", |g| &mut g.view.show.character_state),
    int("chr_debug_target", "The index of that character.", |g| &mut g.view.described_character),
    switch("chr_show_bnv", "Show which room the player is in.", |g| &mut g.view.show.room),
    switch("gs_show_physics_count", "Show the bodies in use by kind, and the peak.", |g| &mut g.view.show.body_count),
    switch("gs_show_object_count", "Show the number of objects.", |g| &mut g.view.show.object_count),
    switch("gs_show_scripting_count", "Show the number of script threads.", |g| &mut g.view.show.script_count),
    switch("env_show_quad_count", "Show the number of faces drawn.", |g| &mut g.view.show.quad_count),
    float("flag_name_distance", "The range beyond which labels are not drawn.", [0.0, 16384.0], |g| &mut g.view.label_distance),
];

#[rustfmt::skip]
const DISPLAY: &[Variable] = &[
    switch("sim_log_collisions", "Print each new collision: tick, both parties, point and normal.", |g| &mut g.view.report.events),
    switch("chr_debug_collision", "The same, for characters only.", |g| &mut g.view.report.collisions),
    switch("debug_impacts", "The same, for particles only.", |g| &mut g.view.report.impacts),
    switch("chr_debug_fall", "Report each landing.", |g| &mut g.view.report.falls),
    switch("debug_triggers", "Report the scripts that trigger volumes call.", |g| &mut g.view.report.triggers),
    switch("chr_debug_pathfinding", "Report each AI's arrival.", |g| &mut g.view.report.routes),
    switch("gs_show_environment", "Draw the level.", |g| &mut g.view.environment),
    switch("gs_show_objects", "Draw objects and items.", |g| &mut g.view.objects),
    switch("gs_show_characters", "Draw characters.", |g| &mut g.view.characters),
    switch("gs_show_particles", "Draw particles.", |g| &mut g.view.particles),
    switch("m3_fill_solid", "Off draws the level as a wireframe.", |g| &mut g.view.filled),
    float("cm_height", "The height of the point that the camera looks at.", [-1000.0, 1000.0], |g| &mut g.view.camera_height),
    float("cm_distance", "How far behind the camera follows.", [-4096.0, 4096.0], |g| &mut g.view.camera_distance),
    float("cm_canter_unarmed", "How much higher it is.", [-1000.0, 1000.0], |g| &mut g.view.rise_unarmed),
    float("cm_canter_weapon", "The same when armed.", [-1000.0, 1000.0], |g| &mut g.view.rise_armed),
    float("cm_jello_radius", "The radius of the sweep that makes walls see-through.", [0.0, 100.0], |g| &mut g.view.see_through_radius),
    switch("cm_plane_test", "Only walls between the camera and the player become see-through.", |g| &mut g.view.see_through_plane_test),
];

#[rustfmt::skip]
const SWITCHES: &[Variable] = &[
    switch("ph_active", "Off, no body moves.", |g| &mut g.world.tuning.switches.bodies_move),
    switch("chr_active", "Off, no character moves.", |g| &mut g.world.tuning.switches.characters_move),
    switch("env_collision", "Off, nothing collides with the level.", |g| &mut g.world.tuning.switches.level_collides),
    switch("chr_enable_collision", "Off, every character is as under `chr_nocollision`.", |g| &mut g.world.tuning.switches.characters_collide),
    switch("chr_all_active", "Keep every character active.", |g| &mut g.world.tuning.switches.all_active),
    switch("chr_disable_visactive", "Being seen no longer activates a character.", |g| &mut g.world.tuning.switches.sight_ignored),
    switch("invincible", "The player takes no damage.", |g| &mut g.world.tuning.switches.player_invincible),
    switch("unstoppable", "The player is not knocked about.", |g| &mut g.world.tuning.switches.player_unstoppable),
    switch("wp_kickable", "The player pushes loose weapons, as AIs do.", |g| &mut g.world.tuning.switches.player_kicks_weapons),
    switch("wp_disable_fade", "Dropped weapons stay for ever.", |g| &mut g.world.tuning.switches.weapons_never_fade),
    int("wp_fadetime", "The ticks before a dropped weapon starts to fade.", |g| &mut g.world.tuning.switches.weapon_lifetime),
    switch("door_ignore_locks", "Locks have no effect.", |g| &mut g.world.tuning.switches.locks_ignored),
    switch("ai2_chump_stop", "Halt the follower.", |g| &mut g.world.tuning.switches.chump_stopped),
    int("save_point", "The save point that level scripts resume from; 0 is a fresh start.", |g| &mut g.save_point),
];

#[rustfmt::skip]
const FIXES: &[Variable] = &[
    fix("fix_stand_on_objects", Fix::StandOnObjects, "Characters stand on objects and ride animated ones (OB-9)."),
    fix("fix_solid_objects", Fix::SolidObjects, "Objects stop characters at their mesh's box, and animated ones push (OB-10, OB-11)."),
    fix("fix_mesh_radius", Fix::MeshRadius, "The radius is the mesh's largest coordinate (OB-4)."),
    fix("fix_box_collision", Fix::BoxCollision, "Objects meet floors, walls and each other with their box (OB-8)."),
    fix("fix_fallen_body", Fix::FallenBody, "A fallen character collides along its length (CH-1)."),
    fix("fix_steep_slopes", Fix::SteepSlopes, "Slopes of 60 degrees and more are walls, and swallow nobody (CH-4)."),
    fix("fix_unwedge", Fix::Unwedge, "A wedged character can jump free (CH-10)."),
    fix("fix_dynamic_grid", Fix::DynamicGrid, "Objects mark their real footprint on the grid (PF-5)."),
];

#[rustfmt::skip]
const ASSUMPTIONS: &[Variable] = &[
    switch("sim_hits_change_velocity", "UN-1: after a hit, the final move becomes the velocity.", |g| &mut g.world.tuning.hits_change_velocity),
    float("sim_friction_keep", "UN-2: the share of its speed that an object keeps at a hit.", [0.0, 1.0], |g| &mut g.world.tuning.object_friction_keep),
    float("sim_friction_loss", "UN-2: the least speed that it loses.", [0.0, 100.0], |g| &mut g.world.tuning.object_friction_loss),
    switch("sim_scale_affects_radius", "UN-3: scale multiplies the radius of objects created from now on.", |g| &mut g.world.tuning.scale_affects_radius),
    switch("sim_sphere_follows_oban", "UN-3: an object's sphere follows its OBAN.", |g| &mut g.world.tuning.sphere_follows_animation),
    switch("sim_oban_always_starts", "UN-4: a linked OBAN starts when its object is created, flag 8 or not.", |g| &mut g.world.tuning.animations_always_start),
    float("sim_contact_tie", "UN-5: contacts this near each other are tied.", [0.0, 10.0], |g| &mut g.world.tuning.contact_tie),
    float("sim_standing_height", "UN-6: the height of a standing body.", [16.0, 72.0], |g| &mut g.world.tuning.standing_height),
    float("sim_low_height", "UN-6: the same, crouched or lying.", [16.0, 72.0], |g| &mut g.world.tuning.low_height),
    float("sim_tuck", "UN-6: how far the legs are drawn up in the air.", [0.0, 5.0], |g| &mut g.world.tuning.tuck),
    float("sim_crouch_speed", "UN-7: in units per tick, for a class without a TRAM.", [0.0, 50.0], |g| &mut g.world.tuning.speeds[0]),
    float("sim_walk_speed", "UN-7: likewise.", [0.0, 50.0], |g| &mut g.world.tuning.speeds[1]),
    float("sim_run_speed", "UN-7: likewise.", [0.0, 50.0], |g| &mut g.world.tuning.speeds[2]),
    float("sim_sprint_speed", "UN-7: likewise.", [0.0, 50.0], |g| &mut g.world.tuning.speeds[3]),
    switch("sim_clamp_slide", "UN-8: a character's slide never points down.", |g| &mut g.world.tuning.clamp_slide),
    int("sim_extra_boosts", "UN-9: boosts in a held jump, beyond 19.", |g| &mut g.world.tuning.extra_boosts),
    switch("sim_inactive_ais_move", "UN-10: an inactive AI follows its route.", |g| &mut g.world.tuning.inactive_ais_move),
    switch("sim_shut_doors_block", "UN-11: the quads of a shut door collide.", |g| &mut g.world.tuning.shut_doors_block),
    float("sim_particle_gravity", "UN-13: in units per second squared.", [-10_000.0, 10_000.0], |g| &mut g.world.tuning.particle_gravity),
    float("sim_reach", "UN-14: how far away an item can be picked up.", [0.0, 1000.0], |g| &mut g.world.tuning.reach),
    float("sim_weapon_radius", "UN-14: the radius of a weapon without a mesh.", [0.01, 100.0], |g| &mut g.world.tuning.weapon_radius),
    float("sim_edge_margin", "UN-15: by how much an edge must be nearer than the radius.", [0.0, 1.0], |g| &mut g.world.tuning.edge_margin),
    float("sim_sight_angle", "UN-16: the vertical angle within which an AI is seen.", [1.0, 179.0], |g| &mut g.world.tuning.sight_angle),
    switch("sim_world_has_edge", "UN-17: a body stops beyond 4096 units.", |g| &mut g.world.tuning.world_has_edge),
];

pub fn all() -> impl Iterator<Item = &'static Variable> {
    GROUPS.into_iter().flat_map(|(_, variables)| variables)
}

/// Those that only change what is seen.
pub fn of_the_view() -> impl Iterator<Item = &'static Variable> {
    OVERLAYS.iter().chain(DISPLAY)
}

pub fn find(name: &str) -> Option<&'static Variable> {
    static BY_NAME: LazyLock<BTreeMap<&str, &Variable>> =
        LazyLock::new(|| all().map(|variable| (variable.name, variable)).collect());
    BY_NAME.get(name).copied()
}

impl Variable {
    pub fn get(&self, game: &mut Game) -> Value {
        match self.access {
            Access::Bool(field) => Value::Bool(*field(game)),
            Access::Int(field) => Value::Int(*field(game)),
            Access::Float(field, _) => Value::Float(*field(game)),
            Access::Fix(fix) => Value::Bool(game.world.fixes.has(fix)),
        }
    }

    pub fn kind(&self) -> Type {
        match self.access {
            Access::Bool(_) | Access::Fix(_) => Type::Bool,
            Access::Int(_) => Type::Int,
            Access::Float(..) => Type::Float,
        }
    }

    pub fn set(&self, game: &mut Game, value: &Value) -> Outcome {
        let (before, number) = (game.world.tuning, value.number()?);
        match self.access {
            Access::Bool(field) => *field(game) = number != 0.0,
            Access::Int(field) => *field(game) = number as i32,
            Access::Float(field, [least, most]) if (least..=most).contains(&(number as f32)) => {
                *field(game) = number as f32
            }
            Access::Float(_, [least, most]) => {
                return Err(format!("it must be from {least} to {most}"));
            }
            Access::Fix(fix) => game.world.set_fix(&game.level, fix, number != 0.0),
        }
        // These two act at once, since lines take no time.
        let world = &mut game.world;
        if world.tuning.shut_doors_block != before.shut_doors_block {
            world.refresh_doors(&game.level);
        }
        if world.tuning.switches.all_active && !before.switches.all_active {
            for index in 0..world.characters.len() {
                if world.characters[index].present {
                    world.activate(&game.level, index);
                }
            }
        }
        Ok(())
    }
}
