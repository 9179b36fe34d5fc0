//! How a command's handler reads what it was given.

use glam::Vec3;

use super::{
    Kind, Outcome, Parameter,
    kind::{Form, position_among},
    parameters::kind_at,
};
use crate::{
    bsl::Value,
    document::edit::Ids,
    level::{Level, check_numbers, objects::NO_SCRIPT_ID},
};

/// In a debug build, reading one as another type than its command declares is a panic.
#[derive(Clone, Copy)]
pub struct Arguments<'a>(pub &'a [Value], Declared);

#[derive(Clone, Copy)]
struct Declared {
    parameters: &'static [Parameter],
    /// How many arguments [`Arguments::rest`] has left behind.
    skipped: usize,
}

impl<'a> Arguments<'a> {
    pub(super) fn new(values: &'a [Value], parameters: &'static [Parameter]) -> Self {
        Self(values, Declared { parameters, skipped: 0 })
    }

    /// Whether each is of its declared type.
    pub(super) fn check(self) -> Outcome {
        for (index, value) in self.0.iter().enumerate() {
            if let Some(kind) = self.kind(index) {
                kind.check(value)?;
            }
        }
        Ok(())
    }

    fn kind(self, index: usize) -> Option<Kind> {
        kind_at(self.1.parameters, self.1.skipped + index)
    }

    /// Its number as the user counts them.
    fn ordinal(self, index: usize) -> usize {
        self.1.skipped + index + 1
    }

    #[track_caller]
    fn read_as(self, index: usize, form: Form) -> Outcome<&'a Value> {
        let kind = self.kind(index);
        debug_assert!(
            kind.is_some_and(|kind| [form, Form::Any].contains(&kind.form())),
            "argument {} is declared as {kind:?}, but read as {form:?}",
            self.ordinal(index)
        );
        self.value(index)
    }

    pub fn has(self, index: usize) -> bool {
        index < self.0.len()
    }

    pub fn value(self, index: usize) -> Outcome<&'a Value> {
        self.0.get(index).ok_or_else(|| format!("argument {} is missing", self.ordinal(index)))
    }

    /// The arguments from `index` on.
    pub fn rest(self, index: usize) -> Self {
        let declared = Declared { skipped: self.1.skipped + index, ..self.1 };
        Self(self.0.get(index..).unwrap_or_default(), declared)
    }

    /// Reads an optional argument.
    pub fn optional<T>(
        self,
        index: usize,
        read: fn(Self, usize) -> Outcome<T>,
    ) -> Outcome<Option<T>> {
        self.has(index).then(|| read(self, index)).transpose()
    }

    pub fn text(self, index: usize) -> Outcome<String> {
        Ok(self.read_as(index, Form::Text)?.to_string())
    }

    pub fn int(self, index: usize) -> Outcome<i32> {
        Ok(self.read_as(index, Form::Integer)?.number()? as i32)
    }

    /// A negative one has been refused already.
    pub fn count(self, index: usize) -> Outcome<u32> {
        Ok((self.read_as(index, Form::Count)?.number()? as i32).max(0) as u32)
    }

    pub fn script_id(self, index: usize) -> Outcome<u16> {
        let id = u16::try_from(self.int(index)?).ok().filter(|&id| id != NO_SCRIPT_ID);
        id.ok_or_else(|| "a script id is from 0 to 65534".into())
    }

    pub fn ids(self, index: usize, level: &Level) -> Outcome<Ids> {
        match self.value(index)? {
            Value::Text(text) => Ids::parse(text, level),
            _ => self.script_id(index).map(Ids::from),
        }
    }

    pub fn bool(self, index: usize) -> Outcome<bool> {
        self.read_as(index, Form::Switch)?.is_true()
    }

    pub fn float(self, index: usize) -> Outcome<f32> {
        let number = self.read_as(index, Form::Number)?.number()? as f32;
        check_numbers(&format!("argument {}", self.ordinal(index)), &[number])?;
        Ok(number)
    }

    pub fn positive(self, index: usize) -> Outcome<f32> {
        let number = self.float(index)?;
        if number > 0.0 {
            Ok(number)
        } else {
            Err(format!("argument {} must be more than 0, not {number}", self.ordinal(index)))
        }
    }

    /// Three arguments.
    pub fn vector(self, index: usize) -> Outcome<Vec3> {
        Ok(Vec3::new(self.float(index)?, self.float(index + 1)?, self.float(index + 2)?))
    }

    /// Its place among the `words`, in any letter case.
    pub fn choice(self, index: usize, words: &[&str]) -> Outcome<usize> {
        debug_assert!(
            matches!(self.kind(index), Some(Kind::Choice(declared)) if declared == words),
            "argument {} is not declared as a choice of {words:?}",
            self.ordinal(index)
        );
        position_among(words, self.value(index)?)
    }

    /// Whether `word` stands at `index` or later.
    pub fn mentions(self, index: usize, word: &str) -> bool {
        debug_assert!(
            matches!(self.kind(index), Some(Kind::Keyword(words)) if words.contains(&word)),
            "argument {} is not declared with the keyword `{word}`",
            self.ordinal(index)
        );
        self.rest(index).0.iter().any(|value| value.to_string().eq_ignore_ascii_case(word))
    }
}
