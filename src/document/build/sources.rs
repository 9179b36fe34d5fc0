//! The copy of a level's sources that OniSplit is given. Each of their folders becomes a numbered one,
//! and each path in them is written again to suit. So it is of no account where the files lie, or
//! with which separators and in which letter case they are named.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    ops::Range,
    path::{Path, PathBuf},
};

use super::{
    SHARED_FOLDER,
    references::{self, Collada, Reference, Spelling},
    splice::{Edits, edited, edited_xml},
    stock::Stock,
};
use crate::{
    document::{inputs::Versions, source::is_tagged},
    files::{Files, folder_of},
    format::{
        FileError,
        source::xml::{self, Element},
        text::{LARGE_TEXT, has_extension, line_at},
    },
};

/// In a workspace.
pub const FOLDER: &str = "sources";
/// Where OniSplit looks unless the master file says otherwise.
const USUAL_SHARED_PATH: &str = "classes";
/// The classes that a level's build reads, and so are compiled if there is only their XML.
const CLASS_TAGS: [&str; 7] = ["DOOR", "CONS", "TRIG", "TRGE", "TURR", "OFGA", "OBAN"];
/// Finding a line is a pass over the file.
const MOST_TOLD: usize = 20;
const MOST_FILES: usize = 16_384;
/// Of them all together.
const MOST_BYTES: u64 = 1 << 30;

#[derive(Default)]
pub struct Sources {
    pub master: PathBuf,
    pub shared: PathBuf,
    /// By their paths in a workspace, as are the three fields that follow.
    pub copies: BTreeMap<String, Copy>,
    pub master_copy: String,
    pub classes_to_compile: Vec<String>,
    pub images_to_compile: Vec<String>,
    /// Each numbered folder's own path.
    pub folders: Vec<PathBuf>,
    /// Those that hold an `.oni` which is named by its path. It is read where it lies.
    pub oni_folders: BTreeSet<PathBuf>,
    pub physics: Vec<PathBuf>,
    pub importing_physics: BTreeSet<PathBuf>,
    /// Full names in lower case.
    pub names_in_physics: BTreeSet<String>,
    names_in_build: BTreeSet<String>,
    /// The file that holds each COLLADA node and geometry.
    pub objects: BTreeMap<String, PathBuf>,
    ids: BTreeSet<String>,
    /// The ids that the master file gives properties to, each with its offset there.
    wanted_nodes: Vec<(String, usize)>,
    /// Where each image that is not there was looked for, by its stem.
    pub absent_images: BTreeMap<String, PathBuf>,
    pub rooms: Option<PathBuf>,
    pub read: Versions,
    folder_numbers: BTreeMap<PathBuf, usize>,
    pending: VecDeque<(String, PathBuf)>,
    bytes_copied: u64,
}

pub struct Copy {
    pub original: PathBuf,
    pub bytes: Vec<u8>,
}

impl Sources {
    /// Reads no more than the master file.
    pub fn begin(files: &Files, master: &Path) -> Result<Self, FileError> {
        let (name, text) = (master.display().to_string(), files.read_xml(master, LARGE_TEXT)?);
        let document = xml::parse(&name, &text)?;
        let level = level_of(Element::root(&name, &document))?;
        let shared = level.attribute("SharedPath").filter(|path| !path.is_empty());
        let shared = references::path_of(shared.unwrap_or(USUAL_SHARED_PATH));
        Ok(Self {
            master: master.to_owned(),
            shared: locate(files, master, &shared),
            ..Self::default()
        })
    }

    pub fn gather(&mut self, files: &Files, stock: &Stock) -> Result<(), FileError> {
        let master = self.master.clone();
        self.master_copy = self.enlist(files, &master, &file_name(&master));
        self.copy_pending(files)?;

        let mut tried = BTreeSet::new();
        loop {
            let untried = Vec::from_iter(self.names_in_build.difference(&tried).cloned());
            if untried.is_empty() {
                break;
            }
            for class in stock.sources_of(&untried) {
                if CLASS_TAGS.iter().any(|tag| is_tagged(class, tag)) && has_extension(class, "xml")
                {
                    let path = self.enlist(files, class, &file_name(class));
                    self.classes_to_compile.push(path);
                }
            }
            tried.extend(untried);
            self.copy_pending(files)?;
        }
        let is_compiled = |image: &String| {
            let stem = Path::new(image).file_stem().unwrap_or_default().to_string_lossy();
            stock.compiled_file(&format!("TXMP{stem}")).is_some()
        };
        self.images_to_compile.retain(|image| !is_compiled(image));
        self.point_master_at_shared_folder(files)
    }

    pub fn all_names(&self) -> BTreeSet<String> {
        &self.names_in_build | &self.names_in_physics
    }

    /// Returns its path in a workspace.
    fn enlist(&mut self, files: &Files, original: &Path, name: &str) -> String {
        let folder = folder_of(original);
        let resolved = files.resolve(&folder).unwrap_or_else(|_| folder.clone());
        let number = *self.folder_numbers.entry(resolved).or_insert_with(|| {
            self.folders.push(folder);
            self.folders.len() - 1
        });
        let path = format!("{FOLDER}/{number}/{name}");
        self.read.note(files, original);
        if files.is_file(original) && !self.copies.contains_key(&path) {
            self.copies.insert(path.clone(), Copy { original: original.into(), bytes: Vec::new() });
            self.pending.push_back((path.clone(), original.into()));
        }
        path
    }

    fn copy_pending(&mut self, files: &Files) -> Result<(), FileError> {
        while let Some((path, original)) = self.pending.pop_front() {
            self.bytes_copied += files.stamp(&original).map_or(0, |stamp| stamp.length);
            if self.copies.len() > MOST_FILES || self.bytes_copied > MOST_BYTES {
                let cause = format!(
                    "with it the sources pass their limit of {MOST_FILES} files or {} MB",
                    MOST_BYTES >> 20
                );
                return Err(FileError::new(original.display(), cause));
            }
            let bytes = if has_extension(&original, "xml") {
                self.copy_xml(files, &original)?.into_bytes()
            } else if has_extension(&original, "dae") {
                self.copy_collada(files, &original)?.into_bytes()
            } else if has_extension(&original, "obj") || has_extension(&original, "mtl") {
                let text = files.read_text(&original, LARGE_TEXT)?;
                let edits =
                    self.follow(files, &original, &text, references::in_wavefront(&text))?;
                edited(&text, edits).into_bytes()
            } else {
                files.read_bytes(&original, MOST_BYTES)?
            };
            self.copies.insert(path, Copy { original, bytes });
        }
        Ok(())
    }

    fn copy_xml(&mut self, files: &Files, file: &Path) -> Result<String, FileError> {
        let (name, text) = (file.display().to_string(), files.read_xml(file, LARGE_TEXT)?);
        let document = xml::parse(&name, &text)?;
        let (root, text) = (Element::root(&name, &document), document.input_text());
        if let Some(physics) = root.child("Physics") {
            return self.copy_physics(files, file, physics);
        }
        let nodes = root.descendants().filter(|it| it.is("Node") && it.is_within("Model"));
        let nodes = nodes.filter_map(|it| Some((it.attribute("Id")?.into(), it.offset())));
        self.wanted_nodes.extend(nodes);
        self.names_in_build.extend(references::instance_names(root));
        let rooms = root.find("Rooms").map(references::in_oni_xml).unwrap_or_default();
        self.rooms = self.rooms.take().or(rooms.first().map(|it| locate(files, file, &it.path)));
        let edits = self.follow(files, file, text, references::in_oni_xml(root))?;
        Ok(edited_xml(text, edits))
    }

    /// Only the objects that import a scene are left to OniSplit.
    fn copy_physics(
        &mut self,
        files: &Files,
        file: &Path,
        physics: Element,
    ) -> Result<String, FileError> {
        self.physics.push(file.to_owned());
        self.names_in_physics.extend(references::instance_names(physics));
        let (text, mut kept) = (physics.node.document().input_text(), String::new());
        for object in physics.children().filter(|object| object.child("Import").is_some()) {
            self.importing_physics.insert(file.to_owned());
            self.names_in_build.extend(references::instance_names(object));
            let Range { start, end } = object.node.range();
            let edits = self.follow(files, file, text, references::in_oni_xml(object))?;
            let moved =
                |(range, new): (Range<usize>, _)| (range.start - start..range.end - start, new);
            kept += &edited(&text[start..end], edits.into_iter().map(moved).collect());
        }
        Ok(match kept.is_empty() {
            true => "<Oni><Physics /></Oni>".into(),
            false => format!("<Oni><Physics>{kept}</Physics></Oni>"),
        })
    }

    /// OniSplit says nothing of one, and takes the object for scenery.
    pub fn unmatched_nodes(&self, files: &Files) -> Vec<String> {
        let mut unmatched =
            self.wanted_nodes.iter().filter(|(id, _)| !self.ids.contains(id)).peekable();
        let text = unmatched.peek().and_then(|_| files.read_xml(&self.master, LARGE_TEXT).ok());
        let warning = |(id, offset): &(String, usize)| {
            let cause = format!(
                "no node has the id `{id}`, so this has no effect; Blender makes an id of a name by putting _ for each space and dot"
            );
            let place = line_at(text.as_deref().unwrap_or_default().trim_start(), *offset);
            FileError::new(self.master.display(), cause).at(place).to_string()
        };
        unmatched.take(MOST_TOLD).map(warning).collect()
    }

    fn copy_collada(&mut self, files: &Files, file: &Path) -> Result<String, FileError> {
        let text = files.read_xml(file, LARGE_TEXT)?;
        let text = text.trim_start();
        let Collada { images, ids, names } = references::in_collada(text).map_err(|offset| {
            let cause = "it is not well-formed XML, or has been cut short; export it again";
            FileError::new(file.display(), cause).at(line_at(text, offset))
        })?;
        for name in names.into_iter().chain(ids.iter().cloned()) {
            self.objects.entry(name).or_insert_with(|| file.to_owned());
        }
        self.ids.extend(ids);
        Ok(edited_xml(text, self.follow(files, file, text, images)?))
    }

    /// Enlists the files that `holder` names, and gives their new paths.
    fn follow(
        &mut self,
        files: &Files,
        holder: &Path,
        text: &str,
        found: Vec<Reference>,
    ) -> Result<Edits, FileError> {
        let mut edits = Edits::new();
        for Reference { range, path, spelling, is_needed } in found {
            let original = locate(files, holder, &path);
            if is_needed && !files.is_file(&original) && !has_extension(&path, "oni") {
                let cause = format!("there is no file {}", original.display());
                return Err(FileError::new(holder.display(), cause).at(line_at(text, range.start)));
            }
            let new = if has_extension(&path, "oni") {
                let in_shared = files.in_any_case(&self.shared.join(&path));
                let original = if files.is_file(&original) { original } else { in_shared };
                self.oni_folders.insert(folder_of(&original));
                self.names_in_build.insert(Stock::name_of(&original));
                absolute(files, &original)
            } else {
                // A texture is called what its image is called here, not what the file is.
                let name = file_name(&path);
                let name = if spelling == Spelling::Word { name.replace(' ', "_") } else { name };
                let copy = self.enlist(files, &original, &name);
                let is_image = spelling != Spelling::Xml && !has_extension(&path, "mtl");
                if is_image && !self.copies.contains_key(&copy) {
                    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                    self.absent_images.insert(stem.into(), original);
                }
                let is_new =
                    self.copies.contains_key(&copy) && !self.images_to_compile.contains(&copy);
                if is_image && is_new && !self.classes_to_compile.is_empty() {
                    self.images_to_compile.push(copy.clone());
                }
                copy.replacen(FOLDER, "..", 1)
            };
            edits.push((range, spelling.write(&new)));
        }
        Ok(edits)
    }

    /// OniSplit only reads there, so the folder is not copied unless something must be added to it.
    fn point_master_at_shared_folder(&mut self, files: &Files) -> Result<(), FileError> {
        let path = match self.classes_to_compile.is_empty() {
            true => Spelling::Xml.write(&absolute(files, &self.shared)),
            false => format!("../../{SHARED_FOLDER}"),
        };
        let name = self.master.display().to_string();
        let Some(copy) = self.copies.get_mut(&self.master_copy) else { return Ok(()) };
        let text = String::from_utf8_lossy(&copy.bytes).into_owned();
        let document = xml::parse(&name, &text)?;
        let level = level_of(Element::root(&name, &document))?;
        let mut attributes = level.node.attributes();
        let given = attributes.find(|it| it.name().eq_ignore_ascii_case("SharedPath"));
        let after_name = level.offset() + "<Level".len();
        let range = given.map_or(after_name..after_name, |it| it.range());
        let edit = (range, format!(r#" SharedPath="{path}""#));
        copy.bytes = edited(document.input_text(), vec![edit]).into_bytes();
        Ok(())
    }
}

fn level_of(root: Element) -> Result<Element, FileError> {
    let first = root.children().next().unwrap_or(root);
    if !first.is("Level") {
        return Err(first.error(
            "only a master file, <Oni><Level>, is a level; other XML is laid over one with --with",
        ));
    }
    // OniSplit makes a path of it.
    match first.attribute("Name").filter(|name| name.contains(['/', '\\', ':'])) {
        Some(name) => {
            Err(first.error(format!("`{name}` cannot be a level's name, as it is no file's")))
        }
        None => Ok(first),
    }
}

/// Where a path in the file `holder` leads.
fn locate(files: &Files, holder: &Path, path: &Path) -> PathBuf {
    files.in_any_case(&holder.with_file_name("").join(path))
}

fn absolute(files: &Files, path: &Path) -> String {
    let resolved = files.resolve(path).unwrap_or_default();
    dunce::simplified(&resolved).to_string_lossy().into_owned()
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
