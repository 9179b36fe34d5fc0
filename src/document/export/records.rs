//! The `.oni` files of an export: a mesh, an animation, and the ONLV with its new objects.

use super::Written;
use crate::{
    format::{
        container::PREFIX,
        level::Onlv,
        mesh::M3gm,
        object::{ObjectFlags, OboaEntry},
        primitive::{Array16, Array32, Link, Matrix, Rotation, Tag, Text, Vector},
        writer::{OniWriter, encode},
    },
    level::{
        animation::Animation,
        archive::{Entry, Target},
        mesh::Mesh,
        objects::{ObjectEntry, script_id},
    },
};

/// OniSplit adds both, for reasons not known, so files for the game get them too.
const SPARE_ENTRIES: usize = 32;
const SPARE_UV_BYTES: usize = 480;

pub fn mesh_file(mesh: &Mesh) -> Written<Vec<u8>> {
    let mut writer = OniWriter::new();
    let fields = encode(&m3gm(&mut writer, mesh)?)?;
    writer.finish(&format!("M3GM{}", mesh.name), fields)
}

pub fn animation_file(animation: &Animation) -> Written<Vec<u8>> {
    OniWriter::new().finish(&format!("OBAN{}", animation.name), encode(animation.record())?)
}

fn m3gm(writer: &mut OniWriter, Mesh { data, texture, .. }: &Mesh) -> Written<M3gm> {
    let uvs = [encode(&Array32 { items: data.uvs.clone() })?, vec![0; SPARE_UV_BYTES]].concat();
    Ok(M3gm {
        points: writer.add_record(b"PNTA", &data.points)?,
        vertex_normals: writer
            .add_record(b"VCRA", &Array32 { items: data.vertex_normals.clone() })?,
        face_normals: writer.add_record(b"VCRA", &Array32 { items: data.face_normals.clone() })?,
        uvs: writer.add(Tag(*b"TXCA"), uvs),
        strips: writer.add_record(b"IDXA", &Array32 { items: data.strips.clone() })?,
        face_normal_indices: writer
            .add_record(b"IDXA", &Array32 { items: data.face_normal_indices.clone() })?,
        texture: if texture.name.is_empty() {
            Link::default()
        } else {
            writer.refer(&format!("TXMP{}", texture.name))
        },
    })
}

pub(super) fn onlv(objects: &[ObjectEntry], root: Entry) -> Written<Vec<u8>> {
    let mut writer = OniWriter::new();
    let mut onlv: Onlv = root.read().map_err(|error| error.to_string())?;
    let stored = root
        .need(onlv.objects, "OBOA")
        .and_then(Entry::short_array::<OboaEntry>)
        .unwrap_or_default();
    let was_in_use = stored.iter().filter(|entry| entry.flags.contains(ObjectFlags::InUse)).count();
    let others = [
        &mut onlv.environment,
        &mut onlv.sky,
        &mut onlv.character_setups,
        &mut onlv.object_quads,
        &mut onlv.particles,
        &mut onlv.corpses,
    ];
    for link in others
        .into_iter()
        .chain(onlv.unused_before_sky.iter_mut())
        .chain(&mut onlv.unused_after_setups)
    {
        *link = carry_over(&mut writer, root, *link, 0)?;
    }
    let in_use = objects.iter().filter(|entry| entry.flags.contains(ObjectFlags::InUse));
    let mut items =
        in_use.map(|entry| oboa_entry(&mut writer, entry)).collect::<Written<Vec<_>>>()?;
    // Spare entries are there to be filled, but some must be left.
    let keeps_length = items.len() == was_in_use && was_in_use < stored.len();
    let length = if keeps_length { stored.len() } else { items.len() + SPARE_ENTRIES };
    items.resize(length, OboaEntry::spare());
    onlv.objects = writer.add_record(b"OBOA", &Array16 { items })?;
    writer.finish(root.name(), encode(&onlv)?)
}

/// Copies an unnamed instance byte for byte, but for its links; a named one is only referred to.
fn carry_over(writer: &mut OniWriter, from: Entry, link: Link, depth: usize) -> Written<Link> {
    let entry = match from.resolve(link).map_err(|error| error.to_string())? {
        Target::Absent(name) => return Ok(writer.refer(name)),
        Target::Found(entry) if !entry.name().is_empty() => return Ok(writer.refer(entry.name())),
        // The game ignores OBDC, and where its links lie is not documented.
        Target::Found(entry) if entry.tag() != "OBDC" && depth < 2 => entry,
        _ => return Ok(Link::default()),
    };
    let mut bytes = entry.bytes().to_vec();
    let count = |at: usize, size: usize| {
        bytes
            .iter()
            .skip(at)
            .take(size)
            .rev()
            .fold(0, |count, &byte| count << 8 | usize::from(byte))
    };
    let (count, stride, offsets): (usize, usize, &[usize]) = match &entry.tag().0 {
        b"AISA" => (count(0x1E, 2), 352, &[0x28, 0x150]),
        b"ONOA" => (count(0x1C, 4), 8, &[4]),
        b"CRSA" => (count(0x18, 4), 1100, &[160]),
        _ => (0, 0, &[]),
    };
    for at in (0..count.min(bytes.len()))
        .flat_map(|element| offsets.iter().map(move |offset| 0x20 + element * stride + offset))
    {
        if let Some(field) = bytes.get_mut(at..).and_then(<[u8]>::first_chunk_mut) {
            *field = carry_over(writer, entry, Link(u32::from_le_bytes(*field)), depth + 1)?
                .0
                .to_le_bytes();
        }
    }
    Ok(writer.add(entry.tag(), bytes.get(PREFIX..).unwrap_or_default().to_vec()))
}

fn oboa_entry(writer: &mut OniWriter, entry: &ObjectEntry) -> Written<OboaEntry> {
    let mut meshes: Vec<Link> = entry
        .absent_links
        .iter()
        .filter(|name| name.starts_with("M3GM"))
        .map(|name| writer.refer(name))
        .collect();
    for mesh in &entry.meshes {
        meshes.push(if mesh.name.is_empty() {
            let record = m3gm(writer, mesh)?;
            writer.add_record(b"M3GM", &record)?
        } else {
            writer.refer(&format!("M3GM{}", mesh.name))
        });
    }
    let stored = &entry.stored;
    Ok(OboaEntry {
        meshes: writer.add_record(b"M3GA", &Array32 { items: meshes })?,
        animation: match &entry.animation {
            Some(animation) if animation.name.is_empty() => {
                writer.add_record(b"OBAN", animation.record())?
            }
            Some(animation) => writer.refer(&format!("OBAN{}", animation.name)),
            None => entry
                .absent_links
                .iter()
                .find(|name| name.starts_with("OBAN"))
                .map_or(Link::default(), |name| writer.refer(name)),
        },
        particles: if entry.particles.is_empty() {
            Link::default()
        } else {
            writer.add_record(b"ENVP", &Array16 { items: entry.particles.clone() })?
        },
        flags: entry.flags,
        door: entry.door,
        physics_type: entry.physics_type as u32,
        script_id: if script_id(stored.script_id) == entry.script_id {
            stored.script_id
        } else {
            entry.script_id.unwrap_or(u16::MAX).into()
        },
        position: Vector(entry.position),
        rotation: Rotation(entry.rotation),
        scale: entry.scale,
        transform: Matrix(entry.transform),
        name: if stored.name.to_string() == entry.name {
            stored.name.clone()
        } else {
            Text::new(&entry.name)
        },
        ..stored.clone()
    })
}
