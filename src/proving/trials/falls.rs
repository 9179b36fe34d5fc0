//! Dropped on a floor, on a slope, and on its twin.

use glam::Vec3;

use super::Finding;
use crate::{
    document::{
        edit::{Edit, line::arguments},
        proving_ground::{FOOT_OF_SLOPE, OPEN_FLOOR, SLOPE_DEGREES, slope_height},
    },
    game::{
        describe::tenths,
        forecast::{FLOOR_TOLERANCE, WALL_TOLERANCE},
        table::Outcome,
        visit::VISITOR_ID,
    },
    proving::{
        rig::{Rig, SUBJECT},
        shape::Shape,
    },
    sim::TICKS_PER_SECOND,
};

/// In units.
const DROP: f32 = 10.0;
const TWIN_ID: u16 = VISITOR_ID + 1;

pub fn drop(rig: &mut Rig) -> Outcome<Finding> {
    rig.film(OPEN_FLOOR, Vec3::X, 0.0);
    rig.stand_on(OPEN_FLOOR + Vec3::Y * DROP)?;
    if !rig.entry().collides() {
        rig.sleep(TICKS_PER_SECOND / 2);
        return Ok(Finding::new(None, "it falls through the floor, and for ever")
            .failing("falls for ever"));
    }
    rig.settle();
    let words =
        ["it hovers N above the floor", "it rests on the floor", "it sinks N into the floor"];
    Ok(Finding::of_gap(rig.bounds().min.y, FLOOR_TOLERANCE, words)
        .within(FLOOR_TOLERANCE, ["hovers", "sinks"]))
}

pub fn on_slope(rig: &mut Rig) -> Outcome<Finding> {
    let uphill = FOOT_OF_SLOPE - Vec3::X * (60.0 + rig.reach());
    let start = uphill.with_y(slope_height(uphill.x - rig.reach()));
    rig.film(start + Vec3::X * 20.0, Vec3::X, 20.0);
    rig.stand_on(start)?;
    rig.sleep(2 * TICKS_PER_SECOND);
    let slide = rig.position().x - start.x;
    let message =
        format!("it slides {} down a {SLOPE_DEGREES}° slope in two seconds", tenths(slide));
    Ok(Finding::new(slide, message))
}

/// One sphere cannot suit both the width and the height, so a gap fails only one that suits neither.
pub fn stack(rig: &mut Rig) -> Outcome<Finding> {
    let height = rig.entry().extent().size().y;
    rig.film(OPEN_FLOOR + Vec3::Y * rig.radius(), Vec3::X, height);
    rig.edit(Edit::Duplicate { of: VISITOR_ID, id: TWIN_ID, position: rig.entry().position })?;
    rig.stand_on(OPEN_FLOOR)?;
    let above = rig.position() + Vec3::Y * (height.max(2.0 * rig.radius()) + DROP / 2.0);
    rig.run(format!("sim_put {TWIN_ID} {}", arguments(above)))?;
    rig.settle();
    let twin = &rig.game().world().objects[SUBJECT + 1];
    let gap = twin.body.position.y - rig.position().y - height;
    let words = ["its twin hovers N above it", "its twin rests on it", "its twin sinks N into it"];
    let mut finding = Finding::of_gap(gap, WALL_TOLERANCE, words);
    if !Shape::of(rig.entry()).is_suited_by(rig.radius()) {
        return Ok(finding.within(WALL_TOLERANCE, ["stacks badly"; 2]));
    }
    if gap.abs() > WALL_TOLERANCE {
        finding.message += ", as its sphere suits its width and not its height";
    }
    Ok(finding)
}
