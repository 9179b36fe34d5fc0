//! The meshes of a COLLADA 1.4 file, in their nodes' own space, as OniSplit takes them for objects.

use glam::{Vec2, Vec3};

use super::{
    Model, Vertex, image_name,
    xml::{self, Element},
};
use crate::format::FileError;

/// OniSplit wants one for an object.
const MAX_PARTS: usize = 256;

/// One `<input>`: where its index is within a corner, and its values.
struct Input {
    offset: usize,
    stride: usize,
    values: Vec<f32>,
}

impl Input {
    fn at<const N: usize>(&self, corner: &[usize]) -> Option<(usize, [f32; N])> {
        let index = *corner.get(self.offset)?;
        Some((index, *self.values.get(index.checked_mul(self.stride)?..)?.first_chunk()?))
    }
}

pub fn read(file: &str, text: &str) -> Result<Model, FileError> {
    let document = xml::parse(file, text)?;
    let root = Element::root(file, &document);
    if !root.is("COLLADA") {
        return Err(root.error("this is not a COLLADA file"));
    }
    let mut model = Model { texture: diffuse_image(root), ..Model::default() };
    if !matches!(root.attribute("version"), Some("1.4.0" | "1.4.1")) {
        model.warnings.push("OniSplit reads only COLLADA 1.4.0 and 1.4.1".into());
    }
    let asset = root.child("asset");
    let scale = match asset
        .and_then(|asset| asset.child("unit"))
        .and_then(|unit| Some((unit, unit.attribute("meter")?)))
    {
        Some((unit, metres)) => {
            metres.parse::<f32>().map_err(|_| unit.error(format!("`{metres}` is not a number")))?
                * 10.0
        }
        None => {
            model.warnings.push(
                "it has no <unit>, so it counts as metres and comes out ten times larger".into(),
            );
            10.0
        }
    };
    let up =
        asset.and_then(|asset| asset.child("up_axis")).map(|axis| axis.text().to_ascii_uppercase());
    let upright = |[x, y, z]: [f32; 3]| match up.as_deref() {
        Some("Z_UP") => Vec3::new(x, z, -y),
        Some("X_UP") => Vec3::new(-y, x, z),
        _ => Vec3::new(x, y, z),
    };
    if root
        .descendants()
        .filter(|element| element.is("node"))
        .flat_map(Element::children)
        .any(moves_its_node)
    {
        model.warnings.push("OniSplit ignores the transform of an object's node, and so does onisim; apply it in the modeller".into());
    }

    let parts = root
        .descendants()
        .filter(|element| element.is("mesh"))
        .flat_map(|mesh| mesh.children().map(move |part| (mesh, part)));
    for (number, (mesh, part)) in
        parts.filter(|(_, part)| part.child("input").is_some() && !part.is("vertices")).enumerate()
    {
        if number == MAX_PARTS {
            return Err(part.error(format!("the limit is {MAX_PARTS} meshes and materials")));
        }
        if !["triangles", "polylist", "polygons"].into_iter().any(|kind| part.is(kind)) {
            model
                .warnings
                .push(format!("<{}> is left out, as OniSplit does not read it", part.name()));
            continue;
        }
        let [positions, normals, uvs] =
            ["POSITION", "NORMAL", "TEXCOORD"].map(|semantic| input(mesh, part, semantic));
        let (positions, normals, uvs) =
            (positions?.ok_or_else(|| part.error("it has no positions"))?, normals?, uvs?);
        let corner = |indices: &[usize]| {
            let (position, normal, uv) = (
                positions.at(indices)?,
                normals.as_ref().map(|input| input.at(indices)),
                uvs.as_ref().map(|input| input.at(indices)),
            );
            let (normal, uv) = (
                normal.map_or(Some(None), |found| found.map(Some))?,
                uv.unwrap_or(Some((0, [0.0; 2])))?,
            );
            let vertex = Vertex {
                position: upright(position.1) * scale,
                normal: normal.map(|(_, normal)| upright(normal)),
                uv: Vec2::from(uv.1),
            };
            Some(([number, position.0, normal.map_or(0, |(index, _)| index), uv.0], vertex))
        };
        let width = part
            .children()
            .filter_map(|input| input.attribute("offset")?.parse::<u8>().ok())
            .max()
            .map_or(1, |last| usize::from(last) + 1);
        for polygon in polygons(part, width)? {
            model
                .add_polygon(polygon.chunks(width).map(corner))
                .map_err(|cause| part.error(cause))?;
        }
        if number > 0 || normals.is_none() {
            model.doubt = model.doubt.or(Some(if number > 0 {
                "it has several meshes or materials, and OniSplit wants one"
            } else {
                "it has no normals"
            }));
        }
    }
    Ok(model)
}

fn moves_its_node(transform: Element) -> bool {
    let numbers: Vec<f32> = transform.list().unwrap_or_default();
    match transform.name() {
        "translate" => numbers.iter().any(|&number| number != 0.0),
        "scale" => numbers.iter().any(|&number| number != 1.0),
        "rotate" => numbers.last() != Some(&0.0),
        "matrix" => numbers != glam::Mat4::IDENTITY.to_cols_array(),
        _ => false,
    }
}

/// The indices of each polygon, `width` to a corner.
fn polygons(part: Element, width: usize) -> Result<Vec<Vec<usize>>, FileError> {
    let lists = part
        .children()
        .filter(|child| child.is("p"))
        .map(Element::list)
        .collect::<Result<Vec<Vec<usize>>, _>>()?;
    if part.is("polygons") {
        return Ok(lists);
    }
    let indices = lists.concat();
    let counts: Vec<usize> = if part.is("polylist") {
        part.need("vcount")?.list()?
    } else {
        vec![3; indices.len().div_ceil(3 * width)]
    };
    let mut rest = &indices[..];
    let polygon = |count: usize| {
        rest.split_off(..count.saturating_mul(width))
            .map(<[usize]>::to_vec)
            .ok_or_else(|| part.error("its <p> is too short"))
    };
    counts.into_iter().map(polygon).collect()
}

fn by_id<'a>(within: Element<'a>, reference: &str) -> Option<Element<'a>> {
    let id = reference.trim_start_matches('#');
    within
        .descendants()
        .find(|element| element.attribute("id").or(element.attribute("sid")) == Some(id))
}

/// An input of a part, or of the `<vertices>` that the part refers to.
fn input(mesh: Element, part: Element, semantic: &str) -> Result<Option<Input>, FileError> {
    fn named<'a>(parent: Element<'a>, semantic: &str) -> Option<Element<'a>> {
        parent.children().find(|input| {
            input.attribute("semantic").is_some_and(|found| found.eq_ignore_ascii_case(semantic))
        })
    }
    let shared = || Some((named(mesh.child("vertices")?, semantic)?, named(part, "VERTEX")?));
    let Some((input, indexed)) = named(part, semantic).map(|own| (own, own)).or_else(shared) else {
        return Ok(None);
    };
    let source = by_id(mesh, input.attribute("source").unwrap_or_default())
        .ok_or_else(|| input.error("its source does not exist"))?;
    let number = |element: Option<Element>, name, usual| {
        element.and_then(|element| element.attribute(name)?.parse().ok()).unwrap_or(usual)
    };
    let stride =
        number(source.find("accessor"), "stride", if semantic == "TEXCOORD" { 2 } else { 3 });
    Ok(Some(Input {
        offset: number(Some(indexed), "offset", 0),
        stride,
        values: source.need("float_array")?.list()?,
    }))
}

/// From the diffuse channel through its sampler and surface to an image.
fn diffuse_image(root: Element) -> Option<String> {
    let mut reference = root
        .descendants()
        .find_map(|element| element.is("diffuse").then(|| element.child("texture"))?)?
        .attribute("texture")?
        .to_owned();
    for _ in 0..3 {
        let element = by_id(root, &reference)?;
        reference = element.find("init_from").or(element.find("source"))?.text();
        if element.is("image") {
            return Some(image_name(
                &percent_encoding::percent_decode_str(&reference).decode_utf8_lossy(),
            ));
        }
    }
    None
}
