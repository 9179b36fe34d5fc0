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
    /// XmlTools' changes to an instance.
    Patch,
    /// A package as it is downloaded.
    Zipped,
}

const EXTENSIONS: [(&str, InputKind); 20] = [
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
    ("oni-patch", InputKind::Patch),
    ("zip", InputKind::Zipped),
    ("7z", InputKind::Zipped),
    ("gz", InputKind::Zipped),
    ("rar", InputKind::Zipped),
];

impl InputKind {
    pub fn of(path: &Path) -> Option<Self> {
        let found = EXTENSIONS.iter().find(|(extension, _)| has_extension(path, extension));
        found.map(|&(_, kind)| kind)
    }

    /// For a kind that onisim knows but cannot read: why not, and the way on.
    pub fn obstacle(self) -> Option<&'static str> {
        match self {
            Self::Patch => Some(
                "an XML patch is not applied here; install the package and open the installed level, or apply the patch with XmlTools and compile the result with OniSplit",
            ),
            Self::Zipped => Some("a zip or other archive must be unpacked first"),
            _ => None,
        }
    }

    pub fn matches(self, path: &Path) -> bool {
        Self::of(path) == Some(self)
    }
}
