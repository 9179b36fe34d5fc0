//! The report as text.

use crate::{
    check::{Code, check},
    testing::{Trial, assert_mentions, lab, lab_level},
};

#[test]
fn each_cause_and_its_repair_is_told_once_and_every_finding_is_counted() {
    let report = check(lab().session.game(), None);
    let (short, full) = (report.lines(false).join("\n"), report.lines(true).join("\n"));
    for (number, finding) in (1..).zip(&report.findings) {
        assert_eq!(full.matches(finding.cause).count(), 1, "{}", finding.cause);
        assert_mentions(&full, &[&format!(" {number}. {}", finding.message)]);
        let alike = report.findings.iter().filter(|it| it.group() == finding.group()).count();
        assert_mentions(&short, &[&format!("{}: {} ({alike}, ", finding.severity, finding.code)]);
    }
}

#[test]
fn each_object_is_given_its_own_command() {
    let text = check(lab().session.game(), None).lines(false).join("\n");
    let line = |start: &str| text.lines().find(|line| line.contains(start)).unwrap();
    assert_mentions(line("object 146 (bench) stops"), &["`sim_fit 146 3 rest`"]);
    assert_mentions(line("object 127 (off_centre) stops"), &["`sim_fit 127 "]);
    assert_eq!(text.matches("`sim_fit ID RADIUS rest` closes").count(), 1);
}

#[test]
fn repeats_of_one_mistake_do_not_hide_another() {
    let script = format!("func main {{\n{}dmgs a\n}}", "chr_teleprot 0 1\n".repeat(30));
    let mut report = check(Trial::scripted(lab_level(), Some(&script)).session.game(), None);
    report.findings.retain(|finding| finding.code == Code::ScriptUnknownName);
    let text = report.lines(false).join("\n");
    assert_mentions(&text, &["script-unknown-name (31, ", "(and 29 like it)", "`dmgs`"]);
    assert_eq!(text.matches("chr_teleprot").count(), 1);
}
