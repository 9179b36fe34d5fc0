//! A level as the user has it: the files that it comes from, the edits made to it, and its export.

pub mod edit;
pub mod export;
pub mod installation;
pub mod load;

pub use self::load::Source;
