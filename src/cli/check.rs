//! `onisim check`.

use std::path::PathBuf;

use clap::{Args, ValueEnum, builder::PossibleValue};
use indicatif::{ProgressBar, ProgressStyle};
use strum::VariantArray;

use super::{LevelOptions, Stop, Verdict, print, print_json, start_session};
use crate::{
    check::{Code, Severity, check, map, report},
    page::{self, Privacy},
    session::{Trust, capture::png, output::Kind},
};

#[derive(Args)]
pub struct Options {
    /// [default: lab]
    #[arg(value_name = "LEVEL")]
    path: Option<PathBuf>,
    /// Which level, if LEVEL is the game's folder
    number: Option<u32>,
    /// Also walk, jump and fall over all the floor that can be reached
    #[arg(long)]
    walk: bool,
    /// List every finding, with the console lines that replay it
    #[arg(long)]
    all: bool,
    /// Leave out a kind of finding; repeatable
    #[arg(
        long,
        value_name = "CODE",
        value_delimiter = ',',
        ignore_case = true,
        hide_possible_values = true
    )]
    allow: Vec<Code>,
    /// Explain a kind of finding, instead of checking
    #[arg(long, value_name = "CODE", ignore_case = true, hide_possible_values = true)]
    explain: Option<Code>,
    /// Draw the level from above, with the findings marked
    #[arg(long, value_name = "FILE.png")]
    map: Option<PathBuf>,
    /// Write the findings, with the map and pictures, as one page
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// A console line to run first, such as an edit or a corrected assumption; repeatable
    #[arg(short = 'c', value_name = "LINE")]
    lines: Vec<String>,
    #[command(flatten)]
    level: LevelOptions,
}

impl ValueEnum for Code {
    fn value_variants<'a>() -> &'a [Self] {
        Self::VARIANTS
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let name = self.to_string();
        Some(PossibleValue::new(&name).alias(name.replace('-', "_")))
    }
}

pub fn run(options: &Options) -> Verdict {
    if let Some(code) = options.explain {
        let text = report::explain(code);
        if options.level.json {
            print_json(&serde_json::json!({ "code": code, "explanation": text }))?
        } else {
            print(text)?
        }
        return Ok(true);
    }
    let setup = options.level.setup(options.path.as_deref().as_slice(), options.number)?;
    let session = start_session(&setup.open(&options.level.files())?, &options.lines);
    if session.tally().lines_failed > 0 {
        return Ok(false);
    }

    let output = |path: &Option<PathBuf>, kind| {
        let output = path.as_ref().map(|path| session.guard(Trust::User).output(path, kind));
        output.transpose().map_err(Stop::Other)
    };
    let (map_file, page_file) =
        (output(&options.map, Kind::Png)?, output(&options.report, Kind::Page)?);

    let style = ProgressStyle::with_template(
        "walking {wide_bar} {pos} of {len} places found so far, {elapsed}",
    );
    let bar =
        ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let progress = |done: u64, known: u64| {
        if done.is_multiple_of(64) {
            bar.set_length(known);
            bar.set_position(done);
        }
    };
    let mut report = check(session.game(), options.walk.then_some(&progress));
    bar.finish_and_clear();
    report.findings.retain(|finding| !options.allow.contains(&finding.code));

    if let Some(map_file) = map_file {
        png(&map::draw(session.game(), &report))
            .and_then(|bytes| map_file.write(&bytes))
            .map_err(Stop::Other)?;
    }
    if let Some(page_file) = page_file {
        let privacy =
            Privacy::of(options.path.iter().chain(options.level.paths()).map(PathBuf::as_path));
        let html = page::findings::render(session.game(), &report, &privacy);
        page_file.write(html.as_bytes()).map_err(Stop::Other)?;
    }
    if options.level.json {
        print_json(&report)?;
    } else {
        report.lines(options.all).into_iter().try_for_each(print)?;
        if !options.all && !report.findings.is_empty() {
            print(
                "--all lists everything with its replay, --explain CODE teaches a kind, and --allow CODE silences it.",
            )?;
        }
    }
    Ok(report.count(Severity::Error) == 0 && !session.tally().has_failures())
}
