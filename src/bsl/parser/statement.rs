//! Blocks and statements.

use std::sync::Arc;

use super::{OPEN, Parsed, Parser};
use crate::bsl::{
    ErrorKind, Function, Use, UseKind, Value,
    code::{Instruction, Op},
    lexer::{Kind, Token},
};

impl<'a> Parser<'a> {
    pub(super) fn block(&mut self) -> Parsed {
        let opening = self.peek().span.clone();
        self.expect("{", "to open the body")?;
        while self.skip_separators() != Kind::End {
            if self.accept("}") {
                return Ok(());
            }
            if self.peek().text == "func" {
                break;
            }
            self.statement()?;
        }
        Err(self.error_at(opening, ErrorKind::UnclosedBlock, "this `{` is never closed"))
    }

    pub(super) fn close_statement(&mut self, first: usize) {
        let end = self.function.code.len();
        for instruction in &mut self.function.code[first..] {
            instruction.recovery = instruction.recovery.min(end);
        }
    }

    pub(super) fn statement(&mut self) -> Parsed {
        let first = self.function.code.len();
        self.nested(Self::any_statement)?;
        self.close_statement(first);
        Ok(())
    }

    fn any_statement(&mut self) -> Parsed {
        match self.peek().text {
            "{" => self.block(),
            "if" => self.condition(),
            "var" => self.local_declaration(),
            word @ ("for" | "iterate" | "while") => {
                let message = format!("BSL has no working `{word}`; use `schedule … repeat`");
                Err(self.error(ErrorKind::Unsupported, message))
            }
            _ => {
                self.simple_statement()?;
                if !self.at_statement_end() {
                    return Err(self.expected("the end of the statement"));
                }
                Ok(())
            }
        }
    }

    pub(super) fn at_statement_end(&self) -> bool {
        matches!(self.peek().text, "" | "\n" | ";" | "}" | "else")
    }

    fn simple_statement(&mut self) -> Parsed {
        let name = self.name("a statement")?;
        match name.text {
            "else" => {
                return Err(self.error_at(
                    name.span,
                    ErrorKind::Unexpected,
                    "this `else` has no `if`",
                ));
            }
            "return" => {
                if self.at_statement_end() {
                    self.emit(Op::Push(Value::Void), name.span.clone());
                } else {
                    self.expression()?;
                }
                self.emit(Op::Return, name.span);
            }
            "fork" | "schedule" => self.start_thread(name)?,
            _ if self.peek().text == "=" => self.assignment(name)?,
            _ if matches!(self.peek().text, "++" | "+=" | "-=" | "==") => {
                return Err(self.expected("a statement"));
            }
            _ => {
                let arguments = self.arguments(&name, &[])?;
                self.emit(Op::Call { name: name.text.into(), arguments }, name.span.clone());
                self.emit(Op::Pop, name.span);
            }
        }
        Ok(())
    }

    fn assignment(&mut self, name: Token<'a>) -> Parsed {
        self.take();
        let value = self.expression()?;
        if let Some(slot) = self.local(name.text) {
            self.emit(Op::SetLocal(slot), name.span);
            return Ok(());
        }
        self.function.uses.push(Use {
            kind: UseKind::Assignment,
            name: name.text.into(),
            span: name.span.clone(),
            arguments: vec![value],
        });
        self.emit(Op::SetGlobal(name.text.into()), name.span);
        Ok(())
    }

    fn start_thread(&mut self, keyword: Token<'a>) -> Parsed {
        let scheduled = keyword.text == "schedule";
        let name = self.name("the function to call")?;
        let arguments = self.arguments(&name, if scheduled { &["at", "repeat"] } else { &[] })?;
        let code = vec![Instruction {
            op: Op::Call { name: name.text.into(), arguments },
            span: name.span,
            recovery: 1,
        }];
        let call = Arc::new(Function { code, ..Function::new(self.source.clone()) });
        if !scheduled {
            self.emit(Op::Fork { call, arguments }, keyword.span);
            return Ok(());
        }
        if !matches!(self.peek().text, "at" | "repeat") {
            return Err(self.expected("`at` or `repeat`"));
        }
        for (word, absent) in [("at", 0), ("repeat", 1), ("every", 1)] {
            if self.accept(word) {
                self.expression()?;
            } else {
                self.emit(Op::Push(Value::Int(absent)), keyword.span.clone());
            }
        }
        self.emit(Op::Schedule { call, arguments }, keyword.span);
        Ok(())
    }

    /// An `else if` chain is a loop here, so that its length is not limited by the nesting.
    fn condition(&mut self) -> Parsed {
        let mut exits = Vec::new();
        loop {
            let keyword = self.take().span;
            if self.peek().text != "(" {
                return Err(self.expected("`(` round the condition"));
            }
            self.expression()?;
            let test = self.emit(Op::JumpUnless(OPEN), keyword.clone());
            self.skip_line_ends();
            self.statement()?;

            let after_body = self.next;
            self.skip_separators();
            let has_else = self.accept("else");
            if has_else {
                exits.push(self.emit(Op::Jump(OPEN), keyword));
                self.skip_line_ends();
            } else {
                self.next = after_body;
            }
            self.function.code[test].op = Op::JumpUnless(self.function.code.len());
            if has_else && self.peek().text == "if" {
                continue;
            }
            if has_else {
                self.statement()?;
            }
            let end = self.function.code.len();
            for exit in exits {
                self.function.code[exit].op = Op::Jump(end);
            }
            return Ok(());
        }
    }
}
