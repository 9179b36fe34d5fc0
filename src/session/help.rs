//! `help`, completion and the manual's page of commands, all from the same tables.

use std::{collections::BTreeMap, path::Path};

use super::{Session, commands};
use crate::{
    bsl::unknown_name,
    files::Files,
    game::{
        self, Game,
        table::{
            Arguments, Command, Kind, Outcome, Parameter,
            parameters::{TICKS, kind_at},
        },
        variables,
    },
};

const OVERVIEW: &str = "\
A line is BSL, in either style: `chr_teleport 0 130` or `chr_teleport(0, 130);`.
Lines take no time; `sleep 60` lets a second pass. Tab completes a name.
  chr_debug_sphere = 1    sphere trees         ob_show_debug = 1     objects' spheres and boxes
  ai2_showgrids = 1       pathfinding grids    show_flags = 1        flags, for chr_teleport
  sim_why [WHO or ID]     what stopped it      sim_rewind 60         a second back
  ph_status               the 128 bodies       help fix_             the fixes
`help NAME` explains a name, and `help obj` lists all that contain `obj`. `quit` leaves.";

/// A command or a variable that does something here.
struct Topic {
    name: &'static str,
    usage: String,
    help: &'static str,
    parameters: &'static [Parameter],
}

impl Topic {
    fn of<C>(command: &Command<C>) -> Self {
        let Command { name, help, parameters, .. } = *command;
        Self { name, usage: command.usage(), help, parameters }
    }

    fn summary(&self) -> String {
        format!("{}: {}", self.usage, self.help)
    }
}

fn topics() -> impl Iterator<Item = Topic> {
    let variables = variables::all().map(|variable| Topic {
        name: variable.name,
        usage: format!("{} = {}", variable.name, variable.kind()),
        help: variable.help,
        parameters: &[],
    });
    let sleep = Topic {
        name: "sleep",
        usage: "sleep TICKS".into(),
        help: "Let exactly this many ticks pass; there are 60 in a second.",
        parameters: &[TICKS],
    };
    let commands = commands::all().map(Topic::of).chain(game::commands::all().map(Topic::of));
    commands.chain(variables).chain([sleep])
}

/// Each name's usage and explanation.
#[cfg(any(test, feature = "fuzz"))]
pub fn entries() -> impl Iterator<Item = (String, &'static str)> {
    topics().map(|topic| (topic.usage, topic.help))
}

/// Everything that a line can start with, in order.
pub fn names(game: &Game) -> Vec<String> {
    let built_in = commands::all().map(|command| command.name).chain(game::names());
    let built_in = built_in.chain(["sleep", "fork", "schedule"]).map(String::from);
    sorted(built_in.chain(game.scripts().program.names().map(String::from)).collect())
}

/// The lines that `help` prints.
pub fn explain(game: &Game, wanted: Option<&str>) -> Outcome<Vec<String>> {
    let Some(wanted) = wanted else { return Ok(OVERVIEW.lines().map(String::from).collect()) };
    if let Some(topic) = topics().find(|topic| topic.name == wanted) {
        let mut lines = vec![topic.summary()];
        for (names, kind) in arguments(topic.parameters) {
            lines.push(format!("  {names}: {kind}"));
        }
        return Ok(lines);
    }
    if let Some(reason) = game::unsimulated::reason(wanted) {
        let help = format!("One of the game's names, but not simulated: it is {}", reason.words());
        return Ok(vec![format!("{wanted}: {help}. A script that uses it goes on.")]);
    }
    if game.scripts().program.defines(wanted) {
        return Ok(vec![format!("{wanted}: Defined by the level's scripts.")]);
    }
    let part = wanted.to_lowercase();
    let similar = topics().filter(|topic| topic.name.contains(&part));
    let lines = Vec::from_iter(similar.map(|topic| topic.summary()));
    if lines.is_empty() {
        return Err(unknown_name("name", wanted, names(game)));
    }
    Ok(lines)
}

/// The parameters' names and what they take, with neighbours of one kind together.
fn arguments(parameters: &[Parameter]) -> Vec<(String, String)> {
    let runs = parameters.chunk_by(|one, next| one.kind == next.kind);
    runs.map(|run| {
        let names = Vec::from_iter(run.iter().map(|parameter| parameter.name));
        (names.join(", "), run[0].kind.description())
    })
    .collect()
}

fn sorted(mut words: Vec<String>) -> Vec<String> {
    words.retain(|word| !word.is_empty() && !word.contains(char::is_control));
    words.sort();
    words.dedup();
    words
}

impl Session {
    pub(super) fn help(&mut self, args: Arguments) -> Outcome {
        let wanted = args.optional(0, Arguments::text)?;
        for line in explain(&self.game, wanted.as_deref())? {
            self.game.print(line);
        }
        Ok(())
    }
}

/// The words that a line can be completed with.
pub struct Vocabulary {
    parameters: BTreeMap<&'static str, &'static [Parameter]>,
    words: BTreeMap<Kind, Vec<String>>,
    files: Files,
}

impl Vocabulary {
    pub fn of(game: &Game) -> Self {
        let parameters = BTreeMap::from_iter(topics().map(|topic| (topic.name, topic.parameters)));
        let mut words = BTreeMap::from([(Kind::Name, names(game))]);
        for Parameter { kind, .. } in parameters.values().copied().flatten() {
            words.entry(*kind).or_insert_with(|| sorted(kind.candidates(game)));
        }
        Self { parameters, words, files: game.document().loaded().files.clone() }
    }

    /// Where the last word of `line` starts, and what it could become.
    pub fn complete(&self, line: &str) -> (usize, Vec<String>) {
        let is_in_quotes = line.matches('"').count() % 2 == 1;
        let before_path =
            line.trim_end_matches(|c| c != '"' && (is_in_quotes || !" \t,(;".contains(c)));
        if matches!(self.kind_after(before_path), Some(Kind::FileToRead | Kind::FileToWrite)) {
            return (before_path.len(), self.paths(&line[before_path.len()..], is_in_quotes));
        }
        let before = line.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
        let start = line[before.len()..].to_lowercase();
        let known = self.kind_after(before).and_then(|kind| self.words.get(&kind));
        let matching =
            known.into_iter().flatten().filter(|word| word.to_lowercase().starts_with(&start));
        (before.len(), matching.cloned().collect())
    }

    /// Each is in quotes. A folder's are left open, for what is in it.
    fn paths(&self, typed: &str, is_in_quotes: bool) -> Vec<String> {
        let (folder, start) = typed.split_at(typed.rfind(['/', '\\']).map_or(0, |slash| slash + 1));
        let (opening, start) = (if is_in_quotes { "" } else { "\"" }, start.to_lowercase());
        let children = self.files.children(Path::new(if folder.is_empty() { "." } else { folder }));
        let paths = children.iter().filter_map(|child| {
            let name = child.file_name()?.to_str().filter(|name| !name.contains('"'))?;
            let is_hidden = name.starts_with('.') && start.is_empty();
            let ending = if self.files.is_folder(child) { '/' } else { '"' };
            (name.to_lowercase().starts_with(&start) && !is_hidden)
                .then(|| format!("{opening}{folder}{name}{ending}"))
        });
        sorted(paths.collect())
    }

    fn kind_after(&self, text: &str) -> Option<Kind> {
        let words = last_statement(text);
        let call = match &words[..] {
            ["fork" | "schedule", call @ ..] => call,
            call => call,
        };
        let Some((name, given)) = call.split_first() else { return Some(Kind::Name) };
        match self.parameters.get(name) {
            Some(parameters) => kind_at(parameters, given.len()),
            // A script's function, or one that is not simulated. Most of those take a character.
            None => Some(Kind::Character),
        }
    }
}

/// Its finished words, in either style of call. Quoted text is one word.
fn last_statement(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut start = 0;
    let mut is_quoted = false;
    for (index, letter) in line.char_indices() {
        if letter == '"' {
            is_quoted = !is_quoted;
        }
        if is_quoted || !" \t,();{}".contains(letter) {
            continue;
        }
        if start < index {
            words.push(&line[start..index]);
        }
        if ";{}".contains(letter) {
            words.clear();
        }
        start = index + 1;
    }
    words
}

#[cfg(test)]
mod tests {
    use std::fmt::Write;

    use super::*;
    use crate::testing::{lab, lab_level};

    fn game() -> Game {
        Game::new(lab_level().into(), Default::default())
    }

    fn manual() -> String {
        fn rows<C>(page: &mut String, title: &str, commands: &[Command<C>]) {
            _ = write!(
                page,
                "\n## {title}\n\n| Command | What it does | Arguments |\n|---|---|---|\n"
            );
            for command in commands {
                let kinds = arguments(command.parameters).into_iter();
                let kinds = Vec::from_iter(kinds.map(|(names, kind)| format!("{names}: {kind}")));
                let cells =
                    [format!("`{}`", command.usage()), command.help.into(), kinds.join("; ")];
                _ = writeln!(
                    page,
                    "| {} |",
                    cells.map(|cell| cell.replace('|', "\\|")).join(" | ")
                );
            }
        }
        let mut page =
            include_str!("../../docs/console.md").split("\n## ").next().unwrap().to_owned();
        for (title, commands) in commands::GROUPS {
            rows(&mut page, title, commands);
        }
        for (title, commands) in game::commands::GROUPS {
            rows(&mut page, title, commands);
        }
        let game = game();
        for (title, _, variables) in variables::GROUPS {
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
                    variable.get(&game).number().unwrap() as f32,
                    variable.help
                );
            }
        }
        page += "\n## Known, but not simulated\n\nEach says so once, and the script goes on. A function gives 0, and a variable keeps its value.\n";
        for &reason in <game::unsimulated::Reason as strum::VariantArray>::VARIANTS {
            let is_idle = |name: &&str| {
                game::unsimulated::reason(name) == Some(reason) && commands::find(name).is_none()
            };
            let list = textwrap::fill(&Vec::from_iter(game::names().filter(is_idle)).join(" "), 96);
            _ = write!(page, "\nThese are {}:\n\n```text\n{list}\n```\n", reason.words());
        }
        page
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
        let mut game = game();
        for (kind, name) in include_str!("../../tests/data/game_names.txt")
            .lines()
            .filter_map(|line| line.split_once(' '))
        {
            assert!(game::names().any(|known| known == name) || name == "sleep", "{name}");
            assert_eq!(
                crate::bsl::Host::get(&mut game, name).is_some(),
                kind == "variable",
                "{name}"
            );
        }
    }

    #[test]
    fn a_word_completes_to_what_can_stand_in_its_place() {
        let vocabulary = Vocabulary::of(&game());
        assert_eq!(vocabulary.complete("ai2_spawn(sl"), (10, vec!["sleeper".to_owned()]));
        for (line, expected) in [
            ("chr_tele", "chr_teleport"),
            ("sleep 1; fork chr_tele", "chr_teleport"),
            ("help chr_tele", "chr_teleport"),
            ("env_setanim 1 sl", "slider"),
            ("sim_object 1 ", "animation flags ground move position remove rotation scale type"),
            ("door_open ", "1 2"),
            ("door_open 1 ", ""),
            ("trigvolume_enable(\"a; b\", 1, e", "entry exit"),
            ("ai2_kill one two sl", "sleeper"),
            ("ai2_spawn \"sl", "sleeper"),
            ("sim_camera 1 ", ""),
        ] {
            assert_eq!(vocabulary.complete(line).1.join(" "), expected, "{line}");
        }
    }

    #[test]
    fn a_path_completes_in_quotes_from_the_files_that_are_there() {
        let files = [
            ("my pack/Drum.obj", ""),
            ("my pack/drum2.obj", ""),
            ("crate.obj", ""),
            (".hidden", ""),
        ];
        let vocabulary = Vocabulary::of(crate::testing::memory_lab(&files, &[]).1.session.game());
        for (line, start, expected) in [
            ("sim_spawn ", 10, "\"crate.obj\"|\"my pack/"),
            ("sim_spawn cr", 10, "\"crate.obj\""),
            ("sleep 1; sim_spawn \"my pack/dr", 20, "my pack/Drum.obj\"|my pack/drum2.obj\""),
            ("sim_export(\"my p", 12, "my pack/"),
        ] {
            let (found_start, found) = vocabulary.complete(line);
            assert_eq!((found_start, &*found.join("|")), (start, expected), "{line}");
        }
    }

    #[test]
    fn help_tells_what_each_argument_takes() {
        let help = lab().ask("help trigvolume_enable");
        let expected = [
            "  NAME: a trigger volume's name",
            "  ON: 0 or 1",
            "  WHICH: `entry`, `inside`, `exit` or `all`",
        ];
        assert_eq!(Vec::from_iter(help.lines().skip(1)), expected);
    }

    #[test]
    fn required_parameters_come_first_and_only_the_last_repeats() {
        use game::table::parameters::Presence::{Repeated, Required};
        for topic in topics() {
            for pair in topic.parameters.windows(2) {
                assert_ne!(pair[0].presence, Repeated, "{}", topic.name);
                assert!(
                    pair[0].presence == Required || pair[1].presence != Required,
                    "{}",
                    topic.name
                );
            }
        }
    }
}
