//! Changes to a level's objects. Each gives a new level that remembers the one before, so undoing
//! is going back, and a level that is read again can be given the same changes.

pub mod fit;
mod floor;
pub mod solid;

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use glam::{Quat, Vec3};

use crate::{
    bsl::unknown_name,
    document::{
        edit::{
            fit::{Fit, fit, keep_radius},
            solid::Piece,
        },
        load::mods::library::Library,
    },
    format::{FileError, name::plain_name, object::ObjectFlags},
    level::{
        Level,
        objects::{ObjectEntry, PhysicsType, RadiusRule},
    },
};

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Set(u16, Field),
    Remove(u16),
    Fit(u16, Fit, RadiusRule),
    /// With `lift`, the position is of a floor to put it just above.
    Spawn {
        file: PathBuf,
        id: u16,
        position: Vec3,
        lift: bool,
    },
    Build(Vec<Piece>),
}

#[derive(Debug, thiserror::Error)]
pub enum EditError {
    /// It may apply again once the file is mended.
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0}")]
    Refused(String),
}

impl From<String> for EditError {
    fn from(cause: String) -> Self {
        Self::Refused(cause)
    }
}

impl From<EditError> for String {
    fn from(error: EditError) -> Self {
        error.to_string()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Field {
    Type(PhysicsType),
    Flags(ObjectFlags),
    Position(Vec3),
    Rotation(Quat),
    Scale(f32),
    Animation(Option<String>),
}

impl Level {
    /// Its warnings are those of this edit alone.
    pub fn edited(self: &Arc<Self>, edit: &Edit) -> Result<Self, EditError> {
        self.archive.renew_allowance();
        let last_edit = Some((edit.clone(), self.clone()));
        let mut level = Self { last_edit, warnings: Vec::new(), ..(**self).clone() };
        match edit {
            Edit::Spawn { file, id, position, lift } => level.spawn(file, *id, *position, *lift)?,
            Edit::Build(pieces) => pieces.iter().try_for_each(|piece| level.build(piece))?,
            // Its place in the list stays, so that indices into a running world hold.
            Edit::Remove(id) => level.change(*id, |_| Ok(ObjectEntry::vacant()))?,
            Edit::Fit(id, wanted, rule) => {
                level.change(*id, |entry| fit(self, entry, *wanted, *rule))?
            }
            Edit::Set(id, field) => level.change(*id, |entry| self.with_field(entry, field))?,
        }
        crate::level::objects::check_total(&level.objects)?;
        level.name_new_meshes(self);
        level.attach_particles();
        Ok(level)
    }

    /// What the console has changed, oldest first.
    pub fn edits(&self) -> Vec<&Edit> {
        let chain =
            std::iter::successors(self.last_edit.as_ref(), |(_, before)| before.last_edit.as_ref());
        Vec::from_iter(chain.map(|(edit, _)| edit)).into_iter().rev().collect()
    }

    /// As it was loaded.
    pub fn unedited(&self) -> &Self {
        let earlier = std::iter::successors(Some(self), |level| Some(&level.last_edit.as_ref()?.1));
        earlier.last().unwrap_or(self)
    }

    /// An id that no entry has.
    pub fn free_script_id(&self) -> u16 {
        let entries = self.objects.iter().chain(&self.displaced);
        let taken: BTreeSet<u16> = entries.filter_map(|entry| entry.script_id).collect();
        let highest = taken.last().copied().unwrap_or(0);
        (highest + 1..u16::MAX).chain(1..highest).find(|id| !taken.contains(id)).unwrap_or(1)
    }

    fn change(
        &mut self,
        id: u16,
        change: impl Fn(&ObjectEntry) -> Result<ObjectEntry, String>,
    ) -> Result<(), String> {
        let mut entries = self
            .objects
            .iter_mut()
            .filter(|entry| entry.script_id == Some(id) && entry.is_object())
            .peekable();
        entries.peek().ok_or_else(|| format!("no object has script id {id}"))?;
        entries.try_for_each(|entry| {
            change(entry).and_then(|changed| changed.check().map(|()| *entry = changed))
        })
    }

    fn with_field(&self, before: &ObjectEntry, field: &Field) -> Result<ObjectEntry, String> {
        let mut entry = before.clone();
        match field {
            Field::Type(kind) => entry.physics_type = *kind,
            // Bits that have no name are kept.
            Field::Flags(flags) => {
                entry.flags =
                    entry.flags.difference(ObjectFlags::all()) | *flags | ObjectFlags::InUse
            }
            Field::Position(position) => {
                entry = keep_radius(before, ObjectEntry { position: *position, ..entry })
            }
            Field::Rotation(rotation) => entry.rotation = *rotation,
            Field::Scale(scale) => entry.scale = *scale,
            Field::Animation(name) => {
                let find = |name: &String| {
                    self.animation(name)
                        .cloned()
                        .ok_or_else(|| unknown_name("animation", name, self.animations.keys()))
                };
                entry.animation = name.as_ref().map(find).transpose()?;
            }
        }
        // An entry that loses its animation is placed by its own fields again.
        if !matches!(field, Field::Type(_) | Field::Flags(_) | Field::Animation(Some(_))) {
            entry.transform = entry.placement();
        }
        Ok(entry)
    }

    pub fn check_id_is_free(&self, id: u16) -> Result<(), String> {
        match self.objects.iter().find(|entry| entry.script_id == Some(id)) {
            Some(holder) => Err(format!(
                "{} has that script id; {} is free",
                holder.label(),
                self.free_script_id()
            )),
            None => Ok(()),
        }
    }

    fn spawn(&mut self, file: &Path, id: u16, position: Vec3, lift: bool) -> Result<(), EditError> {
        self.check_id_is_free(id)?;
        let mut library = Library::new(self, &[]);
        let mut entry = ObjectEntry::pushable(id, library.mesh_file(file)?, position);
        library.finish(self);
        if lift {
            // No radius that the rule can give is larger than this.
            entry.position.y +=
                crate::level::objects::faulty_radius(entry.vertices(), Vec3::ZERO) + 1.0;
        }
        Ok(self.add(entry)?)
    }

    fn build(&mut self, piece: &Piece) -> Result<(), String> {
        self.check_id_is_free(piece.id)?;
        self.add(piece.entry(self)?)
    }

    fn add(&mut self, entry: ObjectEntry) -> Result<(), String> {
        let entry = ObjectEntry { transform: entry.placement(), ..entry };
        entry.check().map(|()| self.objects.push(entry))
    }

    /// The game finds meshes by name, so a new one must not take the name of another.
    fn name_new_meshes(&mut self, before: &Self) {
        let mut taken: Vec<String> = before
            .objects
            .iter()
            .flat_map(|entry| &entry.meshes)
            .map(|mesh| mesh.name.to_lowercase())
            .collect();
        taken.extend(
            self.archive.starting_with("M3GM").map(|entry| entry.short_name().to_lowercase()),
        );
        for (index, entry) in self.objects.iter_mut().enumerate() {
            let old = before.objects.get(index).map_or(&[][..], |entry| &entry.meshes);
            for (slot, mesh) in entry
                .meshes
                .iter_mut()
                .enumerate()
                .filter(|(slot, mesh)| old.get(*slot).is_none_or(|old| !Arc::ptr_eq(old, mesh)))
            {
                // Fitting again keeps the name that the first fitting gave.
                let suffix = format!("_{}", entry.script_id.unwrap_or(0));
                if old.get(slot).is_some_and(|old| old.is_foreign && old.name.ends_with(&suffix)) {
                    continue;
                }
                let stem = plain_name(&mesh.name);
                let numbered = (2..).map(|number| format!("{stem}_{number}{suffix}"));
                let name = [stem.clone(), format!("{stem}{suffix}")]
                    .into_iter()
                    .chain(numbered)
                    .find(|name| !name.is_empty() && !taken.contains(&name.to_lowercase()));
                Arc::make_mut(mesh).name = name.unwrap_or_default();
                taken.push(mesh.name.to_lowercase());
            }
        }
    }
}
