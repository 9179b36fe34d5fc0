//! The system's window, with a canvas that follows its size.

use std::sync::Arc;

use glam::Vec2;
use pixels::{Pixels, SurfaceTexture};
use winit::{
    dpi::{LogicalSize, PhysicalPosition, PhysicalSize},
    event_loop::ActiveEventLoop,
    window::{CursorGrabMode, Window},
};

use super::{
    NO_DISPLAY, NO_DRIVER,
    present::{Device, present},
};
use crate::{format::text::printable, render::Canvas};

/// A larger window gets larger pixels, so that the frame rate holds and text stays readable.
const TALLEST_FRAME: u32 = 900;

pub struct Screen {
    window: Arc<Window>,
    /// Made for the first frame, and again after one that lost the device.
    surface: Option<Surface>,
    has_mouse: bool,
}

struct Surface {
    pixels: Pixels<'static>,
    canvas: Canvas,
    /// The window's, when these two were last fitted to it.
    size: PhysicalSize<u32>,
}

impl Screen {
    pub fn open(events: &ActiveEventLoop, level: &str) -> Result<Self, &'static str> {
        let attributes = Window::default_attributes()
            .with_title(format!("onisim: {}", printable(level)))
            .with_inner_size(LogicalSize::new(960, 540))
            .with_min_inner_size(LogicalSize::new(320, 180));
        let window = Arc::new(events.create_window(attributes).map_err(|_| NO_DISPLAY)?);
        Ok(Self { window, surface: None, has_mouse: false })
    }

    /// Asks the system about the window, which panics if that is gone.
    pub fn touch(&self) {
        self.window.inner_size();
    }

    pub fn request_redraw(&self) {
        self.window.request_redraw();
    }

    /// Shows one frame, unless the window is minimised or changes size under it.
    pub fn show(&mut self, draw: impl FnOnce(&mut Canvas)) -> Result<(), &'static str> {
        let size = self.window.inner_size();
        let scale =
            size.height.div_ceil(TALLEST_FRAME).max(self.window.scale_factor() as u32).max(1);
        if size.width < scale || size.height < scale {
            return Ok(());
        }
        let mut surface = self.surface.take().map_or_else(|| Surface::new(&self.window), Ok)?;
        surface.fit(size, scale)?;
        draw(&mut surface.canvas);
        surface.pixels.frame_mut().copy_from_slice(surface.canvas.bytes());
        match present(&surface.pixels, &self.window, size).map_err(|_| NO_DRIVER)? {
            Device::Kept => self.surface = Some(surface),
            Device::Lost => {}
        }
        Ok(())
    }

    /// The pixel of the canvas that is nearest to a place in the window.
    pub fn pixel_at(&self, position: PhysicalPosition<f64>) -> Option<Vec2> {
        let pixels = &self.surface.as_ref()?.pixels;
        let (x, y) = pixels
            .window_pos_to_pixel(position.into())
            .unwrap_or_else(|outside| pixels.clamp_pixel_pos(outside));
        Some(Vec2::new(x as f32, y as f32))
    }

    pub fn hold_mouse(&mut self, hold: bool) {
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

impl Surface {
    fn new(window: &Arc<Window>) -> Result<Self, &'static str> {
        let pixels =
            Pixels::new(1, 1, SurfaceTexture::new(1, 1, window.clone())).map_err(|_| NO_DRIVER)?;
        Ok(Self { pixels, canvas: Canvas::new(1, 1), size: PhysicalSize::new(1, 1) })
    }

    fn fit(&mut self, size: PhysicalSize<u32>, scale: u32) -> Result<(), &'static str> {
        if std::mem::replace(&mut self.size, size) != size {
            let (width, height) = (size.width / scale, size.height / scale);
            self.pixels.resize_surface(size.width, size.height).map_err(|_| NO_DRIVER)?;
            self.pixels.resize_buffer(width, height).map_err(|_| NO_DRIVER)?;
            self.canvas = Canvas::new(width, height);
        }
        Ok(())
    }
}
