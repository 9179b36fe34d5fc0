//! The physics of Bungie's Oni (2001), faults included, on its real level files.
//!
//! A [`Simulation`] opens a level, runs console lines, steps, and tells its [`State`]:
//!
//! ```
//! let mut lab = onisim::Simulation::open("lab")?;
//! lab.run("sleep 120")?;
//!
//! // This crate's origin is at its base, so it comes to rest five units above the floor.
//! let state = lab.state();
//! let hovering = state.objects.iter().find(|object| object.script_id == Some(145)).unwrap();
//! assert!((5.0..5.3).contains(&hovering.position[1]));
//! # Ok::<(), onisim::Error>(())
//! ```
//!
//! [`Simulation::options`] opens one with mods, or from [`MemoryFiles`].
//!
//! The default features are `cli`, `window` and `props`, and the simulation needs none of them.
//! So that props
//! move alike on every system, `props` links `libm`'s `sin`, `cos` and `acos` into the
//! program in place of the C library's.

// Tests set their files up directly.
#![cfg_attr(
    test,
    allow(clippy::disallowed_methods, clippy::disallowed_types, clippy::disallowed_macros)
)]
// Much of what a session offers has only a front end to call it.
#![cfg_attr(not(feature = "window"), allow(dead_code))]

// A module imports only those above it.
mod format;

mod files;

mod collide;

mod bsl;

mod level;

mod document;

mod sim;

mod props;

mod game;

mod render;

mod check;

mod diff;

mod proving;

mod session;

#[cfg(any(feature = "cli", feature = "web"))]
mod page;

#[cfg(feature = "viewer")]
mod viewer;

#[cfg(feature = "window")]
mod window;

#[cfg(any(feature = "web", all(test, feature = "window")))]
#[doc(hidden)]
pub mod browser;

#[cfg(feature = "cli")]
mod cli;

mod api;

#[cfg(any(test, feature = "bench", feature = "fuzz"))]
#[doc(hidden)]
pub mod dev;

#[cfg(test)]
mod testing;

pub use api::{Error, ErrorKind, OpenOptions, RayHit, Simulation};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
pub use files::MemoryFiles;
pub use game::state::State;

/// The parts of a [`State`].
pub mod state {
    pub use crate::game::state::{
        Bodies, Character, Cloth, Collision, Console, Door, Item, Laser, Object, Prop, Turret,
        Vector,
    };
}
