//! Which of a file's geometries OniSplit reads, and which it leaves out without a word.

use std::collections::BTreeSet;

use super::Collada;
use crate::format::{
    source::{model::Builder, xml::Element},
    text::listed,
};

pub struct Chosen<'a> {
    /// Each once.
    pub geometries: Vec<Element<'a>>,
    /// The `<instance_geometry>` whose material gives the texture.
    pub first_instance: Option<Element<'a>>,
}

/// The first geometry of each top-level node. If that is none, all of them are shown.
pub fn choose<'a>(collada: &Collada<'a>, builder: &mut Builder) -> Chosen<'a> {
    let root = collada.root;
    let named = root.child("scene").and_then(|scene| scene.child("instance_visual_scene"));
    let scene =
        named.and_then(|link| collada.follow(link, "url")).or_else(|| root.find("visual_scene"));
    let nodes = scene.into_iter().flat_map(Element::children).filter(|child| child.is("node"));
    let mut geometries = Vec::new();
    let mut first_instance = None;
    let mut taken = BTreeSet::new();
    let mut files = 0;
    let mut is_moved = false;
    for node in nodes {
        let Some(instance) = node.child("instance_geometry") else { continue };
        let Some(geometry) = collada.follow(instance, "url") else { continue };
        files += 1;
        is_moved |= node.children().any(moves_its_node);
        first_instance.get_or_insert(instance);
        if taken.insert(geometry.offset()) {
            geometries.push(geometry);
        }
    }

    let all = root.descendants().filter(|element| element.is("geometry"));
    let left_out: Vec<Element> = all.filter(|other| !taken.contains(&other.offset())).collect();
    let names = listed(left_out.iter().map(|geometry| {
        format!("`{}`", geometry.attribute("name").or(geometry.attribute("id")).unwrap_or_default())
    }));
    const RULE: &str = "it reads only the first geometry of each top-level node of the scene, never a nested or skinned one";
    if geometries.is_empty() && !left_out.is_empty() {
        builder.warn(format!("OniSplit writes no file, as {RULE}; move {names} to the top level"));
        return Chosen { geometries: left_out, first_instance: root.find("instance_geometry") };
    }
    if !left_out.is_empty() {
        builder.warn(format!(
            "{names} is left out, here and by OniSplit: {RULE}; join the parts into one mesh"
        ));
    }
    if files > 1 {
        builder.warn(format!(
            "this is not one mesh to OniSplit, which writes one for each of its {files} nodes; they are joined here, so join them in the modeller too"
        ));
    }
    if is_moved {
        builder.warn("OniSplit ignores the transform of an object's node, and so does onisim; apply it in the modeller");
    }
    Chosen { geometries, first_instance }
}

fn moves_its_node(transform: Element) -> bool {
    let numbers = || transform.list::<f32>().unwrap_or_default();
    match transform.name() {
        "translate" => numbers().iter().any(|&number| number != 0.0),
        "scale" => numbers().iter().any(|&number| number != 1.0),
        "rotate" => numbers().last() != Some(&0.0),
        "matrix" => numbers() != glam::Mat4::IDENTITY.to_cols_array(),
        _ => false,
    }
}
