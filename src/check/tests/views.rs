//! Too many quads in view.

use glam::{Vec3, vec3};

use super::levels::{change_quads, packed};
use crate::{
    check::{Code, Finding, Ground, visibility},
    collide::{Quad, QuadFlags},
    level::Level,
    testing::{Trial, assert_mentions, quad},
};

fn in_view(level: Level, script: Option<&str>) -> Vec<Finding> {
    let trial = Trial::scripted(level, script);
    let game = trial.session.game();
    visibility::check(&Ground::new(game), &game.scripts().program)
}

/// The tiles, which are at z = 680, behind a wall with these flags.
fn screened(flags: QuadFlags) -> Level {
    let screen = quad(vec3(-2000.0, -100.0, 630.0), Vec3::Y * 2000.0, Vec3::X * 4000.0);
    let mut level = packed("tiles");
    change_quads(&mut level, |quads| quads.push(Quad { flags, ..screen }));
    level
}

#[test]
fn the_whole_wall_is_counted_and_the_replay_stands_where_it_is_seen() {
    let expected =
        [("tiles", Code::QuadsInView, 8400.0), ("panes", Code::TransparentInView, 2100.0)];
    for (name, code, in_the_wall) in expected {
        let level = packed(name);
        let found = in_view(level.clone(), None);
        assert!(found.iter().any(|it| it.value.unwrap() >= in_the_wall), "{found:#?}");
        let mut trial = Trial::of(level.clone());
        for finding in found {
            assert!(
                finding.code == code && finding.value.unwrap() <= level.quads().all().len() as f32
            );
            let count = finding.message.split(" are in view").next().unwrap();
            assert_mentions(&trial.ask(&finding.replay.join("\n")), &[count]);
            assert!(trial.feet().distance(finding.position.unwrap().into()) < 0.1);
        }
    }
}

#[test]
fn an_opaque_wall_hides_what_is_behind_it_and_no_other_does() {
    let count = |flags| {
        let said = Trial::of(screened(flags)).ask("sim_look 0 14; sim_in_view");
        let figure = said.split_once("): ").unwrap().1.split(' ').next().unwrap();
        figure.replace(',', "").parse::<usize>().unwrap()
    };
    assert!(in_view(screened(QuadFlags::Vertical), None).is_empty());
    assert!(count(QuadFlags::Vertical) < 1000);
    for flags in [QuadFlags::Transparent, QuadFlags::NoOcclusion, QuadFlags::Invisible] {
        assert!(count(flags) >= 8400, "{flags:?}");
    }
}

#[test]
fn quads_that_face_away_or_are_not_drawn_do_not_count() {
    let turn: fn(&mut Quad) = |quad| quad.plane = quad.plane.facing(Vec3::Z);
    for change in [turn, |quad| quad.flags |= QuadFlags::Invisible] {
        let mut level = packed("tiles");
        let is_tile = |quad: &&mut Quad| quad.centre().z == 680.0;
        change_quads(&mut level, |quads| quads.iter_mut().filter(is_tile).for_each(change));
        assert!(in_view(level, None).is_empty());
    }
}

#[test]
fn a_far_plane_counts_only_if_main_sets_it_and_nothing_sets_a_further_one() {
    let passes = |script| !in_view(packed("tiles"), Some(script)).is_empty();
    assert!(!passes("func main { gs_farclipplane_set 200 }"));
    assert!(passes("func main {} func scene { gs_farclipplane_set 200 }"));
    assert!(passes("func main { gs_farclipplane_set 200 } func a { gs_farclipplane_set 5000 }"));
}
