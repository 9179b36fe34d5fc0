//! What a table's rows declare their parameters with, as in `&[WHO, integer("POINTS").optional()]`.

pub use super::Kind;

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    /// As the usage shows it.
    pub name: &'static str,
    pub kind: Kind,
    pub presence: Presence,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Presence {
    Required,
    Optional,
    /// Any number of times, or not at all.
    Repeated,
}

pub const ON: Parameter = Kind::Switch.named("ON");
pub const TICKS: Parameter = Kind::Count.named("TICKS");
pub const TEXT: Parameter = Kind::Text.named("TEXT");
pub const POINT: Parameter = Kind::Vector.named("X Y Z");
pub const TARGET: Parameter = Kind::Vector.named("TX TY TZ");
pub const VELOCITY: Parameter = Kind::Vector.named("VX VY VZ");
pub const WHO: Parameter = Kind::Character.named("WHO");
pub const INDEX: Parameter = Kind::CharacterIndex.named("INDEX");
pub const BODY: Parameter = Kind::Body.named("WHO|ID");
pub const OBJECT_ID: Parameter = Kind::ObjectId.named("ID");
pub const OBJECT_IDS: Parameter = Kind::ObjectIds.named("IDS");
pub const FIRST: Parameter = Kind::ObjectId.named("FIRST");
pub const LAST: Parameter = Kind::RangeEnd.named("LAST");
pub const NEW_ID: Parameter = Kind::NewId.named("ID");
pub const FLAG: Parameter = Kind::Flag.named("FLAG");
pub const OBAN: Parameter = Kind::Animation.named("OBAN");
pub const PARTICLE_CLASS: Parameter = Kind::ParticleClass.named("CLASS");
pub const FUNCTION: Parameter = Kind::Function.named("FUNCTION");

impl Kind {
    pub const fn named(self, name: &'static str) -> Parameter {
        Parameter { name, kind: self, presence: Presence::Required }
    }
}

impl Parameter {
    pub const fn optional(self) -> Self {
        Self { presence: Presence::Optional, ..self }
    }

    pub const fn repeated(self) -> Self {
        Self { presence: Presence::Repeated, ..self }
    }
}

pub const fn integer(name: &'static str) -> Parameter {
    Kind::Integer.named(name)
}

pub const fn count(name: &'static str) -> Parameter {
    Kind::Count.named(name)
}

pub const fn float(name: &'static str) -> Parameter {
    Kind::Number.named(name)
}

pub const fn text(name: &'static str) -> Parameter {
    Kind::Text.named(name)
}

/// One of the `words`, and nothing else.
pub const fn choice(name: &'static str, words: &'static [&'static str]) -> Parameter {
    Kind::Choice(words).named(name)
}

/// An optional word that stands for itself. Any other in its place is passed over.
pub const fn keyword(word: &'static [&'static str; 1]) -> Parameter {
    Kind::Keyword(word).named(word[0]).optional()
}

/// An optional argument of the game's that does nothing here.
pub const fn ignored(name: &'static str) -> Parameter {
    Kind::Ignored.named(name).optional()
}

/// The kind of the argument at `index`.
pub fn kind_at(parameters: &[Parameter], index: usize) -> Option<Kind> {
    let mut end = 0;
    for parameter in parameters {
        end += parameter.kind.width();
        if index < end || parameter.presence == Presence::Repeated {
            return Some(parameter.kind);
        }
    }
    None
}
