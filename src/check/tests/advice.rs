//! Every code is raised by its fault, blames the right party, and goes when its advice is followed.

use glam::Vec3;
use rayon::prelude::*;
use strum::VariantArray;

use super::{faults::faults, findings};
use crate::{
    check::{Blame, Code, Finding, Ground, check, objects},
    level::Level,
    testing::{Trial, lab_level},
};

/// Findings of one code that are nearer than this many units are taken for the same.
const SAME_PLACE: f32 = 20.0;

pub struct Fault {
    pub level: Box<dyn Fn() -> Level + Send + Sync>,
    pub script: Option<&'static str>,
    /// Words that pick the finding out, in its message.
    pub words: &'static str,
    pub blame: Blame,
    /// Each must do by itself.
    pub repairs: Vec<Repair>,
}

pub enum Repair {
    /// The first command that the advice quotes, as it stands.
    Advised,
    Lines(&'static str),
    Edit(fn(&mut Level, &Finding)),
    Script(&'static str),
    Rebuilt(fn() -> Level),
}

fn is_same(a: &Finding, b: &Finding) -> bool {
    let is_near = match (a.position, b.position) {
        (Some(a), Some(b)) => Vec3::from(a).distance(b.into()) < SAME_PLACE,
        _ => true,
    };
    let is_other_class = a.code == Code::ClassNotFound && a.message != b.message;
    (a.code, a.script_id) == (b.code, b.script_id)
        && (a.script_id.is_some() || is_near)
        && !is_other_class
}

fn command_in(advice: &str) -> Option<&str> {
    advice.strip_prefix('`')?.split('`').next()
}

fn try_repairs(code: Code, fault: &Fault) {
    let walks = matches!(code, Code::SinksThrough | Code::Wedged);
    let found = findings((fault.level)(), fault.script, walks);
    let finding = found.iter().find(|it| it.code == code && it.message.contains(fault.words));
    let finding = finding.unwrap_or_else(|| panic!("{code} `{}`: {found:#?}", fault.words));
    assert_eq!(finding.blame, fault.blame, "{finding:#?}");
    assert!(!fault.repairs.is_empty(), "{code}");
    for (number, repair) in fault.repairs.iter().enumerate() {
        let (mut level, mut script, mut lines) = ((fault.level)(), fault.script, "");
        match *repair {
            Repair::Advised => lines = command_in(&finding.advice).unwrap(),
            Repair::Lines(own) => lines = own,
            Repair::Edit(edit) => edit(&mut level, finding),
            Repair::Script(mended) => script = Some(mended),
            Repair::Rebuilt(mended) => level = mended(),
        }
        let mut trial = Trial::scripted(level, script);
        if !lines.is_empty() {
            trial.run(lines);
        }
        let after = check(trial.session.game(), walks.then_some(&|_, _| {})).findings;
        let left = after.iter().find(|it| is_same(it, finding));
        assert!(left.is_none(), "repair {number} of {finding:#?} leaves {left:#?}");
        // What is moved could take its finding with it.
        let count = |all: &[Finding]| all.iter().filter(|it| it.code == code).count();
        assert!(count(&after) < count(&found), "repair {number} of {finding:#?}: {after:#?}");
    }
}

/// The codes are shared among several tests, so that each is quick.
fn try_share(share: usize) {
    Code::VARIANTS.par_iter().skip(share).step_by(4).for_each(|&code| {
        assert!(!faults(code).is_empty() || code == Code::UnreachableOnFoot, "{code}");
        faults(code).iter().for_each(|fault| try_repairs(code, fault));
    });
}

#[test]
fn the_advice_of_the_first_of_every_four_codes_works() {
    try_share(0);
}

#[test]
fn the_advice_of_the_second_of_every_four_codes_works() {
    try_share(1);
}

#[test]
fn the_advice_of_the_third_of_every_four_codes_works() {
    try_share(2);
}

#[test]
fn the_advice_of_the_last_of_every_four_codes_works() {
    try_share(3);
}

#[test]
fn every_command_that_is_advised_for_an_object_of_the_lab_removes_its_finding() {
    let of_objects = |trial: &Trial| objects::check(&Ground::new(trial.session.game()));
    let found = of_objects(&Trial::of(lab_level()));
    let advised = Vec::from_iter(found.iter().filter_map(|it| Some((it, command_in(&it.advice)?))));
    assert!(advised.len() > 40);
    advised.par_iter().for_each(|&(finding, command)| {
        // By itself, since the pushes tried on the others would take most of the time.
        let mut level = lab_level();
        level.objects.retain(|entry| entry.script_id == finding.script_id || entry.is_door());
        level.attach_particles();
        let mut trial = Trial::of(level);
        assert!(of_objects(&trial).iter().any(|it| is_same(it, finding)), "{finding:#?}");
        let after = of_objects(trial.run(command));
        let left = after.iter().find(|it| is_same(it, finding));
        assert!(left.is_none(), "`{command}` leaves {left:#?}");
    });
}
