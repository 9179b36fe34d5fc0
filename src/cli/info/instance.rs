//! `onisim info` for a file that is not a whole level.

use std::{collections::BTreeMap, path::Path};

use serde_json::{Map, Value, json};

use super::{ObjectInfo, Verdict, print, print_json, tell};
use crate::{
    document::load::mods::Import,
    files::Files,
    format::{
        FileError,
        clip::Tram,
        collection,
        environment::{Akev, QuadRecord},
        level::Onlv,
        room::RoomRecord,
        text::flag_names,
        texture::{PixelFormat, Txmp},
    },
    level::{
        Level,
        animation::Animation,
        archive::{Archive, Entry, Handle},
        body::{Film, Kind, State},
        classes::CharacterClass,
        mesh::Mesh,
        objects::{self, faulty_radius},
        particle_class::{self, ParticleClass},
        texture::Texture,
    },
};

/// `archive` holds one file. A `.oni` has a subject, which is its `first` instance.
pub fn describe(archive: &Archive, first: Handle, has_subject: bool, as_json: bool) -> Verdict {
    let mut fields = Map::new();
    if let Some(subject) = archive.entry(first).filter(|_| has_subject) {
        fields.insert("name".into(), subject.short_name().into());
        fields.insert("template".into(), subject.tag().to_string().into());
        fields.extend(particulars(archive, subject)?.as_object().cloned().unwrap_or_default());
    }
    let (mut counts, mut needed) = (BTreeMap::<String, usize>::new(), Vec::new());
    for container in archive.files() {
        fields.entry("name").or_insert_with(|| container.file.as_str().into());
        for instance in &container.instances {
            if instance.is_placeholder() {
                needed.extend(instance.name.clone());
            } else {
                *counts.entry(instance.tag.to_string()).or_default() += 1;
            }
        }
    }
    fields.insert("instances".into(), json!(counts));
    fields.insert("needs".into(), json!(needed));
    show(&fields, as_json)
}

/// An OBJ or COLLADA file, as OniSplit would import it.
pub fn describe_source(path: &Path, as_json: bool) -> Verdict {
    let Import { mesh, warnings, .. } = Import::read(&Files::on_disk(), &Level::default(), path)?;
    for warning in warnings {
        tell(format_args!("warning: {warning}"));
    }
    let name = ("name".to_owned(), mesh.name.as_str().into());
    show(
        &[name]
            .into_iter()
            .chain(mesh_particulars(&mesh).as_object().cloned().unwrap_or_default())
            .collect(),
        as_json,
    )
}

fn show(fields: &Map<String, Value>, as_json: bool) -> Verdict {
    if as_json {
        print_json(&fields)?;
    } else {
        fields.iter().try_for_each(|(key, value)| {
            print(format!("{}: {}", key.replace('_', " "), plain(value)))
        })?;
    }
    Ok(true)
}

fn plain(value: &Value) -> String {
    let each = |parts: Vec<String>, separator| {
        if parts.is_empty() { "none".into() } else { parts.join(separator) }
    };
    match value {
        Value::Null => "none".into(),
        Value::String(text) => text.clone(),
        Value::Array(items) if items.iter().any(Value::is_object) => {
            items.iter().map(|item| format!("\n  {}", plain(item))).collect()
        }
        Value::Array(items) => each(items.iter().map(plain).collect(), " "),
        Value::Object(fields) => each(
            fields.iter().map(|(key, value)| format!("{key} {}", plain(value))).collect(),
            ", ",
        ),
        other => other.to_string(),
    }
}

/// Through text, so that a float keeps its short spelling.
fn short(value: impl serde::Serialize) -> Value {
    serde_json::to_string(&value).and_then(|text| serde_json::from_str(&text)).unwrap_or_default()
}

fn particulars(archive: &Archive, entry: Entry) -> Result<Value, FileError> {
    Ok(match &entry.tag().0 {
        b"M3GM" => mesh_particulars(&Mesh::read(archive, entry)?),
        b"OBAN" => {
            let animation = Animation::load(entry)?;
            let place = |frame| short(animation.pose(frame).translation.to_array());
            let (oban, frames) = (animation.record(), animation.frames());
            json!({ "frames": frames, "keyframes": oban.keys.len(), "animation_flags": flag_names(oban.flags), "starts_at": place(0), "ends_at": place(frames) })
        }
        b"TXMP" => {
            let (txmp, _) = (entry.read::<Txmp>()?, Texture::load(entry)?);
            let format = PixelFormat::from_repr(txmp.format)
                .map_or(txmp.format.to_string(), |format| format!("{format:?}").to_uppercase());
            json!({ "width": txmp.width, "height": txmp.height, "format": format })
        }
        b"ONCC" => {
            let CharacterClass { jump, health, .. } =
                CharacterClass::load(&Default::default(), entry)?;
            json!({ "health": health, "gravity": short(jump.gravity), "jump_speed": short(jump.speed), "harmless_fall": short(jump.harmless_fall), "lethal_fall": short(jump.lethal_fall) })
        }
        b"TRAM" => {
            let Tram { kind, from_state, to_state, frames, variant, .. } = entry.read()?;
            json!({ "type": Kind(kind).to_string(), "from_state": State(from_state).to_string(), "to_state": State(to_state).to_string(), "frames": frames, "variant": variant })
        }
        b"FILM" => {
            let Film { position, facing, ticks, entries, .. } = Film::read(entry)?;
            json!({ "starts_at": short(position), "facing": short(facing), "ticks": ticks, "entries": entries.len() })
        }
        b"AKEV" => {
            let akev: Akev = entry.read()?;
            json!({ "quads": entry.linked::<QuadRecord>(akev.quads, "AGQG")?.len(), "rooms": entry.linked::<RoomRecord>(akev.rooms, "AKVA")?.len() })
        }
        b"ONLV" => {
            let entries = objects::read(archive, entry, entry.read::<Onlv>()?.objects)?;
            // Without its meshes, an object's radius cannot be known.
            let known = |entry| match short(ObjectInfo::new(entry)) {
                Value::Object(fields) => {
                    fields.into_iter().filter(|(key, _)| key != "radius").collect()
                }
                other => other,
            };
            json!({ "objects": Vec::from_iter(entries.iter().map(known)) })
        }
        b"BINA" if entry.name().starts_with("BINACJBO") => {
            json!({ "records": collection::records(&entry.payload()?).map_err(|cause| entry.error(cause))?.len() })
        }
        b"BINA" if entry.name().starts_with("BINA3RAP") => {
            let class = ParticleClass::new("", &particle_class::read(entry)?, &[]);
            json!({ "hits_walls": class.hits_walls, "hits_bodies": class.hits_bodies, "collision_radius": short(class.radius), "emitters": class.emitters.len() })
        }
        _ => Value::Null,
    })
}

fn mesh_particulars(mesh: &Mesh) -> Value {
    let (bounds, radius) = (mesh.stored_bounds(), |at| short(faulty_radius(mesh.vertices(), at)));
    json!({
        "vertices": mesh.vertices().count(),
        "triangles": mesh.triangles().count(),
        "min": short(bounds.min.to_array()),
        "max": short(bounds.max.to_array()),
        "texture": mesh.texture.name,
        "radius_at_the_origin": radius(glam::Vec3::ZERO),
        "radius_far_from_it": radius(glam::Vec3::splat(2000.0)),
    })
}
