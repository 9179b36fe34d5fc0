//! Particles (PA). They are not bodies, and their time is in seconds.

mod actions;
mod emitters;
mod flight;

use glam::Vec3;

use super::{BodyHandle, BodyId, Event, Limit, Party, Strike, TICKS_PER_SECOND, World};
use crate::level::{
    Level,
    particle_class::{EMITTER_LIMIT, Trigger},
};

/// Ours, not the game's: it stops emitters that emit emitters from filling the memory.
pub const PARTICLE_LIMIT: usize = 2048;
const SECONDS_PER_TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;
/// Events can send events; this many may be handled for one particle at a time.
const EVENT_BUDGET: u32 = 16;

#[derive(Clone, Debug)]
pub struct Particle {
    pub class: usize,
    pub position: Vec3,
    pub previous_position: Vec3,
    /// In units per second.
    pub velocity: Vec3,
    /// The way that it last moved.
    pub direction: Vec3,
    /// UN-13: its own +Y, along which it emits. Moving does not turn it.
    pub(super) up: Vec3,
    /// PA-9.
    pub(super) switched_off: u32,
    /// `None` is endless.
    pub(super) ticks_left: Option<u32>,
    pub stuck: bool,
    pub alive: bool,
    /// Its index among the level's placed particles.
    pub placed: Option<usize>,
    /// The object that it rides on.
    pub carrier: Option<usize>,
    pub temporary: bool,
    /// The character that fired it, whom it never hits.
    owner: Option<BodyHandle>,
    pub(super) has_bounced: bool,
    /// For each emitter that is on, the seconds until it emits.
    pub(super) emitters: [Option<f32>; EMITTER_LIMIT],
}

/// Where a new particle starts.
#[derive(Clone, Copy)]
pub struct Launch {
    pub position: Vec3,
    /// Its own +Y.
    pub direction: Vec3,
    pub velocity: Vec3,
    /// The slot of the character that fires it.
    pub owner: Option<usize>,
}

impl World {
    pub fn spawn_particle(&mut self, level: &Level, class: usize, launch: Launch) -> Option<usize> {
        if self.particles.len() >= PARTICLE_LIMIT {
            if !matches!(self.events.last(), Some(Event::Refused { limit: Limit::Particles, .. })) {
                self.events.push(Event::Refused { limit: Limit::Particles, who: None });
            }
            return None;
        }
        let kind = &level.classes.particles[class];
        let lifetime = self.random.draw(kind.lifetime);
        self.particles.push(Particle {
            class,
            position: launch.position,
            previous_position: launch.position,
            velocity: launch.velocity,
            direction: launch.direction,
            up: launch.direction,
            switched_off: kind.switched_off,
            ticks_left: life(lifetime),
            stuck: false,
            alive: true,
            placed: None,
            carrier: None,
            temporary: self.tuning.switches.particles_are_temporary,
            owner: launch.owner.map(|owner| self.handle(BodyId::Character(owner))),
            has_bounced: false,
            emitters: std::array::from_fn(|i| {
                kind.emitters.get(i).filter(|e| e.starts_on).map(|_| 0.0)
            }),
        });
        if !kind.skipped.is_empty() {
            self.events.push(Event::ParticleMade { class });
        }
        // Its Create event waits for its first update, so that spawning never recurses.
        self.unborn += 1;
        Some(self.particles.len() - 1)
    }

    /// Does nothing if it exists already.
    pub fn create_placed_particle(&mut self, level: &Level, placed: usize) {
        if self.particles.iter().any(|particle| particle.alive && particle.placed == Some(placed)) {
            return;
        }
        let record = &level.particles[placed];
        let launch = self.placement(level, placed, record.carrier);
        if let Some(index) = self.spawn_particle(level, record.class, launch) {
            let particle = &mut self.particles[index];
            particle.placed = Some(placed);
            particle.carrier = record.carrier;
        }
    }

    /// Those that the level, or else one object, has from its start.
    pub(super) fn create_starting_particles(&mut self, level: &Level, carrier: Option<usize>) {
        for (placed, record) in level.particles.iter().enumerate() {
            if record.created_at_start && record.carrier == carrier {
                self.create_placed_particle(level, placed);
            }
        }
    }

    fn placement(&self, level: &Level, placed: usize, carrier: Option<usize>) -> Launch {
        let local = level.particles[placed].placement;
        let matrix = carrier.map_or(local, |object| self.objects[object].matrix * local);
        let direction = matrix.matrix3.y_axis.normalize_or(Vec3::Y);
        Launch { position: matrix.translation, direction, velocity: Vec3::ZERO, owner: None }
    }

    /// Where what a particle emits starts from.
    fn launch_from(&self, index: usize) -> Launch {
        let Particle { position, up, velocity, owner, .. } = self.particles[index];
        let owner = owner.and_then(|owner| self.resolve_character(owner));
        Launch { position, direction: up, velocity, owner }
    }

    pub(super) fn let_go_of_particles(&mut self, object: usize) {
        for particle in &mut self.particles {
            if particle.carrier == Some(object) {
                particle.carrier = None;
            }
        }
    }

    /// WO-6, step 6. Particles made during it first move on the next tick.
    pub(super) fn update_particles(&mut self, level: &Level) {
        let count = self.particles.len();
        let first_unborn = count - self.unborn;
        self.unborn = 0;
        for index in first_unborn..count {
            self.send(level, index, Trigger::Create);
        }
        for index in 0..count {
            if self.particles[index].alive {
                self.update_particle(level, index);
            }
        }
        self.sweep_particles();
    }

    /// Forgets the dead ones.
    pub fn sweep_particles(&mut self) {
        let newest = &self.particles[self.particles.len() - self.unborn..];
        self.unborn = newest.iter().filter(|particle| particle.alive).count();
        self.particles.retain(|particle| particle.alive);
    }

    fn update_particle(&mut self, level: &Level, index: usize) {
        let particle = &mut self.particles[index];
        particle.previous_position = particle.position;
        if let (Some(placed), carrier @ Some(_)) = (particle.placed, particle.carrier) {
            let Launch { position, direction, .. } = self.placement(level, placed, carrier);
            self.particles[index].position = position;
            self.particles[index].direction = direction;
            self.particles[index].up = direction;
        }
        // The move comes first, since a collision cancels this step's gravity (PA-6).
        let moves = self.will_move(level, index);
        let strike = if moves { self.move_particle(level, index) } else { None };
        let mut budget = EVENT_BUDGET;
        if let Some(Strike { other, touch, .. }) = strike {
            self.events.push(Event::ParticleHit {
                class: self.particles[index].class,
                other,
                touch,
            });
            // PA-5: any body fires HitCharacter.
            let trigger = if matches!(other, Party::Quad(_)) {
                Trigger::HitWall
            } else {
                Trigger::HitCharacter
            };
            self.dispatch(level, index, trigger, strike, &mut budget);
        }
        self.dispatch(level, index, Trigger::Update, strike, &mut budget);
        self.run_emitters(level, index);
        self.age_particle(level, index, &mut budget);
    }

    /// One whose time is up dies, unless its Lifetime event gives it more.
    fn age_particle(&mut self, level: &Level, index: usize, budget: &mut u32) {
        let Some(left) = &mut self.particles[index].ticks_left else { return };
        *left = left.saturating_sub(1);
        if *left > 0 {
            return;
        }
        self.dispatch(level, index, Trigger::Lifetime, None, budget);
        if self.particles[index].ticks_left == Some(0) {
            self.end_particle(level, index, None, budget);
        }
    }
}

/// PA-1: 0 is endless.
fn life(seconds: f32) -> Option<u32> {
    (seconds > 0.0).then(|| ticks(seconds))
}

fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32).round().max(1.0) as u32
}
