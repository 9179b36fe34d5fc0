//! The system's window round a viewer: keys in, frames out.

#![expect(
    clippy::disallowed_types,
    clippy::disallowed_methods,
    reason = "a front end has the clock and the standard streams"
)]

mod destruction;
mod keys;
mod present;
mod screen;

use std::time::{Duration, Instant};

use glam::Vec2;
use winit::{
    application::ApplicationHandler,
    event::{DeviceEvent, DeviceId, MouseScrollDelta, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::WindowId,
};

use self::screen::Screen;
use crate::{session::Session, viewer::Viewer};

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
    last_frame: Instant,
    failure: Option<&'static str>,
    is_destroyed: bool,
}

/// Runs until the window is closed, and gives the session back.
pub fn play(viewer: Viewer) -> Result<Session, String> {
    // The libraries' own messages name files on the machine that built them.
    let explain = |failure: &str| format!("{failure}\n{HEADLESS}");
    let events = EventLoop::new().map_err(|_| explain(NO_DISPLAY))?;
    let mut app = App {
        viewer,
        screen: None,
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
        match event {
            WindowEvent::CloseRequested => self.viewer.ask_to_quit(),
            // Another program can destroy it without asking. Nothing may touch it after that.
            WindowEvent::Destroyed => {
                self.is_destroyed = true;
                return;
            }
            WindowEvent::DroppedFile(file) => self.viewer.file_dropped(&file),
            WindowEvent::Focused(false) => self.viewer.let_go(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                self.viewer.key(&keys::key(&event))
            }
            WindowEvent::MouseInput { state, button, .. } => {
                self.viewer.button(keys::button_name(button), state.is_pressed())
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, lines), .. } => {
                self.viewer.scroll(lines)
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(by), .. } => {
                self.viewer.scroll(by.y as f32 / 16.0)
            }
            WindowEvent::CursorMoved { position, .. } => {
                if let Some(pixel) = screen.pixel_at(position) {
                    self.viewer.pointer_moved(pixel);
                }
            }
            WindowEvent::RedrawRequested => {
                let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
                self.viewer.advance(elapsed);
                self.failure = screen.show(|canvas| self.viewer.draw(canvas)).err();
            }
            _ => {}
        }
        screen.hold_mouse(self.viewer.has_mouse());
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (x, y) } = event {
            self.viewer.mouse_moved(Vec2::new(x as f32, y as f32));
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
