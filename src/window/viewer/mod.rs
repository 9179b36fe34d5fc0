//! A session as a window shows it: running in real time, and drawn with its panels.

mod input;

use std::time::Duration;

use glam::Vec2;

use super::{
    controls::Controls,
    free_camera, hint,
    pacer::Pacer,
    panels::{self, Toasts},
    terminal::{self, Terminal},
};
use crate::{
    game::{camera::Moment, message::Tone},
    level::objects::ObjectEntry,
    render::{Canvas, Lens, canvas::Colour, overlay::Sketch},
    session::{Observer, Session},
    sim::{BodyId, Input, Party, character::controls::PITCH_LIMIT},
};

/// How often the files are looked at for changes.
const POLL_INTERVAL: Duration = Duration::from_millis(250);

pub struct Viewer<'a> {
    pub session: Session,
    pub has_mouse: bool,
    /// In pixels of the frame.
    pub pointer: Vec2,
    observer: &'a mut dyn Observer,
    pacer: Pacer,
    controls: Controls,
    terminal: Terminal,
    toasts: Toasts,
    shows_hint: bool,
    picked: Option<Party>,
    furthest_step: usize,
    since_poll: Duration,
    /// Of the last frame.
    lens: Option<Lens>,
}

impl<'a> Viewer<'a> {
    pub fn new(mut session: Session, observer: &'a mut dyn Observer) -> Self {
        let (pointer, pacer, controls, toasts) = Default::default();
        let terminal = Terminal::new();
        session.is_attended = true;
        session.start_watching();
        Self {
            session,
            has_mouse: false,
            pointer,
            observer,
            pacer,
            controls,
            terminal,
            toasts,
            shows_hint: true,
            picked: None,
            furthest_step: 0,
            since_poll: Duration::ZERO,
            lens: None,
        }
    }

    /// Runs the ticks that this much real time is worth.
    pub fn advance(&mut self, elapsed: Duration) {
        if let Some(camera) = &mut self.session.viewpoint {
            free_camera::fly(camera, &mut self.controls, elapsed);
        }
        self.since_poll += elapsed;
        if self.since_poll >= POLL_INTERVAL {
            self.since_poll = Duration::ZERO;
            self.session.reload_if_saved();
        }
        self.session.pump();
        for _ in 0..self.pacer.ticks_due(elapsed, self.session.speed) {
            if self.session.wants_quit || (self.session.paused && !self.session.must_step()) {
                break;
            }
            let input = self.controls.take_input();
            self.session.tick(if self.session.viewpoint.is_some() {
                Input::default()
            } else {
                input
            });
            self.observer.ticked(&self.session);
            self.session.pump();
        }
        self.furthest_step = self.furthest_step.max(self.session.timeline.steps.len());
        self.toasts.age(elapsed);
        self.relay_messages();
    }

    fn relay_messages(&mut self) {
        let settling = self.session.game.world().tick < 60;
        for message in self.session.take_messages() {
            self.observer.hear(&message);
            self.terminal.add(&message);
            // What the level says of itself as it loads can wait in the console.
            if !self.terminal.is_open
                && message.text != self.session.caption
                && !(settling && message.is_remark())
            {
                let text = if message.tone == Tone::Caption {
                    panels::without_markup(&message.text)
                } else {
                    message.to_string()
                };
                self.toasts.add(&text, terminal::colour(message.tone));
                // The two share the bottom of the screen.
                self.shows_hint = false;
            }
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let game = &self.session.game;
        let player = game.world().player();
        // The mouse shows at once, before a tick has applied it.
        let look = if game.has_control()
            && player.is_alive()
            && !player.is_lying()
            && !self.session.is_busy()
        {
            self.controls.look
        } else {
            Vec2::ZERO
        };
        let tilt = (player.pitch + look.y).clamp(-PITCH_LIMIT, PITCH_LIMIT) - player.pitch;
        let moment = Moment {
            share: if self.session.paused { 1.0 } else { self.pacer.share() },
            turn: look.x,
            tilt,
        };
        let camera = self.session.viewpoint.unwrap_or_else(|| game.camera(moment));
        self.lens =
            Some(Lens::new(camera, game.view().field_of_view, canvas.width(), canvas.height()));

        let mut sketch = Sketch::default();
        match self.picked {
            Some(Party::Quad(quad)) => game
                .level()
                .quads()
                .all()
                .get(quad as usize)
                .into_iter()
                .for_each(|quad| sketch.patch(quad.corners, Colour::WHITE, 0.2)),
            Some(Party::Body(BodyId::Object(index))) => game
                .world()
                .objects
                .get(index)
                .into_iter()
                .for_each(|object| sketch.cuboid(&object.mesh_box(), Colour::WHITE)),
            _ => {}
        }
        let (is_dead, in_lab) = (!player.is_alive(), game.level().name == "lab");
        self.session.draw(canvas, camera, moment, sketch);

        panels::timeline(canvas, &self.session, self.furthest_step);
        if let Some((index, entry)) = self.picked_entry() {
            panels::inspector(canvas, &self.session.measurements(index), entry.script_id.is_some());
        }
        if is_dead {
            canvas.paragraph(
                canvas.height() / 3,
                "You are dead. Space respawns, Backspace rewinds, and Y says why.",
                Colour::YELLOW,
            );
        }
        if self.terminal.is_open {
            return self.terminal.draw(canvas);
        }
        let has_caption = !self.session.caption.is_empty();
        let above_toasts =
            self.toasts.draw(canvas, canvas.height() - if has_caption { 84 } else { 36 });
        if self.shows_hint && !has_caption {
            hint::draw(canvas, above_toasts, &self.session.loaded.bindings, in_lab);
        }
    }

    fn picked_entry(&self) -> Option<(usize, &ObjectEntry)> {
        let Some(Party::Body(BodyId::Object(index))) = self.picked else { return None };
        Some((
            index,
            self.session.game.level().objects.get(index).filter(|entry| entry.is_object())?,
        ))
    }
}

#[cfg(test)]
mod tests {
    use winit::keyboard::KeyCode;

    use super::*;
    use crate::{game::message::Message, session::Trust, testing::lab};

    struct Hashes(Vec<u64>);

    impl Observer for Hashes {
        fn hear(&mut self, _: &Message) {}

        fn ticked(&mut self, session: &Session) {
            self.0.push(session.game.hash());
        }
    }

    #[test]
    fn the_same_input_gives_the_same_hash_at_any_frame_rate_and_headless() {
        let lines = "chr_teleport 0 131\nsim_play 100 \"forward\" 0.05\nsim_play 20 \"forward jump\"\nchr_holdkey 0 stepleft 50\nsleep 120";
        let headless = lab().run(lines).session.game.hash();
        for frames_per_second in [20, 60, 144] {
            let (mut session, mut hashes) = (lab().session, Hashes(Vec::new()));
            session.enqueue("test", lines, Trust::User);
            let (mut viewer, mut canvas) = (Viewer::new(session, &mut hashes), Canvas::new(64, 36));
            for _ in 0..frames_per_second * 5 {
                viewer.advance(Duration::from_secs(1) / frames_per_second);
                viewer.draw(&mut canvas);
            }
            assert!(hashes.0.len().abs_diff(300) <= 1, "five seconds are 300 ticks");
            assert_eq!(hashes.0[239], headless, "at {frames_per_second} frames a second");
        }
    }

    #[test]
    fn a_tap_between_two_ticks_is_not_lost() {
        let mut hashes = Hashes(Vec::new());
        let mut viewer = Viewer::new(lab().session, &mut hashes);
        viewer.game_key(KeyCode::Space, true, false);
        viewer.game_key(KeyCode::Space, false, false);
        viewer.advance(Duration::from_millis(20));
        assert!(!viewer.session.game.world().player().on_ground());
    }
}
