use super::{forge::*, *};
use crate::level::particle_class::Trigger::{self, *};

/// A type, and its constant arguments.
pub type Action = (u32, &'static [f32]);

const MOVE: Action = (47, &[]);
pub const DIE: Action = (11, &[]);
const FALL: Action = (48, &[1.0]);
/// What a second of UN-13's gravity adds in a tick.
const TICK_OF_GRAVITY: f32 = 98.0 / 60.0;

fn constant(part: Bytes, offset: usize, number: f32) -> Bytes {
    part.word(offset, 3).floats(offset + 4, &[number])
}

/// A PAR3 that hits walls and lives for 10 seconds.
fn class(events: &[(Trigger, &[Action])]) -> Bytes {
    let mut part = constant(Bytes::zeros(0x30C).tag(0, b"PAR3").word(0xC, 0x200), 0x60, 10.0);
    let mut count = 0;
    for &(event, actions) in events {
        let range = 0x20 + 4 * event as usize;
        part = part.short(range, count).short(range + 2, count + actions.len() as u16);
        for &(kind, arguments) in actions {
            let mut action = Bytes::zeros(424).word(0, kind);
            for (index, &number) in arguments.iter().enumerate() {
                action = constant(action, 0xC8 + 28 * index, number);
            }
            part.0.extend(action.0);
            count += 1;
        }
    }
    part.short(0x1A, count)
}

/// Each emits one of these classes every second, at 60 units a second.
fn with_emitters(mut part: Bytes, emitters: &[(&str, bool)]) -> Bytes {
    for &(class, is_on) in emitters {
        let emitter =
            Bytes::zeros(444).put(0, class).word(0x44, is_on.into()).short(0x4A, u16::MAX);
        part.0.extend(constant(constant(emitter, 0x6C, 1.0), 0x6C + 8 * 28, 60.0).0);
    }
    part.short(0x1C, emitters.len() as u16)
}

/// Along +X at 60 units a second, high above the lab.
fn shot(part: &Bytes) -> Trial {
    let mut lab = lab_with([bina("3RAPtest", part)]);
    lab.run("p3_killall; sim_shoot test 0 200 0 60 0 0");
    lab
}

fn first(lab: &Trial) -> &crate::sim::particle::Particle {
    &lab.world().particles[0]
}

/// PA-8
#[test]
fn action_82_ends_the_list_of_a_slow_particle_and_does_not_stop_it() {
    let mut slow = shot(&class(&[(Update, &[MOVE, (82, &[61.0]), FALL])]));
    assert!(first(slow.run("sleep 10")).position.abs_diff_eq(vec3(10.0, 200.0, 0.0), 1e-4));
    assert!(!first(&slow).stuck);
    let mut fast = shot(&class(&[(Update, &[MOVE, (82, &[59.0]), FALL])]));
    assert_near(first(fast.run("sleep 10")).velocity.y, -10.0 * TICK_OF_GRAVITY, 1e-3);
    let mut held = shot(&class(&[(Update, &[(82, &[61.0]), MOVE])]));
    assert_eq!(first(held.run("sleep 10")).position.x, 0.0);
}

/// PA-8
#[test]
fn nothing_after_the_action_that_kills_a_particle_is_run() {
    let emit: Action = (15, &[0.0, 1.0]);
    let count = |events: &[(Trigger, &[Action])]| {
        let part = with_emitters(class(events), &[("lab_growing", false)]);
        shot(&part).run("sleep 1").world().particles.len()
    };
    assert_eq!(count(&[(Update, &[emit, DIE, emit])]), 1);
    assert_eq!(count(&[(Update, &[(28, &[]), emit]), (Explode, &[DIE])]), 0);
    assert_eq!(count(&[(Update, &[DIE]), (Die, &[emit, emit])]), 2);
}

/// PA-7, PA-8
#[test]
fn action_78_lets_a_shot_fly_on_through_breakable_glass() {
    let flies_on = |material: &str, hit: &[Action]| {
        let table = Bytes::zeros(0x50).tag(0, b"TMBD").word(0xC, 1).put(0x10, material);
        let under = |name, parent| {
            instance(name, |writer| Bytes::zeros(0x14).word(0x10, writer.refer(parent).0))
        };
        let mut lab = lab_with([
            bina("3RAPtest", &class(&[(Update, &[MOVE]), (HitWall, hit)])),
            bina("DBMTmaterials", &table.put(0x30, floor_texture())),
            under("MtrlPane", "MtrlGlass"),
            under("MtrlUnbreak_Glass", "MtrlGlass"),
        ]);
        lab.run("p3_killall; sim_shoot test 30 2.5 30 0 -60 0; sleep 10");
        lab.world().particles.first().map(|particle| particle.position.y < 0.0)
    };
    let shot = [(29, &[1.0][..]), (78, &[]), DIE];
    assert_eq!([flies_on("Glass", &shot), flies_on("Pane", &shot)], [Some(true); 2]);
    assert_eq!([flies_on("Metal", &shot), flies_on("Unbreak_Glass", &shot)], [None; 2]);
    assert_eq!(flies_on("Glass", &shot[1..]), Some(false), "nothing has broken it");
}

fn floor_texture() -> String {
    let level = lab_level();
    let floor = level.quads().cast(vec3(30.0, 2.0, 30.0), vec3(30.0, -2.0, 30.0), |_, _| true);
    level.environment.texture_name(floor.unwrap().quad).to_owned()
}

/// PA-9
#[test]
fn the_class_switches_update_actions_off_by_their_places() {
    let part = class(&[(Update, &[(0, &[]), MOVE, FALL]), (Pulse, &[(0, &[]), DIE])]);
    let mut lab = shot(&part.clone().word(0x14, 0b100));
    assert_eq!(first(lab.run("sleep 10")).velocity, Vec3::X * 60.0);
    let mut lab = shot(&part.word(0x14, 0b010));
    assert_eq!(first(lab.run("sleep 10")).position, Vec3::Y * 200.0);
    assert!(
        lab.run("p3_callevent test 1").world().particles.is_empty(),
        "other events have no mask"
    );
}

/// PA-9
#[test]
fn actions_switch_other_actions_on_and_off() {
    let ticks_of_fall = |switch: Action, mask: u32| {
        let mut lab = shot(&class(&[(Update, &[switch, FALL])]).word(0x14, mask));
        (-first(lab.run("sleep 100")).velocity.y / TICK_OF_GRAVITY).round()
    };
    assert_eq!([ticks_of_fall((74, &[1.0]), 2), ticks_of_fall((75, &[1.0]), 0)], [100.0, 0.0]);
    for (kind, above, below) in [(72, 100.0, 0.0), (73, 0.0, 100.0)] {
        assert_eq!(ticks_of_fall((kind, &[1.0, 5.0, 4.0]), 2), above);
        assert_eq!(ticks_of_fall((kind, &[1.0, 3.0, 4.0]), 0), below);
    }
    // 9 of its 10 seconds are left after 60 ticks.
    assert_eq!(ticks_of_fall((9, &[1.0, 9.0]), 2), 40.0);
    assert_eq!(ticks_of_fall((10, &[1.0, 9.0]), 0), 60.0);
}

/// PA-10
#[test]
fn only_actions_13_and_14_switch_an_emitter() {
    let part = class(&[(Pulse, &[(13, &[1.0])]), (Explode, &[(14, &[0.0])])]);
    let mut lab = shot(&with_emitters(part, &[("lab_growing", true), ("lab_wraith", false)]));
    let mut emitted = |event: Trigger| {
        let before = lab.world().particles.len();
        lab.run(&format!("p3_callevent test {}; sleep 1", event as usize));
        let classes = &lab.session.game().level().classes.particles;
        let new = lab.world().particles[before..].iter().map(|it| classes[it.class].name.clone());
        let names = Vec::from_iter(new).join(" ");
        lab.run("sleep 59");
        names
    };
    assert_eq!([emitted(Stop), emitted(Start)], ["lab_growing"; 2]);
    assert_eq!(emitted(Pulse), "lab_growing lab_wraith");
    assert_eq!(emitted(Explode), "lab_wraith");
}

/// PA-10, UN-13
#[test]
fn an_emitter_emits_along_its_own_y_however_it_moves() {
    let part = with_emitters(class(&[(Update, &[MOVE, FALL])]), &[("lab_growing", true)]);
    for (degrees, way) in [(0.0, Vec3::Y), (90.0, Vec3::Z)] {
        let placed =
            record(b"PART", 160, Vec3::Y * 300.0).floats(0x18, &[degrees]).put(0x24, "test");
        let mut lab = lab_with([bina("3RAPtest", &part), collection("Particle", [placed])]);
        let newest = lab.run("sleep 61").world().particles.last().unwrap();
        assert!(newest.velocity.abs_diff_eq(way * 60.0, 1e-3), "{}", newest.velocity);
    }
}

/// PA-10
#[test]
fn a_ninth_emitter_and_one_of_a_missing_class_are_named() {
    let mut lab = shot(&with_emitters(class(&[]), &[("lab_growing", true); 9]));
    assert_mentions(&lab.remarks, &["after the first 8"]);
    assert_eq!(lab.run("sleep 1").world().particles.len(), 1 + 8);
    let lab = shot(&with_emitters(class(&[]), &[("absent", true)]));
    assert_mentions(&lab.remarks, &["emitting absent, which is not found"]);
}

/// PA-1
#[test]
fn a_lifetime_of_0_is_endless_but_a_fade_of_0_is_at_once() {
    for (kind, left) in [(12, 1), (8, 0)] {
        let mut lab = shot(&class(&[(Create, &[(kind, &[0.0])])]));
        assert_eq!(lab.run("sleep 601").world().particles.len(), left, "action {kind}");
    }
}

/// PA-6
#[test]
fn a_stuck_particle_takes_no_speed() {
    let mut lab = shot(&class(&[(Create, &[(56, &[])]), (Update, &[MOVE, (52, &[60.0])])]));
    assert_eq!(first(lab.run("sleep 2")).velocity, Vec3::ZERO);
}

/// The lab with a glass floor, of which the quad under (30, 0, 30) is script id 5, and one other 6.
pub fn on_glass(hit: &[Action]) -> (Trial, u32) {
    let table = Bytes::zeros(0x50).tag(0, b"TMBD").word(0xC, 1).put(0x10, "Glass");
    let mut level = level_of(&lab_with([
        bina("3RAPtest", &class(&[(Update, &[MOVE]), (HitWall, hit)])),
        bina("DBMTmaterials", &table.put(0x30, floor_texture())),
    ]));
    let under =
        |x| level.quads().cast(vec3(x, 2.0, 30.0), vec3(x, -2.0, 30.0), |_, _| true).unwrap().quad;
    let (near, far) = (under(30.0), under(130.0));
    let environment = std::sync::Arc::get_mut(&mut level.environment).unwrap();
    environment.scripted = [(5, vec![near]), (6, vec![near, far])].into();
    (Trial::of(level), near)
}

/// GL-3, GL-4, GL-6, UN-25
#[test]
fn a_hit_a_blast_and_a_glass_charge_break_glass_and_env_broken_counts_whole_ids() {
    const BLAST: [f32; 8] = [5.0, 0.0, 0.0, 3.0, 0.0, 0.0, 0.0, 1.0];
    let broken = |hit: Action, before: &str| {
        let (mut lab, _) = on_glass(&[hit, DIE]);
        lab.run(before).run("p3_killall; sim_shoot test 30 2.5 30 0 -60 0; sleep 10");
        lab.ask("dprint(env_broken(5, 9));")
    };
    assert_eq!(
        [(29, &[5.0][..]), (27, &BLAST), (30, &[1.0, 3.0])].map(|hit| broken(hit, "")),
        ["1"; 3]
    );
    assert_eq!(broken((30, &[1.0, 120.0]), ""), "2");
    assert_eq!(broken((27, &BLAST[..7]), ""), "0", "its last argument spares glass");
    assert_eq!(broken((29, &[5.0]), "p3_glass_breakable = 0"), "0");
    assert_eq!(broken((29, &[5.0]), "p3_glass_breakable = 0; p3_everything_breakable = 1"), "1");
}

/// GL-4, UN-25
#[test]
fn a_body_breaks_no_glass_but_falls_through_what_is_broken_and_is_told_so() {
    let (mut lab, quad) = on_glass(&[]);
    assert_eq!(lab.run("goto 30 30 30; sleep 60").feet().y, 0.0);
    let advice = lab.ask("sim_why glass 5");
    assert_mentions(&advice, &["0 of its 1 quads broken", "`sim_break 5`"]);
    assert!(lab.run("sim_break 5; sleep 30").feet().y < -10.0);
    assert_eq!(lab.session.state().broken_quads, [quad]);
    assert_mentions(&lab.ask("sim_why"), &["broken glass"]);
    assert_eq!(
        lab.ask("env_show 5 1; env_show 5 0; dprint(env_broken(5));"),
        "0",
        "hiding is not breaking"
    );
}
