//! Changes to a level's objects. Each is made in place, and gives back what it replaced.

pub mod fit;
mod floor;
mod ids;
pub mod line;
mod naming;
pub mod solid;

use std::{collections::BTreeSet, sync::Arc};

use glam::{Quat, Vec3};

pub use self::ids::Ids;
use self::{
    fit::{Fit, fit, keep_radius},
    solid::{Piece, Shape},
};
use super::load::mods::{Import, rotation_of};
use crate::{
    bsl::unknown_name,
    format::object::ObjectFlags,
    level::{
        Level,
        objects::{ObjectEntry, PhysicsType, RadiusRule, check_total},
    },
};

/// It holds all that it needs, so making it reads no file.
#[derive(Clone, Debug)]
pub enum Edit {
    Set(Ids, Field),
    Remove(Ids),
    Fit(Ids, Fit, RadiusRule),
    /// The copy shares the meshes.
    Duplicate {
        of: u16,
        id: u16,
        position: Vec3,
    },
    /// With `lift`, the position is of a floor to put it just above.
    Spawn {
        import: Arc<Import>,
        id: u16,
        position: Vec3,
        lift: bool,
    },
    Shape {
        shape: Shape,
        id: u16,
        position: Vec3,
        size: Vec3,
        texture: Option<String>,
    },
    Build(Vec<Piece>),
}

/// Entries by their index. Indices hold in a running world, so the list never gets shorter: an
/// entry that goes leaves a vacant one.
#[derive(Clone, Debug, Default)]
pub struct Patch(Vec<(usize, Option<Box<ObjectEntry>>)>);

#[derive(Clone, Debug)]
pub enum Field {
    Type(PhysicsType),
    Flags(ObjectFlags),
    Position(Vec3),
    Move(Vec3),
    /// Straight down or up, until its mesh stands on its floor.
    Ground,
    /// In degrees, as a physics file has it.
    Rotation(Vec3),
    /// The same to the last bit, which no line can give.
    Orientation(Quat),
    Scale(f32),
    Animation(Option<String>),
}

impl Edit {
    /// Makes all of it or none. Returns the patch that takes it back.
    pub fn apply(&self, level: &mut Level) -> Result<Patch, String> {
        level.archive.renew_allowance();
        let mut entries = self.entries(level)?;
        for (_, entry) in &entries {
            entry.check()?;
        }
        naming::name_new_meshes(level, &mut entries);
        let length = level.objects.len();
        let boxed = entries.into_iter().map(|(index, entry)| (index, Some(Box::new(entry))));
        let undo = Patch(boxed.collect()).apply(level);
        if let Err(cause) = check_total(&level.objects) {
            undo.apply(level);
            level.objects.truncate(length);
            return Err(cause);
        }
        Ok(undo)
    }

    /// What it puts at each index.
    fn entries(&self, level: &Level) -> Result<Vec<(usize, ObjectEntry)>, String> {
        match self {
            Self::Set(ids, field) => changed(level, ids, |entry| with_field(level, entry, field)),
            Self::Remove(ids) => changed(level, ids, |_| Ok(ObjectEntry::vacant())),
            Self::Fit(ids, wanted, rule) => {
                changed(level, ids, |entry| fit(level, entry, *wanted, *rule))
            }
            Self::Duplicate { of, id, position } => {
                let copy = |entry: &ObjectEntry| {
                    let moved = with_field(level, entry, &Field::Position(*position))?;
                    Ok(ObjectEntry { script_id: Some(*id), ..moved })
                };
                let copies = changed(level, &(*of).into(), copy)?;
                added(level, copies.into_iter().take(1).map(|(_, entry)| entry).collect())
            }
            Self::Spawn { import, id, position, lift } => {
                let mut entry = ObjectEntry::pushable(*id, import.mesh.clone(), *position);
                if *lift {
                    entry.position.y += import.reach() + 1.0;
                }
                added(level, vec![entry])
            }
            Self::Shape { shape, id, position, size, texture } => {
                let piece = Piece::new(*id, shape, shape.surface(*size), *position);
                let piece = Piece { texture: texture.clone(), is_pushable: true, ..piece };
                added(level, vec![piece.entry(level)?])
            }
            Self::Build(pieces) => {
                let entries = pieces.iter().map(|piece| piece.entry(level));
                added(level, entries.collect::<Result<_, _>>()?)
            }
        }
    }
}

impl Patch {
    /// Returns the patch that takes it back.
    pub fn apply(self, level: &mut Level) -> Self {
        let mut undo = Vec::with_capacity(self.0.len());
        let mut has_particles = false;
        for (index, entry) in self.0 {
            let entry = entry.map_or_else(ObjectEntry::vacant, |entry| *entry);
            has_particles |= !entry.particles.is_empty();
            let Some(slot) = level.objects.get_mut(index) else {
                level.objects.push(entry);
                undo.push((index, None));
                continue;
            };
            has_particles |= !slot.particles.is_empty();
            undo.push((index, Some(Box::new(std::mem::replace(slot, entry)))));
        }
        if has_particles {
            level.attach_particles();
        }
        Self(undo)
    }

    /// The indices at which it differs from the level in a way that a running object would show.
    pub fn differences(&self, level: &Level) -> Vec<usize> {
        let differs = |(index, entry): &&(usize, Option<Box<ObjectEntry>>)| {
            entry.as_ref().is_none_or(|entry| !entry.is_same(&level.objects[*index]))
        };
        self.0.iter().filter(differs).map(|&(index, _)| index).collect()
    }
}

fn changed(
    level: &Level,
    ids: &Ids,
    change: impl Fn(&ObjectEntry) -> Result<ObjectEntry, String>,
) -> Result<Vec<(usize, ObjectEntry)>, String> {
    let (mut entries, mut absent) = (Vec::new(), BTreeSet::from_iter(ids.iter()));
    for (index, entry) in level.objects.iter().enumerate().filter(|(_, it)| it.is_object()) {
        let Some(id) = entry.script_id.filter(|&id| ids.contains(id)) else { continue };
        let named = |cause| {
            if ids.only().is_some() { cause } else { format!("{}: {cause}", entry.label()) }
        };
        entries.push((index, change(entry).map_err(named)?));
        absent.remove(&id);
    }
    absent.first().map_or(Ok(entries), |id| Err(format!("no object has script id {id}")))
}

fn added(level: &Level, mut new: Vec<ObjectEntry>) -> Result<Vec<(usize, ObjectEntry)>, String> {
    for entry in &mut new {
        if let Some(id) = entry.script_id {
            level.check_id_is_free(id)?;
        }
        entry.transform = entry.placement();
    }
    Ok((level.objects.len()..).zip(new).collect())
}

fn with_field(level: &Level, before: &ObjectEntry, field: &Field) -> Result<ObjectEntry, String> {
    let mut entry = before.clone();
    match field {
        Field::Type(kind) => entry.physics_type = *kind,
        // Bits that have no name are kept.
        Field::Flags(flags) => {
            entry.flags = entry.flags.difference(ObjectFlags::all()) | *flags | ObjectFlags::InUse
        }
        Field::Position(position) => {
            entry = keep_radius(before, ObjectEntry { position: *position, ..entry })
        }
        Field::Move(offset) => {
            entry = keep_radius(before, ObjectEntry { position: entry.position + *offset, ..entry })
        }
        Field::Ground => {
            let hover = level.hover_of(before).ok_or("there is no floor under it")?;
            return with_field(level, before, &Field::Move(Vec3::NEG_Y * hover));
        }
        Field::Rotation(degrees) => entry.rotation = rotation_of(*degrees),
        Field::Orientation(rotation) => entry.rotation = *rotation,
        Field::Scale(scale) => entry.scale = *scale,
        Field::Animation(name) => {
            let find = |name: &String| {
                level
                    .animation(name)
                    .cloned()
                    .ok_or_else(|| unknown_name("animation", name, level.animations.keys()))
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
