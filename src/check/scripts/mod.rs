//! Findings from reading the scripts, without running them.

mod references;
mod variables;

pub use self::references::called_by_level;
use super::{Code, Finding, Severity};
use crate::{
    bsl::{Function, Program, Use, UseKind, not_a_function, not_a_variable, unknown_name},
    game::{self, commands, script_faults},
    level::Level,
};

pub fn check(level: &Level, program: &Program) -> Vec<Finding> {
    let syntax = program.errors.iter().map(|error| Finding::new(Code::ScriptSyntax, error.brief()));
    let compares = script_faults::name_comparisons(level, program);
    let compares =
        compares.iter().map(|fault| Finding::new(Code::ScriptNameCompare, fault.brief()));
    let mut findings: Vec<Finding> = syntax.chain(compares).collect();
    for (function, used) in program.uses() {
        findings.extend(
            check_use(level, program, used).into_iter().map(placed(function, used.span.start)),
        );
    }
    findings.extend(program.all_code().flat_map(|function| variables::check(program, function)));
    findings.extend(references::check_level(level, program));
    findings
}

/// Puts the file and the line in front of a finding's message.
fn placed(function: &Function, offset: usize) -> impl Fn(Finding) -> Finding {
    move |finding| Finding {
        message: format!("{}: {}", function.source.place(offset), finding.message),
        ..finding
    }
}

fn unknown(what: &str, name: &str, program: &Program) -> String {
    unknown_name(
        what,
        name,
        program.names().chain(game::names().chain(["sleep"]).map(|name| name as &str)),
    )
}

fn check_use(level: &Level, program: &Program, used: &Use) -> Vec<Finding> {
    let name = &*used.name;
    let is_function = program.functions.contains_key(name) || game::is_function(name);
    let is_variable = program.globals.contains_key(name) || game::variable_type(name).is_some();
    let value = used.arguments.first().cloned().flatten();
    let problem = match used.kind {
        _ if game::is_ours(name) && !program.names().any(|defined| defined == name) => (
            Code::ScriptUnknownName,
            format!("`{name}` is onisim's own; the game does not have it"),
        ),
        _ if !is_function && !is_variable => {
            (Code::ScriptUnknownName, unknown("name", name, program))
        }
        UseKind::Assignment if !is_variable => (Code::ScriptMisuse, not_a_variable(name, value)),
        UseKind::Call if !is_function && !used.arguments.is_empty() => {
            (Code::ScriptMisuse, not_a_function(name, value))
        }
        UseKind::Call if !program.functions.contains_key(name) => {
            return check_call(level, program, used);
        }
        _ => return Vec::new(),
    };
    vec![Finding::new(problem.0, problem.1)]
}

/// A call of one of the game's functions.
fn check_call(level: &Level, program: &Program, used: &Use) -> Vec<Finding> {
    let mut findings = Vec::new();
    if let Some(command) = commands::find(&used.name) {
        if let Err(problem) = command.check_count(used.arguments.len()) {
            let is_spare = used.arguments.len() > command.most_arguments();
            let finding = Finding::new(Code::ScriptArgumentCount, problem);
            findings.push(if is_spare { finding.severity(Severity::Note) } else { finding });
        }
        findings.extend(references::check_arguments(level, program, used, command));
    }
    findings.extend(references::check_fixture(level, used));
    findings
}
