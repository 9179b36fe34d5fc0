//! What the viewer does about keys, clicks and the wheel.

use glam::{Vec2, Vec3};
use winit::{
    event::{KeyEvent, MouseButton},
    keyboard::{KeyCode, PhysicalKey},
};

use super::Viewer;
use crate::{
    game::camera::Moment,
    level::WORLD_LIMIT,
    render::canvas::Colour,
    session::bindings::Action,
    window::{
        controls::{Controls, button_name, key_name},
        shortcuts,
    },
};

impl Viewer<'_> {
    /// The ends of the ray under the pointer, or through the middle of the view if the mouse is held.
    fn aim(&self) -> Option<(Vec3, Vec3)> {
        let lens = self.lens.as_ref()?;
        let direction = if self.has_mouse { lens.camera.forward } else { lens.ray(self.pointer) };
        Some((lens.camera.eye, lens.camera.eye + direction * WORLD_LIMIT))
    }

    fn run(&mut self, line: &str) {
        self.terminal.add_line(format!("> {line}"), Colour::GREY);
        self.session.type_line(line);
        self.relay_messages();
    }

    /// Releases the mouse and every key.
    pub fn let_go(&mut self) {
        (self.has_mouse, self.controls) = (false, Controls::default());
    }

    pub fn key(&mut self, event: &KeyEvent) {
        let code = if let PhysicalKey::Code(code) = event.physical_key { Some(code) } else { None };
        let down = event.state.is_pressed();
        let is_typing =
            self.terminal.is_open && event.text.is_some() && code != Some(KeyCode::Backquote);
        let is_console_key = !is_typing
            && code.and_then(|code| self.action(&key_name(code))) == Some(Action::Console);
        match code {
            _ if is_console_key && down && !event.repeat => {
                self.terminal.is_open = !self.terminal.is_open;
                self.let_go();
            }
            _ if is_console_key => {}
            Some(KeyCode::Escape) if down => self.escape(),
            _ if self.terminal.is_open && down => {
                if let Some(line) = self.terminal.key(
                    code,
                    event.text.as_deref().unwrap_or_default(),
                    &self.session,
                ) {
                    self.run(&line);
                }
            }
            Some(code) if !self.terminal.is_open => self.game_key(code, down, event.repeat),
            _ => {}
        }
    }

    /// Backs out of one thing at a time.
    fn escape(&mut self) {
        if !std::mem::take(&mut self.terminal.is_open)
            && !self.has_mouse
            && self.picked.take().is_none()
            && self.session.is_busy()
        {
            self.session.stop_queue();
            self.run("sim_caption; cm_reset");
        }
        self.let_go();
    }

    pub(super) fn game_key(&mut self, code: KeyCode, down: bool, repeat: bool) {
        let bound = self.action(&key_name(code));
        if down && (!repeat || shortcuts::repeats(code)) {
            let edit = self.picked_entry().zip(self.aim()).and_then(|((_, entry), aim)| {
                shortcuts::edit_for(code, entry, &self.session.game, aim)
            });
            let is_dead = !self.session.game.world().player().is_alive();
            let is_free = bound.is_none() || is_dead;
            if let Some(line) =
                edit.or_else(|| shortcuts::line_for(code, &mut self.session).filter(|_| is_free))
            {
                self.run(&line);
                if line.contains('=') || line.starts_with("sim_screenshot") {
                    self.toasts.add(&line, Colour::GREY);
                }
                return;
            }
            match code {
                _ if !is_free => {}
                KeyCode::F1 => self.shows_hint = !self.shows_hint,
                KeyCode::Enter => {
                    self.session.viewpoint =
                        self.session.viewpoint.xor(Some(self.session.game.camera(Moment::NOW)))
                }
                _ => {}
            }
        }
        if let Some(Action::Play(action)) = bound.filter(|_| !repeat) {
            self.controls.set(action, down);
        }
    }

    fn action(&self, key: &str) -> Option<Action> {
        self.session.loaded.bindings.action(key)
    }

    pub fn button(&mut self, button: MouseButton, down: bool) {
        match (button, self.action(button_name(button))) {
            (_, Some(Action::Play(action))) if self.has_mouse => self.controls.set(action, down),
            (MouseButton::Left | MouseButton::Right, _) if down => {
                self.pick();
                self.has_mouse |= button == MouseButton::Left
                    && !self.terminal.is_open
                    && self.picked_entry().is_none();
                // A click that only takes the mouse should not leave the floor lit up.
                self.picked =
                    self.picked.filter(|_| button == MouseButton::Right || !self.has_mouse);
            }
            _ => {}
        }
    }

    /// Names what is under the pointer, or in the middle of the view if the mouse is held.
    fn pick(&mut self) {
        let Some((from, to)) = self.aim() else { return };
        let game = &mut self.session.game;
        self.picked = game.first_seen(from, to).map(|seen| seen.other);
        if let Some(party) = self.picked {
            game.print(game.explain(party));
        }
    }

    pub fn mouse_moved(&mut self, counts: Vec2) {
        if self.has_mouse {
            let is_inverted = self.session.loaded.bindings.inverts_mouse();
            self.controls.mouse_moved(if is_inverted { counts.with_y(-counts.y) } else { counts });
        }
    }

    pub fn scroll(&mut self, lines: f32) {
        self.terminal.scroll((lines * 3.0) as isize);
    }
}
