//! Why an object failed its trials, and what repairs it.

use serde::Serialize;

use super::{Subject, Trial, TrialResult, shape::Shape};
use crate::{
    document::edit::{Edit, Field, Ids, fit::Fit},
    format::object::ObjectFlags,
    game::visit::Namesake,
    level::objects::{ObjectEntry, PhysicsType, RadiusRule},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Cause {
    NoMesh,
    TooLarge,
    NoCollision,
    Animated,
    Origin,
    Radius,
    Oblong,
    NoBox,
    HollowBox,
}

#[derive(Serialize)]
pub struct Fault {
    pub cause: Cause,
    pub why: &'static str,
    pub advice: &'static str,
    /// The console lines that follow the advice, if a script id names this object alone.
    pub repair: Vec<String>,
    /// Whether `--repair` runs them.
    #[serde(rename = "safe")]
    pub is_safe: bool,
    #[serde(skip)]
    pub edits: Vec<Edit>,
}

impl Cause {
    #[rustfmt::skip]
    fn texts(self) -> [&'static str; 2] {
        match self {
            Self::NoMesh => [
                "Its mesh is in none of the loaded files.",
                "Put the .oni among the level's files, or give its folder with --with."],
            Self::TooLarge => [
                "It is too large for the proving ground, so it was not tried. A unit is 10 cm, and the player is 18 tall.",
                "Check the scale of the export, and that the mesh is near its origin."],
            Self::NoCollision => [
                "NoCollision turns floors off too, but leaves gravity on (OB-1).",
                "Give it NoGravity, or take NoCollision off."],
            Self::Animated => [
                "A linked OBAN makes any object type 3, even one that never plays (OB-2).",
                "Take the OBAN off, or make the type Animated if it was never meant to be pushed."],
            Self::Origin => [
                "An object is one sphere round its origin, and rests a radius above the floor (OB-3, OB-8). This origin is not over the middle of the base, at half the width.",
                "Fit it: that moves the origin and sets the radius, and changes nothing that is seen."],
            Self::Radius => [
                "The game's faulty rule takes the radius from the last vertex, not from the mesh's size (OB-4).",
                "Fit it: that adds vertices, in no triangle, until the rule gives the right radius."],
            Self::Oblong => [
                "Against walls an object is a sphere, box or not (OB-8), and no sphere suits sides that differ by 4 units or more.",
                "Make its footprint squarer, keep it away from walls, or make it fixed with FaceCollision."],
            Self::NoBox => [
                "Without FaceCollision a fixed object is only its sphere, which does not match this mesh (OB-3).",
                "Give it FaceCollision and a radius that holds its box. For scenery that does not collide, give it NoCollision."],
            Self::HollowBox => [
                "A box is solid only inside the object's sphere (OB-6).",
                "Fit it with a radius that holds its box."],
        }
    }

    fn is_safe_to_repair(self) -> bool {
        matches!(self, Self::NoCollision | Self::Origin | Self::Radius | Self::HollowBox)
    }

    pub(super) fn edits(self, entry: &ObjectEntry, id: u16, rule: RadiusRule) -> Vec<Edit> {
        let set = |field| Edit::Set(Ids::from(id), field);
        let with_flag = |flag| set(Field::Flags(entry.flags | flag));
        let (shape, fit) = (Shape::of(entry), |fit| Edit::Fit(id.into(), fit, rule));
        let enclose = fit(Fit::Radius(shape.enclosing_radius()));
        match self {
            Self::NoMesh | Self::TooLarge => Vec::new(),
            Self::NoCollision => vec![with_flag(ObjectFlags::NoGravity)],
            Self::Animated => vec![set(Field::Animation(None))],
            Self::Origin | Self::Radius => vec![fit(Fit::Resting(Some(shape.best_radius())))],
            Self::Oblong => {
                vec![
                    set(Field::Type(PhysicsType::Static)),
                    with_flag(ObjectFlags::FaceCollision),
                    enclose,
                ]
            }
            Self::NoBox => vec![with_flag(ObjectFlags::FaceCollision), enclose],
            Self::HollowBox => vec![enclose],
        }
    }
}

pub(super) fn diagnose(subject: &Subject, trials: &[TrialResult]) -> Vec<Fault> {
    let (entry, home) = (subject.rig.entry(), subject.rig.game().home().level());
    let is_its_own = |&id: &u16| subject.is_lone_mesh || Namesake::all(home, id).count() == 1;
    let id = subject.script_id.filter(is_its_own);
    let fault = |cause: Cause| {
        let [why, advice] = cause.texts();
        let edits = id.map(|id| cause.edits(entry, id, subject.rig.rule())).unwrap_or_default();
        let repair = edits.iter().filter_map(|edit| edit.line().ok()).collect();
        Fault { cause, why, advice, repair, is_safe: cause.is_safe_to_repair(), edits }
    };
    causes(subject, trials).into_iter().map(fault).collect()
}

fn causes(subject: &Subject, trials: &[TrialResult]) -> Vec<Cause> {
    let (entry, shape) = (subject.rig.entry(), Shape::of(subject.rig.entry()));
    let failed = |wanted: &[Trial]| trials.iter().any(|it| !it.passed && wanted.contains(&it.name));
    if trials.iter().all(|trial| trial.passed) {
        return Vec::new();
    }
    if failed(&[Trial::Size]) {
        return vec![if entry.meshes.is_empty() { Cause::NoMesh } else { Cause::TooLarge }];
    }
    if !entry.collides() {
        return vec![Cause::NoCollision];
    }
    if !entry.is_pushable() {
        let of_shape = if entry.has_box() { Cause::HollowBox } else { Cause::NoBox };
        let of_shape = failed(&[Trial::RunAt, Trial::Shot]).then_some(of_shape);
        return failed(&[Trial::Push])
            .then_some(Cause::Animated)
            .into_iter()
            .chain(of_shape)
            .collect();
    }
    let is_at_its_best = shape.has_its_origin_right()
        && shape.is_suited_by(subject.rig.radius())
        && !failed(&[Trial::Drop]);
    let misfit = if shape.has_its_origin_right() { Cause::Radius } else { Cause::Origin };
    let misfit = Some(misfit).filter(|_| !(is_at_its_best && shape.is_too_oblong()));
    misfit.into_iter().chain(shape.is_too_oblong().then_some(Cause::Oblong)).collect()
}
