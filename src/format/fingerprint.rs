//! Telling whether some bytes have changed. It is no defence against forgery.

use std::{fmt, hash::Hasher};

/// 64-bit FNV-1a, written as 16 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self::of_all([bytes])
    }

    pub fn of_all(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        let mut hasher = fnv::FnvHasher::default();
        for part in parts {
            hasher.write(part.as_ref());
        }
        Self(hasher.finish())
    }

    pub fn parse(digits: &str) -> Option<Self> {
        u64::from_str_radix(digits, 16).ok().map(Self)
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
