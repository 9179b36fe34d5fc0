//! The system's window, with a canvas that follows the scene's size and egui's panels over it.

use std::sync::Arc;

use egui::{Context, Rect, ViewportId};
use egui_wgpu::ScreenDescriptor;
use pixels::{Pixels, SurfaceTexture};
use winit::{
    dpi::{LogicalSize, PhysicalSize},
    event::WindowEvent,
    event_loop::ActiveEventLoop,
    window::{CursorGrabMode, Window},
};

use super::{
    NO_DISPLAY, NO_DRIVER,
    painter::{Painter, Textures},
    present::{Device, present},
};
use crate::{
    format::text::printable,
    render::Canvas,
    viewer::{Viewer, apply_theme},
};

/// A larger window gets larger pixels, so that the frame rate holds and text stays readable.
const TALLEST_FRAME: u32 = 900;

pub struct Screen {
    window: Arc<Window>,
    /// Made for the first frame, and again after one that lost the device.
    surface: Option<Surface>,
    panels: egui_winit::State,
    textures: Textures,
    has_mouse: bool,
}

struct Surface {
    pixels: Pixels<'static>,
    painter: Painter,
    canvas: Canvas,
    /// The window's, when the frame was last fitted to it.
    size: PhysicalSize<u32>,
}

impl Screen {
    pub fn open(events: &ActiveEventLoop, level: &str) -> Result<Self, &'static str> {
        let attributes = Window::default_attributes()
            .with_title(format!("onisim: {}", printable(level)))
            .with_inner_size(LogicalSize::new(1280, 720))
            .with_min_inner_size(LogicalSize::new(320, 180));
        let window = Arc::new(events.create_window(attributes).map_err(|_| NO_DISPLAY)?);
        let (context, density) = (Context::default(), window.scale_factor() as f32);
        apply_theme(&context);
        let panels =
            egui_winit::State::new(context, ViewportId::ROOT, &window, Some(density), None, None);
        Ok(Self { window, surface: None, panels, textures: Textures::default(), has_mouse: false })
    }

    /// Asks the system about the window, which panics if that is gone.
    pub fn touch(&self) {
        self.window.inner_size();
    }

    pub fn request_redraw(&self) {
        self.window.request_redraw();
    }

    pub fn tell_panels(&mut self, event: &WindowEvent) {
        _ = self.panels.on_window_event(&self.window, event);
    }

    pub fn reset_dead_keys(&self) {
        self.window.reset_dead_keys();
    }

    /// Shows one frame, unless the window is minimised or changes size under it.
    pub fn show(&mut self, viewer: &mut Viewer) -> Result<(), &'static str> {
        let size = self.window.inner_size();
        let scale =
            size.height.div_ceil(TALLEST_FRAME).max(self.window.scale_factor() as u32).max(1);
        if size.width < scale || size.height < scale {
            return Ok(());
        }
        let context = self.panels.egui_ctx().clone();
        let output =
            context.run_ui(self.panels.take_egui_input(&self.window), |ui| viewer.panels(ui));
        let mut requests = output.platform_output;
        if self.has_mouse {
            requests.cursor_icon = egui::CursorIcon::None;
        }
        self.panels.handle_platform_output(&self.window, requests);
        self.textures.add(output.textures_delta);
        let pixels_per_point = output.pixels_per_point;
        let shapes = context.tessellate(output.shapes, pixels_per_point);

        let mut surface = self.surface.take().map_or_else(|| Surface::new(&self.window), Ok)?;
        surface.fit(size, scale)?;
        surface.draw(
            viewer,
            viewer.scene() * (pixels_per_point / scale as f32),
            size.width / scale,
        );
        let screen = ScreenDescriptor { size_in_pixels: size.into(), pixels_per_point };
        let shown = present(&surface.pixels, &self.window, size, |device, target| {
            surface.painter.paint(device, target, (&shapes, &self.textures), &screen)
        });
        match shown.map_err(|_| NO_DRIVER)? {
            Device::Kept => self.surface = Some(surface),
            Device::Lost => {}
        }
        Ok(())
    }

    pub fn hold_mouse(&mut self, hold: bool) {
        if std::mem::replace(&mut self.has_mouse, hold) != hold {
            // macOS can only lock the pointer. Elsewhere it must move, for a device that gives places.
            let modes = if hold {
                [CursorGrabMode::Confined, CursorGrabMode::Locked]
            } else {
                [CursorGrabMode::None; 2]
            };
            _ = self
                .window
                .set_cursor_grab(modes[0])
                .or_else(|_| self.window.set_cursor_grab(modes[1]));
        }
    }
}

impl Surface {
    fn new(window: &Arc<Window>) -> Result<Self, &'static str> {
        let pixels =
            Pixels::new(1, 1, SurfaceTexture::new(1, 1, window.clone())).map_err(|_| NO_DRIVER)?;
        let (painter, canvas) = (Painter::new(&pixels), Canvas::new(1, 1));
        Ok(Self { pixels, painter, canvas, size: PhysicalSize::new(1, 1) })
    }

    fn fit(&mut self, size: PhysicalSize<u32>, scale: u32) -> Result<(), &'static str> {
        if std::mem::replace(&mut self.size, size) != size {
            self.pixels.resize_surface(size.width, size.height).map_err(|_| NO_DRIVER)?;
            self.pixels
                .resize_buffer(size.width / scale, size.height / scale)
                .map_err(|_| NO_DRIVER)?;
        }
        Ok(())
    }

    /// `scene` is in pixels of the frame. Only that much is drawn, since the panels cover the rest.
    fn draw(&mut self, viewer: &mut Viewer, scene: Rect, frame_width: u32) {
        const BYTES: usize = 4;
        let (left, top) = ((scene.left() as u32).min(frame_width - 1), scene.top() as usize);
        let width = (scene.right().ceil() as u32).clamp(left + 1, frame_width) - left;
        let height = (scene.bottom().ceil() as u32).saturating_sub(top as u32).max(1);
        if [self.canvas.width(), self.canvas.height()] != [width as i32, height as i32] {
            self.canvas = Canvas::new(width, height);
        }
        viewer.draw(&mut self.canvas);
        let rows = self.pixels.frame_mut().chunks_exact_mut(frame_width as usize * BYTES).skip(top);
        for (row, drawn) in rows.zip(self.canvas.bytes().chunks_exact(width as usize * BYTES)) {
            row[left as usize * BYTES..][..drawn.len()].copy_from_slice(drawn);
        }
    }
}
