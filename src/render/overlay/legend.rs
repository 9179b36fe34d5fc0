//! The overlays that have a switch in the window, and what their colours mean.

use super::{bodies::PART, gaps, routes::tile_colour};
use crate::{level::rooms::Tile, render::canvas::Colour};

pub struct Legend {
    pub variable: &'static str,
    pub title: &'static str,
    pub colours: Vec<(Colour, &'static str)>,
}

#[rustfmt::skip]
pub fn legends() -> Vec<Legend> {
    use Colour as C;
    let legend = |variable, title, colours: &[_]| Legend { variable, title, colours: colours.into() };
    let tile = |tile| tile_colour(tile).unwrap_or(C::WHITE);
    vec![
        legend("ob_show_debug", "Objects' spheres", &[
            (C::GREEN, "can be pushed"), (C::CYAN, "fixed"), (C::GREY, "collision off"),
            (C::RED, "refused a body"), (C::ORANGE, "FaceCollision box"), (C::YELLOW, "an item")]),
        legend("sim_show_gaps", "Shadows and gaps", &[
            (gaps::GAP, "hovers, or stops short"), (gaps::OVERLAP, "sunk, or in a wall")]),
        legend("chr_debug_sphere", "Sphere trees", &[
            (C::BLUE, "root"), (C::CYAN, "middle"), (C::GREEN, "leaf"), (PART, "a part of the body"),
            (C::YELLOW, "floor probe, and its floor"), (C::RED, "probe without a floor")]),
        legend("ph_show_collisions", "Collisions", &[
            (C::RED, "the quad hit, and the normal"), (C::WHITE, "the point of contact")]),
        legend("ai2_showgrids", "Pathfinding grids", &[
            (tile(Tile::Impassable), "impassable"), (tile(Tile::Danger), "danger"),
            (tile(Tile::Border3), "border"), (tile(Tile::SemiPassable), "semi-passable"),
            (tile(Tile::NearWall), "near a wall"), (tile(Tile::Stairs), "stairs")]),
        legend("ai2_showpaths", "AIs' routes", &[
            (C::YELLOW, "in this room"), (C::ORANGE, "beyond it"), (C::RED, "what refused it")]),
        legend("show_flags", "Flags", &[(C::YELLOW, "a flag, and the way it faces")]),
        legend("env_show_ghostgqs", "Ghost quads", &[(C::CYAN, "a portal between rooms")]),
        legend("sim_show_invisible", "Invisible quads", &[
            (C::MAGENTA, "stops everything"), (C::ORANGE, "stops only characters, or only objects")]),
        legend("show_triggervolumes", "Trigger volumes", &[
            (C::MAGENTA, "empty"), (C::GREEN, "someone is inside")]),
        legend("door_show_activation", "Doors' ranges", &[(C::GREEN, "unlocked"), (C::RED, "locked")]),
        legend("sim_show_consoles", "Consoles' reach", &[
            (C::GREEN, "active"), (C::GREY, "inactive"), (C::CYAN, "used")]),
        legend("show_triggers", "Lasers", &[
            (C::ORANGE, "its rail"), (C::YELLOW, "set off"), (C::GREY, "a beam that is off")]),
        legend("sim_show_glass", "Breakable glass", &[(C::CYAN, "whole"), (C::RED, "broken")]),
    ]
}
