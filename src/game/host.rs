//! What scripts and console lines can reach, by name.

use super::{
    Game, commands, describe,
    message::Tone,
    table::Effect,
    unsimulated::{self, Unsimulated},
    variables,
};
use crate::bsl::{Diagnostic, Function, Host, Origin, Reply, Type, Value};

/// Whether a name is onisim's own, and so out of reach of level scripts.
pub fn is_ours(name: &str) -> bool {
    ["sim_", "fix_", "prop_"].iter().any(|prefix| name.starts_with(prefix))
}

/// Every built-in function and variable.
pub fn names() -> impl Iterator<Item = &'static str> {
    let working = commands::all()
        .map(|command| command.name)
        .chain(variables::all().map(|variable| variable.name));
    working.chain(unsimulated::names())
}

pub fn is_function(name: &str) -> bool {
    name == "sleep"
        || commands::find(name).is_some()
        || matches!(unsimulated::find(name), Some((_, Unsimulated::Function(_))))
}

/// `None` if the game has no such variable.
pub fn variable_type(name: &str) -> Option<Type> {
    match unsimulated::find(name) {
        Some((_, Unsimulated::Variable(kind))) => Some(kind),
        _ => variables::find(name).map(|variable| variable.kind()),
    }
}

/// Whether a console statement leaves the game as it is: it assigns nothing, starts no thread,
/// and calls only commands that read. A built-in variable's name alone only prints it.
///
/// This goes by the built-in names; [`crate::bsl::Program::is_called_by`] tells if a script hides one.
pub fn only_reads(statement: &Function) -> bool {
    let reads = |name: &str| match commands::find(name) {
        Some(command) => command.effect == Effect::Reads,
        None => variable_type(name).is_some(),
    };
    !statement.assigns_or_forks() && statement.uses.iter().all(|used| reads(&used.name))
}

fn console_only(name: &str) -> String {
    format!(
        "`{name}` is onisim's own, so a level script cannot use it; use the console or a .oniconsole file"
    )
}

impl Game {
    pub(super) fn not_simulated(&mut self, name: &str) {
        self.say_once(Tone::Note, format!("`{name}` is not simulated"));
    }
}

impl Host for Game {
    fn call(
        &mut self,
        name: &str,
        arguments: &[Value],
        origin: Origin,
    ) -> Option<Result<Reply, String>> {
        if is_ours(name) && origin == Origin::Script {
            return Some(Err(console_only(name)));
        }
        if let Some(command) = commands::find(name) {
            // Retail scripts pass spare ones to the game's functions.
            let most = if is_ours(name) { usize::MAX } else { command.most_arguments() };
            if arguments.len() > most {
                let form = command.usage();
                self.say_once(Tone::Note, format!("spare arguments to `{form}` are dropped"));
            }
            let arguments = &arguments[..arguments.len().min(most)];
            let reply = match command.effect {
                Effect::Builds => self.call_setup(command, arguments),
                Effect::Reads | Effect::Changes => command.call(self, arguments),
            };
            for (index, value) in arguments.iter().enumerate().filter(|_| reply.is_ok()) {
                if let Some(stray) = command.stray_word(index, value) {
                    self.say_once(Tone::Warning, format!("{stray}\nIt is passed over."));
                }
            }
            if command.effect != Effect::Reads {
                self.take_in_events();
            }
            return Some(reply);
        }
        let (_, Unsimulated::Function(returns)) = unsimulated::find(name)? else { return None };
        self.not_simulated(name);
        Some(Ok(Reply::Value(returns.zero())))
    }

    fn get(&mut self, name: &str) -> Option<Value> {
        if let Some(variable) = variables::find(name) {
            return Some(variable.get(self));
        }
        let (name, Unsimulated::Variable(kind)) = unsimulated::find(name)? else { return None };
        Some(self.inert.get(name, kind))
    }

    fn set(&mut self, name: &str, value: Value, origin: Origin) -> Option<Result<(), String>> {
        if is_ours(name) && origin == Origin::Script {
            return Some(Err(console_only(name)));
        }
        if let Some(variable) = variables::find(name) {
            let outcome = variable.set(self, &value);
            self.take_in_events();
            return Some(outcome.map_err(|cause| format!("{name}: {cause}")));
        }
        let (name, Unsimulated::Variable(kind)) = unsimulated::find(name)? else { return None };
        self.not_simulated(name);
        Some(self.inert.set(name, kind, &value))
    }

    fn has_function(&self, name: &str) -> bool {
        is_function(name)
    }

    fn names(&self) -> Vec<&'static str> {
        names().collect()
    }

    fn print(&mut self, line: String) {
        self.say(Tone::Output, line);
    }

    fn report_stall(&mut self, stall: &Diagnostic) {
        self.say_once(Tone::Note, describe::wait(stall));
    }

    fn report(&mut self, problem: Diagnostic) {
        match problem.source.origin {
            Origin::Console => self.say(Tone::Failure, problem.to_string()),
            // A loop can fail at one place thousands of times a tick, and laying each out is slow.
            Origin::Script => {
                let place =
                    format!("{}@{} {}", problem.source.name, problem.span.start, problem.message);
                if self.log.is_new_topic(place) {
                    self.say(Tone::ScriptError, problem.to_string())
                }
            }
        }
    }
}
