//! A PAR3 class reduced to what moves a particle or ends it.

use std::collections::BTreeSet;

use super::{NUMBER_LIMIT, archive::Entry, classes::find, loader::Loader};
use crate::format::{
    FileError, decode,
    particle::{self, Par3, Value, ValueKind},
    text::one_line,
};

pub const PREFIX: &str = "BINA3RAP";
/// PA-10.
pub const EMITTER_LIMIT: usize = 8;
/// An emitter's flags.
const STARTS_ON: u32 = 1;
const INHERITS_VELOCITY: u32 = 0x10;

/// In the order of the class's table.
#[derive(
    Clone, Copy, Debug, PartialEq, strum::EnumString, strum::FromRepr, strum::VariantNames,
)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Trigger {
    Update,
    Pulse,
    Start,
    Stop,
    BgfxStart,
    BgfxStop,
    HitWall,
    #[strum(serialize = "hit_char", serialize = "hit_character")]
    HitCharacter,
    Lifetime,
    Explode,
    #[strum(serialize = "brokenlink", serialize = "broken_link")]
    BrokenLink,
    Create,
    Die,
    #[strum(serialize = "newattractor", serialize = "new_attractor")]
    NewAttractor,
    DelayStart,
    DelayStop,
}

/// A number drawn evenly from a range; a constant has equal ends.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Amount(pub f32, pub f32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Die,
    FadeOut(Amount),
    /// PA-1: 0 is endless.
    SetLifetime(Amount),
    Emit {
        emitter: usize,
        count: Amount,
    },
    Hurt {
        damage: Amount,
        knockback: Amount,
    },
    Blast {
        damage: Amount,
        knockback: Amount,
        radius: Amount,
        breaks_glass: bool,
    },
    /// With its radius.
    GlassCharge(Amount),
    Send(Trigger),
    MoveLine,
    Gravity(Amount),
    Resistance {
        rate: Amount,
        least_speed: Amount,
    },
    SetSpeed(Amount),
    Stick,
    Bounce {
        direct: Amount,
        glancing: Amount,
    },
    /// PA-8: these two end the event's list, and nothing else.
    StopIfSlow(Amount),
    StopIfBreakable,
    BreakGlass(Amount),
    SwitchEmitter {
        emitter: usize,
        on: bool,
    },
    /// PA-9.
    SwitchAnother {
        action: u32,
        switch: Switch,
    },
    /// It is not simulated, and only keeps the others in their places.
    Skipped,
}

/// How one action switches another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Switch {
    Now {
        on: bool,
    },
    /// Once the particle has no more than this many seconds left.
    Late {
        on: bool,
        seconds: Amount,
    },
    /// On while the first is above the second, and otherwise off.
    WhileAbove(Amount, Amount),
}

#[derive(Clone, Debug)]
pub struct Emitter {
    pub class: Option<usize>,
    pub starts_on: bool,
    pub inherits_velocity: bool,
    pub probability: f32,
    pub copies: u32,
    /// Seconds between emissions; `None` emits once each time it is switched on.
    pub interval: Option<Amount>,
    pub speed: Amount,
}

#[derive(Clone, Debug, Default)]
pub struct ParticleClass {
    pub name: String,
    pub hits_walls: bool,
    pub hits_bodies: bool,
    pub visible: bool,
    /// In seconds; 0 is endless.
    pub lifetime: Amount,
    /// PA-3: 0 unless the class gives a positive constant.
    pub radius: f32,
    pub actions: [Vec<Action>; 16],
    /// PA-9: bit n is for action n of the update event.
    pub switched_off: u32,
    pub emitters: Vec<Emitter>,
    /// What the class asks for that is not simulated.
    pub skipped: BTreeSet<String>,
}

pub(super) fn load_all(loader: &mut Loader) -> Vec<ParticleClass> {
    let entries = loader.archive.starting_with(PREFIX);
    let (names, records): (Vec<String>, Vec<Par3>) = entries
        .filter_map(|entry| {
            Some((entry.name()[PREFIX.len()..].to_owned(), loader.tolerate(read(entry))?))
        })
        .unzip();
    names.iter().zip(&records).map(|(name, par3)| ParticleClass::new(name, par3, &names)).collect()
}

pub fn read(entry: Entry) -> Result<Par3, FileError> {
    decode(&entry.payload()?, 0).map_err(|cause| entry.error(cause))
}

impl ParticleClass {
    /// `all` names every class, so that emitters can refer to them by index.
    pub fn new(name: &str, par3: &Par3, all: &[String]) -> Self {
        let mut class = Self {
            name: name.to_owned(),
            hits_walls: par3.flags[0] & 0x200 != 0,
            hits_bodies: par3.flags[0] & 0x400 != 0,
            visible: par3.flags[1] & 0x200_0000 == 0,
            lifetime: amount(par3, &par3.lifetime),
            switched_off: par3.switched_off,
            radius: match par3.collision_radius.0 {
                ValueKind::Constant(radius) => tame(radius).max(0.0),
                _ => 0.0,
            },
            ..Self::default()
        };
        for (event, &[first, end]) in par3.events.iter().enumerate() {
            let list = par3.actions.get(usize::from(first)..usize::from(end));
            if list.is_none() && first < end {
                class.skipped.insert("an event that names more actions than there are".into());
            }
            for stored in list.unwrap_or_default() {
                class.actions[event].push(action(par3, stored));
                class.skipped.extend(skipped_part(par3, stored));
            }
        }
        for stored in &par3.emitters {
            match &stored.0 {
                None => _ = class.skipped.insert("an emitter that is cut short".into()),
                Some(_) if class.emitters.len() == EMITTER_LIMIT => {
                    class.skipped.insert(format!("the emitters after the first {EMITTER_LIMIT}"));
                }
                Some(stored) => class.add_emitter(par3, stored, all),
            }
        }
        class
    }

    fn add_emitter(&mut self, par3: &Par3, stored: &particle::Emitter, all: &[String]) {
        let name = stored.class.to_string();
        let class = find(all.iter(), &name);
        if class.is_none() && !name.is_empty() {
            self.skipped.insert(format!("emitting {}, which is not found", one_line(&name)));
        }
        if stored.kinds != [0; 4] {
            self.skipped.insert("an emitter's pattern".into());
        }
        if stored.flags & !(STARTS_ON | INHERITS_VELOCITY) != 0 {
            self.skipped.insert("some of an emitter's flags".into());
        }
        self.emitters.push(Emitter {
            class,
            starts_on: stored.flags & STARTS_ON != 0,
            inherits_velocity: stored.flags & INHERITS_VELOCITY != 0,
            probability: f32::from(stored.probability) / f32::from(u16::MAX),
            copies: tame(stored.copies).round().clamp(1.0, 64.0) as u32,
            interval: (stored.kinds[0] == 0).then(|| amount(par3, &stored.values[0])),
            speed: amount(par3, &stored.values[8]),
        });
    }

    pub fn on(&self, trigger: Trigger) -> &[Action] {
        &self.actions[trigger as usize]
    }
}

fn action(par3: &Par3, stored: &particle::Action) -> Action {
    let argument = |index: usize| amount(par3, &stored.arguments[index]);
    let switch = |switch| Action::SwitchAnother { action: argument(0).0 as u32, switch };
    match stored.kind {
        8 => Action::FadeOut(argument(0)),
        9 | 10 => switch(Switch::Late { on: stored.kind == 9, seconds: argument(1) }),
        11 => Action::Die,
        12 => Action::SetLifetime(argument(0)),
        13 | 14 => Action::SwitchEmitter { emitter: argument(0).0 as usize, on: stored.kind == 13 },
        15 => Action::Emit { emitter: argument(0).0 as usize, count: argument(1) },
        26 => Action::Hurt { damage: argument(0), knockback: argument(2) },
        27 => Action::Blast {
            damage: argument(0),
            knockback: argument(2),
            radius: argument(3),
            breaks_glass: argument(7) != Amount::default(),
        },
        28 => Action::Send(Trigger::Explode),
        29 => Action::BreakGlass(argument(0)),
        30 => Action::GlassCharge(argument(1)),
        31 => Action::Send(Trigger::Stop),
        47 => Action::MoveLine,
        48 => Action::Gravity(argument(0)),
        50 => Action::Resistance { rate: argument(0), least_speed: argument(1) },
        52 => Action::SetSpeed(argument(0)),
        56 => Action::Stick,
        57 => Action::Bounce { direct: argument(0), glancing: argument(1) },
        72 => switch(Switch::WhileAbove(argument(1), argument(2))),
        73 => switch(Switch::WhileAbove(argument(2), argument(1))),
        74 | 75 => switch(Switch::Now { on: stored.kind == 74 }),
        78 => Action::StopIfBreakable,
        82 => Action::StopIfSlow(argument(0)),
        _ => Action::Skipped,
    }
}

/// What to call an action, or the part of one, that is not simulated.
fn skipped_part(par3: &Par3, stored: &particle::Action) -> Option<String> {
    Some(match stored.kind {
        0 => "AnimateLinear".into(),
        51 => "MoveDrift".into(),
        55 => "CollisionEffect".into(),
        60 => "ImpactEffect".into(),
        kind if action(par3, stored) == Action::Skipped => format!("action {kind}"),
        _ => return None,
    })
}

/// A variable counts as its initial value, since the actions that animate one are skipped.
fn amount(par3: &Par3, value: &Value) -> Amount {
    let mut value = &value.0;
    if let ValueKind::Variable(name) = value
        && let Some(variable) =
            par3.variables.iter().find(|v| v.name.to_string() == name.to_string())
    {
        value = &variable.initial.0;
    }
    let (low, high) = match *value {
        ValueKind::Constant(number) | ValueKind::Mean(number) => (number, number),
        ValueKind::Uniform(low, high) => (low, high),
        ValueKind::Integer(number) => (number as f32, number as f32),
        ValueKind::Variable(_) | ValueKind::NotANumber(()) => (0.0, 0.0),
    };
    Amount(tame(low), tame(high))
}

/// Unused values hold stale memory, so a wild number here is no error.
fn tame(number: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(-NUMBER_LIMIT, NUMBER_LIMIT) }
}
