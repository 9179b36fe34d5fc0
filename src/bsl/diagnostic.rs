//! Errors that point into a script or a console line.

use std::{fmt, ops::Range, sync::Arc};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::Origin;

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
    /// The offset of each `\n`.
    line_ends: Vec<usize>,
}

impl Source {
    fn new(name: String, text: String, first_line: usize, origin: Origin) -> Arc<Self> {
        let line_ends = text.match_indices('\n').map(|(offset, _)| offset).collect();
        Arc::new(Self { name, text, first_line, origin, line_ends })
    }

    pub fn script(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Self::new(name.into(), text.into(), 1, Origin::Script)
    }

    /// One line of a console file, or a typed line if `file` is empty.
    pub fn console(file: &str, line: usize, text: &str) -> Arc<Self> {
        Self::new(file.to_owned(), text.to_owned(), line, Origin::Console)
    }

    /// `file:line` of a byte offset.
    pub fn place(&self, offset: usize) -> String {
        format!("{}:{}", self.name, self.line(offset))
    }

    fn line(&self, offset: usize) -> usize {
        self.first_line + self.lines_before(offset)
    }

    fn lines_before(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|&end| end < offset)
    }

    /// The bytes of the line that holds an offset, without its end.
    fn line_span(&self, offset: usize) -> Range<usize> {
        let index = self.lines_before(offset);
        let start = index.checked_sub(1).map_or(0, |previous| self.line_ends[previous] + 1);
        start..self.line_ends.get(index).copied().unwrap_or(self.text.len())
    }
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub source: Arc<Source>,
    pub span: Range<usize>,
    pub kind: ErrorKind,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ErrorKind {
    /// A token that cannot stand where it does.
    Unexpected,
    UnclosedBlock,
    /// A loop, or a declaration at the console.
    Unsupported,
    OverLimit,
    /// The code compiled, and goes wrong when it is run.
    Runtime,
}

impl Diagnostic {
    /// What stays the same while other lines of the file are edited: the file, the kind of error
    /// and what its line says.
    pub(super) fn identity(&self) -> (&str, ErrorKind, &str) {
        let line = self.source.line_span(self.span.start);
        (&self.source.name, self.kind, self.source.text[line].trim())
    }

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
        let from = self.span.start;
        let to = self.span.end.min(text.ceil_char_boundary(from + CONTEXT));
        let earliest = text.floor_char_boundary(from.saturating_sub(CONTEXT));
        let latest = text.ceil_char_boundary(to + CONTEXT);
        let start = self.source.line_span(from).start.max(earliest);
        let end = self.source.line_span(to).end.min(latest);
        let snippet =
            Snippet::source(&text[start..end]).line_start(self.source.line(start)).path(name);
        let snippet = snippet.annotation(AnnotationKind::Primary.span(from - start..to - start));
        let report = Level::ERROR.primary_title(&self.message).element(snippet);
        f.write_str(&Renderer::plain().render(&[report]))
    }
}
