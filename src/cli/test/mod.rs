//! `onisim test`.

mod batch;

use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;

use self::batch::Batch;
use super::{LevelOptions, Stop, Verdict as Passed, print, print_json, tell};
use crate::{
    format::text::listed,
    page::{self, Privacy},
    proving::{self, OF_EVERY_OBJECT, Verdict, table},
    session::{Trust, output::Kind},
};

#[derive(Args)]
pub struct Options {
    /// Meshes, folders, physics files or levels; after the game's folder, a level's number
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Also try each as Newton and Static, with and without FaceCollision, as it is and fitted
    #[arg(long)]
    variants: bool,
    /// Make every repair that is safe unasked, export to this folder, and test the result
    #[arg(long, value_name = "FOLDER")]
    repair: Option<PathBuf>,
    /// Write the results, with pictures, as one page
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// A console line to run first, such as an edit or a corrected assumption; repeatable
    #[arg(short = 'c', value_name = "LINE")]
    lines: Vec<String>,
    #[command(flatten)]
    level: LevelOptions,
}

#[derive(Serialize)]
struct Results<'a> {
    passed: bool,
    objects: &'a [Verdict],
    of_every_object: &'a [&'a str],
    /// The lines that `--repair` ran.
    repairs: &'a [String],
    /// Why each file that was not tried could not be read.
    errors: &'a [String],
}

pub fn run(options: &Options) -> Passed {
    let (mut batches, errors) = batch::gather(options)?;
    errors.iter().for_each(|error| tell(format_args!("error: {error}")));
    if batches.iter().any(|batch| batch.session.tally().has_failures()) {
        return Ok(false);
    }
    let nothing = || Stop::Other("there is no object to test".into());
    let guard = batches.first().ok_or_else(nothing)?.session.guard(Trust::User);
    let report = options.report.as_ref().map(|path| guard.output(path, Kind::Page));
    let report = report.transpose().map_err(Stop::Other)?;

    let mut repairs = Vec::new();
    if let Some(folder) = &options.repair {
        let [batch] = &mut batches[..] else {
            return Err(Stop::Other(
                "--repair takes meshes, or one physics file, or one level".into(),
            ));
        };
        (*batch, repairs) = batch.repaired(folder)?;
    }
    let subjects = Vec::from_iter(batches.iter().flat_map(|batch| batch.subjects.iter().cloned()));
    let verdicts = proving::judge_all(&subjects, options.variants).map_err(Stop::Other)?;
    if verdicts.is_empty() {
        return Err(nothing());
    }
    if let Some(report) = report {
        let html =
            page::objects::render(&options.title(), &subjects, &verdicts, &options.privacy());
        html.and_then(|html| report.write(html.as_bytes())).map_err(Stop::Other)?;
    }

    let passed = errors.is_empty() && verdicts.iter().all(|verdict| verdict.passed);
    if options.level.json {
        let (objects, of_every_object) = (&verdicts, &OF_EVERY_OBJECT);
        print_json(&Results {
            passed,
            objects,
            of_every_object,
            repairs: &repairs,
            errors: &errors,
        })?;
    } else {
        let intro = options.repair.as_deref().map(|folder| after_repairs(&repairs, folder));
        let hints = hints(options, &batches, &verdicts);
        intro.into_iter().chain(table::lines(&verdicts)).chain(hints).try_for_each(print)?;
    }
    match errors.len() {
        0 => Ok(passed),
        count => {
            Err(Stop::Other(format!("{count} of the files could not be read, and were not tested")))
        }
    }
}

impl Options {
    fn title(&self) -> String {
        let names = self
            .paths
            .iter()
            .map(|path| path.file_name().unwrap_or(path.as_os_str()).to_string_lossy());
        listed(names) + if self.repair.is_some() { ", repaired" } else { "" }
    }

    fn privacy(&self) -> Privacy {
        Privacy::of(
            self.paths.iter().chain(&self.repair).chain(self.level.paths()).map(PathBuf::as_path),
        )
    }
}

fn after_repairs(repairs: &[String], folder: &Path) -> String {
    format!(
        "Repairs made: {}. These are the objects as exported to {}:\n",
        repairs.len(),
        folder.display()
    )
}

/// What to type next.
fn hints(options: &Options, batches: &[Batch], verdicts: &[Verdict]) -> Vec<String> {
    let mut hints = Vec::new();
    let owners = batches.iter().flat_map(|batch| batch.subjects.iter().map(move |_| batch));
    let failure = owners.zip(verdicts).find_map(|(batch, verdict)| {
        Some((batch, verdict.script_id?, verdict.trials.iter().find(|trial| !trial.passed)?.name))
    });
    if let Some((batch, id, trial)) = failure {
        hints.push(format!(
            "To watch a trial: onisim {} -c \"sim_test {id} {trial}\"",
            batch.opening
        ));
    }
    let repairable =
        verdicts.iter().filter(|verdict| verdict.safe_repairs().next().is_some()).count();
    if repairable > 0 && options.repair.is_none() {
        hints.push(format!(
            "--repair FOLDER fits {repairable} of them, and writes the files for the game."
        ));
    }
    hints
}
