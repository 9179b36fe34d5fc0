//! The drop-down console: its scrollback and the line being typed.

use std::collections::VecDeque;

use super::Key;
use crate::{
    game::{
        Game,
        message::{Message, Tone},
    },
    render::{
        Canvas,
        canvas::{Colour, GLYPH_WIDTH, LINE_HEIGHT},
        hud::MARGIN,
    },
    session::help::Vocabulary,
};

const KEPT_LINES: usize = 2000;
const PAGE: isize = 10;

/// The lines that have been typed, in this run and in earlier ones.
pub trait LineHistory {
    /// The oldest first.
    fn lines(&self) -> &[String];
    fn remember(&mut self, line: &str);
}

pub struct Terminal<'a> {
    pub is_open: bool,
    scrollback: VecDeque<(String, Colour)>,
    scrolled: usize,
    /// The text on either side of the cursor.
    before: String,
    after: String,
    history: &'a mut dyn LineHistory,
    /// How far back in the history the line is.
    recalled: usize,
}

pub fn colour(tone: Tone) -> Colour {
    match tone {
        Tone::Output | Tone::Caption => Colour::WHITE,
        Tone::Note => Colour::GREY,
        Tone::Warning => Colour::YELLOW,
        Tone::ScriptError | Tone::Failure => Colour::rgb(255, 130, 120),
    }
}

impl<'a> Terminal<'a> {
    pub fn new(history: &'a mut dyn LineHistory) -> Self {
        Self {
            is_open: false,
            scrollback: VecDeque::new(),
            scrolled: 0,
            before: String::new(),
            after: String::new(),
            history,
            recalled: 0,
        }
    }

    pub fn add(&mut self, message: &Message) {
        for line in message.to_string().lines() {
            self.add_line(line.to_owned(), colour(message.tone));
        }
    }

    pub fn add_line(&mut self, line: String, colour: Colour) {
        if self.scrollback.len() == KEPT_LINES {
            self.scrollback.pop_front();
        }
        self.scrollback.push_back((line, colour));
    }

    pub fn scroll(&mut self, lines: isize) {
        self.scrolled =
            self.scrolled.saturating_add_signed(lines).min(self.scrollback.len().saturating_sub(1));
    }

    /// Returns the line when it is entered.
    pub fn key(&mut self, key: &Key, game: &Game) -> Option<String> {
        match key.name.as_str() {
            "enter" | "numpadenter" => return self.enter(),
            "backspace" => _ = self.before.pop(),
            "delete" => self.after = self.after.chars().skip(1).collect(),
            "leftarrow" => {
                if let Some(moved) = self.before.pop() {
                    self.after.insert(0, moved);
                }
            }
            "rightarrow" if !self.after.is_empty() => self.before.push(self.after.remove(0)),
            "home" => self.after.insert_str(0, &std::mem::take(&mut self.before)),
            "end" => self.before += &std::mem::take(&mut self.after),
            "uparrow" => self.recall(1),
            "downarrow" => self.recall(-1),
            "pageup" => self.scroll(PAGE),
            "pagedown" => self.scroll(-PAGE),
            "tab" => self.complete(game),
            _ => self.before.extend(key.text.chars().filter(|c| !c.is_control())),
        }
        None
    }

    fn enter(&mut self) -> Option<String> {
        let line = std::mem::take(&mut self.before) + &std::mem::take(&mut self.after);
        self.recalled = 0;
        self.scrolled = 0;
        if line.trim().is_empty() {
            return None;
        }
        self.history.remember(&line);
        Some(line)
    }

    fn recall(&mut self, further: isize) {
        let lines = self.history.lines();
        self.recalled = self.recalled.saturating_add_signed(further).min(lines.len());
        self.before = lines.get(lines.len() - self.recalled).cloned().unwrap_or_default();
        self.after.clear();
    }

    fn complete(&mut self, game: &Game) {
        let (start, words) = Vocabulary::of(game).complete(&self.before);
        let Some(common) = words.iter().map(String::as_str).reduce(common_start) else {
            return self.add_line(words.join("  "), Colour::CYAN);
        };
        if common.len() >= self.before.len() - start {
            self.before.replace_range(start.., common);
        }
        if words.len() == 1 {
            self.before.push(' ');
        } else {
            self.add_line(words.join("  "), Colour::CYAN);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let (width, rows) = (canvas.width(), (canvas.height() * 11 / 20 / LINE_HEIGHT).max(3));
        let bottom = rows * LINE_HEIGHT + MARGIN;
        canvas.fill([0, 0], [width, bottom], Colour::rgb(12, 14, 22), 228);
        canvas.fill([0, bottom], [width, 1], Colour::CYAN, 200);
        let columns = ((width - 2 * MARGIN) / GLYPH_WIDTH).max(8) as usize;
        let newest_first = self.scrollback.iter().rev().skip(self.scrolled);
        let wrapped = newest_first.flat_map(|(line, colour)| {
            textwrap::wrap(line, columns).into_iter().rev().map(move |part| (part, *colour))
        });
        for (row, (line, colour)) in (0..rows - 1).rev().zip(wrapped) {
            canvas.text([MARGIN, row * LINE_HEIGHT + 2], &line, colour);
        }
        // A long line slides left, so that the cursor stays in sight.
        let cursor = self.before.chars().count() + 2;
        let hidden = cursor.saturating_sub(columns - 1);
        let (line, top) = (format!("> {}{}", self.before, self.after), bottom - LINE_HEIGHT - 4);
        canvas.text([MARGIN, top], &line.chars().skip(hidden).collect::<String>(), Colour::WHITE);
        canvas.fill(
            [MARGIN + (cursor - hidden) as i32 * GLYPH_WIDTH, top],
            [2, LINE_HEIGHT],
            Colour::CYAN,
            256,
        );
    }
}

fn common_start<'a>(a: &'a str, b: &'a str) -> &'a str {
    let shared = a.chars().zip(b.chars()).take_while(|(a, b)| a == b);
    &a[..shared.map(|(letter, _)| letter.len_utf8()).sum()]
}
