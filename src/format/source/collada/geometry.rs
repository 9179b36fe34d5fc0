//! The faces of a `<geometry>`.

use std::{collections::BTreeMap, rc::Rc};

use super::{Collada, Space};
use crate::format::{
    FileError,
    source::{Vertex, model::Builder, xml::Element},
};

const FACES: [&str; 5] = ["triangles", "polylist", "polygons", "tristrips", "trifans"];
const LINES: [&str; 2] = ["lines", "linestrips"];
/// OniSplit counts only these when it works out how many indices a corner has.
const KNOWN_INPUTS: [&str; 5] = ["VERTEX", "POSITION", "NORMAL", "TEXCOORD", "COLOR"];

pub struct Reader<'r, 'a> {
    collada: &'r Collada<'a>,
    space: &'r Space,
    builder: &'r mut Builder,
    /// By their place in the file, since many groups may share one.
    sources: BTreeMap<usize, Rc<Source>>,
    has_told_of_strips: bool,
    has_told_of_holes: bool,
}

struct Source {
    values: Vec<f32>,
    stride: usize,
}

struct Input {
    /// Where its index is within a corner.
    offset: usize,
    source: Rc<Source>,
}

impl Input {
    fn at<const N: usize>(&self, corner: &[usize]) -> Result<[f32; N], &'static str> {
        let start = corner.get(self.offset).and_then(|index| index.checked_mul(self.source.stride));
        let values = start.and_then(|start| self.source.values.get(start..)?.first_chunk());
        values.copied().ok_or("a polygon names a vertex that does not exist")
    }
}

impl<'r, 'a> Reader<'r, 'a> {
    pub fn new(collada: &'r Collada<'a>, space: &'r Space, builder: &'r mut Builder) -> Self {
        Self {
            collada,
            space,
            builder,
            sources: BTreeMap::new(),
            has_told_of_strips: false,
            has_told_of_holes: false,
        }
    }

    pub fn read(&mut self, geometry: Element<'a>) -> Result<(), FileError> {
        let Some(mesh) = geometry.child("mesh") else { return Ok(()) };
        let is_one_of = |group: Element, kinds: &[&str]| kinds.iter().any(|kind| group.is(kind));
        let faces = Vec::from_iter(mesh.children().filter(|&group| is_one_of(group, &FACES)));
        let has_lines = mesh.children().any(|group| is_one_of(group, &LINES));
        let name = geometry.attribute("name").or(geometry.attribute("id")).unwrap_or_default();
        if has_lines {
            self.builder.stop_at(format_args!("the loose edges of `{name}`"), "delete them");
        } else if faces.is_empty() {
            self.builder.stop_at(format_args!("`{name}`, which has no faces"), "delete it");
        } else if faces.len() > 1 {
            let what = format_args!("the second material of `{name}`");
            self.builder.stop_at(what, "give the mesh one material");
        }
        let vertices = mesh.child("vertices");
        for group in faces {
            self.read_group(vertices, group)?;
        }
        Ok(())
    }

    fn read_group(&mut self, vertices: Option<Element>, group: Element) -> Result<(), FileError> {
        if group.find("p").is_none() {
            return Ok(());
        }
        let width = corner_width(group)?;
        let positions = self.input(vertices, group, "POSITION")?;
        let positions = positions.ok_or_else(|| group.error("it has no positions"))?;
        let normals = self.input(vertices, group, "NORMAL")?;
        let uvs = self.input(vertices, group, "TEXCOORD")?;
        let space = self.space;
        let vertex = |corner: &[usize]| {
            let normal = normals.as_ref().map(|input| input.at(corner)).transpose()?;
            Ok(Vertex::from_source(
                space.position(positions.at(corner)?),
                normal.map(|normal| space.direction(normal)),
                uvs.as_ref().map(|input| input.at(corner)).transpose()?,
            ))
        };

        let (indices, sizes) = self.polygons(group, width)?;
        let mut corners = indices.chunks(width);
        for size in sizes {
            let polygon: Result<Vec<Vertex>, &str> =
                corners.by_ref().take(size).map(vertex).collect();
            let polygon = polygon.map_err(|cause| group.error(cause))?;
            if polygon.len() < size {
                return Err(group.error("its <p> is too short"));
            }
            self.builder.add_polygon(&polygon).map_err(|cause| group.error(cause))?;
        }
        Ok(())
    }

    /// All of a group's indices, and how many corners each polygon takes from them.
    fn polygons(
        &mut self,
        group: Element,
        width: usize,
    ) -> Result<(Vec<usize>, Vec<usize>), FileError> {
        let lists = group.descendants().filter(|list| list.is("p")).map(Element::list);
        let lists: Vec<Vec<usize>> = lists.collect::<Result<_, _>>()?;
        let indices = lists.concat();
        let corners = indices.len().div_ceil(width);
        if group.is("tristrips") || group.is("trifans") {
            self.tell_of_strips(group, corners)?;
        }
        if group.find("h").is_some() && !self.has_told_of_holes {
            self.has_told_of_holes = true;
            self.builder.warn("OniSplit fills the holes in its polygons, as is done here; export the mesh as triangles");
        }
        let sizes = if group.is("polygons") {
            lists.iter().map(|list| list.len().div_ceil(width)).collect()
        } else if group.is("polylist") {
            group.need("vcount")?.list()?
        } else {
            vec![3; corners.div_ceil(3)]
        };
        Ok((indices, sizes))
    }

    fn tell_of_strips(&mut self, group: Element, corners: usize) -> Result<(), FileError> {
        let fault = format!(
            "OniSplit does not unroll <{}>, but takes the corners three at a time",
            group.name()
        );
        if !corners.is_multiple_of(3) {
            return Err(group.error(format!(
                "{fault}, so it stops at these {corners}; export the mesh as triangles"
            )));
        }
        if !self.has_told_of_strips {
            self.has_told_of_strips = true;
            self.builder.warn(format!(
                "{fault}, as is done here, so faces are lost; export the mesh as triangles"
            ));
        }
        Ok(())
    }

    /// The last input of a kind that has values, be it the group's own or one of the `<vertices>`.
    fn input(
        &mut self,
        vertices: Option<Element>,
        group: Element,
        semantic: &str,
    ) -> Result<Option<Input>, FileError> {
        let mut shared = vertices.into_iter().flat_map(Element::children);
        let mut shared = shared.find(|&input| has_semantic(input, semantic));
        let mut last = None;
        for indexed in group.children() {
            let input = if has_semantic(indexed, "VERTEX") { shared.take() } else { Some(indexed) };
            let Some(input) = input.filter(|&input| has_semantic(input, semantic)) else {
                continue;
            };
            let Some(source) = self.collada.follow(input, "source") else { continue };
            let source = self.source(source)?;
            if !source.values.is_empty() {
                last = Some(Input { offset: offset_of(indexed), source });
            }
        }
        Ok(last)
    }

    fn source(&mut self, element: Element) -> Result<Rc<Source>, FileError> {
        if let Some(known) = self.sources.get(&element.offset()) {
            return Ok(known.clone());
        }
        let stride = element.find("accessor").and_then(|at| at.attribute("stride")?.parse().ok());
        let values = element.need("float_array")?.list()?;
        let source = Rc::new(Source { values, stride: stride.unwrap_or(1) });
        self.sources.insert(element.offset(), source.clone());
        Ok(source)
    }
}

fn has_semantic(input: Element, semantic: &str) -> bool {
    input.attribute("semantic").is_some_and(|found| found.eq_ignore_ascii_case(semantic))
}

fn offset_of(input: Element) -> usize {
    input.attribute("offset").and_then(|offset| offset.parse::<u8>().ok()).map_or(0, usize::from)
}

/// How many indices a corner has.
fn corner_width(group: Element) -> Result<usize, FileError> {
    let inputs = || group.children().filter(|child| child.is("input"));
    let is_known = |&input: &Element| KNOWN_INPUTS.iter().any(|kind| has_semantic(input, kind));
    let last_known = inputs().filter(is_known).map(offset_of).max().unwrap_or(0);
    match inputs().find(|&input| offset_of(input) > last_known) {
        Some(unknown) => Err(unknown.error(format!(
            "OniSplit does not count the indices of {}, so it scrambles the faces or stops; export without them",
            unknown.attribute("semantic").unwrap_or_default()
        ))),
        None => Ok(last_known + 1),
    }
}
