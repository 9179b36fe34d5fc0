//! Draws a scene in horizontal bands, one thread to a band.
//!
//! Opaque faces first leave only their depth and their number, nearest model first, so that a
//! hidden model is skipped whole. Each pixel is then shaded exactly once. Transparent faces and
//! lines are blended on top.

use std::{cell::RefCell, ops::Range};

use rayon::prelude::*;
use wide::{f32x4, f32x8, i32x4, i32x8};

use super::{
    canvas::{Canvas, Colour},
    face::Face,
    lens::Footprint,
    scene::{Batch, Scene, Stroke},
    shade::Shader,
    spans::{LANE_OFFSETS, Outline},
};

const BAND_ROWS: usize = 34;
const LANES: usize = 8;
/// The number of a pixel that no face covers.
const SKY: i32 = -1;
/// CA-1: how much of a see-through quad is left.
const SEE_THROUGH_OPACITY: f32 = 0.2;
/// Lets lines and decals win against the surface that they lie on.
const DEPTH_BIAS: f32 = 1.004;
const OPAQUE: u32 = 0xFF00_0000;

/// A face by its batch and its place in that.
#[derive(Clone, Copy)]
struct FaceRef {
    batch: usize,
    face: usize,
}

struct OpaqueFace {
    at: FaceRef,
    /// Set up when a pixel first needs it, which for a hidden face is never.
    shader: Option<Shader>,
}

#[derive(Clone, Copy)]
struct BlendedFace {
    at: FaceRef,
    distance: f32,
    opacity: f32,
}

/// A thread's buffers. Rows are padded, so that a group of lanes can run past the last column.
#[derive(Default)]
struct Band {
    rows: Range<i32>,
    stride: usize,
    /// The inverse of the distance; 0 is infinitely far.
    depth: Vec<f32>,
    /// Indices into `opaque`.
    owners: Vec<i32>,
    opaque: Vec<OpaqueFace>,
    blended: Vec<BlendedFace>,
    colours: Vec<u32>,
}

/// Returns how many faces were drawn, counting a face once in each band.
pub fn draw(canvas: &mut Canvas, scene: &Scene) -> usize {
    thread_local!(static BAND: RefCell<Band> = RefCell::default());
    let width = canvas.width() as usize;
    let bands = canvas.pixels.par_chunks_mut(width * BAND_ROWS).enumerate().with_max_len(1);
    bands
        .map(|(index, pixels)| {
            BAND.with_borrow_mut(|band| band.draw(scene, index * BAND_ROWS, pixels))
        })
        .sum()
}

impl FaceRef {
    fn find<'a>(self, scene: &'a Scene) -> (&'a Batch<'a>, &'a Face) {
        let batch = &scene.batches[self.batch];
        (batch, &batch.faces[self.face])
    }
}

impl Band {
    fn draw(&mut self, scene: &Scene, top: usize, pixels: &mut [u32]) -> usize {
        let width = scene.lens.width as usize;
        self.clear(top, width, pixels.len() / width);
        for (index, batch) in scene.batches.iter().enumerate() {
            if self.could_show(&batch.footprint) {
                self.add_batch(scene, index, batch);
            }
        }
        for (row, pixels) in self.rows.clone().zip(pixels.chunks_exact_mut(width)) {
            self.shade_row(scene, row, pixels);
        }
        self.blended.sort_by(|a, b| b.distance.total_cmp(&a.distance));
        for index in 0..self.blended.len() {
            self.blend_face(scene, self.blended[index], pixels);
        }
        for stroke in &scene.strokes {
            self.stroke(stroke, width, pixels);
        }
        self.opaque.len() + self.blended.len()
    }

    fn clear(&mut self, top: usize, width: usize, height: usize) {
        self.rows = top as i32..(top + height) as i32;
        self.stride = width + LANES;
        self.depth.clear();
        self.depth.resize(self.stride * height, 0.0);
        // The padding counts as covered, so that it never makes a model seem visible.
        for row in self.depth.chunks_exact_mut(self.stride) {
            row[width..].fill(f32::INFINITY);
        }
        self.owners.clear();
        self.owners.resize(self.stride * height, SKY);
        self.colours.resize(self.stride, 0);
        self.opaque.clear();
        self.blended.clear();
    }

    fn row_start(&self, row: i32) -> usize {
        (row - self.rows.start) as usize * self.stride
    }

    /// Whether anything drawn so far in a footprint is farther than it.
    #[inline]
    fn could_show(&self, footprint: &Footprint) -> bool {
        let Footprint { columns: [left, right], rows: [top, bottom], nearest } = *footprint;
        let limit = f32x8::splat(DEPTH_BIAS / nearest);
        let count = ((right - left) as usize).next_multiple_of(LANES);
        for row in top.max(self.rows.start)..bottom.min(self.rows.end) {
            let depths = &self.depth[self.row_start(row) + left as usize..][..count];
            let mut farthest = limit;
            for &lanes in depths.as_chunks::<LANES>().0 {
                farthest = farthest.fast_min(f32x8::from_array(lanes));
            }
            if farthest.simd_lt(limit).any() {
                return true;
            }
        }
        false
    }

    fn outline(&self, scene: &Scene, batch: &Batch, face: &Face) -> Option<Outline> {
        let corners = face.corners.map(|corner| batch.to_screen.transform_point3(corner));
        Outline::new(&corners, self.rows.clone(), scene.lens.width)
    }

    fn add_batch(&mut self, scene: &Scene, batch_index: usize, batch: &Batch) {
        for (index, face) in batch.faces.iter().enumerate() {
            let faces_away = !face.two_sided && face.normal.dot(batch.eye - face.corners[0]) <= 0.0;
            if faces_away || scene.hidden_quads.contains(face.quad as usize) {
                continue;
            }
            let at = FaceRef { batch: batch_index, face: index };
            let see_through = scene.see_through.binary_search(&face.quad).is_ok();
            if face.transparent || face.opacity < 1.0 || see_through {
                let middle = face.corners[0].midpoint(face.corners[2]);
                let distance = batch.to_screen.transform_point3(middle).z;
                let opacity = face.opacity * if see_through { SEE_THROUGH_OPACITY } else { 1.0 };
                self.blended.push(BlendedFace { at, distance, opacity });
            } else if let Some(outline) = self.outline(scene, batch, face) {
                self.cover(&outline, scene.lens.width);
                self.opaque.push(OpaqueFace { at, shader: None });
            }
        }
    }

    /// Claims for the next face the pixels where it is nearest.
    #[inline]
    fn cover(&mut self, outline: &Outline, width: i32) {
        let lanes = f32x8::from_array([0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
        let owner = i32x8::splat(self.opaque.len() as i32);
        let plane = outline.depth;
        outline.for_each_span(width, |row, span| {
            let start = self.row_start(row) + span.start;
            let reach = start..start + span.len().next_multiple_of(LANES);
            let depths = self.depth[reach.clone()].as_chunks_mut::<LANES>().0;
            let owners = self.owners[reach].as_chunks_mut::<LANES>().0;
            let end = f32x8::splat(span.end as f32);
            let base = plane.y * row as f32 + plane.z;
            let mut columns = lanes + span.start as f32;
            for (depths, owners) in depths.iter_mut().zip(owners) {
                let depth = columns * plane.x + base;
                let known = f32x8::from_array(*depths);
                let wins = depth.simd_gt(known) & columns.simd_lt(end);
                *depths = wins.select(depth, known).to_array();
                let wins: i32x8 = bytemuck::cast(wins);
                *owners = wins.select(owner, i32x8::from_array(*owners)).to_array();
                columns += f32x8::splat(LANES as f32);
            }
        });
    }

    fn shade_row(&mut self, scene: &Scene, row: i32, pixels: &mut [u32]) {
        let owners = &self.owners[self.row_start(row)..][..self.stride];
        let mut column = 0;
        while column < pixels.len() {
            let end = end_of_run(owners, column).min(pixels.len());
            let run = &mut pixels[column..end];
            match self.opaque.get_mut(owners[column] as usize) {
                Some(OpaqueFace { at, shader }) => {
                    let shader = shader.get_or_insert_with(|| {
                        let (batch, face) = at.find(scene);
                        Shader::new(scene, batch, face)
                    });
                    shader.paint(scene.textures, column, row, run);
                }
                None => run.fill(sky(scene, row)),
            }
            column = end;
        }
        for pixel in pixels {
            *pixel |= OPAQUE;
        }
    }

    fn blend_face(&mut self, scene: &Scene, blended: BlendedFace, pixels: &mut [u32]) {
        let (batch, face) = blended.at.find(scene);
        let Some(outline) = self.outline(scene, batch, face) else { return };
        let width = scene.lens.width;
        let plane = outline.depth * DEPTH_BIAS;
        let share_per_alpha = blended.opacity / 255.0;
        let mut shader = None;
        outline.for_each_span(width, |row, span| {
            let depths = &self.depth[self.row_start(row)..];
            let shown = |column: usize| {
                let columns = LANE_OFFSETS + column as f32;
                let known = depths[column..]
                    .first_chunk()
                    .map_or(f32x4::ONE, |&lanes| f32x4::from_array(lanes));
                (columns * plane.x + (plane.y * row as f32 + plane.z)).simd_ge(known)
            };
            // Only the part between the first and the last pixel that shows is shaded.
            let groups = span.clone().step_by(4);
            let Some(first) = groups.clone().find(|&column| shown(column).any()) else { return };
            let last = groups.rev().find(|&column| shown(column).any()).unwrap_or(first);
            let span = first..span.end.min(last + 4);
            let shader = shader.get_or_insert_with(|| Shader::new(scene, batch, face));
            shader.paint(scene.textures, first, row, &mut self.colours[span.clone()]);

            let pixels =
                &mut pixels[(row - self.rows.start) as usize * width as usize..][span.clone()];
            let groups = pixels.chunks_mut(4).zip(self.colours[first..].as_chunks::<4>().0);
            for (column, (pixels, &colours)) in span.step_by(4).zip(groups) {
                let colours: i32x4 = bytemuck::cast(colours);
                let alpha = if face.transparent { colours >> 24 } else { i32x4::splat(255) };
                let alpha = (alpha & i32x4::splat(255)).round_float() * share_per_alpha;
                blend_four(pixels, colours, shown(column) & alpha);
            }
        });
    }

    fn stroke(&self, stroke: &Stroke, width: usize, pixels: &mut [u32]) {
        let [from, to] = stroke.ends;
        let top = self.rows.start as f32 - 0.5;
        let bottom = self.rows.end as f32 - 0.5;
        if to.y < top || from.y >= bottom {
            return;
        }
        let steps = (to - from).truncate().abs().max_element().ceil().max(1.0);
        let step = (to - from) / steps;
        // Only the steps that fall in this band; the ends are ordered by row.
        let within = if step.y > 0.0 {
            ((top - from.y) / step.y).max(0.0)..((bottom - from.y) / step.y + 1.0).min(steps)
        } else {
            0.0..steps
        };
        for index in within.start as u32..=within.end as u32 {
            let at = from + step * index as f32;
            let column = (at.x + 0.5) as usize;
            let row = (at.y + 0.5) as i32;
            if column < width && self.rows.contains(&row) {
                let shows = at.z * DEPTH_BIAS >= self.depth[self.row_start(row) + column];
                let opacity = if shows { 256 } else { stroke.hidden_opacity };
                let pixel = &mut pixels[(row - self.rows.start) as usize * width + column];
                *pixel = stroke.colour.over(*pixel, opacity);
            }
        }
    }
}

/// The first column after `start` that has another owner.
#[inline]
fn end_of_run(owners: &[i32], start: usize) -> usize {
    let owner = i32x8::splat(owners[start]);
    let mut end = start;
    while let Some(&lanes) = owners[end..].first_chunk::<LANES>() {
        let same = i32x8::from_array(lanes).simd_eq(owner).to_bitmask().trailing_ones() as usize;
        end += same;
        if same < LANES {
            break;
        }
    }
    end
}

/// Lays `colours` over up to four pixels, each by a share from 0 to 1.
#[inline(always)]
fn blend_four(pixels: &mut [u32], colours: i32x4, shares: f32x4) {
    let under: [u32; 4] = std::array::from_fn(|lane| pixels.get(lane).copied().unwrap_or(0));
    let under: i32x4 = bytemuck::cast(under);
    let channel = |shift: u32| {
        let [over, under] =
            [colours, under].map(|lanes| (lanes >> shift & i32x4::splat(255)).round_float());
        (under + (over - under) * shares).fast_trunc_int() << shift
    };
    let blended = (channel(0) | channel(8) | channel(16)).to_array();
    for (pixel, colour) in pixels.iter_mut().zip(blended) {
        *pixel = colour.cast_unsigned() | OPAQUE;
    }
}

/// A stand-in for the sky, paler toward the horizon.
fn sky(scene: &Scene, row: i32) -> u32 {
    let height = scene.lens.camera.forward.y + (0.5 - row as f32 / scene.lens.height as f32) * 0.8;
    let far = if height > 0.0 { Colour::rgb(58, 100, 168) } else { Colour::rgb(24, 28, 38) };
    far.over(Colour::rgb(176, 200, 226).0, (height.abs() * 520.0).min(256.0) as u32)
}
