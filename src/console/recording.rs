//! Recordings: a console file that holds all input and commands since load (`docs/recordings.md`).

use std::{
    collections::VecDeque,
    fmt::Write,
    path::{Path, PathBuf},
};

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::{
    Session, Wait,
    lines::LONGEST_LINE,
    output::{resolved, write_whole},
    setup::Setup,
    timeline::{Step, check_byte},
};
use crate::{
    bsl::{self, Source},
    game::{
        message::Tone,
        table::{Arguments, Outcome, keys_named},
    },
    level::{self, files::folder_of},
    sim::{Input, Keys, PHYSICS_VERSION},
};

/// Raise this when the meaning of a recording's lines changes, and keep reading the old ones.
const FORMAT_VERSION: i32 = 1;
/// This physics version differs from the next only in the last bit of some props' numbers.
const SYSTEM_TRIGONOMETRY: i32 = 1;
/// Keeps a line of checks short enough to read past.
const TICKS_PER_LINE: usize = 30;

/// The state of a recording that is being played.
#[derive(Default)]
pub struct Replay {
    /// For the ticks of the current line.
    checks: VecDeque<u8>,
    diverged: bool,
    /// The version that it says it was made with.
    physics: Option<i32>,
}

/// Fills in whatever a recording names and the user has not.
pub fn adopt_setup(setup: &mut Setup, level_given: bool, file: &Path, text: &str) {
    let mut named = Setup::default();
    for statement in text
        .lines()
        .take_while(|line| line.len() <= LONGEST_LINE)
        .filter_map(|line| bsl::parse_line(&Source::console("", 1, line)).ok())
        .flatten()
    {
        let Some(used) = statement.only_call() else { break };
        let stored = used.arguments.first().cloned().flatten().unwrap_or_default().to_string();
        let path = folder_of(file).join(&*percent_decode_str(&stored).decode_utf8_lossy());
        match &*used.name {
            "sim_recording" => {}
            "sim_level" => named.source.level = (stored != "lab").then_some(path),
            "sim_with" => named.source.mods.push(path),
            "sim_scripts" => named.scripts = Some(path),
            _ => break,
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
    pub(super) fn record(&mut self, args: Arguments) -> Outcome {
        let path = self.output_file(&args.text(0)?, "oniconsole")?;
        let Setup { source: level::Source { level, mods }, scripts, .. } = &self.loaded.setup;
        let quote = |input: &PathBuf| quoted_path(input, &path);
        let mut text = String::from(
            "# An onisim recording. `onisim run FILE` checks it, and `onisim play FILE` shows it.\n",
        );
        let mut line = |line: String| _ = writeln!(text, "{line}");
        line(format!("sim_recording {FORMAT_VERSION} {PHYSICS_VERSION}"));
        line(format!("sim_level {}", level.as_ref().map_or("\"lab\"".into(), quote)));
        mods.iter().for_each(|path| line(format!("sim_with {}", quote(path))));
        scripts.iter().for_each(|path| line(format!("sim_scripts {}", quote(path))));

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
        write_whole(&path, text.as_bytes())?;
        self.game.say(Tone::Note, format!("recorded {written} ticks in {}", path.display()));
        Ok(())
    }

    pub(super) fn begin_replay(&mut self, args: Arguments) -> Outcome {
        let (format, physics) = (args.int(0)?, args.int(1)?);
        if format > FORMAT_VERSION {
            return Err(format!(
                "this recording has format {format}, which needs a newer onisim; this one reads up to {FORMAT_VERSION}"
            ));
        }
        if physics != PHYSICS_VERSION {
            let what = if physics == SYSTEM_TRIGONOMETRY { "props" } else { "it" };
            let text = format!(
                "this recording was made with physics version {physics}, and this is version {PHYSICS_VERSION}; {what} may play differently"
            );
            self.game.say(Tone::Warning, text);
        }
        self.replay = Some(Replay { physics: Some(physics), ..Replay::default() });
        Ok(())
    }

    pub(super) fn play(&mut self, args: Arguments) -> Outcome {
        let mut keys = Keys::empty();
        for name in args.text(1)?.split_whitespace() {
            keys |= keys_named(name)?;
        }
        let angle = |index| {
            Ok::<_, String>(
                (args.optional(index, Arguments::float)?.unwrap_or(0.0) * Input::STEPS_PER_DEGREE)
                    .round() as i16,
            )
        };
        let input = Input { keys, turn: angle(2)?, tilt: angle(3)? };
        let digits = args.optional(4, Arguments::text)?.unwrap_or_default();
        let checks = digits
            .as_bytes()
            .chunks(2)
            .map(|pair| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok());
        let checks =
            checks.collect::<Option<_>>().ok_or("the checks must be pairs of hex digits")?;
        if let Some(replay) = &mut self.replay {
            replay.checks = checks;
        }
        self.wait_for(args.count(0)?, |ticks| Wait::Steps(ticks, Some(input)))
    }

    pub(super) fn check_replay(&mut self) {
        if self
            .replay
            .as_mut()
            .and_then(|replay| replay.checks.pop_front())
            .is_some_and(|check| check != check_byte(&self.game))
        {
            self.diverge("");
        }
    }

    /// With a hash it ends a recording; without, it prints the hash.
    pub(super) fn hash(&mut self, args: Arguments) -> Outcome {
        let actual = self.game.hash_text();
        let Some(expected) = args.optional(0, Arguments::text)? else {
            self.game.print(actual);
            return Ok(());
        };
        if expected.eq_ignore_ascii_case(&actual) {
            self.tally.expectations_met += 1;
        } else {
            self.diverge(&format!(": the hash is {actual} instead of {expected}"));
        }
        self.replay = None;
        Ok(())
    }

    /// Only the first divergence is news.
    fn diverge(&mut self, detail: &str) {
        let text = self.placed(&format!(
            "the replay diverged from its recording at tick {}{detail}",
            self.game.world.tick
        ));
        let replay = self.replay.get_or_insert_default();
        if std::mem::replace(&mut replay.diverged, true) {
            return;
        }
        let is_to_be_expected = match replay.physics {
            None | Some(PHYSICS_VERSION) => false,
            Some(SYSTEM_TRIGONOMETRY) => self.game.stage.is_some(),
            Some(_) => true,
        };
        if is_to_be_expected {
            return self.game.say(Tone::Warning, text);
        }
        self.tally.expectations_failed += 1;
        self.game.say(Tone::Failure, format!("error: {text}"));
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

/// Relative to the recording, so that the two can be moved or sent together. BSL has no escapes,
/// so what a string cannot hold is written as `%XX`.
fn quoted_path(input: &Path, recording: &Path) -> String {
    const UNQUOTABLE: &AsciiSet = &CONTROLS.add(b'"').add(b'%');
    let ends = resolved(input).and_then(|input| Ok((input, resolved(&folder_of(recording))?)));
    let relative =
        ends.ok().map(|(input, folder)| pathdiff::diff_paths(&input, folder).unwrap_or(input));
    let text = Path::new(".")
        .join(relative.as_deref().unwrap_or(input))
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/");
    format!("\"{}\"", utf8_percent_encode(&text, UNQUOTABLE))
}
