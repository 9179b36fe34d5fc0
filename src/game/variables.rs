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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Group {
    /// It changes only what is seen or reported.
    View,
    Fix,
    Assumption,
    /// The game's own switches.
    Other,
}

enum Access {
    Bool(Field<bool>),
    Int(Field<i32>),
    /// With the least and the greatest value allowed.
    Float(Field<f32>, [f32; 2]),
    Fix(Fix),
}

/// Where the game keeps a variable.
struct Field<T> {
    get: fn(&Game) -> T,
    set: fn(&mut Game, T),
}

macro_rules! field {
    ($($path:tt)+) => {
        Field { get: |game| game.$($path)+, set: |game, value| game.$($path)+ = value }
    };
}

const fn switch(name: &'static str, help: &'static str, field: Field<bool>) -> Variable {
    Variable { name, help, access: Access::Bool(field) }
}

const fn int(name: &'static str, help: &'static str, field: Field<i32>) -> Variable {
    Variable { name, help, access: Access::Int(field) }
}

const fn float(
    name: &'static str,
    help: &'static str,
    range: [f32; 2],
    field: Field<f32>,
) -> Variable {
    Variable { name, help, access: Access::Float(field, range) }
}

const fn fix(name: &'static str, fix: Fix, help: &'static str) -> Variable {
    Variable { name, help, access: Access::Fix(fix) }
}

pub const GROUPS: [(&str, Group, &[Variable]); 5] = [
    ("Overlays", Group::View, OVERLAYS),
    ("Reports and the camera", Group::View, DISPLAY),
    ("Physics switches", Group::Other, SWITCHES),
    ("Fixes", Group::Fix, FIXES),
    ("Assumptions", Group::Assumption, ASSUMPTIONS),
];

#[rustfmt::skip]
const OVERLAYS: &[Variable] = &[
    switch("chr_debug_sphere", "Draw sphere trees, with the floor probe and the quad that holds it, and the 19 part spheres of a posed body.", field!(view.show.sphere_trees)),
    switch("sim_show_parts", "Draw the part spheres alone.", field!(view.show.part_spheres)),
    switch("ob_show_debug", "Draw the spheres and boxes of objects and items, with script ids.", field!(view.show.object_shapes)),
    switch("sim_show_gaps", "Draw each object's shadow, and its gaps to the floor and to a wall that it touches.", field!(view.show.gaps)),
    switch("ph_show_collisions", "Highlight the quads being hit, with each contact's normal.", field!(view.show.collisions)),
    switch("show_chr_env_collision", "The same, for characters only.", field!(view.show.character_contacts)),
    int("p3_debug_collision", "Above 0, draw each particle's path, collision sphere and hits.", field!(view.show.particle_shapes)),
    switch("p3_show_env_collision", "Draw where particles hit.", field!(view.show.particle_hits)),
    switch("ai2_showgrids", "Draw the pathfinding grids near the camera.", field!(view.show.grids)),
    switch("ai2_showdynamicgrids", "Add the moving obstacles. Set `ai2_showgrids` first.", field!(view.show.dynamic_grids)),
    switch("ai2_showconnections", "Draw the links between rooms.", field!(view.show.connections)),
    switch("ai2_showpaths", "Draw each AI's route.", field!(view.show.paths)),
    switch("ai2_showpathfindingerrors", "Mark what refused each failed route.", field!(view.show.failed_routes)),
    switch("ai2_showlinetochar", "Draw a line from the player to each AI.", field!(view.show.lines_to_ais)),
    switch("ai2_shownames", "Label the AIs.", field!(view.show.names)),
    switch("chr_draw_facing_vector", "Draw each character's facing.", field!(view.show.facing)),
    switch("chr_draw_aiming_vector", "Draw each character's aim.", field!(view.show.aim)),
    switch("show_flags", "Draw flags, with their ids.", field!(view.show.flags)),
    switch("show_characters", "Draw where characters start.", field!(view.show.starts)),
    switch("show_patrolpaths", "Draw patrol paths.", field!(view.show.patrols)),
    switch("show_triggervolumes", "Draw trigger volumes.", field!(view.show.volumes)),
    switch("door_show_activation", "Draw each door's opening radius.", field!(view.show.door_ranges)),
    switch("door_show_debug", "Label each door with its id and state.", field!(view.show.door_states)),
    switch("sim_show_consoles", "Draw where each console can be used from, and label it.", field!(view.show.consoles)),
    switch("show_triggers", "Draw each laser's rail and beams, on or off, and label it.", field!(view.show.lasers)),
    switch("show_laser_env_collision", "Mark where each beam ends.", field!(view.show.beam_ends)),
    switch("show_turrets", "Label each turret with its id and state.", field!(view.show.turrets)),
    switch("sim_show_glass", "Draw the quads that can break, and those that have.", field!(view.show.glass)),
    switch("env_show_ghostgqs", "Draw ghost quads and the other portals.", field!(view.show.ghosts)),
    switch("env_show_stairflagged", "Draw quads with a stair flag.", field!(view.show.stairs)),
    switch("sim_show_invisible", "Draw the invisible quads that collide.", field!(view.show.invisible)),
    int("env_highlight_gq", "Highlight the quad with this index; -1 for none.", field!(view.highlighted_quad)),
    switch("am_show_axes", "Draw the world's axes at the player.", field!(view.show.axes)),
    switch("am_show_closest", "Name the quad or object in the middle of the view.", field!(view.show.aimed_at)),
    switch("am_show_texturename", "The same; the name includes the texture.", field!(view.show.aimed_at)),
    switch("chr_debug_characters", "Show a character's state and held keys.", field!(view.show.character_state)),
    int("chr_debug_target", "The index of that character.", field!(view.described_character)),
    switch("chr_show_bnv", "Show which room the player is in.", field!(view.show.room)),
    switch("gs_show_physics_count", "Show the bodies in use by kind, and the peak.", field!(view.show.body_count)),
    switch("gs_show_object_count", "Show the number of objects.", field!(view.show.object_count)),
    switch("gs_show_scripting_count", "Show the number of script threads.", field!(view.show.script_count)),
    switch("env_show_quad_count", "Show the number of faces drawn.", field!(view.show.quad_count)),
    float("flag_name_distance", "The range beyond which labels are not drawn.", [0.0, 16384.0], field!(view.label_distance)),
];

#[rustfmt::skip]
const DISPLAY: &[Variable] = &[
    switch("sim_log_collisions", "Print each new collision: tick, both parties, point and normal.", field!(view.report.events)),
    switch("chr_debug_collision", "The same, for characters only.", field!(view.report.collisions)),
    switch("debug_impacts", "The same, for particles only.", field!(view.report.impacts)),
    switch("chr_debug_fall", "Report each landing.", field!(view.report.falls)),
    switch("debug_triggers", "Report the scripts that trigger volumes call, and each laser that is set off.", field!(view.report.triggers)),
    switch("debug_consoles", "Report each use of a console.", field!(view.report.consoles)),
    switch("sim_log_glass", "Report each quad that breaks.", field!(view.report.glass)),
    switch("chr_debug_pathfinding", "Report each AI's arrival.", field!(view.report.routes)),
    switch("gs_show_environment", "Draw the level.", field!(view.environment)),
    switch("gs_show_objects", "Draw objects and items.", field!(view.objects)),
    switch("gs_show_characters", "Draw characters.", field!(view.characters)),
    switch("gs_show_particles", "Draw particles.", field!(view.particles)),
    switch("m3_fill_solid", "Off draws the level as a wireframe.", field!(view.filled)),
    float("cm_height", "The height of the point that the camera looks at.", [-1000.0, 1000.0], field!(view.camera_height)),
    float("cm_distance", "How far behind the camera follows.", [-4096.0, 4096.0], field!(view.camera_distance)),
    float("cm_canter_unarmed", "How much higher it is.", [-1000.0, 1000.0], field!(view.rise_unarmed)),
    float("cm_canter_weapon", "The same when armed.", [-1000.0, 1000.0], field!(view.rise_armed)),
    float("cm_jello_radius", "The radius of the sweep that makes walls see-through.", [0.0, 100.0], field!(view.see_through_radius)),
    switch("cm_plane_test", "Only walls between the camera and the player become see-through.", field!(view.see_through_plane_test)),
];

#[rustfmt::skip]
const SWITCHES: &[Variable] = &[
    switch("ph_active", "Off, no body moves.", field!(world.tuning.switches.bodies_move)),
    switch("chr_active", "Off, no character moves.", field!(world.tuning.switches.characters_move)),
    switch("env_collision", "Off, nothing collides with the level.", field!(world.tuning.switches.level_collides)),
    switch("chr_enable_collision", "Off, every character is as under `chr_nocollision`.", field!(world.tuning.switches.characters_collide)),
    switch("chr_all_active", "Keep every character active.", field!(world.tuning.switches.all_active)),
    switch("chr_disable_visactive", "Being seen no longer activates a character.", field!(world.tuning.switches.sight_ignored)),
    switch("invincible", "The player takes no damage.", field!(world.tuning.switches.player_invincible)),
    switch("unstoppable", "The player is not knocked about.", field!(world.tuning.switches.player_unstoppable)),
    switch("wp_kickable", "The player pushes loose weapons, as AIs do.", field!(world.tuning.switches.player_kicks_weapons)),
    switch("wp_disable_fade", "Dropped weapons stay for ever.", field!(world.tuning.switches.weapons_never_fade)),
    int("wp_fadetime", "The ticks before a dropped weapon starts to fade.", field!(world.tuning.switches.weapon_lifetime)),
    switch("door_ignore_locks", "Locks have no effect.", field!(world.tuning.switches.locks_ignored)),
    switch("ai2_chump_stop", "Halt the follower.", field!(world.tuning.switches.chump_stopped)),
    switch("p3_glass_breakable", "Glass can break (GL-6).", field!(world.tuning.switches.glass_breaks)),
    switch("p3_furniture_breakable", "So can furniture.", field!(world.tuning.switches.furniture_breaks)),
    switch("p3_everything_breakable", "So can every quad.", field!(world.tuning.switches.everything_breaks)),
    int("save_point", "The save point that level scripts resume from; 0 is a fresh start.", field!(progress.save_point)),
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
    switch("sim_hits_change_velocity", "UN-1: after a hit, the final move becomes the velocity.", field!(world.tuning.hits_change_velocity)),
    float("sim_friction_keep", "UN-2: the share of its speed that an object keeps at a hit.", [0.0, 1.0], field!(world.tuning.object_friction_keep)),
    float("sim_friction_loss", "UN-2: the least speed that it loses.", [0.0, 100.0], field!(world.tuning.object_friction_loss)),
    switch("sim_scale_affects_radius", "UN-3: scale multiplies the radius of objects created from now on.", field!(world.tuning.scale_affects_radius)),
    switch("sim_sphere_follows_oban", "UN-3: an object's sphere follows its OBAN.", field!(world.tuning.sphere_follows_animation)),
    switch("sim_oban_always_starts", "UN-4: a linked OBAN starts when its object is created, flag 8 or not.", field!(world.tuning.animations_always_start)),
    float("sim_contact_tie", "UN-5: contacts this near each other are tied.", [0.0, 10.0], field!(world.tuning.contact_tie)),
    float("sim_standing_height", "UN-6: the height of a standing stand-in. A posed body has its own.", [16.0, 72.0], field!(world.tuning.standing_height)),
    float("sim_low_height", "UN-6: the same, crouched or lying.", [16.0, 72.0], field!(world.tuning.low_height)),
    float("sim_tuck", "UN-6: how far the legs are drawn up in the air.", [0.0, 5.0], field!(world.tuning.tuck)),
    float("sim_crouch_speed", "UN-7: in units per tick, for a stand-in whose class has no TRAM.", [0.0, 50.0], field!(world.tuning.speeds[0])),
    float("sim_walk_speed", "UN-7: likewise.", [0.0, 50.0], field!(world.tuning.speeds[1])),
    float("sim_run_speed", "UN-7: likewise.", [0.0, 50.0], field!(world.tuning.speeds[2])),
    float("sim_sprint_speed", "UN-7: likewise.", [0.0, 50.0], field!(world.tuning.speeds[3])),
    switch("sim_clamp_slide", "UN-8: a character's slide never points down.", field!(world.tuning.clamp_slide)),
    int("sim_extra_boosts", "UN-9: boosts in a held jump, beyond 19.", field!(world.tuning.extra_boosts)),
    switch("sim_inactive_ais_move", "UN-10: an inactive AI follows its route.", field!(world.tuning.inactive_ais_move)),
    switch("sim_shut_doors_block", "UN-11: the quads of a shut door collide.", field!(world.tuning.shut_doors_block)),
    float("sim_particle_gravity", "UN-13: in units per second squared.", [-10_000.0, 10_000.0], field!(world.tuning.particle_gravity)),
    float("sim_reach", "UN-14: how far away an item can be picked up.", [0.0, 1000.0], field!(world.tuning.reach)),
    float("sim_weapon_radius", "UN-14: the radius of a weapon without a mesh.", [0.01, 100.0], field!(world.tuning.weapon_radius)),
    float("sim_edge_margin", "UN-15: by how much an edge must be nearer than the radius.", [0.0, 1.0], field!(world.tuning.edge_margin)),
    float("sim_sight_angle", "UN-16: the field of view. An AI is seen up to 22.5 degrees more than this from the axis of the camera.", [1.0, 179.0], field!(world.tuning.sight_angle)),
    switch("sim_world_has_edge", "UN-17: a body stops beyond 4096 units.", field!(world.tuning.world_has_edge)),
    float("sim_body_size", "UN-21: where a character's scale lies in its class's range.", [0.0, 1.0], field!(world.tuning.body_size)),
    switch("sim_scale_affects_speed", "UN-21: the scale multiplies root motion too.", field!(world.tuning.scale_affects_speed)),
    switch("sim_films_block_to_end", "UN-23: `playback_block` also waits for its own film to end.", field!(world.tuning.films_block_to_their_end)),
    float("sim_film_turn", "UN-24: radians for a unit of a film's mouse motion.", [0.0001, 10.0], field!(world.tuning.film_turn)),
    float("sim_glass_strength", "UN-25: glass breaks under more damage than this.", [0.0, 10_000.0], field!(world.tuning.glass_strength)),
    int("sim_console_ticks", "UN-26: how long a console takes to use without an animation.", field!(world.tuning.console_ticks)),
];

pub fn all() -> impl Iterator<Item = &'static Variable> {
    GROUPS.into_iter().flat_map(|(_, _, variables)| variables)
}

pub fn find(name: &str) -> Option<&'static Variable> {
    static BY_NAME: LazyLock<BTreeMap<&str, &Variable>> =
        LazyLock::new(|| all().map(|variable| (variable.name, variable)).collect());
    BY_NAME.get(name).copied()
}

/// The variables whose values differ, each with the line that gives `from` the value in `to`.
pub fn differences(from: &Game, to: &Game) -> Vec<(&'static Variable, String)> {
    let mut lines = Vec::new();
    for variable in all() {
        // Compared as they are written, since -0.0 equals 0.0. No variable holds what cannot be.
        let [old, new] = [from, to].map(|game| variable.get(game).to_source());
        if old != new
            && let Ok(value) = new
        {
            lines.push((variable, format!("{} = {value}", variable.name)));
        }
    }
    lines
}

/// The lines of those that are fixes or assumptions.
pub fn rule_differences(from: &Game, to: &Game) -> Vec<String> {
    let all = differences(from, to).into_iter();
    all.filter(|(it, _)| matches!(it.group(), Group::Fix | Group::Assumption))
        .map(|(_, line)| line)
        .collect()
}

impl Variable {
    pub fn get(&self, game: &Game) -> Value {
        match &self.access {
            Access::Bool(field) => Value::Bool((field.get)(game)),
            Access::Int(field) => Value::Int((field.get)(game)),
            Access::Float(field, _) => Value::Float((field.get)(game)),
            Access::Fix(fix) => Value::Bool(game.world.fixes.has(*fix)),
        }
    }

    pub fn group(&self) -> Group {
        let is_in = |table: &[Variable]| table.iter().any(|other| other.name == self.name);
        let found = GROUPS.into_iter().find(|(_, _, table)| is_in(table));
        found.map_or(Group::Other, |(_, group, _)| group)
    }

    pub fn kind(&self) -> Type {
        match self.access {
            Access::Bool(_) | Access::Fix(_) => Type::Bool,
            Access::Int(_) => Type::Int,
            Access::Float(..) => Type::Float,
        }
    }

    pub fn set(&self, game: &mut Game, value: &Value) -> Outcome {
        let before = game.world.tuning;
        let number = value.number()?;
        match &self.access {
            Access::Bool(field) => (field.set)(game, number != 0.0),
            Access::Int(field) => (field.set)(game, number as i32),
            Access::Float(field, [least, most]) => {
                if !(*least..=*most).contains(&(number as f32)) {
                    return Err(format!("it must be from {least} to {most}"));
                }
                (field.set)(game, number as f32);
            }
            Access::Fix(fix) => game.world.set_fix(&game.document, *fix, number != 0.0),
        }
        // These two act at once, since lines take no time.
        let world = &mut game.world;
        if world.tuning.shut_doors_block != before.shut_doors_block {
            world.refresh_doors(&game.document);
        }
        if world.tuning.switches.all_active && !before.switches.all_active {
            for index in 0..world.characters.len() {
                if world.characters[index].present {
                    world.activate(&game.document, index);
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        bsl::{Source, parse_line},
        testing::lab_level,
    };

    fn fresh() -> Game {
        Game::new(lab_level().into(), Default::default())
    }

    fn run(game: &mut Game, line: &str) {
        for statement in parse_line(&Source::console("", 1, line)).unwrap() {
            game.run(&statement);
        }
    }

    /// Not the one that it has, and for a float one that six decimals cannot hold.
    fn other_value(variable: &Variable, game: &Game) -> Value {
        match &variable.access {
            Access::Float(_, [least, most]) => Value::Float(least + (most - least) / 7.0),
            Access::Int(field) => Value::Int((field.get)(game) - 3),
            _ => Value::Bool(variable.get(game) == Value::Bool(false)),
        }
    }

    #[test]
    fn our_variables_keep_their_values_and_their_effects_across_a_reset() {
        let start = fresh();
        for variable in all().filter(|variable| crate::game::is_ours(variable.name)) {
            let value = other_value(variable, &start);
            let mut reset = start.clone();
            variable.set(&mut reset, &value).unwrap();
            run(&mut reset, "sim_reset");
            assert_eq!(variable.get(&reset), value, "{}", variable.name);

            // Setting it anew changes nothing, if it is in force already.
            let mut set_anew = reset.clone();
            variable.set(&mut set_anew, &variable.get(&start)).unwrap();
            variable.set(&mut set_anew, &value).unwrap();
            assert_eq!(reset.world.hidden_quads, set_anew.world.hidden_quads, "{}", variable.name);
            for _ in 0..10 {
                reset.step(Default::default());
                set_anew.step(Default::default());
            }
            assert_eq!(reset.hash_text(), set_anew.hash_text(), "{}", variable.name);
        }
    }

    #[test]
    fn the_lines_of_the_differences_set_each_variable_exactly() {
        let start = fresh();
        for variable in all() {
            let mut changed = start.clone();
            variable.set(&mut changed, &other_value(variable, &start)).unwrap();
            let mut copy = start.clone();
            for (_, line) in differences(&start, &changed) {
                run(&mut copy, &line);
            }
            assert_eq!(variable.get(&copy), other_value(variable, &start), "{}", variable.name);
            assert!(differences(&copy, &changed).is_empty(), "{}", variable.name);
        }
    }
}
