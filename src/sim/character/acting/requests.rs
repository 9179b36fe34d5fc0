//! The animations that a character's keys, falls and landings ask for (AS-6 to AS-9, UN-20).

use super::{
    super::{Character, Footing},
    animator::{Animator, Casting, Gap, Urgency},
};
use crate::{
    level::body::{
        Kind, State,
        strides::{Gait, Way},
    },
    sim::Keys,
};

/// AS-7.
const TICKS_BEFORE_FLAILING: u32 = 91;

/// What a character wants of its body on this tick.
#[derive(Clone, Copy)]
pub struct Wish {
    /// The type that does it, once it is under way.
    pub kind: Kind,
    way: Option<Way>,
    jumps: bool,
    crouches: bool,
}

/// UN-20: of several keys, the first in this order counts.
fn way_of(keys: Keys, order: [Way; 4]) -> Option<Way> {
    let direction = keys.direction();
    order.into_iter().find(|way| match way {
        Way::Forward => direction.z > 0.0,
        Way::Back => direction.z < 0.0,
        Way::Left => direction.x > 0.0,
        Way::Right => direction.x < 0.0,
    })
}

/// AS-7, AS-8: the order for jumps and landings.
fn way_in_the_air(keys: Keys) -> Option<Way> {
    way_of(keys, [Way::Forward, Way::Left, Way::Right, Way::Back])
}

impl Wish {
    pub fn of(character: &Character) -> Self {
        let keys = character.controls.keys;
        let crouches = keys.contains(Keys::Crouch);
        let way = way_of(keys, [Way::Forward, Way::Back, Way::Left, Way::Right]);
        let kind = match (character.footing, way) {
            (Footing::Air { ticks: TICKS_BEFORE_FLAILING.., .. }, _) => Kind::FLAIL,
            (Footing::Air { .. }, _) => Kind::FLY,
            // AS-9: an AI gets up by pressing forward.
            _ if character.is_lying() && character.brain.steers => Kind::RUN,
            _ if character.errand.is_some_and(|errand| errand.is_gliding()) => Kind::CONSOLE_WALK,
            (_, Some(way)) => character.controls.gait().kind(way),
            (_, None) if crouches => Kind::CROUCH,
            (_, None) => Kind::STAND,
        };
        let jumps = character.controls.pressed.contains(Keys::Jump)
            && character.on_ground()
            && !character.is_lying();
        Self { kind, way: way_in_the_air(keys), jumps, crouches }
    }

    pub fn jumps(self) -> bool {
        self.jumps
    }

    /// Whether the character would be stuck if its class had no such animation.
    fn is_essential(self) -> bool {
        self.kind == Kind::CROUCH || Gait::kinds().any(|kind| kind == self.kind)
    }
}

/// Every type that keys, falls and consoles can ask for. Any other plays only if a script names it.
pub fn is_asked_for(kind: Kind) -> bool {
    let singles = [
        Kind::STAND,
        Kind::CROUCH,
        Kind::JUMP,
        Kind::FLY,
        Kind::FLAIL,
        Kind::LAND,
        Kind::LAND_HARD,
        Kind::KNOCKDOWN,
        Kind::KNOCKDOWN_FROM_BEHIND,
        Kind::CONSOLE,
        Kind::CONSOLE_WALK,
        Kind::CONSOLE_PUNCH,
    ];
    let groups = [&singles[..], &Kind::STOPS, &Kind::JUMPS, &Kind::LANDINGS, &Kind::HARD_LANDINGS];
    groups.iter().any(|group| group.contains(&kind))
        || Gait::kinds().any(|gait| gait == kind || gait.start() == Some(kind))
}

impl Animator {
    pub(super) fn follow(&mut self, casting: &mut Casting, wish: Wish) -> Result<(), Gap> {
        if wish.jumps && !self.clip.kind.is_jump() && self.clip.kind != Kind::JUMPS[3] {
            self.jump(casting, wish.way)?;
        }
        if wish.kind == Kind::FLAIL && self.ask(casting, Kind::FLAIL, Urgency::Now)? {
            return Ok(());
        }
        let is_in_the_air = [Kind::FLY, Kind::FLAIL].contains(&wish.kind);
        if self.state().is_lying() && is_in_the_air {
            return self.ask(casting, Kind::STAND, Urgency::Queued).map(drop);
        }
        if is_in_the_air || self.is_about_to_jump() {
            return self.ask(casting, Kind::FLY, Urgency::Queued).map(drop);
        }
        // It has been put on the ground, where it would otherwise fly for good.
        if self.state().is_airborne() && self.may_be_cut(None) {
            self.change_to(casting.stand(self.variant())?);
        }
        self.move_on_the_ground(casting, wish)
    }

    /// AS-7.
    fn jump(&mut self, casting: &mut Casting, way: Option<Way>) -> Result<(), Gap> {
        let directed = way.map(|way| Kind::JUMPS[way as usize]);
        let kinds = directed.into_iter().chain([Kind::JUMP]);
        let has_any = kinds.clone().any(|kind| kind.is_jump() && casting.repertoire.has(kind));
        match (has_any, casting.repertoire.has(Kind::FLY)) {
            (true, true) => self.ask_for_first(casting, kinds, Urgency::WhenItCan).map(drop),
            _ if !self.may_be_cut(None) => Ok(()),
            (false, _) => Err(Gap::NoSuch(Kind::JUMP)),
            (_, false) => Err(Gap::NoSuch(Kind::FLY)),
        }
    }

    /// AS-6.
    fn move_on_the_ground(&mut self, casting: &mut Casting, wish: Wish) -> Result<(), Gap> {
        let is_still = [Kind::STAND, Kind::CROUCH].contains(&wish.kind);
        let kinds = wish.kind.start().into_iter().chain([wish.kind]);
        if !is_still && self.ask_for_first(casting, kinds, Urgency::WhenItCan)? {
            return Ok(());
        }
        if wish.is_essential() && self.may_be_cut(None) && self.is_stuck(casting, wish) {
            return Err(Gap::NoSuch(wish.kind));
        }
        let kinds = Kind::STOPS.into_iter().chain(wish.crouches.then_some(Kind::CROUCH));
        if !self.ask_for_first(casting, kinds, Urgency::WhenItCan)? {
            self.ask(casting, Kind::STAND, Urgency::Queued)?;
        }
        Ok(())
    }

    /// Whether its class could not do this even from rest. Lying, any way of getting up will do.
    fn is_stuck(&self, casting: &Casting, wish: Wish) -> bool {
        let starts = |kind: Kind, state| {
            let mut kinds = kind.start().into_iter().chain([kind]);
            kinds.any(|kind| casting.repertoire.first(kind, state, self.variant()).is_some())
        };
        match self.state() {
            lying if lying.is_lying() && wish.kind == Kind::RUN => !starts(Kind::RUN, lying),
            lying if lying.is_lying() => false,
            _ if starts(wish.kind, State::STANDING) => false,
            _ => {
                let crouch =
                    casting.repertoire.first(Kind::CROUCH, State::STANDING, self.variant());
                let mut states = crouch.into_iter().flat_map(|clip| [clip.to, State::CROUCH]);
                !(wish.crouches && states.any(|state| starts(wish.kind, state)))
            }
        }
    }

    /// Returns whether the lookup found one of them.
    fn ask_for_first(
        &mut self,
        casting: &mut Casting,
        kinds: impl IntoIterator<Item = Kind>,
        urgency: Urgency,
    ) -> Result<bool, Gap> {
        for kind in kinds {
            if self.ask(casting, kind, urgency)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// AS-8. One that has been knocked down, or plays a script's animation, goes on with that.
    pub(super) fn land(
        &mut self,
        casting: &mut Casting,
        keys: Keys,
        hurt: bool,
    ) -> Result<(), Gap> {
        if self.state().is_lying() || self.is_scripted() {
            return Ok(());
        }
        let way = way_in_the_air(keys).map(|way| way as usize);
        let hard = way.map(|way| Kind::HARD_LANDINGS[way]).into_iter().chain([Kind::LAND_HARD]);
        for kind in hard.filter(|_| hurt) {
            for state in [self.state(), State::FALLING, State::FLYING] {
                if let Some(cue) = casting.look_up(kind, state, self.variant())? {
                    self.change_to(cue);
                    return Ok(());
                }
            }
        }
        let soft = way.map(|way| Kind::LANDINGS[way]).into_iter().chain([Kind::LAND]);
        self.ask_for_first(casting, soft, Urgency::Now).map(drop)
    }

    /// AS-9. It cuts whatever is playing, and is not held up by a pause.
    pub(super) fn fall(&mut self, casting: &mut Casting, face_down: bool) -> Result<(), Gap> {
        let kinds = face_down.then_some(Kind::KNOCKDOWN_FROM_BEHIND).into_iter();
        for kind in kinds.chain([Kind::KNOCKDOWN]) {
            for state in [self.state(), State::STANDING] {
                if let Some(cue) = casting.look_up(kind, state, self.variant())? {
                    self.change_to(cue);
                    return Ok(());
                }
            }
        }
        Err(Gap::NoSuch(Kind::KNOCKDOWN))
    }
}
