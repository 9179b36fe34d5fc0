//! Where a chosen body has been.

use std::collections::VecDeque;

use glam::Vec3;

use super::timeline::Timeline;
use crate::{
    game::Game,
    render::{canvas::Colour, overlay::Sketch},
    sim::BodyId,
};

const TRAIL_TICKS: usize = 600;
const TICKS_PER_BEAD: usize = 10;

pub struct Trail {
    pub body: BodyId,
    points: VecDeque<Vec3>,
}

impl Trail {
    /// With its past already filled in.
    pub fn recall(body: BodyId, timeline: &Timeline) -> Self {
        let (mut trail, now) = (Self { body, points: VecDeque::new() }, timeline.steps.len());
        timeline.replay(now.saturating_sub(TRAIL_TICKS), now, |game| trail.extend(game));
        trail
    }

    pub fn extend(&mut self, game: &Game) {
        // It may not have existed yet.
        let position = match self.body {
            BodyId::Character(index) => {
                game.world().characters.get(index).map(|character| character.body.position)
            }
            BodyId::Object(index) => {
                game.world().objects.get(index).map(|object| object.body.position)
            }
            BodyId::Item(index) => game.world().items.get(index).map(|item| item.body.position),
        };
        self.points.extend(position);
        if self.points.len() > TRAIL_TICKS {
            self.points.pop_front();
        }
    }

    /// Beads at even times show its speed.
    pub fn sketch(&self, sketch: &mut Sketch) {
        sketch.path(self.points.iter().copied(), Colour::ORANGE);
        self.points
            .iter()
            .rev()
            .step_by(TICKS_PER_BEAD)
            .for_each(|&point| sketch.star(point, 0.4, Colour::WHITE));
    }
}
