//! What can go wrong for a program that uses the library.

/// An unreadable level or a failed line. Its text names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{text}")]
pub struct Error {
    pub(super) kind: ErrorKind,
    pub(super) text: String,
}

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file of the level, of a mod or of the scripts cannot be read.
    Input,
    /// A console line failed. It changed nothing, and the lines after it were not run.
    Line,
    /// Every line ran, but a `sim_expect` or a recording's check was not met.
    Expectation,
}

impl Error {
    /// What it is about.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}
