//! Reading XML with errors that give the line.

use std::str::FromStr;

use quick_xml::{Reader, events::Event};
use roxmltree::{Document, Node, ParsingOptions};

use crate::format::FileError;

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
/// quick-xml does neither, but lets through bad names and characters, so it serves only as a guard.
fn check_shape(file: &str, text: &str) -> Result<(), FileError> {
    let line_at = |offset: u64| crate::format::text::line_at(text, offset as usize);
    let mut reader = Reader::from_str(text);
    let mut depth = 0_usize;
    loop {
        let start = reader.buffer_position();
        let event = reader.read_event();
        match event.map_err(|error| malformed(file, error).at(line_at(reader.error_position())))? {
            Event::Start(tag) | Event::Empty(tag)
                if depth == MAX_DEPTH
                    || tag.attributes().with_checks(false).nth(MAX_ATTRIBUTES).is_some() =>
            {
                let cause = format!(
                    "the limit is {MAX_DEPTH} elements nested, with {MAX_ATTRIBUTES} attributes each"
                );
                return Err(FileError::new(file, cause).at(line_at(start)));
            }
            Event::Start(_) => depth += 1,
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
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

    /// OniSplit takes `<Instance type="OBAN">` for `<OBAN>`.
    pub fn is_instance(self, tag: &str) -> bool {
        self.attribute("type").unwrap_or(self.name()).eq_ignore_ascii_case(tag)
    }

    pub fn need_instance(self, tag: &str) -> Result<Self, FileError> {
        self.children().find(|child| child.is_instance(tag)).map_or_else(|| self.need(tag), Ok)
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
    let mut flags = F::empty();
    for word in words.split([' ', '\t', '\n', ',', '|']) {
        if word.is_empty() || word.eq_ignore_ascii_case("none") {
            continue;
        }
        let named = F::FLAGS.iter().find(|flag| flag.name().eq_ignore_ascii_case(word));
        let Some(bits) = named.map(|flag| flag.value().bits()).or(word.parse().ok()) else {
            let names = Vec::from_iter(F::FLAGS.iter().map(|flag| flag.name()));
            return Err(format!("`{word}` is not one of: {}", names.join(", ")));
        };
        flags.insert(F::from_bits_retain(bits));
    }
    Ok(flags)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_mentions;

    fn refusal(text: &str) -> String {
        parse("a.xml", text).unwrap_err().to_string()
    }

    #[test]
    fn the_limits_are_exact_and_name_the_line() {
        let nested = |depth: usize| "<a>\n".repeat(depth - 1) + "<b/>" + &"</a>".repeat(depth - 1);
        assert!(parse("a.xml", &nested(MAX_DEPTH)).is_ok());
        assert_mentions(&refusal(&nested(MAX_DEPTH + 1)), &["line 129", "128 elements nested"]);

        let wide = |count: usize| {
            let attributes = String::from_iter((0..count).map(|number| format!(" n{number}='>'")));
            format!("<a>\n<b{attributes}/></a>")
        };
        assert!(parse("a.xml", &wide(MAX_ATTRIBUTES)).is_ok());
        assert_mentions(&refusal(&wide(MAX_ATTRIBUTES + 1)), &["line 2", "64 attributes"]);
    }

    #[test]
    fn an_end_tag_that_is_only_text_does_not_hide_the_depth() {
        for opening in [
            "<a><!-- </a> -->",
            "<a><!--></a>-->",
            "<a><!---></a>-->",
            "<a><![CDATA[</a>]]>",
            "<a><?note ></a>?>",
            "<a b='/>'>",
        ] {
            assert_mentions(&refusal(&opening.repeat(MAX_DEPTH + 1)), &["128 elements nested"]);
        }
    }

    #[test]
    fn what_is_not_well_formed_is_refused_with_its_place() {
        for (text, place) in [
            ("<a>\n<b>\n</a>", "line 3"),
            ("<a>\nsalt & pepper</a>", "line 2"),
            ("<a>\n<b c='1></a>", "line 2"),
            ("<a>\n<1b/></a>", "2:2"),
            ("<a>\n\u{1}</a>", "2:1"),
        ] {
            assert_mentions(&refusal(text), &["not well-formed", place]);
        }
    }
}
