//! Which key does what, by the names in the game's `key_config.txt`.

use std::{collections::BTreeMap, path::Path};

use super::Session;
use crate::{
    files::Files,
    format::{FileError, text::SMALL_TEXT},
    game::{
        message::Tone,
        table::{Arguments, Outcome, keys_named},
    },
    sim::Keys,
};

pub const FILE_NAME: &str = "key_config.txt";

const USUAL: &str = "w forward, s backward, a stepleft, d stepright, uparrow forward, \
    downarrow backward, leftarrow turnleft, rightarrow turnright, space jump, leftshift crouch, \
    rightshift crouch, capslock walk, leftalt walk, leftcontrol action, rightcontrol action, q swap, e drop, \
    f punch, c kick, mousebutton1 fire1";
/// The game's actions that do nothing here. Binding one still takes the key from another.
const IDLE_ACTIONS: [&str; 9] = [
    "reload",
    "hypo",
    "lookmode",
    "pausescreen",
    "screenshot",
    "fire2",
    "fire3",
    "aim_lr",
    "aim_ud",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Play(Keys),
    Console,
    Idle,
}

/// By the key's name in lower case.
#[derive(Clone, Debug)]
pub struct Bindings(BTreeMap<String, Action>);

fn usual() -> impl Iterator<Item = (&'static str, &'static str)> {
    USUAL.split(", ").filter_map(|pair| pair.split_once(' '))
}

/// Some keys go by two names.
fn canonical(key: &str) -> String {
    match key {
        "add" | "subtract" | "multiply" | "divide" | "decimal" => format!("numpad{key}"),
        _ => key.replace("option", "alt"),
    }
}

impl Default for Bindings {
    fn default() -> Self {
        let mut bindings = Self(BTreeMap::new());
        for (key, action) in usual() {
            _ = bindings.bind(key, action);
        }
        bindings
    }
}

impl Bindings {
    pub fn read(files: &Files, file: &Path) -> Result<Self, FileError> {
        Ok(Self::parse(&files.read_text(file, SMALL_TEXT)?))
    }

    /// As in the game, a line that it does not know is passed over.
    fn parse(text: &str) -> Self {
        let mut bindings = Self::default();
        for line in text.lines() {
            _ = bindings.obey(line);
        }
        bindings
    }

    /// Those that do something here, as a file would have them.
    fn lines(&self) -> impl Iterator<Item = String> {
        self.0.iter().filter_map(|(key, action)| {
            let name = match action {
                Action::Play(keys) => keys.action_names().next()?,
                Action::Console => "console".into(),
                Action::Idle => return None,
            };
            Some(format!("bind {key} to {name}"))
        })
    }

    fn obey(&mut self, line: &str) -> Outcome {
        let line = line.split('#').next().unwrap_or_default().to_lowercase();
        match Vec::from_iter(line.split_whitespace())[..] {
            ["bind", key, "to", action, ..] => self.bind(key, action)?,
            ["unbind", key, ..] => _ = self.0.remove(&canonical(key)),
            ["unbindall", ..] => self.0.clear(),
            _ => return Err("the forms are `bind KEY to ACTION` and `unbind KEY`".into()),
        }
        Ok(())
    }

    fn bind(&mut self, key: &str, action: &str) -> Outcome {
        let action = match action {
            "console" => Action::Console,
            _ if IDLE_ACTIONS.contains(&action) => Action::Idle,
            _ => Action::Play(keys_named(action)?),
        };
        self.0.insert(canonical(key), action);
        Ok(())
    }
}

impl Bindings {
    /// The game's own second set of keys would take four of the window's shortcuts from everyone.
    const SHARED_WITH_SHORTCUTS: [&str; 4] = ["p", "leftbracket", "comma", "enter"];

    /// The game binds nothing to the console or to our `grab`, so those two outlast `unbindall`.
    pub fn action(&self, key: &str) -> Option<Action> {
        let is_spare = |action: &Action| {
            Self::SHARED_WITH_SHORTCUTS.contains(&key)
                && self.0.values().filter(|other| *other == action).count() > 1
        };
        match (self.0.get(key).copied(), key) {
            (Some(action), _) if action != Action::Idle && !is_spare(&action) => Some(action),
            (_, "grave") => Some(Action::Console),
            (_, "x") => Some(Action::Play(Keys::Grab)),
            _ => None,
        }
    }

    /// The usual key if that still does it, or else any other.
    pub fn key_for(&self, action: Action) -> Option<&str> {
        let usual =
            usual().filter(|(_, name)| Keys::action(name).map(Action::Play) == Some(action));
        let bound = usual.map(|(key, _)| key).chain(self.0.keys().map(String::as_str));
        bound.chain(["grave", "x"]).find(|key| self.action(key) == Some(action))
    }

    pub fn inverts_mouse(&self) -> bool {
        self.0.contains_key("invertmouseyaxis")
    }
}

impl Session {
    /// A line that the game would pass over is no failure here either.
    pub(super) fn rebind(&mut self, verb: &str, args: Arguments) -> Outcome {
        if verb == "bind" && !args.has(0) {
            for line in self.bindings.lines() {
                self.game.print(line);
            }
            return Ok(());
        }
        let line = args.0.iter().fold(verb.to_owned(), |line, word| format!("{line} {word}"));
        if let Err(cause) = self.bindings.obey(&line) {
            self.game.say(Tone::Warning, format!("`{line}` changes nothing: {cause}"));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_line_wins_in_any_letter_case_and_unknown_ones_are_passed_over() {
        let bindings = Bindings::parse(
            "unbindall\n  Bind  I to FORWARD # mine\n#bind j to jump\nbind k to kick\nbind k to reload\nbind t to jump\nbind t to fly\nhello\n\
             bind p to forward\nbind enter to walk\nbind fkey2 to console\nbind invertmouseyaxis to aim_UD\n\
             bind multiply to drop\nbind leftoption to swap",
        );
        let expected = [
            ("i", Some(Action::Play(Keys::Forward))),
            ("t", Some(Action::Play(Keys::Jump))),
            ("enter", Some(Action::Play(Keys::Walk))),
            ("fkey2", Some(Action::Console)),
            ("grave", Some(Action::Console)),
            ("numpadmultiply", Some(Action::Play(Keys::Drop))),
            ("leftalt", Some(Action::Play(Keys::Swap))),
            ("w", None),
            ("j", None),
            ("k", None),
            ("p", None),
        ];
        expected
            .into_iter()
            .for_each(|(key, action)| assert_eq!(bindings.action(key), action, "{key}"));
        assert!(bindings.inverts_mouse() && !Bindings::default().inverts_mouse());
    }

    #[test]
    fn the_console_binds_and_unbinds() {
        let mut lab = crate::testing::lab();
        let bindings = lab.run("bind 1 to jump; unbind w").session.bindings();
        assert_eq!(
            ["1", "w"].map(|key| bindings.action(key)),
            [Some(Action::Play(Keys::Jump)), None]
        );
        assert_eq!(lab.run("unbindall").session.bindings().action("1"), None);
        assert_eq!(lab.ask("bind K to Kick; bind r to reload; bind"), "bind k to kick");
    }
}
