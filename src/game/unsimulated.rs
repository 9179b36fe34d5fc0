//! The game's names that do nothing here, so that a script that uses them can go on.

use std::{collections::BTreeMap, sync::LazyLock};

use crate::bsl::Type;

#[derive(Clone, Copy)]
pub enum Unsimulated {
    /// With the type of its result, which is always zero.
    Function(Type),
    Variable(Type),
}

/// A few are added by the Daodan patch.
const NAMES: &[(Unsimulated, &str)] = &[
    (
        Unsimulated::Function(Type::Void),
        "ai2_attack ai2_barabbas_retrievegun ai2_debug_makesound ai2_doalarm ai2_forget \
         ai2_makeaware ai2_makeblind ai2_makedeaf ai2_makeignoreplayer ai2_neutralbehavior \
         ai2_noncombatant ai2_panic ai2_pathdebugsquare ai2_set_handlesilenterror \
         ai2_set_logerror ai2_set_reporterror ai2_setalert ai2_showmem ai2_skill_bestangle \
         ai2_skill_decay ai2_skill_delaymax ai2_skill_delaymin ai2_skill_error \
         ai2_skill_inaccuracy ai2_skill_recoil ai2_skill_revert ai2_skill_save ai2_skill_select \
         ai2_skill_show ai2_tripalarm bind camera_play camera_record camera_stop chr_animate \
         chr_animate_block chr_boss_shield chr_death_lock chr_display_combat_stats chr_dontaim \
         chr_draw_dot chr_pain chr_peace chr_playback chr_playback_block chr_playback_debug \
         chr_poison chr_shadow chr_super chr_talk chr_ultra_mode chr_vocalize \
         chr_wait_animation chr_wait_animstate chr_wait_animtype chr_weapon_immune \
         cinematic_start cinematic_stop cm_barabus co_toggle_text console_activate \
         console_deactivate console_reset corpse_reset crash cutscene_sync d_holdkey d_location \
         d_waitforkey diary_page_unlock env_texswap fade_in fade_out flag_view_prefix \
         gl_fog_end_changeto gl_fog_start_changeto gs_farclipplane_set hang killed_griffen \
         letterbox lose m3_display_list m3_display_set m3_draw_engine_list m3_engine_set \
         m3_geom_engine_list m3_quality_set make_corpse message message_remove \
         mouse_acceleration movie_play objective_complete objective_set p3_daodan_disable \
         p3_perf perf_prefix playback playback_block playback_debug print_state print_type \
         restore_game save_game sc_focus script_reload slowmo sound_ambient_start \
         sound_ambient_stop sound_ambient_volume sound_dialog_play sound_dialog_play_block \
         sound_dialog_play_interrupt sound_impulse_play sound_list_broken_links \
         sound_music_start sound_music_stop sound_music_volume sound_objects_reset \
         splash_screen st target_set text_console tr_stop_lookup tr_write_animation \
         tr_write_collection tr_write_lookup trig_activate trig_deactivate trig_hide trig_reset \
         trig_show trig_speed turret_activate turret_deactivate turret_reset ui_fill_element \
         ui_flash_element ui_show_element ui_show_help unbind unbindall win",
    ),
    (Unsimulated::Function(Type::Bool), "chr_has_empty_weapon"),
    (
        Unsimulated::Function(Type::Int),
        "d_health d_isheld did_kill_griffen difficulty env_broken int32div int32mul int32rand",
    ),
    (Unsimulated::Function(Type::Float), "d_distance div mul"),
    (Unsimulated::Function(Type::String), "sprintf"),
    (
        Unsimulated::Variable(Type::Bool),
        "ai2_barabbas_run ai2_blind ai2_boss_battle ai2_deaf ai2_debug_localmovement \
         ai2_debug_localpathfinding ai2_debug_showsettingIDs ai2_ignore_player \
         ai2_melee_weightcorrection ai2_printspawn ai2_showactivationpaths ai2_showastar \
         ai2_showcombatranges ai2_showfights ai2_showfiringspreads ai2_showhealth \
         ai2_showintersections ai2_showjoblocations ai2_showlasers ai2_showlocalmelee \
         ai2_showlos ai2_showprediction ai2_showprojectiles ai2_showsounds ai2_showtargeting \
         ai2_showvision ai2_spacing_enable ai2_spacing_weights am_hit_everything am_invert \
         am_show_filenames chr_big_head chr_collision_box chr_corpse_fade_offscreen \
         chr_debug_aiming_screen chr_debug_footsteps chr_debug_footsteps_verbose \
         chr_debug_handle chr_debug_impacts chr_debug_overlay chr_debug_trigger_quad \
         chr_disable_melee chr_draw_all_characters chr_draw_weapon chr_mini_me \
         chr_pin_character chr_print_sound chr_show_lod chr_show_weaponid chr_weapon_auto_aim \
         co_display co_message_display debug_consoles debug_font_cache debug_gun_behavior \
         debug_scripts debug_weapons door_drawframes door_pop_lighting draw_every_frame \
         env_drawallgqs env_drawfrustum env_drawvisonly env_show_leafnodes env_show_octnode_gqs \
         env_show_octtree env_show_rays fast_lookup fast_mode footstep_flash \
         gl_disable_depth_reads gl_disable_dxt1 gl_disable_packed_pixels gl_fog_disabled \
         gs_show_corpses gs_show_shadows gs_show_sky gs_show_ui gs_sleep gs_stable_ear \
         laser_alpha li_center_cursor m3_buffer_clear m3_double_buffer m3_shade_vertex \
         m3_texture m3_zcompareon marketing_line_off omnipotent p3_everything_breakable \
         p3_furniture_breakable p3_glass_breakable ph_debug_keyforces recoil_edit \
         saved_film_loop show_laser_env_collision show_performance show_performance_gsd \
         show_performance_gsu show_sound_all show_sound_rectangles show_sound_spheres \
         show_triggers show_turrets single_step sky_show_clouds sky_show_planet sky_show_sky \
         sky_show_skybox sky_show_stars sound_show_debug sound_show_occlusions \
         spatial_footsteps sync_debug turret_show_debug ui_suppress_prompt wait_for_key \
         wp_force_half_scale wp_force_no_scale wp_force_scale",
    ),
    (
        Unsimulated::Variable(Type::Int),
        "ai2_debug_localmove_lines ai2_spacing_cookies ai2_stopignoring_count \
         ai2_stopignoring_time chr_buffer_size chr_death_fade_frames chr_death_fade_start \
         chr_lod chr_show_movement cm_jello_amt co_fade_time co_priority \
         draw_every_frame_multiple env_ray_number flag_new_id gl_mipmap_offset \
         gs_screen_shot_reduce m3_clear_color saved_film_character_offset wp_hypostrength",
    ),
    (
        Unsimulated::Variable(Type::Float),
        "character_name_distance chr_aim_width chr_auto_aim_arc chr_auto_aim_dist \
         chr_big_head_amount chr_block_angle chr_collision_grow chr_mini_me_amount \
         cinematic_xoffset cinematic_yoffset cm_lookspring_percent fx_laser_width gl_fog_blue \
         gl_fog_end gl_fog_green gl_fog_red gl_fog_start gs_input_accel \
         patrolpath_name_distance recoil_base recoil_factor recoil_max recoil_return_speed \
         sky_height target_max_distance wp_pow_adjustment wp_scale_adjustment",
    ),
    (Unsimulated::Variable(Type::String), "sc_bind_f2 sc_bind_f3"),
];

static BY_NAME: LazyLock<BTreeMap<&str, Unsimulated>> = LazyLock::new(|| {
    NAMES
        .iter()
        .flat_map(|&(kind, names)| names.split_whitespace().map(move |name| (name, kind)))
        .collect()
});

pub fn find(name: &str) -> Option<(&'static str, Unsimulated)> {
    BY_NAME.get_key_value(name).map(|(&name, &kind)| (name, kind))
}

pub fn names() -> impl Iterator<Item = &'static str> {
    BY_NAME.keys().copied()
}
