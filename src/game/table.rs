//! The form of a command table, which drives calls, help, completion and the manual alike.

use glam::Vec3;

use crate::{
    bsl::{Reply, Value, unknown_name},
    level::{check_numbers, objects::NO_SCRIPT_ID},
    sim::Keys,
};

pub type Outcome<T = ()> = Result<T, String>;

/// A command that acts on a `C`.
pub struct Command<C> {
    pub name: &'static str,
    /// Separated by spaces. `[` starts the optional ones, and `...` allows any number more.
    pub parameters: &'static str,
    pub help: &'static str,
    run: Run<C>,
}

enum Run<C> {
    Action(fn(&mut C, Arguments) -> Outcome),
    Query(fn(&mut C, Arguments) -> Outcome<Reply>),
}

pub const fn action<C>(
    name: &'static str,
    parameters: &'static str,
    help: &'static str,
    run: fn(&mut C, Arguments) -> Outcome,
) -> Command<C> {
    Command { name, parameters, help, run: Run::Action(run) }
}

/// A command that gives a value or can make its caller wait.
pub const fn query<C>(
    name: &'static str,
    parameters: &'static str,
    help: &'static str,
    run: fn(&mut C, Arguments) -> Outcome<Reply>,
) -> Command<C> {
    Command { name, parameters, help, run: Run::Query(run) }
}

/// Waits until `ready`, and then does `then`.
pub fn when(ready: bool, then: impl FnOnce() -> Outcome) -> Outcome<Reply> {
    if ready { then().map(|()| Reply::Value(Value::Void)) } else { Ok(Reply::Wait) }
}

impl<C> Command<C> {
    pub fn usage(&self) -> String {
        format!("{} {}", self.name, self.parameters).trim_end().to_owned()
    }

    pub fn parameter_names(&self) -> impl Iterator<Item = &'static str> {
        self.parameters.split_whitespace().map(|word| word.trim_matches(['[', ']']))
    }

    pub fn most_arguments(&self) -> usize {
        if self.parameters.contains("...") { usize::MAX } else { self.parameter_names().count() }
    }

    pub fn check_count(&self, count: usize) -> Outcome {
        let required =
            self.parameters.split_whitespace().take_while(|word| !word.starts_with('[')).count();
        if (required..=self.most_arguments()).contains(&count) {
            return Ok(());
        }
        Err(format!(
            "{} arguments; the form is `{}`",
            if count < required { "too few" } else { "too many" },
            self.usage()
        ))
    }

    pub fn call(&self, context: &mut C, values: &[Value]) -> Outcome<Reply> {
        self.check_count(values.len())?;
        let result = match self.run {
            Run::Action(run) => run(context, Arguments(values)).map(|()| Reply::Value(Value::Void)),
            Run::Query(run) => run(context, Arguments(values)),
        };
        result.map_err(|cause| format!("{}: {cause}", self.name))
    }
}

#[derive(Clone, Copy)]
pub struct Arguments<'a>(pub &'a [Value]);

impl<'a> Arguments<'a> {
    pub fn has(self, index: usize) -> bool {
        index < self.0.len()
    }

    pub fn value(self, index: usize) -> Outcome<&'a Value> {
        self.0.get(index).ok_or_else(|| format!("argument {} is missing", index + 1))
    }

    /// The arguments from `index` on.
    pub fn rest(self, index: usize) -> Self {
        Self(self.0.get(index..).unwrap_or_default())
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
        Ok(self.value(index)?.to_string())
    }

    pub fn int(self, index: usize) -> Outcome<i32> {
        Ok(self.value(index)?.number()? as i32)
    }

    pub fn count(self, index: usize) -> Outcome<u32> {
        let number = self.int(index)?;
        u32::try_from(number).map_err(|_| format!("{number} is negative"))
    }

    pub fn script_id(self, index: usize) -> Outcome<u16> {
        let id = u16::try_from(self.int(index)?).ok().filter(|&id| id != NO_SCRIPT_ID);
        id.ok_or_else(|| "a script id is from 0 to 65534".into())
    }

    pub fn bool(self, index: usize) -> Outcome<bool> {
        self.value(index)?.is_true()
    }

    pub fn float(self, index: usize) -> Outcome<f32> {
        let number = self.value(index)?.number()? as f32;
        check_numbers(&format!("argument {}", index + 1), &[number]).map(|()| number)
    }

    pub fn positive(self, index: usize) -> Outcome<f32> {
        let number = self.float(index)?;
        if number > 0.0 {
            Ok(number)
        } else {
            Err(format!("argument {} must be more than 0, not {number}", index + 1))
        }
    }

    /// Three arguments.
    pub fn vector(self, index: usize) -> Outcome<Vec3> {
        Ok(Vec3::new(self.float(index)?, self.float(index + 1)?, self.float(index + 2)?))
    }

    /// One of a fixed set of words, in any letter case.
    pub fn choice(self, index: usize, words: &[&str]) -> Outcome<usize> {
        let word = self.text(index)?;
        let found = words.iter().position(|known| known.eq_ignore_ascii_case(&word));
        found.ok_or_else(|| format!("`{word}` is not one of: {}", words.join(", ")))
    }

    /// Whether `word` stands at `index` or later.
    pub fn mentions(self, index: usize, word: &str) -> bool {
        self.rest(index).0.iter().any(|value| value.to_string().eq_ignore_ascii_case(word))
    }
}

/// An action of `key_config.txt`, in any letter case.
pub fn keys_named(name: &str) -> Outcome<Keys> {
    Keys::action(name).ok_or_else(|| unknown_name("action", name, Keys::all().action_names()))
}
