//! A modder's physics file, read as OniSplit's level build reads it.

use std::{collections::BTreeSet, path::Path, sync::Arc};

use glam::{EulerRot, Quat, Vec3};

use super::{dump, library::Library};
use crate::{
    format::{FileError, animation::AnimationFlags, object::ObjectFlags, source::xml::Element},
    level::{
        animation::{Animation, unit_rotation},
        objects::{ObjectEntry, PhysicsType, script_id},
    },
};

/// A physics file turns about Z first, then Y, then X.
const EULER_ORDER: EulerRot = EulerRot::XYZ;

pub fn read(
    physics: Element,
    library: &mut Library,
    file: &Path,
) -> Result<Vec<ObjectEntry>, FileError> {
    let mut objects = Vec::new();
    dump::check_object_count(physics)?;
    for element in physics.children() {
        if element.is("Object") {
            objects.extend(object(element, library, file)?);
        } else {
            library.leave_out(element, "only <Object> counts here, so this is left out");
        }
    }
    Ok(objects)
}

fn object(
    element: Element,
    library: &mut Library,
    file: &Path,
) -> Result<Option<ObjectEntry>, FileError> {
    let mut entry = ObjectEntry::default();
    let (mut given, mut stray) = (BTreeSet::new(), None);
    for field in element.children() {
        if !given.insert(field.name().to_ascii_lowercase()) {
            library.warn(field, "it is given twice, and the last one counts");
        }
        match field.name().to_ascii_lowercase().as_str() {
            "geometry" => entry.meshes = vec![library.mesh(&field.text(), field, file)?],
            "animation" if field.text().is_empty() => {}
            "animation" => entry.animation = Some(library.animation(&field.text(), field, file)?),
            "physics" => entry.physics_type = dump::physics_type(field)?,
            "flags" => entry.flags = field.flags::<ObjectFlags>()? | ObjectFlags::InUse,
            "scriptid" => entry.script_id = script_id(field.number::<i32>()?.cast_unsigned()),
            "position" => entry.position = field.numbers()?.into(),
            "rotation" => entry.rotation = rotation_of(field.numbers()?.into()),
            "scale" => entry.scale = field.number()?,
            "particles" => entry.particles = dump::particles(field)?,
            "name" => {}
            "import" => library.leave_out(field, "OniSplit makes no object of an <Import>, and says nothing; name the mesh in <Geometry>"),
            _ => {
                stray.get_or_insert(field);
                library.warn(field, "OniSplit has no such field, so it is left out")
            }
        }
    }
    entry.name = entry.meshes.first().map(|mesh| mesh.name.clone()).unwrap_or_default();
    let given =
        element.child("Name").map(Element::text).or(element.attribute("Name").map(String::from));
    if let Some(given) = given.filter(|given| *given != entry.name && !entry.meshes.is_empty()) {
        library.warn(
            element,
            format!(
                "OniSplit ignores the name `{given}`, and calls the entry `{}` after its mesh",
                entry.name
            ),
        );
    }
    if entry.meshes.is_empty() && element.child("Import").is_none() {
        let hint = stray.map(|field| format!("; is <{}> meant to be it?", field.name()));
        let cause = format!("it has no <Geometry>, so it is left out{}", hint.unwrap_or_default());
        library.leave_out(element, &cause);
    }
    entry.check().map_err(|cause| element.error(cause))?;
    entry.transform = entry.placement();
    for warning in follow_animation(&mut entry).map_err(|cause| element.error(cause))? {
        library.warn(element, warning);
    }
    Ok(Some(entry).filter(|entry| !entry.meshes.is_empty()))
}

pub fn rotation_of(degrees: Vec3) -> Quat {
    let [x, y, z] = degrees.to_array().map(f32::to_radians);
    Quat::from_euler(EULER_ORDER, x, y, z)
}

/// The reverse, to a thousandth of a degree.
pub fn degrees_of(rotation: Quat) -> Vec3 {
    let angles = <[f32; 3]>::from(unit_rotation(rotation).to_euler(EULER_ORDER));
    angles.map(|angle| (angle.to_degrees() * 1e3).round() / 1e3 + 0.0).into()
}

/// What OniSplit does to an entry that has an animation. Returns what it overrides.
fn follow_animation(entry: &mut ObjectEntry) -> Result<Vec<String>, String> {
    let Some(mut animation) = entry.animation.clone() else { return Ok(Vec::new()) };
    let mut warnings = Vec::new();
    if animation.has(AnimationFlags::ZAxisUp) && entry.transform != glam::Affine3::IDENTITY {
        let mut oban = animation.record().clone();
        for key in &mut oban.keys {
            (key.position.0, key.rotation.0) =
                (key.position.0 + entry.position, entry.rotation * key.rotation.0);
        }
        animation = Arc::new(Animation::new("", oban)?);
        warnings.push("OniSplit adds the placement to a local animation's keys although the matrix holds it too, so it counts twice".into());
    }
    let first = animation.record().keys[0];
    if entry.position != Vec3::ZERO && entry.position.distance(first.position.0) > 0.01 {
        warnings.push(format!(
            "OniSplit replaces the position by that of the animation's first key, {}",
            first.position.0
        ));
    }
    (entry.position, entry.rotation, entry.scale) =
        (first.position.0, first.rotation.0, animation.record().fixed.0.matrix3.x_axis.length());
    if animation.has(AnimationFlags::Autostart)
        && std::mem::replace(&mut entry.physics_type, PhysicsType::Animated)
            != PhysicsType::Animated
    {
        warnings.push(
            "OniSplit makes the type Animated, because the animation starts by itself".into(),
        );
    }
    entry.animation = Some(animation);
    Ok(warnings)
}
