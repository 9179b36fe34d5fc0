//! A check that keeps what it can from the last one.

use crate::{
    check::{Checker, check},
    testing::lab,
};

#[test]
fn a_check_after_any_change_says_what_a_whole_one_says() {
    let (mut lab, mut checker) = (lab(), Checker::default());
    let mut reports = Vec::new();
    for (line, keeps_terrain) in [
        ("sleep 1", false),
        ("sim_fit 145", true),
        ("sim_duplicate 146", true),
        ("sim_object 146 position 185 300 22", true),
        ("fix_unwedge = 1", false),
        ("sim_standing_height = 30", false),
    ] {
        let game = lab.run(line).session.game();
        let known = checker.terrain.as_ref().map(|terrain| terrain.findings.as_ptr());
        let ground = super::Ground::new(game);
        assert_eq!(
            checker.terrain.as_ref().is_some_and(|it| it.holds_for(&ground)),
            keeps_terrain,
            "{line}"
        );
        let again = serde_json::to_string(&checker.check(game, None)).unwrap();
        assert!(again == serde_json::to_string(&check(game, None)).unwrap(), "{line}");
        let now = checker.terrain.as_ref().map(|terrain| terrain.findings.as_ptr());
        assert!(!keeps_terrain || known == now, "{line}");
        reports.push(again);
    }
    reports.dedup();
    assert!(reports.len() >= 5);
}
