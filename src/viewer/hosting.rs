//! For a front end that outlives its levels, picks files itself, and passes a view on to others.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Viewer, panels::Tab, shortcuts, workbench::Workbench};
use crate::{
    game::{camera::Camera, message::Message},
    level::check_points,
    session::Session,
};

/// What is seen of a session that its recording does not hold.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Outlook {
    /// The eye and the direction of a camera that has left the player.
    camera: Option<[Vec3; 2]>,
    caption: String,
    chosen: Vec<usize>,
    tab: Tab,
}

impl Viewer<'_> {
    /// The console keeps what it shows, and gains what the session has `said` so far.
    pub fn replace_session(&mut self, mut session: Session, said: Vec<Message>) {
        self.let_go();
        Self::take_over(&mut session);
        self.bench = Workbench::new(session.game());
        self.take_wish_for_files();
        (self.session, self.named_quad, self.toasts) = (session, None, Default::default());
        for message in said {
            self.console.add(&message);
            self.observer.hear(message);
        }
    }

    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    /// Whether a panel has asked for files since the last call. Only after the first will one ask.
    pub fn take_wish_for_files(&mut self) -> bool {
        self.bench.wants_picker.replace(false) == Some(true)
    }

    pub fn save_recording(&mut self) {
        if let Some(line) = shortcuts::save_recording(&self.session) {
            self.run(&line);
        }
    }

    pub fn outlook(&self) -> Outlook {
        let display = self.session.display();
        Outlook {
            camera: display.viewpoint.map(|camera| [camera.eye, camera.forward]),
            caption: display.caption.clone(),
            chosen: self.bench.chosen().to_vec(),
            tab: self.bench.tab,
        }
    }

    /// It may be a stranger's, so what makes no sense is left out.
    pub fn adopt(&mut self, Outlook { camera, caption, mut chosen, tab }: Outlook) {
        const LONGEST_CAPTION: usize = 1000;
        let camera = camera.filter(|&points| check_points("", points).is_ok());
        let display = self.session.display_mut();
        display.viewpoint =
            camera.map(|[eye, forward]| Camera { eye, forward: forward.normalize_or(Vec3::Z) });
        display.caption = caption.chars().take(LONGEST_CAPTION).collect();
        chosen.truncate(self.session.game().home().level().objects.len());
        self.bench.choose_only(chosen);
        self.bench.forget_what_is_gone(self.session.game());
        self.bench.tab = tab;
    }
}
