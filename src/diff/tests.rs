use proptest::prelude::*;
use serde_json::{Value, json};

use super::{Changes, Diff};
use crate::{
    collide::{Quad, QuadFlags},
    level::Level,
    testing::{
        Trial, arena, assert_mentions, court, data, edited_lab, entry, floor, lab, lab_level, open,
        seeded, wall,
    },
};

fn changes(old: &Level, new: &Level) -> Value {
    serde_json::to_value(Changes::between(old, new)).unwrap()
}

fn diff(old: &Trial, new: &Trial) -> Value {
    serde_json::to_value(Diff::between(old.session.game(), new.session.game())).unwrap()
}

fn walls() -> Vec<Quad> {
    // The last two are the same, as in a level with a doubled face.
    [10.0, 20.0, 30.0, 40.0, 40.0].map(|z| wall(z, 0.0, 30.0)).into()
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn neither_the_order_of_quads_nor_their_first_corner_is_a_change(
        mut quads in Just(walls()).prop_shuffle(),
        turn in 0..4_usize,
    ) {
        quads[0].corners.rotate_left(turn);
        prop_assert!(Changes::between(&arena(walls()), &arena(quads)).lines().is_empty());
    }
}

#[test]
fn a_quad_that_moves_or_turns_round_is_removed_and_added_and_one_with_other_flags_is_changed() {
    let mut quads = walls();
    quads[0] = wall(11.0, 0.0, 30.0);
    quads[1].corners.reverse();
    quads[2].flags |= QuadFlags::NoCollision;
    quads[3] = floor(0.0, 0.0, 10.0);
    quads.push(floor(5.0, 0.0, 10.0));
    let (old, new) = (arena(walls()), arena(quads));
    assert_eq!(changes(&old, &new)["quads"], json!({"added": 4, "removed": 3, "changed": 1}));
    assert_mentions(&Changes::between(&old, &new).lines().join("\n"), &["changed (+NoCollision)"]);
}

#[test]
fn a_level_is_the_same_in_every_form_and_with_its_objects_in_any_order() {
    let mut reversed = lab_level();
    reversed.objects.reverse();
    let forms = ["lab/oni", "lab/sep/level1_Final.dat", "lab/retail-style/level1_Final.dat"];
    for level in forms.map(|form| open(&data(form))).iter().chain([&reversed]) {
        assert_eq!(Changes::between(&lab_level(), level).lines(), [""; 0]);
    }
}

#[test]
fn each_object_that_differs_is_told_with_what_differs() {
    let mut new = lab();
    new.run("sim_object 106 position 1 5 2; sim_remove 145; sim_fit 146 4; sim_duplicate 107 900");
    let objects = changes(&lab_level(), new.session.game().level())["objects"].clone();
    let told = objects.as_array().unwrap().iter().map(|it| json!([it["script_id"], it["changes"]]));
    assert_eq!(
        Value::from_iter(told),
        json!([
            [106, ["position (-60, 5, 480) is now (1, 5, 2)"]],
            [145, ["removed"]],
            [146, ["radius 15 is now 4"]],
            [900, ["added"]]
        ])
    );
    let still = edited_lab(|level| entry(level, 142).animation = None);
    let objects = &changes(&lab_level(), still.session.game().level())["objects"];
    assert_eq!(objects[0]["changes"], json!(["animation changed"]));
}

#[test]
fn a_route_is_lost_or_gained_just_where_an_ai_that_is_sent_says_so() {
    let (mut blocked, mut open) = (court("packed"), court("packed_repaired"));
    let mut gained = Vec::new();
    for (from, to) in [(1, 2), (1, 3), (2, 1), (2, 3), (3, 1), (3, 2)] {
        let gets_there =
            |it: &mut Trial| it.ask(&format!("sim_route {from} {to}")).contains("AI gets");
        if gets_there(&mut open) && !gets_there(&mut blocked) {
            gained.push([from, to]);
        }
    }
    assert_eq!(gained.len(), 4, "flag 2 is alone beyond the kerb");
    assert_eq!(
        diff(&blocked, &open)["routes"],
        json!({"lost": [], "gained": gained, "untried": 0})
    );
    assert_eq!(
        diff(&open, &blocked)["routes"],
        json!({"lost": gained, "gained": [], "untried": 0})
    );
}

#[test]
fn a_finding_is_neither_new_nor_gone_because_its_object_has_moved() {
    let (old, mut new) = (court("packed"), court("packed"));
    new.run("sim_object 1 position -50 10 35");
    assert_eq!(diff(&old, &new)["findings"], json!({"new": [], "gone": []}));
    let findings = &diff(&old, new.run("sim_fit 1"))["findings"];
    assert_eq!(findings["gone"][0]["code"], "object-hovers");
    assert_eq!(findings["new"], json!([]));
}
