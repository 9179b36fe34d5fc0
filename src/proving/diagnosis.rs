//! Why an object failed its trials. A repair is advised only after it has been seen to help.

use super::{
    Subject, Trial, TrialResult,
    fault::{Cause, Fault},
    shape::Shape,
    trials,
};
use crate::game::visit::Namesake;

pub fn faults(subject: &Subject, trials: &[TrialResult]) -> Vec<Fault> {
    let (entry, home) = (subject.rig.entry(), subject.rig.game().home().level());
    let is_its_own = |&id: &u16| subject.is_lone_mesh || Namesake::all(home, id).count() == 1;
    let id = subject.script_id.filter(is_its_own);
    let fault = |cause: Cause| {
        let [why, advice] = cause.texts();
        let edits = id.map(|id| cause.edits(entry, id, subject.rig.rule())).unwrap_or_default();
        let repair = edits.iter().filter_map(|edit| edit.line().ok()).collect();
        Fault { cause, why, advice, repair, is_safe: cause.is_safe_to_repair(), edits }
    };
    causes(subject, &Failures::among(trials)).into_iter().map(fault).collect()
}

struct Failures {
    trials: Vec<Trial>,
    blocks_thin_air: bool,
}

impl Failures {
    fn among(results: &[TrialResult]) -> Self {
        let failed = results.iter().filter(|trial| !trial.passed);
        Self {
            trials: failed.clone().map(|trial| trial.name).collect(),
            blocks_thin_air: failed.into_iter().any(|trial| {
                trial.name == Trial::RunAt && trial.value.is_some_and(|gap| gap > 0.0)
            }),
        }
    }

    /// Nothing if the repair cannot be made.
    fn after_repairing(subject: &Subject, cause: Cause) -> Option<Self> {
        let results = subject.repaired(cause).and_then(|repaired| trials::run_all(&repaired));
        results.ok().map(|results| Self::among(&results))
    }

    fn has_any(&self, wanted: &[Trial]) -> bool {
        wanted.iter().any(|trial| self.trials.contains(trial))
    }
}

fn causes(subject: &Subject, failed: &Failures) -> Vec<Cause> {
    let entry = subject.rig.entry();
    if failed.trials.is_empty() {
        Vec::new()
    } else if failed.has_any(&[Trial::Size]) {
        vec![if entry.meshes.is_empty() { Cause::NoMesh } else { Cause::TooLarge }]
    } else if !entry.collides() {
        vec![Cause::NoCollision]
    } else if entry.is_pushable() {
        of_a_pushable_one(subject, failed)
    } else {
        of_a_fixed_one(subject, failed)
    }
}

fn of_a_fixed_one(subject: &Subject, failed: &Failures) -> Vec<Cause> {
    const STRIKES: [Trial; 2] = [Trial::RunAt, Trial::Shot];
    let mut causes = Vec::from_iter(failed.has_any(&[Trial::Push]).then_some(Cause::Animated));
    if failed.has_any(&STRIKES) {
        let cause = if subject.rig.entry().has_box() { Cause::HollowBox } else { Cause::NoBox };
        let left = Failures::after_repairing(subject, cause);
        causes.push(if left.is_some_and(|it| it.has_any(&STRIKES)) { Cause::Thin } else { cause });
    }
    causes
}

/// A misfit, if fitting cures a trial, and then whatever no sphere can suit.
fn of_a_pushable_one(subject: &Subject, failed: &Failures) -> Vec<Cause> {
    let shape = Shape::of(subject.rig.entry());
    let misfit = if shape.has_its_origin_right() { Cause::Radius } else { Cause::Origin };
    let Some(left) = Failures::after_repairing(subject, misfit) else { return vec![misfit] };
    let fitting_helps = failed.trials.iter().any(|trial| !left.trials.contains(trial));
    let mut causes = Vec::from_iter(fitting_helps.then_some(misfit));
    if !left.trials.is_empty() {
        let of_shape = match left.trials[..] {
            _ if left.has_any(&Trial::WALLS) || left.blocks_thin_air => Some(Cause::Oblong),
            [Trial::Shot] => Some(Cause::Tall),
            _ => None,
        };
        let is_cured_by_a_box = |&cause: &Cause| {
            Failures::after_repairing(subject, cause).is_none_or(|left| left.trials.is_empty())
        };
        causes.push(of_shape.filter(is_cured_by_a_box).unwrap_or(Cause::Thin));
    }
    causes
}
