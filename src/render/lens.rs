//! Projection. A point becomes (x·w, y·w, w): its pixel, times its distance ahead.

use glam::{Affine3, Mat3, Vec2, Vec3};

use super::Canvas;
use crate::{
    collide::Aabb,
    game::{Game, camera::Camera},
};

/// Nothing nearer than this many units is drawn.
pub const NEAR: f32 = 0.5;

/// In degrees.
const WIDEST: f32 = 170.0;

pub struct Lens {
    pub camera: Camera,
    pub to_screen: Affine3,
    pub width: i32,
    pub height: i32,
}

/// The pixels that something may cover, ends excluded, and the least distance that it may have.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    pub columns: [i32; 2],
    pub rows: [i32; 2],
    pub nearest: f32,
}

impl Lens {
    pub fn new(camera: Camera, field_of_view: f32, width: i32, height: i32) -> Self {
        let Camera { eye, forward } = camera;
        let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
        let focal = height as f32 / 2.0 / libm::tanf(field_of_view.to_radians() / 2.0);
        // Pixel centres are at whole numbers.
        let middle = Vec2::new(width as f32 - 1.0, height as f32 - 1.0) / 2.0;
        let rows = [
            right * focal + forward * middle.x,
            forward.cross(right) * focal + forward * middle.y,
            forward,
        ];
        let matrix = Mat3::from_cols(rows[0], rows[1], rows[2]).transpose();
        Self {
            camera,
            to_screen: Affine3::from_mat3_translation(matrix, -(matrix * eye)),
            width,
            height,
        }
    }

    /// A picture that is narrower than the game's 4:3 keeps the game's width of view.
    pub fn for_picture(game: &Game, camera: Camera, canvas: &Canvas) -> Self {
        let (width, height, usual) = (canvas.width(), canvas.height(), game.view().field_of_view);
        let share = 0.75 * width as f32 / height as f32;
        let widened = 2.0 * libm::atanf(libm::tanf(usual.to_radians() / 2.0) / share).to_degrees();
        Self::new(camera, if share < 1.0 { widened.min(WIDEST) } else { usual }, width, height)
    }

    /// The pixel of a point and its distance ahead, if it is ahead.
    pub fn project(&self, point: Vec3) -> Option<(Vec2, f32)> {
        let projected = self.to_screen.transform_point3(point);
        (projected.z >= NEAR).then(|| (projected.truncate() / projected.z, projected.z))
    }

    /// The direction in the world of the ray through a pixel.
    #[cfg(any(test, feature = "viewer"))]
    pub fn ray(&self, pixel: Vec2) -> Vec3 {
        (self.to_screen.matrix3.inverse() * pixel.extend(1.0)).normalize_or(self.camera.forward)
    }

    /// How far a projected point is inside each of the five planes round the view.
    pub fn margins(&self, point: Vec3) -> [f32; 5] {
        let (right, bottom) = (self.width as f32 * point.z, self.height as f32 * point.z);
        [point.z - NEAR, point.x + point.z, right - point.x, point.y + point.z, bottom - point.y]
    }

    /// `None` if a box, carried to the screen by `matrix`, is wholly out of view.
    pub fn footprint(&self, bounds: &Aabb, matrix: &Affine3) -> Option<Footprint> {
        let middle = matrix.transform_point3(bounds.centre());
        let half = bounds.size() / 2.0;
        let Mat3 { x_axis, y_axis, z_axis } = matrix.matrix3;
        let axes = [x_axis * half.x, y_axis * half.y, z_axis * half.z];
        let inside = self.margins(middle);
        let offsets = self.margins(Vec3::ZERO);
        let reaches = axes.map(|axis| self.margins(axis));
        let reach = |plane: usize| {
            reaches.iter().map(|margins| (margins[plane] - offsets[plane]).abs()).sum::<f32>()
        };
        if !(0..5).all(|plane| inside[plane] + reach(plane) >= 0.0) {
            return None;
        }
        let nearest = middle.z - reach(0);
        if nearest < NEAR {
            return Some(Footprint {
                columns: [0, self.width],
                rows: [0, self.height],
                nearest: 0.0,
            });
        }
        let mut low = Vec2::INFINITY;
        let mut high = Vec2::NEG_INFINITY;
        for sign in (Aabb { min: Vec3::NEG_ONE, max: Vec3::ONE }).corners() {
            let corner = middle + axes[0] * sign.x + axes[1] * sign.y + axes[2] * sign.z;
            let pixel = corner.truncate() * corner.z.recip();
            low = low.min(pixel);
            high = high.max(pixel);
        }
        let range = |low: f32, high: f32, size: i32| {
            [(low as i32).clamp(0, size), ((high + 1.5) as i32).clamp(0, size)]
        };
        Some(Footprint {
            columns: range(low.x, high.x, self.width),
            rows: range(low.y, high.y, self.height),
            nearest,
        })
    }
}
