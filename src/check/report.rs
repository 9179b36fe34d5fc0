//! The report as text: the most serious first, and like findings together.

use super::{Blame, Code, Finding, Report, Severity};
use crate::game::describe::point;

/// How many findings of one kind the short report shows.
const EXAMPLES: usize = 3;

impl Report {
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }

    /// The findings of each kind, severity and blame, each with its number in the whole report.
    fn groups(&self) -> Vec<(usize, &[Finding])> {
        let sort = |finding: &Finding| (finding.code, finding.severity, finding.blame);
        let mut groups = Vec::new();
        let mut first = 1;
        for group in self.findings.chunk_by(|a, b| sort(a) == sort(b)) {
            groups.push((first, group));
            first += group.len();
        }
        groups
    }

    /// The short form gives notes one line for each kind; the full one has every finding and replay.
    pub fn lines(&self, full: bool) -> Vec<String> {
        let mut lines = Vec::new();
        for (first, group) in self.groups() {
            let Finding { severity, code, blame, advice, message, .. } = &group[0];
            let count = group.len();
            let heading = format!(
                "{severity}: {code} ({count}, {})",
                if *blame == Blame::Engine { "a fault of the engine" } else { "in the data" }
            );
            if *severity == Severity::Note && !full {
                lines.push(format!("note: {code} ({count}): {first}. {message}"));
                continue;
            }
            lines.push(heading);
            let shown = if full || count == EXAMPLES + 1 { count } else { count.min(EXAMPLES) };
            for (number, finding) in (first..).zip(&group[..shown]) {
                lines.push(format!("{number:>5}. {}", finding.message));
                if full && !finding.replay.is_empty() {
                    lines.push(format!("       replay: {}", finding.replay.join("; ")));
                }
            }
            let more =
                if shown < count { format!("And {} more. ", count - shown) } else { String::new() };
            lines.push(format!("       {more}{advice}"));
        }
        if !lines.is_empty() {
            lines.push(String::new());
        }
        if let Some(walk) = &self.walk {
            lines.push(format!(
                "walked {} places in {} trials; the peak was {} bodies, at {}",
                walk.places,
                walk.trials,
                walk.peak_bodies,
                point(walk.peak_position.into())
            ));
        }
        if !self.fixes.is_empty() {
            lines.push(format!("not as in Oni: checked with {}", self.fixes.join(", ")));
        }
        let [errors, warnings, notes] = [Severity::Error, Severity::Warning, Severity::Note]
            .map(|severity| self.count(severity));
        lines.push(format!(
            "{}: {errors} errors, {warnings} warnings, {notes} notes; {}",
            self.level, self.bodies
        ));
        lines
    }
}

pub fn explain(code: Code) -> String {
    let about = code.about();
    let cause = if about.blame == Blame::Engine {
        "a fault of the engine, which the data has to work round"
    } else {
        "the level's data"
    };
    textwrap::fill(
        &format!(
            "{code} ({})\n\n{}\n\nThe cause is {cause}. {}\n\nRule ids are those of docs/fidelity.md.",
            about.severity, about.explanation, about.advice
        ),
        96,
    )
}
