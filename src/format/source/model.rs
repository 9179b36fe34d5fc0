//! Polygons made into a mesh as OniSplit's `-create:m3gm` makes it. An object's radius hangs on the
//! order of the vertices (OB-4), so its way of splitting and merging is kept, faults included.

use std::collections::HashMap;

use glam::{Vec2, Vec3};

use crate::format::numbers::check_numbers;

/// Of triangles, and of vertices.
const SIZE_LIMIT: usize = 1 << 18;
/// OniSplit warns above this.
const USUAL_VERTEX_LIMIT: usize = 2048;

#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    /// In world units, with Y up.
    pub position: Vec3,
    pub normal: Option<Vec3>,
    /// With v = 0 at the top.
    pub uv: Vec2,
}

#[derive(Debug, Default)]
pub struct Model {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
    /// The path of the diffuse image from the file's folder, with `/` between its parts.
    pub image: Option<String>,
    /// What OniSplit would drop, mangle or stop at.
    pub warnings: Vec<String>,
}

#[derive(Default)]
pub(super) struct Builder {
    model: Model,
    numbers: HashMap<[u32; 8], u32>,
    has_stopped: bool,
    turned_quads: usize,
    dropped_polygons: usize,
}

impl Vertex {
    /// Sources have v = 0 at the bottom.
    pub(super) fn from_source(position: Vec3, normal: Option<Vec3>, uv: Option<[f32; 2]>) -> Self {
        Self { position, normal, uv: uv.map_or(Vec2::ZERO, |[u, v]| Vec2::new(u, 1.0 - v)) }
    }

    /// The same for vertices of equal value. −0 equals 0, and NaN equals nothing.
    fn identity(&self) -> Option<[u32; 8]> {
        let (position, normal, uv) = (self.position, self.normal.unwrap_or_default(), self.uv);
        let values = [position.x, position.y, position.z, normal.x, normal.y, normal.z, uv.x, uv.y];
        (!values.iter().any(|value| value.is_nan()))
            .then(|| values.map(|value| (value + 0.0).to_bits()))
    }
}

impl Builder {
    pub fn warn(&mut self, warning: impl Into<String>) {
        self.model.warnings.push(warning.into());
    }

    /// For what OniSplit crashes on. The first is enough to say that it makes no mesh.
    pub fn stop_at(&mut self, what: impl std::fmt::Display, repair: &str) {
        if !self.has_stopped {
            self.has_stopped = true;
            self.warn(format!("OniSplit stops at {what}, and writes nothing; {repair}"));
        }
    }

    pub fn add_polygon(&mut self, corners: &[Vertex]) -> Result<(), String> {
        let count = corners.len();
        // OniSplit's test for a concave corner compares places where it should compare edges.
        let is_taken_for_concave =
            |&at: &usize| corners[at].position.dot(corners[(at + 1) % count].position) < 0.0;
        match (count, (0..count).find(is_taken_for_concave)) {
            (0..=2, _) => {}
            (3, _) | (_, None) => {
                for &[second, third] in corners[1..].array_windows() {
                    self.add_triangle([corners[0], second, third])?;
                }
            }
            (4, Some(first)) => {
                self.turned_quads += 1;
                for steps in [[0, 1, 2], [3, 2, 0]] {
                    self.add_triangle(steps.map(|step| corners[(first + step) % 4]))?;
                }
            }
            (_, Some(_)) => self.dropped_polygons += 1,
        }
        Ok(())
    }

    fn add_triangle(&mut self, corners: [Vertex; 3]) -> Result<(), String> {
        if self.model.triangles.len().max(self.model.vertices.len()) >= SIZE_LIMIT {
            return Err(format!(
                "it has more than the limit of {SIZE_LIMIT} triangles or vertices"
            ));
        }
        let mut triangle = [0; 3];
        for (number, corner) in triangle.iter_mut().zip(corners) {
            check_numbers("a vertex", &corner.position.to_array())?;
            *number = self.number_of(corner);
        }
        self.model.triangles.push(triangle);
        Ok(())
    }

    /// Equal vertices are one, numbered in order of first use.
    fn number_of(&mut self, vertex: Vertex) -> u32 {
        let next = self.model.vertices.len() as u32;
        let number = match vertex.identity() {
            Some(key) => *self.numbers.entry(key).or_insert(next),
            None => next,
        };
        if number == next {
            self.model.vertices.push(vertex);
        }
        number
    }

    pub fn finish(mut self, image: Option<String>) -> Result<Model, String> {
        const REPAIR: &str = "export the mesh as triangles";
        let (turned, dropped) = (self.turned_quads, self.dropped_polygons);
        let loss = format!(
            "OniSplit takes {dropped} polygons of five or more corners for concave, and drops them"
        );
        match (self.model.triangles.is_empty(), dropped) {
            (true, 0) => return Err("it has no faces".into()),
            (true, _) => return Err(format!("{loss}, which leaves no face; {REPAIR}")),
            (false, 0) => {}
            (false, _) => self.warn(format!("{loss}, as is done here; {REPAIR}")),
        }
        if turned > 0 {
            self.warn(format!(
                "OniSplit turns half of {turned} quads inside out, as is done here; {REPAIR}"
            ));
        }
        let vertices = self.model.vertices.len();
        if vertices > USUAL_VERTEX_LIMIT {
            self.warn(format!(
                "it has {vertices} vertices, and OniSplit warns above {USUAL_VERTEX_LIMIT}"
            ));
        }
        // Windows paths turn up on every system.
        Ok(Model { image: image.map(|path| path.replace('\\', "/")), ..self.model })
    }
}
