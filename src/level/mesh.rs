//! A mesh, with its vertices in their stored order, on which an object's radius depends (OB-4).

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::{archive::Entry, check_numbers, check_points, loader::Loader, pick, texture::Texture};
use crate::{
    collide::Aabb,
    format::{
        FileError,
        mesh::{M3gm, Pnta, strip_triangles},
        primitive::{Bounds, HIGH_BIT, Vector},
        source::Model,
    },
};

#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    /// Without the tag; empty if the mesh has no name.
    pub name: String,
    pub data: MeshData,
    pub texture: Arc<Texture>,
    /// Whether the game's own files lack it, so that an export must write it.
    pub is_foreign: bool,
}

/// The arrays of an M3GM, as stored.
#[derive(Clone, Debug, PartialEq)]
pub struct MeshData {
    pub points: Pnta,
    pub vertex_normals: Vec<Vector>,
    pub face_normals: Vec<Vector>,
    pub uvs: Vec<[f32; 2]>,
    pub strips: Vec<u32>,
    pub face_normal_indices: Vec<u32>,
}

pub struct Triangle {
    /// Counter-clockwise seen from outside.
    pub corners: [Vec3; 3],
    pub uvs: [Vec2; 3],
}

impl Mesh {
    pub(super) fn load<'a>(loader: &mut Loader<'a>, entry: Entry<'a>) -> Result<Self, FileError> {
        let m3gm: M3gm = entry.read()?;
        let data = MeshData {
            points: entry.need(m3gm.points, "PNTA")?.read()?,
            vertex_normals: entry.linked(m3gm.vertex_normals, "VCRA")?,
            face_normals: entry.linked(m3gm.face_normals, "VCRA")?,
            uvs: entry.linked(m3gm.uvs, "TXCA")?,
            strips: entry.linked(m3gm.strips, "IDXA")?,
            face_normal_indices: entry.linked(m3gm.face_normal_indices, "IDXA")?,
        };
        data.check().map_err(|cause| entry.error(cause))?;
        let texture = loader.texture(entry, m3gm.texture);
        Ok(Self {
            name: entry.short_name().to_owned(),
            data,
            texture,
            is_foreign: entry.is_foreign(),
        })
    }

    /// Reads one mesh outside the loading of a level.
    pub fn read(archive: &super::Archive, entry: Entry) -> Result<Self, FileError> {
        Self::load(&mut Loader::new(archive), entry)
    }

    pub fn vertices(&self) -> impl Iterator<Item = Vec3> + Clone {
        self.data.points.points.iter().map(|point| point.0)
    }

    /// Without those that `sim_fit` has added.
    pub fn drawn_vertices(&self) -> impl Iterator<Item = Vec3> + Clone {
        self.vertices().take(self.data.used_count())
    }

    pub fn stored_bounds(&self) -> Aabb {
        Aabb { min: self.data.points.bounds.min.0, max: self.data.points.bounds.max.0 }
    }

    /// The game culls by the stored face normal, so that decides which way a triangle faces.
    pub fn triangles(&self) -> impl Iterator<Item = Triangle> {
        let data = &self.data;
        strip_triangles(&data.strips).enumerate().map(|(number, indices)| {
            let mut corners = indices.map(|index| data.points.points[index as usize].0);
            let mut uvs =
                indices.map(|i| data.uvs.get(i as usize).map_or(Vec2::ZERO, |&uv| uv.into()));
            let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
            let stored = data
                .face_normal_indices
                .get(number)
                .and_then(|&i| data.face_normals.get(i as usize));
            if stored.is_some_and(|stored| stored.0.dot(normal) < 0.0) {
                corners.swap(1, 2);
                uvs.swap(1, 2);
            }
            Triangle { corners, uvs }
        })
    }
}

impl MeshData {
    /// With the box and sphere that OniSplit would give it, and one strip for each triangle.
    pub fn from_model(model: &Model) -> Result<Self, String> {
        let positions = || model.vertices.iter().map(|vertex| vertex.position);
        if model.triangles.is_empty() {
            return Err("it has no faces".into());
        }
        check_points("a vertex", positions())?;
        let (Aabb { min, max }, centre) =
            (Aabb::around(positions()), positions().sum::<Vec3>() / model.vertices.len() as f32);
        let mut smooth = vec![Vec3::ZERO; model.vertices.len()];
        let face_normal = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|index| model.vertices[index as usize].position);
            let normal = (b - a).cross(c - a);
            triangle.iter().for_each(|&index| smooth[index as usize] += normal);
            Vector(normal.normalize_or(Vec3::Y))
        };
        let face_normals = model.triangles.iter().map(face_normal).collect();
        Ok(Self {
            points: Pnta {
                bounds: Bounds { min: Vector(min), max: Vector(max) },
                centre: Vector(centre),
                radius: positions().map(|position| position.distance(centre)).fold(0.0, f32::max),
                points: positions().map(Vector).collect(),
            },
            vertex_normals: model
                .vertices
                .iter()
                .zip(smooth)
                .map(|(vertex, smooth)| {
                    Vector(vertex.normal.unwrap_or(smooth).normalize_or(Vec3::Y))
                })
                .collect(),
            face_normals,
            uvs: model.vertices.iter().map(|vertex| vertex.uv.into()).collect(),
            strips: model.triangles.iter().flat_map(|&[a, b, c]| [a | HIGH_BIT, b, c]).collect(),
            face_normal_indices: (0..model.triangles.len() as u32).collect(),
        })
    }

    /// Up to the last vertex that a triangle uses.
    fn used_count(&self) -> usize {
        self.strips
            .iter()
            .map(|index| (index & !HIGH_BIT) as usize + 1)
            .max()
            .unwrap_or(self.points.points.len())
    }

    pub fn drop_unused_tail(&mut self) {
        let count = self.used_count();
        self.points.points.truncate(count);
        self.vertex_normals.truncate(count);
        self.uvs.truncate(count);
    }

    pub fn add_unused(&mut self, position: Vec3) {
        self.points.points.push(Vector(position));
        self.vertex_normals.push(Vector(Vec3::Y));
        self.uvs.push([0.0; 2]);
    }

    pub fn check(&self) -> Result<(), String> {
        let Pnta { points, bounds, .. } = &self.points;
        check_points("a vertex", points.iter().map(|point| point.0))?;
        check_points("its box", [bounds.min.0, bounds.max.0])?;
        if let [only] = self.face_normals[..] {
            check_numbers("its face normal", &only.0.to_array())?;
        }
        strip_triangles(&self.strips)
            .flatten()
            .try_for_each(|index| pick(points, index, "vertex").map(drop))
    }
}
