//! The XML of an export, for those who build their level from sources.

use quick_xml::{
    Writer,
    escape::partial_escape,
    events::{BytesComment, BytesDecl, BytesEnd, BytesStart, BytesText, Event},
};

use crate::{
    document::load::mods::degrees_of,
    format::{
        object::ObjectFlags,
        text::{flag_names, printable},
    },
    level::{animation::Animation, objects::ObjectEntry},
};

/// As OniSplit's `-extract:xml` gives it, and its `-create` reads it.
pub fn animation_xml(animation: &Animation) -> String {
    let oban = animation.record();
    let mut xml = OniXml::new(BytesStart::new("OBAN").with_attributes([("id", "0")]));
    xml.field("Flags", flag_names(oban.flags).join(" "));
    xml.numbers("InitialTransform", &oban.initial.0.to_cols_array());
    xml.numbers("BaseTransform", &oban.fixed.0.to_cols_array());
    xml.field("FrameLength", oban.ticks_per_frame);
    xml.field("FrameCount", oban.frames);
    xml.field("HalfStopFrame", oban.open_frame);
    xml.element("KeyFrames", |xml| {
        for key in &oban.keys {
            let [x, y, z, w] = key.rotation.0.to_array();
            xml.element("OBANKeyFrame", |xml| {
                xml.numbers("Rotation", &[x, y, z, -w]);
                xml.numbers("Translation", &key.position.0.to_array());
                xml.field("Time", key.frame);
            });
        }
    });
    xml.finish()
}

pub(super) fn physics_xml(objects: &[ObjectEntry]) -> String {
    let mut xml = OniXml::new(BytesStart::new("Physics"));
    for entry in objects.iter().filter(|entry| entry.is_object()) {
        let loaded = entry.meshes.first().map(|mesh| mesh.name.as_str());
        match loaded.or(absent_link(entry, "M3GM")) {
            None | Some("") => xml.comment(&format!(
                "Only the ONLV holds {}: a physics file cannot name its mesh.",
                entry.label()
            )),
            Some(mesh) => xml.element("Object", |xml| write_object(xml, entry, mesh)),
        }
    }
    xml.finish()
}

/// The name of what an object links to, although no file holds it.
fn absent_link<'a>(entry: &'a ObjectEntry, tag: &str) -> Option<&'a str> {
    entry.absent_links.iter().find_map(|name| name.strip_prefix(tag))
}

fn write_object(xml: &mut OniXml, entry: &ObjectEntry, mesh: &str) {
    if entry.meshes.len() > 1 {
        xml.comment(&format!(
            "The ONLV gives this object {} meshes; a physics file can name only one.",
            entry.meshes.len()
        ));
    }
    xml.field("Geometry", mesh);
    let loaded = entry.animation.as_ref().map(|animation| animation.name.as_str());
    let animation = loaded.or(absent_link(entry, "OBAN")).unwrap_or_default();
    if !animation.is_empty() {
        xml.field("Animation", animation);
    }
    xml.field("Physics", entry.physics_type);
    let flags = flag_names(entry.flags - ObjectFlags::InUse);
    if !flags.is_empty() {
        xml.field("Flags", flags.join(" "));
    }
    if let Some(id) = entry.script_id {
        xml.field("ScriptId", id);
    }
    xml.numbers("Position", &entry.position.to_array());
    xml.numbers("Rotation", &degrees_of(entry.rotation).to_array());
    xml.numbers("Scale", &[entry.scale]);
    if !entry.particles.is_empty() {
        xml.element("Particles", |xml| write_particles(xml, entry));
    }
}

fn write_particles(xml: &mut OniXml, entry: &ObjectEntry) {
    for particle in &entry.particles {
        let flags = if particle.flags == 0 { String::new() } else { particle.flags.to_string() };
        xml.element("Particle", |xml| {
            xml.field("Class", &particle.class);
            xml.field("Tag", &particle.tag);
            xml.numbers("Transform", &particle.transform.0.to_cols_array());
            xml.numbers("DecalScale", &particle.decal_scale);
            xml.field("Flags", flags);
        });
    }
}

/// An `<Oni>` document around one element, its subject.
struct OniXml {
    writer: Writer<Vec<u8>>,
    subject_end: BytesEnd<'static>,
}

impl OniXml {
    fn new(subject: BytesStart) -> Self {
        let writer = Writer::new_with_indent(Vec::new(), ' ', 2);
        let mut xml = Self { writer, subject_end: subject.to_end().into_owned() };
        xml.write(Event::Decl(BytesDecl::new("1.0", Some("utf-8"), None)));
        xml.write(Event::Start(BytesStart::new("Oni")));
        xml.write(Event::Start(subject));
        xml
    }

    fn finish(mut self) -> String {
        self.write(Event::End(self.subject_end.clone()));
        self.write(Event::End(BytesEnd::new("Oni")));
        String::from_utf8_lossy(self.writer.get_ref()).into_owned() + "\n"
    }

    fn element(&mut self, name: &str, content: impl FnOnce(&mut Self)) {
        self.write(Event::Start(BytesStart::new(name)));
        content(self);
        self.write(Event::End(BytesEnd::new(name)));
    }

    fn field(&mut self, name: &str, value: impl ToString) {
        let text = BytesText::from_escaped(partial_escape(printable(&value.to_string())));
        self.element(name, |xml| xml.write(Event::Text(text)));
    }

    fn numbers(&mut self, name: &str, numbers: &[f32]) {
        // Adding zero turns −0 into 0.
        let words = Vec::from_iter(numbers.iter().map(|number| (number + 0.0).to_string()));
        self.field(name, words.join(" "));
    }

    /// Hyphens are replaced, since two in a row are not allowed in a comment.
    fn comment(&mut self, text: &str) {
        let text = format!(" {} ", printable(text).replace('-', "_"));
        if let Ok(comment) = BytesComment::new(&text) {
            self.write(Event::Comment(comment));
        }
    }

    fn write(&mut self, event: Event) {
        self.writer.write_event(event).expect("writing to memory cannot fail");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_in_a_name_stays_text_in_a_field_and_in_a_comment() {
        let name = "a<b>&\"c\"--> ]]>";
        let mut xml = OniXml::new(BytesStart::new("Physics"));
        xml.comment(name);
        xml.field("Geometry", format!("{name}\u{1}"));
        let text = xml.finish();

        let document = roxmltree::Document::parse(&text).unwrap();
        let geometry = document.descendants().find(|node| node.has_tag_name("Geometry")).unwrap();
        assert_eq!(geometry.text(), Some(&*format!("{name}\u{FFFD}")));
    }
}
