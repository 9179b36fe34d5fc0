//! What the viewer does about keys, and about the mouse while it holds it.

use std::path::Path;

use glam::{Vec2, Vec3};

use super::{
    Viewer,
    controls::Controls,
    shortcuts::{self, Deed, Shortcut},
    workbench::{Grip, Voice},
};
use crate::{
    bsl,
    document::{edit::Field, inputs::loose},
    game::{
        camera::Moment,
        message::{Message, Tone},
    },
    session::bindings::Action,
};

const RIGHT_BUTTON: &str = "mousebutton2";

pub struct Key {
    /// As in `key_config.txt`, by its place on a US keyboard.
    pub name: String,
    /// What it types. A dead key types nothing.
    pub text: String,
    pub state: KeyState,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeyState {
    Pressed,
    Repeated,
    Released,
}

/// Who a key is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Taker {
    /// The viewer has used it up, so a dead key must not change the next letter.
    Game,
    /// It must be passed on to egui.
    Panels,
}

impl Viewer<'_> {
    pub fn key(&mut self, key: &Key) -> Taker {
        let is_typing = self.is_typing || self.console.is_open();
        if key.state == KeyState::Released {
            self.game_key(key);
            return Taker::Panels;
        }
        if self.is_console_key(key, is_typing) {
            if key.state == KeyState::Pressed {
                self.console.toggle();
                self.let_go();
            }
        } else if key.name == "escape" && !self.is_typing {
            self.escape();
        } else if is_typing {
            return Taker::Panels;
        } else {
            self.game_key(key);
        }
        Taker::Game
    }

    /// `button` is its name in `key_config.txt`. A free mouse's buttons are egui's.
    pub fn button(&mut self, button: &str, is_down: bool) {
        match self.action(button) {
            _ if !self.has_mouse => {}
            Some(Action::Play(action)) => self.controls.set(action, is_down),
            _ if is_down && button == RIGHT_BUTTON => self.name_what_is_aimed_at(),
            _ => {}
        }
    }

    pub fn mouse_moved(&mut self, counts: Vec2) {
        if self.has_mouse {
            let is_inverted = self.session.bindings().inverts_mouse();
            self.controls.mouse_moved(if is_inverted { counts.with_y(-counts.y) } else { counts });
        }
    }

    /// A mesh, or a folder of them. The line says what is wrong with anything else.
    pub fn file_dropped(&mut self, path: &Path) {
        let meshes =
            loose::meshes(self.session.files(), path).ok().filter(|found| !found.is_empty());
        for file in meshes.unwrap_or_else(|| vec![path.to_owned()]) {
            match bsl::quoted(&file.to_string_lossy()) {
                Ok(file) => self.bench.order_at_home(
                    self.session.game(),
                    &format!("sim_spawn {file}"),
                    Voice::Brief,
                ),
                Err(cause) => self
                    .toasts
                    .add(&Message { tone: Tone::Failure, text: format!("error: {cause}") }),
            }
            self.obey_panels();
        }
    }

    pub fn ask_to_quit(&mut self) {
        self.run("quit");
    }

    /// For a window that has gone with no chance to ask. Work that is not exported is recorded.
    pub fn end_unasked(&mut self) {
        if self.session.has_unexported_work()
            && let Some(line) = shortcuts::save_recording(&self.session)
        {
            self.run(&line);
        }
    }

    /// Releases the mouse and every key.
    pub fn let_go(&mut self) {
        self.has_mouse = false;
        self.controls = Controls::default();
        self.bench.let_go(self.session.game(), |grip| grip != Grip::Pointer);
        self.obey_panels();
    }

    /// On some layouts that key types a quote or a digit, which a line needs; Esc shuts it there.
    fn is_console_key(&self, key: &Key, is_typing: bool) -> bool {
        let is_needed = key.text.chars().any(|it| it.is_ascii_graphic() && !"`~^|".contains(it));
        let is_letter = key.text.chars().any(char::is_alphabetic);
        !(is_typing && (is_needed || is_letter)) && self.action(&key.name) == Some(Action::Console)
    }

    /// Backs out of one thing at a time.
    fn escape(&mut self) {
        let game = self.session.game();
        if self.console.is_open() {
            self.console.toggle();
        } else if self.has_mouse || self.bench.drop_draft() {
            self.has_mouse = false;
        } else if self.bench.shows_keys {
            self.bench.shows_keys = false;
        } else if game.is_visiting() {
            self.run("sim_leave");
        } else if !self.bench.chosen().is_empty() || self.named_quad.is_some() {
            self.bench.choose_only([]);
            self.named_quad = None;
        } else if self.session.is_busy() || !game.follows_the_player() {
            self.session.stop_queue();
            self.run("sim_caption; cm_reset");
        }
        self.let_go();
    }

    fn game_key(&mut self, key: &Key) {
        if key.state == KeyState::Released {
            self.bench.let_go(
                self.session.game(),
                |grip| matches!(grip, Grip::Key(held) if held == key.name),
            );
        }
        let shortcut = shortcuts::find(&key.name).filter(|shortcut| match key.state {
            KeyState::Pressed => true,
            KeyState::Repeated => shortcut.repeats,
            KeyState::Released => false,
        });
        let is_used_up = shortcut.is_some_and(|shortcut| self.take_shortcut(shortcut).is_some());
        self.obey_panels();
        if !is_used_up
            && key.state != KeyState::Repeated
            && let Some(Action::Play(action)) = self.action(&key.name)
        {
            self.controls.set(action, key.state == KeyState::Pressed);
        }
    }

    /// Nothing if it does not apply now.
    fn take_shortcut(&mut self, shortcut: &'static Shortcut) -> Option<()> {
        // A bound key loses its shortcut, unless an object is chosen or the player is dead.
        let (game, aim) = (self.session.game(), self.aim());
        let is_free = self.action(shortcut.key).is_none() || !game.world().player().is_alive();
        let edited = self.bench.ids(game).filter(|_| !self.has_mouse);
        match shortcut.deed {
            Deed::Nudge(step) => {
                let so_far = if let Some(&Field::Move(offset)) = self.bench.draft() {
                    offset
                } else {
                    Vec3::ZERO
                };
                let field = edited.and(Some(Field::Move((so_far + step(aim?)).round() + 0.0)))?;
                self.bench.sketch_edit(game, field, Grip::Key(shortcut.key));
            }
            Deed::Edit(line) => {
                let line = line(game.home(), &edited?, self.bench.first_chosen(game)?.1, aim?)?;
                self.bench.order_at_home(game, &line, Voice::Brief);
            }
            _ if !is_free => return None,
            Deed::Line(line) => self.bench.order(line(&self.session)?, Voice::Aloud),
            Deed::Toggle(name) => self.bench.order(shortcuts::toggle(game, name)?, Voice::Aloud),
            Deed::ShowKeys => self.bench.shows_keys = !self.bench.shows_keys,
            Deed::ShowPanels => {
                self.bench.is_open = !self.bench.is_open || self.has_mouse;
                self.has_mouse = false;
            }
            Deed::Orbit if self.bench.orbit.is_some() => self.bench.end_orbit(),
            Deed::Orbit => self.bench.start_orbit(&self.session, true),
            Deed::FreeCamera => {
                let from =
                    self.session.display().viewpoint.unwrap_or_else(|| game.camera(Moment::NOW));
                let viewpoint = Some(from).filter(|_| !self.is_flying());
                self.session.display_mut().viewpoint = viewpoint;
                self.bench.orbit = None;
            }
        }
        Some(())
    }

    fn action(&self, key: &str) -> Option<Action> {
        self.session.bindings().action(key)
    }
}
