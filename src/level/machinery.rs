//! What works by itself in a level: doors, trigger volumes and placed particles.

use std::{collections::BTreeSet, f32::consts::FRAC_PI_2, sync::Arc};

use bitflags::bitflags;
use glam::{Affine3, Quat, Vec3};

use super::{
    Level,
    animation::Animation,
    archive::Entry,
    check_numbers,
    loader::{Loader, any},
    placements::warn_of,
};
use crate::{
    collide::Aabb,
    format::{
        FileError,
        animation::Key,
        collection::{DoorRecord, ParticleRecord, RecordHeader, VolumeRecord},
        device::Signal,
        object::{DoorClass, EnvpEntry, NOT_CREATED_AT_START},
        primitive::{Link, Rotation, Text, Vector},
    },
};

/// DO-1: added to a door's id in the OBOA entry of its second leaf.
pub const SECOND_LEAF: u32 = 0x1000;
/// DO-1: quads hold only this much of their owner's object id.
const OWNER_BITS: u32 = 0xFF_FFFF;
/// DO-4: the open frame of every shipped door.
const SHIPPED_OPEN_FRAME: u32 = 50;

bitflags! {
    /// DO-2. The stored "jammed" and "starts open" bits have no effect, so they are not here.
    #[derive(Clone, Copy, Debug)]
    pub struct DoorFlags: u16 {
        const Locked = 1;
        const Manual = 0x10;
        const Double = 0x80;
        const MirrorFirst = 0x100;
        const OneWay = 0x200;
        const Reversed = 0x400;
    }
}

#[derive(Clone, Debug)]
pub struct Door {
    pub id: u16,
    /// The object id that its baked quads name.
    pub owner: u32,
    pub flags: DoorFlags,
    /// At the middle of its bottom edge.
    pub placement: Affine3,
    pub radius_squared: f32,
    pub animation: Arc<Animation>,
    pub events: Vec<Signal>,
}

#[derive(Clone, Debug)]
pub struct Volume {
    pub name: String,
    pub id: i32,
    pub parent: Option<usize>,
    pub placement: Affine3,
    /// In its own space.
    pub bounds: Aabb,
    /// Bit n for team n.
    pub teams: u8,
    pub flags: u8,
    /// Entry, inside, exit.
    pub scripts: [String; 3],
}

#[derive(Clone, Debug)]
pub struct PlacedParticle {
    pub class: usize,
    pub tag: String,
    /// In the world, or in the space of its carrier.
    pub placement: Affine3,
    /// The index of the object that it rides on.
    pub carrier: Option<usize>,
    pub created_at_start: bool,
}

impl Door {
    /// Whether a point is on its local +Z side.
    pub fn is_in_front(&self, point: Vec3) -> bool {
        (point - self.placement.translation).dot(self.placement.matrix3.z_axis) > 0.0
    }
}

impl Level {
    /// The OBOA entries of a door's first and second leaves.
    pub fn leaves(&self, door: &Door) -> [Option<usize>; 2] {
        [0, SECOND_LEAF].map(|leaf| {
            self.objects
                .iter()
                .position(|entry| entry.is_door() && entry.door == u32::from(door.id) + leaf)
        })
    }

    /// Lists afresh the particles that ride on objects, after the objects have changed.
    pub fn attach_particles(&mut self) {
        self.particles.retain(|placed| placed.carrier.is_none());
        for (index, object) in self.objects.iter().enumerate() {
            self.particles.extend(object.particles.iter().map(|entry| {
                let class =
                    self.classes.particle_or_stand_in(&entry.class.to_string(), &mut self.missing);
                let tag = format!("{}_{}", object.name, entry.tag);
                PlacedParticle {
                    carrier: Some(index),
                    ..placed(class, tag, entry.transform.0, entry.flags)
                }
            }));
        }
    }
}

pub(super) fn load<'a>(
    loader: &mut Loader<'a>,
    level: &mut Level,
    root: Entry<'a>,
    envp: Link,
) -> Result<(), FileError> {
    let check_door =
        |door: &DoorRecord| check_numbers("its radius", &[door.radius_squared.abs().sqrt()]);
    for (header, door) in loader.records("DOOR", check_door)? {
        let animation = door_animation(loader, &door.class.to_string());
        let animation = match loader.tolerate(animation).flatten() {
            Some(animation) => animation,
            None => sliding_stand_in(level, door.id).map_err(|cause| root.error(cause))?,
        };
        level.doors.push(Door {
            id: door.id,
            owner: header.id & OWNER_BITS,
            flags: DoorFlags::from_bits_truncate(door.flags),
            placement: header.placement(),
            radius_squared: door.radius_squared,
            animation: Arc::new(animation),
            events: door.events,
        });
    }

    let volumes = loader.records("TRGV", |volume: &VolumeRecord| {
        check_numbers("its size", &volume.size.0.to_array())
    })?;
    level.volumes.extend(volumes.iter().map(|(header, volume)| Volume {
        name: volume.name.to_string(),
        id: volume.id,
        parent: volumes.iter().position(|(_, other)| {
            volume.parent > 0 && other.id == volume.parent && other.id != volume.id
        }),
        placement: header.placement(),
        bounds: Aabb::between(Vec3::ZERO, volume.size.0),
        teams: volume.teams,
        flags: volume.flags.unwrap_or(0),
        scripts: volume.scripts.each_ref().map(Text::to_string),
    }));

    load_particles(loader, level, root, envp)?;
    name_loose_ends(loader, level, &volumes);
    Ok(())
}

fn load_particles<'a>(
    loader: &mut Loader<'a>,
    level: &mut Level,
    root: Entry<'a>,
    envp: Link,
) -> Result<(), FileError> {
    let list = loader.optional(root, envp, "ENVP");
    let entries = list.and_then(|list| list.map(Entry::short_array::<EnvpEntry>).transpose());
    let (usable, wild): (Vec<_>, Vec<_>) =
        (loader.tolerate(entries).flatten().into_iter().flatten())
            .partition(|entry| check_numbers("it", &entry.transform.0.to_cols_array()).is_ok());
    let fault = "these particles are left out, as their matrices hold unusable numbers";
    warn_of(loader, fault, wild.iter().map(|entry| format!("{} ({})", entry.tag, entry.class)));
    let mut wanted =
        Vec::from_iter(usable.into_iter().map(|it| (it.class, it.tag, it.transform.0, it.flags)));
    for (header, record) in loader.records::<ParticleRecord>("PART", any)? {
        wanted.push((record.class, record.tag, header.placement(), record.flags));
    }
    for (class, tag, placement, flags) in wanted {
        let class = level.classes.particle_or_stand_in(&class.to_string(), &mut level.missing);
        level.particles.push(placed(class, tag.to_string(), placement, flags));
    }
    level.attach_particles();
    for name in std::mem::take(&mut level.missing) {
        loader.note_missing(name);
    }
    Ok(())
}

/// Warns of the doors, leaves and volumes that lack their other half.
fn name_loose_ends(loader: &mut Loader, level: &Level, volumes: &[(RecordHeader, VolumeRecord)]) {
    let doors = BTreeSet::from_iter(level.doors.iter().map(|door| u32::from(door.id)));
    let leaves = level.objects.iter().filter(|entry| entry.is_door());
    let leaves = BTreeSet::from_iter(leaves.map(|entry| entry.door & !SECOND_LEAF));
    warn_of(
        loader,
        "these doors have no OBOA entry, so they open without a leaf (DO-1)",
        doors.difference(&leaves).map(u32::to_string),
    );
    warn_of(
        loader,
        "these doors have OBOA entries but no DOOR record, so they never open (DO-1)",
        leaves.difference(&doors).map(u32::to_string),
    );
    let ids = BTreeSet::from_iter(volumes.iter().map(|(_, volume)| volume.id));
    let orphans = volumes.iter().filter(|(_, it)| it.parent > 0 && !ids.contains(&it.parent));
    warn_of(
        loader,
        "these trigger volumes name a parent that does not exist",
        orphans.map(|(_, volume)| format!("{} (parent {})", volume.name, volume.parent)),
    );
}

fn placed(class: usize, tag: String, placement: Affine3, flags: u16) -> PlacedParticle {
    PlacedParticle {
        class,
        tag,
        placement,
        carrier: None,
        created_at_start: flags & NOT_CREATED_AT_START == 0,
    }
}

fn door_animation(loader: &mut Loader, class: &str) -> Result<Option<Animation>, FileError> {
    let name = format!("DOOR{class}");
    let Some(entry) = loader.archive.find(&name) else {
        loader.note_missing(name);
        return Ok(None);
    };
    let link = entry.read::<DoorClass>()?.animation;
    loader.optional(entry, link, "OBAN")?.map(Animation::load).transpose()
}

/// Without its class, a leaf slides sideways by its own width in the time that shipped doors take.
fn sliding_stand_in(level: &Level, id: u16) -> Result<Animation, String> {
    let leaf = level.objects.iter().find(|entry| entry.door == u32::from(id));
    let width = leaf.map_or(0.0, |leaf| leaf.mesh_bounds().size().x);
    let rotation = Rotation(Quat::from_rotation_x(-FRAC_PI_2));
    let key = |frame, x| Key { rotation, position: Vector(Vec3::X * x), frame };
    Animation::from_keys(
        "stand-in",
        Affine3::IDENTITY,
        vec![key(0, 0.0), key(SHIPPED_OPEN_FRAME - 1, width)],
    )
}
