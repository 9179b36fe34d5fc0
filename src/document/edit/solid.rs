//! Simple meshes made from their sizes, for objects that come from no file.

use std::{f32::consts::TAU, sync::Arc};

use glam::{Quat, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, vec3};
use serde::{Deserialize, Serialize};

use crate::{
    format::{
        object::ObjectFlags,
        source::{Model, Vertex},
    },
    level::{
        Level,
        mesh::{Mesh, MeshData},
        objects::{ObjectEntry, PhysicsType},
        texture::{self, NO_TEXTURE, Texture},
    },
};

/// How many faces go round a ball or a wheel.
const SIDES: u32 = 16;
/// Of a tray or a case, in units, unless it is too small for that.
const WALL: f32 = 0.4;
/// How far a texture goes before it repeats, in units.
const TEXTURE_SPAN: f32 = 10.0;

#[derive(
    Clone, Copy, Debug, PartialEq, strum::Display, strum::VariantArray, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum Shape {
    Box,
    Ball,
    /// Its axle is X.
    Wheel,
    /// A box that is open at the top.
    Tray,
    /// A box that is open toward −Z.
    Case,
}

/// Triangles wind counter-clockwise seen from outside.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Surface {
    pub points: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

/// All that is needed to make an OBOA entry.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Piece {
    pub id: u16,
    pub name: String,
    pub surface: Surface,
    pub position: Vec3,
    pub rotation: Quat,
    pub texture: Option<String>,
    /// If not, it is scenery to the game: it neither falls nor collides.
    pub is_pushable: bool,
}

impl Shape {
    /// Centred on the origin.
    pub fn surface(self, size: Vec3) -> Surface {
        let (mut surface, half) = (Surface::default(), size / 2.0);
        // The poles are on Z so that the last coordinate, which OB-4 picks, is the radius.
        let round = |step: u32| Vec2::from_angle(TAU * (step % SIDES) as f32 / SIDES as f32);
        match self {
            Self::Box => surface.add_box(half, None),
            Self::Ball => surface.add_grid([SIDES / 2, SIDES], |ring, step| {
                let (up, across) = (-round(ring).x, round(ring).y);
                let across = if ring % (SIDES / 2) == 0 { 0.0 } else { across };
                (round(step).yx() * across).extend(up) * half
            }),
            Self::Wheel => {
                for profile in [
                    [(-1.0, 0.0), (-1.0, 1.0)],
                    [(1.0, 1.0), (1.0, 0.0)],
                    [(-1.0, 1.0), (1.0, 1.0)],
                ] {
                    surface.add_grid([1, SIDES], |end, step| {
                        let (x, radius) = profile[end as usize];
                        (round(step + SIDES / 2) * radius).extend(x).zyx() * half
                    });
                }
            }
            Self::Tray => surface.add_hollow(half, Vec3::Y),
            Self::Case => surface.add_hollow(half, Vec3::NEG_Z),
        }
        surface
    }
}

impl Surface {
    /// Cells along u and v; it faces u × v. Triangles without an area are left out.
    pub fn add_grid(&mut self, [us, vs]: [u32; 2], point: impl Fn(u32, u32) -> Vec3) {
        let first = self.points.len() as u32;
        self.points
            .extend((0..=us).flat_map(|u| (0..=vs).map(move |v| (u, v))).map(|(u, v)| point(u, v)));
        for a in (0..us).flat_map(|u| (0..vs).map(move |v| first + u * (vs + 1) + v)) {
            let b = a + vs + 1;
            self.triangles.extend([[a, b, b + 1], [a, b + 1, a + 1]].into_iter().filter(
                |triangle| {
                    let [a, b, c] = triangle.map(|index| self.points[index as usize]);
                    a != b && b != c && c != a
                },
            ));
        }
    }

    fn add_quad(&mut self, [a, b, c, d]: [Vec3; 4]) {
        self.add_grid([1, 1], |u, v| [[a, d], [b, c]][u as usize][v as usize]);
    }

    fn add_box(&mut self, half: Vec3, opening: Option<Vec3>) {
        sides()
            .filter(|&side| Some(side) != opening)
            .for_each(|side| self.add_quad(face(side).map(|corner| corner * half)));
    }

    fn add_hollow(&mut self, half: Vec3, opening: Vec3) {
        let wall = WALL.min(half.min_element() / 2.0);
        let outer = |corner: Vec3| corner * half;
        let inner = |corner: Vec3| {
            let inward = if corner.dot(opening) > 0.0 { corner - opening } else { corner };
            corner * half - inward * wall
        };
        for side in sides().filter(|&side| side != opening) {
            let [a, b, c, d] = face(side).map(inner);
            self.add_quad([d, c, b, a]);
        }
        let rim = face(opening);
        for (from, to) in (0..4).map(|corner| (rim[corner], rim[(corner + 1) % 4])) {
            self.add_quad([outer(from), outer(to), inner(to), inner(from)]);
        }
        self.add_box(half, Some(opening));
    }

    /// The texture is laid on along the axis that each point's first triangle faces most.
    fn model(&self) -> Model {
        let mut model = Model::default();
        model.triangles.clone_from(&self.triangles);
        model.vertices.extend(self.points.iter().map(|&position| Vertex {
            position,
            normal: None,
            uv: Vec2::ZERO,
        }));
        for triangle in self.triangles.iter().rev() {
            let [a, b, c] = triangle.map(|index| self.points[index as usize]);
            let axis = (b - a).cross(c - a).abs().max_position();
            for &index in triangle {
                let Vertex { position, uv, .. } = &mut model.vertices[index as usize];
                *uv = 0.5 - [position.zy(), position.xz(), position.xy()][axis] / TEXTURE_SPAN;
            }
        }
        model
    }
}

fn sides() -> impl Iterator<Item = Vec3> {
    Vec3::AXES.into_iter().flat_map(|axis| [-axis, axis])
}

/// The corners of one side of the cube from −1 to 1.
fn face(side: Vec3) -> [Vec3; 4] {
    let u = vec3(side.z, side.x, side.y);
    let v = side.cross(u);
    [side - u - v, side + u - v, side + u + v, side - u + v]
}

/// The pieces for which a mod may have a mesh of that name. It is scaled to their height.
pub const PARTS: [&str; 2] = ["link", "wheel"];

impl Piece {
    pub fn new(id: u16, name: impl ToString, surface: Surface, position: Vec3) -> Self {
        let (name, rotation) = (name.to_string(), Quat::IDENTITY);
        Self { id, name, surface, position, rotation, texture: None, is_pushable: false }
    }

    /// With another id, if an entry has taken its own since it was chosen.
    pub fn with_free_id(self, level: &Level) -> Self {
        Self {
            id: level
                .check_id_is_free(self.id)
                .map_or_else(|_| level.free_script_id(), |()| self.id),
            ..self
        }
    }

    pub(super) fn entry(&self, level: &Level) -> Result<ObjectEntry, String> {
        let Surface { points, triangles } = &self.surface;
        if triangles.as_flattened().iter().any(|&corner| corner as usize >= points.len()) {
            return Err("a triangle names a point that is not there".into());
        }
        let mesh = Mesh {
            name: self.name.clone(),
            data: MeshData::from_model(&self.surface.model())?,
            texture: self.texture(level)?,
            is_foreign: true,
        };
        let mut entry = ObjectEntry {
            rotation: self.rotation,
            ..ObjectEntry::pushable(self.id, Arc::new(mesh), self.position)
        };
        if let Some(own) = level.part_meshes.get(&*self.name).filter(|_| !self.is_pushable) {
            let height =
                |entry: &ObjectEntry| entry.mesh_bounds().max.y - entry.mesh_bounds().min.y;
            let wanted = height(&entry);
            entry.meshes = vec![own.clone()];
            if height(&entry) < 1e-3 {
                return Err(format!("the mesh `{}` has no height", own.name));
            }
            entry.scale = wanted / height(&entry);
            entry.position -= self.rotation * entry.mesh_bounds().centre() * entry.scale;
        }
        if !self.is_pushable {
            entry.physics_type = PhysicsType::Static;
            entry.flags |= ObjectFlags::NoCollision | ObjectFlags::NoGravity;
        }
        Ok(entry)
    }

    /// One that an object has already is shared, since a scene may have thousands of pieces.
    fn texture(&self, level: &Level) -> Result<Arc<Texture>, String> {
        let name = self.texture.as_deref().unwrap_or(NO_TEXTURE);
        let texture = texture::named(&level.archive, name).map_err(|error| error.to_string())?;
        let meshes = level.objects.iter().rev().flat_map(|entry| &entry.meshes);
        let shared = meshes.map(|mesh| &mesh.texture).find(|known| ***known == texture);
        Ok(shared.cloned().unwrap_or_else(|| Arc::new(texture)))
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use super::*;
    use crate::testing::assert_near;

    #[test]
    fn each_shape_faces_outward_and_encloses_the_volume_that_geometry_gives() {
        let (side, inside) = (10.0_f32, 10.0 - 2.0 * WALL);
        let hollow = side.powi(3) - inside * inside * (side - WALL);
        for (shape, volume, facets) in [
            (Shape::Box, 1000.0, 0.0),
            (Shape::Ball, 4.0 / 3.0 * PI * 125.0, 0.07),
            (Shape::Wheel, PI * 250.0, 0.03),
            (Shape::Tray, hollow, 0.0),
            (Shape::Case, hollow, 0.0),
        ] {
            let Surface { points, triangles } = shape.surface(Vec3::splat(side));
            let cones =
                triangles.iter().map(|triangle| triangle.map(|index| points[index as usize]));
            let enclosed: f32 = cones.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
            assert_near(enclosed / volume, 1.0, facets + 0.001);
        }
    }
}
