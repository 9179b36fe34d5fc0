//! Errors that point into a script or a console line.

use std::{fmt, ops::Range, sync::Arc};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::{Origin, Value};

/// The most bytes that are shown on each side of an error.
const CONTEXT: usize = 400;

#[derive(Debug)]
pub struct Source {
    /// A file's name; empty for a line that was typed.
    pub name: String,
    /// With `\n` for every line end.
    pub text: String,
    pub first_line: usize,
    pub origin: Origin,
}

impl Source {
    pub fn script(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self {
            name: name.into(),
            text: text.into(),
            first_line: 1,
            origin: Origin::Script,
        })
    }

    /// One line of a console file, or a typed line if `file` is empty.
    pub fn console(file: &str, line: usize, text: &str) -> Arc<Self> {
        Arc::new(Self {
            name: file.to_owned(),
            text: text.to_owned(),
            first_line: line,
            origin: Origin::Console,
        })
    }

    /// `file:line` of a byte offset.
    pub fn place(&self, offset: usize) -> String {
        format!("{}:{}", self.name, self.line(offset))
    }

    fn line(&self, offset: usize) -> usize {
        self.first_line + self.text[..self.text.floor_char_boundary(offset)].matches('\n').count()
    }
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub source: Arc<Source>,
    pub span: Range<usize>,
    pub message: String,
}

impl Diagnostic {
    /// On one line.
    pub fn brief(&self) -> String {
        format!("{}: {}", self.source.place(self.span.start), self.message)
    }
}

/// The message, the file and line, and the line itself with a caret.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Source { name, text, .. } = &*self.source;
        if name.is_empty() {
            return write!(f, "error: {}", self.message);
        }
        // Only its own line, and not all of a long one, since laying out is slow.
        let Range { start: from, end: to } = self.span;
        let to = to.min(text.ceil_char_boundary(from + CONTEXT));
        let (start, end) = (
            text.floor_char_boundary(from.saturating_sub(CONTEXT)),
            text.ceil_char_boundary(to + CONTEXT),
        );
        let start = text[start..from].rfind('\n').map_or(start, |line_end| start + line_end + 1);
        let end = text[to..end].find('\n').map_or(end, |line_end| to + line_end);
        let snippet =
            Snippet::source(&text[start..end]).line_start(self.source.line(start)).path(name);
        let snippet = snippet.annotation(AnnotationKind::Primary.span(from - start..to - start));
        f.write_str(
            &Renderer::plain()
                .render(&[Level::ERROR.primary_title(&self.message).element(snippet)]),
        )
    }
}

pub fn not_a_variable(function: &str, value: Option<Value>) -> String {
    format!("`{function}` is a function, not a variable; write `{function} {}`", as_written(value))
}

pub fn not_a_function(variable: &str, value: Option<Value>) -> String {
    format!(
        "`{variable}` is a variable, not a function; write `{variable} = {}`",
        as_written(value)
    )
}

fn as_written(value: Option<Value>) -> String {
    match value {
        Some(Value::Float(number)) => number.to_string(),
        Some(Value::Text(text)) if text.contains(' ') => format!("\"{text}\""),
        Some(value) => value.to_string(),
        None => "VALUE".into(),
    }
}

/// "There is no such `what`", with the nearest of the `known` names if one is close.
pub fn unknown_name(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = impl AsRef<str>>,
) -> String {
    let known = Vec::from_iter(known);
    let lower = name.to_lowercase();
    let allowed = (name.len() / 4).clamp(1, 4);
    let nearest = known
        .iter()
        .filter(|other| other.as_ref() != name)
        .filter(|other| other.as_ref().len().abs_diff(name.len()) <= allowed)
        .map(|other| {
            (
                strsim::osa_distance(&lower, &other.as_ref().to_lowercase()),
                other.as_ref().to_owned(),
            )
        })
        .min();
    let hint = match nearest {
        Some((0, other)) => format!("; letter case matters: did you mean `{other}`?"),
        Some((distance, other)) if distance <= allowed => format!("; did you mean `{other}`?"),
        _ => only_completion(name, &known)
            .map(|other| format!("; did you mean `{other}`?"))
            .unwrap_or_default(),
    };
    format!("unknown {what} `{name}`{hint}")
}

/// The one name that has further words after these, if there is just one.
fn only_completion<'a>(name: &str, known: &'a [impl AsRef<str>]) -> Option<&'a str> {
    let goes_on = |other: &&str| other.strip_prefix(name).is_some_and(|rest| rest.starts_with('_'));
    let mut longer = known.iter().map(AsRef::as_ref).filter(goes_on);
    longer.next().filter(|first| longer.all(|other| other == *first))
}
