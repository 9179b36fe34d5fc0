//! `sim_route` and `sim_sweep`: questions whose answers stay in the picture.

use glam::Vec3;

use super::Session;
use crate::{
    game::{
        Game,
        commands::{self, ids},
        sweep::{Sweep, Victim},
        table::{Arguments, Outcome},
        way::Way,
    },
    render::{canvas::Colour, overlay::Sketch},
    sim::{BodyId, Party},
};

/// So that a path on the floor is not lost in it.
const LIFT: Vec3 = Vec3::new(0.0, 1.0, 0.0);
const POST: Vec3 = Vec3::new(0.0, 16.0, 0.0);
/// How many times the box of a swept object is drawn along its path.
const GHOSTS: usize = 8;

#[derive(Default)]
pub struct Answers {
    way: Option<Way>,
    sweep: Option<Sweep>,
}

impl Session {
    pub(super) fn route(&mut self, args: Arguments) -> Outcome {
        self.display.answers.way = None;
        if args.has(0) {
            let flag = |index| ids::flag(self.game.level(), args.int(index)?);
            let way = self.game.way_between(flag(0)?, flag(1)?)?;
            self.game.print(&way.answer);
            self.display.answers.way = Some(way);
        }
        Ok(())
    }

    pub(super) fn sweep(&mut self, args: Arguments) -> Outcome {
        self.display.answers.sweep = None;
        if !args.has(0) {
            return Ok(());
        }
        let (game, id) = (&self.game, args.int(0)?);
        let given = args.optional(1, Arguments::text)?;
        let given = given.map(|name| commands::animation(game, &name)).transpose()?;
        let objects = ids::objects_between(game.level(), id, id)?.into_iter();
        let animated = Vec::from_iter(objects.filter_map(|index| {
            let playing = game.world().objects[index].playback.as_ref().map(|it| &it.animation);
            Some((index, given.as_ref().or(playing)?.clone()))
        }));
        if animated.is_empty() {
            return Err(format!(
                "object {id} has no animation; name one, as in `sim_sweep {id} OBAN`"
            ));
        }
        for (index, animation) in animated {
            let sweep = self.game.sweep(index, &animation)?;
            sweep.lines.iter().for_each(|line| self.game.print(line));
            self.display.answers.sweep = Some(sweep);
        }
        Ok(())
    }
}

impl Answers {
    pub fn sketch(&self, game: &Game, sketch: &mut Sketch) {
        if let Some(way) = &self.way {
            sketch_way(way, game, sketch);
        }
        if let Some(sweep) = &self.sweep {
            sketch_sweep(sweep, game, sketch);
        }
    }
}

fn sketch_way(Way { path, goal, block, obstacle, .. }: &Way, game: &Game, sketch: &mut Sketch) {
    sketch.path(path.iter().map(|&point| point + LIFT), Colour::GREEN);
    for &end in path.first().into_iter().chain([goal]) {
        sketch.line(end, end + POST, Colour::GREEN);
    }
    if let Some(&block) = block.as_ref() {
        let rest = path.last().into_iter().chain([&block, goal]);
        sketch.path(rest.map(|&point| point + LIFT), Colour::RED);
        sketch.star(block + LIFT, 3.0, Colour::RED);
        // The place itself is often inside what blocks it.
        sketch.line(block, block + POST, Colour::RED);
        sketch.label(block + POST, "blocked", Colour::RED);
    }
    match *obstacle {
        Some(Party::Quad(quad)) => mark_quad(quad, game, sketch),
        Some(Party::Body(BodyId::Object(index))) => {
            let object = game.world().objects.get(index);
            object.into_iter().for_each(|object| sketch.cuboid(&object.mesh_box(), Colour::RED));
        }
        _ => {}
    }
}

fn mark_quad(quad: u32, game: &Game, sketch: &mut Sketch) {
    let quad = game.level().quads().all().get(quad as usize);
    quad.into_iter().for_each(|quad| sketch.patch(quad.corners, Colour::RED, 0.3));
}

fn sketch_sweep(Sweep { boxes, clips, .. }: &Sweep, game: &Game, sketch: &mut Sketch) {
    sketch.path(boxes.iter().map(|solid| solid.centre), Colour::CYAN);
    for solid in boxes.iter().step_by(boxes.len().div_ceil(GHOSTS).max(1)).chain(boxes.last()) {
        sketch.cuboid(solid, Colour::CYAN);
    }
    for clip in clips {
        sketch.star(clip.at, 1.5, Colour::RED);
        match clip.victim {
            Victim::Quad(quad) => mark_quad(quad, game, sketch),
            _ => sketch.label(clip.at, format!("frame {}", clip.frames[0]), Colour::RED),
        }
    }
}
