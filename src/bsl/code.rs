//! Compiled scripts.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use super::{Diagnostic, ErrorKind, Source, Type, Value, parser};

#[derive(Clone, Debug)]
pub enum Op {
    Push(Value),
    Pop,
    Local(usize),
    SetLocal(usize),
    /// A global's value if there is one of this name, or else the word as text.
    Word(Arc<str>),
    SetGlobal(Arc<str>),
    Call {
        name: Arc<str>,
        arguments: usize,
    },
    /// Starts a thread on a function that only makes the call.
    Fork {
        call: Arc<Function>,
        arguments: usize,
    },
    /// The same, with the delay, the count and the interval on top of the arguments.
    Schedule {
        call: Arc<Function>,
        arguments: usize,
    },
    Not,
    Binary(Operator),
    Jump(usize),
    JumpUnless(usize),
    Return,
}

#[derive(Clone, Copy, Debug)]
pub enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    Greater,
    AtMost,
    AtLeast,
    Add,
    Subtract,
}

#[derive(Clone, Debug)]
pub struct Instruction {
    pub op: Op,
    pub span: Range<usize>,
    /// Where to go on if it fails: the end of its statement.
    pub recovery: usize,
}

/// A script function, a file's global declarations, or one statement of a console line.
#[derive(Debug)]
pub struct Function {
    /// No other function has it, in any program. It is for telling threads apart, and orders nothing.
    pub(super) serial: u64,
    pub source: Arc<Source>,
    pub span: Range<usize>,
    pub returns: Type,
    pub parameters: usize,
    /// The parameters come first.
    pub locals: Vec<Type>,
    pub code: Vec<Instruction>,
    pub uses: Vec<Use>,
}

/// A call or an assignment as written, for those who read scripts without running them.
#[derive(Clone, Debug)]
pub struct Use {
    pub kind: UseKind,
    pub name: Arc<str>,
    pub span: Range<usize>,
    /// `None` for one that must be worked out. A bare word is text.
    pub arguments: Vec<Option<Value>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UseKind {
    Call,
    Assignment,
}

impl Function {
    pub fn new(source: Arc<Source>) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Self {
            serial: MADE.fetch_add(1, Ordering::Relaxed),
            source,
            span: 0..0,
            returns: Type::Void,
            parameters: 0,
            locals: Vec::new(),
            code: Vec::new(),
            uses: Vec::new(),
        }
    }

    pub fn text(&self) -> &str {
        self.source.text.get(self.span.clone()).unwrap_or_default().trim()
    }

    /// The call that a console statement consists of, if it is no more than that.
    pub fn only_call(&self) -> Option<&Use> {
        self.uses
            .last()
            .filter(|used| used.kind == UseKind::Call && used.span.start == self.span.start)
    }

    /// Whether it assigns to a variable or starts a thread, leaving aside what it calls.
    pub fn assigns_or_forks(&self) -> bool {
        self.code.iter().any(|Instruction { op, .. }| {
            matches!(op, Op::SetLocal(_) | Op::SetGlobal(_) | Op::Fork { .. } | Op::Schedule { .. })
        })
    }

    pub fn problem(&self, span: Range<usize>, message: String) -> Diagnostic {
        Diagnostic { source: self.source.clone(), span, kind: ErrorKind::Runtime, message }
    }
}

/// All of a level's script files, which form one namespace.
#[derive(Debug, Default)]
pub struct Program {
    pub functions: BTreeMap<Arc<str>, Arc<Function>>,
    pub globals: BTreeMap<Arc<str>, Type>,
    /// For each file, the code that gives its globals their first values.
    pub initialisers: Vec<Arc<Function>>,
    pub errors: Vec<Diagnostic>,
}

impl Program {
    /// Where two files define a name, the later one wins. As in the game, a syntax error
    /// abandons the rest of its file.
    pub fn compile(sources: impl IntoIterator<Item = Arc<Source>>) -> Self {
        let mut program = Self::default();
        for source in sources {
            parser::parse_file(source, &mut program);
        }
        program
    }

    /// The first syntax error that `old` did not have, even on another line of the same file.
    pub fn first_new_error(&self, old: &Program) -> Option<&Diagnostic> {
        let known = BTreeSet::from_iter(old.errors.iter().map(Diagnostic::identity));
        self.errors.iter().find(|error| !known.contains(&error.identity()))
    }

    pub fn all_code(&self) -> impl Iterator<Item = &Function> {
        self.initialisers.iter().chain(self.functions.values()).map(|function| &**function)
    }

    pub fn uses(&self) -> impl Iterator<Item = (&Function, &Use)> {
        self.all_code().flat_map(|function| function.uses.iter().map(move |used| (function, used)))
    }

    /// Each file, whether or not it compiles.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.initialisers.iter().map(|initialiser| &*initialiser.source)
    }

    pub fn defines(&self, name: &str) -> bool {
        self.functions.contains_key(name) || self.globals.contains_key(name)
    }

    /// Whether a statement calls one of these functions. They hide built-ins of the same name.
    pub fn is_called_by(&self, statement: &Function) -> bool {
        statement.uses.iter().any(|used| self.functions.contains_key(&used.name))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.functions.keys().chain(self.globals.keys()).map(|name| &**name)
    }
}
