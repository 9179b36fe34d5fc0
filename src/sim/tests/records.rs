//! No record is dropped without a word: it is kept with a stand-in, or named.

use super::{forge::*, *};
use crate::level::classes::Powerup;

const PLACE: Vec3 = vec3(10.0, 5.0, 40.0);

fn warnings(lab: &Trial) -> String {
    lab.session.game().level().warnings.join("\n")
}

fn character(name: &str) -> Bytes {
    record(b"CHAR", 544, PLACE).put(0x28, "lab_heavy").put(0x68, name)
}

#[test]
fn a_particle_whose_class_is_missing_keeps_its_place_and_tag() {
    let kettle = record(b"PART", 160, PLACE).put(0x24, "steam").put(0x64, "kettle");
    let mut lab = lab_with([collection("Particle", [kettle])]);
    assert_mentions(&lab.ask("particle kettle start; sleep 5; p3_printtags"), &["kettle: steam"]);
    assert_mentions(&lab.ask("p3_dumpparticles"), &["steam at (10, 5, 40)"]);
    assert!(level_of(&lab).missing.contains(&"BINA3RAPsteam".into()));

    let mut level = lab_level();
    let riding = level.objects.iter_mut().find_map(|entry| entry.particles.first_mut()).unwrap();
    riding.class = crate::format::primitive::Text::new("smoke");
    let count = level.particles.len();
    level.attach_particles();
    assert_eq!(level.particles.len(), count);
    assert!(level.missing.contains(&"BINA3RAPsmoke".into()));
}

#[test]
fn a_particle_with_a_wild_matrix_costs_only_itself() {
    let level = patched_lab(|dat| {
        let place = Bytes::default().floats(0, &[1015.0, 20.0, 300.0]).0;
        let at = dat.0.windows(12).position(|bytes| bytes == place).unwrap();
        dat.floats(at, &[f32::NAN])
    });
    assert_mentions(&level.warnings.concat(), &["left out", "fountain (lab_bouncer)"]);
    assert_eq!(level.particles.len(), lab_level().particles.len() - 1);
}

/// IT-3
#[test]
fn a_powerup_of_unknown_kind_is_ammo() {
    let lab = lab_with([collection("PowerUp", [record(b"PWRU", 40, PLACE).put(0x24, "JUNK")])]);
    let placed = &level_of(&lab).powerups[0];
    assert_eq!((placed.kind, placed.position), (Powerup::Ammo, PLACE));
    assert_mentions(&warnings(&lab), &["are ammo", "JUNK"]);
}

/// DO-1
#[test]
fn a_door_finds_its_quads_by_the_low_24_bits_of_its_id() {
    let file = lab_file("BINACJBODoor");
    let id = file.0.windows(4).position(|bytes| bytes == b"ROOD").unwrap() + 4;
    let mut lab = lab_with([("BINACJBODoor".into(), file.put(id + 3, [0x7F]).0)]);
    assert!(lab.run("goto 280 0 280; sim_play 150 forward").feet().z > 340.0);
}

#[test]
fn an_aisa_entry_without_a_name_is_called_after_its_slot() {
    let mut lab = edited_lab(|level| {
        let entry = &mut level.spawns[3];
        (entry.name, entry.script_id) = (String::new(), Some(1001));
    });
    assert_eq!(lab.run("chr_create 1001").character("ai_4").script_id, Some(1001));
    lab.run("chr_delete kicker; chr_create 1001; chr_teleport ai_1 1");
}

#[test]
fn a_record_that_names_what_does_not_exist_is_warned_of() {
    let door = record(b"DOOR", 252, PLACE).put(0x24, "slider").short(0x63, 9);
    let lab = lab_with([
        collection(
            "Character",
            [
                character("first").word(0x24, 1),
                character("second").word(0x24, 1),
                character("sentry").word(0x1CC, 3).short(0x1D0, 8),
                character("stranger").word(0x1F0, 11),
            ],
        ),
        collection("Door", [door]),
        collection("Flag", vec![record(b"FLAG", 172, PLACE).short(0x2A, 6); 2]),
        collection(
            "Trigger Volume",
            [record(b"TRGV", 352, PLACE).put(0x24, "child").word(0xD7, 4)],
        ),
    ]);
    assert_mentions(
        &warnings(&lab),
        &[
            "an earlier one is the player: second",
            "sentry (path 8)",
            "stranger (team 11)",
            "without a leaf (DO-1): 9",
            "never open (DO-1): 1, 2",
            "only the first is used: 6",
            "child (parent 4)",
        ],
    );
    for level in [lab_level(), crowd_level(), city_level()] {
        assert!(level.warnings.is_empty(), "{:?}", level.warnings);
        assert!(level.unsimulated.is_empty(), "{:?}", level.unsimulated);
    }
}

#[test]
fn what_is_not_simulated_is_named_once() {
    let guard = character("guard").word(0x1CC, 2).put(0xC8 + 2 * 32, "fights");
    let mut lab = lab_with([
        collection("Sound", vec![record(b"SNDG", 100, PLACE); 2]),
        collection("Character", [guard]),
    ]);
    assert_mentions(
        &lab.run("sleep 1").remarks,
        &["sounds (2)", "patrolling (1)", "ammunition (1)"],
    );
    assert!(!lab.run("sim_reset; sleep 1").remarks.contains("not simulated"));
}

#[test]
fn a_key_or_a_call_that_does_nothing_says_so() {
    for (lines, words) in [
        ("sim_play 1 punch; sim_play 1 kick", "punches and kicks"),
        ("chr_giveweapon 0 w1_tap; sim_play 9 fire1", "w1_tap fires nothing"),
        ("env_shade 900 901 1 1 1; env_shade 900 901 1 1 1", "from 900 to 901"),
    ] {
        assert_eq!(lab().run(lines).remarks.matches(words).count(), 1, "{lines}");
    }
}
