//! The drop-down console: its scrollback, and the line being typed.

use std::collections::VecDeque;

use egui::{
    Color32, Event, FocusDirection, Frame, Id, Key, RichText, ScrollArea, TextEdit, TextStyle, Ui,
    text::{CCursor, CCursorRange},
    vec2,
};

use super::panels::theme;
use crate::{
    game::{Game, message::Message},
    session::help::Vocabulary,
};

const KEPT_LINES: usize = 1000;
/// The keys that are the console's own, and not its text field's.
const COMMAND_KEYS: [Key; 6] =
    [Key::Enter, Key::Tab, Key::ArrowUp, Key::ArrowDown, Key::PageUp, Key::PageDown];

/// The lines that have been typed, in this run and in earlier ones.
pub trait LineHistory {
    /// The oldest first.
    fn lines(&self) -> &[String];
    fn remember(&mut self, line: &str);
}

/// For a front end that stores nothing.
impl LineHistory for Vec<String> {
    fn lines(&self) -> &[String] {
        self
    }

    fn remember(&mut self, line: &str) {
        self.push(line.into());
    }
}

pub struct Console<'a> {
    state: State,
    /// In points, as it was last shown.
    pub height: f32,
    scrollback: VecDeque<(String, Color32)>,
    line: String,
    history: &'a mut dyn LineHistory,
    /// How far back in the history the line is.
    recalled: usize,
    command_key: Option<Key>,
    /// What was typed after a command key in the same frame, and must come after it.
    backlog: Vec<Event>,
    /// For the next frame: where the cursor goes, in characters, and how many pages to scroll back.
    cursor: Option<usize>,
    pages: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Shut,
    Open,
    /// It has yet to take what was typed before the key that shuts it.
    Closing,
}

impl<'a> Console<'a> {
    pub fn new(history: &'a mut dyn LineHistory) -> Self {
        let (scrollback, line, backlog) = Default::default();
        Self {
            state: State::Shut,
            height: 0.0,
            scrollback,
            line,
            history,
            recalled: 0,
            command_key: None,
            backlog,
            cursor: None,
            pages: 0.0,
        }
    }

    pub fn is_open(&self) -> bool {
        self.state == State::Open
    }

    pub fn is_shown(&self) -> bool {
        self.state != State::Shut
    }

    pub fn toggle(&mut self) {
        self.state = if self.is_open() { State::Closing } else { State::Open };
    }

    /// With the start of a line typed.
    pub fn open_with(&mut self, start: &str) {
        self.state = State::Open;
        self.set_line(start.into());
    }

    pub fn add(&mut self, message: &Message) {
        self.add_lines(&message.to_string(), theme::colour_of(message.tone));
    }

    pub fn echo(&mut self, line: &str) {
        self.add_lines(&format!("> {line}"), theme::ACCENT);
    }

    fn add_lines(&mut self, text: &str, colour: Color32) {
        self.scrollback.extend(text.split('\n').map(|line| (line.to_owned(), colour)));
        self.scrollback.drain(..self.scrollback.len().saturating_sub(KEPT_LINES));
    }

    /// Returns what has been entered.
    pub fn show(&mut self, ui: &mut Ui, height: f32, game: &Game) -> Option<String> {
        self.show_scrollback(ui, height);
        ui.separator();
        let cursor = self.show_line(ui);
        if self.state == State::Closing && self.backlog.is_empty() {
            self.state = State::Shut;
        }
        match self.command_key.take()? {
            Key::Enter => return self.enter(),
            Key::Tab => self.complete(game, cursor),
            Key::ArrowUp => self.recall(1),
            Key::ArrowDown => self.recall(-1),
            page => self.pages = if page == Key::PageUp { 1.0 } else { -1.0 },
        }
        None
    }

    /// Before any panel is shown, or one could take Tab or Enter for its own.
    pub fn take_keys(&mut self, ui: &mut Ui) {
        let is_anothers =
            ui.ctx().text_edit_focused() && !ui.memory(|memory| memory.has_focus(line_id()));
        if self.is_shown() && !is_anothers {
            self.command_key = self.take_command_key(ui);
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
    }

    fn take_command_key(&mut self, ui: &mut Ui) -> Option<Key> {
        let has_several_lines = self.line.contains('\n');
        let command = |event: &Event| match *event {
            Event::Key { key: Key::ArrowUp | Key::ArrowDown, .. } if has_several_lines => None,
            Event::Key { key, pressed: true, .. } => COMMAND_KEYS.contains(&key).then_some(key),
            _ => None,
        };
        ui.input_mut(|input| {
            input.events.splice(..0, self.backlog.drain(..));
            let (place, key) =
                input.events.iter().enumerate().find_map(|(at, it)| Some((at, command(it)?)))?;
            self.backlog = input.events.split_off(place + 1);
            input.events.pop();
            Some(key)
        })
    }

    fn show_scrollback(&mut self, ui: &mut Ui, height: f32) {
        let area = ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
        area.max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.style_mut().interaction.selectable_labels = true;
            for (line, colour) in &self.scrollback {
                ui.label(RichText::new(line).monospace().color(*colour));
            }
            if self.pages != 0.0 {
                ui.scroll_with_delta(vec2(0.0, std::mem::take(&mut self.pages) * 0.8 * height));
            }
        });
    }

    /// Returns where the cursor is, in bytes.
    fn show_line(&mut self, ui: &mut Ui) -> usize {
        let id = line_id();
        if let Some(cursor) = self.cursor.take() {
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(cursor))));
            state.store(ui.ctx(), id);
        }
        // A field of a panel keeps the keyboard while it is being typed in.
        if !ui.ctx().text_edit_focused() {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        // It has several rows only when several lines are pasted.
        let field =
            TextEdit::multiline(&mut self.line).id(id).desired_rows(1).desired_width(f32::INFINITY);
        let field = field.font(TextStyle::Monospace).frame(Frame::NONE).lock_focus(true);
        let output =
            field.hint_text("Tab completes a name or a file; `help` lists the commands").show(ui);
        let place = output
            .cursor_range
            .and_then(|range| self.line.char_indices().nth(range.primary.index.0));
        place.map_or(self.line.len(), |(byte, _)| byte)
    }

    fn set_line(&mut self, line: String) {
        self.cursor = Some(line.chars().count());
        self.line = line;
    }

    fn enter(&mut self) -> Option<String> {
        let line = std::mem::take(&mut self.line).trim().to_owned();
        self.recalled = 0;
        self.pages = -(KEPT_LINES as f32);
        line.lines().for_each(|line| self.history.remember(line));
        Some(line).filter(|line| !line.is_empty())
    }

    fn recall(&mut self, further: isize) {
        let lines = self.history.lines();
        self.recalled = self.recalled.saturating_add_signed(further).min(lines.len());
        self.set_line(lines.get(lines.len() - self.recalled).cloned().unwrap_or_default());
    }

    fn complete(&mut self, game: &Game, cursor: usize) {
        let (start, words) = Vocabulary::of(game).complete(&self.line[..cursor]);
        let Some(common) = words.iter().map(String::as_str).reduce(common_start) else { return };
        if common.len() >= cursor - start {
            let space = if words.len() == 1 && !common.ends_with('/') { " " } else { "" };
            let after = self.line.split_off(cursor);
            self.set_line(format!("{}{common}{space}", &self.line[..start]));
            self.line += &after;
        }
        if words.len() > 1 {
            self.add_lines(&words.join("  "), theme::QUIET);
        }
    }
}

fn line_id() -> Id {
    Id::new("console line")
}

fn common_start<'a>(a: &'a str, b: &'a str) -> &'a str {
    let shared = a.chars().zip(b.chars()).take_while(|(a, b)| a == b);
    &a[..shared.map(|(letter, _)| letter.len_utf8()).sum()]
}
