//! The fingerprint of a world. `docs/recordings.md` lists what goes into it.

use std::hash::Hasher;

use glam::Vec3;

use super::{
    Body, World,
    character::{Footing, Posture},
    item::ItemKind,
};

/// Raise this whenever the same input can give another hash: a changed rule or a changed list.
pub const PHYSICS_VERSION: i32 = 3;

/// 64-bit FNV-1a over little-endian 32-bit words.
pub struct Digest(fnv::FnvHasher);

impl Digest {
    pub fn finish(self) -> u64 {
        self.0.finish()
    }

    fn words(&mut self, words: &[u32]) {
        for word in words {
            self.0.write(&word.to_le_bytes());
        }
    }

    /// Adding zero makes −0 count as 0.
    pub fn numbers(&mut self, numbers: &[f32]) {
        for number in numbers {
            self.words(&[(number + 0.0).to_bits()]);
        }
    }

    pub fn vectors(&mut self, vectors: &[Vec3]) {
        for vector in vectors {
            self.numbers(&vector.to_array());
        }
    }

    fn body(&mut self, body: &Body) {
        self.vectors(&[body.position, body.velocity, body.acceleration]);
        self.numbers(&[body.radius()]);
        self.words(&[body.slot as u32, body.collides.into()]);
    }
}

impl World {
    pub fn digest(&self) -> Digest {
        let mut digest = Digest(fnv::FnvHasher::default());
        digest.words(&[self.tick, self.random.peek(), self.hidden_quads.count_ones(..) as u32]);
        for (_, character) in self.present_characters() {
            let (footing, ticks, air_velocity) = match character.footing {
                Footing::Ground(_) => (0, 0, Vec3::ZERO),
                Footing::Slipping(failures) => (1, failures, Vec3::ZERO),
                Footing::Air { velocity, ticks } => (2, ticks, velocity),
            };
            let posture = match character.posture {
                Posture::Standing => 0,
                Posture::Crouched => 1,
                Posture::Lying { .. } => 2,
            };
            digest.body(&character.body);
            digest.vectors(&[air_velocity, character.knockback]);
            digest.numbers(&[character.facing, character.pitch]);
            digest.words(&[
                footing,
                ticks,
                posture,
                character.health as u32,
                character.weapon.is_some().into(),
            ]);
        }
        for object in self.objects.iter().filter(|object| object.created) {
            digest.body(&object.body);
            digest.words(&[object.playback.as_ref().map_or(0, |playback| playback.frame as u32)]);
        }
        for (_, item) in self.loose_items() {
            digest.body(&item.body);
            digest.words(&[match item.kind {
                ItemKind::Weapon(_) => 0,
                ItemKind::Powerup(kind) => 1 + kind as u32,
            }]);
        }
        for particle in &self.particles {
            digest.vectors(&[particle.position, particle.velocity]);
            digest.words(&[particle.ticks_left.unwrap_or(u32::MAX)]);
        }
        for door in &self.doors {
            digest.words(&[
                door.phase as u32,
                door.frame as u32,
                door.countdown,
                door.locked.into(),
                door.jammed.into(),
            ]);
        }
        for volume in &self.volumes {
            digest.words(&[volume.flags.into()]);
        }
        digest
    }
}
