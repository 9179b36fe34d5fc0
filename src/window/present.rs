//! Hands a frame to the display, and comes back even if the window is resized meanwhile.
//!
//! pixels 0.17 retries for ever while the window is not of the size that it was told
//! (<https://github.com/parasyte/pixels/issues/460>), and X11 can resize a window at any moment,
//! even just after we looked. Destroying the device is the one way out of that loop. A release of
//! pixels that bounds the loop makes this file needless.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use pixels::{Pixels, PixelsContext, wgpu};
use winit::{dpi::PhysicalSize, window::Window};

pub enum Device {
    Kept,
    /// Its `Pixels` can show nothing more.
    Lost,
}

struct Attempt {
    window: Arc<Window>,
    size: PhysicalSize<u32>,
    device: wgpu::Device,
    queue: wgpu::Queue,
    is_retrying: AtomicBool,
    is_abandoned: AtomicBool,
}

/// `size` is the one that `pixels` was last told.
pub fn present(
    pixels: &Pixels,
    window: &Arc<Window>,
    size: PhysicalSize<u32>,
    paint_over: impl FnOnce(&PixelsContext, (&mut wgpu::CommandEncoder, &wgpu::TextureView)),
) -> Result<Device, pixels::Error> {
    let attempt = Arc::new(Attempt {
        window: window.clone(),
        size,
        device: pixels.device().clone(),
        queue: pixels.queue().clone(),
        is_retrying: AtomicBool::new(true),
        is_abandoned: AtomicBool::new(false),
    });
    if attempt.is_stale() {
        return Ok(Device::Kept);
    }
    attempt.check_at_next_retry();
    let result = pixels.render_with(|encoder, target, context| {
        attempt.is_retrying.store(false, Relaxed);
        context.scaling_renderer.render(encoder, target);
        paint_over(context, (encoder, target));
        Ok(())
    });
    if attempt.is_abandoned.load(Relaxed) {
        return Ok(Device::Lost);
    }
    result.map(|()| Device::Kept)
}

impl Attempt {
    fn is_stale(&self) -> bool {
        self.window.inner_size() != self.size
    }

    /// Each retry reconfigures the surface, which runs the queue's callbacks while no frame is
    /// held. A timer on another thread will not do: wgpu aborts if the device goes under a frame.
    fn check_at_next_retry(self: &Arc<Self>) {
        let attempt = Arc::downgrade(self);
        self.queue.on_submitted_work_done(move || match attempt.upgrade() {
            Some(attempt) if attempt.is_retrying.load(Relaxed) => attempt.abandon_if_stale(),
            _ => {}
        });
    }

    fn abandon_if_stale(self: &Arc<Self>) {
        if self.is_stale() {
            self.is_abandoned.store(true, Relaxed);
            self.device.destroy();
        } else {
            self.check_at_next_retry();
        }
    }
}
