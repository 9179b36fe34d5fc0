//! Which files may be written over, and how onisim knows its own.

mod folder;
mod guard;
mod seal;

pub use self::{
    folder::ExportFolder,
    guard::{Guard, Output},
    seal::Kind,
};
