//! Telling of unknown names, in a time that grows only as the scripts do.

use std::{collections::BTreeMap, sync::Arc};

use super::unknown_name;

/// The unknown names of one kind that get a suggestion. Each is compared with every known name.
pub(super) const SUGGESTION_LIMIT: usize = 100;

#[derive(Clone, Debug, Default)]
pub struct Speller {
    /// What has been said, by the kind of thing and then by its name. Snapshots share it.
    told: BTreeMap<&'static str, Arc<BTreeMap<String, String>>>,
}

impl Speller {
    /// As [`unknown_name`]. The `known` names must be the same for the same `what`.
    pub fn unknown(
        &mut self,
        what: &'static str,
        name: &str,
        known: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> String {
        let told = self.told.entry(what).or_default();
        if let Some(message) = told.get(name) {
            return message.clone();
        }
        if told.len() == SUGGESTION_LIMIT {
            return unknown_name(what, name, [""; 0]);
        }
        let message = unknown_name(what, name, known);
        Arc::make_mut(told).insert(name.to_owned(), message.clone());
        message
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn the_known_names_are_searched_once_for_each_name_and_only_up_to_the_limit() {
        let searches = Cell::new(0);
        let known = || ["crates"].into_iter().inspect(|_| searches.set(searches.get() + 1));
        let mut speller = Speller::default();
        for number in 0..3 * SUGGESTION_LIMIT {
            assert!(speller.unknown("name", "crtes", known()).ends_with("did you mean `crates`?"));
            let name = format!("x{number}");
            assert_eq!(speller.unknown("name", &name, known()), format!("unknown name `{name}`"));
        }
        assert_eq!(searches.get(), SUGGESTION_LIMIT);
        assert!(speller.unknown("character", "crtes", known()).ends_with("`crates`?"));
    }
}
