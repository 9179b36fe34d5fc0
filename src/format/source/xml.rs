//! Reading XML with errors that give the line.

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};
use xmlparser::{ElementEnd, Token, Tokenizer};

use crate::format::{FileError, text::printable};

/// Far more than any real file has.
const MAX_NODES: u32 = 4_000_000;
const MAX_DEPTH: usize = 128;
const MAX_ATTRIBUTES: usize = 64;

pub fn parse<'a>(file: &str, text: &'a str) -> Result<Document<'a>, FileError> {
    // Blank lines before the declaration are not XML, but are common and harmless.
    let start = text.len() - text.trim_start().len();
    let text = if text[start..].starts_with("<?xml") { &text[start..] } else { text };
    check_shape(file, text)?;
    Document::parse_with_options(
        text,
        ParsingOptions { nodes_limit: MAX_NODES, ..ParsingOptions::default() },
    )
    .map_err(|error| malformed(file, error))
}

/// roxmltree recurses into each element and compares every pair of attributes, and limits neither.
fn check_shape(file: &str, text: &str) -> Result<(), FileError> {
    let (mut tokens, mut depth, mut attributes) = (Tokenizer::from(text), 0_usize, 0);
    while let Some(token) = tokens.next() {
        match token.map_err(|error| malformed(file, error))? {
            Token::ElementStart { .. } => (depth, attributes) = (depth + 1, 0),
            Token::Attribute { .. } => attributes += 1,
            Token::ElementEnd { end, .. } if end != ElementEnd::Open => {
                depth = depth.saturating_sub(1)
            }
            _ => {}
        }
        if depth > MAX_DEPTH || attributes > MAX_ATTRIBUTES {
            let cause = format!(
                "the limit is {MAX_DEPTH} elements nested, with {MAX_ATTRIBUTES} attributes each"
            );
            return Err(FileError::new(file, cause)
                .at(format!("line {}", tokens.stream().gen_text_pos().row)));
        }
    }
    Ok(())
}

fn malformed(file: &str, error: impl std::fmt::Display) -> FileError {
    FileError::new(file, format!("it is not well-formed XML: {error}"))
}

/// An element that knows its file. Names match in any letter case.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub file: &'a str,
    pub node: Node<'a, 'a>,
}

impl<'a> Element<'a> {
    pub fn root(file: &'a str, document: &'a Document<'a>) -> Self {
        Self { file, node: document.root_element() }
    }

    pub fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub fn is(self, name: &str) -> bool {
        self.name().eq_ignore_ascii_case(name)
    }

    pub fn is_within(self, name: &str) -> bool {
        self.node.ancestors().any(|node| Self { node, ..self }.is(name))
    }

    pub fn is_self_closed(self) -> bool {
        self.node.document().input_text()[self.node.range()].ends_with("/>")
    }

    /// Where it starts in the file, in bytes.
    pub fn offset(self) -> usize {
        self.node.range().start
    }

    pub fn line(self) -> u32 {
        self.node.document().text_pos_at(self.offset()).row
    }

    pub fn error(self, cause: impl std::fmt::Display) -> FileError {
        FileError::new(self.file, cause).at(format!("line {}, <{}>", self.line(), self.name()))
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    pub fn descendants(self) -> impl Iterator<Item = Self> {
        self.node.descendants().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    /// The first element of this name anywhere inside.
    pub fn find(self, name: &str) -> Option<Self> {
        self.descendants().find(|element| element.is(name))
    }

    pub fn child(self, name: &str) -> Option<Self> {
        self.children().find(|child| child.is(name))
    }

    pub fn need(self, name: &str) -> Result<Self, FileError> {
        self.child(name).ok_or_else(|| self.error(format!("it has no <{name}>")))
    }

    pub fn attribute(self, name: &str) -> Option<&'a str> {
        self.node
            .attributes()
            .find(|attribute| attribute.name().eq_ignore_ascii_case(name))
            .map(|attribute| attribute.value().trim())
    }

    /// Comments inside it are left out.
    pub fn text(self) -> String {
        self.node
            .children()
            .filter(Node::is_text)
            .filter_map(|node| node.text())
            .collect::<String>()
            .trim()
            .to_owned()
    }

    /// A number in its text or in one of its attributes.
    pub fn parse<T: FromStr>(self, word: &str) -> Result<T, FileError> {
        let hint = if word.contains(',') { "; use points, and spaces between numbers" } else { "" };
        word.parse()
            .map_err(|_| self.error(format!("`{word}` is not a number of the right kind{hint}")))
    }

    pub fn list<T: FromStr>(self) -> Result<Vec<T>, FileError> {
        self.text().split_whitespace().map(|word| self.parse(word)).collect()
    }

    pub fn numbers<T: FromStr, const N: usize>(self) -> Result<[T; N], FileError> {
        self.list()?.try_into().map_err(|found: Vec<T>| {
            self.error(format!("it needs {N} numbers, and has {}", found.len()))
        })
    }

    pub fn number<T: FromStr>(self) -> Result<T, FileError> {
        self.numbers().map(|[number]| number)
    }

    pub fn flags<F: bitflags::Flags<Bits = u32>>(self) -> Result<F, FileError> {
        parse_flags(&self.text()).map_err(|cause| self.error(cause))
    }
}

/// Names or numbers, with white space between them.
pub fn parse_flags<F: bitflags::Flags<Bits = u32>>(words: &str) -> Result<F, String> {
    words
        .split([' ', '\t', '\n', ',', '|'])
        .filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("none"))
        .try_fold(F::empty(), |flags, word| {
            let named = F::FLAGS
                .iter()
                .find(|flag| flag.name().eq_ignore_ascii_case(word))
                .map(|flag| flag.value().bits());
            let bits = named.or(word.parse().ok()).ok_or_else(|| {
                format!(
                    "`{word}` is not one of: {}",
                    Vec::from_iter(F::FLAGS.iter().map(|flag| flag.name())).join(", ")
                )
            })?;
            Ok(flags.union(F::from_bits_retain(bits)))
        })
}

/// For the text of an element.
pub fn escape(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
