//! Declarations and statements, compiled as they are read.

use std::{ops::Range, sync::Arc};

use super::{
    Diagnostic, Function, Program, Source, Type, Use, UseKind, Value,
    code::{Instruction, Op},
    lexer::{Kind, Token, tokens},
    unknown_name,
};

/// How deep blocks and brackets may nest.
const NESTING_LIMIT: usize = 64;
/// A function's parameters and variables.
const LOCAL_LIMIT: usize = 256;
/// Marks an instruction whose statement has not ended yet.
const OPEN: usize = usize::MAX;

pub type Parsed<T = ()> = Result<T, Diagnostic>;

pub struct Parser<'a> {
    source: &'a Arc<Source>,
    tokens: Vec<Token<'a>>,
    next: usize,
    depth: usize,
    pub function: Function,
    pub local_names: Vec<&'a str>,
}

pub fn parse_file(source: Arc<Source>, program: &mut Program) {
    let mut parser = Parser::new(&source);
    let mut initialiser = Function::new(source.clone());
    while parser.skip_separators() != Kind::End {
        let declared = match parser.peek().text {
            "func" => parser
                .function_definition()
                .map(|(name, function)| _ = program.functions.insert(name.into(), function)),
            "var" => {
                std::mem::swap(&mut parser.function, &mut initialiser);
                let declared = parser.global(program);
                std::mem::swap(&mut parser.function, &mut initialiser);
                declared
            }
            other if parser.peek().kind == Kind::Word => {
                Err(parser.error(unknown_name("declaration", other, ["func", "var"])))
            }
            _ => Err(parser.expected("`func` or `var`")),
        };
        if let Err(error) = declared {
            program.errors.push(error);
            break;
        }
    }
    program.initialisers.push(Arc::new(initialiser));
}

/// The statements of a console line; usually there is one.
pub fn parse_line(source: &Arc<Source>) -> Parsed<Vec<Arc<Function>>> {
    let mut parser = Parser::new(source);
    let mut statements = Vec::new();
    while parser.skip_separators() != Kind::End {
        let start = parser.peek().span.start;
        if matches!(parser.peek().text, "var" | "func") {
            return Err(parser.error("the console cannot declare anything; put it in a script"));
        }
        parser.statement()?;
        statements.push(parser.finish_function(start));
    }
    Ok(statements)
}

impl<'a> Parser<'a> {
    fn new(source: &'a Arc<Source>) -> Self {
        let function = Function::new(source.clone());
        Self {
            source,
            tokens: tokens(&source.text),
            next: 0,
            depth: 0,
            function,
            local_names: Vec::new(),
        }
    }

    pub fn peek(&self) -> &Token<'a> {
        self.peek_ahead(0)
    }

    pub fn peek_ahead(&self, count: usize) -> &Token<'a> {
        &self.tokens[(self.next + count).min(self.tokens.len() - 1)]
    }

    pub fn take(&mut self) -> Token<'a> {
        let token = self.peek().clone();
        self.next += usize::from(token.kind != Kind::End);
        token
    }

    pub fn accept(&mut self, text: &str) -> bool {
        let found = self.peek().text == text;
        self.next += usize::from(found);
        found
    }

    pub fn expect(&mut self, text: &str, purpose: &str) -> Parsed {
        if self.accept(text) { Ok(()) } else { Err(self.expected(&format!("`{text}` {purpose}"))) }
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        let token = self.peek();
        // A caret on a line end would be drawn on the next line.
        let span = if token.kind == Kind::LineEnd {
            token.span.start..token.span.start
        } else {
            token.span.clone()
        };
        self.function.problem(span, message.into())
    }

    pub fn expected(&self, wanted: &str) -> Diagnostic {
        self.error(match self.peek().text {
            "==" => "BSL has no `==`; write `eq`".into(),
            "!=" => "BSL has no `!=`; write `ne`".into(),
            "&&" => "BSL has no `&&`; write `and`".into(),
            "||" => "BSL has no `||`; write `or`".into(),
            "/" if matches!(self.peek_ahead(1).text, "/" | "*") => {
                "in BSL a comment starts with `#`".into()
            }
            mark @ ("*" | "/" | "%" | "++" | "+=" | "-=") => {
                format!("BSL has no `{mark}`; its only arithmetic is `+` and `-`")
            }
            "“" | "”" => "this is a curly quote; BSL needs a plain \"".into(),
            "\0" => {
                "this file holds NUL bytes; save it as UTF-8, or as UTF-16 with a byte-order mark"
                    .into()
            }
            text if text.starts_with('"') && self.peek().kind == Kind::Stray => {
                "this text has no closing quote".into()
            }
            "" => format!("expected {wanted}, but the text ends"),
            "\n" => format!("expected {wanted}, but the line ends"),
            text => format!("expected {wanted}, found `{text}`"),
        })
    }

    pub fn skip_line_ends(&mut self) {
        while self.accept("\n") {}
    }

    fn skip_separators(&mut self) -> Kind {
        while self.accept("\n") || self.accept(";") {}
        self.peek().kind
    }

    pub fn emit(&mut self, op: Op, span: Range<usize>) -> usize {
        self.function.code.push(Instruction { op, span, recovery: OPEN });
        self.function.code.len() - 1
    }

    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == NESTING_LIMIT {
            return Err(self.error(format!("this is nested more than {NESTING_LIMIT} deep")));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// From `start` to the end of the last token taken.
    pub fn span_from(&self, start: usize) -> Range<usize> {
        start..self.tokens[self.next.saturating_sub(1)].span.end.max(start)
    }

    fn name(&mut self, what: &str) -> Parsed<Token<'a>> {
        let token = self.peek();
        if token.kind == Kind::Word && Value::literal(token.text).is_none() {
            Ok(self.take())
        } else {
            Err(self.expected(what))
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

    fn finish_function(&mut self, start: usize) -> Arc<Function> {
        self.local_names.clear();
        let function = std::mem::replace(&mut self.function, Function::new(self.source.clone()));
        Arc::new(Function { span: self.span_from(start), ..function })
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
            return Err(self.error(format!("a function has at most {LOCAL_LIMIT} variables")));
        }
        self.function.locals.push(kind);
        self.local_names.push(name);
        Ok(self.local_names.len() - 1)
    }

    pub fn local(&self, name: &str) -> Option<usize> {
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
        let (kind, name) =
            self.declaration().inspect_err(|_| self.function.code.truncate(first))?;
        program.globals.insert(name.text.into(), kind);
        self.emit(Op::SetGlobal(name.text.into()), name.span);
        self.close_statement(first);
        Ok(())
    }

    fn block(&mut self) -> Parsed {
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
        Err(self.function.problem(opening, "this `{` is never closed".into()))
    }

    fn close_statement(&mut self, first: usize) {
        let end = self.function.code.len();
        for instruction in &mut self.function.code[first..] {
            instruction.recovery = instruction.recovery.min(end);
        }
    }

    fn statement(&mut self) -> Parsed {
        let first = self.function.code.len();
        self.nested(|parser| match parser.peek().text {
            "{" => parser.block(),
            "if" => parser.condition(),
            "var" => {
                let (kind, name) = parser.declaration()?;
                let slot = parser.declare_local(kind, name.text)?;
                parser.emit(Op::SetLocal(slot), name.span);
                Ok(())
            }
            word @ ("for" | "iterate" | "while") => {
                Err(parser.error(format!("BSL has no working `{word}`; use `schedule … repeat`")))
            }
            _ => {
                parser.simple_statement()?;
                if parser.at_statement_end() {
                    Ok(())
                } else {
                    Err(parser.expected("the end of the statement"))
                }
            }
        })?;
        self.close_statement(first);
        Ok(())
    }

    pub fn at_statement_end(&self) -> bool {
        matches!(self.peek().text, "" | "\n" | ";" | "}" | "else")
    }

    fn simple_statement(&mut self) -> Parsed {
        let name = self.name("a statement")?;
        match name.text {
            "else" => {
                return Err(self.function.problem(name.span, "this `else` has no `if`".into()));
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
            _ if self.accept("=") => {
                let arguments = vec![self.expression()?];
                let op = self
                    .local(name.text)
                    .map_or_else(|| Op::SetGlobal(name.text.into()), Op::SetLocal);
                if let Op::SetGlobal(global) = &op {
                    self.function.uses.push(Use {
                        kind: UseKind::Assignment,
                        name: global.clone(),
                        span: name.span.clone(),
                        arguments,
                    });
                }
                self.emit(op, name.span);
            }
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
            exits.into_iter().for_each(|exit| self.function.code[exit].op = Op::Jump(end));
            return Ok(());
        }
    }
}
