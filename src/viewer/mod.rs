//! A session as a user sees it: running in real time, with the scene drawn in software and egui's
//! panels round it. It knows keys by name and time as it is told it, so any window can drive it.

mod console;
mod controls;
mod free_camera;
#[cfg(any(feature = "web", all(test, feature = "window")))]
pub mod hosting;
mod input;
mod key_names;
mod orbit;
mod pacer;
mod panels;
mod pointer;
mod shortcuts;
mod toasts;
mod verdicts;
mod workbench;

#[cfg(test)]
mod tests;

use std::time::Duration;

use glam::{Vec2, Vec3};

use self::{
    console::Console,
    controls::Controls,
    pacer::Pacer,
    toasts::Toasts,
    workbench::{Order, Voice, Workbench},
};
pub use self::{
    console::LineHistory,
    input::{Key, KeyState, Taker},
    key_names::key_name,
    panels::theme::apply as apply_theme,
};
use crate::{
    game::{
        Game,
        camera::Moment,
        message::{Message, Tone},
    },
    render::{
        Canvas, Lens,
        canvas::Colour,
        overlay::{Sketch, colour_of_body},
    },
    session::{Observer, Session, Trust},
    sim::{Input, TICKS_PER_SECOND, character::controls::PITCH_LIMIT},
};

pub struct Viewer<'a> {
    session: Session,
    observer: &'a mut dyn Observer,
    pacer: Pacer,
    controls: Controls,
    has_mouse: bool,
    console: Console<'a>,
    toasts: Toasts,
    bench: Workbench,
    /// The last one that was named.
    named_quad: Option<u32>,
    /// Whether a field of a panel has the keyboard.
    is_typing: bool,
    /// In egui's points: what the panels leave for the scene, and the pointer.
    scene: egui::Rect,
    pointer: egui::Pos2,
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
        Self::take_over(&mut session);
        Self {
            bench: Workbench::new(session.game()),
            session,
            observer,
            pacer: Pacer::default(),
            controls: Controls::default(),
            has_mouse: false,
            console: Console::new(history),
            toasts: Toasts::default(),
            named_quad: None,
            is_typing: false,
            scene: egui::Rect::ZERO,
            pointer: egui::Pos2::ZERO,
            lens: None,
        }
    }

    fn take_over(session: &mut Session) {
        session.attend();
        session.start_watching();
        session.do_chores_in_background();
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

    /// Where the canvas of [`Self::draw`] belongs, as [`Self::panels`] has last left it.
    pub fn scene(&self) -> egui::Rect {
        self.scene
    }

    /// Runs the ticks that this much real time is worth.
    pub fn advance(&mut self, elapsed: Duration) {
        let is_flying = self.is_flying();
        if let Some(camera) = self.session.display_mut().viewpoint.as_mut().filter(|_| is_flying) {
            free_camera::fly(camera, &mut self.controls, elapsed);
        }
        self.session.reload_once_settled(elapsed);
        let ticks = self.pacer.ticks_due(elapsed, self.session.pace().speed);
        // What the level says of itself as it is opened can wait in the console.
        let is_opening = self.session.timeline().length() < TICKS_PER_SECOND as usize;
        let is_news = |message: &Message| !(is_opening && message.is_remark());
        self.drive(is_news, |session, controls, relay| {
            let input = || {
                let input = controls.take_input();
                if is_flying { Input::default() } else { input }
            };
            session.run_for(ticks, input, relay);
        });
        self.bench.follow_with_camera(&mut self.session, elapsed);
        self.toasts.age(elapsed);
    }

    fn is_flying(&self) -> bool {
        self.session.display().viewpoint.is_some() && self.bench.orbit.is_none()
    }

    pub fn run(&mut self, line: &str) {
        self.obey(Order { line: line.into(), voice: Voice::Aloud });
    }

    fn obey(&mut self, Order { line, voice }: Order) {
        if voice != Voice::Silent {
            self.console.echo(&line);
            self.toasts.echo(&line);
        }
        self.observer.awaits(&line);
        let entries = self.session.game().home().level().objects.len();
        let is_news = |message: &Message| voice == Voice::Aloud || !message.is_output();
        self.drive(is_news, |session, _, relay| match line.contains('\n') {
            // In the queue, each waits for the one before it, as in a file.
            true => session.enqueue("", &line, Trust::User),
            false => session.type_line(&line, relay),
        });
        if self.session.game().home().level().objects.len() == entries + 1 {
            self.bench.choose(entries, false);
        }
    }

    fn obey_panels(&mut self) {
        for order in std::mem::take(&mut self.bench.orders) {
            self.obey(order);
        }
    }

    /// Something that no line has said.
    pub fn tell(&mut self, message: Message) {
        self.toasts.add(&message);
        self.console.add(&message);
        self.observer.hear(message);
    }

    /// All that the session says goes to the console, and what `is_news` goes on the screen too.
    fn drive(
        &mut self,
        is_news: impl Fn(&Message) -> bool,
        drive: impl FnOnce(&mut Session, &mut Controls, &mut Relay),
    ) {
        let mut relay = Relay { observer: self.observer, messages: Vec::new() };
        drive(&mut self.session, &mut self.controls, &mut relay);
        let is_trial = self.session.game().is_visiting() && self.session.is_busy();
        for message in relay.messages {
            let is_caption = message.tone == Tone::Output
                && (is_trial || message.text == self.session.display().caption);
            if is_news(&message) && !is_caption {
                self.toasts.add(&message);
            }
            self.console.add(&message);
            self.observer.hear(message);
        }
        self.bench.forget_what_is_gone(self.session.game());
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let preview = self.bench.preview(self.session.game());
        let (game, moment) = (preview.as_ref().unwrap_or(self.session.game()), self.moment());
        let camera = self.session.display().viewpoint.unwrap_or_else(|| game.camera(moment));
        self.lens = Some(Lens::for_picture(game, camera, canvas));
        let outlines = self.outlines(game, camera.eye);
        self.session.draw(canvas, preview.as_ref(), camera, moment, outlines);
    }

    /// Between two ticks, with the mouse's movement showing before a tick has applied it.
    fn moment(&self) -> Moment {
        let game = self.session.game();
        let player = game.world().player();
        let follows_mouse = game.has_control()
            && player.is_alive()
            && player.can_turn()
            && !player.is_in_a_film()
            && player.errand.is_none()
            && !self.session.is_busy();
        let look = if follows_mouse { self.controls.look } else { Vec2::ZERO };
        Moment {
            share: if self.session.pace().is_paused { 1.0 } else { self.pacer.share() },
            turn: look.x,
            tilt: (player.pitch + look.y).clamp(-PITCH_LIMIT, PITCH_LIMIT) - player.pitch,
        }
    }

    fn outlines(&self, game: &Game, eye: Vec3) -> Sketch {
        let mut sketch = Sketch::default();
        if let Some(quad) =
            self.named_quad.and_then(|it| game.level().quads().all().get(it as usize))
        {
            sketch.patch(quad.corners, Colour::WHITE, 0.2);
        }
        if game.is_visiting() || self.has_mouse {
            return sketch;
        }
        for &index in self.bench.chosen() {
            let Some(object) = game.world().objects.get(index) else { continue };
            sketch.cuboid(&object.mesh_box(), Colour::WHITE);
            if !game.view().show.object_shapes {
                sketch.sphere(object.body.tree().root, eye, colour_of_body(&object.body));
            }
            sketch.chosen.push(index);
        }
        sketch
    }
}
