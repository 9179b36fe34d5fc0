//! The rules of `docs/fidelity.md`, each named for what a modder would see. Expected values are
//! worked out from the rules, and the comment above a test gives the ids that it pins.

mod animations;
mod assumptions;
mod bodies;
mod calls;
mod characters;
mod classes;
mod consoles;
pub(crate) mod dummy;
mod films;
mod fixes;
pub(crate) mod forge;
mod handles;
mod hash;
mod items;
mod lasers;
mod machinery;
mod objects;
mod particle_actions;
mod particles;
mod patrols;
mod records;
mod rooms;
mod routes;
mod world;

use glam::{Vec3, vec3};

use crate::testing::*;
