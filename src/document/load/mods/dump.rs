//! OniSplit's field-by-field XML of ONLV, OBOA and OBAN. Its quaternions are in stored form.

use std::{path::Path, sync::Arc};

use glam::{Affine3, Quat};

use super::library::Library;
use crate::{
    format::{
        FileError,
        animation::{AnimationFlags, Key, Oban},
        object::{EnvpEntry, NOT_CREATED_AT_START, ObjectFlags, OboaEntry},
        primitive::{Matrix, Rotation, Text, Vector},
        source::xml::{Element, parse_flags},
    },
    level::{
        animation::Animation,
        check_count,
        objects::{ObjectEntry, PhysicsType, script_id},
    },
};

fn rotation(element: Element) -> Result<Quat, FileError> {
    element.numbers().map(|[x, y, z, w]: [f32; 4]| Quat::from_xyzw(x, y, z, -w))
}

fn matrix(element: Element) -> Result<Affine3, FileError> {
    element.numbers().map(|columns| Affine3::from_cols_array(&columns))
}

/// The game has bodies for 128.
const OBJECT_LIMIT: usize = 4096;

pub fn check_object_count(list: Element) -> Result<(), FileError> {
    check_count("objects", list.children().count(), OBJECT_LIMIT).map_err(|cause| list.error(cause))
}

pub fn physics_type(element: Element) -> Result<PhysicsType, FileError> {
    PhysicsType::named(&element.text()).map_err(|cause| element.error(cause))
}

pub fn animation(oban: Element, name: &str) -> Result<Animation, FileError> {
    let key = |key: Element| {
        let position = Vector(key.need("Translation")?.numbers()?.into());
        Ok(Key {
            rotation: Rotation(rotation(key.need("Rotation")?)?),
            position,
            frame: key.need("Time")?.number()?,
        })
    };
    // A level's XML has other names for the same flags.
    let flags = oban.need("Flags")?;
    let usual = |word| match word {
        "Loop" => "NormalLoop",
        "PingPong" => "BackToBackLoop",
        "RandomStart" => "RandomStartFrame",
        "Local" => "ZAxisUp",
        other => other,
    };
    let words = flags.text();
    let record = Oban {
        flags: parse_flags::<AnimationFlags>(
            &Vec::from_iter(words.split_whitespace().map(usual)).join(" "),
        )
        .map_err(|cause| flags.error(cause))?,
        initial: Matrix(matrix(oban.need("InitialTransform")?)?),
        fixed: Matrix(matrix(oban.need("BaseTransform")?)?),
        ticks_per_frame: oban.need("FrameLength")?.number()?,
        frames: oban.need("FrameCount")?.number()?,
        open_frame: oban.need("HalfStopFrame")?.number()?,
        keys: oban.need("KeyFrames")?.children().map(key).collect::<Result<_, FileError>>()?,
    };
    Animation::new(name, record).map_err(|cause| oban.error(cause))
}

pub fn particles(list: Element) -> Result<Vec<EnvpEntry>, FileError> {
    let particle = |particle: Element| {
        let flags = particle.child("Flags").map(Element::text).unwrap_or_default();
        Ok(EnvpEntry {
            class: Text::new(&particle.need("Class")?.text()),
            tag: Text::new(&particle.child("Tag").map(Element::text).unwrap_or_default()),
            transform: Matrix(matrix(particle.need("Transform")?)?),
            decal_scale: particle.child("DecalScale").map_or(Ok([1.0; 2]), Element::numbers)?,
            flags: if flags.is_empty() { 0 } else { flags.parse().unwrap_or(NOT_CREATED_AT_START) },
        })
    };
    list.children().map(particle).collect()
}

/// The entries in use of the file's OBOA.
pub fn objects(
    root: Element,
    library: &mut Library,
    file: &Path,
) -> Result<Vec<ObjectEntry>, FileError> {
    let mut objects = Vec::new();
    let list = root.need_instance("OBOA")?.need("Objects")?;
    check_object_count(list)?;
    for element in list.children() {
        let flags: ObjectFlags = element.need("Flags")?.flags()?;
        if flags.contains(ObjectFlags::InUse) {
            let entry = ObjectEntry { flags, ..object(root, element, library, file)? };
            entry.check().map_err(|cause| element.error(cause))?;
            objects.push(entry);
        }
    }
    Ok(objects)
}

fn object(
    root: Element,
    element: Element,
    library: &mut Library,
    file: &Path,
) -> Result<ObjectEntry, FileError> {
    // A link is empty, `#id` for an instance in this file, or else a name.
    let local = |link: Element| match link.text().strip_prefix('#') {
        Some(id) => root
            .children()
            .find(|instance| instance.attribute("id") == Some(id))
            .map(Some)
            .ok_or_else(|| link.error(format!("no instance has the id {id}"))),
        None => Ok(None),
    };
    let (geometry, animation_link) = (element.need("Geometry")?, element.need("Animation")?);
    let links: Vec<Element> = match local(geometry)? {
        Some(list) => list.need("Geometries")?.children().collect(),
        None => vec![geometry],
    };
    let animation = match local(animation_link)? {
        Some(oban) => Some(Arc::new(animation(oban, "")?)),
        None if animation_link.text().is_empty() => None,
        None => Some(library.animation(&animation_link.text(), animation_link, file)?),
    };
    Ok(ObjectEntry {
        name: element.need("Name")?.text(),
        script_id: script_id(element.need("ScriptId")?.number::<i64>()? as u32),
        physics_type: physics_type(element.need("PhysicsType")?)?,
        door: element.need("DoorId")?.number()?,
        position: element.need("Position")?.numbers()?.into(),
        rotation: rotation(element.need("Rotation")?)?,
        scale: element.need("Scale")?.number()?,
        transform: matrix(element.need("Transform")?)?,
        meshes: links
            .into_iter()
            .filter(|link| !link.text().is_empty())
            .map(|link| library.mesh(&link.text(), link, file))
            .collect::<Result<_, _>>()?,
        animation,
        particles: local(element.need("Particle")?)?
            .map_or(Ok(Vec::new()), |envp| particles(envp.need("Particles")?))?,
        stored: OboaEntry {
            door_frame: element.need("DoorGunkId")?.number()?,
            ..OboaEntry::spare()
        },
        ..ObjectEntry::default()
    })
}
