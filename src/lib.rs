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
//! The default features are `window` and `props`, and the simulation needs neither. So that props
//! move alike on every system, `props` links correctly rounded `sin`, `cos` and `acos` into the
//! program in place of the C library's.

// A module imports only those above it.
mod format;

mod collide;

mod bsl;

mod level;

mod document;

mod sim;

mod props;

mod game;

mod render;

mod check;

mod session;

#[cfg(feature = "window")]
mod window;

#[cfg(feature = "cli")]
mod cli;

mod simulation;

#[cfg(any(test, feature = "bench", feature = "fuzz"))]
#[doc(hidden)]
pub mod dev;

#[cfg(test)]
mod testing;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
pub use game::state::State;
pub use simulation::{Error, RayHit, Simulation};

/// The parts of a [`State`].
pub mod state {
    pub use crate::game::state::{
        Bodies, Character, Cloth, Collision, Door, Item, Object, Prop, Vector,
    };
}
