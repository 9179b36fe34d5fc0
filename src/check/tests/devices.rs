//! Findings about consoles, lasers, glass, bodies and waits, and the count of calls.

use glam::vec3;

use crate::{
    check::{Code, Finding, check},
    format::device::Signal,
    level::Level,
    sim::tests::{dummy::Dummy, forge::level_of},
    testing::{Trial, arena, assert_mentions, floor, wall},
};

const HANDLERS: &str = "func on_console { dprint used } func on_laser { dprint tripped }";

/// A bare floor with the dummy's console and laser, and perhaps a wall across z.
pub fn room(files: Dummy, wall_at: Option<f32>, edit: impl FnOnce(&mut Level)) -> Level {
    let mut level = level_of(&files.open());
    let walls = wall_at.map(|z| crate::collide::Quad {
        flags: crate::collide::QuadFlags::TwoSided,
        ..wall(z, 0.0, 60.0)
    });
    level.environment = arena([floor(0.0, -200.0, 200.0)].into_iter().chain(walls)).environment;
    level.spawns.truncate(1);
    level.spawns[0].class = level.classes.character("dummy").unwrap();
    let Level { environment, spawns, consoles, lasers, classes, archive, .. } = level;
    let mut level =
        Level { environment, spawns, consoles, lasers, classes, archive, ..Level::default() };
    edit(&mut level);
    level
}

fn found(level: &Level, main: &str, code: Code) -> (Trial, Vec<Finding>) {
    let lab = Trial::scripted(level.clone(), Some(&format!("{HANDLERS} func main {{ {main} }}")));
    let mut findings = check(lab.session.game(), None).findings;
    findings.retain(|finding| finding.code == code);
    (lab, findings)
}

#[test]
fn a_sound_console_laser_and_class_give_no_finding() {
    let level = room(Dummy::new(), None, |_| {});
    let codes = [Code::ConsoleUnusable, Code::NeverActivated, Code::LaserBlind, Code::LaserRepeats];
    for code in codes.into_iter().chain([Code::AnimationFaulty, Code::ClassIncomplete]) {
        assert!(found(&level, "", code).1.is_empty(), "{code}");
    }
}

#[test]
fn a_console_that_floats_or_faces_a_wall_is_unusable_and_its_replay_holds() {
    let floating = room(Dummy::new(), None, |level| level.consoles[0].position.y = 3.0);
    let walled = room(Dummy::new(), Some(49.5), |_| {});
    let high = room(Dummy::new(), None, |level| level.consoles[0].marker.y = 40.0);
    for (level, words) in
        [(floating, "no nearer to that than 3"), (walled, "console 1"), (high, "no floor")]
    {
        let (mut lab, findings) = found(&level, "", Code::ConsoleUnusable);
        assert_mentions(&findings[0].message, &[words]);
        lab.run(&findings[0].replay.join("\n"));
    }
}

#[test]
fn what_starts_inactive_needs_a_script_or_an_event_and_the_advice_gives_it_one() {
    let mut level = room(Dummy::new(), None, |level| {
        (level.consoles[0].starts_active, level.lasers[0].starts_active) = (false, false);
    });
    let (_, findings) = found(&level, "", Code::NeverActivated);
    let advised = Vec::from_iter(findings.iter().map(|it| it.advice.split('`').nth(1).unwrap()));
    assert_eq!(advised, ["console_activate 1", "trig_activate 1"]);
    let (mut lab, findings) = found(&level, &advised.join("; "), Code::NeverActivated);
    assert!(findings.is_empty() && lab.run("sleep 1").world().lasers[0].active);
    level.consoles[0].events.push(Signal::LaserOn(1));
    assert_eq!(found(&level, "", Code::NeverActivated).1.len(), 1);
}

#[test]
fn a_laser_that_is_blind_never_fires_and_one_that_repeats_does() {
    let calls = |lab: &mut Trial| lab.run("goto 40 0 0; sleep 200").output.len();
    for level in [
        room(Dummy::new(), Some(-39.5), |_| {}),
        room(Dummy::new(), None, |level| level.lasers[0].ticks_off = 9),
    ] {
        let (mut lab, findings) = found(&level, "", Code::LaserBlind);
        assert_eq!((findings.len(), calls(&mut lab)), (1, 0));
    }
    let level = room(Dummy::new(), None, |level| level.lasers[0].emitters = 2);
    let (mut lab, findings) = found(&level, "", Code::LaserRepeats);
    assert_eq!(findings[0].position, Some(vec3(40.0, 1.0, -40.0).into()));
    assert!(calls(&mut lab) > 100);
}

#[test]
fn scripts_are_read_for_films_waits_and_glass() {
    let files = Dummy::new().set("FILMdummy_hop", 0x3C, [99]).set_short("back_rt", 0x160, 3);
    let level = room(files.without("TRAMdummy_fly"), None, |level| {
        std::sync::Arc::get_mut(&mut level.environment).unwrap().scripted.insert(7, vec![0]);
    });
    let main = "playback 0 dummy_hop; playback 0 dummy_hap; chr_wait_animtype 0 kick; chr_wait_animtype 0 run
        chr_wait_animstate 0 flyng; trig_hide 3; env_broken 1 9";
    for (code, words) in [
        (Code::AnimationFaulty, &["FILMdummy_hop", "TRAMdummy_back_rt", "TRAMdummy_fly"][..]),
        (Code::ClassIncomplete, &["types: Fly"]),
        (Code::ScriptStalls, &["to play kick"]),
        (Code::GlassUnbreakable, &["never count id 7"]),
    ] {
        let messages = Vec::from_iter(found(&level, main, code).1.into_iter().map(|it| it.message));
        assert_eq!(messages.len(), words.len(), "{messages:?}");
        assert_mentions(&messages.concat(), words);
    }
    let missing = String::from_iter(
        found(&level, main, Code::ScriptMissingReference).1.into_iter().map(|it| it.message),
    );
    assert_mentions(&missing, &["did you mean `dummy_hop`", "did you mean `Flying`", "no laser 3"]);
}

#[test]
fn calls_are_counted_by_whether_they_are_simulated_and_why_not() {
    let main = "sleep 1; fade_in 3; fade_in 4; ai2_attack a b; on_laser; gl_fog_red = 1; win";
    let (lab, _) = found(&room(Dummy::new(), None, |_| {}), main, Code::ScriptStalls);
    let report = check(lab.session.game(), None);
    let expected = serde_json::json!({
        "calls": 7,
        "not_simulated": { "ai2_attack": 1, "fade_in": 2 },
        "reasons": { "presentation": 2, "combat": 1 },
    });
    assert_eq!(serde_json::to_value(&report.scripts).unwrap(), expected);
    assert_mentions(&report.lines(false).concat(), &["4 of the scripts' 7 calls"]);
}
