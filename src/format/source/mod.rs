//! The text that modders give OniSplit: XML, COLLADA and OBJ.

pub mod collada;
pub mod obj;
pub mod xml;

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

use super::numbers::check_numbers;

const MAX_TRIANGLES: usize = 1 << 18;

#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    /// In world units, with Y up.
    pub position: Vec3,
    pub normal: Option<Vec3>,
    pub uv: Vec2,
}

/// A mesh as OniSplit would import it: one vertex for each distinct corner, in order of first use.
#[derive(Default)]
pub struct Model {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
    /// The file name of the diffuse image, without its extension.
    pub texture: Option<String>,
    /// Why OniSplit might order the vertices otherwise.
    pub doubt: Option<&'static str>,
    pub warnings: Vec<String>,
    known: BTreeMap<[usize; 4], u32>,
}

impl Model {
    /// Each corner comes with a key: its part of the file, and its three indices there.
    fn add_polygon(
        &mut self,
        corners: impl Iterator<Item = Option<([usize; 4], Vertex)>>,
    ) -> Result<(), String> {
        let mut indices = Vec::new();
        for corner in corners {
            if self.triangles.len() + indices.len() > MAX_TRIANGLES
                || self.vertices.len() > MAX_TRIANGLES
            {
                return Err(format!(
                    "it has more than the limit of {MAX_TRIANGLES} triangles or vertices"
                ));
            }
            let (key, vertex) = corner.ok_or("a polygon names a vertex that does not exist")?;
            check_numbers("a vertex", &vertex.position.to_array())?;
            indices.push(*self.known.entry(key).or_insert_with(|| {
                // Oni's textures have v = 0 at the top.
                self.vertices
                    .push(Vertex { uv: Vec2::new(vertex.uv.x, 1.0 - vertex.uv.y), ..vertex });
                self.vertices.len() as u32 - 1
            }));
        }
        if indices.len() > 3 {
            self.doubt = Some(
                "it has polygons, which OniSplit can split inside out or drop; give it triangles",
            );
        }
        if let Some((&first, rest)) = indices.split_first() {
            self.triangles.extend(rest.array_windows().map(|&[b, c]| [first, b, c]));
        }
        Ok(())
    }
}

/// Windows paths turn up on every system.
fn image_name(path: &str) -> String {
    let file = path.trim().rsplit(['/', '\\']).next().unwrap_or_default();
    file.rsplit_once('.').map_or(file, |(stem, _)| stem).to_owned()
}
