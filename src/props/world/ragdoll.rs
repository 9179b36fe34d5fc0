//! The mannequin as props, joined where a body bends and only as far.

use glam::{Quat, Vec3};

use super::{Handle, Joint, Material, PropWorld};
use crate::{
    document::edit::solid::{Piece, Shape},
    sim::character::figure::{Bone, Part, Stance},
};

/// Per second; limbs are not loose.
const LIMB_DAMPING: f64 = 2.0;
/// With fewer, a light limb at its limit twitches for ever.
const EXTRA_ITERATIONS: usize = 8;

/// How a bone hangs from its parent.
struct Anatomy {
    parent: Option<Bone>,
    /// In kilograms; they add up to 60.
    mass: f32,
    /// In degrees from standing, for the left side: pitch, twist and outward.
    limits: [[f32; 2]; 3],
}

fn anatomy(bone: Bone) -> Option<Anatomy> {
    const STIFF: [f32; 2] = [0.0; 2];
    let (parent, mass, limits) = match bone {
        Bone::Hair | Bone::Visor => return None,
        Bone::Pelvis => (None, 10.0, [STIFF; 3]),
        Bone::Chest => (Some(Bone::Pelvis), 19.0, [[-20.0, 50.0], [-30.0, 30.0], [-25.0, 25.0]]),
        Bone::Head => (Some(Bone::Chest), 5.0, [[-35.0, 45.0], [-50.0, 50.0], [-30.0, 30.0]]),
        Bone::Thigh => (Some(Bone::Pelvis), 6.0, [[-90.0, 30.0], [-25.0, 25.0], [-15.0, 45.0]]),
        Bone::Shin => (Some(Bone::Thigh), 3.0, [[-30.0, 105.0], STIFF, STIFF]),
        Bone::Foot => (Some(Bone::Shin), 1.0, [[-20.0, 40.0], STIFF, STIFF]),
        Bone::Arm => (Some(Bone::Chest), 1.7, [[-110.0, 45.0], [-45.0, 45.0], [-10.0, 80.0]]),
        Bone::Forearm => (Some(Bone::Arm), 1.3, [[-115.0, 20.0], STIFF, STIFF]),
    };
    Some(Anatomy { parent, mass, limits })
}

/// Standing, with its feet at a point.
pub struct Ragdoll {
    feet: Vec3,
    turn: Quat,
    parts: Vec<(Part, Anatomy)>,
}

impl Ragdoll {
    pub fn new(feet: Vec3, facing: f32) -> Self {
        let parts = Stance::default().parts().into_iter();
        let parts = parts.filter_map(|part| Some((part, anatomy(part.bone)?))).collect();
        Self { feet, turn: Quat::from_rotation_y(facing.to_radians()), parts }
    }

    pub fn part_count(&self) -> u16 {
        self.parts.len() as u16
    }

    /// Numbered from `first`.
    pub fn pieces(&self, first: u16) -> Vec<Piece> {
        let piece = |((part, _), id): (&(Part, Anatomy), u16)| {
            let side = ["right_", "", "left_"][(part.side + 1.0) as usize];
            let surface = Shape::Ball.surface(part.radii * 2.0);
            let position = self.feet + self.turn * part.centre;
            Piece {
                rotation: self.turn * part.rotation,
                ..Piece::new(id, format!("{side}{}", part.bone), surface, position)
            }
        };
        self.parts.iter().zip(first..).map(piece).collect()
    }

    pub fn material(&self, part: usize) -> Material {
        Material { mass: self.parts[part].1.mass, ..Material::USUAL }
    }
}

impl PropWorld {
    /// Joins the props that were made of its pieces.
    pub fn articulate(&mut self, doll: &Ragdoll, props: &[Handle]) {
        for (place, (part, anatomy)) in doll.parts.iter().enumerate() {
            self.solver.bodies[props[place]].set_angular_damping(LIMB_DAMPING);
            self.solver.bodies[props[place]].set_additional_solver_iterations(EXTRA_ITERATIONS);
            let is_parent = |(other, _): &(Part, Anatomy)| Some(other.bone) == anatomy.parent;
            let Some(parent) = doll.parts[..place].iter().rposition(is_parent) else { continue };
            let [pitch, twist, [low, high]] = anatomy.limits;
            let limits =
                Some([pitch, twist, if part.side < 0.0 { [-high, -low] } else { [low, high] }]);
            let at = doll.feet + doll.turn * part.pivot;
            self.add_joint(
                props[place],
                props[parent],
                Joint::Socket { at, frame: doll.turn, limits },
            );
        }
    }
}
