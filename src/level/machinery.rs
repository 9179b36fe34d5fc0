//! What works by itself in a level: doors, trigger volumes and placed particles.

use std::{f32::consts::FRAC_PI_2, sync::Arc};

use bitflags::bitflags;
use glam::{Affine3, Quat, Vec3};

use super::{
    Level,
    animation::Animation,
    archive::Entry,
    check_numbers,
    loader::{Loader, any},
    rooms::{RoomLink, Rooms},
};
use crate::{
    collide::{Aabb, nearest_on_segment},
    format::{
        FileError,
        animation::Key,
        collection::{DoorEvent, DoorRecord, FixtureRecord, ParticleRecord, VolumeRecord},
        object::{DoorClass, EnvpEntry, NOT_CREATED_AT_START},
        primitive::{Link, Rotation, Text, Vector},
    },
};

/// DO-1: added to a door's id in the OBOA entry of its second leaf.
pub const SECOND_LEAF: u32 = 0x1000;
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
    pub events: Vec<DoorEvent>,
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

/// The ids of the machinery that is not simulated, so that scripts can be checked against them.
#[derive(Clone, Debug, Default)]
pub struct Fixtures {
    pub consoles: Vec<u16>,
    pub lasers: Vec<u16>,
    pub turrets: Vec<u16>,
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
            self.particles.extend(object.particles.iter().filter_map(|entry| {
                let class = self.classes.particle(&entry.class.to_string())?;
                let tag = format!("{}_{}", object.name, entry.tag);
                Some(PlacedParticle {
                    carrier: Some(index),
                    ..placed(class, tag, entry.transform.0, entry.flags)
                })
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
        let animation = match door_animation(loader, &door.class.to_string())? {
            Some(animation) => animation,
            None => sliding_stand_in(level, door.id).map_err(|cause| root.error(cause))?,
        };
        level.doors.push(Door {
            id: door.id,
            owner: header.id,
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

    let mut ids = |kind| {
        let records = loader.records::<FixtureRecord>(kind, any);
        loader.tolerate(records).into_iter().flatten().map(|(_, record)| record.id).collect()
    };
    level.fixtures = Fixtures { consoles: ids("CONS"), lasers: ids("TRIG"), turrets: ids("TURR") };

    let mut wanted = Vec::new();
    if let Some(list) = loader.optional(root, envp, "ENVP")? {
        for entry in list.short_array::<EnvpEntry>()? {
            check_numbers("a particle", &entry.transform.0.to_cols_array())
                .map_err(|cause| list.error(cause))?;
            wanted.push((entry.class, entry.tag, entry.transform.0, entry.flags));
        }
    }
    for (header, record) in loader.records::<ParticleRecord>("PART", any)? {
        wanted.push((record.class, record.tag, header.placement(), record.flags));
    }
    for (class, tag, placement, flags) in wanted {
        match level.classes.particle(&class.to_string()) {
            Some(class) => level.particles.push(placed(class, tag.to_string(), placement, flags)),
            None => loader.note_missing(format!("BINA3RAP{class}")),
        }
    }
    level.attach_particles();
    Ok(())
}

pub(super) fn doors_in_links(doors: &[Door], rooms: &Rooms) -> Vec<Option<usize>> {
    /// Assumed: how near a portal's bottom edge a door must stand to bar it, in units.
    const REACH: f32 = 6.0;
    let bars = |door: &Door, RoomLink { sill: [a, b], .. }: RoomLink| {
        let foot = door.placement.translation;
        nearest_on_segment(a, b - a, foot).distance(foot) < REACH
    };
    rooms.links.iter().map(|&link| doors.iter().position(|door| bars(door, link))).collect()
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
