//! BSL, Oni's script language. It is compiled to a few stack operations, so that a running thread
//! is plain data that can be cloned and rewound. The game is reached only through [`Host`].

mod code;
mod diagnostic;
mod hints;
mod interpreter;
mod lexer;
mod parser;
mod reads;
mod spelling;
mod threads;
mod value;

#[cfg(test)]
mod tests;

pub use code::{Function, Program, Use, UseKind};
pub use diagnostic::{Diagnostic, ErrorKind, Source};
pub use hints::{not_a_function, not_a_variable, unknown_name};
pub use interpreter::ticks;
pub use lexer::quoted;
pub use parser::parse_line;
pub use reads::{Operand, Purpose};
pub use spelling::Speller;
pub use threads::{Scripts, ThreadId};
pub use value::{Type, Value};

/// What a built-in answers.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Value(Value),
    /// Hold up the calling thread, and ask again on the next tick.
    Wait,
    /// The same, for what is not going to happen by itself. The text says what, and how to go on.
    Stall(String),
}

/// Where the code that is running was written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Script,
    Console,
}

/// The built-in functions and variables. `None` means that there is none of that name.
pub trait Host {
    fn call(
        &mut self,
        name: &str,
        arguments: &[Value],
        origin: Origin,
    ) -> Option<Result<Reply, String>>;
    fn get(&mut self, name: &str) -> Option<Value>;
    fn set(&mut self, name: &str, value: Value, origin: Origin) -> Option<Result<(), String>>;
    fn has_function(&self, name: &str) -> bool;
    /// Every name, for suggesting a spelling.
    fn names(&self) -> Vec<&'static str>;
    fn print(&mut self, line: String);
    fn report(&mut self, problem: Diagnostic);
    /// A thread has begun a wait that was answered with [`Reply::Stall`].
    fn report_stall(&mut self, stall: &Diagnostic);
}
