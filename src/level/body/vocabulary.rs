//! What an animation is for, and the states that it leads between (BD-6). The names are those of
//! OniSplit's XML.

use std::fmt;

/// An animation's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind(pub u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct State(pub u16);

impl Kind {
    pub const WALK: Self = Self(2);
    pub const RUN: Self = Self(3);
    pub const JUMP: Self = Self(5);
    pub const STAND: Self = Self(6);
    pub const CROUCH: Self = Self(17);
    pub const BLOCK: Self = Self(23);
    pub const LAND: Self = Self(24);
    pub const FLY: Self = Self(25);
    pub const KNOCKDOWN: Self = Self(79);
    pub const KNOCKDOWN_FROM_BEHIND: Self = Self(88);
    pub const LAND_HARD: Self = Self(136);
    pub const CONSOLE: Self = Self(196);
    pub const CONSOLE_WALK: Self = Self(197);
    pub const FLAIL: Self = Self(220);
    pub const CONSOLE_PUNCH: Self = Self(221);
    pub const STOPS: [Self; 2] = [Self(206), Self(207)];
    /// These go forward, back, left and right. The fourth jump is a landing, as in the game (AS-7).
    pub const JUMPS: [Self; 4] = [Self(18), Self(19), Self(20), Self(41)];
    pub const LANDINGS: [Self; 4] = [Self(40), Self(43), Self(42), Self(41)];
    pub const HARD_LANDINGS: [Self; 4] = [Self(137), Self(140), Self(139), Self(138)];

    /// The type that gets this one under way, if it has one.
    pub fn start(self) -> Option<Self> {
        Some(Self(match self.0 {
            3 => 208,
            2 => 209,
            9 => 210,
            15 => 211,
            10 => 217,
            11 => 218,
            _ => return None,
        }))
    }

    pub fn is_jump(self) -> bool {
        matches!(self.0, 5 | 18..=21)
    }

    pub fn is_landing(self) -> bool {
        self == Self::LAND || Self::LANDINGS.contains(&self)
    }

    /// To a blow.
    pub fn is_reaction(self) -> bool {
        matches!(self.0, 76..=92)
    }

    pub fn names() -> impl Iterator<Item = &'static str> + Clone {
        KINDS.split_whitespace()
    }

    pub fn named(name: &str) -> Option<Self> {
        number_of(name, Self::names()).map(Self)
    }
}

impl State {
    pub const ANYTHING: Self = Self(1);
    pub const STANDING: Self = Self(7);
    pub const FALLEN_BACK: Self = Self(18);
    pub const CROUCH: Self = Self(19);
    pub const FLYING: Self = Self(37);
    pub const FALLING: Self = Self(38);
    pub const FALLEN_FRONT: Self = Self(50);

    pub fn is_airborne(self) -> bool {
        matches!(self.0, 37..=46)
    }

    pub fn is_lying(self) -> bool {
        self == Self::FALLEN_BACK || self == Self::FALLEN_FRONT
    }

    pub fn is_crouched(self) -> bool {
        matches!(self.0, 19 | 35 | 47 | 57..=60)
    }

    pub fn names() -> impl Iterator<Item = &'static str> + Clone {
        STATES.split_whitespace()
    }

    pub fn named(name: &str) -> Option<Self> {
        number_of(name, Self::names()).map(Self)
    }
}

/// UN-22: in any letter case, and with underscores anywhere.
fn number_of<'a>(name: &str, mut names: impl Iterator<Item = &'a str>) -> Option<u16> {
    let name = name.replace('_', "");
    Some(names.position(|known| known.eq_ignore_ascii_case(&name))? as u16)
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match Self::names().nth(self.0.into()) {
            Some(name) => f.write_str(name),
            None => write!(f, "type {}", self.0),
        }
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match Self::names().nth(self.0.into()) {
            Some(name) => f.write_str(name),
            None => write!(f, "state {}", self.0),
        }
    }
}

/// From 0.
const KINDS: &str = "\
    None Anything Walk Run Slide Jump Stand StandingTurnLeft StandingTurnRight RunBackwards \
    RunSidestepLeft RunSidestepRight Kick WalkSidestepLeft WalkSidestepRight WalkBackwards \
    Stance Crouch JumpForward JumpBackward JumpLeft JumpRight Punch Block Land Fly KickForward \
    KickLeft KickRight KickBack KickLow PunchForward PunchLeft PunchRight PunchBack PunchLow \
    Kick2 Kick3 Punch2 Punch3 LandForward LandRight LandLeft LandBack PPK PKK PKP KPK KPP KKP \
    PK KP PunchHeavy KickHeavy PunchForwardHeavy KickForwardHeavy AimingOverlay HitOverlay \
    CrouchRun CrouchWalk CrouchRunBackwards CrouchWalkBackwards CrouchRunSidestepLeft \
    CrouchRunSidestepRight CrouchWalkSidestepLeft CrouchWalkSidestepRight RunKick RunPunch \
    RunBackPunch RunBackKick SidestepLeftKick SidestepLeftPunch SidestepRightKick \
    SidestepRightPunch Prone Flip HitHead HitBody HitFoot KnockdownHead KnockdownBody \
    KnockdownFoot HitCrouch KnockdownCrouch HitFallen HitHeadBehind HitBodyBehind \
    HitFootBehind KnockdownHeadBehind KnockdownBodyBehind KnockdownFootBehind HitCrouchBehind \
    KnockdownCrouchBehind Idle Taunt Throw Thrown1 Thrown2 Thrown3 Thrown4 Thrown5 Thrown6 \
    Special1 Special2 Special3 Special4 ThrowForwardPunch ThrowForwardKick ThrowBackwardPunch \
    ThrowBackwardKick RunThrowForwardPunch RunThrowBackwardPunch RunThrowForwardKick \
    RunThrowBackwardKick Thrown7 Thrown8 Thrown9 Thrown10 Thrown11 Thrown12 StartleLeft \
    StartleRight Sit StandSpecial Act Kick3Fw HitFootOuch HitJewels Thrown13 Thrown14 Thrown15 \
    Thrown16 Thrown17 PPKK PPKKK PPKKKK LandHard LandHardForward LandHardRight LandHardLeft \
    LandHardBack LandDead CrouchTurnLeft CrouchTurnRight CrouchForward CrouchBack CrouchLeft \
    CrouchRight GetupKickBack AutopistolRecoil PhaseRifleRecoil PhaseStreamRecoil \
    SuperballRecoil VandegrafRecoil ScramCannonRecoil MercuryBowRecoil ScreamerRecoil \
    PickupObject PickupPistol PickupRifle Holster DrawPistol DrawRifle Punch4 ReloadPistol \
    ReloadPhaseRifle ReloadPhaseStream ReloadSuperball ReloadVandegraf ReloadScramCannon \
    ReloadMercuryBow ReloadScreamer PfPf PfPfPf PlPl PlPlPl PrPr PrPrPr PbPb PbPbPb PdPd \
    PdPdPd KfKf KfKfKf KlKl KlKlKl KrKr KrKrKr KbKb KbKbKb KdKd KdKdKd StartleLt StartleRt \
    StartleBk StartleFw Console ConsoleWalk Stagger Watch ActNo ActYes ActTalk ActShrug \
    ActShout ActGive RunStop WalkStop RunStart WalkStart RunBackwardsStart WalkBackwardsStart \
    Stun StaggerBehind Blownup BlownupBehind OneStepStop RunSidestepLeftStart \
    RunSidestepRightStart Powerup FallingFlail ConsolePunch TeleportIn TeleportOut \
    NinjaFireball NinjaInvisible PunchRifle PickupObjectMid PickupPistolMid PickupRifleMid \
    Hail MuroThunderbolt HitOverlayAI";

const STATES: &str = "\
    None Anything RunningLeftDown RunningRightDown Sliding WalkingLeftDown WalkingRightDown \
    Standing RunStart RunAccel RunSidestepLeft RunSidestepRight RunSlide RunJump RunJumpLand \
    RunBackStart RunningBackRightDown RunningBackLeftDown FallenBack Crouch \
    RunningUpstairRightDown RunningUpstairLeftDown SidestepLeftLeftDown SidestepLeftRightDown \
    SidestepRightLeftDown SidestepRightRightDown SidestepRightJump SidestepLeftJump \
    JumpForward JumpUp RunBackSlide LieBack SsLtStart SsRtStart WalkingSidestepLeft CrouchWalk \
    WalkingSidestepRight Flying Falling FlyingForward FallingForward FlyingBack FallingBack \
    FlyingLeft FallingLeft FlyingRight FallingRight CrouchStart WalkingBackLeftDown \
    WalkingBackRightDown FallenFront SidestepLeftStart SidestepRightStart Sit PunchLow \
    StandSpecial Acting CrouchRunLeft CrouchRunRight CrouchRunBackLeft CrouchRunBackRight \
    Blocking1 Blocking2 Blocking3 CrouchBlocking1 Gliding WatchIdle Stunned Powerup \
    Thunderbolt";
