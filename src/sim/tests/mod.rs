//! The rules of `docs/fidelity.md`, each named for what a modder would see. Expected values are
//! worked out from the rules, and the comment above a test gives the ids that it pins.

mod assumptions;
mod characters;
mod fixes;
mod handles;
mod hash;
mod items;
mod machinery;
mod objects;
mod particles;
mod routes;
mod world;

use glam::{Vec3, vec3};

use crate::testing::*;
