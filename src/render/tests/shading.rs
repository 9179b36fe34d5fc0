//! Pixels against the rule: a texel, times the baked light, times the sun's share.

use glam::{Affine3, Vec2, Vec3, vec2, vec3};

use crate::{
    game::camera::Camera,
    render::{
        Canvas, Lens,
        canvas::Colour,
        face::{Face, Model},
        mipmap::{MipLevel, Mipmap},
        raster,
        scene::{Batch, Scene},
        scenery::Scenery,
    },
};

/// With a field of view of 90 degrees, a unit at distance `SIDE / 2` is one pixel.
const SIDE: i32 = 64;
/// 0.8, and 0.24 of the cosine to the sun at (0.36, 0.86, −0.36).
const SUN_ON_WALL: f32 = 0.8 + 0.24 * 0.36;
const SUN_ON_FLOOR: f32 = 0.8 + 0.24 * 0.86;
const SUN_ON_CEILING: f32 = 0.8 - 0.24 * 0.86;

/// From the origin along +Z. Texture 0 is white, and `texture` is number 1.
fn draw(faces: &[Face], texture: Mipmap) -> Canvas {
    let lens = Lens::new(Camera::looking_at(Vec3::ZERO, Vec3::Z), 90.0, SIDE, SIDE);
    let model = &Model::new(faces.to_vec());
    let batch = Batch {
        model,
        to_world: Affine3::IDENTITY,
        to_screen: lens.to_screen,
        eye: Vec3::ZERO,
        tint: Vec3::ONE,
        footprint: lens.footprint(&model.bounds, &lens.to_screen).unwrap(),
    };
    let scene = Scene {
        lens: &lens,
        batches: vec![batch],
        strokes: Vec::new(),
        textures: &[Mipmap::white(), texture],
        hidden_quads: &Default::default(),
        see_through: Vec::new(),
        relit: Default::default(),
        scenery: &Scenery::new(&Default::default()),
    };
    let mut canvas = Canvas::new(SIDE as u32, SIDE as u32);
    raster::draw(&mut canvas, &scene);
    canvas
}

/// Fills the view exactly. Its corners are the top left, bottom left, bottom right and top right.
fn wall(distance: f32, light: Vec3) -> Face {
    let corners = [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0), vec2(-1.0, 1.0)];
    Face::plain(corners.map(|corner| corner.extend(1.0) * distance), light)
}

/// Level, and seen from either side. Its corners are near, far, far and near.
fn slab(height: f32, light: Vec3) -> Face {
    let corners = [(99.0, 0.0), (99.0, 100.0), (-99.0, 100.0), (-99.0, 0.0)];
    Face { two_sided: true, ..Face::plain(corners.map(|(x, z)| vec3(x, height, z)), light) }
}

fn square(side: u32, colour: impl Fn(u32, u32) -> Colour) -> MipLevel {
    let texels = (0..side * side).map(|index| colour(index % side, index / side).0).collect();
    MipLevel { width_bits: side.ilog2(), height_bits: side.ilog2(), texels }
}

/// Channels are cut to whole numbers once when shaded, and once more when blended.
#[track_caller]
fn assert_pixel(canvas: &Canvas, [x, y]: [i32; 2], expected: Vec3, cuts: f32) {
    let found = Colour(canvas.pixels[(y * SIDE + x) as usize]).vector() * 255.0;
    let loss = expected - found;
    assert!(
        loss.min_element() > -0.01 && loss.max_element() < cuts + 0.01,
        "({x}, {y}) is {found}, not {expected}"
    );
}

#[test]
fn a_face_has_its_light_times_the_suns_share_on_the_side_that_is_seen() {
    let light = vec3(0.9, 0.5, 0.2);
    let canvas = draw(&[wall(50.0, light), slab(-10.0, light), slab(10.0, light)], Mipmap::white());
    for (row, sun) in [(2, SUN_ON_CEILING), (32, SUN_ON_WALL), (61, SUN_ON_FLOOR)] {
        assert_pixel(&canvas, [32, row], light * sun * 255.0, 1.0);
    }
}

#[test]
fn too_much_light_stops_at_white_and_spills_into_no_other_channel() {
    let canvas = draw(&[wall(50.0, vec3(3.0, 0.0, 0.5))], Mipmap::white());
    assert_pixel(&canvas, [9, 9], vec3(1.0, 0.0, 0.5 * SUN_ON_WALL) * 255.0, 1.0);
}

#[test]
fn light_is_graded_by_the_place_on_the_face_and_not_on_the_screen() {
    let floor = Face { light: [Vec3::ZERO, Vec3::ONE, Vec3::ONE], ..slab(-10.0, Vec3::ONE) };
    let canvas = draw(&[floor], Mipmap::white());
    for row in 36..SIDE {
        // Similar triangles: the floor is 10 below the eye, and the screen 32 pixels ahead.
        let distance = 10.0 * 32.0 / (row as f32 - 31.5);
        assert_pixel(&canvas, [20, row], Vec3::splat(distance / 100.0 * SUN_ON_FLOOR * 255.0), 1.0);
    }
}

#[test]
fn each_pixel_has_the_texel_under_it_and_the_texture_repeats() {
    let texel = |u: u32, v: u32| Colour::rgb(u as u8 * 60, v as u8 * 70, 200);
    let uvs = [vec2(-1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0)];
    let light = vec3(1.0, 0.5, 0.25);
    let face = wall(50.0, light).textured(1, uvs);
    let canvas = draw(&[face], Mipmap { levels: vec![square(4, texel)] });
    for y in 0..SIDE {
        for x in 0..SIDE {
            // Two repeats of four texels leave eight pixels to each.
            let colour = texel(x as u32 / 8 % 4, y as u32 / 8 % 4).vector() * 255.0;
            assert_pixel(&canvas, [x, y], colour * light * SUN_ON_WALL, 1.0);
        }
    }
}

#[test]
fn each_doubling_of_the_texels_in_a_pixel_takes_the_next_mip_level() {
    let greys = [240, 180, 120, 60];
    for (texels_per_pixel, level) in [(0.3, 0), (1.9, 0), (2.1, 1), (3.9, 1), (4.1, 2), (99.0, 3)] {
        let sizes = [8, 4, 2, 1].into_iter().zip(greys);
        let levels = sizes.map(|(side, grey)| square(side, |_, _| Colour::rgb(grey, grey, grey)));
        let repeats = texels_per_pixel * SIDE as f32 / 8.0;
        let uvs = [Vec2::ZERO, Vec2::Y * repeats, Vec2::splat(repeats)];
        let face = wall(50.0, Vec3::ONE).textured(1, uvs);
        let canvas = draw(&[face], Mipmap { levels: levels.collect() });
        assert_pixel(&canvas, [40, 20], Vec3::splat(f32::from(greys[level]) * SUN_ON_WALL), 1.0);
    }
}

#[test]
fn panes_are_blended_from_back_to_front_and_not_at_all_behind_a_wall() {
    let pane = |distance, light, opacity| Face { opacity, ..wall(distance, light) };
    let faces = [
        pane(10.0, Vec3::X, 0.25),
        pane(20.0, Vec3::Y, 0.5),
        wall(30.0, Vec3::Z),
        pane(40.0, Vec3::ONE, 0.5),
    ];
    let shares = vec3(0.25, 0.75 * 0.5, 0.75 * 0.5);
    assert_pixel(&draw(&faces, Mipmap::white()), [30, 30], shares * SUN_ON_WALL * 255.0, 2.0);
}
