//! Writing the timeline out as console lines.

use std::{
    collections::BTreeSet,
    path::{MAIN_SEPARATOR, Path, PathBuf},
};

use super::{FORMAT_VERSION, TITLE, carried::Carried, digests, quoted};
use crate::{
    document::{
        EditStep, Source,
        edit::Edit,
        source::{LAB, PROVING_GROUND},
    },
    files::{Files, folder_of},
    game::{Change, message::Tone, table::Outcome, visit::line_to_visit_with},
    session::{Session, output::Output, timeline::Step},
    sim::{Input, PHYSICS_VERSION},
};

/// Keeps a line of checks short enough to read past.
const TICKS_PER_LINE: usize = 30;

struct Writer<'a> {
    files: &'a Files,
    /// The one that the recording goes in.
    folder: PathBuf,
    lines: Vec<String>,
}

impl Session {
    /// As it would be written in that folder.
    pub fn recording(&self, folder: PathBuf) -> Outcome<String> {
        let mut writer = Writer { files: self.files(), folder, lines: Vec::new() };
        writer.header(self.source());
        let at_load = digests::of_load(self.game.document().loaded());
        writer.lines.extend(at_load.iter().map(digests::InputDigest::line));

        let (steps, mut written) = (self.timeline.steps(), 0);
        let mut digested = BTreeSet::new();
        for logged in self.timeline.changes() {
            writer.steps(&steps[written..logged.step]);
            written = logged.step;
            for digest in digests::of_change(&logged.change) {
                if digested.insert(digest.clone()) {
                    writer.lines.push(digest.line());
                }
            }
            writer.change(&logged.change)?;
        }
        writer.steps(&steps[written..]);
        writer.lines.push(format!("sim_hash \"{}\"\n", self.game.hash_text()));
        Ok(writer.lines.join("\n"))
    }

    pub fn record(&mut self, output: &Output) -> Outcome {
        output.write(self.recording(folder_of(&output.path))?.as_bytes())?;
        let (ticks, file) = (self.timeline.steps().len(), output.path.display());
        self.game.say(Tone::Note, format!("recorded {ticks} ticks in {file}"));
        if !self.game.is_current() {
            let text =
                "a file has been saved but not read since, so the recording may not replay in step";
            self.game.say(Tone::Warning, text);
        }
        Ok(())
    }
}

impl Writer<'_> {
    fn header(&mut self, Source { level, is_proving_ground, mods, scripts }: &Source) {
        let built_in = if *is_proving_ground { PROVING_GROUND } else { LAB };
        let level = level.as_deref().map_or_else(|| quoted(built_in), |level| self.path(level));
        let mut lines = vec![
            format!("{TITLE} `onisim run FILE` checks it, and `onisim play FILE` shows it."),
            format!("sim_recording {FORMAT_VERSION} {PHYSICS_VERSION}"),
            format!("sim_level {level}"),
        ];
        lines.extend(mods.iter().map(|path| format!("sim_with {}", self.path(path))));
        lines.extend(scripts.iter().map(|path| format!("sim_scripts {}", self.path(path))));
        self.lines.append(&mut lines);
    }

    fn steps(&mut self, steps: &[Step]) {
        let runs = steps.chunk_by(|a, b| a.input == b.input);
        self.lines.extend(runs.flat_map(|run| run.chunks(TICKS_PER_LINE)).map(play_line));
    }

    fn change(&mut self, change: &Change) -> Outcome {
        let lines = match change {
            Change::Statement(statement) => vec![statement.text().to_owned()],
            Change::Edit(step) => self.edit(step)?,
            Change::Undo => vec!["sim_undo".into()],
            Change::Redo => vec!["sim_redo".into()],
            Change::Visit(object) => vec![line_to_visit_with(*object)],
            Change::GoHome => vec!["sim_leave".into()],
            Change::RestartScripts => vec!["script_reload".into()],
            Change::Reload => vec!["sim_reload".into()],
            Change::Take(take) => Carried::Bake(take.store()).lines()?,
            Change::Footage(footage) => Carried::Film(footage.clone()).lines()?,
            Change::SetAside(_) => Vec::new(),
            Change::Remark(line) => vec![line.to_string()],
        };
        self.lines.extend(lines);
        Ok(())
    }

    fn edit(&self, step: &EditStep) -> Outcome<Vec<String>> {
        Ok(match &step.edit {
            Edit::Spawn { import, id, position, lift } => {
                let (file, [x, y, z]) = (self.path(&import.file), position.to_array());
                let lift = if *lift { " above" } else { "" };
                vec![format!("sim_spawn {file} {id} {x} {y} {z}{lift}")]
            }
            Edit::Build(pieces) => Carried::Objects(pieces.clone()).lines()?,
            _ => step.line.iter().map(ToString::to_string).collect(),
        })
    }

    /// Relative to the recording, so that the two can be moved or sent together. A file on another
    /// drive has no such path, and is expected beside it.
    fn path(&self, input: &Path) -> String {
        let ends = self.files.resolve(input).ok().zip(self.files.resolve(&self.folder).ok());
        let on_one_drive = ends.filter(|(a, b)| a.components().next() == b.components().next());
        let relative = on_one_drive.and_then(|(input, folder)| pathdiff::diff_paths(input, folder));
        let relative = relative.or_else(|| input.file_name().map(PathBuf::from));
        let path = Path::new(".").join(relative.unwrap_or_default());
        quoted(&path.to_string_lossy().replace(MAIN_SEPARATOR, "/"))
    }
}

fn play_line(run: &[Step]) -> String {
    let Input { keys, turn, tilt } = run[0].input;
    let keys = Vec::from_iter(keys.action_names()).join(" ");
    let [turn, tilt] = [turn, tilt].map(|angle| f32::from(angle) / Input::STEPS_PER_DEGREE);
    let checks: String = run.iter().map(|step| format!("{:02x}", step.check)).collect();
    format!("sim_play {} \"{keys}\" {turn} {tilt} \"{checks}\"", run.len())
}
