//! A Wavefront OBJ, as one mesh in world units with Y up.

use glam::{Vec2, Vec3};

use super::{Model, Vertex, image_name};
use crate::format::{FileError, numbers::check_numbers};

/// `library` gives the text of a material library by its name.
pub fn read(
    file: &str,
    text: &str,
    library: impl Fn(&std::path::Path) -> Option<String>,
) -> Result<Model, FileError> {
    // The crate knows only lower-case keywords and whole-line comments.
    let tidy = |line: &str| {
        let line = line.split('#').next().unwrap_or_default().trim();
        let (keyword, rest) = line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()));
        format!("{}{rest}\n", keyword.to_ascii_lowercase())
    };
    let load = |text: &str| {
        let materials = |name: &std::path::Path| {
            library(name).map_or(Err(tobj::LoadError::OpenFileFailed), |text| {
                tobj::load_mtl_buf(&mut text.as_bytes())
            })
        };
        tobj::load_obj_buf(
            &mut text.as_bytes(),
            &tobj::LoadOptions { ignore_lines: true, ignore_points: true, ..Default::default() },
            materials,
        )
    };
    let text: String = text.lines().map(tidy).collect();
    let (parts, materials) = load(&text).map_err(|error| {
        // It gives no line, so find the shortest start of the file that fails.
        let ends = Vec::from_iter(text.match_indices('\n').map(|(end, _)| end));
        let index = ends.partition_point(|&end| load(&text[..end]).is_ok());
        let line = text.lines().nth(index).unwrap_or_default();
        FileError::new(file, format!("{error}: `{line}`")).at(format!("line {}", index + 1))
    })?;

    let texture = materials
        .unwrap_or_default()
        .into_iter()
        .find_map(|material| material.diffuse_texture)
        .map(|path| image_name(&path));
    let mut model = Model {
        texture,
        doubt: Some("the order that it gives an OBJ's vertices is not known"),
        ..Model::default()
    };
    for (number, part) in parts.iter().enumerate() {
        let mesh = &part.mesh;
        let corner = |at: usize| {
            let index = |indices: &[u32]| indices.get(at).map(|&index| index as usize);
            let vector = |values: &[f32], index: usize| {
                Some(Vec3::from_array(*values.get(index * 3..)?.first_chunk()?))
            };
            let (position, normal, uv) =
                (index(&mesh.indices)?, index(&mesh.normal_indices), index(&mesh.texcoord_indices));
            let vertex = Vertex {
                position: vector(&mesh.positions, position)?,
                normal: normal.and_then(|normal| vector(&mesh.normals, normal)),
                uv: uv
                    .and_then(|uv| mesh.texcoords.get(uv * 2..)?.first_chunk().copied())
                    .map_or(Vec2::ZERO, Vec2::from),
            };
            Some(([number, position, normal.unwrap_or(0), uv.unwrap_or(0)], vertex))
        };
        let counts = if mesh.face_arities.is_empty() {
            vec![3; mesh.indices.len() / 3]
        } else {
            mesh.face_arities.clone()
        };
        let mut first = 0;
        for count in counts.into_iter().map(|count| count as usize) {
            model
                .add_polygon((first..first + count).map(corner))
                .map_err(|cause| locate(file, &text, cause))?;
            first += count;
        }
    }
    Ok(model)
}

/// The crate renumbers vertices, so one that is to blame is looked for again in the text.
fn locate(file: &str, text: &str, cause: String) -> FileError {
    let is_to_blame = |numbers: &str| {
        let position = numbers.split_whitespace().take(3).filter_map(|word| word.parse().ok());
        check_numbers("a vertex", &Vec::from_iter(position)).as_ref() == Err(&cause)
    };
    let index = text.lines().position(|line| {
        line.split_once(char::is_whitespace)
            .is_some_and(|(key, rest)| key == "v" && is_to_blame(rest))
    });
    let error = FileError::new(file, cause);
    match index {
        Some(index) => error.at(format!("line {}", index + 1)),
        None => error,
    }
}
