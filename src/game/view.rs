//! What is drawn and reported. Nothing here can change the simulation or its hash.

use std::{collections::BTreeMap, sync::Arc};

use glam::Vec3;

use crate::{level::animation::Animation, sim::sight};

/// The variable of each field is in `variables`.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub show: Overlays,
    pub report: Reports,
    pub environment: bool,
    pub objects: bool,
    pub characters: bool,
    pub particles: bool,
    pub filled: bool,
    /// CA-1.
    pub camera_height: f32,
    pub camera_distance: f32,
    pub rise_unarmed: f32,
    pub rise_armed: f32,
    pub see_through: bool,
    pub see_through_radius: f32,
    pub see_through_plane_test: bool,
    /// Vertical, in degrees.
    pub field_of_view: f32,
    pub highlighted_quad: i32,
    pub described_character: i32,
    pub label_distance: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overlays {
    pub sphere_trees: bool,
    pub part_spheres: bool,
    pub object_shapes: bool,
    pub gaps: bool,
    pub collisions: bool,
    pub character_contacts: bool,
    pub particle_shapes: i32,
    pub particle_hits: bool,
    pub grids: bool,
    pub dynamic_grids: bool,
    pub connections: bool,
    pub paths: bool,
    pub failed_routes: bool,
    pub lines_to_ais: bool,
    pub names: bool,
    pub facing: bool,
    pub aim: bool,
    pub flags: bool,
    pub starts: bool,
    pub patrols: bool,
    pub ghosts: bool,
    pub stairs: bool,
    pub invisible: bool,
    pub volumes: bool,
    pub door_ranges: bool,
    pub door_states: bool,
    pub consoles: bool,
    pub lasers: bool,
    pub beam_ends: bool,
    pub turrets: bool,
    pub glass: bool,
    pub axes: bool,
    pub aimed_at: bool,
    pub character_state: bool,
    pub room: bool,
    pub body_count: bool,
    pub object_count: bool,
    pub script_count: bool,
    pub quad_count: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reports {
    pub events: bool,
    pub collisions: bool,
    pub impacts: bool,
    pub falls: bool,
    pub triggers: bool,
    pub consoles: bool,
    pub glass: bool,
    pub routes: bool,
}

impl Default for View {
    fn default() -> Self {
        Self {
            show: Overlays::default(),
            report: Reports::default(),
            environment: true,
            objects: true,
            characters: true,
            particles: true,
            filled: true,
            camera_height: sight::FOCUS_HEIGHT,
            camera_distance: sight::DISTANCE,
            rise_unarmed: sight::RISE_UNARMED,
            rise_armed: sight::RISE_ARMED,
            see_through: true,
            see_through_radius: 12.0,
            see_through_plane_test: true,
            field_of_view: 55.0,
            highlighted_quad: -1,
            described_character: 0,
            label_distance: 250.0,
        }
    }
}

/// How scripts have recoloured the level.
#[derive(Clone, Debug, Default)]
pub struct Looks {
    /// By the index of the object.
    pub object_tints: BTreeMap<usize, Vec3>,
    /// By the script id of the quads.
    pub quad_light: BTreeMap<i32, Vec3>,
    /// Its path is drawn.
    pub traced_animation: Option<Arc<Animation>>,
}
