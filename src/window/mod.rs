//! The system's window round a viewer: keys in, frames out.

#![expect(
    clippy::disallowed_types,
    clippy::disallowed_methods,
    reason = "a front end has the clock and the standard streams"
)]

mod destruction;
mod keys;
mod motion;
mod painter;
mod present;
mod screen;

use std::time::{Duration, Instant};

use glam::Vec2;
use winit::{
    application::ApplicationHandler,
    error::EventLoopError,
    event::{DeviceEvent, DeviceId, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::WindowId,
};

use self::{motion::Motion, screen::Screen};
use crate::{
    session::Session,
    viewer::{KeyState, Taker, Viewer},
};

/// Where the display does not pace the frames, this does.
const SHORTEST_FRAME: Duration = Duration::from_micros(6900);

const NO_DISPLAY: &str = "there is no display to open a window on.
On Linux, run it from a desktop, with libX11, libXcursor, libXi and libxkbcommon-x11 installed.";
const NO_DRIVER: &str = "no graphics driver can show the window.
On Linux, install Vulkan: `apt install libvulkan1 mesa-vulkan-drivers`. Elsewhere, update the graphics driver.";
const HEADLESS: &str =
    "`onisim run` is the same console without a window, and `sim_screenshot` takes pictures there.";

struct App<'a> {
    viewer: Viewer<'a>,
    screen: Option<Screen>,
    motion: Motion,
    /// Whether Cmd is held, on a Mac.
    has_command_key: bool,
    last_frame: Instant,
    failure: Option<&'static str>,
    is_destroyed: bool,
}

/// Runs until the window is closed, and gives the session back.
pub fn play(viewer: Viewer) -> Result<Session, String> {
    // The libraries' own messages name files on the machine that built them.
    let explain = |failure: &str| format!("{failure}\n{HEADLESS}");
    let events = event_loop().map_err(|_| explain(NO_DISPLAY))?;
    let mut app = App {
        viewer,
        screen: None,
        motion: Motion::default(),
        has_command_key: false,
        last_frame: Instant::now(),
        failure: None,
        is_destroyed: false,
    };
    let touch_window = |app: &App| app.screen.iter().for_each(Screen::touch);
    match destruction::survive(&mut app, |app| events.run_app(app), touch_window) {
        Ok(outcome) => outcome.map_err(|_| explain(NO_DISPLAY))?,
        Err(destruction::Destroyed) => app.is_destroyed = true,
    }
    if app.is_destroyed {
        // Dropping it would touch the window again.
        std::mem::forget(app.screen);
        app.viewer.end_unasked();
    } else if let Some(failure) = app.failure {
        return Err(explain(failure));
    }
    Ok(app.viewer.into_session())
}

fn event_loop() -> Result<EventLoop<()>, EventLoopError> {
    let mut builder = EventLoop::builder();
    // The usual menu's Quit would end the program without asking about edits.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    builder.build()
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.screen.is_none() {
            match Screen::open(events, &self.viewer.session().game().level().name) {
                Ok(screen) => (self.screen, self.last_frame) = (Some(screen), Instant::now()),
                Err(failure) => self.failure = Some(failure),
            }
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else { return };
        let viewer = &mut self.viewer;
        let mut is_for_panels = true;
        match &event {
            WindowEvent::CloseRequested => viewer.ask_to_quit(),
            // Another program can destroy it without asking. Nothing may touch it after that.
            WindowEvent::Destroyed => {
                self.is_destroyed = true;
                return;
            }
            WindowEvent::DroppedFile(file) => viewer.file_dropped(file),
            WindowEvent::Focused(false) => viewer.let_go(),
            WindowEvent::ModifiersChanged(keys) => {
                self.has_command_key = cfg!(target_os = "macos") && keys.state().super_key();
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                let key = keys::key(event);
                if self.has_command_key && key.text == "q" && key.state == KeyState::Pressed {
                    viewer.ask_to_quit();
                } else if viewer.key(&key) == Taker::Game {
                    screen.reset_dead_keys();
                    is_for_panels = false;
                }
            }
            WindowEvent::MouseInput { state, button, .. } => {
                is_for_panels = !(viewer.has_mouse() && state.is_pressed());
                viewer.button(keys::button_name(*button), state.is_pressed());
            }
            WindowEvent::CursorMoved { position, .. } => {
                viewer.mouse_moved(
                    self.motion.of_pointer(Vec2::new(position.x as f32, position.y as f32)),
                );
            }
            WindowEvent::RedrawRequested => {
                viewer.advance(std::mem::replace(&mut self.last_frame, Instant::now()).elapsed());
                self.failure = screen.show(viewer).err();
            }
            _ => {}
        }
        if is_for_panels {
            screen.tell_panels(&event);
        }
        screen.hold_mouse(self.viewer.has_mouse());
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (x, y) } = event {
            self.viewer.mouse_moved(self.motion.of_report(Vec2::new(x as f32, y as f32)));
        }
    }

    /// A Mac's Dock can end the program without asking, and the loop then never returns.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if !self.viewer.session().wants_quit() && !self.is_destroyed && self.failure.is_none() {
            self.viewer.end_unasked();
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.failure.is_some() || self.is_destroyed || self.viewer.session().wants_quit() {
            return events.exit();
        }
        let due = self.last_frame + SHORTEST_FRAME;
        if let Some(screen) = self.screen.as_ref().filter(|_| Instant::now() >= due) {
            screen.request_redraw();
        }
        events.set_control_flow(ControlFlow::WaitUntil(
            due.max(Instant::now() + Duration::from_millis(1)),
        ));
    }
}
