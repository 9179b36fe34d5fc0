//! Functions, their parameters, and variables.

use std::sync::Arc;

use super::{Parsed, Parser};
use crate::bsl::{
    ErrorKind, Function, Program, Type,
    code::Op,
    lexer::{Kind, Token},
    unknown_name,
};

/// A function's parameters and variables.
const LOCAL_LIMIT: usize = 256;

impl<'a> Parser<'a> {
    /// A function or a global. The code that gives a global its value is added to `initialiser`.
    pub(super) fn top_level(
        &mut self,
        program: &mut Program,
        initialiser: &mut Function,
    ) -> Parsed {
        match self.peek().text {
            "func" => {
                let (name, function) = self.function_definition()?;
                program.functions.insert(name.into(), function);
                Ok(())
            }
            "var" => {
                std::mem::swap(&mut self.function, initialiser);
                let declared = self.global(program);
                std::mem::swap(&mut self.function, initialiser);
                declared
            }
            other if self.peek().kind == Kind::Word => {
                let message = unknown_name("declaration", other, ["func", "var"]);
                Err(self.error(ErrorKind::Unexpected, message))
            }
            _ => Err(self.expected("`func` or `var`")),
        }
    }

    fn optional_type(&mut self) -> Option<Type> {
        let kind = self.peek().text.parse().ok()?;
        self.take();
        self.skip_line_ends();
        Some(kind)
    }

    fn typed_name(&mut self) -> Parsed<(Type, Token<'a>)> {
        let kind = self.optional_type().filter(|&kind| kind != Type::Void);
        let kind = kind.ok_or_else(|| self.expected("`bool`, `int`, `float` or `string`"))?;
        Ok((kind, self.name("a name")?))
    }

    fn function_definition(&mut self) -> Parsed<(&'a str, Arc<Function>)> {
        let start = self.take().span.start;
        // A header may break between any two of its words.
        self.skip_line_ends();
        self.function.returns = self.optional_type().unwrap_or(Type::Void);
        let name = self.name("the function's name")?.text;
        self.skip_line_ends();
        if self.accept("(") {
            self.skip_line_ends();
            self.accept("void");
            self.skip_line_ends();
            while !self.accept(")") {
                let (kind, parameter) = self.typed_name()?;
                self.declare_local(kind, parameter.text)?;
                self.skip_line_ends();
                self.accept(",");
                self.skip_line_ends();
            }
        }
        self.function.parameters = self.function.locals.len();
        self.skip_line_ends();
        self.block()?;
        Ok((name, self.finish_function(start)))
    }

    fn declare_local(&mut self, kind: Type, name: &'a str) -> Parsed<usize> {
        if self.local_names.len() == LOCAL_LIMIT {
            return Err(self.error(
                ErrorKind::OverLimit,
                format!("a function has at most {LOCAL_LIMIT} variables"),
            ));
        }
        self.function.locals.push(kind);
        self.local_names.push(name);
        Ok(self.local_names.len() - 1)
    }

    pub(super) fn local(&self, name: &str) -> Option<usize> {
        self.local_names.iter().rposition(|&local| local == name)
    }

    /// Leaves its first value on the stack.
    fn declaration(&mut self) -> Parsed<(Type, Token<'a>)> {
        self.take();
        let (kind, name) = self.typed_name()?;
        if self.accept("=") {
            self.expression()?;
        } else {
            self.emit(Op::Push(kind.zero()), name.span.clone());
        }
        self.expect(";", "after a `var` declaration")?;
        Ok((kind, name))
    }

    fn global(&mut self, program: &mut Program) -> Parsed {
        let first = self.function.code.len();
        let declared = self.declaration();
        if declared.is_err() {
            self.function.code.truncate(first);
        }
        let (kind, name) = declared?;
        program.globals.insert(name.text.into(), kind);
        self.emit(Op::SetGlobal(name.text.into()), name.span);
        self.close_statement(first);
        Ok(())
    }

    pub(super) fn local_declaration(&mut self) -> Parsed {
        let (kind, name) = self.declaration()?;
        let slot = self.declare_local(kind, name.text)?;
        self.emit(Op::SetLocal(slot), name.span);
        Ok(())
    }
}
