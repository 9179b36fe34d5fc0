use glam::Affine3;

use super::*;
use crate::{
    collide::Aabb,
    level::machinery::DoorFlags,
    sim::door::{Phase, leaf_pose},
};

fn phases(lab: &mut Trial, door: usize, ticks: usize) -> Vec<(Phase, usize)> {
    let phases = lab.watch(ticks, |lab| lab.world().doors[door].phase);
    phases.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect()
}

/// DO-1, UN-11
#[test]
fn a_shut_door_blocks_without_a_body_and_its_leaves_lie_on_its_quads() {
    let mut lab = lab();
    assert!(lab.run_from(69, 120).feet().z < 317.0);
    lab.run("sim_expect bodies.kinds.door_leaves 0; door_open 2; sim_expect bodies.kinds.door_leaves 2; sim_play 120 forward");
    assert!(lab.feet().z > 340.0);
    lab.run("sleep 200; sim_expect door.2.state shut; sim_expect bodies.kinds.door_leaves 0");

    let level = lab_level();
    let door = &level.doors[1];
    let baked: Vec<Vec3> = level.environment.door_quads[&door.owner]
        .iter()
        .flat_map(|&quad| level.quads()[quad].corners)
        .collect();
    for (leaf, index) in level.leaves(door).into_iter().enumerate() {
        let entry = &level.objects[index.unwrap()];
        let pose = leaf_pose(door, &entry.transform, leaf, 0);
        assert!(entry.vertices().all(|vertex| {
            baked.iter().any(|corner| corner.distance(pose.transform_point3(vertex)) < 0.01)
        }));
    }
}

/// DO-4, UN-12
#[test]
fn a_door_opens_for_someone_near_and_closes_180_ticks_after_it_is_open() {
    let mut lab = lab();
    assert_eq!(phases(lab.run("goto 280 0 289.5"), 0, 5), [(Phase::Shut, 5)]);
    lab.run("goto 280 0 290.5; sleep 1; chr_teleport 0 0");
    assert_eq!(
        phases(&mut lab, 0, 300),
        [(Phase::Opening, 48), (Phase::Open, 180), (Phase::Closing, 49), (Phase::Shut, 23)]
    );
    assert_eq!(phases(lab.run("goto 280 0 300; sleep 50"), 0, 400), [(Phase::Open, 400)]);
    assert_eq!(
        phases(lab.run("goto 275 0 320; door_close 1"), 0, 51),
        [(Phase::Closing, 49), (Phase::Shut, 1), (Phase::Opening, 1)]
    );
}

/// DO-2, DO-3
#[test]
fn locks_jams_and_one_way_flags_decide_who_may_pass() {
    let opens = |flags: DoorFlags, z: u32, line: &str| {
        let mut lab = edited_lab(|level| level.doors[0].flags = flags);
        lab.run(&format!("goto 280 0 {z}; {line}; sleep 5")).world().doors[0].phase != Phase::Shut
    };
    let one_way = DoorFlags::Locked | DoorFlags::OneWay;
    assert!(
        !opens(DoorFlags::Locked, 310, "")
            && opens(DoorFlags::Locked, 310, "door_unlock 1")
            && opens(DoorFlags::Locked, 310, "door_ignore_locks=1")
    );
    assert!(!opens(DoorFlags::empty(), 310, "door_jam 1"));
    assert!(
        opens(one_way, 330, "")
            && !opens(one_way, 310, "")
            && opens(one_way | DoorFlags::Reversed, 310, "")
    );
    assert!(
        !opens(DoorFlags::Manual, 310, "") && opens(DoorFlags::Manual, 310, "sim_play 1 action")
    );
    // The stored flags "jammed" and "starts open" neither jam a door nor open a locked one.
    let ignored = DoorFlags::from_bits_retain(0x800 | 0x1000);
    for z in [310, 330] {
        assert!(opens(ignored, z, "") && !opens(ignored | DoorFlags::Locked, z, ""), "from {z}");
    }
}

/// DO-5
#[test]
fn a_command_reverses_a_moving_door_from_where_it_is() {
    let mut lab = lab();
    assert_eq!(lab.run("door_open 1; sleep 20; door_close 1").world().doors[0].frame, 2 * 50 - 20);
    assert_eq!(lab.run("sleep 5; door_open 1").world().doors[0].frame, 100 - 85);
    let mut manual = edited_lab(|level| level.doors[0].flags = DoorFlags::Manual);
    manual.run("chr_location kicker 280 0 270; chr_lock_active kicker; goto 280 0 380; ai2_comehere kicker; sleep 600");
    assert!(manual.character("kicker").position.z > 360.0, "{}", manual.remarks);
}

const HANDLERS: &str = "func main {}\nfunc gate_in(string who) { dmsg in who }\nfunc gate_out { dmsg out }\nfunc during { dmsg during }";

/// TV-1
#[test]
fn a_volume_notices_an_upright_segment_of_its_teams() {
    let enters = |lines: &str, turn: f32| {
        let mut level = lab_level();
        level.volumes[0].placement *= Affine3::from_rotation_y(turn.to_radians());
        !Trial::scripted(level, Some(HANDLERS))
            .ask(&format!("chr_nocollision 0 1; {lines}; sleep 3"))
            .is_empty()
    };
    assert!(enters("goto 505.1 0 320", 0.0) && !enters("goto 504.9 0 320", 0.0));
    assert!(
        enters("goto 520 -17.9 320", 0.0)
            && !enters("goto 520 -18.1 320", 0.0)
            && !enters("goto 520 25.1 320", 0.0)
    );
    assert!(enters("goto 520 0 290", 90.0) && !enters("goto 520 0 320", 90.0));
    assert!(!enters("chr_changeteam 0 TCTF; goto 520 0 320", 0.0));
    assert!(
        !enters("chr_location kicker 520 0 320", 0.0)
            && enters("chr_location kicker 520 0 320; chr_lock_active kicker", 0.0)
    );
}

/// TV-2
#[test]
fn entry_and_exit_fire_once_a_crossing_and_inside_on_every_tick() {
    let mut lab = Trial::scripted(lab_level(), Some(HANDLERS));
    assert_eq!(lab.run_from(72, 120).output, ["in char_0", "out"]);
    let visit = "goto 520 0 320; sleep 2; goto 0 0 0; sleep 2";
    assert_eq!(
        lab.run("trigvolume_setscript gate during inside").run(visit).output,
        ["in char_0", "during", "during", "out"]
    );
    assert!(
        lab.run("trigvolume_reset gate; trigvolume_enable gate 0").run(visit).output.is_empty()
    );

    let mut level = lab_level();
    level.volumes[0].flags = 1;
    level.volumes = vec![level.volumes[0].clone(); 6];
    level.volumes[0].parent = Some(5);
    level.volumes[5].bounds = Aabb::at(Vec3::Y * 900.0);
    let mut crowded = Trial::scripted(level, Some(HANDLERS));
    assert_eq!(
        crowded.run("goto 520 0 320; sleep 3").output.len(),
        4 + 1,
        "four volumes, and the parent of one"
    );
    assert_mentions(&crowded.remarks, &["a fifth"]);
    assert!(crowded.run("goto 0 0 0; sleep 2").run(visit).output.iter().all(|line| line == "out"));
}
