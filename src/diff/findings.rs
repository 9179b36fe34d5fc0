//! The findings that only one of two builds has.

use glam::Vec3;
use serde::Serialize;

use super::{matching::Unpaired, section};
use crate::{
    check::{Code, Finding, check},
    game::Game,
};

/// A fault is the same one if it is found again within this many units.
const NEAR: f32 = 20.0;

#[derive(Default, Serialize)]
pub struct FindingChanges {
    new: Vec<Finding>,
    gone: Vec<Finding>,
}

/// Whether the scripts differ, or what OniSplit has said.
pub fn have_other_causes(old: &Game, new: &Game) -> bool {
    let scripts = |game: &Game| {
        let mut texts =
            Vec::from_iter(game.document().program().sources().map(|it| it.text.to_string()));
        texts.sort();
        texts
    };
    let said = |game: &Game| {
        Vec::from_iter(game.level().build_warnings.iter().map(|it| it.said.cause.clone()))
    };
    scripts(old) != scripts(new) || (are_both_built(old, new) && said(old) != said(new))
}

fn are_both_built(old: &Game, new: &Game) -> bool {
    [old, new].iter().all(|game| game.document().loaded().recipe.is_some())
}

pub fn compare(old: &Game, new: &Game) -> FindingChanges {
    let is_comparable = |it: &&Finding| it.code != Code::BuildWarning || are_both_built(old, new);
    let reports = [old, new].map(|game| check(game, None));
    let mut rest =
        Unpaired(reports.each_ref().map(|it| it.findings.iter().filter(is_comparable).collect()));
    let kind = |it: &Finding| (it.code, it.severity, it.cause, it.script_id);
    rest.pair_by(|_, it| (kind(it), &it.message));
    rest.pair_nearest(|was, is| match (was.position, is.position) {
        _ if kind(was) != kind(is) => None,
        (Some(here), Some(there)) => Some(Vec3::from(here).distance(there.into()))
            .filter(|&it| it < NEAR || is.script_id.is_some()),
        _ => (gist(was) == gist(is)).then_some(0.0),
    });
    let [gone, new] = rest.0.map(|left| left.into_iter().cloned().collect());
    FindingChanges { new, gone }
}

/// Its message without what changes when the files move or a line is added: the place at its start,
/// and its figures.
fn gist(finding: &Finding) -> String {
    let is_place = |word: &&str| word.contains(['/', '\\']) || word.ends_with(':');
    let words = finding.message.split(' ').filter(|word| !is_place(word));
    String::from_iter(words).replace(|c: char| c.is_ascii_digit(), "")
}

impl FindingChanges {
    pub fn lines(&self) -> Vec<String> {
        let each =
            [("new", &self.new), ("gone", &self.gone)].into_iter().flat_map(|(what, findings)| {
                findings
                    .iter()
                    .map(move |it| format!("{what}: {}: {}: {}", it.severity, it.code, it.message))
            });
        section(
            format!("findings: {} new, {} gone", self.new.len(), self.gone.len()),
            each.collect(),
        )
    }
}
