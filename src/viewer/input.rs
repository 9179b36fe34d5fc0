//! What the viewer does about keys, clicks and the wheel.

use std::path::Path;

use glam::Vec2;

use super::{
    Viewer,
    controls::Controls,
    shortcuts::{self, Deed, Ray},
};
use crate::{
    game::{
        camera::Moment,
        message::{Message, Tone},
    },
    level::WORLD_LIMIT,
    render::canvas::Colour,
    session::bindings::Action,
};

const LEFT_BUTTON: &str = "mousebutton1";
const RIGHT_BUTTON: &str = "mousebutton2";

pub struct Key {
    /// As in `key_config.txt`, by its place on a US keyboard.
    pub name: String,
    /// What it types.
    pub text: String,
    pub state: KeyState,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeyState {
    Pressed,
    Repeated,
    Released,
}

impl Viewer<'_> {
    pub fn key(&mut self, key: &Key) {
        let is_down = key.state != KeyState::Released;
        if self.is_console_key(key) {
            if key.state == KeyState::Pressed {
                self.terminal.is_open = !self.terminal.is_open;
                self.let_go();
            }
        } else if key.name == "escape" && is_down {
            self.escape();
        } else if !self.terminal.is_open {
            self.game_key(key);
        } else if is_down && let Some(line) = self.terminal.key(key, self.session.game()) {
            self.run(&line);
        }
    }

    /// `button` is its name in `key_config.txt`.
    pub fn button(&mut self, button: &str, is_down: bool) {
        if self.has_mouse
            && let Some(Action::Play(action)) = self.action(button)
        {
            self.controls.set(action, is_down);
        } else if is_down && button == RIGHT_BUTTON {
            self.pick();
        } else if is_down && button == LEFT_BUTTON {
            self.pick();
            self.has_mouse |= !self.terminal.is_open && self.picked_entry().is_none();
            // A click that only takes the mouse should not leave the floor lit up.
            if self.has_mouse {
                self.picked = None;
            }
        }
    }

    pub fn mouse_moved(&mut self, counts: Vec2) {
        if self.has_mouse {
            let is_inverted = self.session.bindings().inverts_mouse();
            self.controls.mouse_moved(if is_inverted { counts.with_y(-counts.y) } else { counts });
        }
    }

    /// In pixels of the frame.
    pub fn pointer_moved(&mut self, to: Vec2) {
        self.pointer = to;
    }

    pub fn scroll(&mut self, lines: f32) {
        self.terminal.scroll((lines * 3.0) as isize);
    }

    pub fn file_dropped(&mut self, file: &Path) {
        self.session.show_mesh(file);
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
    }

    /// While the console is open, a letter that is bound to it is typed instead.
    fn is_console_key(&self, key: &Key) -> bool {
        let is_typing = self.terminal.is_open && !key.text.is_empty() && key.name != "grave";
        !is_typing && self.action(&key.name) == Some(Action::Console)
    }

    /// Backs out of one thing at a time.
    fn escape(&mut self) {
        if self.terminal.is_open {
            self.terminal.is_open = false;
        } else if !self.has_mouse && self.picked.is_some() {
            self.picked = None;
        } else if !self.has_mouse && self.session.is_busy() {
            self.session.stop_queue();
            self.run("sim_caption; cm_reset");
        }
        self.let_go();
    }

    fn game_key(&mut self, key: &Key) {
        if key.state != KeyState::Released && self.take_shortcut(key) {
            return;
        }
        if key.state != KeyState::Repeated
            && let Some(Action::Play(action)) = self.action(&key.name)
        {
            self.controls.set(action, key.state == KeyState::Pressed);
        }
    }

    /// Returns whether it has used the key up.
    fn take_shortcut(&mut self, key: &Key) -> bool {
        let Some(shortcut) = shortcuts::find(&key.name) else { return false };
        if key.state == KeyState::Repeated && !shortcut.repeats {
            return false;
        }
        // A bound key loses its shortcut, unless an object is picked or the player is dead.
        let game = self.session.game();
        let is_free = self.action(&key.name).is_none() || !game.world().player().is_alive();
        let line = match shortcut.deed {
            Deed::Edit(edit) => self
                .picked_entry()
                .zip(self.aim())
                .and_then(|((_, entry), aim)| edit(game, entry, aim)),
            _ if !is_free => None,
            Deed::Line(line) => line(&self.session),
            Deed::Toggle(name) => shortcuts::toggle(game, name),
            Deed::ShowKeys => {
                self.shows_hint = !self.shows_hint;
                return true;
            }
            Deed::FreeCamera => {
                let camera = game.camera(Moment::NOW);
                let viewpoint = &mut self.session.display_mut().viewpoint;
                *viewpoint = viewpoint.xor(Some(camera));
                return true;
            }
        };
        let Some(line) = line else { return false };
        self.run(&line);
        // These print nothing.
        if line.contains('=') || line.starts_with("sim_screenshot") {
            self.toasts.add(&line, Colour::GREY);
        }
        true
    }

    fn action(&self, key: &str) -> Option<Action> {
        self.session.bindings().action(key)
    }

    /// The ray under the pointer, or through the middle of the view if the mouse is held.
    fn aim(&self) -> Option<Ray> {
        let lens = self.lens.as_ref()?;
        let direction = if self.has_mouse { lens.camera.forward } else { lens.ray(self.pointer) };
        Some((lens.camera.eye, lens.camera.eye + direction * WORLD_LIMIT))
    }

    /// Names what is aimed at.
    fn pick(&mut self) {
        let Some((from, to)) = self.aim() else { return };
        let game = self.session.game();
        self.picked = game.first_seen(from, to).map(|seen| seen.other);
        if let Some(party) = self.picked {
            let message = Message { tone: Tone::Output, text: game.explain(party) };
            self.show(message);
        }
    }
}
