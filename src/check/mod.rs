//! Findings about a level: what will go wrong in the game, where, whose fault it is, and what to
//! do. Whatever can be confirmed by simulating it is, and comes with the lines that replay it.

mod bodies;
pub mod budgets;
pub mod code;
mod devices;
mod geometry;
mod inputs;
pub mod map;
mod objects;
mod on_foot;
mod patrols;
mod records;
pub mod report;
mod rooms;
mod scripts;
mod sources;
mod terrain;
mod trial;
pub mod visibility;
pub mod walk;

#[cfg(test)]
mod tests;

use glam::Vec3;
use serde::Serialize;

pub use self::code::{Blame, Code};
use self::{
    budgets::Budget, code::Cause, scripts::Census, terrain::Terrain, trial::Ground, walk::Walk,
};
use crate::{
    game::{Game, state::Vector},
    level::provenance::QuadSource,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub code: Code,
    pub severity: Severity,
    /// Whether the level's data or a fault of the engine is the cause.
    pub blame: Blame,
    pub message: String,
    /// Why, in words that all the findings of this cause share.
    pub cause: &'static str,
    pub advice: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<Vector>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub script_id: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quad: Option<u32>,
    /// Its names in the level's sources.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<QuadSource>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub replay: Vec<String>,
    /// The advice before this finding's own id and figures were put in, if any were.
    #[serde(skip)]
    general_advice: Option<String>,
    /// What its repeats have in common, such as a mesh or a misspelt name.
    #[serde(skip)]
    subject: Option<String>,
}

#[derive(Serialize)]
pub struct Report {
    pub level: String,
    pub fixes: Vec<String>,
    pub bodies: Budget,
    pub scripts: Census,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub walk: Option<Walk>,
    /// What was said of the files as they were read, and the names that have stand-ins.
    pub warnings: Vec<String>,
    pub missing: Vec<String>,
    /// The most serious first, and like ones together.
    pub findings: Vec<Finding>,
}

impl Finding {
    fn new(code: Code, message: String) -> Self {
        let about = code.about();
        let (value, position, script_id, quad, source, replay) = Default::default();
        Self {
            code,
            severity: about.severity,
            blame: about.cause.blame,
            message,
            cause: about.cause.text,
            advice: about.cause.advice.into(),
            value,
            position,
            script_id,
            quad,
            source,
            replay,
            general_advice: None,
            subject: None,
        }
    }

    fn because(self, Cause { blame, text, advice }: Cause) -> Self {
        Self { blame, cause: text, advice: advice.into(), general_advice: None, ..self }
    }

    /// Puts a figure in the place of a word in capitals in the advice.
    fn advising(self, word: &str, figure: &str) -> Self {
        let general = self.general_advice.clone().unwrap_or_else(|| self.advice.clone());
        let advice = self.advice.replace(word, figure);
        Self { general_advice: Some(general), advice, ..self }
    }

    fn subject(self, subject: impl ToString) -> Self {
        Self { subject: Some(subject.to_string()), ..self }
    }

    /// Equal for the findings that the report tells together, and in its order.
    fn group(&self) -> (Severity, Code, Blame, &str) {
        (self.severity, self.code, self.blame, self.cause)
    }

    fn value(self, value: f32) -> Self {
        Self { value: Some((value * 1000.0).round() / 1000.0), ..self }
    }

    fn at(self, position: Vec3) -> Self {
        Self { position: Some(position.into()), ..self }
    }

    fn quad(self, quad: u32) -> Self {
        Self { quad: Some(quad), ..self }
    }

    fn severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }
}

/// Checks the level as it is at load, under the game's fixes and assumptions. With `on_walk` it also
/// walks all the floor, and tells that how many places are done and how many are known.
pub fn check(game: &Game, on_walk: Option<&(dyn Fn(u64, u64) + Sync)>) -> Report {
    Checker::default().check(game, on_walk)
}

/// Keeps from one check to the next what an edit of objects cannot change.
#[derive(Default)]
pub struct Checker {
    terrain: Option<Terrain>,
}

impl Checker {
    /// As [`check`].
    pub fn check(&mut self, game: &Game, on_walk: Option<&(dyn Fn(u64, u64) + Sync)>) -> Report {
        let ground = Ground::new(game);
        self.terrain.take_if(|known| !known.holds_for(&ground));
        let terrain = self.terrain.get_or_insert_with(|| Terrain::of(&ground));
        report(game, &ground, terrain, on_walk)
    }
}

fn report(
    game: &Game,
    ground: &Ground,
    terrain: &Terrain,
    on_walk: Option<&(dyn Fn(u64, u64) + Sync)>,
) -> Report {
    let mut findings = objects::check(ground);
    findings.extend(inputs::check(game.level(), &game.scripts().program));
    findings.extend(sources::build_warnings(game.level()));
    let bodies = budgets::check(game, &mut findings);
    if !game.level().is_proving_ground {
        findings.extend(records::check(game.level()));
        findings.extend(bodies::check(game));
    }
    findings.extend_from_slice(&terrain.findings);
    findings.extend(scripts::check(game.level(), &game.scripts().program));
    let walk = on_walk.map(|progress| walk::walk(ground, &bodies, progress, &mut findings));
    findings.iter_mut().for_each(|finding| sources::add_names(game.level(), finding));
    let weight = |finding: &Finding| finding.value.unwrap_or(0.0).abs();
    findings.sort_by(|a, b| a.group().cmp(&b.group()).then(weight(b).total_cmp(&weight(a))));
    Report {
        level: game.level().name.clone(),
        fixes: game.world().fixes.iter().map(|fix| fix.to_string()).collect(),
        bodies,
        scripts: Census::of(&game.scripts().program),
        walk,
        warnings: game.document().loaded().warnings().cloned().collect(),
        missing: game.level().missing.clone(),
        findings,
    }
}

/// Adds each finding unless one of its kind is within `distance`, as one fault often shows many times.
fn add_distinct(
    findings: &mut Vec<Finding>,
    candidates: impl IntoIterator<Item = Finding>,
    distance: f32,
) {
    /// Past this many of a kind, more would tell nothing and take long to compare.
    const MOST: usize = 1000;
    for candidate in candidates {
        let place = |finding: &Finding| Vec3::from(finding.position.unwrap_or_default());
        let mut alike = findings.iter().filter(|known| known.code == candidate.code).enumerate();
        if !alike.any(|(count, known)| {
            count + 1 >= MOST || place(known).distance(place(&candidate)) < distance
        }) {
            findings.push(candidate);
        }
    }
}
