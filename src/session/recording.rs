//! Recordings: a console file that holds all input and commands since load (`docs/recordings.md`).

use std::{
    fmt::Write,
    path::{Path, PathBuf},
};

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::{
    Session,
    lines::LONGEST_LINE,
    output::{Output, resolved},
    setup::Setup,
    timeline::Step,
};
use crate::{
    bsl::{self, Source},
    document::load::{folder_of, in_any_case},
    game::{message::Tone, table::Outcome},
    sim::{Input, PHYSICS_VERSION},
};

/// Raise this when the meaning of a recording's lines changes, and keep reading the old ones.
pub const FORMAT_VERSION: i32 = 1;
pub const TITLE: &str = "# An onisim recording.";
/// The commands that can stand at the top of a console file, where they are read before it runs.
pub const HEADER_COMMANDS: [&str; 5] =
    ["sim_recording", "sim_level", "sim_with", "sim_scripts", "sim_input"];
/// Keeps a line of checks short enough to read past.
const TICKS_PER_LINE: usize = 30;

/// Fills in whatever a recording names and the user has not.
pub fn adopt_setup(setup: &mut Setup, level_given: bool, file: &Path, text: &str) {
    let mut named = Setup::default();
    for statement in text
        .lines()
        .take_while(|line| line.len() <= LONGEST_LINE)
        .filter_map(|line| bsl::parse_line(&Source::console("", 1, line)).ok())
        .flatten()
    {
        let is_of_header = |used: &&bsl::Use| HEADER_COMMANDS.contains(&&*used.name);
        let Some(used) = statement.only_call().filter(is_of_header) else { break };
        let stored = used.arguments.first().cloned().flatten().unwrap_or_default().to_string();
        let path = in_any_case(&folder_of(file).join(unquoted(&stored)));
        match &*used.name {
            "sim_level" => {
                named.source.level = (!stored.eq_ignore_ascii_case("lab")).then_some(path)
            }
            "sim_with" => named.source.mods.push(path),
            "sim_scripts" => named.scripts = Some(path),
            _ => {}
        }
    }
    if !level_given {
        setup.source.level = named.source.level;
    }
    if setup.source.mods.is_empty() {
        setup.source.mods = named.source.mods;
    }
    setup.scripts = setup.scripts.take().or(named.scripts);
}

impl Session {
    pub fn record(&mut self, output: &Output) -> Outcome {
        let Setup { source: crate::document::Source { level, mods }, scripts, .. } =
            &self.loaded.setup;
        let quote = |input: &PathBuf| quoted_path(input, &output.path);
        let mut text =
            format!("{TITLE} `onisim run FILE` checks it, and `onisim play FILE` shows it.\n");
        let mut line = |line: String| _ = writeln!(text, "{line}");
        line(format!("sim_recording {FORMAT_VERSION} {PHYSICS_VERSION}"));
        line(format!("sim_level {}", level.as_ref().map_or("\"lab\"".into(), quote)));
        mods.iter().for_each(|path| line(format!("sim_with {}", quote(path))));
        scripts.iter().for_each(|path| line(format!("sim_scripts {}", quote(path))));
        self.inputs_at_load().iter().for_each(|input| line(input.line()));

        let steps = &self.timeline.steps;
        let mut written = 0;
        let changes = self.timeline.changes.iter().map(|change| (change.step, change.line.clone()));
        for (step, change) in
            changes.chain([(steps.len(), format!("sim_hash \"{}\"", self.game.hash_text()))])
        {
            let runs = steps[written..step].chunk_by(|a, b| a.input == b.input);
            runs.flat_map(|run| run.chunks(TICKS_PER_LINE)).for_each(|run| line(play_line(run)));
            line(change);
            written = step;
        }
        output.write(text.as_bytes())?;
        self.game.say(Tone::Note, format!("recorded {written} ticks in {}", output.path.display()));
        Ok(())
    }
}

fn play_line(run: &[Step]) -> String {
    let Input { keys, turn, tilt } = run[0].input;
    let [turn, tilt] = [turn, tilt].map(|angle| f32::from(angle) / Input::STEPS_PER_DEGREE);
    let checks: String = run.iter().map(|step| format!("{:02x}", step.check)).collect();
    format!(
        "sim_play {} \"{}\" {turn} {tilt} \"{checks}\"",
        run.len(),
        Vec::from_iter(keys.action_names()).join(" ")
    )
}

/// BSL has no escapes, so what a string cannot hold is written as `%XX`.
pub(super) fn quoted(text: &str) -> String {
    const UNQUOTABLE: &AsciiSet = &CONTROLS.add(b'"').add(b'%');
    format!("\"{}\"", utf8_percent_encode(text, UNQUOTABLE))
}

pub(super) fn unquoted(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// Relative to the recording, so that the two can be moved or sent together.
fn quoted_path(input: &Path, recording: &Path) -> String {
    let ends = resolved(input).and_then(|input| Ok((input, resolved(&folder_of(recording))?)));
    let relative =
        ends.ok().map(|(input, folder)| pathdiff::diff_paths(&input, folder).unwrap_or(input));
    let text = Path::new(".")
        .join(relative.as_deref().unwrap_or(input))
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/");
    quoted(&text)
}
