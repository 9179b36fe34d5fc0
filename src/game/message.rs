//! A line for the user.

use std::fmt;

use crate::format::text::printable;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    /// What a script or a command printed.
    Output,
    /// The same, from `dmsg`, which also shows it on the screen.
    Caption,
    Note,
    Warning,
    /// A script's error. The script goes on.
    ScriptError,
    /// A console line's error.
    Failure,
}

#[derive(Clone, Debug)]
pub struct Message {
    pub tone: Tone,
    pub text: String,
}

impl Message {
    pub fn is_output(&self) -> bool {
        matches!(self.tone, Tone::Output | Tone::Caption)
    }

    pub fn is_remark(&self) -> bool {
        matches!(self.tone, Tone::Note | Tone::Warning)
    }
}

/// With its prefix, and safe to send to a terminal.
impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let prefix = match self.tone {
            Tone::Note => "note: ",
            Tone::Warning => "warning: ",
            _ => "",
        };
        write!(f, "{prefix}{}", printable(&self.text))
    }
}
