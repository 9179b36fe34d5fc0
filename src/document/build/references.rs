//! What a source file names: other files, and instances.

use std::{ops::Range, path::PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use quick_xml::{Reader, events::Event};

use crate::format::{name::name_in_stem, source::xml::Element, text::has_extension};

const EXTENSIONS: [&str; 10] =
    ["xml", "dae", "obj", "oni", "tga", "png", "jpg", "jpeg", "bmp", "dds"];
/// The elements that name an instance, and the tags that it may have.
const NAMING_ELEMENTS: [(&str, &[&str]); 10] = [
    ("Class", &["DOOR", "CONS", "TRIG", "TURR", "OFGA", "ONCC", "ONWC", "BINA3RAP"]),
    ("Weapon", &["ONWC"]),
    ("Geometry", &["M3GM"]),
    ("Animation", &["OBAN"]),
    ("Emitter", &["TRGE"]),
    ("Sky", &["ONSK"]),
    ("Texture", &["TXMP"]),
    ("Texture1", &["TXMP"]),
    ("Texture2", &["TXMP"]),
    ("Link", &[""]),
];

/// A path in a source's text.
pub struct Reference {
    pub range: Range<usize>,
    pub path: PathBuf,
    pub spelling: Spelling,
    /// Whether a build cannot go on without the file.
    pub is_needed: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Spelling {
    Xml,
    /// In COLLADA.
    Url,
    /// In an OBJ or an MTL, where OniSplit stops at a space.
    Word,
}

impl Spelling {
    pub fn write(self, path: &str) -> String {
        const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'_');
        match self {
            Self::Xml => quick_xml::escape::escape(path).into_owned(),
            Self::Url => utf8_percent_encode(path, ESCAPED).to_string(),
            Self::Word => path.to_owned(),
        }
    }
}

/// With either system's separators.
pub fn path_of(text: &str) -> PathBuf {
    text.trim().replace('\\', "/").into()
}

pub fn in_oni_xml(root: Element) -> Vec<Reference> {
    let mut found = Vec::new();
    for element in root.descendants().filter(|element| !element.is("Note")) {
        let attributes =
            element.node.attributes().filter(|it| ["Path", "Url"].contains(&it.name()));
        let attributes = attributes.map(|it| (it.range_value(), path_of(it.value())));
        let text = content_range(element).map(|range| (range, path_of(&element.text())));
        let is_needed =
            (element.is("Import") || element.is("Scene")) && !element.is_within("Films");
        for (range, path) in attributes.chain(text) {
            if EXTENSIONS.iter().any(|extension| has_extension(&path, extension)) {
                found.push(Reference { range, path, spelling: Spelling::Xml, is_needed });
            }
        }
    }
    found
}

#[derive(Default)]
pub struct Collada {
    pub images: Vec<Reference>,
    /// Of its scenes, nodes and geometries.
    pub ids: Vec<String>,
    pub names: Vec<String>,
}

/// A level's models are large, so no tree is made of one. The error is the offset at which it stops
/// being XML.
pub fn in_collada(text: &str) -> Result<Collada, usize> {
    let mut found = Collada::default();
    let (mut reader, mut depth, mut is_in_image) = (Reader::from_str(text), 0, false);
    loop {
        let at = reader.buffer_position() as usize;
        match reader.read_event().map_err(|_| at)? {
            Event::Start(tag) if is_in_image && tag.local_name().as_ref() == "init_from" => {
                let span = reader.read_to_end(tag.name()).map_err(|_| at)?;
                found.images.extend(image_at(text, span.start as usize..span.end as usize));
            }
            Event::Start(tag) => {
                depth += 1;
                is_in_image |= tag.local_name().as_ref() == "image";
                if matches!(tag.local_name().as_ref(), "visual_scene" | "node" | "geometry") {
                    let value = |name| unescaped(&tag.try_get_attribute(name).ok()??.value);
                    found.ids.extend(value("id"));
                    found.names.extend(value("name"));
                }
            }
            Event::End(tag) => {
                depth -= 1;
                is_in_image &= tag.local_name().as_ref() != "image";
            }
            Event::Eof if depth == 0 => return Ok(found),
            Event::Eof => return Err(at),
            _ => {}
        }
    }
}

fn unescaped(text: &str) -> Option<String> {
    Some(quick_xml::escape::unescape(text).ok()?.into_owned())
}

fn image_at(text: &str, range: Range<usize>) -> Option<Reference> {
    let url = unescaped(text.get(range.clone())?.trim()).filter(|url| !url.starts_with('<'))?;
    let path = percent_decode_str(&url).decode_utf8_lossy();
    let path = path.strip_prefix("file://").unwrap_or(&path);
    // As in `file:///C:/textures`.
    let path = path.strip_prefix('/').filter(|it| it.get(1..2) == Some(":")).unwrap_or(path);
    Some(Reference { range, path: path_of(path), spelling: Spelling::Url, is_needed: false })
}

/// Of an OBJ or of its materials.
pub fn in_wavefront(text: &str) -> Vec<Reference> {
    let lines = text.split_inclusive('\n').scan(0, |start, line| {
        Some((std::mem::replace(start, *start + line.len()), line.trim_end()))
    });
    let reference = |(start, line): (usize, &str)| {
        let (keyword, name) = line.trim_start().split_once(char::is_whitespace)?;
        let (mut path, end) = (path_of(name), start + line.len());
        if keyword == "mtllib" && path.extension().is_none() {
            path.set_extension("mtl");
        }
        let (range, spelling) = (end - name.len()..end, Spelling::Word);
        ["mtllib", "map_Kd"].contains(&keyword).then_some(Reference {
            range,
            path,
            spelling,
            is_needed: false,
        })
    };
    lines.filter(|(_, line)| line.trim_start().starts_with('m')).filter_map(reference).collect()
}

/// The full names, in lower case, that it may mean.
pub fn instance_names(root: Element) -> impl Iterator<Item = String> {
    root.descendants().flat_map(|element| {
        let tags = NAMING_ELEMENTS.iter().find(|(name, _)| element.is(name));
        let tags = tags.map_or(&[][..], |&(_, tags)| tags);
        let text = if tags.is_empty() { String::new() } else { element.text() };
        let path = path_of(&text);
        let stem = path.file_stem().filter(|_| has_extension(&path, "oni"));
        let name = stem.map_or(text.clone(), |stem| name_in_stem(&stem.to_string_lossy()).into());
        let full = |tag: &&str| format!("{tag}{}", name.strip_prefix(tag).unwrap_or(&name));
        Vec::from_iter(
            tags.iter().filter(|_| !name.is_empty()).map(|tag| full(tag).to_ascii_lowercase()),
        )
    })
}

/// Between its tags, if that is text.
fn content_range(element: Element) -> Option<Range<usize>> {
    let (start, whole) = (element.node.first_child()?.range().start, element.node.range());
    let end = element.node.document().input_text()[..whole.end].rfind('<')?;
    element.children().next().is_none().then_some(start..end)
}
