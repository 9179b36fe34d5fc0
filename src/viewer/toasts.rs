//! The last line that ran and the last few messages, shown for a while when the console is shut.

use std::{collections::VecDeque, time::Duration};

use egui::{Color32, RichText, Ui};

use super::panels::theme;
use crate::game::message::{Message, Tone};

const ECHO_TIME: Duration = Duration::from_secs(4);
const MESSAGE_TIME: Duration = Duration::from_secs(9);
const FRESH: Duration = Duration::from_secs(3);
const MOST_MESSAGES: usize = 3;
/// In characters. The console has the rest.
const LONGEST: usize = 600;

#[derive(Default)]
pub struct Toasts {
    echo: Option<Toast>,
    messages: VecDeque<Toast>,
}

struct Toast {
    text: RichText,
    left: Duration,
}

impl Toast {
    fn new(text: &str, colour: Color32, left: Duration) -> Self {
        Self {
            text: RichText::new(String::from_iter(text.chars().take(LONGEST))).color(colour),
            left,
        }
    }
}

impl Toasts {
    pub fn echo(&mut self, line: &str) {
        let toast = Toast::new(&format!("> {line}"), theme::ACCENT, ECHO_TIME);
        self.echo = Some(Toast { text: toast.text.monospace(), ..toast });
        // What was said a while before it is about something else.
        self.messages.retain(|toast| MESSAGE_TIME - toast.left < FRESH);
    }

    pub fn add(&mut self, message: &Message) {
        let text = match message.tone {
            Tone::Caption => without_markup(&message.text),
            // The excerpt that follows is of the line that has just been echoed.
            Tone::Failure => message.to_string().split("\n -->").next().unwrap_or_default().into(),
            _ => message.to_string(),
        };
        if self.messages.len() == MOST_MESSAGES {
            self.messages.pop_front();
        }
        self.messages.push_back(Toast::new(&text, theme::colour_of(message.tone), MESSAGE_TIME));
    }

    pub fn age(&mut self, elapsed: Duration) {
        for toast in self.echo.iter_mut().chain(&mut self.messages) {
            toast.left = toast.left.saturating_sub(elapsed);
        }
        self.echo.take_if(|toast| toast.left.is_zero());
        self.messages.retain(|toast| !toast.left.is_zero());
    }

    /// Into a layout that runs upward.
    pub fn show(&self, ui: &mut Ui) {
        for toast in self.echo.iter().chain(&self.messages).rev() {
            theme::chip(ui, toast.text.clone());
        }
    }
}

/// `dmsg` text without its colour markup: `[r.text]` is `text`.
fn without_markup(text: &str) -> String {
    let mut parts = text.split('[');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |plain, part| match part.get(1..).and_then(|rest| rest.strip_prefix('.')) {
        Some(marked) => plain + &marked.replacen(']', "", 1),
        None => plain + "[" + part,
    })
}
