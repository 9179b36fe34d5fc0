//! The test class `dummy`, with its console, laser and film, as OniSplit built them or altered.
//!
//! It walks at 0.25 units a tick, runs at 0.75 and sprints at 1.125. Its pelvis is 9 high standing.

use std::{collections::BTreeMap, fs};

use super::forge::{Bytes, Oni, lab_with, offset_of};
use crate::testing::{Trial, data, files_under};

/// By full name.
#[derive(Clone)]
pub struct Dummy(BTreeMap<String, Vec<u8>>);

impl Dummy {
    pub fn new() -> Self {
        let files = files_under(&data("bodies"), &["oni"]).into_iter();
        let name = |file: &std::path::Path| file.file_stem().unwrap().to_str().unwrap().to_owned();
        Self(files.map(|file| (name(&file), fs::read(&file).unwrap())).collect())
    }

    /// Overwrites a field of the file's first instance with this tag.
    pub fn set_in(
        mut self,
        name: &str,
        tag: &[u8; 4],
        offset: usize,
        value: impl AsRef<[u8]>,
    ) -> Self {
        let file = Bytes(self.0.remove(name).unwrap());
        let start = offset_of(&file, tag);
        self.with((name.into(), file.put(start + offset, value).0))
    }

    pub fn set(self, name: &str, offset: usize, value: impl AsRef<[u8]>) -> Self {
        self.set_in(name, name.as_bytes().first_chunk().unwrap(), offset, value)
    }

    /// Of `TRAMdummy_` and this name.
    pub fn set_short(self, clip: &str, offset: usize, value: u16) -> Self {
        self.set(&format!("TRAMdummy_{clip}"), offset, value.to_le_bytes())
    }

    pub fn scaled(self, least: f32, greatest: f32) -> Self {
        self.set("ONCCdummy", 0xC60, Bytes::default().floats(0, &[least, greatest]).0)
    }

    pub fn with(mut self, (name, file): Oni) -> Self {
        self.0.insert(name, file);
        self
    }

    pub fn without(mut self, start: &str) -> Self {
        self.0.retain(|name, _| !name.starts_with(start));
        self
    }

    pub fn file(&self, name: &str) -> Vec<u8> {
        self.0[name].clone()
    }

    /// The lab, with the player's class as it is built in.
    pub fn open(self) -> Trial {
        lab_with(self.0)
    }

    /// The lab, with the player as a dummy at the origin.
    pub fn play(self) -> Trial {
        let mut lab = self.open();
        lab.run("chr_main_class dummy");
        lab
    }
}

pub fn dummy() -> Trial {
    Dummy::new().play()
}

/// The player's animation, without `dummy_`; empty for the stand-in.
pub fn playing(lab: &Trial) -> String {
    let name = lab.world().player().animator().map_or("", |animator| animator.clip.name());
    name.trim_start_matches("dummy_").to_owned()
}

/// Each animation that is played while these keys are held, with the tick after which it first shows.
pub fn sequence(lab: &mut Trial, keys: &str, ticks: u32) -> Vec<(u32, String)> {
    let each = (1..=ticks).map(|tick| (tick, playing(lab.run(&format!("sim_play 1 \"{keys}\"")))));
    let mut sequence = Vec::from_iter(each);
    sequence.dedup_by(|later, earlier| later.1 == earlier.1);
    sequence
}

#[track_caller]
pub fn assert_sequence(lab: &mut Trial, keys: &str, ticks: u32, expected: &[(u32, &str)]) {
    let actual = sequence(lab, keys, ticks);
    assert_eq!(Vec::from_iter(actual.iter().map(|(tick, name)| (*tick, &**name))), expected);
}
