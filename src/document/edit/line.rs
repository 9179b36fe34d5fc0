//! The console line that makes an edit.

use glam::Vec3;

use super::{Edit, Field, fit::Fit};
use crate::{
    bsl::quoted,
    format::{object::ObjectFlags, text::flag_names},
};

/// Three arguments that are read back to the same bits.
pub fn arguments(vector: Vec3) -> String {
    format!("{} {} {}", vector.x, vector.y, vector.z)
}

impl Edit {
    /// It fails for a name that BSL cannot hold, and for what only a prop's command builds.
    pub fn line(&self) -> Result<String, String> {
        Ok(match self {
            Self::Set(ids, field) => format!("sim_object {ids} {}", field.words()?),
            Self::Remove(ids) => format!("sim_remove {ids}"),
            Self::Fit(ids, Fit::Radius(radius), _) => format!("sim_fit {ids} {radius}"),
            Self::Fit(ids, Fit::Resting(None), _) => format!("sim_fit {ids}"),
            Self::Fit(ids, Fit::Resting(Some(radius)), _) => format!("sim_fit {ids} {radius} rest"),
            Self::Duplicate { of, id, position } => {
                format!("sim_duplicate {of} {id} {}", arguments(*position))
            }
            Self::Spawn { import, id, position, lift } => {
                let file = quoted(&import.file.to_string_lossy())?;
                let lift = if *lift { " above" } else { "" };
                format!("sim_spawn {file} {id} {}{lift}", arguments(*position))
            }
            Self::Shape { .. } | Self::Build(_) => return Err("it has no line of its own".into()),
        })
    }
}

impl Field {
    fn words(&self) -> Result<String, String> {
        Ok(match self {
            Self::Type(kind) => format!("type {kind}"),
            Self::Flags(flags) => match flag_names(*flags - ObjectFlags::InUse).join(" ") {
                names if names.is_empty() => "flags none".into(),
                names => format!("flags {names}"),
            },
            Self::Position(position) => format!("position {}", arguments(*position)),
            Self::Move(offset) => format!("move {}", arguments(*offset)),
            Self::Ground => "ground".into(),
            Self::Rotation(degrees) => format!("rotation {}", arguments(*degrees)),
            Self::Orientation(_) => return Err("it has no line of its own".into()),
            Self::Scale(scale) => format!("scale {scale}"),
            Self::Animation(None) => "animation none".into(),
            Self::Animation(Some(name)) => format!("animation {}", quoted(name)?),
        })
    }
}
