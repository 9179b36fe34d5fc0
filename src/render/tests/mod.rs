mod shading;

use glam::{Vec2, Vec3, vec3};

use super::{Canvas, Lens, Renderer, spans::Outline};
use crate::{
    collide::simd::with_simd,
    game::camera::{Camera, Moment},
    testing::{Trial, arena, floor, lab, wall},
};

fn frame(trial: &Trial) -> Vec<u32> {
    let (game, mut canvas) = (trial.session.game(), Canvas::new(320, 180));
    Renderer::default().draw(
        &mut canvas,
        game,
        game.camera(Moment::NOW),
        Moment::NOW,
        Default::default(),
    );
    canvas.pixels
}

#[test]
fn a_face_covers_the_pixels_whose_rays_hit_it_even_when_it_reaches_behind_the_camera() {
    let ground = floor(0.0, -60.0, 90.0);
    let lens =
        Lens::new(Camera::looking_at(vec3(170.0, 9.0, 0.0), vec3(190.0, 2.0, 40.0)), 55.0, 160, 90);
    let corners = ground.corners.map(|corner| lens.to_screen.transform_point3(corner));
    let outline = Outline::new(corners, 0..90).unwrap();
    let mut covered = vec![false; 160 * 90];
    with_simd!(simd => outline.for_each_span(simd, 160, |row, span| covered[row as usize * 160..][span].fill(true)));
    let wrong = (0..160 * 90).filter(|&i| {
        let pixel = Vec2::new((i % 160) as f32, (i / 160) as f32);
        let hit = ground.cast(lens.camera.eye, lens.ray(pixel) * 1000.0);
        let depth =
            hit.map(|fraction| fraction * 1000.0 * lens.ray(pixel).dot(lens.camera.forward));
        covered[i] != hit.is_some()
            || depth.is_some_and(|depth| {
                (outline.depth.dot(pixel.extend(1.0)) * depth - 1.0).abs() > 1e-3
            })
    });
    assert!(wrong.count() <= 2 && covered.contains(&true) && covered.contains(&false));
}

#[test]
fn each_overlay_changes_the_picture_but_not_the_hash() {
    let scenes = [
        ("chr_debug_sphere", "sleep 1"),
        ("ob_show_debug", "chr_teleport 0 130"),
        ("ai2_showgrids", "chr_teleport 0 3"),
        ("ai2_showdynamicgrids", "chr_teleport 0 130; ai2_showgrids = 1"),
        ("ph_show_collisions", "chr_teleport 0 3; sim_play 90 forward"),
        ("show_flags", "chr_teleport 0 130"),
        ("env_show_ghostgqs", "sleep 1"),
        ("sim_show_invisible", "chr_teleport 0 56"),
        ("show_triggervolumes", "chr_teleport 0 72"),
        ("ai2_showpaths", "chr_teleport 0 82; sleep 9"),
        ("p3_debug_collision", "sim_shoot lab_slug 5 10 20 9 0 0"),
    ];
    for (variable, lines) in scenes {
        let mut lab = lab();
        let (plain, hash) = (frame(lab.run(lines)), lab.session.game().hash());
        assert!(
            frame(lab.run(&format!("{variable} = 1"))) != plain
                && lab.session.game().hash() == hash,
            "{variable}"
        );
    }
}

/// CA-1
#[test]
fn the_follow_camera_goes_through_a_wall_and_makes_it_see_through() {
    let mut trial = Trial::of(arena([floor(0.0, -90.0, 90.0), wall(-10.0, 0.0, 60.0)]));
    let camera = trial.session.game().camera(Moment::NOW);
    assert_eq!(camera, Camera::looking_at(vec3(0.0, 15.0 + 8.0, -33.0), Vec3::Y * 15.0));
    let shows_player = |trial: &mut Trial| {
        frame(trial.run("gs_show_characters = 0")) != frame(trial.run("gs_show_characters = 1"))
    };
    assert!(shows_player(&mut trial) && !shows_player(trial.run("cm_jello 0")));
}
