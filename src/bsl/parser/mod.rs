//! The parser, which compiles as it reads. This file has its cursor and its errors.

mod declaration;
mod expression;
mod statement;

use std::{ops::Range, sync::Arc};

use super::{
    Diagnostic, ErrorKind, Function, Program, Source, Value,
    code::{Instruction, Op},
    lexer::{Kind, Token, tokens},
};

/// How deep blocks and brackets may nest.
const NESTING_LIMIT: usize = 64;
/// Marks an instruction whose statement has not ended yet.
const OPEN: usize = usize::MAX;

type Parsed<T = ()> = Result<T, Diagnostic>;

struct Parser<'a> {
    source: &'a Arc<Source>,
    tokens: Vec<Token<'a>>,
    next: usize,
    depth: usize,
    function: Function,
    local_names: Vec<&'a str>,
}

pub fn parse_file(source: Arc<Source>, program: &mut Program) {
    let mut parser = Parser::new(&source);
    let mut initialiser = Function::new(source.clone());
    while parser.skip_separators() != Kind::End {
        if let Err(error) = parser.top_level(program, &mut initialiser) {
            program.errors.push(error);
            break;
        }
    }
    program.initialisers.push(Arc::new(initialiser));
}

/// The statements of a console line; usually there is one.
pub fn parse_line(source: &Arc<Source>) -> Result<Vec<Arc<Function>>, Diagnostic> {
    let mut parser = Parser::new(source);
    let mut statements = Vec::new();
    while parser.skip_separators() != Kind::End {
        let start = parser.peek().span.start;
        if matches!(parser.peek().text, "var" | "func") {
            return Err(parser.error(
                ErrorKind::Unsupported,
                "the console cannot declare anything; put it in a script",
            ));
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

    fn peek(&self) -> &Token<'a> {
        self.peek_ahead(0)
    }

    fn peek_ahead(&self, count: usize) -> &Token<'a> {
        &self.tokens[(self.next + count).min(self.tokens.len() - 1)]
    }

    fn take(&mut self) -> Token<'a> {
        let token = self.peek().clone();
        self.next += usize::from(token.kind != Kind::End);
        token
    }

    fn accept(&mut self, text: &str) -> bool {
        let found = self.peek().text == text;
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, text: &str, purpose: &str) -> Parsed {
        if self.accept(text) { Ok(()) } else { Err(self.expected(&format!("`{text}` {purpose}"))) }
    }

    fn error_at(
        &self,
        span: Range<usize>,
        kind: ErrorKind,
        message: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic { source: self.source.clone(), span, kind, message: message.into() }
    }

    /// At the next token.
    fn error(&self, kind: ErrorKind, message: impl Into<String>) -> Diagnostic {
        let token = self.peek();
        // A caret on a line end would be drawn on the next line.
        let span = if token.kind == Kind::LineEnd {
            token.span.start..token.span.start
        } else {
            token.span.clone()
        };
        self.error_at(span, kind, message)
    }

    fn expected(&self, wanted: &str) -> Diagnostic {
        let message = match self.peek().text {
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
        };
        self.error(ErrorKind::Unexpected, message)
    }

    fn skip_line_ends(&mut self) {
        while self.accept("\n") {}
    }

    fn skip_separators(&mut self) -> Kind {
        while self.accept("\n") || self.accept(";") {}
        self.peek().kind
    }

    fn emit(&mut self, op: Op, span: Range<usize>) -> usize {
        self.function.code.push(Instruction { op, span, recovery: OPEN });
        self.function.code.len() - 1
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == NESTING_LIMIT {
            return Err(self.error(
                ErrorKind::OverLimit,
                format!("this is nested more than {NESTING_LIMIT} deep"),
            ));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// From `start` to the end of the last token taken.
    fn span_from(&self, start: usize) -> Range<usize> {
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

    fn finish_function(&mut self, start: usize) -> Arc<Function> {
        self.local_names.clear();
        let function = std::mem::replace(&mut self.function, Function::new(self.source.clone()));
        Arc::new(Function { span: self.span_from(start), ..function })
    }
}
