//! Breaking glass (GL-4, GL-6, UN-25). A broken quad is hidden, as by `env_show`.

use glam::Vec3;

use super::{Event, World};
use crate::{
    collide::{QuadFlags, Sphere},
    level::Level,
};

impl World {
    pub fn is_breakable(&self, level: &Level, quad: u32) -> bool {
        let switches = &self.tuning.switches;
        switches.everything_breaks
            || (switches.furniture_breaks
                && level.quads()[quad].flags.contains(QuadFlags::Furniture))
            || (switches.glass_breaks && level.is_glass(quad))
    }

    pub fn is_broken(&self, quad: u32) -> bool {
        self.broken_quads.contains(quad as usize)
    }

    pub fn broken_quads(&self) -> impl Iterator<Item = u32> {
        self.broken_quads.ones().map(|quad| quad as u32)
    }

    /// Returns whether it was whole and breakable. What is hidden cannot be broken.
    pub fn break_quad(&mut self, level: &Level, quad: u32) -> bool {
        let breaks = self.is_breakable(level, quad) && !self.hidden_quads.contains(quad as usize);
        if breaks {
            self.show_quads(&[quad], false);
            self.broken_quads.grow_and_insert(quad as usize);
            self.events.push(Event::Broke { quad });
        }
        breaks
    }

    /// Returns how many it broke.
    pub fn break_quads_within(&mut self, level: &Level, reach: Sphere) -> usize {
        let (mut touched, reach) = (Vec::new(), Sphere { radius: reach.radius.max(0.0), ..reach });
        level.quads().near(&reach.bounds(), |index, quad| {
            touched.extend(quad.sweep(reach, Vec3::ZERO, 0.0).map(|_| index));
        });
        touched.sort_unstable();
        touched.into_iter().filter(|&quad| self.break_quad(level, quad)).count()
    }
}
