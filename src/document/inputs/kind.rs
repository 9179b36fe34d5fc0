//! The kinds of file that onisim reads, by extension.

use std::path::Path;

use crate::format::text::has_extension;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputKind {
    /// A `.dat`.
    Packed,
    /// What a `.dat` needs beside it.
    Companion,
    Oni,
    Mesh,
    /// An OBJ's materials.
    Materials,
    Image,
    Xml,
    Script,
    Console,
}

const EXTENSIONS: [(&str, InputKind); 15] = [
    ("dat", InputKind::Packed),
    ("raw", InputKind::Companion),
    ("sep", InputKind::Companion),
    ("oni", InputKind::Oni),
    ("obj", InputKind::Mesh),
    ("dae", InputKind::Mesh),
    ("mtl", InputKind::Materials),
    ("png", InputKind::Image),
    ("tga", InputKind::Image),
    ("jpg", InputKind::Image),
    ("jpeg", InputKind::Image),
    ("bmp", InputKind::Image),
    ("xml", InputKind::Xml),
    ("bsl", InputKind::Script),
    ("oniconsole", InputKind::Console),
];

impl InputKind {
    pub fn of(path: &Path) -> Option<Self> {
        let found = EXTENSIONS.iter().find(|(extension, _)| has_extension(path, extension));
        found.map(|&(_, kind)| kind)
    }

    pub fn matches(self, path: &Path) -> bool {
        Self::of(path) == Some(self)
    }
}
