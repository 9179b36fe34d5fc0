//! Faces in lanes, so that those which cannot reach a band are ruled out eight at a time.

use fearless_simd::{f32x8, i32x8, mask32x8, prelude::*};
use glam::{Affine3, Vec3};

use super::{
    face::Face,
    lens::{Footprint, NEAR},
};
use crate::collide::simd::LANES;

/// In pixels. It covers the rounding of an outline's edges.
const MARGIN: f32 = 0.05;

/// The three parts of eight vectors.
type Vectors = [[f32; LANES]; 3];

#[derive(Default)]
#[repr(align(32))]
pub struct FaceLanes {
    corners: [Vectors; 4],
    normals: Vectors,
    /// A bit for each lane that holds a face, and for each whose face is seen from behind too.
    present: u64,
    two_sided: u64,
}

/// Those of eight faces, cut down to a window.
pub struct Footprints {
    /// A bit for each face that is turned to the eye and may cover a pixel.
    pub lanes: u64,
    columns: [[i32; LANES]; 2],
    rows: [[i32; LANES]; 2],
    nearest: [f32; LANES],
}

/// What the corners so far have shown of the faces along one axis of the screen.
struct Extent<S: Simd> {
    /// The window's first pixel, and its last.
    window: [f32; 2],
    low: f32x8<S>,
    high: f32x8<S>,
    are_all_before: mask32x8<S>,
    are_all_after: mask32x8<S>,
}

impl FaceLanes {
    pub fn of(faces: &[Face]) -> Self {
        let mut lanes = Self::default();
        for (lane, face) in faces.iter().enumerate().take(LANES) {
            for axis in 0..3 {
                for (lanes, corner) in lanes.corners.iter_mut().zip(face.corners) {
                    lanes[axis][lane] = corner[axis];
                }
                lanes.normals[axis][lane] = face.normal[axis];
            }
            lanes.present |= 1 << lane;
            lanes.two_sided |= u64::from(face.two_sided) << lane;
        }
        lanes
    }

    /// `eye` is in the faces' own space.
    #[inline(always)]
    pub fn sift<S: Simd>(
        &self,
        simd: S,
        to_screen: &Affine3,
        eye: Vec3,
        window: &Footprint,
    ) -> Footprints {
        let (mut across, mut down) =
            (Extent::new(simd, window.columns), Extent::new(simd, window.rows));
        let mut nearest = f32x8::splat(simd, f32::INFINITY);
        let mut farthest = -nearest;
        for corner in &self.corners {
            let distance = transformed(simd, to_screen, corner, 2);
            let inverse = f32x8::splat(simd, 1.0) / distance;
            across.add(transformed(simd, to_screen, corner, 0), distance, inverse);
            down.add(transformed(simd, to_screen, corner, 1), distance, inverse);
            (nearest, farthest) = (nearest.min(distance), farthest.max(distance));
        }
        let reaches_behind = nearest.simd_lt(NEAR);
        let (columns, has_columns) = across.pixels(reaches_behind);
        let (rows, has_rows) = down.pixels(reaches_behind);
        let in_window = (has_columns & has_rows & farthest.simd_ge(NEAR)).to_bitmask();
        let lanes = in_window & self.present & (self.two_sided | self.turned_to(simd, eye));
        Footprints { lanes, columns, rows, nearest: nearest.max(NEAR).to_array() }
    }

    #[inline(always)]
    fn turned_to<S: Simd>(&self, simd: S, eye: Vec3) -> u64 {
        let mut behind = f32x8::splat(simd, 0.0);
        for axis in 0..3 {
            let from_eye = f32x8::load_array_ref(simd, &self.corners[0][axis]) - eye[axis];
            behind += f32x8::load_array_ref(simd, &self.normals[axis]) * from_eye;
        }
        behind.simd_lt(0.0).to_bitmask()
    }
}

impl Footprints {
    #[inline(always)]
    pub fn of(&self, lane: usize) -> Footprint {
        let Self { columns: [left, right], rows: [top, bottom], nearest, .. } = self;
        Footprint {
            columns: [left[lane], right[lane]],
            rows: [top[lane], bottom[lane]],
            nearest: nearest[lane],
        }
    }
}

impl<S: Simd> Extent<S> {
    #[inline(always)]
    fn new(simd: S, [start, end]: [i32; 2]) -> Self {
        let (far, all) = (f32x8::splat(simd, f32::INFINITY), mask32x8::splat(simd, true));
        let window = [start as f32, (end - 1) as f32];
        Self { window, low: far, high: -far, are_all_before: all, are_all_after: all }
    }

    /// `scaled` is a corner's pixel times its distance.
    #[inline(always)]
    fn add(&mut self, scaled: f32x8<S>, distance: f32x8<S>, inverse: f32x8<S>) {
        self.are_all_before &= scaled.simd_lt(distance * (self.window[0] - MARGIN));
        self.are_all_after &= scaled.simd_gt(distance * (self.window[1] + MARGIN));
        self.low = self.low.min(scaled * inverse);
        self.high = self.high.max(scaled * inverse);
    }

    /// With the lanes in which there are any. What reaches behind the eye may be anywhere.
    #[inline(always)]
    fn pixels(&self, reaches_behind: mask32x8<S>) -> ([[i32; LANES]; 2], mask32x8<S>) {
        let first = f32x8::splat(self.low.simd, self.window[0]);
        let limit = f32x8::splat(self.low.simd, self.window[1] + 1.0);
        let (start, end) = (self.low + (1.0 - MARGIN), self.high + (1.0 + MARGIN));
        // A comparison is false for NaN on every processor, where `min` and `max` differ.
        let start = (!reaches_behind & start.simd_gt(first)).select(start.min(limit), first);
        let end = (!reaches_behind & end.simd_lt(limit)).select(end.max(first), limit);
        let (start, end): (i32x8<S>, i32x8<S>) = (start.to_int(), end.to_int());
        let is_outside = self.are_all_before | self.are_all_after;
        ([start.to_array(), end.to_array()], start.simd_lt(end) & !is_outside)
    }
}

#[inline(always)]
fn transformed<S: Simd>(simd: S, matrix: &Affine3, [x, y, z]: &Vectors, axis: usize) -> f32x8<S> {
    f32x8::load_array_ref(simd, x) * matrix.matrix3.x_axis[axis]
        + f32x8::load_array_ref(simd, y) * matrix.matrix3.y_axis[axis]
        + f32x8::load_array_ref(simd, z) * matrix.matrix3.z_axis[axis]
        + matrix.translation[axis]
}
