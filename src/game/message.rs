//! Lines for the user, and the log in which they wait.

use std::{collections::BTreeSet, fmt, sync::Arc};

use crate::format::text::printable;

/// Of those that nobody has taken yet.
const MESSAGE_LIMIT: usize = 10_000;
/// In bytes.
const LONGEST_MESSAGE: usize = 8192;
/// So that a script that fails in a new way on every tick cannot fill the memory.
const TOPIC_LIMIT: usize = 4096;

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

/// What has been said and not yet taken, and the topics that need not come up again.
#[derive(Clone, Default)]
pub struct Log {
    messages: Vec<Message>,
    topics: Arc<BTreeSet<String>>,
}

impl Log {
    pub fn say(&mut self, tone: Tone, mut text: String) {
        if text.len() > LONGEST_MESSAGE {
            text.replace_range(text.floor_char_boundary(LONGEST_MESSAGE).., "...");
        }
        if self.messages.len() == MESSAGE_LIMIT {
            let text =
                format!("over {MESSAGE_LIMIT} messages came at once, and the rest are left out");
            self.messages.push(Message { tone: Tone::Warning, text });
        }
        // Failures are counted, so one must always get through.
        let is_first_failure =
            tone == Tone::Failure && self.messages.last().is_none_or(|last| last.tone != tone);
        if self.messages.len() < MESSAGE_LIMIT || is_first_failure {
            self.messages.push(Message { tone, text });
        }
    }

    pub fn say_once(&mut self, tone: Tone, text: String) {
        if self.is_new_topic(text.clone()) {
            self.say(tone, text);
        }
    }

    /// True only the first time that it is asked about a topic.
    pub fn is_new_topic(&mut self, mut topic: String) -> bool {
        topic.truncate(topic.floor_char_boundary(LONGEST_MESSAGE));
        if self.topics.len() >= TOPIC_LIMIT || self.topics.contains(&topic) {
            return false;
        }
        Arc::make_mut(&mut self.topics).insert(topic)
    }

    pub fn len(&self) -> usize {
        self.messages.len()
    }

    /// `mark` is an earlier [`Self::len`].
    pub fn has_failure_since(&self, mark: usize) -> bool {
        self.messages.iter().skip(mark).any(|message| message.tone == Tone::Failure)
    }

    pub(super) fn take_failure_since(&mut self, mark: usize) -> Option<String> {
        let place = self.messages.iter().skip(mark).position(|said| said.tone == Tone::Failure)?;
        Some(self.messages.remove(mark + place).text)
    }

    pub fn take(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.messages)
    }

    pub fn clear(&mut self) {
        self.messages = Vec::new();
    }

    /// One that has nothing to say yet, and will not repeat this one.
    pub(super) fn sequel(&self) -> Self {
        Self { messages: Vec::new(), topics: self.topics.clone() }
    }

    /// What this one has to say comes after what `earlier` has.
    pub(super) fn follow(&mut self, mut earlier: Self) {
        earlier.messages.append(&mut self.messages);
        self.messages = earlier.messages;
        if earlier.topics.len() > self.topics.len() {
            self.topics = earlier.topics;
        }
    }
}
