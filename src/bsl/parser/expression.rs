//! Expressions, and the arguments of a call in either style.
//!
//! Each parse leaves one value on the stack, and returns it too if it is known already.

use super::{Parsed, Parser};
use crate::bsl::{
    Use, UseKind, Value,
    code::{Op, Operator},
    lexer::{Kind, Token},
};

/// Assumed, as the sources give no precedence: from the loosest to the tightest.
const PRECEDENCE: [&[(&str, Operator)]; 4] = [
    &[("or", Operator::Or)],
    &[("and", Operator::And)],
    &[
        ("eq", Operator::Equal),
        ("ne", Operator::NotEqual),
        ("<", Operator::Less),
        (">", Operator::Greater),
        ("<=", Operator::AtMost),
        (">=", Operator::AtLeast),
    ],
    &[("+", Operator::Add), ("-", Operator::Subtract)],
];

impl<'a> Parser<'a> {
    pub(super) fn expression(&mut self) -> Parsed<Option<Value>> {
        self.binary(0, false)
    }

    /// Within brackets an expression may run over several lines.
    fn binary(&mut self, level: usize, in_brackets: bool) -> Parsed<Option<Value>> {
        let Some(operators) = PRECEDENCE.get(level) else {
            return self.nested(|parser| parser.operand(in_brackets));
        };
        let mut known = self.binary(level + 1, in_brackets)?;
        loop {
            if in_brackets {
                self.skip_line_ends();
            }
            let Some(&(_, operator)) = operators.iter().find(|(text, _)| *text == self.peek().text)
            else {
                return Ok(known);
            };
            let span = self.take().span;
            self.skip_line_ends();
            self.binary(level + 1, in_brackets)?;
            self.emit(Op::Binary(operator), span);
            known = None;
        }
    }

    fn operand(&mut self, in_brackets: bool) -> Parsed<Option<Value>> {
        if in_brackets {
            self.skip_line_ends();
        }
        let token = self.peek().clone();
        let signed_number = matches!(token.text, "-" | "+")
            && Value::literal(self.peek_ahead(1).text)
                .is_some_and(|v| !matches!(v, Value::Bool(_)));
        match token.text {
            _ if signed_number => {
                let sign = self.take();
                let digits = self.take();
                let number = format!("{}{}", sign.text, digits.text);
                Ok(self.word(&number, self.span_from(sign.span.start)))
            }
            "(" => {
                self.take();
                let known = self.binary(0, true)?;
                self.expect(")", "to close the bracket")?;
                Ok(known)
            }
            "!" => {
                self.take();
                self.nested(|parser| parser.operand(in_brackets))?;
                self.emit(Op::Not, token.span);
                Ok(None)
            }
            "-" => {
                self.take();
                self.emit(Op::Push(Value::Int(0)), token.span.clone());
                self.nested(|parser| parser.operand(in_brackets))?;
                self.emit(Op::Binary(Operator::Subtract), token.span);
                Ok(None)
            }
            _ if token.kind == Kind::Quoted => Ok(self.quoted()),
            _ if token.kind != Kind::Word => Err(self.expected("a value")),
            _ if self.peek_ahead(1).text == "(" && Value::literal(token.text).is_none() => {
                self.take();
                let arguments = self.arguments(&token, &[])?;
                self.emit(Op::Call { name: token.text.into(), arguments }, token.span);
                Ok(None)
            }
            _ => {
                self.take();
                Ok(self.word(token.text, token.span))
            }
        }
    }

    fn quoted(&mut self) -> Option<Value> {
        let token = self.take();
        let value = Value::Text(token.text.trim_matches('"').into());
        self.emit(Op::Push(value.clone()), token.span);
        Some(value)
    }

    fn word(&mut self, word: &str, span: std::ops::Range<usize>) -> Option<Value> {
        let (op, known) = match (Value::literal(word), self.local(word)) {
            (Some(value), _) => (Op::Push(value.clone()), Some(value)),
            (None, Some(slot)) => (Op::Local(slot), None),
            (None, None) => (Op::Word(word.into()), Some(Value::Text(word.into()))),
        };
        self.emit(op, span);
        known
    }

    /// The arguments after a function's name; returns how many. Old-style ones end at `stops` too.
    pub(super) fn arguments(&mut self, name: &Token<'a>, stops: &[&str]) -> Parsed<usize> {
        let mut arguments = Vec::new();
        if self.accept("(") {
            self.skip_line_ends();
            while !self.accept(")") {
                if !arguments.is_empty() && !self.accept(",") {
                    return Err(self.expected("`,` or `)`"));
                }
                arguments.push(self.binary(0, true)?);
            }
        } else {
            while !self.at_statement_end() && !stops.contains(&self.peek().text) {
                arguments.push(self.old_style_argument()?);
                self.accept(",");
            }
        }
        let count = arguments.len();
        self.function.uses.push(Use {
            kind: UseKind::Call,
            name: name.text.into(),
            span: name.span.clone(),
            arguments,
        });
        Ok(count)
    }

    /// Spaces separate these, so `0 -30` is two numbers and `my-file.png` is one word.
    fn old_style_argument(&mut self) -> Parsed<Option<Value>> {
        let first = self.peek().clone();
        let joins = |token: &Token| {
            matches!(token.kind, Kind::Word | Kind::Mark | Kind::Stray)
                && !token.text.starts_with([';', ',', '(', ')', '{', '}', '"', '“', '”', '\0'])
        };
        match first.kind {
            Kind::Quoted => return Ok(self.quoted()),
            _ if first.text == "(" => return self.nested(|parser| parser.operand(false)),
            _ if !joins(&first) => return Err(self.expected("an argument")),
            _ => {}
        }
        let mut word = String::new();
        while joins(self.peek()) && self.peek().span.start == first.span.start + word.len() {
            word += self.take().text;
        }
        Ok(self.word(&word, self.span_from(first.span.start)))
    }
}
