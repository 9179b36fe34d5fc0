//! One tick of the player's input. It holds only integers, so that it is recorded exactly.

use bitflags::bitflags;
use glam::{Vec2, Vec3};

bitflags! {
    /// Named as the actions of the game's `key_config.txt`.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct Keys: u32 {
        const Forward = 1;
        const Backward = 1 << 1;
        const StepLeft = 1 << 2;
        const StepRight = 1 << 3;
        const TurnLeft = 1 << 4;
        const TurnRight = 1 << 5;
        const Jump = 1 << 6;
        const Crouch = 1 << 7;
        const Walk = 1 << 8;
        const Action = 1 << 9;
        const Swap = 1 << 10;
        const Drop = 1 << 11;
        const Fire1 = 1 << 12;
        const Punch = 1 << 13;
        const Kick = 1 << 14;
        /// Ours: it holds a prop.
        const Grab = 1 << 15;
    }
}

impl Keys {
    pub(super) const COUNT: usize = Self::all().bits().count_ones() as usize;
    pub const DIRECTIONS: Self =
        Self::Forward.union(Self::Backward).union(Self::StepLeft).union(Self::StepRight);

    /// An action by its name in any letter case.
    pub fn action(name: &str) -> Option<Self> {
        Self::all()
            .iter_names()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|(_, key)| key)
    }

    pub fn action_names(self) -> impl Iterator<Item = String> {
        self.iter_names().map(|(name, _)| name.to_ascii_lowercase())
    }

    /// The held directions, with +X to the left and +Z ahead.
    pub fn direction(self) -> Vec3 {
        Vec3::new(
            self.axis(Self::StepLeft, Self::StepRight),
            0.0,
            self.axis(Self::Forward, Self::Backward),
        )
    }

    /// 1, −1 or 0 for a pair of opposed keys.
    pub fn axis(self, positive: Self, negative: Self) -> f32 {
        f32::from(i8::from(self.contains(positive)) - i8::from(self.contains(negative)))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    pub keys: Keys,
    /// How far to turn left, in hundredths of a degree.
    pub turn: i16,
    /// How far to aim up, likewise.
    pub tilt: i16,
}

impl Input {
    pub const STEPS_PER_DEGREE: f32 = 100.0;

    /// The turn and the tilt, in degrees.
    pub(super) fn look(self) -> Vec2 {
        Vec2::new(self.turn.into(), self.tilt.into()) / Self::STEPS_PER_DEGREE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_keys_take_the_lowest_bits_and_leave_room_for_another() {
        assert_eq!(Keys::all().bits().trailing_ones() as usize, Keys::COUNT, "a bit is skipped");
        assert!(Keys::all().bits().leading_zeros() > 0, "widen `Keys`");
    }
}
