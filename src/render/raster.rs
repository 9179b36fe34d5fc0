//! Draws a scene in horizontal bands, one thread to a band.
//!
//! Opaque faces first leave only their depth and their number, nearest model first, so that what is
//! hidden is skipped before it is set up. Each pixel is then shaded exactly once. Transparent faces
//! and lines are blended on top.

use std::{cell::RefCell, ops::Range};

use fearless_simd::{f32x4, i32x4, mask32x4, prelude::*};
use glam::Vec3;
use rayon::prelude::*;

use super::{
    canvas::{Canvas, Colour},
    coverage::{Coverage, DEPTH_BIAS},
    face::Face,
    scene::{Batch, Scene, Stroke},
    shade::{Shader, channel, four_columns, on_row},
    spans::Outline,
};
use crate::collide::simd::{LANES, set_bits, with_simd};

const BAND_ROWS: usize = 54;
/// CA-1: how much of a see-through quad is left.
const SEE_THROUGH_OPACITY: f32 = 0.2;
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

#[derive(Clone)]
struct BlendedFace {
    at: FaceRef,
    rows: Range<i32>,
    distance: f32,
    opacity: f32,
}

/// A thread's buffers.
#[derive(Default)]
struct Band {
    /// Its owners are indices into `opaque`.
    coverage: Coverage,
    opaque: Vec<OpaqueFace>,
    blended: Vec<BlendedFace>,
    /// Of one row, with room to run past its end.
    colours: Vec<i32>,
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
        (batch, &batch.model.faces[self.face])
    }

    fn outline(self, scene: &Scene, rows: Range<i32>) -> Option<Outline> {
        let (batch, Face { corners: [a, b, c, d], .. }) = self.find(scene);
        let project = |corner: &Vec3| batch.to_screen.transform_point3(*corner);
        Outline::new([project(a), project(b), project(c), project(d)], rows)
    }

    fn shader(self, scene: &Scene) -> Shader {
        let (batch, face) = self.find(scene);
        Shader::new(scene, batch, face)
    }
}

impl Band {
    fn draw(&mut self, scene: &Scene, top: usize, pixels: &mut [u32]) -> usize {
        let width = scene.lens.width as usize;
        self.coverage.clear(top as i32..(top + pixels.len() / width) as i32, width);
        self.colours.resize(width + LANES, 0);
        self.opaque.clear();
        self.blended.clear();

        with_simd!(simd => self.find_owners(simd, scene));
        with_simd!(simd => self.shade(simd, scene, pixels));
        self.blended.sort_by(|a, b| b.distance.total_cmp(&a.distance));
        for index in 0..self.blended.len() {
            with_simd!(simd => self.blend_face(simd, scene, self.blended[index].clone(), pixels));
        }
        for stroke in &scene.strokes {
            self.stroke(stroke, pixels);
        }
        self.opaque.len() + self.blended.len()
    }

    #[inline(always)]
    fn find_owners<S: Simd>(&mut self, simd: S, scene: &Scene) {
        let window = self.coverage.window();
        for (index, batch) in scene.batches.iter().enumerate() {
            if !self.coverage.could_show(simd, &batch.footprint) {
                continue;
            }
            for (group, faces) in batch.model.lanes.iter().enumerate() {
                let footprints = faces.sift(simd, &batch.to_screen, batch.eye, &window);
                for lane in set_bits(footprints.lanes) {
                    let footprint = footprints.of(lane);
                    if self.coverage.could_show(simd, &footprint) {
                        let at = FaceRef { batch: index, face: group * LANES + lane };
                        self.add_face(simd, scene, at, footprint.rows[0]..footprint.rows[1]);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn add_face<S: Simd>(&mut self, simd: S, scene: &Scene, at: FaceRef, rows: Range<i32>) {
        let (batch, face) = at.find(scene);
        if scene.hidden_quads.contains(face.quad as usize) {
            return;
        }
        let see_through = scene.see_through.binary_search(&face.quad).is_ok();
        if face.transparent || face.opacity < 1.0 || see_through {
            let middle = face.corners[0].midpoint(face.corners[2]);
            let distance = batch.to_screen.transform_point3(middle).z;
            let opacity = face.opacity * if see_through { SEE_THROUGH_OPACITY } else { 1.0 };
            self.blended.push(BlendedFace { at, rows, distance, opacity });
        } else if let Some(outline) = at.outline(scene, rows) {
            self.coverage.cover(simd, &outline, self.opaque.len());
            self.opaque.push(OpaqueFace { at, shader: None });
        }
    }

    #[inline(always)]
    fn shade<S: Simd>(&mut self, simd: S, scene: &Scene, pixels: &mut [u32]) {
        let Self { coverage, opaque, colours, .. } = self;
        for (row, pixels) in coverage.rows.clone().zip(pixels.chunks_exact_mut(coverage.width)) {
            coverage.for_each_run(
                simd,
                row,
                #[inline(always)]
                |owner, run| match opaque.get_mut(owner) {
                    Some(OpaqueFace { at, shader }) => {
                        let shader = shader.get_or_insert_with(|| at.shader(scene));
                        shader.paint(simd, scene.textures, row, run, colours);
                    }
                    None => colours[run].fill(sky(scene, row).cast_signed()),
                },
            );
            for (pixel, colour) in pixels.iter_mut().zip(&*colours) {
                *pixel = colour.cast_unsigned() | OPAQUE;
            }
        }
    }

    #[inline(always)]
    fn blend_face<S: Simd>(
        &mut self,
        simd: S,
        scene: &Scene,
        blended: BlendedFace,
        pixels: &mut [u32],
    ) {
        let Self { coverage, colours, .. } = self;
        let Some(outline) = blended.at.outline(scene, blended.rows) else { return };
        let (plane, share_per_alpha) = (outline.depth * DEPTH_BIAS, blended.opacity / 255.0);
        let least_alpha = if blended.at.find(scene).1.transparent { 0.0 } else { 255.0 };
        let mut shader = None;
        outline.for_each_span(
            simd,
            scene.lens.width,
            #[inline(always)]
            |row, span| {
                // Only the part between the first and the last pixel that shows is shaded.
                let mut showing = span.end..span.start;
                for column in span.clone().step_by(4) {
                    if shown(simd, coverage, plane, row, column).any_true() {
                        showing = showing.start.min(column)..span.end.min(column + 4);
                    }
                }
                if showing.is_empty() {
                    return;
                }
                let shader = shader.get_or_insert_with(|| blended.at.shader(scene));
                shader.paint(simd, scene.textures, row, showing.clone(), colours);

                let pixels = &mut pixels[(row - coverage.rows.start) as usize * coverage.width..];
                for (column, pixels) in
                    showing.clone().step_by(4).zip(pixels[showing].chunks_mut(4))
                {
                    let colours = i32x4::from_slice(simd, &colours[column..column + 4]);
                    let shares = channel(colours, 24).max(least_alpha) * share_per_alpha;
                    let is_shown = shown(simd, coverage, plane, row, column);
                    blend_four(pixels, colours, is_shown.select(shares, f32x4::splat(simd, 0.0)));
                }
            },
        );
    }

    fn stroke(&self, stroke: &Stroke, pixels: &mut [u32]) {
        let Coverage { rows, width, .. } = &self.coverage;
        let [from, to] = stroke.ends;
        let top = rows.start as f32 - 0.5;
        let bottom = rows.end as f32 - 0.5;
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
            if column < *width && rows.contains(&row) {
                let shows = at.z * DEPTH_BIAS >= self.coverage.depths(row)[column];
                let opacity = if shows { 256 } else { stroke.hidden_opacity };
                let pixel = &mut pixels[(row - rows.start) as usize * width + column];
                *pixel = stroke.colour.over(*pixel, opacity);
            }
        }
    }
}

/// Of four pixels from `column` on, those at which a plane is in front of what is opaque.
#[inline(always)]
fn shown<S: Simd>(
    simd: S,
    coverage: &Coverage,
    plane: Vec3,
    row: i32,
    column: usize,
) -> mask32x4<S> {
    let known = f32x4::from_slice(simd, &coverage.depths(row)[column..column + 4]);
    on_row(plane, four_columns(simd, column), row as f32).simd_ge(known)
}

/// Lays `colours` over up to four pixels, each by a share from 0 to 1.
#[inline(always)]
fn blend_four<S: Simd>(pixels: &mut [u32], colours: i32x4<S>, shares: f32x4<S>) {
    let read = |lane: usize| pixels.get(lane).map_or(0, |pixel| pixel.cast_signed());
    let under = i32x4::load_array(colours.simd, [read(0), read(1), read(2), read(3)]);
    let mut blended = i32x4::splat(colours.simd, OPAQUE.cast_signed());
    for shift in [0, 8, 16] {
        let (over, under) = (channel(colours, shift), channel(under, shift));
        blended |= (under + (over - under) * shares).to_int::<i32x4<S>>() << shift;
    }
    for (pixel, colour) in pixels.iter_mut().zip(blended.to_array()) {
        *pixel = colour.cast_unsigned();
    }
}

/// A stand-in for the sky, paler toward the horizon.
fn sky(scene: &Scene, row: i32) -> u32 {
    let height = scene.lens.camera.forward.y + (0.5 - row as f32 / scene.lens.height as f32) * 0.8;
    let far = if height > 0.0 { Colour::rgb(58, 100, 168) } else { Colour::rgb(24, 28, 38) };
    far.over(Colour::rgb(176, 200, 226).0, (height.abs() * 520.0).min(256.0) as u32)
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::{
        collide::simd::Instructions,
        game::camera::Moment,
        render::{Lens, Scenery},
        testing::{Trial, city_level},
    };

    /// Returns how many faces it has covered.
    fn cover_every_face(scene: &Scene, coverage: &mut Coverage) -> usize {
        let mut count = 0;
        for (index, batch) in scene.batches.iter().enumerate() {
            for (place, face) in batch.model.faces.iter().enumerate() {
                let is_seen = face.two_sided || face.normal.dot(batch.eye - face.corners[0]) > 0.0;
                let is_opaque = !face.transparent && face.opacity == 1.0;
                let outline =
                    FaceRef { batch: index, face: place }.outline(scene, coverage.rows.clone());
                if let Some(outline) = outline.filter(|_| is_seen && is_opaque) {
                    with_simd!(simd => coverage.cover(simd, &outline, count));
                    count += 1;
                }
            }
        }
        count
    }

    #[test]
    fn ruling_faces_out_changes_no_depth_with_any_instructions() {
        let mut city = Trial::of(city_level());
        let scenery = Scenery::new(&city.session.game().level().environment);
        for view in ["0 20 0 300 20 40", "-470 45 -470 -400 40 -420", "-600 260 -600 0 0 0"] {
            let game = &city.run(&format!("sim_camera {view}")).session.game();
            let (lens, sketch) =
                (Lens::new(game.camera(Moment::NOW), 55.0, 317, 180), Default::default());
            let scene = Scene::new(game, &scenery, &lens, Moment::NOW, &sketch, &[]);
            let mut whole = Coverage::default();
            whole.clear(40..130, 317);
            let all = cover_every_face(&scene, &mut whole);
            for instructions in Instructions::VARIANTS {
                let mut band = Band::default();
                band.coverage.clear(40..130, 317);
                with_simd!(instructions.level(), simd => band.find_owners(simd, &scene));
                let pairs = band.coverage.depths(40).iter().zip(whole.depths(40));
                let wrong = pairs.filter(|(culled, whole)| culled != whole).count();
                assert_eq!(
                    (wrong, band.opaque.len() * 2 < all),
                    (0, true),
                    "{view} {instructions}"
                );
            }
        }
    }
}
