//! The standard trials of an object. Each is a list of console lines, run in a real game on the
//! proving ground, so its replay is the trial itself.

mod diagnosis;
pub mod fault;
mod portrait;
mod rig;
mod shape;
mod spread;
pub mod table;
mod trials;
mod variants;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;

pub use self::trials::{Trial, TrialResult};
use self::{
    fault::{Cause, Fault},
    rig::Rig,
};
use crate::{
    document::{edit::Edit, load::mods::Import, proving_ground},
    format::text::one_line,
    game::{
        Game,
        table::Outcome,
        visit::{Namesake, VISITOR_ID},
    },
    level::objects::ObjectEntry,
};

/// What Oni does to every object, so that it fails none.
pub const OF_EVERY_OBJECT: [&str; 3] = [
    "Nobody can stand on it: characters fall through its top (OB-9).",
    "It never tilts, climbs no step, slides down a slope, and stops dead at a wall (BO-1, BO-2).",
    "Unless it can be pushed or has FaceCollision, a low one only slows a runner (OB-11).",
];

/// An object that stands ready on the proving ground.
#[derive(Clone)]
pub struct Subject {
    name: String,
    file: Option<String>,
    /// In the user's own level.
    script_id: Option<u16>,
    /// Whether it has no place of its own, and so no one radius.
    is_lone_mesh: bool,
    /// Its type is 2 or 4, although an OBAN may overrule that.
    is_meant_to_move: bool,
    /// One that does not fall has its level's hover, wherever it is tried.
    hover_in_place: Option<f32>,
    rig: Rig,
}

#[derive(Serialize)]
pub struct Verdict {
    pub name: String,
    pub file: Option<String>,
    pub script_id: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant: Option<String>,
    pub radius: f32,
    /// The least and the greatest that a lone mesh was found to get in other places (OB-4).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub radius_range: Option<[f32; 2]>,
    pub hover: Option<f32>,
    pub wall_gaps: [f32; 4],
    pub passed: bool,
    pub trials: Vec<TrialResult>,
    pub faults: Vec<Fault>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variants: Vec<Verdict>,
    /// As it was tried.
    #[serde(skip)]
    pub entry: ObjectEntry,
}

impl Subject {
    /// Of the user's own level, with the radius that it has there.
    pub fn of_entry(game: &Game, index: usize, file: Option<String>) -> Outcome<Self> {
        let level = game.home().level();
        let entry = &level.objects[index];
        Ok(Self {
            name: one_line(&entry.name),
            file,
            script_id: entry.script_id,
            is_lone_mesh: false,
            is_meant_to_move: entry.physics_type.moves_by_velocity(),
            hover_in_place: level.hover_of(entry),
            rig: Rig::new(game, Some(Namesake::of(level, index)))?,
        })
    }

    /// As a pushable object, with the radius that it has in most places.
    pub fn of_mesh(game: &Game, import: &Arc<Import>, script_id: u16) -> Outcome<Self> {
        let mut rig = Rig::new(game, None)?;
        let position = proving_ground::places_for(&[import.reach()])[0];
        rig.edit(Edit::Spawn { import: import.clone(), id: VISITOR_ID, position, lift: true })?;
        Ok(Self {
            name: one_line(&import.mesh.name),
            file: Some(import.file.display().to_string()),
            script_id: Some(script_id),
            is_lone_mesh: true,
            is_meant_to_move: true,
            hover_in_place: Some(0.0),
            rig,
        })
    }

    /// As it would be after the repair of this cause.
    fn repaired(&self, cause: Cause) -> Outcome<Self> {
        let mut repaired = self.clone();
        for edit in cause.edits(self.rig.entry(), VISITOR_ID, self.rig.rule()) {
            repaired.rig.edit(edit)?;
        }
        let kind = repaired.rig.entry().physics_type;
        Ok(Self { is_meant_to_move: kind.moves_by_velocity(), ..repaired })
    }

    pub fn judge(&self) -> Outcome<Verdict> {
        let (entry, forecast) = (self.rig.entry(), self.rig.forecast());
        let trials = trials::run_all(self)?;
        let value_of = |wanted| trials.iter().find(|it| it.name == wanted).and_then(|it| it.value);
        let hover = if entry.has_gravity() { value_of(Trial::Drop) } else { self.hover_in_place };
        let wall_gaps = [0, 1, 2, 3]
            .map(|side| value_of(Trial::WALLS[side]).unwrap_or(forecast.wall_gaps[side]));
        let rule = self.rig.rule();
        Ok(Verdict {
            name: self.name.clone(),
            file: self.file.clone(),
            script_id: self.script_id,
            variant: None,
            radius: forecast.radius,
            radius_range: self.is_lone_mesh.then(|| spread::of_radius(entry, rule)),
            hover,
            wall_gaps,
            passed: trials.iter().all(|trial| trial.passed),
            faults: diagnosis::faults(self, &trials),
            trials,
            variants: Vec::new(),
            entry: entry.clone(),
        })
    }
}

/// In their order, whatever the number of threads.
pub fn judge_all(subjects: &[Subject], with_variants: bool) -> Outcome<Vec<Verdict>> {
    let judge = |subject: &Subject| {
        let variants = if with_variants { variants::judge(subject)? } else { Vec::new() };
        Ok(Verdict { variants, ..subject.judge()? })
    };
    subjects.par_iter().map(judge).collect()
}

impl Verdict {
    pub fn trial(&self, name: Trial) -> Option<&TrialResult> {
        self.trials.iter().find(|trial| trial.name == name)
    }

    /// The first that failed, or else the first.
    pub fn most_telling_trial(&self) -> Option<&TrialResult> {
        self.trials.iter().min_by_key(|trial| trial.passed)
    }

    /// As in "147 crate".
    pub fn label(&self) -> String {
        self.script_id.map_or_else(|| self.name.clone(), |id| format!("{id} {}", self.name))
    }

    /// What is wrong in a few words, each said once.
    pub fn symptoms(&self) -> Vec<&'static str> {
        let mut symptoms = Vec::new();
        for symptom in self.trials.iter().filter_map(|trial| trial.symptom) {
            if !symptoms.contains(&symptom) {
                symptoms.push(symptom);
            }
        }
        symptoms
    }

    /// The edits that are safe to make unasked: they change nothing that is seen, and nothing that
    /// the object was meant to do.
    pub fn safe_repairs(&self) -> impl Iterator<Item = &Edit> {
        self.faults.iter().filter(|fault| fault.is_safe).flat_map(|fault| &fault.edits)
    }
}
