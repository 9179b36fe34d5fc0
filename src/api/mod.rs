//! The library's public face.

mod error;
mod options;
mod simulation;

pub use self::{
    error::{Error, ErrorKind},
    options::OpenOptions,
    simulation::{RayHit, Simulation},
};
