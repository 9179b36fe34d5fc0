//! Findings from reading the scripts, without running them.

mod census;
mod flow;
mod references;
mod variables;

pub use self::{
    census::Census,
    references::{called_by_level, written_id},
};
use super::{Code, Finding, Severity};
use crate::{
    bsl::{Function, Program, Speller, Type, Use, UseKind, not_a_function, not_a_variable},
    game::{self, commands, script_faults},
    level::Level,
};

struct Checker<'a> {
    level: &'a Level,
    program: &'a Program,
    speller: Speller,
}

pub fn check(level: &Level, program: &Program) -> Vec<Finding> {
    let mut checker = Checker { level, program, speller: Speller::default() };
    let mut findings = Vec::new();
    for error in &program.errors {
        findings.push(Finding::new(Code::ScriptSyntax, error.brief()));
    }
    for fault in script_faults::name_comparisons(level, program) {
        findings.push(Finding::new(Code::ScriptNameCompare, fault.brief()));
    }
    for (function, used) in program.uses() {
        for finding in checker.check_use(used) {
            findings.push(placed(finding, function, used.span.start));
        }
    }
    for function in program.all_code() {
        findings.extend(checker.check_numbers(function));
    }
    findings.extend(checker.check_level());
    findings
}

/// Puts the file and the line in front of a finding's message.
fn placed(finding: Finding, function: &Function, offset: usize) -> Finding {
    Finding {
        message: format!("{}: {}", function.source.place(offset), finding.message),
        subject: Some(finding.message),
        ..finding
    }
}

impl Checker<'_> {
    /// `None` if neither the scripts nor the game have such a variable.
    fn variable_type(&self, name: &str) -> Option<Type> {
        self.program.globals.get(name).copied().or(game::variable_type(name))
    }

    fn unknown(&mut self, what: &'static str, name: &str) -> String {
        let built_in = game::names().chain(["sleep"]).map(|name| name as &str);
        self.speller.unknown(what, name, self.program.names().chain(built_in))
    }

    fn check_use(&mut self, used: &Use) -> Vec<Finding> {
        let name = &*used.name;
        let is_defined_function = self.program.functions.contains_key(name);
        let is_function = is_defined_function || game::is_function(name);
        let is_variable = self.variable_type(name).is_some();
        let value = used.arguments.first().cloned().flatten();
        let (code, message) = match used.kind {
            _ if game::is_ours(name) && !self.program.defines(name) => (
                Code::ScriptUnknownName,
                format!("`{name}` is onisim's own; the game does not have it"),
            ),
            _ if !is_function && !is_variable => {
                (Code::ScriptUnknownName, self.unknown("name", name))
            }
            UseKind::Assignment if !is_variable => {
                (Code::ScriptMisuse, not_a_variable(name, value))
            }
            UseKind::Call if !is_function && !used.arguments.is_empty() => {
                (Code::ScriptMisuse, not_a_function(name, value))
            }
            UseKind::Call if !is_defined_function => return self.check_call(used),
            _ => return Vec::new(),
        };
        vec![Finding::new(code, message)]
    }

    /// A call of one of the game's functions.
    fn check_call(&mut self, used: &Use) -> Vec<Finding> {
        let Some(command) = commands::find(&used.name) else { return Vec::new() };
        let mut findings = Vec::from_iter(flow::check_call(self.level, used));
        if let Err(problem) = command.check_count(used.arguments.len()) {
            let is_spare = used.arguments.len() > command.most_arguments();
            let finding = Finding::new(Code::ScriptArgumentCount, problem);
            findings.push(if is_spare { finding.severity(Severity::Note) } else { finding });
        }
        for index in 0..used.arguments.len() {
            findings.extend(self.check_argument(command, used, index));
        }
        findings
    }
}
