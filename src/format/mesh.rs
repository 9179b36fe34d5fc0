//! M3GM, a mesh, and PNTA, the points of a mesh or of a level.

use binrw::binrw;

use super::primitive::{Bounds, HIGH_BIT, Link, Vector};

#[binrw]
#[derive(Clone)]
pub struct M3gm {
    #[brw(pad_before = 4)]
    pub points: Link,
    pub vertex_normals: Link,
    pub face_normals: Link,
    pub uvs: Link,
    pub strips: Link,
    pub face_normal_indices: Link,
    #[brw(pad_after = 4)]
    pub texture: Link,
}

#[binrw]
#[derive(Clone, Debug, PartialEq)]
pub struct Pnta {
    #[brw(pad_before = 12)]
    pub bounds: Bounds,
    pub centre: Vector,
    pub radius: f32,
    #[bw(try_calc = u32::try_from(points.len()))]
    count: u32,
    #[br(count = count)]
    pub points: Vec<Vector>,
}

/// The triangles of a run of strips. An index with bit 31 set starts a new strip.
pub fn strip_triangles(indices: &[u32]) -> impl Iterator<Item = [u32; 3]> {
    indices.chunk_by(|_, next| next & HIGH_BIT == 0).flat_map(|strip| {
        strip.array_windows().enumerate().map(|(k, &[a, b, c])| {
            if k % 2 == 0 { [a, b, c] } else { [b, a, c] }.map(|index| index & !HIGH_BIT)
        })
    })
}
