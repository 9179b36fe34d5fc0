//! The kinds of argument: what each accepts, what it is called, and which a level has.

use strum::VariantArray;

use super::Outcome;
use crate::{
    bsl::Value,
    game::Game,
    level::{body, classes::Powerup, placements::Team},
    sim::Keys,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Integer,
    Count,
    Number,
    /// Three arguments.
    Vector,
    Switch,
    Text,
    /// The command works out what it is.
    Any,
    /// The game takes it, but it does nothing here.
    Ignored,
    Choice(&'static [&'static str]),
    /// Unlike a choice, it lets any other word pass, with a warning.
    Keyword(&'static [&'static str]),
    /// The command itself judges it, and may know more than these.
    Word(&'static [&'static str]),

    Character,
    CharacterIndex,
    CharacterRecord,
    /// A character or an object.
    Body,
    /// By its script id or its name.
    #[cfg_attr(not(feature = "props"), allow(dead_code))]
    Object,
    ObjectId,
    ObjectIds,
    /// The last id of a range that the argument before it starts.
    RangeEnd,
    NewId,
    QuadId,
    Flag,
    Door,
    Console,
    Laser,
    Turret,
    Volume,
    VolumeId,
    Animation,
    /// A TRAM.
    Clip,
    ClipType,
    ClipState,
    Film,
    Patrol,
    ParticleTag,
    ParticleClass,
    CharacterClass,
    WeaponClass,
    Powerup,
    Team,
    Action,
    Function,
    /// Of a command, a variable or anything that the scripts define.
    Name,
    FileToRead,
    FileToWrite,
}

/// The type that a kind is read as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Integer,
    Count,
    Number,
    Switch,
    Text,
    /// A number or a name.
    Any,
    Unread,
}

impl Kind {
    /// How many arguments it spans.
    pub fn width(self) -> usize {
        if self == Self::Vector { 3 } else { 1 }
    }

    pub(super) fn form(self) -> Form {
        use Kind::*;
        match self {
            Integer | ObjectId | RangeEnd | NewId | QuadId | Flag | Door | Console | Laser
            | Turret | VolumeId => Form::Integer,
            Count => Form::Count,
            Number | Vector => Form::Number,
            Switch => Form::Switch,
            Text | Choice(_) | Keyword(_) | Word(_) | CharacterRecord | Volume | Animation
            | Clip | ClipType | ClipState | Film | Patrol | ParticleTag | ParticleClass
            | Powerup | Team | Action | Function | Name | FileToRead | FileToWrite => Form::Text,
            Any | Character | CharacterIndex | Body | Object | ObjectIds | CharacterClass
            | WeaponClass => Form::Any,
            Ignored => Form::Unread,
        }
    }

    pub fn needs_number(self) -> bool {
        matches!(self.form(), Form::Integer | Form::Count | Form::Number | Form::Switch)
    }

    /// Whether the value is of the right type. Whether the level has such a thing is not asked.
    pub fn check(self, value: &Value) -> Outcome {
        if let Self::Choice(words) = self {
            position_among(words, value)?;
        }
        if self.needs_number() {
            let whole = value.number()? as i32;
            if self == Self::Count && whole < 0 {
                return Err(format!("{whole} is negative"));
            }
        }
        Ok(())
    }

    pub fn description(self) -> String {
        let text = match self {
            Self::Choice(words) | Self::Keyword(words) | Self::Word(words) => {
                return alternatives(words);
            }
            Self::Integer | Self::RangeEnd => "a whole number",
            Self::Count => "a whole number from 0",
            Self::Number => "a number",
            Self::Vector => "three numbers",
            Self::Switch => "0 or 1",
            Self::Text => "text",
            Self::Any => "a number or text",
            Self::Ignored => "ignored here",
            Self::Character => "a character's name or script id",
            Self::CharacterIndex => "a character's index or name",
            Self::CharacterRecord => "the name of a CHAR record",
            Self::Body => "a character's or an object's name or script id",
            Self::Object => "an object's script id or name",
            Self::ObjectId => "an object's script id",
            Self::ObjectIds => {
                "a script id, a range such as `3-7`, a list such as `\"3 5-7\"`, or `all`"
            }
            Self::NewId => "a script id that is free",
            Self::QuadId => "a script id of quads",
            Self::Flag => "a flag's id",
            Self::Door => "a door's id",
            Self::Console => "a console's id",
            Self::Laser => "a laser's id",
            Self::Turret => "a turret's id",
            Self::Clip => "a TRAM's name",
            Self::ClipType => "a type of animation, such as `run`",
            Self::ClipState => "a state of animation, such as `standing`",
            Self::Film => "a film's name",
            Self::Volume => "a trigger volume's name",
            Self::VolumeId => "a trigger volume's id",
            Self::Animation => "an animation's name",
            Self::Patrol => "a patrol path's name",
            Self::ParticleTag => "a placed particle's tag",
            Self::ParticleClass => "a particle class's name",
            Self::CharacterClass => "a character class's name or number",
            Self::WeaponClass => "a weapon class's name or number",
            Self::Powerup => return alternatives(Powerup::VARIANTS),
            Self::Team => return alternatives(&teams()),
            Self::Action => "an action of key_config.txt",
            Self::Function => "a script function's name",
            Self::Name => "a name, or part of one",
            Self::FileToRead => "a path to read",
            Self::FileToWrite => "a path to write",
        };
        text.to_owned()
    }

    /// The names or ids that this game has for it, in no order. Most kinds of number have none.
    pub fn candidates(self, game: &Game) -> Vec<String> {
        let level = game.level();
        let classes = &level.classes;
        match self {
            Self::Choice(words) | Self::Keyword(words) | Self::Word(words) => texts(words),
            Self::CharacterRecord => texts(level.spawns.iter().map(|spawn| &spawn.name)),
            Self::Character | Self::CharacterIndex => {
                let present = game.world().present_characters();
                let present = texts(present.map(|(_, character)| &character.name));
                [present, Self::CharacterRecord.candidates(game)].concat()
            }
            Self::Body => {
                [Self::Character.candidates(game), Self::ObjectId.candidates(game)].concat()
            }
            Self::Object | Self::ObjectId | Self::ObjectIds => {
                let objects = level.objects.iter().filter(|entry| entry.is_object());
                texts(objects.filter_map(|entry| entry.script_id))
            }
            Self::QuadId => texts(level.environment.scripted.keys()),
            Self::Flag => texts(level.flags.iter().map(|flag| flag.id)),
            Self::Door => texts(level.doors.iter().map(|door| door.id)),
            Self::Console => texts(level.consoles.iter().map(|console| console.id)),
            Self::Laser => texts(level.lasers.iter().map(|laser| laser.id)),
            Self::Turret => texts(level.turrets.iter().map(|turret| turret.id)),
            Self::Clip => texts(classes.library.names("TRAM")),
            Self::ClipType => texts(body::Kind::names()),
            Self::ClipState => texts(body::State::names()),
            Self::Film => {
                let made = game.filming().finished().iter().map(|it| it.film.name.as_str());
                texts(classes.library.names("FILM").chain(made))
            }
            Self::Volume => texts(level.volumes.iter().map(|volume| &volume.name)),
            Self::VolumeId => texts(level.volumes.iter().map(|volume| volume.id)),
            Self::Animation => texts(level.animations.keys()),
            Self::Patrol => texts(level.patrols.iter().map(|patrol| &patrol.name)),
            Self::ParticleTag => texts(level.particles.iter().map(|placed| &placed.tag)),
            Self::ParticleClass => texts(classes.particles.iter().map(|class| &class.name)),
            Self::CharacterClass => texts(classes.characters.iter().map(|class| &class.name)),
            Self::WeaponClass => texts(classes.weapons.iter().map(|class| &class.name)),
            Self::Powerup => texts(Powerup::VARIANTS),
            Self::Team => teams(),
            Self::Action => texts(Keys::all().action_names()),
            Self::Function => texts(game.scripts().program.functions.keys()),
            _ => Vec::new(),
        }
    }
}

/// The place of a value among the `words`, in any letter case.
pub(super) fn position_among(words: &[&str], value: &Value) -> Outcome<usize> {
    let word = value.to_string();
    let found = words.iter().position(|known| known.eq_ignore_ascii_case(&word));
    found.ok_or_else(|| format!("`{word}` is not one of: {}", words.join(", ")))
}

fn teams() -> Vec<String> {
    texts((0..).map_while(Team::from_repr))
}

fn texts(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// As in "`a`, `b` or `c`".
fn alternatives(words: &[impl ToString]) -> String {
    let words = Vec::from_iter(words.iter().map(|word| format!("`{}`", word.to_string())));
    match &words[..] {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} or {last}", earlier.join(", ")),
        _ => format!("the word {}", words.concat()),
    }
}
