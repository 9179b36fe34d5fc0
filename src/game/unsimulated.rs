//! The game's names that do nothing here, and why, so that a script that uses them can go on.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Serialize;

use crate::bsl::Type;

#[derive(Clone, Copy)]
pub enum Unsimulated {
    /// With the type of its result, which is always zero.
    Function(Type),
    Variable(Type),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    Presentation,
    Combat,
    Tooling,
    Patch,
}

impl Reason {
    /// After a number of calls.
    pub fn label(self) -> &'static str {
        match self {
            Self::Presentation => "for presentation",
            Self::Combat => "for combat",
            Self::Tooling => "for debugging",
            Self::Patch => "for the Daodan patch",
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Presentation => "presentation alone (sound, subtitles, the HUD, lighting)",
            Self::Combat => "combat, or an AI's senses",
            Self::Tooling => "the game's own debugging or settings",
            Self::Patch => "added by the Daodan patch",
        }
    }
}

const NAMES: &[(Reason, Unsimulated, &str)] = &[
    (
        Reason::Presentation,
        Unsimulated::Function(Type::Void),
        "chr_pain chr_shadow chr_talk chr_vocalize cinematic_start cinematic_stop cm_barabus \
         corpse_reset cutscene_sync diary_page_unlock env_texswap fade_in fade_out \
         gl_fog_end_changeto gl_fog_start_changeto gs_farclipplane_set letterbox message \
         message_remove movie_play objective_complete objective_set slowmo sound_ambient_start \
         sound_ambient_stop sound_ambient_volume sound_dialog_play sound_dialog_play_block \
         sound_dialog_play_interrupt sound_impulse_play sound_music_start sound_music_stop \
         sound_music_volume sound_objects_reset splash_screen target_set text_console \
         ui_fill_element ui_flash_element ui_show_element ui_show_help",
    ),
    (
        Reason::Presentation,
        Unsimulated::Variable(Type::Bool),
        "chr_big_head chr_corpse_fade_offscreen chr_draw_weapon door_pop_lighting gl_fog_disabled \
         gs_show_corpses gs_show_shadows gs_show_sky gs_show_ui laser_alpha marketing_line_off \
         sky_show_clouds sky_show_planet sky_show_sky sky_show_skybox sky_show_stars \
         spatial_footsteps ui_suppress_prompt",
    ),
    (
        Reason::Presentation,
        Unsimulated::Variable(Type::Int),
        "chr_death_fade_frames chr_death_fade_start chr_lod cm_jello_amt gl_mipmap_offset",
    ),
    (
        Reason::Presentation,
        Unsimulated::Variable(Type::Float),
        "chr_big_head_amount cinematic_xoffset cinematic_yoffset cm_lookspring_percent \
         fx_laser_width gl_fog_blue gl_fog_end gl_fog_green gl_fog_red gl_fog_start sky_height \
         target_max_distance",
    ),
    (
        Reason::Combat,
        Unsimulated::Function(Type::Void),
        "ai2_attack ai2_barabbas_retrievegun ai2_doalarm ai2_forget ai2_makeaware ai2_makeblind \
         ai2_makedeaf ai2_makeignoreplayer ai2_neutralbehavior ai2_noncombatant ai2_panic \
         ai2_setalert ai2_skill_bestangle ai2_skill_decay ai2_skill_delaymax ai2_skill_delaymin \
         ai2_skill_error ai2_skill_inaccuracy ai2_skill_recoil ai2_skill_revert ai2_skill_save \
         ai2_skill_select ai2_skill_show ai2_tripalarm chr_boss_shield chr_death_lock chr_dontaim \
         chr_peace chr_poison chr_super chr_ultra_mode chr_weapon_immune",
    ),
    (Reason::Combat, Unsimulated::Function(Type::Bool), "chr_has_empty_weapon"),
    (Reason::Combat, Unsimulated::Function(Type::Int), "difficulty"),
    (
        Reason::Combat,
        Unsimulated::Variable(Type::Bool),
        "ai2_barabbas_run ai2_blind ai2_boss_battle ai2_deaf ai2_ignore_player \
         ai2_melee_weightcorrection ai2_spacing_enable ai2_spacing_weights chr_disable_melee \
         chr_weapon_auto_aim omnipotent",
    ),
    (
        Reason::Combat,
        Unsimulated::Variable(Type::Int),
        "ai2_spacing_cookies ai2_stopignoring_count ai2_stopignoring_time wp_hypostrength",
    ),
    (
        Reason::Combat,
        Unsimulated::Variable(Type::Float),
        "chr_aim_width chr_auto_aim_arc chr_auto_aim_dist chr_block_angle recoil_base \
         recoil_factor recoil_max recoil_return_speed",
    ),
    (
        Reason::Tooling,
        Unsimulated::Function(Type::Void),
        "ai2_debug_makesound ai2_pathdebugsquare ai2_set_handlesilenterror ai2_set_logerror \
         ai2_set_reporterror ai2_showmem bind camera_play camera_record camera_stop \
         chr_display_combat_stats chr_draw_dot co_toggle_text crash flag_view_prefix hang \
         m3_display_list m3_display_set m3_draw_engine_list m3_engine_set m3_geom_engine_list \
         m3_quality_set make_corpse mouse_acceleration p3_perf perf_prefix sc_focus script_reload \
         sound_list_broken_links tr_stop_lookup tr_write_animation tr_write_collection \
         tr_write_lookup unbind unbindall",
    ),
    (
        Reason::Tooling,
        Unsimulated::Variable(Type::Bool),
        "ai2_debug_localmovement ai2_debug_localpathfinding ai2_debug_showsettingIDs \
         ai2_printspawn ai2_showactivationpaths ai2_showastar ai2_showcombatranges ai2_showfights \
         ai2_showfiringspreads ai2_showhealth ai2_showintersections ai2_showjoblocations \
         ai2_showlasers ai2_showlocalmelee ai2_showlos ai2_showprediction ai2_showprojectiles \
         ai2_showsounds ai2_showtargeting ai2_showvision am_hit_everything am_invert \
         am_show_filenames chr_collision_box chr_debug_aiming_screen chr_debug_footsteps \
         chr_debug_footsteps_verbose chr_debug_handle chr_debug_impacts chr_debug_overlay \
         chr_debug_trigger_quad chr_draw_all_characters chr_mini_me chr_pin_character \
         chr_print_sound chr_show_lod chr_show_weaponid co_display co_message_display \
         debug_font_cache debug_gun_behavior debug_scripts debug_weapons door_drawframes \
         draw_every_frame env_drawallgqs env_drawfrustum env_drawvisonly env_show_leafnodes \
         env_show_octnode_gqs env_show_octtree env_show_rays fast_lookup fast_mode footstep_flash \
         gl_disable_depth_reads gl_disable_dxt1 gl_disable_packed_pixels gs_sleep gs_stable_ear \
         li_center_cursor m3_buffer_clear m3_double_buffer m3_shade_vertex m3_texture \
         m3_zcompareon ph_debug_keyforces recoil_edit saved_film_loop show_performance \
         show_performance_gsd show_performance_gsu show_sound_all show_sound_rectangles \
         show_sound_spheres single_step sound_show_debug sound_show_occlusions sync_debug \
         turret_show_debug wait_for_key wp_force_half_scale wp_force_no_scale wp_force_scale",
    ),
    (
        Reason::Tooling,
        Unsimulated::Variable(Type::Int),
        "ai2_debug_localmove_lines chr_buffer_size chr_show_movement co_fade_time co_priority \
         draw_every_frame_multiple env_ray_number flag_new_id gs_screen_shot_reduce \
         m3_clear_color saved_film_character_offset",
    ),
    (
        Reason::Tooling,
        Unsimulated::Variable(Type::Float),
        "character_name_distance chr_collision_grow chr_mini_me_amount gs_input_accel \
         patrolpath_name_distance wp_pow_adjustment wp_scale_adjustment",
    ),
    (Reason::Tooling, Unsimulated::Variable(Type::String), "sc_bind_f2 sc_bind_f3"),
    (
        Reason::Patch,
        Unsimulated::Function(Type::Void),
        "d_holdkey d_location d_waitforkey p3_daodan_disable st",
    ),
    (
        Reason::Patch,
        Unsimulated::Function(Type::Int),
        "d_health d_isheld int32div int32mul int32rand",
    ),
    (Reason::Patch, Unsimulated::Function(Type::Float), "d_distance div mul"),
    (Reason::Patch, Unsimulated::Function(Type::String), "sprintf"),
];

static BY_NAME: LazyLock<BTreeMap<&str, (Unsimulated, Reason)>> = LazyLock::new(|| {
    let rows = NAMES.iter().flat_map(|&(reason, kind, names)| {
        names.split_whitespace().map(move |name| (name, (kind, reason)))
    });
    rows.collect()
});

pub fn find(name: &str) -> Option<(&'static str, Unsimulated)> {
    BY_NAME.get_key_value(name).map(|(&name, &(kind, _))| (name, kind))
}

/// `None` for a name that is simulated, or is not the game's.
pub fn reason(name: &str) -> Option<Reason> {
    BY_NAME.get(name).map(|&(_, reason)| reason)
}

pub fn names() -> impl Iterator<Item = &'static str> {
    BY_NAME.keys().copied()
}
