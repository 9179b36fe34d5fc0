//! egui's triangles in software, since a browser without a graphics driver has no WebGL. Only the
//! part that has changed is painted again.

use std::collections::BTreeMap;

use egui::{
    ClippedPrimitive, Color32, ColorImage, ImageData, Mesh, Pos2, Rect, TextureId, TexturesDelta,
    epaint::{ImageDelta, Primitive, Vertex},
    pos2,
};
use glam::{Mat3, Vec3, Vec4};

#[derive(Default)]
pub struct Painter {
    textures: BTreeMap<TextureId, ColorImage>,
    /// Those of the last frame, in pixels, each with what it is clipped to.
    meshes: Vec<(Rect, Mesh)>,
    size: [usize; 2],
    /// Left, top, width and height.
    damage: [usize; 4],
    /// Of the damage alone.
    pixels: Vec<Color32>,
}

impl Painter {
    /// Returns the damage.
    pub fn paint(
        &mut self,
        shapes: Vec<ClippedPrimitive>,
        textures: TexturesDelta,
        size: [usize; 2],
        pixels_per_point: f32,
    ) -> [usize; 4] {
        let is_all_new = std::mem::replace(&mut self.size, size) != size
            || textures.set.iter().any(|(_, it)| it.is_whole());
        for (id, delta) in textures.set {
            self.update_texture(id, delta);
        }
        let meshes = Vec::from_iter(
            shapes.into_iter().filter_map(|shape| in_pixels(shape, pixels_per_point)),
        );
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(size[0] as f32, size[1] as f32));
        let changed =
            if is_all_new { whole } else { difference(&self.meshes, &meshes) }.intersect(whole);
        let [left, top, right, bottom] = [
            changed.min.x.floor(),
            changed.min.y.floor(),
            changed.max.x.ceil(),
            changed.max.y.ceil(),
        ];
        self.damage = if changed.is_positive() {
            [left, top, right - left, bottom - top].map(|it| it as usize)
        } else {
            [0; 4]
        };
        self.pixels.clear();
        self.pixels.resize(self.damage[2] * self.damage[3], Color32::TRANSPARENT);
        for (clip, mesh) in &meshes {
            self.paint_mesh(
                mesh,
                clip.intersect(Rect::from_min_max(pos2(left, top), pos2(right, bottom))),
            );
        }
        self.meshes = meshes;
        self.textures.retain(|id, _| !textures.free.contains(id));
        self.damage
    }

    /// As RGBA that is not premultiplied, which is how a canvas takes it.
    pub fn damaged_pixels(&self) -> Vec<u8> {
        Vec::from_iter(self.pixels.iter().map(Color32::to_srgba_unmultiplied)).into_flattened()
    }

    fn update_texture(
        &mut self,
        id: TextureId,
        ImageDelta { image: ImageData::Color(image), pos, .. }: ImageDelta,
    ) {
        let Some(([left, top], whole)) = pos.zip(self.textures.get_mut(&id)) else {
            self.textures.insert(id, ColorImage::clone(&image));
            return;
        };
        let rows = whole.pixels.chunks_mut(whole.size[0].max(1)).skip(top);
        for (row, new) in rows.zip(image.pixels.chunks(image.width().max(1))) {
            row.iter_mut().skip(left).zip(new).for_each(|(texel, new)| *texel = *new);
        }
    }

    fn paint_mesh(&mut self, mesh: &Mesh, clip: Rect) {
        let Some(texture) = self.textures.get(&mesh.texture_id).filter(|_| clip.is_positive())
        else {
            return;
        };
        let [left, top, width, _] = self.damage;
        for &triangle in mesh.indices.as_chunks::<3>().0 {
            let corners = triangle.map(|index| mesh.vertices[index as usize]);
            let mut shader = None;
            for_each_span(corners.map(|corner| corner.pos), clip, |row, first, count| {
                let span = &mut self.pixels[(row - top) * width + first - left..][..count];
                shader
                    .get_or_insert_with(|| Shader::new(corners, texture))
                    .paint(texture, row, first, span);
            });
        }
    }
}

fn in_pixels(
    ClippedPrimitive { clip_rect, primitive }: ClippedPrimitive,
    pixels_per_point: f32,
) -> Option<(Rect, Mesh)> {
    let Primitive::Mesh(mut mesh) = primitive else { return None };
    mesh.vertices.iter_mut().for_each(|vertex| vertex.pos *= pixels_per_point);
    let clip = clip_rect * pixels_per_point;
    Some((Rect::from_min_max(clip.min.round(), clip.max.round()), mesh))
}

/// It holds every mesh that is not in the same place of both lists, counted from either end.
fn difference(old: &[(Rect, Mesh)], new: &[(Rect, Mesh)]) -> Rect {
    let same_end =
        old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    let [old, new] = [old, new].map(|meshes| &meshes[..meshes.len() - same_end]);
    let places = (0..old.len().max(new.len())).filter(|&place| old.get(place) != new.get(place));
    let changed = places.flat_map(|place| old.get(place).into_iter().chain(new.get(place)));
    changed.map(|(clip, mesh)| clip.intersect(mesh.calc_bounds())).fold(Rect::NOTHING, Rect::union)
}

/// Visits each row with the first column whose centre is inside, and their count. Neighbours work a
/// shared edge out alike, so no pixel is blended twice.
fn for_each_span(mut corners: [Pos2; 3], clip: Rect, mut visit: impl FnMut(usize, usize, usize)) {
    corners.sort_by(|a, b| a.y.total_cmp(&b.y));
    let [high, middle, low] = corners;
    let pixel = |at: f32, least: f32, most: f32| (at - 0.5).ceil().max(least).min(most) as usize;
    for row in pixel(high.y, clip.min.y, clip.max.y)..pixel(low.y, clip.min.y, clip.max.y) {
        let y = row as f32 + 0.5;
        let crossing =
            |from: Pos2, to: Pos2| from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y));
        let short = if y < middle.y { crossing(high, middle) } else { crossing(middle, low) };
        let [one, other] = [short, crossing(high, low)].map(|x| pixel(x, clip.min.x, clip.max.x));
        if one != other {
            visit(row, one.min(other), one.abs_diff(other));
        }
    }
}

enum Shader {
    Even(Color32),
    /// `weights` turns a place, measured from the first corner, into the shares of the three.
    Graded {
        corners: [Vertex; 3],
        weights: Mat3,
    },
}

impl Shader {
    fn new(corners @ [a, b, c]: [Vertex; 3], texture: &ColorImage) -> Self {
        if (a.color, a.uv) == (b.color, b.uv) && (a.color, a.uv) == (c.color, c.uv) {
            return Self::Even(a.color * texel(texture, a.uv));
        }
        let [first, second, third] =
            corners.map(|it| Vec3::new(it.pos.x - a.pos.x, it.pos.y - a.pos.y, 1.0));
        Self::Graded { corners, weights: Mat3::from_cols(first, second, third).inverse() }
    }

    fn paint(&self, texture: &ColorImage, row: usize, first: usize, span: &mut [Color32]) {
        match self {
            Self::Even(colour) if colour.is_opaque() => span.fill(*colour),
            Self::Even(colour) => span.iter_mut().for_each(|pixel| *pixel = pixel.blend(*colour)),
            Self::Graded { corners: [a, b, c], weights } => {
                let colours =
                    [a, b, c].map(|it| Vec4::from_array(it.color.to_array().map(f32::from)));
                for (column, pixel) in (first..).zip(span) {
                    let shares = *weights
                        * Vec3::new(column as f32 + 0.5 - a.pos.x, row as f32 + 0.5 - a.pos.y, 1.0);
                    let uv = a.uv + (b.uv - a.uv) * shares.y + (c.uv - a.uv) * shares.z;
                    let mixed =
                        colours[0] * shares.x + colours[1] * shares.y + colours[2] * shares.z + 0.5;
                    let [red, green, blue, alpha] = mixed.to_array().map(|channel| channel as u8);
                    *pixel = pixel.blend(
                        Color32::from_rgba_premultiplied(red, green, blue, alpha)
                            * texel(texture, uv),
                    );
                }
            }
        }
    }
}

/// The nearest, as egui puts its glyphs on whole pixels.
fn texel(texture: &ColorImage, uv: Pos2) -> Color32 {
    let [width, height] = texture.size;
    let place = (uv.y * height as f32) as usize % height.max(1) * width
        + (uv.x * width as f32) as usize % width.max(1);
    texture.pixels.get(place).copied().unwrap_or_default()
}
