//! Where a chosen body has been.

use std::collections::VecDeque;

use glam::Vec3;

use super::timeline::Timeline;
use crate::{
    game::Game,
    render::{canvas::Colour, overlay::Sketch},
    sim::BodyHandle,
};

const TRAIL_TICKS: usize = 600;
const TICKS_PER_BEAD: usize = 10;

pub struct Trail {
    body: BodyHandle,
    points: VecDeque<Vec3>,
}

impl Trail {
    /// With its past already filled in.
    pub fn recall(body: BodyHandle, timeline: &Timeline) -> Self {
        let (mut trail, now) = (Self { body, points: VecDeque::new() }, timeline.steps().len());
        timeline.replay(now.saturating_sub(TRAIL_TICKS), now, |game| trail.extend(game));
        trail
    }

    pub fn body(&self) -> BodyHandle {
        self.body
    }

    pub fn extend(&mut self, game: &Game) {
        // It may not have existed yet, or have gone.
        let world = game.world();
        self.points.extend(world.resolve(self.body).map(|body| world.body(body).position));
        if self.points.len() > TRAIL_TICKS {
            self.points.pop_front();
        }
    }

    /// Beads at even times show its speed.
    pub fn sketch(&self, sketch: &mut Sketch) {
        sketch.path(self.points.iter().copied(), Colour::ORANGE);
        for &point in self.points.iter().rev().step_by(TICKS_PER_BEAD) {
            sketch.star(point, 0.4, Colour::WHITE);
        }
    }
}
