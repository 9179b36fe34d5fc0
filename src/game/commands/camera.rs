//! Commands for the camera. A `_block` form waits for the previous move, not for its own.

use super::{Table, animation};
use crate::{
    bsl::Reply,
    game::{
        Game,
        camera::{Camera, Moment, Shot},
        table::{Arguments, Outcome, action, parameters::*, query, when},
    },
    sim::playback::Playback,
};

const MODE: Parameter = Kind::Ignored.named("move|look|both");

pub const COMMANDS: Table = &[
    action("cm_anim", &[MODE, OBAN], "Fly the camera along an OBAN.", fly),
    query(
        "cm_anim_block",
        &[MODE, OBAN],
        "Wait until the camera is free, then do that.",
        |game, args| when_free(game, args, fly),
    ),
    action(
        "cm_interpolate",
        &[OBAN, integer("TICKS").optional()],
        "Ease to an OBAN's first frame; without ticks, cut to it.",
        ease,
    ),
    query(
        "cm_interpolate_block",
        &[OBAN, integer("TICKS").optional()],
        "Wait until the camera is free, then do that.",
        |game, args| when_free(game, args, ease),
    ),
    action(
        "cm_orbit",
        &[float("DEGREES_PER_TICK"), float("STOP_DEGREES").optional()],
        "Circle the player.",
        orbit,
    ),
    query(
        "cm_orbit_block",
        &[float("DEGREES_PER_TICK"), float("STOP_DEGREES").optional()],
        "Wait until the camera is free, then do that.",
        |game, args| when_free(game, args, orbit),
    ),
    query("cm_wait", &[], "Wait until the camera is free.", |game, args| {
        when_free(game, args, |_, _| Ok(()))
    }),
    action("cm_detach", &[], "Leave the camera where it is.", |game, _| {
        cut(game, Shot::Fixed(game.camera(Moment::NOW)))
    }),
    action(
        "cm_reset",
        &[ignored("MAXSPEED"), ignored("MAXFOCALACCEL")],
        "Back to the follow camera.",
        |game, _| cut(game, Shot::Follow),
    ),
    action(
        "cm_jello",
        &[ON],
        "Whether walls between the camera and the player are see-through.",
        |game, args| {
            game.view.see_through = args.bool(0)?;
            Ok(())
        },
    ),
    action("gs_fov_set", &[float("DEGREES")], "Set the field of view.", |game, args| {
        game.view.field_of_view = args.float(0)?.clamp(1.0, 170.0);
        Ok(())
    }),
    action(
        "sim_camera",
        &[POINT, TARGET],
        "Put the camera at a point, looking at another, until `cm_reset`.",
        |game, args| {
            let (eye, target) = (args.vector(0)?, args.vector(3)?);
            if eye == target {
                return Err("the two points are the same".into());
            }
            cut(game, Shot::Fixed(Camera::looking_at(eye, target)))
        },
    ),
];

fn when_free(
    game: &mut Game,
    args: Arguments,
    then: fn(&mut Game, Arguments) -> Outcome,
) -> Outcome<Reply> {
    match &game.shot {
        Shot::Flying(playback) if playback.loops() => {
            Ok(Reply::Stall("waits for a camera whose OBAN loops; type `cm_reset`".into()))
        }
        shot => when(!shot.is_busy(), || then(game, args)),
    }
}

fn cut(game: &mut Game, shot: Shot) -> Outcome {
    game.shot = shot;
    Ok(())
}

fn fly(game: &mut Game, args: Arguments) -> Outcome {
    let mut playback = Playback::stopped(animation(game, &args.text(1)?)?);
    playback.start(0.0);
    cut(game, Shot::Flying(playback))
}

fn ease(game: &mut Game, args: Arguments) -> Outcome {
    let to = Camera::from_pose(animation(game, &args.text(0)?)?.pose(0));
    let ticks = args.optional(1, Arguments::int)?.unwrap_or(0).max(1) as u32;
    cut(game, Shot::Easing { from: game.camera(Moment::NOW), to, elapsed: 0, ticks })
}

fn orbit(game: &mut Game, args: Arguments) -> Outcome {
    let per_tick = args.float(0)?;
    let stop = args.optional(1, Arguments::float)?;
    cut(game, Shot::Orbit { angle: 0.0, per_tick, stop })
}
