//! One frame's list of things to draw, nearest first.

use std::collections::BTreeMap;

use glam::{Affine3, Quat, Vec3};

use super::{
    canvas::Colour,
    face::Model,
    lens::{Footprint, Lens},
    mipmap::Mipmap,
    overlay::Sketch,
    scenery::Scenery,
};
use crate::{
    collide::{QuadFlags, Sphere},
    game::{
        Game,
        camera::{Moment, Shot},
    },
    level::{Level, classes::Powerup},
    sim::{item::ItemKind, object::Object},
};

/// A model in its place.
pub struct Batch<'a> {
    pub model: &'a Model,
    pub to_world: Affine3,
    pub to_screen: Affine3,
    /// The camera in the model's own space.
    pub eye: Vec3,
    pub tint: Vec3,
    pub footprint: Footprint,
}

/// A line on the screen; z is the inverse of the distance.
pub struct Stroke {
    pub ends: [Vec3; 2],
    pub colour: Colour,
    /// Out of 256, where something is in front of it.
    pub hidden_opacity: u32,
}

pub struct Scene<'a> {
    pub lens: &'a Lens,
    pub batches: Vec<Batch<'a>>,
    pub strokes: Vec<Stroke>,
    pub textures: &'a [Mipmap],
    pub hidden_quads: &'a fixedbitset::FixedBitSet,
    /// CA-1.
    pub see_through: Vec<u32>,
    /// By quad, from `env_shade`.
    pub relit: BTreeMap<u32, Vec3>,
    pub(super) scenery: &'a Scenery,
}

impl<'a> Scene<'a> {
    pub fn new(
        game: &'a Game,
        scenery: &'a Scenery,
        lens: &'a Lens,
        moment: Moment,
        sketch: &'a Sketch,
        patches: &'a [Model],
    ) -> Self {
        let mut scene = Self {
            lens,
            batches: Vec::with_capacity(scenery.clusters.len()),
            strokes: sketch.strokes(lens),
            textures: &scenery.textures,
            hidden_quads: &game.world().hidden_quads,
            see_through: see_through(game, lens, moment),
            relit: relit(game),
            scenery,
        };
        if game.view().environment && game.view().filled {
            for cluster in &scenery.clusters {
                scene.place(cluster, Affine3::IDENTITY, Vec3::ONE);
            }
        }
        if game.view().objects {
            scene.add_objects(game, moment);
            scene.add_items(game, moment);
        }
        if game.view().characters {
            scene.add_characters(game, moment, hides_an_object(game, lens, &sketch.chosen));
        }
        if game.view().particles {
            scene.add_particles(game, moment);
        }
        for patches in patches {
            scene.place(patches, Affine3::IDENTITY, Vec3::ONE);
        }
        scene.batches.sort_by_cached_key(|batch| batch.footprint.nearest.to_bits());
        scene
    }

    pub(super) fn place(&mut self, model: &'a Model, to_world: Affine3, tint: Vec3) {
        let unmoved = to_world == Affine3::IDENTITY;
        let to_screen = if unmoved { self.lens.to_screen } else { self.lens.to_screen * to_world };
        if let Some(footprint) = self.lens.footprint(&model.bounds, &to_screen) {
            let eye = self.lens.camera.eye;
            let eye = if unmoved { eye } else { to_world.inverse().transform_point3(eye) };
            self.batches.push(Batch { model, to_world, to_screen, eye, tint, footprint });
        }
    }

    fn add_objects(&mut self, game: &Game, moment: Moment) {
        for (index, (object, entry)) in
            game.world().objects.iter().zip(&game.level().objects).enumerate()
        {
            if !object.is_visible() {
                continue;
            }
            let matrix = pose(object, moment);
            let tint = game.looks().object_tints.get(&index).copied().unwrap_or(Vec3::ONE);
            for mesh in &entry.meshes {
                if let Some(model) = self.scenery.model(mesh) {
                    self.place(model, matrix, tint);
                }
            }
            if entry.meshes.is_empty() {
                self.place(&self.scenery.ball, matrix, Colour::MAGENTA.vector());
            }
        }
    }

    fn add_particles(&mut self, game: &Game, moment: Moment) {
        const RADII: Vec3 = Vec3::splat(0.5);
        const GLOW: Vec3 = Vec3::new(1.4, 1.2, 0.3);
        for particle in game.world().particles.iter() {
            if game.level().classes.particles[particle.class].visible {
                let centre = moment.between(particle.previous_position, particle.position);
                let matrix =
                    Affine3::from_scale_rotation_translation(RADII, Quat::IDENTITY, centre);
                self.place(&self.scenery.ball, matrix, GLOW);
            }
        }
    }

    fn add_items(&mut self, game: &Game, moment: Moment) {
        for (_, item) in game.world().loose_items() {
            let place = moment.between(item.body.previous_position, item.body.position);
            self.add_item(game.level(), item.kind, place, item.facing);
        }
    }

    pub(super) fn add_item(&mut self, level: &Level, kind: ItemKind, place: Vec3, facing: f32) {
        let (mesh, stand_in, size, colour) = match kind {
            ItemKind::Weapon(class) => (
                &level.classes.weapons[class].mesh,
                &self.scenery.cube,
                Vec3::new(2.0, 0.9, 0.4),
                Colour::rgb(70, 74, 84),
            ),
            ItemKind::Powerup(kind) => (
                &level.classes.powerup_meshes[kind as usize],
                &self.scenery.ball,
                Vec3::new(1.2, 2.0, 1.2),
                powerup_colour(kind),
            ),
        };
        // A weapon's barrel lies along its X axis.
        let matrix = Affine3::from_rotation_translation(
            Quat::from_rotation_y((facing - 90.0).to_radians()),
            place,
        );
        match mesh.as_ref().and_then(|mesh| self.scenery.model(mesh)) {
            Some(model) => self.place(model, matrix, Vec3::ONE),
            None => self.place(stand_in, matrix * Affine3::from_scale(size), colour.vector()),
        }
    }
}

/// An object's matrix between two ticks. A loop that jumps back to its start is not smeared.
pub fn pose(object: &Object, moment: Moment) -> Affine3 {
    const JUMP: f32 = 40.0;
    let (before, after) = (object.previous_matrix, object.matrix);
    if before.translation.distance(after.translation) > JUMP {
        return after;
    }
    let matrix = before.matrix3 + (after.matrix3 - before.matrix3) * moment.share;
    Affine3::from_mat3_translation(matrix, moment.between(before.translation, after.translation))
}

/// Whether the player is in front of a chosen object, or of a near one that has an overlay.
fn hides_an_object(game: &Game, lens: &Lens, chosen: &[usize]) -> bool {
    const NEAR: f32 = 60.0;
    let (show, eye) = (&game.view().show, lens.camera.eye);
    let tree = game.world().player().body.tree();
    let hides = |point: Vec3| tree.leaves().any(|leaf| leaf.cast(eye, point - eye).is_some());
    game.world().objects.iter().enumerate().any(|(index, object)| {
        let has_overlay = (show.gaps || show.object_shapes)
            && object.body.position.distance(tree.root.centre) < NEAR;
        let underneath = object.body.position - Vec3::Y * object.body.radius();
        (has_overlay || chosen.contains(&index))
            && object.is_visible()
            && [object.mesh_box().centre, underneath].into_iter().any(hides)
    })
}

fn relit(game: &Game) -> BTreeMap<u32, Vec3> {
    let mut relit = BTreeMap::new();
    for (id, &light) in game.looks().quad_light.iter() {
        for &quad in game.level().environment.scripted.get(id).into_iter().flatten() {
            relit.insert(quad, light);
        }
    }
    relit
}

fn powerup_colour(kind: Powerup) -> Colour {
    match kind {
        Powerup::Ammo => Colour::RED,
        Powerup::Cell => Colour::GREEN,
        Powerup::Hypo => Colour::WHITE,
        Powerup::Shield => Colour::BLUE,
        Powerup::Invis => Colour::CYAN,
        Powerup::Lsi => Colour::YELLOW,
    }
}

/// CA-1: the quads that a sphere meets on its way from the follow camera to the player.
fn see_through(game: &Game, lens: &Lens, moment: Moment) -> Vec<u32> {
    let mut quads = Vec::new();
    let follows = matches!(game.shot(), Shot::Follow | Shot::Orbit { .. })
        && lens.camera == game.camera(moment);
    if !follows || !game.view().see_through {
        return quads;
    }
    let eye = lens.camera.eye;
    let focus = game.camera_focus(moment);
    let sphere = Sphere { centre: eye, radius: game.view().see_through_radius };
    game.level().quads().sweep(sphere, focus - eye, 0.0, |index, _| {
        let quad = &game.level().quads()[index];
        let between = (quad.plane.distance(eye) > 0.0) != (quad.plane.distance(focus) > 0.0);
        if !quad.flags.intersects(QuadFlags::UNDRAWN)
            && (between || !game.view().see_through_plane_test)
        {
            quads.push(index);
        }
    });
    quads.sort_unstable();
    quads
}
