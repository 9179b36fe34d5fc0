//! egui's shapes, painted over the frame that pixels has drawn.

use egui::{ClippedPrimitive, TextureId, TexturesDelta, epaint::ImageDelta};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use pixels::{Pixels, PixelsContext, wgpu};

/// All that has been put in egui's textures, since a new device needs it all again.
#[derive(Default)]
pub struct Textures {
    /// Each with its number in the order of arrival.
    deltas: Vec<(u64, TextureId, ImageDelta)>,
    count: u64,
}

pub struct Painter {
    renderer: Renderer,
    /// How many of the deltas it has been given.
    uploaded: u64,
}

impl Textures {
    pub fn add(&mut self, delta: TexturesDelta) {
        for (id, image) in delta.set {
            self.deltas.retain(|(_, other, _)| *other != id || !image.is_whole());
            self.count += 1;
            self.deltas.push((self.count, id, image));
        }
    }
}

impl Painter {
    pub fn new(pixels: &Pixels) -> Self {
        let options = RendererOptions { dithering: false, ..RendererOptions::default() };
        Self {
            renderer: Renderer::new(pixels.device(), pixels.surface_texture_format(), options),
            uploaded: 0,
        }
    }

    pub fn paint(
        &mut self,
        PixelsContext { device, queue, .. }: &PixelsContext,
        (encoder, view): (&mut wgpu::CommandEncoder, &wgpu::TextureView),
        (shapes, textures): (&[ClippedPrimitive], &Textures),
        screen: &ScreenDescriptor,
    ) {
        for (_, id, image) in textures.deltas.iter().filter(|(number, ..)| *number > self.uploaded)
        {
            self.renderer.update_texture(device, queue, *id, image);
        }
        self.uploaded = textures.count;
        self.renderer.update_buffers(device, queue, encoder, shapes, screen);
        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        let over_the_frame =
            wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
        let pass = wgpu::RenderPassDescriptor {
            color_attachments: &[Some(over_the_frame)],
            ..Default::default()
        };
        self.renderer.render(
            &mut encoder.begin_render_pass(&pass).forget_lifetime(),
            shapes,
            screen,
        );
    }
}
