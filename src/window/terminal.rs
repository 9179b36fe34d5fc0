//! The drop-down console: its scrollback and the line being typed.

use std::collections::VecDeque;

use winit::keyboard::KeyCode;

use crate::{
    game::message::{Message, Tone},
    render::{
        Canvas,
        canvas::{Colour, GLYPH_WIDTH, LINE_HEIGHT},
        hud::MARGIN,
    },
    session::{Session, help::Vocabulary, history},
};

const KEPT_LINES: usize = 2000;
const PAGE: isize = 10;

#[derive(Default)]
pub struct Terminal {
    pub is_open: bool,
    scrollback: VecDeque<(String, Colour)>,
    scrolled: usize,
    /// The text on either side of the cursor.
    before: String,
    after: String,
    history: Vec<String>,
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

impl Terminal {
    pub fn new() -> Self {
        Self { history: history::load(), ..Self::default() }
    }

    pub fn add(&mut self, message: &Message) {
        message
            .to_string()
            .lines()
            .for_each(|line| self.add_line(line.to_owned(), colour(message.tone)));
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
    pub fn key(&mut self, code: Option<KeyCode>, text: &str, session: &Session) -> Option<String> {
        match code {
            Some(KeyCode::Enter | KeyCode::NumpadEnter) => return self.enter(),
            Some(KeyCode::Backspace) => _ = self.before.pop(),
            Some(KeyCode::Delete) => self.after = self.after.chars().skip(1).collect(),
            Some(KeyCode::ArrowLeft) => {
                self.before.pop().into_iter().for_each(|moved| self.after.insert(0, moved))
            }
            Some(KeyCode::ArrowRight) if !self.after.is_empty() => {
                self.before.push(self.after.remove(0))
            }
            Some(KeyCode::Home) => self.after.insert_str(0, &std::mem::take(&mut self.before)),
            Some(KeyCode::End) => self.before += &std::mem::take(&mut self.after),
            Some(KeyCode::ArrowUp) => self.recall(1),
            Some(KeyCode::ArrowDown) => self.recall(-1),
            Some(KeyCode::PageUp) => self.scroll(PAGE),
            Some(KeyCode::PageDown) => self.scroll(-PAGE),
            Some(KeyCode::Tab) => self.complete(session),
            _ => self.before.extend(text.chars().filter(|c| !c.is_control())),
        }
        None
    }

    fn enter(&mut self) -> Option<String> {
        let line = std::mem::take(&mut self.before) + &std::mem::take(&mut self.after);
        (self.recalled, self.scrolled) = (0, 0);
        if line.trim().is_empty() {
            return None;
        }
        history::remember(&line);
        self.history.retain(|earlier| *earlier != line);
        self.history.push(line.clone());
        Some(line)
    }

    fn recall(&mut self, further: isize) {
        self.recalled = self.recalled.saturating_add_signed(further).min(self.history.len());
        self.before =
            self.history.get(self.history.len() - self.recalled).cloned().unwrap_or_default();
        self.after.clear();
    }

    fn complete(&mut self, session: &Session) {
        let (start, words) = Vocabulary::of(session).complete(&self.before);
        let Some(common) = rustyline::completion::longest_common_prefix(&words) else {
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
