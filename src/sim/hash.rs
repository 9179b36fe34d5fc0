//! The fingerprint of a world. `docs/recordings.md` lists what goes into it.

use glam::{Affine3, Vec3};

use super::{
    Body, Digest, Slot, World,
    ai::{Brain, Job},
    character::{Character, Footing, Posture, acting::Acting},
    console::{Errand, Stage},
    door::DoorState,
    item::{Item, ItemKind},
    object::Object,
    particle::Particle,
    playback::Playback,
};

/// Raise this whenever the same input can give another hash: a changed rule or a changed list.
pub const PHYSICS_VERSION: i32 = 4;

impl Digest {
    /// Most bodies are at rest, and hashing costs by the word.
    #[inline(always)]
    fn body(&mut self, body: &Body) {
        let is_moving = body.velocity != Vec3::ZERO || body.acceleration != Vec3::ZERO;
        self.flags(&[
            body.slot == Slot::Held,
            body.slot == Slot::Refused,
            body.collides,
            body.moves_by_velocity,
            body.has_gravity,
            body.left_world,
            is_moving,
        ]);
        self.vectors(&[body.position]);
        self.numbers(&[body.radius()]);
        if is_moving {
            self.vectors(&[body.velocity, body.acceleration]);
        }
    }

    /// One that holds a slot has been hashed already.
    fn body_without_slot(&mut self, body: &Body) {
        if body.slot != Slot::Held {
            self.body(body);
        }
    }

    fn playback(&mut self, playback: &Playback) {
        self.flags(&[playback.playing, playback.backwards]);
        self.words(&[playback.frame as u32]);
    }

    fn character(&mut self, character: &Character) {
        let (footing, footing_ticks, air_velocity) = match character.footing {
            Footing::Ground(_) => (0, 0, Vec3::ZERO),
            Footing::Slipping(failures) => (1, failures, Vec3::ZERO),
            Footing::Air { velocity, ticks } => (2, ticks, velocity),
        };
        let (posture, posture_ticks) = match character.posture {
            Posture::Standing => (0, 0),
            Posture::Crouched => (1, 0),
            Posture::Lying { face_down, ticks } => (2 + u32::from(face_down), ticks),
        };
        self.body_without_slot(&character.body);
        self.vectors(&[air_velocity, character.ground_velocity, character.knockback]);
        self.numbers(&[character.facing, character.pitch]);
        self.numbers(&[character.ground_height, character.fall_start]);
        self.words(&[footing, footing_ticks, posture, posture_ticks, character.stride]);
        self.words(&[character.health as u32, character.max_health as u32, character.team as u32]);
        self.words(&[character.next_shot, character.unseen_ticks]);
        self.words(&[character.volumes.iter().flatten().count() as u32]);
        self.words(&character.powerups.map(u32::from));
        self.flags(&[
            character.weapon.is_some(),
            character.invincible,
            character.unkillable,
            character.unstoppable,
            character.no_collision,
            character.locked_active,
            character.escaping,
            character.controls.sprinting,
            character.carried.is_some(),
        ]);
        if let Some((playback, turns)) = &character.carried {
            self.flags(&[*turns]);
            self.playback(playback);
        }
        self.brain(&character.brain);
        self.direction(character);
    }

    /// A stand-in that nothing directs adds no word.
    fn direction(&mut self, character: &Character) {
        match &character.acting {
            Acting::StandIn { for_want_of } => {
                self.words(for_want_of.map(|it| it.0.into()).as_slice())
            }
            Acting::Posed(actor) => {
                actor.animator.digest(self);
                self.flags(&[actor.is_at_rest]);
                self.numbers(&[actor.pelvis_height, actor.pose.extent[0], actor.pose.extent[1]]);
                self.numbers(&[actor.pose.body_sphere.radius]);
            }
        }
        if let Some(reel) = &character.reel {
            reel.digest(self);
        }
        if let Some(Errand { console, stage }) = character.errand {
            let (stage, left) = match stage {
                Stage::ComingToStand(left) => (0, left),
                Stage::Gliding(left) => (1, left),
                Stage::Working(left) => (2, left),
            };
            self.words(&[console as u32, stage, left]);
        }
    }

    /// Its route shows in where it walks, so only the length of what is left is hashed.
    fn brain(&mut self, brain: &Brain) {
        let (job, step, goal) = match brain.job {
            Job::Idle => (0, None, None),
            Job::GoTo { goal, .. } => (1, None, Some(goal)),
            Job::Follow { .. } => (2, None, brain.goal()),
            Job::Patrol { step, .. } => (3, step, brain.goal()),
        };
        self.flags(&[brain.steers, brain.passive, goal.is_some(), brain.awaits_script]);
        self.words(&[job, step.map_or(u32::MAX, |step| step as u32), brain.gait as u32]);
        self.words(&[brain.wait_until, brain.links.len() as u32, brain.waypoints.len() as u32]);
        self.vectors(goal.as_slice());
    }

    fn object(&mut self, object: &Object) {
        let Affine3 { matrix3, translation } = object.matrix;
        // UN-3.
        let has_left_its_sphere = translation != object.body.position;
        self.body_without_slot(&object.body);
        self.flags(&[
            object.hidden,
            object.has_box,
            object.is_driven,
            object.playback.is_some(),
            has_left_its_sphere,
        ]);
        self.numbers(&matrix3.to_cols_array());
        if has_left_its_sphere {
            self.vectors(&[translation]);
        }
        if let Some(playback) = &object.playback {
            self.playback(playback);
        }
    }

    fn item(&mut self, item: &Item) {
        let kind = match item.kind {
            ItemKind::Weapon(_) => 0,
            ItemKind::Powerup(kind) => 1 + kind as u32,
        };
        self.body_without_slot(&item.body);
        self.flags(&[item.has_landed]);
        self.words(&[kind, item.dropped_for.unwrap_or(u32::MAX), item.settled_for]);
    }

    fn particle(&mut self, particle: &Particle) {
        self.vectors(&[particle.position, particle.velocity, particle.direction, particle.up]);
        self.words(&[particle.ticks_left.unwrap_or(u32::MAX), particle.switched_off]);
        self.flags(&[particle.stuck, particle.has_bounced, particle.carrier.is_some()]);
        self.flags(&particle.emitters.map(|wait| wait.is_some()));
        for &wait in particle.emitters.iter().flatten() {
            self.numbers(&[wait]);
        }
    }

    fn door(&mut self, door: &DoorState) {
        self.words(&[door.phase as u32, door.frame as u32, door.countdown]);
        self.flags(&[door.locked, door.jammed]);
    }
}

impl World {
    pub fn digest(&self) -> Digest {
        let mut digest = Digest::default();
        digest.words(&[self.tick, self.random.peek()]);
        for quad in self.hidden_quads.ones().chain(self.broken_quads.ones()) {
            digest.words(&[quad as u32]);
        }
        // Their order is state too, since they move in it (WO-6).
        for &id in &self.bodies_in_use {
            digest.body(self.body(id));
        }
        for (_, character) in self.present_characters() {
            digest.character(character);
        }
        for object in self.objects.iter().filter(|object| object.created) {
            digest.object(object);
        }
        for (_, item) in self.loose_items() {
            digest.item(item);
        }
        for particle in &self.particles {
            digest.particle(particle);
        }
        for door in &self.doors {
            digest.door(door);
        }
        for volume in &self.volumes {
            digest.words(&[volume.flags.into()]);
        }
        for console in &self.consoles {
            digest.flags(&[console.active, console.used]);
        }
        for laser in &self.lasers {
            laser.digest(&mut digest);
        }
        for turret in &self.turrets {
            digest.words(&[turret.on_since.unwrap_or(u32::MAX)]);
        }
        digest
    }
}
