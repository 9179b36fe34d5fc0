//! A session as a user sees it: running in real time, and drawn with its panels. It knows keys by
//! name and time as it is told it, so any window, or a test, can drive it.

mod controls;
mod free_camera;
mod hint;
mod input;
mod pacer;
mod panels;
mod shortcuts;
mod terminal;

#[cfg(test)]
mod tests;

use std::time::Duration;

use glam::Vec2;

use self::{controls::Controls, pacer::Pacer, panels::Toasts, terminal::Terminal};
pub use self::{
    input::{Key, KeyState},
    terminal::LineHistory,
};
use crate::{
    game::{
        camera::Moment,
        message::{Message, Tone},
    },
    level::objects::ObjectEntry,
    render::{Canvas, Lens, canvas::Colour, overlay::Sketch},
    session::{Observer, Session},
    sim::{BodyId, Input, Party, TICKS_PER_SECOND, character::controls::PITCH_LIMIT},
};

pub struct Viewer<'a> {
    session: Session,
    observer: &'a mut dyn Observer,
    pacer: Pacer,
    controls: Controls,
    has_mouse: bool,
    /// In pixels of the frame.
    pointer: Vec2,
    terminal: Terminal<'a>,
    toasts: Toasts,
    shows_hint: bool,
    picked: Option<Party>,
    /// How far the timeline has reached, before any rewinding.
    furthest_step: usize,
    /// Of the last frame.
    lens: Option<Lens>,
}

/// Passes ticks on at once, and holds messages until the session is free to be looked at.
struct Relay<'a> {
    observer: &'a mut dyn Observer,
    messages: Vec<Message>,
}

impl Observer for Relay<'_> {
    fn hear(&mut self, message: Message) {
        self.messages.push(message);
    }

    fn ticked(&mut self, session: &Session) {
        self.observer.ticked(session);
    }
}

impl<'a> Viewer<'a> {
    pub fn new(
        mut session: Session,
        observer: &'a mut dyn Observer,
        history: &'a mut dyn LineHistory,
    ) -> Self {
        session.attend();
        session.start_watching();
        Self {
            session,
            observer,
            pacer: Pacer::default(),
            controls: Controls::default(),
            has_mouse: false,
            pointer: Vec2::ZERO,
            terminal: Terminal::new(history),
            toasts: Toasts::default(),
            shows_hint: true,
            picked: None,
            furthest_step: 0,
            lens: None,
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn into_session(self) -> Session {
        self.session
    }

    /// Whether the mouse should be hidden and held, for looking about.
    pub fn has_mouse(&self) -> bool {
        self.has_mouse
    }

    /// Runs the ticks that this much real time is worth.
    pub fn advance(&mut self, elapsed: Duration) {
        let viewpoint = &mut self.session.display_mut().viewpoint;
        let is_flying = viewpoint.is_some();
        if let Some(camera) = viewpoint {
            free_camera::fly(camera, &mut self.controls, elapsed);
        }
        self.session.reload_once_settled(elapsed);
        let ticks = self.pacer.ticks_due(elapsed, self.session.pace().speed);
        self.drive(|session, controls, relay| {
            let input = || {
                let input = controls.take_input();
                if is_flying { Input::default() } else { input }
            };
            session.run_for(ticks, input, relay);
        });
        self.toasts.age(elapsed);
    }

    fn run(&mut self, line: &str) {
        self.terminal.add_line(format!("> {line}"), Colour::GREY);
        self.drive(|session, _, relay| session.type_line(line, relay));
    }

    fn drive(&mut self, drive: impl FnOnce(&mut Session, &mut Controls, &mut Relay)) {
        let mut relay = Relay { observer: self.observer, messages: Vec::new() };
        drive(&mut self.session, &mut self.controls, &mut relay);
        for message in relay.messages {
            self.show(message);
        }
        self.furthest_step = self.furthest_step.max(self.session.timeline().steps().len());
    }

    fn show(&mut self, message: Message) {
        self.terminal.add(&message);
        // What the level says of itself as it is opened can wait in the console.
        let is_opening = self.furthest_step < TICKS_PER_SECOND as usize && message.is_remark();
        let is_on_screen = self.terminal.is_open || message.text == self.session.display().caption;
        if !is_opening && !is_on_screen {
            let text = match message.tone {
                Tone::Caption => panels::without_markup(&message.text),
                _ => message.to_string(),
            };
            self.toasts.add(&text, terminal::colour(message.tone));
            // The two share the bottom of the screen.
            self.shows_hint = false;
        }
        self.observer.hear(message);
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let (game, moment) = (self.session.game(), self.moment());
        let camera = self.session.display().viewpoint.unwrap_or_else(|| game.camera(moment));
        let field_of_view = game.view().field_of_view;
        self.lens = Some(Lens::new(camera, field_of_view, canvas.width(), canvas.height()));
        self.session.draw(canvas, camera, moment, self.outline_of_picked());
        self.draw_panels(canvas);
    }

    /// Between two ticks, with the mouse's movement showing before a tick has applied it.
    fn moment(&self) -> Moment {
        let game = self.session.game();
        let player = game.world().player();
        let follows_mouse = game.has_control()
            && player.is_alive()
            && !player.is_lying()
            && !self.session.is_busy();
        let look = if follows_mouse { self.controls.look } else { Vec2::ZERO };
        Moment {
            share: if self.session.pace().is_paused { 1.0 } else { self.pacer.share() },
            turn: look.x,
            tilt: (player.pitch + look.y).clamp(-PITCH_LIMIT, PITCH_LIMIT) - player.pitch,
        }
    }

    fn outline_of_picked(&self) -> Sketch {
        let (game, mut sketch) = (self.session.game(), Sketch::default());
        if let Some(Party::Quad(index)) = self.picked
            && let Some(quad) = game.level().quads().all().get(index as usize)
        {
            sketch.patch(quad.corners, Colour::WHITE, 0.2);
        }
        if let Some(Party::Body(BodyId::Object(index))) = self.picked
            && let Some(object) = game.world().objects.get(index)
        {
            sketch.cuboid(&object.mesh_box(), Colour::WHITE);
        }
        sketch
    }

    fn draw_panels(&self, canvas: &mut Canvas) {
        let (session, game) = (&self.session, self.session.game());
        panels::timeline(canvas, session, self.furthest_step);
        if let Some((index, entry)) = self.picked_entry() {
            panels::inspector(canvas, &game.measurements(index), entry.script_id.is_some());
        }
        if !game.world().player().is_alive() {
            let text = "You are dead. Space respawns, Backspace rewinds, and Y says why.";
            canvas.paragraph(canvas.height() / 3, text, Colour::YELLOW);
        }
        if self.terminal.is_open {
            return self.terminal.draw(canvas);
        }
        let has_caption = !session.display().caption.is_empty();
        let bottom = canvas.height() - if has_caption { 84 } else { 36 };
        let above_toasts = self.toasts.draw(canvas, bottom);
        if self.shows_hint && !has_caption {
            hint::draw(canvas, above_toasts, session.bindings(), session.source().is_built_in());
        }
    }

    fn picked_entry(&self) -> Option<(usize, &ObjectEntry)> {
        let Some(Party::Body(BodyId::Object(index))) = self.picked else { return None };
        let entry = self.session.game().level().objects.get(index)?;
        entry.is_object().then_some((index, entry))
    }
}
