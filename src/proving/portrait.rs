//! A picture of an object at rest on the proving ground.

use glam::{Vec3, vec3};

use super::Subject;
use crate::{
    collide::Aabb,
    document::proving_ground::OPEN_FLOOR,
    game::{
        camera::{Camera, Moment},
        table::Outcome,
    },
    render::{Canvas, Renderer, overlay::Sketch},
};

impl Subject {
    pub fn portrait(&self, width: u32, height: u32) -> Outcome<Canvas> {
        let mut rig = self.rig.clone();
        rig.stand_on(OPEN_FLOOR)?;
        let shown = rig.bounds().union(rig.object().body.tree().root.bounds());
        let shown = Aabb { min: shown.min.with_y(0.0), ..shown };
        let eye = shown.centre()
            + vec3(0.5, 0.42, -1.0).normalize() * (1.15 * shown.size().length() + 1.0);
        let camera = Camera::looking_at(eye, shown.centre() - Vec3::Y * shown.size().y / 10.0);

        let (mut game, mut canvas) = (rig.game().clone(), Canvas::new(width, height));
        let view = game.view_mut();
        *view = Default::default();
        (view.show.object_shapes, view.show.gaps, view.label_distance) = (true, true, 0.0);
        view.characters = false;
        Renderer::default().draw(&mut canvas, &game, camera, Moment::NOW, Sketch::default());
        Ok(canvas)
    }
}
