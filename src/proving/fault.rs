//! The causes for which an object can fail its trials, and what repairs each.

use serde::Serialize;

use super::shape::Shape;
use crate::{
    document::edit::{Edit, Field, Ids, fit::Fit},
    format::object::ObjectFlags,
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
    Tall,
    NoBox,
    HollowBox,
    Thin,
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
    pub(super) fn texts(self) -> [&'static str; 2] {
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
                "An object is one sphere round its origin, and rests a radius above the floor (OB-3, OB-8). This origin is not over the middle of the base, at half its width along the world's axes.",
                "Fit it: that moves the origin and sets the radius, and changes nothing that is seen."],
            Self::Radius => [
                "The game's faulty rule takes the radius from the last vertex, not from the mesh's size (OB-4).",
                "Fit it: that adds vertices, in no triangle, until the rule gives the right radius."],
            Self::Oblong => [
                "Against walls an object is a sphere, box or not (OB-8), and no sphere suits sides that differ by about 4 units or more.",
                "Make its footprint squarer, keep it away from walls, or make it fixed with FaceCollision."],
            Self::Tall => [
                "A sphere that suits its width and rests on the floor does not reach its middle, and a box counts only inside the sphere (OB-3, OB-6).",
                "Make it lower or wider, or make it fixed with FaceCollision."],
            Self::NoBox => [
                "Without FaceCollision a fixed object is only its sphere, which does not match this mesh (OB-3).",
                "Give it FaceCollision and a radius that holds its box. For scenery that does not collide, give it NoCollision."],
            Self::HollowBox => [
                "A box is solid only inside the object's sphere (OB-6).",
                "Fit it with a radius that holds its box."],
            Self::Thin => [
                "Whatever its radius, runners or shots do not meet it where it is seen: it is too low or too thin for them, or its box is not its mesh's (OB-5).",
                "Give the mesh more height and depth, or make it scenery, with only the flags NoCollision and NoGravity."],
        }
    }

    pub(super) fn is_safe_to_repair(self) -> bool {
        matches!(self, Self::NoCollision | Self::Origin | Self::Radius | Self::HollowBox)
    }

    pub(super) fn edits(self, entry: &ObjectEntry, id: u16, rule: RadiusRule) -> Vec<Edit> {
        let set = |field| Edit::Set(Ids::from(id), field);
        let with_flag = |flag| set(Field::Flags(entry.flags | flag));
        let (shape, fit) = (Shape::of(entry), |fit| Edit::Fit(id.into(), fit, rule));
        let enclose = fit(Fit::Radius(shape.enclosing_radius()));
        match self {
            Self::NoMesh | Self::TooLarge | Self::Thin => Vec::new(),
            Self::NoCollision => vec![with_flag(ObjectFlags::NoGravity)],
            Self::Animated => vec![set(Field::Animation(None))],
            Self::Origin | Self::Radius => vec![fit(Fit::Resting(Some(shape.best_radius())))],
            // The lines hold whether or not it has been fitted first.
            Self::Oblong | Self::Tall => {
                vec![
                    set(Field::Type(PhysicsType::Static)),
                    with_flag(ObjectFlags::FaceCollision),
                    fit(Fit::Radius(
                        shape.enclosing_radius().max(shape.fitted().enclosing_radius()),
                    )),
                    set(Field::Ground),
                ]
            }
            Self::NoBox => vec![with_flag(ObjectFlags::FaceCollision), enclose],
            Self::HollowBox => vec![enclose],
        }
    }
}
