//! Text where a number is wanted. A word that is no variable is text, so this finds misspelt ones.

use super::{Checker, placed};
use crate::{
    bsl::{self, Function, Operand, Purpose, Type, Value},
    check::{Code, Finding},
    game::{commands, table::Kind},
};

impl Checker<'_> {
    pub(super) fn check_numbers(&mut self, function: &Function) -> Vec<Finding> {
        let mut findings = Vec::new();
        for read in function.reads() {
            let (code, cause) = match read.operand {
                Operand::Word(word) if self.is_misspelt(word, read.purpose, function) => {
                    (Code::ScriptUnknownName, self.unknown("variable", word))
                }
                Operand::Constant(Type::String) if self.wants_number(read.purpose, function) => {
                    (Code::ScriptMisuse, "what is in quotes is text".into())
                }
                _ => continue,
            };
            let finding = Finding::new(code, format!("a number is needed here: {cause}"));
            findings.push(placed(finding, function, read.span.start));
        }
        findings
    }

    fn is_misspelt(&self, word: &str, purpose: Purpose, function: &Function) -> bool {
        match purpose {
            _ if self.variable_type(word).is_some() => false,
            Purpose::Argument { function: "sleep", .. } => {
                bsl::ticks(&Value::Text(word.into())).is_err()
            }
            _ => self.wants_number(purpose, function),
        }
    }

    fn wants_number(&self, purpose: Purpose, function: &Function) -> bool {
        let wanted = match purpose {
            Purpose::As(kind) | Purpose::ComparedWith(Operand::Constant(kind)) => Some(kind),
            Purpose::StoredIn(name) | Purpose::ComparedWith(Operand::Word(name)) => {
                self.variable_type(name)
            }
            Purpose::ComparedWith(Operand::Local(slot)) => Some(function.locals[slot]),
            Purpose::ComparedWith(Operand::Result) => None,
            Purpose::Argument { function: name, index } => match self.program.functions.get(name) {
                Some(callee) => callee.locals[..callee.parameters].get(index).copied(),
                None => return self.is_number_for_command(purpose),
            },
        };
        matches!(wanted, Some(Type::Bool | Type::Int | Type::Float))
    }

    fn is_number_for_command(&self, purpose: Purpose) -> bool {
        let Purpose::Argument { function: name, index } = purpose else { return false };
        let command = commands::find(name).filter(|_| !self.program.functions.contains_key(name));
        command.and_then(|command| command.kind_at(index)).is_some_and(Kind::needs_number)
    }
}
