//! The report as text: the most serious first, and the findings of one cause together.

use super::{
    Blame, Code, Finding, Report, Severity,
    code::{About, Cause},
};
use crate::{format::text::counted, game::describe::point};

/// How many findings of one cause the short report shows.
const EXAMPLES: usize = 3;

/// The findings of one cause, the worst first.
pub struct Group<'a> {
    /// The number of the first in the whole report.
    pub first: usize,
    pub findings: &'a [Finding],
}

/// A finding of a group, and how many more have its subject.
struct Example {
    index: usize,
    repeats: usize,
}

impl Report {
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }

    pub fn groups(&self) -> impl Iterator<Item = Group<'_>> {
        let groups = self.findings.chunk_by(|a, b| a.group() == b.group());
        groups.scan(1, |next, findings| {
            Some(Group { first: std::mem::replace(next, *next + findings.len()), findings })
        })
    }

    pub fn tally(&self) -> String {
        let counts = [Severity::Error, Severity::Warning, Severity::Note]
            .map(|severity| counted(self.count(severity), &severity.to_string()));
        counts.join(", ")
    }

    /// The short form has the worst places of each cause, and of notes only one. The full one has
    /// every finding and replay.
    pub fn lines(&self, full: bool) -> Vec<String> {
        let mut lines = Vec::new();
        for group in self.groups() {
            match group.findings[0].severity {
                Severity::Note if !full => lines.push(group.as_note()),
                _ => lines.extend(group.lines(full)),
            }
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
        if !self.scripts.not_simulated.is_empty() {
            lines.push(self.scripts.to_string());
        }
        if !self.fixes.is_empty() {
            lines.push(format!("not as in Oni: checked with {}", self.fixes.join(", ")));
        }
        lines.push(format!("{}: {}; {}", self.level, self.tally(), self.bodies));
        lines
    }
}

impl Group<'_> {
    fn heading(&self) -> String {
        let Finding { severity, code, blame, .. } = &self.findings[0];
        format!("{severity}: {code} ({}, {})", self.findings.len(), blame.words())
    }

    fn as_note(&self) -> String {
        format!("{}: {}. {}", self.heading(), self.first, self.findings[0].message)
    }

    fn lines(&self, full: bool) -> Vec<String> {
        let mut lines = vec![self.heading(), format!("  why: {}", self.findings[0].cause)];
        let shown = if full { self.each() } else { self.worst() };
        let advice = self.common_advice(&shown);
        for &Example { index, repeats } in &shown {
            let finding = &self.findings[index];
            let mut line = format!("{:>5}. {}", self.first + index, finding.message);
            if repeats > 0 {
                line += &format!(" (and {repeats} like it)");
            }
            if advice != Some(&finding.advice) {
                line += &own_advice(finding, advice.is_some());
            }
            lines.push(line);
            if full && !finding.replay.is_empty() {
                lines.push(format!("       replay: {}", finding.replay.join("; ")));
            }
        }
        let told: usize = shown.iter().map(|example| 1 + example.repeats).sum();
        if told < self.findings.len() {
            lines.push(format!("       and {} more", self.findings.len() - told));
        }
        lines.extend(advice.map(|advice| format!("  fix: {advice}")));
        lines
    }

    fn each(&self) -> Vec<Example> {
        (0..self.findings.len()).map(|index| Example { index, repeats: 0 }).collect()
    }

    /// The worst few, each standing for its repeats.
    fn worst(&self) -> Vec<Example> {
        let mut examples: Vec<Example> = Vec::new();
        let room = if self.findings.len() == EXAMPLES + 1 { EXAMPLES + 1 } else { EXAMPLES };
        for (index, Finding { subject, .. }) in self.findings.iter().enumerate() {
            let is_alike = |example: &Example| {
                subject.is_some() && *subject == self.findings[example.index].subject
            };
            match examples.iter().position(is_alike) {
                Some(known) => examples[known].repeats += 1,
                None if examples.len() < room => examples.push(Example { index, repeats: 0 }),
                None => {}
            }
        }
        examples
    }

    /// The advice if they all have the same, or else its general form if they share that.
    fn common_advice(&self, shown: &[Example]) -> Option<&String> {
        let first = &self.findings[0];
        if self.findings.iter().all(|finding| finding.advice == first.advice) {
            return Some(&first.advice);
        }
        let general = first.general_advice.as_ref().unwrap_or(&first.advice);
        let mut findings = shown.iter().map(|example| &self.findings[example.index]);
        findings
            .all(|finding| finding.general_advice.as_ref().unwrap_or(&finding.advice) == general)
            .then_some(general)
    }
}

/// Beside the general advice, the finding's own command is enough.
fn own_advice(finding: &Finding, has_general: bool) -> String {
    match finding.advice.split('`').nth(1) {
        Some(command) if has_general => format!(": `{command}`"),
        _ => format!(". {}", finding.advice),
    }
}

pub fn explain(code: Code) -> String {
    let About { severity, cause, details } = code.about();
    let blame = if cause.blame == Blame::Engine {
        "a fault of the engine, which the data has to work round"
    } else {
        "the level's data"
    };
    let Cause { text, advice, .. } = cause;
    textwrap::fill(
        &format!(
            "{code} ({severity})\n\n{text} {details}\n\nThe usual cause is {blame}. {advice}\n\nRule ids are those of docs/fidelity.md."
        ),
        96,
    )
}
