//! onisim's tick: what a player pays for, with the hash and the record of reasons.

use glam::{Quat, Vec3};
use onisim::dev::bench::Crowd;

use crate::{
    measure::Simulation,
    scene::{Actor, CHARACTERS, DT, PROP_SIZE, PROPS, Workload},
};

/// An actor's start is the middle of a capsule this far above the floor.
const CAPSULE_MIDDLE: f32 = 9.5;
/// In units per tick.
const CRAWL: f32 = 0.05;

#[derive(Clone)]
pub struct Ours<'a> {
    crowd: Crowd,
    actors: &'a [Actor],
    last_positions: Vec<Vec3>,
}

impl<'a> Ours<'a> {
    pub fn new(work: &'a Workload, are_posed: bool) -> Self {
        let actors = &work.actors;
        let mut starts: Vec<Vec3> = actors.iter().map(|actor| actor.start).collect();
        let (feet, props) = starts.split_at_mut(CHARACTERS);
        feet.iter_mut().for_each(|feet| feet.y -= CAPSULE_MIDDLE);
        Self {
            crowd: Crowd::new(&work.quads, feet, props, PROP_SIZE, are_posed),
            actors,
            last_positions: starts,
        }
    }
}

impl Simulation for Ours<'_> {
    /// Oni's friction stops a prop within a few ticks, and a corner stops anything dead. So besides
    /// the common orders, a slow prop is sent on, and whatever is stuck tries another direction.
    fn prepare(&mut self, tick: usize) {
        let positions = self.crowd.positions();
        for (index, actor) in self.actors.iter().enumerate() {
            let (order, is_new) = actor.order(index, tick);
            let is_stuck = positions[index] == self.last_positions[index];
            let order =
                Quat::from_rotation_y(if is_stuck { tick as f32 } else { 0.0 }) * order * DT;
            match index.checked_sub(CHARACTERS) {
                None if is_new || is_stuck || tick == 0 => self.crowd.face(index, order),
                Some(prop) if is_new => self.crowd.throw(prop, order),
                Some(prop) if self.crowd.speed(prop) < CRAWL => {
                    self.crowd.throw(prop, order.with_y(0.0))
                }
                _ => {}
            }
        }
        self.last_positions = positions;
        self.crowd.forget_messages();
        assert_eq!(self.crowd.moving_bodies(), CHARACTERS + PROPS, "tick {tick}");
    }

    fn step(&mut self, _: usize) {
        std::hint::black_box(self.crowd.step());
    }

    fn positions(&self) -> Vec<Vec3> {
        self.crowd.positions()
    }
}
