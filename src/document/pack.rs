//! Having OniSplit pack a level with its mods and edits, and opening the result as the game would.

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    path::Path,
    sync::Arc,
};

use super::{
    Loaded,
    build::{HOW_TO_NAME_ONISPLIT, Purpose, transcript},
    export::Export,
    inputs::{InputKind, Listing},
    load::containers::{Gathered, Own},
    source::level_number,
};
use crate::{
    files::tool::{Progress, Workspace},
    format::{
        container::{Bytes, Container},
        fingerprint::Fingerprint,
        name::{file_name, is_packable, name_in_stem},
        text::listed,
    },
    level::Level,
};

/// In a workspace.
const UNPACKED: &str = "level";
const PACKED: &str = "packed";

#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::VariantArray)]
pub enum Platform {
    Windows,
    Mac,
}

impl Platform {
    pub fn of(level: &Level) -> Self {
        if level.archive.own_files().iter().any(Container::has_sep) {
            Self::Mac
        } else {
            Self::Windows
        }
    }

    pub fn verb(self) -> &'static str {
        if self == Self::Mac { "-import:sep" } else { "-import:nosep" }
    }

    pub fn extensions(self) -> &'static [&'static str] {
        if self == Self::Mac { &["dat", "raw", "sep"] } else { &["dat", "raw"] }
    }
}

pub struct Packed {
    /// By their extensions.
    pub files: BTreeMap<&'static str, Vec<u8>>,
    /// As they open.
    pub level: Level,
    /// The files of mods that are not in them, as they belong to level 0.
    pub left_out: Vec<String>,
    /// What they hold in vain, since a file that the game loads first has the name too.
    pub outranked: Vec<String>,
}

/// Each `.oni`, by the name of its subject.
type Instances = BTreeMap<String, Vec<u8>>;

struct Packer<'a> {
    loaded: &'a Loaded,
    workspace: &'a dyn Workspace,
    progress: &'a Progress,
}

pub fn pack(
    loaded: &Loaded,
    export: &Export,
    platform: Platform,
    progress: &Progress,
) -> Result<Packed, String> {
    let tool = loaded.files.tool().ok_or_else(absence_of_onisplit)?;
    let workspace = tool.workspace().map_err(|error| error.to_string())?;
    let packer = Packer { loaded, workspace: &*workspace, progress };
    packer.pack(export, platform).map_err(|error| error.to_string())
}

pub fn absence_of_onisplit() -> String {
    format!("packing needs OniSplit; {HOW_TO_NAME_ONISPLIT}. Or use `sim_export`")
}

/// Whether it is level 0, or lies in a package's folder for that.
pub fn is_of_level_zero(container: &Container) -> bool {
    Path::new(&container.file).iter().any(|part| level_number(Path::new(part)) == Some(0))
}

impl Packer<'_> {
    fn pack(&self, export: &Export, platform: Platform) -> io::Result<Packed> {
        let (_, of_mods) = self.loaded.level.archive.files_by_origin();
        let (of_zero, of_mods): (Vec<_>, Vec<_>) =
            of_mods.iter().partition(|it| is_of_level_zero(it));
        let mut instances = self.own_instances()?;
        for container in of_mods.into_iter().filter(|it| self.is_for_this_level(it)) {
            instances.extend(self.unpack(container)?);
        }
        instances.extend(by_subject(export.files.clone()));
        let unfit = listed(instances.keys().filter(|name| !is_packable(name)));
        if !unfit.is_empty() {
            return Err(io::Error::other(format!(
                "OniSplit cannot pack names that are long or not ASCII; rename {unfit}"
            )));
        }
        // Numbered folders, since a file system may not tell the letter cases apart.
        for (number, (name, bytes)) in instances.iter().enumerate() {
            self.workspace.put(&format!("{UNPACKED}/{number}/{}", file_name(name)), bytes)?;
        }

        self.run(&[platform.verb(), UNPACKED, &format!("{PACKED}/level.dat")])?;
        let mut files = BTreeMap::new();
        for &extension in platform.extensions() {
            let written = self.workspace.collect(PACKED, extension)?.into_values().next();
            let absence =
                || io::Error::other(format!("OniSplit ended without writing the .{extension}"));
            files.insert(extension, written.ok_or_else(absence)?);
        }
        let level = self.read_back(&files, &of_zero)?;
        let outranked = check_contents(&level, &instances)?;
        let left_out = of_zero.iter().filter(|it| it.as_oni().is_some()).map(|it| it.file.clone());
        Ok(Packed { files, level, left_out: left_out.collect(), outranked })
    }

    fn own_instances(&self) -> io::Result<Instances> {
        let Loaded { files, recipe, level, .. } = self.loaded;
        let mut instances = Instances::new();
        // What a shared folder has of level 0 would only be packed in vain.
        let is_used =
            |it: &&Container| recipe.is_none() || level.archive.overridden(it).next().is_none();
        for container in level.archive.own_files().iter().filter(is_used) {
            instances.extend(self.unpack(container)?);
        }
        if let Some(recipe) = recipe {
            let built = recipe.build(files, Purpose::Shipping, self.progress);
            instances.extend(by_subject(built.map_err(io::Error::other)?.instances));
        }
        Ok(instances)
    }

    /// A second ONLV would leave the game to choose.
    fn is_for_this_level(&self, container: &Container) -> bool {
        let ours = self.loaded.level.archive.level().map_or("", |onlv| onlv.name());
        !container.names().any(|(_, name)| name.starts_with("ONLV") && name != ours)
    }

    fn unpack(&self, container: &Container) -> io::Result<Instances> {
        if let (Some(bytes), Some((_, name))) = (container.as_oni(), container.names().next()) {
            return Ok([(name.to_owned(), bytes.to_vec())].into());
        }
        let folder = format!("unpacked/{}", Fingerprint::of(&container.file));
        for (extension, bytes) in container.copies() {
            self.workspace.put(&format!("{folder}/level.{extension}"), &bytes)?;
        }
        self.run(&["-export", &folder, &format!("{folder}/level.dat")])?;
        let instances = by_subject(self.workspace.collect(&folder, "oni")?);
        let lost = listed(
            container.names().map(|(_, name)| name).filter(|it| !instances.contains_key(*it)),
        );
        match lost.is_empty() {
            true => Ok(instances),
            false => Err(io::Error::other(format!(
                "OniSplit did not unpack all of {}: it left out {lost}",
                container.file
            ))),
        }
    }

    fn run(&self, arguments: &[&str]) -> io::Result<()> {
        let transcript = self.workspace.run(arguments, self.progress)?;
        transcript::failure(&transcript).map_or(Ok(()), |it| Err(io::Error::other(it.cause)))
    }

    /// The very bytes that will be written, with the same level 0 and plugins.
    fn read_back(
        &self,
        packed: &BTreeMap<&str, Vec<u8>>,
        of_zero: &[&Container],
    ) -> io::Result<Level> {
        let Loaded { files, source, listing, .. } = self.loaded;
        let mut listing = Listing { mods: Vec::new(), ..listing.clone() };
        listing.level_zero.extend(of_zero.iter().map(|container| container.file.clone().into()));
        let part =
            |extension: &str| Bytes::from(packed.get(extension).cloned().unwrap_or_default());
        let opened =
            Container::parse("the packed level".into(), "", part("dat"), |it| Ok(part(it)))
                .and_then(|own| Gathered::of(files, source, &listing, Own::Packed(own)))
                .and_then(|gathered| Level::from_archive(Arc::new(gathered.archive)));
        opened.map_err(|error| {
            let place = error.place.map(|place| place + ": ").unwrap_or_default();
            io::Error::other(format!(
                "what OniSplit packed cannot be opened: {place}{}",
                error.cause
            ))
        })
    }
}

fn by_subject(files: BTreeMap<String, Vec<u8>>) -> Instances {
    let named = |(file, bytes): (String, Vec<u8>)| {
        let stem = Path::new(&file).file_stem()?.to_str()?;
        InputKind::Oni.matches(file.as_ref()).then(|| (name_in_stem(stem).into_owned(), bytes))
    };
    files.into_iter().filter_map(named).collect()
}

/// That nothing which went in is missing. Returns the names that another file has too.
fn check_contents(level: &Level, instances: &Instances) -> io::Result<Vec<String>> {
    let own = level.archive.own_files();
    let held = BTreeSet::from_iter(own.iter().flat_map(Container::names).map(|(_, name)| name));
    let lost = listed(instances.keys().filter(|name| !held.contains(name.as_str())));
    if !lost.is_empty() {
        return Err(io::Error::other(format!("OniSplit left out {lost}")));
    }
    Ok(own.iter().flat_map(|it| level.archive.overridden(it)).map(|it| it.name().into()).collect())
}
