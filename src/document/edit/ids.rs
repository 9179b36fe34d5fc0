//! The script ids that one edit acts on.

use std::{collections::BTreeSet, fmt};

use crate::level::Level;

#[derive(Clone, Debug, PartialEq)]
pub struct Ids(BTreeSet<u16>);

impl Ids {
    pub fn of(ids: impl IntoIterator<Item = u16>) -> Self {
        Self(ids.into_iter().collect())
    }

    /// Ids, ranges such as `3-7`, and `all`, with spaces or commas between them. A range stands for
    /// the objects that are in it.
    pub fn parse(text: &str, level: &Level) -> Result<Self, String> {
        let objects = level.objects.iter().filter(|entry| entry.is_object());
        let known = BTreeSet::from_iter(objects.filter_map(|entry| entry.script_id));
        let mut ids = BTreeSet::new();
        for word in text.split([' ', '\t', ',']).filter(|word| !word.is_empty()) {
            let id = |digits: &str| {
                let wrong = format!(
                    "`{word}` is not a script id from 0 to 65534, a range such as 3-7, or `all`"
                );
                digits.parse::<u16>().map_err(|_| wrong)
            };
            let (first, last) = match word.split_once('-').or(word.split_once("..")) {
                _ if word.eq_ignore_ascii_case("all") => (0, u16::MAX),
                Some((first, last)) => (id(first)?, id(last)?),
                None => {
                    ids.insert(id(word)?);
                    continue;
                }
            };
            if last < first {
                return Err(format!("the range {word} runs backwards"));
            }
            if known.range(first..=last).next().is_none() {
                return Err(format!(
                    "no object has a script id in `{word}`; `sim_objects` lists them"
                ));
            }
            ids.extend(known.range(first..=last));
        }
        if ids.is_empty() { Err("it needs a script id".into()) } else { Ok(Self(ids)) }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = u16> {
        self.0.iter().copied()
    }

    pub fn contains(&self, id: u16) -> bool {
        self.0.contains(&id)
    }

    pub fn only(&self) -> Option<u16> {
        self.0.first().copied().filter(|_| self.0.len() == 1)
    }
}

impl From<u16> for Ids {
    fn from(id: u16) -> Self {
        Self::of([id])
    }
}

/// As one argument of a console line.
impl fmt::Display for Ids {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ids = Vec::from_iter(self.iter());
        let runs = ids.chunk_by(|id, next| id + 1 == *next).map(|run| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        });
        match &Vec::from_iter(runs)[..] {
            [only] => f.write_str(only),
            runs => write!(f, "\"{}\"", runs.join(" ")),
        }
    }
}
