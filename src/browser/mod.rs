//! The viewer in a web page: events and files in, pixels and downloads out. It names nothing of
//! JavaScript, which `tools/web` supplies, so it is tested like any other code. It is no part of the
//! public API.

mod catching_up;
mod dialogs;
mod dropped;
mod input;
mod link;
mod opening;
mod outputs;
mod painter;
mod protocol;
mod saves;
mod show;

#[cfg(test)]
mod tests;

use std::{io, ops::Range, sync::Arc, time::Duration};

use egui::{Context, OutputCommand, Rect};

pub use self::show::replay;
use self::{
    input::Input,
    opening::Pending,
    outputs::Downloads,
    painter::Painter,
    protocol::{Action, Dialog, Event, Reply, Request},
};
use crate::{
    files::{Files, MemoryFiles},
    format::text::one_line,
    game::message::{Message, Tone},
    render::Canvas,
    session::{Observer, Session, setup::Setup},
    viewer::{Viewer, apply_theme},
};

/// One thread draws the scene, so a larger one gets larger pixels.
const MOST_SCENE_PIXELS: f32 = 1280.0 * 720.0;

/// What the page does for the program. It cannot be asked to fetch anything.
pub trait Host: Send + Sync {
    /// Since any fixed moment.
    fn now(&self) -> Duration;
    /// A part of a file that the user has given, by the number that the page gave it.
    fn read(&self, file: u32, range: Range<u64>) -> io::Result<Vec<u8>>;
    /// Has the browser save a file.
    fn download(&self, name: &str, bytes: &[u8]);
    /// What is being done, and the share of it that is done, for if the frame takes long.
    fn progress(&self, task: &str, share: Option<f32>);
    /// A line of the console, for a screen reader.
    fn say(&self, text: &str);
}

/// All that a page runs.
pub struct App {
    host: Arc<dyn Host>,
    viewer: Viewer<'static>,
    /// Those of the running session.
    files: MemoryFiles,
    downloads: Downloads,
    pending: Option<Pending>,
    /// The game waits while there is one.
    dialog: Option<Dialog>,
    input: Input,
    context: Context,
    painter: Painter,
    canvas: Canvas,
    last_frame: Duration,
}

struct Listener(Arc<dyn Host>);

impl Observer for Listener {
    fn hear(&mut self, message: Message) {
        self.0.say(&message.to_string());
    }

    fn awaits(&mut self, line: &str) {
        self.0.progress(line, None);
    }
}

impl App {
    /// On the lab.
    pub fn new(host: Arc<dyn Host>) -> Result<Self, String> {
        let files = MemoryFiles::new();
        let lab = Setup::default().open(&Files::new(files.clone())).map_err(|it| it.to_string())?;
        let mut session = Session::new(&lab);
        session.welcome();
        // There is one of each for as long as the page lasts.
        let (listener, history) = (Box::new(Listener(host.clone())), Box::<Vec<String>>::default());
        let mut viewer = Viewer::new(session, Box::leak(listener), Box::leak(history));
        viewer.take_wish_for_files();
        let context = Context::default();
        apply_theme(&context);
        Ok(Self {
            last_frame: host.now(),
            host,
            viewer,
            files,
            downloads: Downloads::default(),
            pending: None,
            dialog: None,
            input: Input::default(),
            context,
            painter: Painter::default(),
            canvas: Canvas::new(1, 1),
        })
    }

    /// Takes a request and gives its reply, both as JSON (`tools/web/site/protocol.d.ts`).
    pub fn frame(&mut self, request: &str) -> serde_json::Result<String> {
        let Request { size, density, events } = serde_json::from_str(request)?;
        for event in events {
            self.take(event);
        }
        let now = self.host.now();
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.last_frame, now));
        self.catch_up();
        if self.dialog.is_none() {
            self.viewer.advance(elapsed);
        }
        let input = self.input.take(size, density, now);
        let output = self.context.run_ui(input, |ui| self.viewer.panels(ui));
        self.stay_open();
        if self.downloads.offer_new(&self.files, &*self.host) {
            self.note("the export is downloaded as a zip. Unpack it first; packing it takes OniSplit, on your computer");
        }

        let shapes = self.context.tessellate(output.shapes, output.pixels_per_point);
        let panels = [size[0], size[1]].map(|side| (side * density).round() as usize);
        let damage =
            self.painter.paint(shapes, output.textures_delta, panels, output.pixels_per_point);
        let place = self.draw_scene(self.viewer.scene() * self.context.zoom_factor());
        let copied =
            output.platform_output.commands.into_iter().find_map(|command| match command {
                OutputCommand::CopyText(text) => Some(text),
                _ => None,
            });
        let picks_files = self.viewer.take_wish_for_files();
        let session = self.viewer.session();
        serde_json::to_string(&Reply {
            level: one_line(&session.game().home().level().name),
            tick: session.timeline().steps().len(),
            hash: session.game().hash_text(),
            is_paused: session.pace().is_paused,
            place,
            scene: [self.canvas.width(), self.canvas.height()],
            panels,
            damage,
            cursor: input::css_cursor(output.platform_output.cursor_icon),
            has_mouse: self.viewer.has_mouse(),
            has_unexported_work: session.has_unexported_work(),
            picks_files,
            copied,
            dialog: self.dialog.as_ref(),
        })
    }

    /// Of the last frame, as RGBA.
    pub fn scene(&self) -> &[u8] {
        self.canvas.bytes()
    }

    /// Likewise the part of the panels that it has changed.
    pub fn panels(&self) -> Vec<u8> {
        self.painter.damaged_pixels()
    }

    fn take(&mut self, event: Event) {
        let outcome = match event {
            Event::Input { input } => return self.input.pass_on(input, &mut self.viewer),
            Event::Files { files } => self.take_files(dropped::mounted(&self.host, files)),
            Event::Link { text } => self.follow(&text),
            Event::Action { action } => self.act(action),
        };
        self.conclude(outcome);
    }

    fn conclude(&mut self, outcome: Result<(), String>) {
        if let Err(cause) = outcome {
            self.dialog = Some(dialogs::failure(&cause));
        }
        if self.dialog.is_some() {
            self.viewer.let_go();
        }
    }

    fn act(&mut self, action: Action) -> Result<(), String> {
        let (session, host) = (self.viewer.session(), &*self.host);
        self.dialog = None;
        match action {
            Action::Help => self.dialog = Some(dialogs::help()),
            Action::Reports => self.dialog = Some(dialogs::reports()),
            Action::Share => self.dialog = Some(dialogs::share(link::Link::of(&self.viewer)?)?),
            Action::Record => self.viewer.save_recording(),
            Action::Check => outputs::check_report(session, false, host),
            Action::Walk => outputs::check_report(session, true, host),
            Action::Test => outputs::test_report(session, host)?,
            Action::Lab => self.open_lab()?,
            Action::Level(number) => self.choose_level(number)?,
            Action::Proceed => self.proceed()?,
            Action::Cancel | Action::PickFiles | Action::PickFolder => self.cancel(),
        }
        Ok(())
    }

    /// Only the user can close a page.
    fn stay_open(&mut self) {
        if self.viewer.session().wants_quit() {
            self.viewer.session_mut().carry_on();
            self.note("to leave, close the page");
        }
    }

    fn note(&mut self, text: &str) {
        self.viewer.tell(Message { tone: Tone::Note, text: text.into() });
    }

    /// Returns its left, top, width and height on the page.
    fn draw_scene(&mut self, place: Rect) -> [f32; 4] {
        let place = Rect::from_min_max(place.min.floor(), place.max.ceil());
        let size = place.size().max(egui::Vec2::splat(1.0));
        let pixels = size * (MOST_SCENE_PIXELS / (size.x * size.y)).sqrt().min(1.0);
        if [self.canvas.width(), self.canvas.height()] != [pixels.x as i32, pixels.y as i32] {
            self.canvas = Canvas::new(pixels.x as u32, pixels.y as u32);
        }
        self.viewer.draw(&mut self.canvas);
        [place.left(), place.top(), size.x, size.y]
    }
}
