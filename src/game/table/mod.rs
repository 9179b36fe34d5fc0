//! The form of a command table. Calls, help, completion, `check` and the manual all follow from it.

mod arguments;
mod kind;
pub mod parameters;

use self::parameters::Presence;
pub use self::{arguments::Arguments, kind::Kind, parameters::Parameter};
use crate::{
    bsl::{Reply, Value, unknown_name},
    sim::Keys,
};

pub type Outcome<T = ()> = Result<T, String>;

/// A command that acts on a `C`.
pub struct Command<C> {
    pub name: &'static str,
    /// The required ones come first, and only the last may be repeated.
    pub parameters: &'static [Parameter],
    pub help: &'static str,
    pub effect: Effect,
    run: Run<C>,
}

/// What a command does to the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// It only prints or gives a value, and never waits.
    Reads,
    Changes,
    /// It sets up the scene of props, and so is wanted again after a reload.
    #[cfg_attr(not(feature = "props"), allow(dead_code))]
    Builds,
}

enum Run<C> {
    Action(fn(&mut C, Arguments) -> Outcome),
    Query(fn(&mut C, Arguments) -> Outcome<Reply>),
}

pub const fn action<C>(
    name: &'static str,
    parameters: &'static [Parameter],
    help: &'static str,
    run: fn(&mut C, Arguments) -> Outcome,
) -> Command<C> {
    Command { name, parameters, help, effect: Effect::Changes, run: Run::Action(run) }
}

/// A command that gives a value or can make its caller wait.
pub const fn query<C>(
    name: &'static str,
    parameters: &'static [Parameter],
    help: &'static str,
    run: fn(&mut C, Arguments) -> Outcome<Reply>,
) -> Command<C> {
    Command { name, parameters, help, effect: Effect::Changes, run: Run::Query(run) }
}

/// An action that only prints.
pub const fn readout<C>(
    name: &'static str,
    parameters: &'static [Parameter],
    help: &'static str,
    run: fn(&mut C, Arguments) -> Outcome,
) -> Command<C> {
    Command { effect: Effect::Reads, ..action(name, parameters, help, run) }
}

/// A query that only gives a value.
pub const fn lookup<C>(
    name: &'static str,
    parameters: &'static [Parameter],
    help: &'static str,
    run: fn(&mut C, Arguments) -> Outcome<Reply>,
) -> Command<C> {
    Command { effect: Effect::Reads, ..query(name, parameters, help, run) }
}

/// An action that sets up the scene of props.
#[cfg(feature = "props")]
pub const fn builder<C>(
    name: &'static str,
    parameters: &'static [Parameter],
    help: &'static str,
    run: fn(&mut C, Arguments) -> Outcome,
) -> Command<C> {
    Command { effect: Effect::Builds, ..action(name, parameters, help, run) }
}

/// Waits until `ready`, and then does `then`.
pub fn when(ready: bool, then: impl FnOnce() -> Outcome) -> Outcome<Reply> {
    if !ready {
        return Ok(Reply::Wait);
    }
    then()?;
    Ok(Reply::Value(Value::Void))
}

/// Waits until `ready`. `stall` says why that is not going to come by itself, if it is not.
pub fn until(ready: bool, stall: impl FnOnce() -> Option<String>) -> Reply {
    if ready { Reply::Value(Value::Void) } else { stall().map_or(Reply::Wait, Reply::Stall) }
}

impl<C> Command<C> {
    /// As in `chr_location INDEX [X Y Z]`.
    pub fn usage(&self) -> String {
        let mut required = vec![self.name.to_owned()];
        let mut optional = Vec::new();
        for parameter in self.parameters {
            match parameter.presence {
                Presence::Required => required.push(parameter.name.to_owned()),
                Presence::Optional => optional.push(parameter.name.to_owned()),
                Presence::Repeated => optional.push(format!("{}...", parameter.name)),
            }
        }
        if optional.is_empty() {
            return required.join(" ");
        }
        format!("{} [{}]", required.join(" "), optional.join(" "))
    }

    /// The kind of the argument at `index`, if the command takes that many.
    pub fn kind_at(&self, index: usize) -> Option<Kind> {
        parameters::kind_at(self.parameters, index)
    }

    /// What to say of a word in the place of a keyword that is none of the command's.
    pub fn stray_word(&self, index: usize, value: &Value) -> Option<String> {
        let (Kind::Keyword(expected), Value::Text(word)) = (self.kind_at(index)?, value) else {
            return None;
        };
        let is_known = |parameter: &Parameter| matches!(parameter.kind, Kind::Keyword(words) if words.iter().any(|it| it.eq_ignore_ascii_case(word)));
        (!self.parameters.iter().any(is_known))
            .then(|| format!("{}: {}", self.name, unknown_name("word", word, expected)))
    }

    pub fn most_arguments(&self) -> usize {
        match self.parameters.last() {
            Some(last) if last.presence == Presence::Repeated => usize::MAX,
            _ => self.parameters.iter().map(|parameter| parameter.kind.width()).sum(),
        }
    }

    pub fn check_count(&self, count: usize) -> Outcome {
        let wrong = |how| Err(format!("{how} arguments; the form is `{}`", self.usage()));
        if count > self.most_arguments() {
            return wrong("too many");
        }
        let mut start = 0;
        for parameter in self.parameters {
            let end = start + parameter.kind.width();
            let is_wanted = parameter.presence == Presence::Required || count > start;
            if is_wanted && count < end {
                return wrong("too few");
            }
            start = end;
        }
        Ok(())
    }

    /// Checks the arguments against the parameters, and then runs the command.
    pub fn call(&self, context: &mut C, values: &[Value]) -> Outcome<Reply> {
        self.check_count(values.len())?;
        let arguments = Arguments::new(values, self.parameters);
        let named = |cause| format!("{}: {cause}", self.name);
        arguments.check().map_err(named)?;
        let reply = match self.run {
            Run::Action(run) => run(context, arguments).map(|()| Reply::Value(Value::Void)),
            Run::Query(run) => run(context, arguments),
        };
        reply.map_err(named)
    }

    /// A console line that makes this call with exactly these values.
    pub fn line(&self, values: &[Value]) -> Outcome<String> {
        let mut words = vec![self.name.to_owned()];
        for value in values {
            words.push(value.to_source()?);
        }
        Ok(words.join(" "))
    }
}

/// An action of `key_config.txt`, in any letter case.
pub fn keys_named(name: &str) -> Outcome<Keys> {
    Keys::action(name).ok_or_else(|| unknown_name("action", name, Keys::all().action_names()))
}
