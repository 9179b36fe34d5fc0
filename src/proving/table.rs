//! Verdicts as text: a row for each object, and then the cause and the repair of each failure.

use std::{collections::BTreeMap, io::Write};

use tabwriter::TabWriter;

use super::{
    OF_EVERY_OBJECT, Trial, Verdict,
    fault::{Cause, Fault},
};
use crate::game::describe::tenths;

pub const COLUMNS: [(&str, Trial); 9] = [
    ("hover", Trial::Drop),
    ("+X", Trial::WallEast),
    ("-X", Trial::WallWest),
    ("+Z", Trial::WallNorth),
    ("-Z", Trial::WallSouth),
    ("push", Trial::Push),
    ("stack", Trial::Stack),
    ("run", Trial::RunAt),
    ("shot", Trial::Shot),
];
pub const KEY: &str = "Figures are gaps from the mesh, in units: to the floor, a wall at each side, a twin on top, a runner and a shot. A negative one is an overlap. Push is how far the player moves it.";
const RANGE_KEY: &str =
    "A radius in brackets is what the mesh can get near the plane z = 0 (OB-4).";
/// Under one cause. The rest are counted.
const MOST_NAMED: usize = 12;
const WIDTH: usize = 100;

impl Verdict {
    pub fn radius_cell(&self) -> String {
        let (radius, range) =
            (tenths(self.radius), self.radius_range.map(|range| range.map(tenths)));
        match range {
            Some([least, most]) if least != most => format!("{radius} ({least}-{most})"),
            _ => radius,
        }
    }

    pub fn cell(&self, name: Trial) -> String {
        self.trial(name).map_or("-".into(), |trial| trial.value.map_or("none".into(), tenths))
    }

    pub fn summary(&self) -> String {
        match self.passed {
            true if self.trials.is_empty() => "ok: it has NoCollision".into(),
            true => {
                let asides = self
                    .trials
                    .iter()
                    .filter_map(|trial| trial.aside)
                    .filter(|_| self.variant.is_some());
                String::from_iter(
                    ["ok".into()].into_iter().chain(asides.map(|it| format!("; {it}"))),
                )
            }
            // Any others follow from the same cause.
            false => {
                format!("FAILS: {}", Vec::from_iter(self.symptoms().into_iter().take(2)).join(", "))
            }
        }
    }

    fn row(&self) -> String {
        let name = self.variant.as_ref().map_or_else(|| self.label(), |it| format!("  {it}"));
        let cells = COLUMNS.map(|(_, name)| {
            let has_failed = self.trial(name).is_some_and(|trial| !trial.passed);
            self.cell(name) + if has_failed { "!" } else { "" }
        });
        format!("{name}\t{}\t{}\t{}\n", self.radius_cell(), cells.join("\t"), self.summary())
    }
}

/// The objects that fail by each cause.
pub fn by_cause(verdicts: &[Verdict]) -> BTreeMap<Cause, Vec<(&Verdict, &Fault)>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for verdict in verdicts {
        for fault in &verdict.faults {
            groups.entry(fault.cause).or_default().push((verdict, fault));
        }
    }
    groups
}

pub fn tally(verdicts: &[Verdict]) -> String {
    let passed = verdicts.iter().filter(|verdict| verdict.passed).count();
    format!("{passed} passed, {} failed", verdicts.len() - passed)
}

pub fn lines(verdicts: &[Verdict]) -> Vec<String> {
    let mut lines = rows(verdicts);
    lines.push(String::new());
    let has_range = verdicts.iter().any(|verdict| verdict.radius_cell().contains('('));
    lines.push(wrapped("", &[KEY, "A ! fails.", if has_range { RANGE_KEY } else { "" }].join(" ")));
    for (cause, group) in by_cause(verdicts) {
        lines.extend([String::new(), format!("{cause} ({})", group.len())]);
        lines.push(wrapped("  why: ", group[0].1.why));
        lines.push(wrapped("  fix: ", group[0].1.advice));
        for (verdict, fault) in group.iter().take(MOST_NAMED) {
            let repair = if fault.repair.is_empty() {
                String::new()
            } else {
                format!(": {}", fault.repair.join("; "))
            };
            lines.push(format!("       {}{repair}", verdict.label()));
        }
        if group.len() > MOST_NAMED {
            lines.push(format!("       and {} more", group.len() - MOST_NAMED));
        }
    }
    lines.extend([String::new(), "What Oni does to every object fails none:".into()]);
    lines.extend(OF_EVERY_OBJECT.map(|fact| wrapped("  ", fact)));
    lines.extend([String::new(), tally(verdicts)]);
    lines
}

fn rows(verdicts: &[Verdict]) -> Vec<String> {
    let heading =
        format!("object\tradius\t{}\tverdict\n", COLUMNS.map(|(title, _)| title).join("\t"));
    let all = verdicts.iter().flat_map(|verdict| [verdict].into_iter().chain(&verdict.variants));
    let mut table = TabWriter::new(Vec::new());
    // Writing to memory cannot fail.
    _ = table.write_all((heading + &String::from_iter(all.map(Verdict::row))).as_bytes());
    let text = table.into_inner().unwrap_or_default();
    String::from_utf8_lossy(&text).lines().map(String::from).collect()
}

fn wrapped(start: &str, text: &str) -> String {
    let indent = " ".repeat(start.len());
    let options = textwrap::Options::new(WIDTH).initial_indent(start).subsequent_indent(&indent);
    textwrap::fill(text.trim_end(), options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}
