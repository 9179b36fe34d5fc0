//! The window: keys in, frames out. Whatever a key changes in the game, it changes by a tick's
//! input or by a console line, so that a recording holds it.

mod controls;
mod free_camera;
mod hint;
mod pacer;
mod panels;
mod shortcuts;
mod terminal;
mod viewer;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use glam::Vec2;
use pixels::{Pixels, PixelsBuilder, SurfaceTexture};
use winit::{
    application::ApplicationHandler,
    dpi::{LogicalSize, PhysicalSize},
    event::{DeviceEvent, DeviceId, MouseScrollDelta, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::{CursorGrabMode, Window, WindowId},
};

use self::viewer::Viewer;
use crate::{
    console::{Audience, Session},
    format::text::printable,
    render::Canvas,
};

/// A larger window gets larger pixels, so that the frame rate holds and text stays readable.
const TALLEST_FRAME: u32 = 900;
/// Where the display does not pace the frames, this does.
const SHORTEST_FRAME: Duration = Duration::from_micros(6900);

const NO_DISPLAY: &str = "there is no display to open a window on.
On Linux, run it from a desktop, with libX11, libXcursor, libXi and libxkbcommon-x11 installed.";
const NO_DRIVER: &str = "no graphics driver can show the window.
On Linux, install Vulkan: `apt install libvulkan1 mesa-vulkan-drivers`. Elsewhere, update the graphics driver.";
const HEADLESS: &str =
    "`onisim run` is the same console without a window, and `sim_screenshot` takes pictures there.";

struct Screen {
    window: Arc<Window>,
    pixels: Pixels<'static>,
    canvas: Canvas,
    has_mouse: bool,
}

struct App<'a> {
    viewer: Viewer<'a>,
    screen: Option<Screen>,
    last_frame: Instant,
    failure: Option<&'static str>,
}

/// Runs until the window is closed, and gives the session back.
pub fn play(session: Session, audience: &mut dyn Audience) -> Result<Session, String> {
    // The libraries' own messages name files on the machine that built them.
    let explain = |failure: &str| format!("{failure}\n{HEADLESS}");
    let events = EventLoop::new().map_err(|_| explain(NO_DISPLAY))?;
    let mut app = App {
        viewer: Viewer::new(session, audience),
        screen: None,
        last_frame: Instant::now(),
        failure: None,
    };
    events.run_app(&mut app).map_err(|_| explain(NO_DISPLAY))?;
    app.failure.map_or(Ok(app.viewer.session), |failure| Err(explain(failure)))
}

impl Screen {
    fn open(events: &ActiveEventLoop, level: &str) -> Result<Self, &'static str> {
        let attributes = Window::default_attributes()
            .with_title(format!("onisim: {}", printable(level)))
            .with_inner_size(LogicalSize::new(960, 540))
            .with_min_inner_size(LogicalSize::new(320, 180));
        let window = Arc::new(events.create_window(attributes).map_err(|_| NO_DISPLAY)?);
        let size = window.inner_size();
        let surface = SurfaceTexture::new(size.width.max(1), size.height.max(1), window.clone());
        let pixels = PixelsBuilder::new(1, 1, surface).build().map_err(|_| NO_DRIVER)?;
        let mut screen = Self { window, pixels, canvas: Canvas::new(1, 1), has_mouse: false };
        screen.resize(size)?;
        Ok(screen)
    }

    fn resize(
        &mut self,
        PhysicalSize { width, height }: PhysicalSize<u32>,
    ) -> Result<(), &'static str> {
        let scale = height.div_ceil(TALLEST_FRAME).max(self.window.scale_factor() as u32).max(1);
        if width >= scale && height >= scale {
            self.canvas = Canvas::new(width / scale, height / scale);
            self.pixels.resize_surface(width, height).map_err(|_| NO_DRIVER)?;
            self.pixels.resize_buffer(width / scale, height / scale).map_err(|_| NO_DRIVER)?;
        }
        Ok(())
    }

    fn hold_mouse(&mut self, hold: bool) {
        if std::mem::replace(&mut self.has_mouse, hold) != hold {
            // X11 can only confine the pointer, and macOS can only lock it.
            let modes = if hold {
                [CursorGrabMode::Locked, CursorGrabMode::Confined]
            } else {
                [CursorGrabMode::None; 2]
            };
            _ = self
                .window
                .set_cursor_grab(modes[0])
                .or_else(|_| self.window.set_cursor_grab(modes[1]));
            self.window.set_cursor_visible(!hold);
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.screen.is_none() {
            match Screen::open(events, &self.viewer.session.game.level.name) {
                Ok(screen) => (self.screen, self.last_frame) = (Some(screen), Instant::now()),
                Err(failure) => self.failure = Some(failure),
            }
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else { return };
        match event {
            WindowEvent::CloseRequested => self.viewer.session.type_line("quit"),
            WindowEvent::DroppedFile(file) => self.viewer.session.show_mesh(&file),
            WindowEvent::Resized(size) => self.failure = screen.resize(size).err(),
            WindowEvent::Focused(false) => self.viewer.let_go(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                self.viewer.key(&event)
            }
            WindowEvent::MouseInput { state, button, .. } => {
                self.viewer.button(button, state.is_pressed())
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, lines), .. } => {
                self.viewer.scroll(lines)
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(by), .. } => {
                self.viewer.scroll(by.y as f32 / 16.0)
            }
            WindowEvent::CursorMoved { position, .. } => {
                let pixel = screen
                    .pixels
                    .window_pos_to_pixel(position.into())
                    .unwrap_or_else(|outside| screen.pixels.clamp_pixel_pos(outside));
                self.viewer.pointer = Vec2::new(pixel.0 as f32, pixel.1 as f32);
            }
            WindowEvent::RedrawRequested => {
                let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
                self.viewer.advance(elapsed);
                self.viewer.draw(&mut screen.canvas);
                screen.pixels.frame_mut().copy_from_slice(screen.canvas.bytes());
                self.failure = screen.pixels.render().err().map(|_| NO_DRIVER);
            }
            _ => {}
        }
        screen.hold_mouse(self.viewer.has_mouse);
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (x, y) } = event {
            self.viewer.mouse_moved(Vec2::new(x as f32, y as f32));
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.failure.is_some() || self.viewer.session.wants_quit {
            return events.exit();
        }
        let due = self.last_frame + SHORTEST_FRAME;
        if let Some(screen) = self.screen.as_ref().filter(|_| Instant::now() >= due) {
            screen.window.request_redraw();
        }
        events.set_control_flow(ControlFlow::WaitUntil(
            due.max(Instant::now() + Duration::from_millis(1)),
        ));
    }
}
