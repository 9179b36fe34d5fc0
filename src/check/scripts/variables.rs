//! Misspelt variables. A word that is no variable is text, so it shows only where a number is wanted.

use super::{placed, unknown};
use crate::{
    bsl::{self, Function, Operand, Program, Purpose, Type, Value},
    check::{Code, Finding},
    game::{self, commands},
};

/// The parameters of the game's functions that take nothing but a number, by their names in `help`.
const NUMERIC_PARAMETERS: &str = "AMOUNT B DEGREES DEGREES_PER_TICK FIRST FLAG G HOLSTER ID LAST ON POINTS R SCRIPT_ID SECONDS STOP_DEGREES TICKS X Y Z";

pub fn check(program: &Program, function: &Function) -> Vec<Finding> {
    let type_of = |name: &str| program.globals.get(name).copied().or(game::variable_type(name));
    let is_number = |kind: Option<Type>| matches!(kind, Some(Type::Bool | Type::Int | Type::Float));
    let wants_number = |word: &str, purpose| match purpose {
        Purpose::As(kind) | Purpose::ComparedWith(Operand::Constant(kind)) => is_number(Some(kind)),
        Purpose::StoredIn(name) | Purpose::ComparedWith(Operand::Word(name)) => {
            is_number(type_of(name))
        }
        Purpose::ComparedWith(Operand::Local(slot)) => is_number(Some(function.locals[slot])),
        Purpose::ComparedWith(Operand::Result) => false,
        Purpose::Argument { function: "sleep", .. } => {
            bsl::ticks(&Value::Text(word.into())).is_err()
        }
        Purpose::Argument { function: name, index } => match program.functions.get(name) {
            Some(callee) => is_number(callee.locals[..callee.parameters].get(index).copied()),
            None => takes_number(name, index),
        },
    };
    let misspelt = function.reads().into_iter().filter_map(|read| match read.operand {
        Operand::Word(word) if type_of(word).is_none() && wants_number(word, read.purpose) => {
            let message =
                format!("a number is needed here: {}", unknown("variable", word, program));
            Some(placed(function, read.span.start)(Finding::new(Code::ScriptUnknownName, message)))
        }
        _ => None,
    });
    misspelt.collect()
}

fn takes_number(name: &str, index: usize) -> bool {
    let parameter = commands::find(name).and_then(|command| command.parameter_names().nth(index));
    NUMERIC_PARAMETERS.split(' ').any(|numeric| Some(numeric) == parameter)
}
