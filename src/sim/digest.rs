//! 64-bit FNV-1a over little-endian 32-bit words.
//!
//! Each byte waits for the last one's multiplication, and most of a world's bytes are zero. A zero
//! only multiplies, so those are collected beside the hash, and cost no wait.

use glam::Vec3;

const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const PRIME: u64 = 0x100_0000_01b3;

/// The hash so far is the product of the two.
pub struct Digest {
    mixed: u64,
    owed: u64,
}

impl Default for Digest {
    fn default() -> Self {
        Self { mixed: OFFSET_BASIS, owed: 1 }
    }
}

impl Digest {
    pub fn finish(self) -> u64 {
        self.mixed.wrapping_mul(self.owed)
    }

    #[inline(always)]
    fn byte(&mut self, byte: u8) {
        self.mixed = self.mixed.wrapping_mul(self.owed) ^ u64::from(byte);
        self.owed = PRIME;
    }

    #[inline(always)]
    fn zeros<const COUNT: u32>(&mut self) {
        self.owed = self.owed.wrapping_mul(const { PRIME.wrapping_pow(COUNT) });
    }

    #[inline(always)]
    fn word(&mut self, word: u32) {
        let bytes = word.to_le_bytes();
        if word == 0 {
            self.zeros::<4>();
        } else if word < 0x100 {
            self.byte(bytes[0]);
            self.zeros::<3>();
        } else {
            if word & 0xFFFF == 0 {
                self.zeros::<2>();
            } else {
                self.byte(bytes[0]);
                self.byte(bytes[1]);
            }
            self.byte(bytes[2]);
            self.byte(bytes[3]);
        }
    }

    #[inline]
    pub fn words(&mut self, words: &[u32]) {
        words.iter().for_each(|&word| self.word(word));
    }

    /// Adding zero makes −0 count as 0.
    #[inline]
    pub fn numbers(&mut self, numbers: &[f32]) {
        numbers.iter().for_each(|number| self.word((number + 0.0).to_bits()));
    }

    #[inline]
    pub fn vectors(&mut self, vectors: &[Vec3]) {
        vectors.iter().for_each(|vector| self.numbers(&vector.to_array()));
    }

    /// One word, the first in its lowest bit.
    #[inline]
    pub fn flags(&mut self, flags: &[bool]) {
        self.word(flags.iter().rev().fold(0, |word, &flag| word << 1 | u32::from(flag)));
    }
}

#[cfg(test)]
mod tests {
    use std::hash::Hasher;

    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn it_is_the_fnv_crates_hash(bytes in prop::collection::vec(prop_oneof![Just(0), any::<u8>()], 0..80)) {
            let (words, _) = bytes.as_chunks::<4>();
            let (mut ours, mut plain) = (Digest::default(), fnv::FnvHasher::default());
            ours.words(&Vec::from_iter(words.iter().map(|&word| u32::from_le_bytes(word))));
            plain.write(words.as_flattened());
            prop_assert_eq!(ours.finish(), plain.finish());
        }
    }
}
