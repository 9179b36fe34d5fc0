//! `help`, completion and the manual's page of commands, all from the same tables.

use super::{Session, commands};
use crate::{
    bsl::unknown_name,
    game::{
        self,
        table::{Arguments, Command, Outcome},
        variables,
    },
    sim::Keys,
};

const OVERVIEW: &str = "\
A line is BSL, in either style: `chr_teleport 0 130` or `chr_teleport(0, 130);`.
Lines take no time; `sleep 60` lets a second pass. Tab completes a name.
  chr_debug_sphere = 1    sphere trees         ob_show_debug = 1     objects' spheres and boxes
  ai2_showgrids = 1       pathfinding grids    show_flags = 1        flags, for chr_teleport
  sim_why [WHO or ID]     what stopped it      sim_rewind 60         a second back
  ph_status               the 128 bodies       help fix_             the fixes
`help NAME` explains a name, and `help obj` lists all that contain `obj`. `quit` leaves.";

const SLEEP: (&str, &str) =
    ("sleep TICKS", "Let exactly this many ticks pass; there are 60 in a second.");

/// Each name's usage and explanation.
pub fn entries() -> impl Iterator<Item = (String, &'static str)> {
    fn entry<C>(command: &Command<C>) -> (String, &'static str) {
        (command.usage(), command.help)
    }
    let variables = variables::all()
        .map(|variable| (format!("{} = {}", variable.name, variable.kind()), variable.help));
    commands::all()
        .map(entry)
        .chain(game::commands::all().map(entry))
        .chain(variables)
        .chain([(SLEEP.0.into(), SLEEP.1)])
}

impl Session {
    /// Everything that a line can start with, in order.
    pub fn names(&self) -> Vec<String> {
        let built_in = commands::all()
            .map(|command| command.name)
            .chain(game::names())
            .chain(["sleep", "fork", "schedule"]);
        let mut names: Vec<String> = built_in
            .map(String::from)
            .chain(self.game.scripts().program.names().map(String::from))
            .collect();
        names.sort();
        names.dedup();
        names
    }

    /// The words that can stand after the first: what this level's things are called.
    pub fn nouns(&self) -> Vec<String> {
        let (level, classes) = (self.game.level(), &self.game.level().classes);
        let class_names = classes
            .characters
            .iter()
            .map(|c| &c.name)
            .chain(classes.weapons.iter().map(|c| &c.name))
            .chain(classes.particles.iter().map(|c| &c.name));
        let things = level
            .spawns
            .iter()
            .map(|spawn| &spawn.name)
            .chain(level.animations.keys())
            .chain(level.patrols.iter().map(|patrol| &patrol.name));
        let mut nouns: Vec<String> =
            things.chain(class_names).cloned().chain(Keys::all().action_names()).collect();
        nouns.retain(|noun| !noun.contains(char::is_control));
        nouns.sort();
        nouns.dedup();
        nouns
    }

    pub(super) fn help(&mut self, args: Arguments) -> Outcome {
        let Some(wanted) = args.optional(0, Arguments::text)? else {
            OVERVIEW.lines().for_each(|line| self.game.print(line));
            return Ok(());
        };
        let name = |usage: &str| usage.split(' ').next().unwrap_or_default().to_owned();
        let mut found: Vec<_> =
            entries().filter(|(usage, _)| name(usage).contains(&wanted.to_lowercase())).collect();
        if found.iter().any(|(usage, _)| name(usage) == wanted) {
            found.retain(|(usage, _)| name(usage) == wanted);
        } else if game::status(&wanted) == Some(false) {
            found = vec![(
                wanted.clone(),
                "One of the game's names, but not simulated. A script that uses it goes on.",
            )];
        } else if self.game.scripts().program.names().any(|defined| defined == wanted) {
            found = vec![(wanted.clone(), "Defined by the level's scripts.")];
        }
        if found.is_empty() {
            return Err(unknown_name("name", &wanted, self.names()));
        }
        found.into_iter().for_each(|(usage, help)| self.game.print(format!("{usage}: {help}")));
        Ok(())
    }
}

/// The words that a line can be completed with.
pub struct Vocabulary {
    names: Vec<String>,
    nouns: Vec<String>,
}

impl Vocabulary {
    pub fn of(session: &Session) -> Self {
        Self { names: session.names(), nouns: session.nouns() }
    }

    /// Where the last word of `line` starts, and what it could become.
    pub fn complete(&self, line: &str) -> (usize, Vec<String>) {
        let before = line.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
        let word = line[before.len()..].to_lowercase();
        let words = if matches!(before.trim(), "" | "help" | "fork" | "schedule") {
            &self.names
        } else {
            &self.nouns
        };
        (
            before.len(),
            words.iter().filter(|known| known.to_lowercase().starts_with(&word)).cloned().collect(),
        )
    }
}

#[cfg(test)]
mod tests {
    use std::fmt::Write;

    use super::*;
    use crate::testing::lab;

    fn manual() -> String {
        fn rows<C>(page: &mut String, title: &str, commands: &[Command<C>]) {
            _ = write!(page, "\n## {title}\n\n| Command | What it does |\n|---|---|\n");
            for command in commands {
                _ = writeln!(
                    page,
                    "| `{}` | {} |",
                    command.usage().replace('|', "\\|"),
                    command.help
                );
            }
        }
        let mut page =
            include_str!("../../docs/console.md").split("\n## ").next().unwrap().to_owned();
        commands::GROUPS.iter().for_each(|(title, commands)| rows(&mut page, title, commands));
        game::commands::GROUPS
            .iter()
            .for_each(|(title, commands)| rows(&mut page, title, commands));
        let mut game = lab().session.game;
        for (title, variables) in variables::GROUPS {
            _ = write!(
                page,
                "\n## Variables: {}\n\n| Variable | Starts as | What it does |\n|---|---|---|\n",
                title.to_lowercase()
            );
            for variable in variables {
                _ = writeln!(
                    page,
                    "| `{}` | {} | {} |",
                    variable.name,
                    variable.get(&mut game).number().unwrap() as f32,
                    variable.help
                );
            }
        }
        let idle: Vec<&str> = game::names()
            .filter(|&name| game::status(name) == Some(false) && commands::find(name).is_none())
            .collect();
        let list = textwrap::fill(&idle.join(" "), 96);
        page + &format!(
            "\n## Known, but not simulated\n\nEach says so once, and the script goes on. A function gives 0, and a variable keeps its value.\n\n```text\n{list}\n```\n"
        )
    }

    #[test]
    fn the_page_of_commands_is_current() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/console.md");
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(path, manual()).unwrap();
        }
        assert!(
            std::fs::read_to_string(path).unwrap() == manual(),
            "run `UPDATE_DOCS=1 cargo test page_of_commands`"
        );
    }

    #[test]
    fn every_name_of_the_game_is_known_as_what_it_is() {
        let mut lab = lab();
        for (kind, name) in include_str!("../../tests/data/game_names.txt")
            .lines()
            .filter_map(|line| line.split_once(' '))
        {
            assert!(game::status(name).is_some(), "{name}");
            assert_eq!(
                crate::bsl::Host::get(&mut lab.session.game, name).is_some(),
                kind == "variable",
                "{name}"
            );
        }
    }

    #[test]
    fn the_first_word_completes_to_commands_and_later_ones_to_the_levels_names() {
        let vocabulary = Vocabulary::of(&lab().session);
        assert_eq!(vocabulary.complete("chr_tele"), (0, vec!["chr_teleport".to_owned()]));
        assert_eq!(
            vocabulary.complete("ai2_spawn(sl"),
            (10, vec!["sleeper".to_owned(), "slider".to_owned()])
        );
    }
}
