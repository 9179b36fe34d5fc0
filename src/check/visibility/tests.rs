use glam::vec3;

use super::*;
use crate::testing::{Trial, city_level};

/// From one end of a street of the city to the other.
const DOWN_A_STREET: Pose = Pose { feet: vec3(-400.0, 0.0, -590.0), facing: 0.0, pitch: 24.0 };

fn scene(ground: &Ground) -> Scene<'_> {
    Scene { level: &ground.level, hidden: &ground.world.hidden_quads, far: FAR_PLANE }
}

#[test]
fn what_a_ray_ends_on_is_marked_and_most_of_a_city_is_not() {
    let ground = Ground::new(Trial::of(city_level()).session.game());
    let (scene, quads) = (scene(&ground), ground.level.quads());
    let view = scene.view(DOWN_A_STREET);
    let marked = view.marked();
    let ends = view.rays(20).filter_map(|(direction, reach)| {
        let end = view.eye + direction * reach;
        quads.cast(end, end + direction, |_, _| true)
    });
    let ends = Vec::from_iter(ends);
    assert!(ends.len() > 200 && ends.iter().all(|hit| marked.contains(hit.quad as usize)));
    assert!(marked.count_ones(..) < quads.all().len() / 10);
}

#[test]
fn the_survey_of_a_city_finds_a_view_as_full_as_that_down_a_street() {
    let ground = Ground::new(Trial::of(city_level()).session.game());
    let (scene, [limit, _]) = (scene(&ground), LIMITS);
    let most = limit.among(&ground.level, &scene.view(DOWN_A_STREET).marked()).len() - 1;
    assert!(!passed(&ground, &scene, &Limit { most, ..limit }).is_empty());
}
