//! The XML of an export, for those who build their level from sources.

use std::fmt::Write;

use crate::{
    document::load::mods::EULER_ORDER,
    format::{object::ObjectFlags, source::xml::escape, text::flag_names},
    level::{
        animation::{Animation, unit_rotation},
        objects::ObjectEntry,
    },
};

const XML_START: &str = "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<Oni>\n";

/// As OniSplit's `-extract:xml` gives it, and its `-create` reads it.
pub fn animation_xml(animation: &Animation) -> String {
    let oban = animation.record();
    let flags = flag_names(oban.flags).join(" ");
    let fields = [
        ("Flags", flags),
        ("InitialTransform", numbers(&oban.initial.0.to_cols_array())),
        ("BaseTransform", numbers(&oban.fixed.0.to_cols_array())),
        ("FrameLength", oban.ticks_per_frame.to_string()),
        ("FrameCount", oban.frames.to_string()),
        ("HalfStopFrame", oban.open_frame.to_string()),
    ];
    let mut xml = format!("{XML_START}  <OBAN id=\"0\">\n");
    xml.extend(fields.map(|(name, text)| field(2, name, &text)));
    xml += "    <KeyFrames>\n";
    for key in &oban.keys {
        let [x, y, z, w] = key.rotation.0.to_array();
        xml += "      <OBANKeyFrame>\n";
        xml += &field(4, "Rotation", &numbers(&[x, y, z, -w]));
        xml += &field(4, "Translation", &numbers(&key.position.0.to_array()));
        xml += &field(4, "Time", &key.frame.to_string());
        xml += "      </OBANKeyFrame>\n";
    }
    xml + "    </KeyFrames>\n  </OBAN>\n</Oni>\n"
}

fn numbers(numbers: &[f32]) -> String {
    Vec::from_iter(numbers.iter().map(|number| (number + 0.0).to_string())).join(" ")
}

fn field(depth: usize, name: &str, text: &str) -> String {
    format!("{}<{name}>{}</{name}>\n", "  ".repeat(depth), escape(text))
}

pub(super) fn physics_xml(objects: &[ObjectEntry]) -> String {
    let mut xml = format!("{XML_START}  <Physics>\n");
    for entry in objects.iter().filter(|entry| entry.is_object()) {
        let absent = |tag| entry.absent_links.iter().find_map(|name| name.strip_prefix(tag));
        let mesh = entry.meshes.first().map(|mesh| mesh.name.as_str()).or(absent("M3GM"));
        let animation = entry.animation.as_ref().map(|animation| animation.name.as_str());
        if mesh.is_none_or(str::is_empty) {
            let label = escape(&entry.label()).replace('-', "_");
            _ = writeln!(
                xml,
                "    <!-- Only the ONLV holds {label}: a physics file cannot name its mesh. -->"
            );
            continue;
        }
        let (x, y, z) = unit_rotation(entry.rotation).to_euler(EULER_ORDER);
        let flags = flag_names(entry.flags - ObjectFlags::InUse).join(" ");
        let fields = [
            ("Geometry", mesh.map(String::from)),
            ("Animation", animation.or(absent("OBAN")).map(String::from)),
            ("Physics", Some(entry.physics_type.to_string())),
            ("Flags", Some(flags)),
            ("ScriptId", entry.script_id.map(|id| id.to_string())),
            ("Position", Some(numbers(&entry.position.to_array()))),
            (
                "Rotation",
                Some(numbers(&[x, y, z].map(|angle| (angle.to_degrees() * 1e3).round() / 1e3))),
            ),
            ("Scale", Some(numbers(&[entry.scale]))),
        ];
        xml += "    <Object>\n";
        if entry.meshes.len() > 1 {
            _ = writeln!(
                xml,
                "      <!-- The ONLV gives this object {} meshes; a physics file can name only one. -->",
                entry.meshes.len()
            );
        }
        xml.extend(fields.into_iter().filter_map(|(name, text)| {
            Some(field(3, name, &text.filter(|text| !text.is_empty())?))
        }));
        if !entry.particles.is_empty() {
            xml += "      <Particles>\n";
            for particle in &entry.particles {
                let placement = [
                    ("Transform", numbers(&particle.transform.0.to_cols_array())),
                    ("DecalScale", numbers(&particle.decal_scale)),
                ];
                let flags = (
                    "Flags",
                    if particle.flags == 0 { String::new() } else { particle.flags.to_string() },
                );
                let fields =
                    [("Class", particle.class.to_string()), ("Tag", particle.tag.to_string())]
                        .into_iter()
                        .chain(placement)
                        .chain([flags]);
                _ = write!(
                    xml,
                    "        <Particle>\n{}        </Particle>\n",
                    fields.map(|(name, text)| field(5, name, &text)).collect::<String>()
                );
            }
            xml += "      </Particles>\n";
        }
        xml += "    </Object>\n";
    }
    xml + "  </Physics>\n</Oni>\n"
}
