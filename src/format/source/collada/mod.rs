//! A COLLADA 1.4 file as OniSplit takes it for an object: the geometry of each top-level node, in
//! that node's own space.

mod geometry;
mod scene;

use std::collections::BTreeMap;

use glam::Vec3;
use percent_encoding::percent_decode_str;

use super::{
    Model,
    model::Builder,
    xml::{self, Element},
};
use crate::format::FileError;

/// WO-1.
const UNITS_PER_METRE: f32 = 10.0;

struct Collada<'a> {
    root: Element<'a>,
    /// Of two with one id, the first counts.
    by_id: BTreeMap<&'a str, Element<'a>>,
}

/// How the file's coordinates become Oni's.
struct Space {
    scale: f32,
    up_axis: String,
}

pub fn read(file: &str, text: &str) -> Result<Model, FileError> {
    let document = xml::parse(file, text)?;
    let root = Element::root(file, &document);
    if !root.is("COLLADA") {
        return Err(root.error("this is not a COLLADA file"));
    }
    let collada = Collada::new(root);
    let mut builder = Builder::default();
    collada.check_readable(&mut builder);
    let space = Space::of(root, &mut builder)?;
    let chosen = scene::choose(&collada, &mut builder);
    let mut reader = geometry::Reader::new(&collada, &space, &mut builder);
    for &geometry in &chosen.geometries {
        reader.read(geometry)?;
    }
    let image = chosen.first_instance.and_then(|instance| collada.diffuse_image(instance));
    builder.finish(image).map_err(|cause| FileError::new(file, cause))
}

impl<'a> Collada<'a> {
    fn new(root: Element<'a>) -> Self {
        let mut by_id = BTreeMap::new();
        for element in root.descendants() {
            if let Some(id) = element.attribute("id") {
                by_id.entry(id).or_insert(element);
            }
        }
        Self { root, by_id }
    }

    /// What an attribute such as `url="#id"` leads to.
    fn follow(&self, from: Element, attribute: &str) -> Option<Element<'a>> {
        self.by_id.get(from.attribute(attribute)?.trim_start_matches('#')).copied()
    }

    /// OniSplit reads the whole file, so it can fail on parts that the mesh does not need.
    fn check_readable(&self, builder: &mut Builder) {
        if !matches!(self.root.attribute("version"), Some("1.4.0" | "1.4.1")) {
            builder.stop_at("any version of COLLADA but 1.4.0 and 1.4.1", "export as 1.4.1");
        }
        let lacks = |element: Element, child| element.child(child).is_none();
        let unreadable = |element: Element| match element.name() {
            "image" if lacks(element, "init_from") => Some("an image that is not in a file"),
            "geometry" if lacks(element, "mesh") => Some("a geometry that is not a mesh"),
            "point" if element.is_within("light") => Some("a point light"),
            "technique_common"
                if element.is_self_closed() && element.is_within("bind_material") =>
            {
                Some("an empty <bind_material>")
            }
            "instance_geometry" | "instance_node" | "instance_effect"
                if element.attribute("url").is_some_and(|url| !url.starts_with('#')) =>
            {
                Some("a link to another file")
            }
            _ => None,
        };
        for element in self.root.descendants().filter(|element| !element.is_within("extra")) {
            if let Some(what) = unreadable(element) {
                builder.stop_at(format_args!("{what}, in line {}", element.line()), "leave it out");
                return;
            }
        }
    }

    /// From an instance's first material, through its sampler and surface, to an image.
    fn diffuse_image(&self, instance: Element) -> Option<String> {
        let material = self.follow(instance.find("instance_material")?, "target")?;
        let effect = self.follow(material.child("instance_effect")?, "url")?;
        let texture = effect.find("diffuse")?.child("texture")?;
        let mut reference = texture.attribute("texture")?.to_owned();
        for link in ["source", "init_from"] {
            let parameter =
                effect.descendants().find(|at| at.attribute("sid") == Some(&*reference));
            if let Some(next) = parameter.and_then(|parameter| parameter.find(link)) {
                reference = next.text();
            }
        }
        let url = self.by_id.get(reference.as_str())?.child("init_from")?.text();
        let path = percent_decode_str(url.trim_start_matches("file://")).decode_utf8_lossy();
        (!path.is_empty()).then(|| path.into_owned())
    }
}

impl Space {
    /// The last `<unit>` and `<up_axis>` hold for the whole file, wherever they stand.
    fn of(root: Element, builder: &mut Builder) -> Result<Self, FileError> {
        let last = |name| {
            let assets = root.descendants().filter(|at| at.is("asset") && !at.is_within("extra"));
            assets.filter_map(|asset| asset.child(name)).last()
        };
        let metres: f32 = match last("unit").map(|unit| (unit, unit.attribute("meter"))) {
            Some((unit, Some(metres))) => unit.parse(metres)?,
            Some((_, None)) => {
                builder.stop_at("a <unit> without `meter`", "give it one, which is 1 for metres");
                1.0
            }
            None => {
                builder.warn(
                    "it has no <unit>, so it counts as metres and comes out ten times larger",
                );
                1.0
            }
        };
        let declared = last("up_axis");
        let up_axis = declared.map(Element::text).unwrap_or_default().to_ascii_uppercase();
        let is_misspelt = declared.is_some_and(|axis| axis.node.text() != Some(&up_axis));
        if is_misspelt && up_axis != "Y_UP" {
            builder.warn(format!("OniSplit takes Y to be up unless <up_axis> is exactly {up_axis}, in capitals and without spaces"));
        }
        if up_axis == "X_UP" {
            builder.warn("OniSplit turns X_UP into Y_UP as a mirror image, as is done here; export with Y or Z up");
        }
        Ok(Self { scale: UNITS_PER_METRE * metres, up_axis })
    }

    fn direction(&self, [x, y, z]: [f32; 3]) -> Vec3 {
        match self.up_axis.as_str() {
            "Z_UP" => Vec3::new(x, z, -y),
            "X_UP" => Vec3::new(-z, x, y),
            _ => Vec3::new(x, y, z),
        }
    }

    fn position(&self, position: [f32; 3]) -> Vec3 {
        self.direction(position) * self.scale
    }
}
