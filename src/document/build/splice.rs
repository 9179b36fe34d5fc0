//! Changing parts of a text, so that all else, and so each line's number, stays as it was.

use std::ops::Range;

pub type Edits = Vec<(Range<usize>, String)>;

/// The copy is in UTF-8, whatever the file was in.
pub fn edited_xml(text: &str, mut edits: Edits) -> String {
    let declaration = text.starts_with("<?xml ").then(|| text.find("?>")).flatten();
    edits.extend(declaration.map(|end| (0..end, r#"<?xml version="1.0""#.into())));
    edited(text, edits)
}

pub fn edited(text: &str, mut edits: Edits) -> String {
    edits.sort_by_key(|(range, _)| range.start);
    let (mut result, mut done) = (String::with_capacity(text.len()), 0);
    for (range, new) in edits {
        result.extend([text.get(done..range.start).unwrap_or_default(), &new]);
        done = range.end;
    }
    result + &text[done..]
}
