//! A Wavefront OBJ, as one mesh in world units with Y up.
//!
//! No crate is used, because the point is to say which line OniSplit would trip on.

use std::{collections::BTreeSet, path::Path};

use glam::Vec3;

use super::{Model, Vertex, model::Builder};
use crate::format::{FileError, numbers::check_numbers};

#[derive(Default)]
struct Reader<'a> {
    builder: Builder,
    line: usize,
    /// Each with its line.
    positions: Vec<(Vec3, usize)>,
    normals: Vec<Vec3>,
    uvs: Vec<[f32; 2]>,
    libraries: Vec<&'a str>,
    /// The last `usemtl`, until a face follows it.
    next_material: Option<&'a str>,
    /// The material of each run of faces, and its first line.
    runs: Vec<(&'a str, usize)>,
    first_without_normal: Option<usize>,
    first_without_uv: Option<usize>,
    has_capitals: bool,
}

/// `library` gives the text of a material library by its path.
pub fn read(
    file: &str,
    text: &str,
    library: impl FnMut(&str) -> Option<String>,
) -> Result<Model, FileError> {
    let mut reader = Reader::default();
    for (line, keyword, rest) in statements(text) {
        reader.line = line;
        reader
            .statement(keyword, rest)
            .map_err(|cause| FileError::new(file, cause).at(format!("line {}", reader.line)))?;
    }
    reader.check_faces();
    let image = reader.image(library);
    reader.builder.finish(image).map_err(|cause| FileError::new(file, cause))
}

/// Each line's number, its first word, and the rest of it up to any comment.
fn statements(text: &str) -> impl Iterator<Item = (usize, &str, &str)> {
    (1..).zip(text.lines()).map(|(number, line)| {
        let line = line.split('#').next().unwrap_or_default().trim();
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        (number, keyword, rest.trim_start())
    })
}

impl<'a> Reader<'a> {
    fn statement(&mut self, keyword: &str, rest: &'a str) -> Result<(), String> {
        let lower = keyword.to_ascii_lowercase();
        match lower.as_str() {
            "v" => {
                let position = numbers(rest)?.ok_or("a vertex needs three numbers")?;
                self.positions.push((Vec3::from_array(position), self.line));
            }
            "vn" => {
                let normal = self.attribute(keyword, rest)?;
                self.normals.push(normal.into());
            }
            "vt" => {
                let uv = self.attribute(keyword, rest)?;
                self.uvs.push(uv);
            }
            "f" | "fo" => self.face(rest)?,
            "o" | "usemtl" | "mtllib" if rest.is_empty() => self.builder.stop_at(
                format_args!("the `{keyword}` without a name in line {}", self.line),
                "remove that line, or give it a name",
            ),
            "usemtl" => self.next_material = Some(rest),
            "mtllib" => self.libraries.push(rest),
            _ => return Ok(()),
        }
        if lower != keyword && !self.has_capitals {
            self.has_capitals = true;
            let line = self.line;
            self.builder.warn(format!(
                "OniSplit passes over the `{keyword}` in line {line}; write it in lower case"
            ));
        }
        Ok(())
    }

    /// A normal or a texture coordinate. A short one costs only the look of the mesh.
    fn attribute<const N: usize>(&mut self, keyword: &str, rest: &str) -> Result<[f32; N], String> {
        if let Some(found) = numbers(rest)? {
            return Ok(found);
        }
        let what = format_args!("the short `{keyword}` in line {}", self.line);
        self.builder.stop_at(what, &format!("give it {N} numbers"));
        Ok([0.0; N])
    }

    fn face(&mut self, corners: &str) -> Result<(), String> {
        if self.next_material.is_some() || self.runs.is_empty() {
            self.runs.push((self.next_material.take().unwrap_or_default(), self.line));
        }
        let mut polygon = Vec::new();
        for corner in corners.split_whitespace() {
            polygon.push(self.corner(corner)?);
        }
        self.builder.add_polygon(&polygon)
    }

    fn corner(&mut self, text: &str) -> Result<Vertex, String> {
        let [position, uv, normal] = corner_indices(text)?;
        let (position, line) = numbered(&self.positions, position).ok_or_else(|| {
            format!("it names vertex {position}, but {} come before it", self.positions.len())
        })?;
        if let Err(cause) = check_numbers("a vertex", &position.to_array()) {
            // A wild vertex does no harm until a face uses it, but it is the one to mend.
            self.line = line;
            return Err(cause);
        }
        let uv = numbered(&self.uvs, uv);
        let normal = numbered(&self.normals, normal);
        if uv.is_none() {
            self.first_without_uv.get_or_insert(self.line);
        }
        if normal.is_none() {
            self.first_without_normal.get_or_insert(self.line);
        }
        Ok(Vertex::from_source(position, normal, uv))
    }

    /// What shows only once the whole file is read.
    fn check_faces(&mut self) {
        if let [_, (_, line), ..] = self.runs[..] {
            self.builder.stop_at(
                format_args!("the second material, in line {line}"),
                "give the mesh one material and one `usemtl`",
            );
        }
        for (keyword, is_used, first_without) in [
            ("vt", !self.uvs.is_empty(), self.first_without_uv),
            ("vn", !self.normals.is_empty(), self.first_without_normal),
        ] {
            if let Some(line) = first_without
                && is_used
            {
                self.builder.stop_at(
                    format_args!("the face without a `{keyword}` in line {line}"),
                    "give one to every corner, or have none in the file",
                );
            }
        }
    }

    /// Of the first material.
    fn image(&mut self, library: impl FnMut(&str) -> Option<String>) -> Option<String> {
        let &(material, _) = self.runs.first()?;
        let (name, map) = self.find_map_of(material, library)?;
        if let Some(spaced) = [&name, &map].into_iter().find(|path| path.contains([' ', '\t'])) {
            self.builder.warn(format!(
                "OniSplit reads `{spaced}` only up to its first space, so it finds no texture"
            ));
        }
        // Options, such as `-s 1 1 1`, come before the path.
        let path = if map.starts_with('-') { map.split_whitespace().next_back()? } else { &map };
        Some(Path::new(&name).with_file_name(path).to_string_lossy().into_owned())
    }

    /// The first library that gives a material an image, and what it gives.
    fn find_map_of(
        &self,
        material: &str,
        mut library: impl FnMut(&str) -> Option<String>,
    ) -> Option<(String, String)> {
        let mut tried = BTreeSet::new();
        for &name in &self.libraries {
            let name = if name.contains('.') { name.to_owned() } else { format!("{name}.mtl") };
            if !tried.insert(name.clone()) {
                continue;
            }
            let Some(text) = library(&name) else { continue };
            if let Some(map) = diffuse_map(&text, material) {
                return Some((name, map.to_owned()));
            }
        }
        None
    }
}

/// Of the position, the texture coordinate and the normal; 0 for one that is left out.
fn corner_indices(text: &str) -> Result<[isize; 3], String> {
    let mut indices = [0; 3];
    for (index, word) in indices.iter_mut().zip(text.splitn(3, '/')) {
        if word == "\\" {
            return Err(
                "OniSplit cannot read a face that goes on after `\\`; join the lines".into()
            );
        }
        if !word.is_empty() {
            *index =
                word.parse().map_err(|_| format!("`{text}` is not a corner, such as 1/2/3"))?;
        }
    }
    Ok(indices)
}

fn diffuse_map<'a>(library: &'a str, material: &str) -> Option<&'a str> {
    let is = |keyword: &str, wanted: &str| keyword.eq_ignore_ascii_case(wanted);
    statements(library)
        .skip_while(|&(_, keyword, name)| !(is(keyword, "newmtl") && name == material))
        .skip(1)
        .take_while(|&(_, keyword, _)| !is(keyword, "newmtl"))
        .find_map(|(_, keyword, path)| (is(keyword, "map_Kd") && !path.is_empty()).then_some(path))
}

/// The first `N` numbers, if there are so many.
fn numbers<const N: usize>(text: &str) -> Result<Option<[f32; N]>, String> {
    let number = |word: &str| {
        word.parse().map_err(|_| match word.replace(',', "").parse::<f32>() {
            Ok(_) => format!(
                "`{word}` has a decimal comma, and OniSplit drops commas without a word, so that 2,5 becomes 25; export with decimal points"
            ),
            Err(_) => format!("`{word}` is not a number"),
        })
    };
    let found: Vec<f32> = text.split_whitespace().take(N).map(number).collect::<Result<_, _>>()?;
    Ok(found.try_into().ok())
}

/// Counting from 1, or back from the end if the index is negative.
fn numbered<T: Copy>(items: &[T], index: isize) -> Option<T> {
    let from_one =
        if index < 0 { (items.len() + 1).checked_add_signed(index)? } else { index as _ };
    items.get(from_one.checked_sub(1)?).copied()
}
