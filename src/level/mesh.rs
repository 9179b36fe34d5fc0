//! A mesh, with its vertices in their stored order, on which an object's radius depends (OB-4).

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::{archive::Entry, check_numbers, check_points, loader::Loader, pick, texture::Texture};
use crate::{
    collide::Aabb,
    format::{
        FileError,
        mesh::{M3gm, Pnta, strip_triangles},
        primitive::Vector,
    },
};

#[derive(Clone, Debug)]
pub struct Mesh {
    /// Without the tag; empty if the mesh has no name.
    pub name: String,
    pub data: MeshData,
    pub texture: Arc<Texture>,
}

/// The arrays of an M3GM, as stored.
#[derive(Clone, Debug)]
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
        let texture = loader.texture(entry, m3gm.texture)?;
        Ok(Self { name: entry.short_name().to_owned(), data, texture })
    }

    /// Reads one mesh outside the loading of a level.
    pub fn read(archive: &super::Archive, entry: Entry) -> Result<Self, FileError> {
        Self::load(&mut Loader::new(archive), entry)
    }

    pub fn vertices(&self) -> impl Iterator<Item = Vec3> + Clone {
        self.data.points.points.iter().map(|point| point.0)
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
