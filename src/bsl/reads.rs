//! What each value in a function is wanted for, worked out without running it.

use std::ops::Range;

use super::{
    Function, Type,
    code::{Op, Operator},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand<'a> {
    /// A variable if there is one of this name, and otherwise text.
    Word(&'a str),
    Local(usize),
    Constant(Type),
    /// Of a call or an operator.
    Result,
}

#[derive(Clone, Copy, Debug)]
pub enum Purpose<'a> {
    As(Type),
    StoredIn(&'a str),
    Argument { function: &'a str, index: usize },
    ComparedWith(Operand<'a>),
}

pub struct Read<'a> {
    pub operand: Operand<'a>,
    pub span: Range<usize>,
    pub purpose: Purpose<'a>,
}

#[derive(Default)]
struct Scan<'a> {
    stack: Vec<(Operand<'a>, Range<usize>)>,
    reads: Vec<Read<'a>>,
}

impl Function {
    /// No expression holds a jump, so one pass in order sees what each takes from the stack.
    pub fn reads(&self) -> Vec<Read<'_>> {
        let (mut scan, number) = (Scan::default(), Purpose::As(Type::Float));
        for instruction in &self.code {
            match &instruction.op {
                Op::Push(_) | Op::Local(_) | Op::Word(_) | Op::Jump(_) => {}
                Op::Pop => scan.take([Purpose::As(Type::Void)]),
                Op::SetLocal(slot) => scan.take([Purpose::As(self.locals[*slot])]),
                Op::SetGlobal(name) => scan.take([Purpose::StoredIn(name)]),
                Op::Return => scan.take([Purpose::As(self.returns)]),
                Op::JumpUnless(_) | Op::Not => scan.take([number]),
                Op::Binary(Operator::Or | Operator::And | Operator::Add | Operator::Subtract) => {
                    scan.take([number; 2])
                }
                Op::Binary(_) => scan.compare(),
                Op::Call { name, arguments } => scan.pass(name, *arguments),
                Op::Fork { call, arguments } => scan.pass(call.callee(), *arguments),
                Op::Schedule { call, arguments } => {
                    scan.take([Purpose::Argument { function: "sleep", index: 0 }; 3]);
                    scan.pass(call.callee(), *arguments);
                }
            }
            let result = match &instruction.op {
                Op::Push(value) => Operand::Constant(value.kind()),
                Op::Local(slot) => Operand::Local(*slot),
                Op::Word(word) => Operand::Word(word),
                Op::Not | Op::Binary(_) | Op::Call { .. } => Operand::Result,
                _ => continue,
            };
            scan.stack.push((result, instruction.span.clone()));
        }
        scan.reads
    }

    /// Of the function that a `fork` or a `schedule` starts, which only makes a call.
    fn callee(&self) -> &str {
        match self.code.first().map(|instruction| &instruction.op) {
            Some(Op::Call { name, .. }) => name,
            _ => "",
        }
    }
}

impl<'a> Scan<'a> {
    /// Takes a value for each purpose, from the top down.
    fn take(&mut self, purposes: impl IntoIterator<Item = Purpose<'a>>) {
        for purpose in purposes {
            let taken = self.stack.pop();
            self.reads.extend(taken.map(|(operand, span)| Read { operand, span, purpose }));
        }
    }

    fn pass(&mut self, function: &'a str, count: usize) {
        self.take((0..count).rev().map(|index| Purpose::Argument { function, index }));
    }

    fn compare(&mut self) {
        if let Some(&[(left, _), (right, _)]) = self.stack.last_chunk() {
            self.take([left, right].map(Purpose::ComparedWith));
        }
    }
}
