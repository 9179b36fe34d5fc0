//! Lines that run here but are reported to go wrong in the game.

use std::collections::BTreeSet;

use crate::{
    bsl::{Diagnostic, Operand, Program, Purpose, Type},
    level::Level,
};

/// Where a trigger volume's function compares the name that it was given with some text. One modder
/// reports that this is always false. That is too little to reproduce it by.
pub fn name_comparisons(level: &Level, program: &Program) -> Vec<Diagnostic> {
    let assigned = program.uses().filter(|(_, used)| &*used.name == "trigvolume_setscript");
    let assigned =
        assigned.filter_map(|(_, used)| Some(used.arguments.get(1)?.as_ref()?.to_string()));
    let placed = level.volumes.iter().flat_map(|volume| volume.scripts.clone());
    let names: BTreeSet<String> = placed.chain(assigned).collect();
    let handlers = names.iter().filter_map(|name| program.functions.get(name.as_str()));

    let mut faults = Vec::new();
    for handler in handlers
        .filter(|handler| handler.locals[..handler.parameters].first() == Some(&Type::String))
    {
        for read in handler.reads() {
            if let (Operand::Local(0), Purpose::ComparedWith(_)) = (read.operand, read.purpose) {
                let message = "this test may fail in the game, where the name that a trigger volume passes is reported never to equal any text; `chr_is_player` can tell the player";
                faults.push(handler.problem(read.span, message.into()));
            }
        }
    }
    faults
}
