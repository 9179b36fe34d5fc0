//! The props that are not objects: cloth, tethers, force areas and joints.

use glam::Affine3;

use super::Sketch;
use crate::{
    collide::Obb,
    game::Game,
    render::{canvas::Colour, face::Face},
};

const CANVAS: Colour = Colour::rgb(215, 80, 70);
/// In units.
const AXIS_LENGTH: f32 = 2.0;

pub(super) fn sketch(game: &Game, sketch: &mut Sketch) {
    let Some(props) = &game.props() else { return };
    for cloth in props.cloths() {
        sketch.patches.extend(cloth.surface.triangles.iter().map(|triangle| {
            let [a, b, c] =
                triangle.map(|index| cloth.position + cloth.surface.points[index as usize]);
            Face::plain([a, b, c, c], CANVAS.vector())
        }));
    }
    let rigging = props.rigging(game.world());
    for [from, to] in rigging.lines {
        sketch.mark(from, to, Colour::YELLOW);
    }
    for area in rigging.areas {
        sketch.cuboid(&Obb::new(&area, &Affine3::IDENTITY), Colour::BLUE);
    }
    if game.view().show.object_shapes {
        for [at, axis] in rigging.joints {
            sketch.line(at - axis * AXIS_LENGTH, at + axis * AXIS_LENGTH, Colour::ORANGE);
        }
    }
}
