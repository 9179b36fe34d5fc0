//! A game and a camera to a plain buffer of pixels, by a software rasteriser.

pub mod canvas;
mod characters;
mod coverage;
mod face;
pub mod hud;
mod lens;
mod mannequin;
mod mipmap;
pub mod overlay;
mod raster;
mod scene;
mod scenery;
mod shade;
mod sieve;
mod spans;

#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use self::{canvas::Canvas, lens::Lens};
use self::{overlay::Sketch, scene::Scene, scenery::Scenery};
use crate::game::{
    Game,
    camera::{Camera, Moment},
};

/// Keeps what it has prepared of a level from one frame to the next.
#[derive(Default)]
pub struct Renderer {
    scenery: Option<Scenery>,
    /// In the last frame.
    pub faces_drawn: usize,
}

impl Renderer {
    /// The world and the overlays that are switched on, with `extra` drawn among them.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        game: &Game,
        camera: Camera,
        moment: Moment,
        mut extra: Sketch,
    ) {
        let environment = &game.level().environment;
        let scenery = match &mut self.scenery {
            Some(known) if Arc::ptr_eq(&known.environment, environment) => known,
            stale => {
                // Freed first, so that two levels' textures are never held at once.
                *stale = None;
                stale.insert(Scenery::new(environment))
            }
        };
        scenery.prepare_meshes(game.level());
        scenery.prepare_bodies(game.world());

        let lens = Lens::for_picture(game, camera, canvas);
        overlay::sketch(game, &lens, moment, &mut extra);
        let patches = scenery::clusters_of(&mut extra.patches);
        let scene = Scene::new(game, scenery, &lens, moment, &extra, &patches);
        self.faces_drawn = raster::draw(canvas, &scene);
        overlay::draw_labels(canvas, game, &lens, &extra);
    }
}
