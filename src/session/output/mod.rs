//! Writing files: whole or not at all, and never over what the user would miss.

mod draft;
mod folder;
mod guard;
mod seal;

pub use self::{
    draft::{Draft, write_whole},
    folder::ExportFolder,
    guard::{Guard, Output, resolved},
    seal::Kind,
};
