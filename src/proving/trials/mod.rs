//! Which trials an object gets, and what each gives.

mod falls;
mod pushes;
mod strikes;

use glam::Vec3;
use serde::Serialize;
use strum::VariantArray;

use super::{Subject, rig::Rig};
use crate::game::{describe::tenths, forecast::SIDES, table::Outcome};

/// The proving ground has room for objects that reach this many units from their origins.
pub const LARGEST_PUSHED: f32 = 120.0;
pub const LARGEST_FIXED: f32 = 300.0;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Serialize,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantArray,
    strum::VariantNames,
)]
#[serde(into = "&str")]
#[strum(serialize_all = "kebab-case")]
pub enum Trial {
    /// It is given only to an object that cannot have the others.
    Size,
    Drop,
    Push,
    PushAi,
    #[strum(serialize = "wall+x")]
    WallEast,
    #[strum(serialize = "wall-x")]
    WallWest,
    #[strum(serialize = "wall+z")]
    WallNorth,
    #[strum(serialize = "wall-z")]
    WallSouth,
    Corner,
    Step,
    Slope,
    Stack,
    RunAt,
    Shot,
}

#[derive(Serialize)]
pub struct TrialResult {
    pub name: Trial,
    pub passed: bool,
    /// In units.
    pub value: Option<f32>,
    pub message: String,
    pub replay: Vec<String>,
    /// Of a failure, in a word or two.
    #[serde(skip)]
    pub symptom: Option<&'static str>,
    /// Likewise, of what tells its variants apart but fails none.
    #[serde(skip)]
    pub aside: Option<&'static str>,
}

/// What one trial has shown.
struct Finding {
    value: Option<f32>,
    message: String,
    symptom: Option<&'static str>,
    aside: Option<&'static str>,
}

impl Finding {
    fn new(value: impl Into<Option<f32>>, message: impl Into<String>) -> Self {
        Self { value: value.into(), message: message.into(), symptom: None, aside: None }
    }

    /// `words` are for a gap, for none worth a word, and for an overlap. `N` stands for the figure.
    fn of_gap(gap: f32, tolerance: f32, words: [&str; 3]) -> Self {
        let words = match gap {
            _ if gap > tolerance => words[0],
            _ if gap < -tolerance => words[2],
            _ => words[1],
        };
        Self::new(gap, words.replace('N', &tenths(gap.abs())))
    }

    /// Fails it if its value is further from 0 than the tolerance.
    fn within(self, tolerance: f32, [over, under]: [&'static str; 2]) -> Self {
        let error = self.value.filter(|value| value.abs() > tolerance);
        Self { symptom: error.map(|value| if value > 0.0 { over } else { under }), ..self }
    }

    fn failing(self, symptom: &'static str) -> Self {
        Self { symptom: Some(symptom), ..self }
    }
}

impl Trial {
    /// In the order of [`SIDES`].
    pub const WALLS: [Self; 4] = [Self::WallEast, Self::WallWest, Self::WallNorth, Self::WallSouth];

    fn applies_to(self, subject: &Subject) -> bool {
        let (rig, entry) = (&subject.rig, subject.rig.entry());
        let can_be_tried = !entry.meshes.is_empty() && rig.reach() <= room_for(rig);
        match self {
            Self::Drop if !entry.collides() => entry.has_gravity(),
            _ if !entry.collides() => false,
            Self::Size => !can_be_tried,
            _ if !can_be_tried => false,
            Self::Drop | Self::Slope | Self::Stack => entry.has_gravity(),
            Self::Push | Self::PushAi => subject.is_meant_to_move,
            Self::RunAt | Self::Shot => true,
            _ => entry.is_pushable(),
        }
    }

    fn run(self, rig: &mut Rig) -> Outcome<Finding> {
        match self {
            Self::Size => Ok(too_large(rig)),
            Self::Drop => falls::drop(rig),
            Self::Push => pushes::by(rig, pushes::Pusher::Player),
            Self::PushAi => pushes::by(rig, pushes::Pusher::Ai),
            Self::WallEast => pushes::into_wall(rig, SIDES[0]),
            Self::WallWest => pushes::into_wall(rig, SIDES[1]),
            Self::WallNorth => pushes::into_wall(rig, SIDES[2]),
            Self::WallSouth => pushes::into_wall(rig, SIDES[3]),
            Self::Corner => pushes::into_corner(rig),
            Self::Step => pushes::at_step(rig),
            Self::Slope => falls::on_slope(rig),
            Self::Stack => falls::stack(rig),
            Self::RunAt => strikes::run_at(rig),
            Self::Shot => strikes::shoot(rig),
        }
    }
}

pub fn run_all(subject: &Subject) -> Outcome<Vec<TrialResult>> {
    let run = |&name: &Trial| {
        let mut rig = subject.rig.clone();
        rig.remark(format!("ob_show_debug = 1; sim_show_gaps = 1; sim_caption \"{name}\""));
        let mut finding = name.run(&mut rig)?;
        if name != Trial::Size && rig.entry().falls() && rig.position().y < -rig.reach() {
            finding = Finding::new(None, "it goes through the floor").failing("falls through");
        }
        let Finding { value, message, symptom, aside } = finding;
        rig.remark(format!("sim_caption \"{name}: {message}\""));
        let value = value.map(|value| (value * 1000.0).round() / 1000.0 + 0.0);
        Ok(TrialResult {
            name,
            passed: symptom.is_none(),
            value,
            message,
            replay: rig.into_replay(),
            symptom,
            aside,
        })
    };
    Trial::VARIANTS.iter().filter(|trial| trial.applies_to(subject)).map(run).collect()
}

fn room_for(rig: &Rig) -> f32 {
    if rig.entry().is_pushable() { LARGEST_PUSHED } else { LARGEST_FIXED }
}

fn too_large(rig: &Rig) -> Finding {
    if rig.entry().meshes.is_empty() {
        return Finding::new(None, "it has no mesh to try").failing("no mesh");
    }
    let (reach, room) = (tenths(rig.reach()), room_for(rig));
    let message =
        format!("it reaches {reach} from its origin, and there is room to try only {room}");
    Finding::new(rig.reach(), message).failing("too large")
}

/// The side along which its mesh is longest.
fn long_axis(rig: &Rig) -> Vec3 {
    let size = rig.entry().extent().size();
    if size.x > size.z + 0.01 { Vec3::X } else { Vec3::Z }
}
