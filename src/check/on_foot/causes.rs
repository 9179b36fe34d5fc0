//! Why a place can be out of reach, and what to change.

use crate::check::code::Cause;

pub const RISERS_UNDER_RAMP: Cause = Cause::data(
    "A solid riser stops the body before the floor probe lifts the feet (CH-3, NU-5). OniSplit clears a step under a Stairs ramp only if it stands 0.1 to 7.5 out of it (QU-5).",
    "Give the risers under the ramp the flag NoCharacterCollision, with <GunkFlags> in their <Import>.",
);
pub const BARE_STEPS: Cause = Cause::data(
    "A solid riser stops the body before the floor probe lifts the feet (CH-3, NU-5).",
    "Lay a Stairs ramp of under 60 degrees over the steps, and give them the flag NoCharacterCollision, with <GunkFlags> in their <Import>.",
);
pub const STEEP_RAMP: Cause = Cause::data(
    "A slope of 60 degrees or more is no floor (CH-4).",
    "Make the slope flatter than 60 degrees.",
);
pub const FLAGGED_RAMP: Cause = Cause::data(
    "The floor probe skips a quad that is flagged as a wall, or as having no collision (QU-1).",
    "Take that flag off the ramp.",
);
pub const UPSIDE_DOWN_RAMP: Cause = Cause::data(
    "A quad is no floor from behind (QU-2, CH-4).",
    "Flip the ramp, so that it faces up.",
);
pub const NARROW_OPENING: Cause = Cause::data(
    "The player's body is 8 units wide (CH-1).",
    "Widen the opening to 10 units or more.",
);
pub const LOW_CEILING: Cause = Cause::data(
    "What hangs lower than the player's head stops it as a wall does (CH-1, CH-3).",
    "Raise it, or cut it away, to leave 22 units over the floor all the way.",
);
pub const WIDE_GAP: Cause = Cause::data(
    "No jump, even from a sprint, carries across the gap (JU-1, JU-2), at the speeds that the class has or is assumed to have (UN-7).",
    "Bridge the gap, or narrow it to REACH units.",
);
pub const NO_WAY: Cause = Cause::data(
    "No run, jump or drop leads there, with every door open.",
    "Build a doorway, stairs or a ramp. If only a script or an AI goes there, nothing is wrong.",
);
pub const TOO_LARGE: Cause = Cause::data(
    "The level has too much floor to search.",
    "Flag the floors that nobody walks on NoCharacterCollision.",
);
