//! The rules of `docs/fidelity.md`, each named for what a modder would see. Expected values are
//! worked out from the rules, and the comment above a test gives the ids that it pins.

mod assumptions;
mod calls;
mod characters;
mod classes;
mod fixes;
mod forge;
mod handles;
mod hash;
mod items;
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
