//! Character, weapon and powerup classes, with stand-ins for those that are named but absent.

use std::{collections::BTreeSet, ops::RangeInclusive, sync::Arc};

pub use super::body::strides::Gait;
use super::{
    archive::Entry,
    body::{Anatomy, Lack, Library},
    check_numbers, glass,
    loader::Loader,
    mesh::Mesh,
    particle_class::{self, ParticleClass},
    placements::Spawn,
};
use crate::format::{
    FileError,
    character::{Jump, Oncc},
    weapon::{CANNOT_BE_HOLSTERED, CUMBERSOME, Ongs, Onwc, TWO_HANDED},
};

/// JU-1, JU-2, JU-4: the figures of the retail `konoko_generic`.
pub const KONOKO: Jump = Jump {
    gravity: 0.06,
    speed: 1.1,
    terminal_speed: -4.0,
    boost: 0.03,
    boost_ticks: 20,
    harmless_fall: 45.0,
    lethal_fall: 135.0,
};
/// For a character whose record names none.
pub const USUAL_CLASS: &str = "konoko_generic";
/// Assumed: the base health of a class that has no ONCC.
pub const STAND_IN_HEALTH: i32 = 200;
/// Any other scale is taken for a field that was left empty.
const SCALES: RangeInclusive<f32> = 0.01..=100.0;
/// Classes are looked up one by one, so past this many all missing ones share a stand-in.
const PARTICLE_CLASS_LIMIT: usize = 4096;

#[derive(Clone)]
pub struct CharacterClass {
    pub name: String,
    pub jump: Jump,
    pub health: i32,
    /// Multiplies an AI's turning speed (PF-6).
    pub turn_factor: f32,
    /// BD-1: the least and the greatest.
    pub scales: [f32; 2],
    pub anatomy: Arc<Anatomy>,
    /// Whether a mod brought it.
    pub is_foreign: bool,
}

#[derive(Clone, Debug, Default)]
pub struct WeaponClass {
    pub name: String,
    pub mesh: Option<Arc<Mesh>>,
    /// IT-4: 2 with flag 1 or 2, else 1 with flag 8, else 0.
    pub bulk: usize,
    pub is_two_handed: bool,
    pub cannot_be_holstered: bool,
    /// The particle class that it fires.
    pub muzzle: Option<usize>,
    pub ticks_between_shots: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::EnumString, strum::VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Powerup {
    Ammo,
    Cell,
    Hypo,
    Shield,
    Invis,
    Lsi,
}

#[derive(Clone)]
pub struct Classes {
    /// Never empty.
    pub characters: Vec<CharacterClass>,
    pub weapons: Vec<WeaponClass>,
    pub particles: Vec<ParticleClass>,
    pub powerup_meshes: [Option<Arc<Mesh>>; 6],
    /// PA-7: the textures whose quads are breakable, in lower case.
    pub glass: BTreeSet<String>,
    pub library: Arc<Library>,
}

impl Default for Classes {
    fn default() -> Self {
        let (weapons, particles, powerup_meshes, glass, library) = Default::default();
        Self {
            characters: vec![CharacterClass::stand_in(USUAL_CLASS)],
            weapons,
            particles,
            powerup_meshes,
            glass,
            library,
        }
    }
}

impl Classes {
    pub(super) fn load(loader: &mut Loader, library: Arc<Library>) -> Result<Self, FileError> {
        let archive = loader.archive;
        let mut classes = Self { particles: particle_class::load_all(loader), ..Self::default() };
        classes.glass = glass::textures(loader);
        classes.characters.clear();
        for entry in archive.starting_with("ONCC") {
            classes.characters.extend(loader.tolerate(CharacterClass::load(&library, entry)));
        }
        library.try_out_mods(loader);
        classes.library = library;
        for entry in archive.starting_with("ONWC") {
            let weapon = classes.load_weapon(loader, entry);
            classes.weapons.extend(loader.tolerate(weapon));
        }
        let settings = archive.starting_with("ONGS").next();
        if let Some(Ongs { powerup_meshes }) = settings.and_then(|it| loader.tolerate(it.read())) {
            for (slot, name) in classes.powerup_meshes.iter_mut().zip(powerup_meshes) {
                let mesh = archive.find(&format!("M3GM{name}")).map(|mesh| loader.mesh(mesh));
                *slot = mesh.and_then(|mesh| loader.tolerate(mesh));
            }
        }
        Ok(classes)
    }

    fn load_weapon<'a>(
        &self,
        loader: &mut Loader<'a>,
        entry: Entry<'a>,
    ) -> Result<WeaponClass, FileError> {
        let onwc: Onwc = entry.read()?;
        let mesh = loader.optional(entry, onwc.mesh, "M3GM")?;
        let shooter = &onwc.first_shooter;
        Ok(WeaponClass {
            name: entry.short_name().to_owned(),
            mesh: mesh.map(|mesh| loader.mesh(mesh)).transpose()?,
            bulk: if onwc.flags & CUMBERSOME != 0 {
                2
            } else {
                usize::from(onwc.flags & TWO_HANDED != 0)
            },
            is_two_handed: onwc.flags & TWO_HANDED != 0,
            cannot_be_holstered: onwc.flags & CANNOT_BE_HOLSTERED != 0,
            muzzle: self.particle(&shooter.particle.to_string()).filter(|_| onwc.shooter_count > 0),
            ticks_between_shots: u32::from(shooter.ticks_between_shots),
        })
    }

    /// Bodies are read on demand, but those that a mod may have changed are read at once: their
    /// faults are then told, and their files count as used.
    pub(super) fn try_out_bodies(&self, loader: &mut Loader, spawns: &[Spawn]) {
        if loader.archive.files_by_origin().1.is_empty() {
            return;
        }
        let cast = BTreeSet::from_iter(spawns.iter().map(|spawn| spawn.class));
        for (index, class) in self.characters.iter().enumerate() {
            if class.is_foreign || cast.contains(&index) {
                class.faults().into_iter().for_each(|fault| loader.warn(fault));
            }
        }
    }

    pub fn character(&self, name: &str) -> Option<usize> {
        find(self.characters.iter().map(|class| &class.name), name)
    }

    pub fn weapon(&self, name: &str) -> Option<usize> {
        find(self.weapons.iter().map(|class| &class.name), name)
    }

    pub fn particle(&self, name: &str) -> Option<usize> {
        find(self.particles.iter().map(|class| &class.name), name)
    }

    pub(super) fn character_or_stand_in(&mut self, loader: &mut Loader, name: &str) -> usize {
        self.character(name).unwrap_or_else(|| {
            loader.note_missing(format!("ONCC{name}"));
            self.characters.push(CharacterClass::stand_in(name));
            self.characters.len() - 1
        })
    }

    /// A stand-in stays where it is put and does nothing. Its name is added to `missing`.
    pub(super) fn particle_or_stand_in(&mut self, name: &str, missing: &mut Vec<String>) -> usize {
        let is_full = self.particles.len() >= PARTICLE_CLASS_LIMIT;
        let name = if is_full && self.particle(name).is_none() { "(others)" } else { name };
        self.particle(name).unwrap_or_else(|| {
            missing.push(format!("{}{name}", particle_class::PREFIX));
            let name = name.to_owned();
            self.particles.push(ParticleClass { name, visible: true, ..ParticleClass::default() });
            self.particles.len() - 1
        })
    }

    pub(super) fn weapon_or_stand_in(&mut self, loader: &mut Loader, name: &str) -> usize {
        self.weapon(name).unwrap_or_else(|| {
            loader.note_missing(format!("ONWC{name}"));
            self.weapons.push(WeaponClass { name: name.to_owned(), ..WeaponClass::default() });
            self.weapons.len() - 1
        })
    }
}

/// The exact name if it is there, or else the same in another letter case.
pub fn find<'a>(
    mut names: impl Iterator<Item = &'a String> + Clone,
    wanted: &str,
) -> Option<usize> {
    let exact = names.clone().position(|name| name == wanted);
    exact.or_else(|| names.position(|name| name.eq_ignore_ascii_case(wanted)))
}

impl CharacterClass {
    pub fn stand_in(name: &str) -> Self {
        let name = name.to_owned();
        Self {
            name,
            jump: KONOKO,
            health: STAND_IN_HEALTH,
            turn_factor: 1.0,
            scales: [1.0; 2],
            anatomy: Arc::default(),
            is_foreign: false,
        }
    }

    /// What cannot be read of its body and its collections, and what comes of that.
    pub fn faults(&self) -> Vec<String> {
        let lacks = [self.anatomy.skeleton().err(), self.anatomy.repertoire().err()];
        let fatal = lacks.into_iter().filter_map(|lack| match lack? {
            Lack::Fault(fault) => Some(format!("{fault}; class {} keeps the stand-in", self.name)),
            _ => None,
        });
        let entries = self.anatomy.repertoire().into_iter().flat_map(|it| it.faults());
        let absences = self.anatomy.repertoire().into_iter().flat_map(|it| it.absences());
        let absences =
            absences.map(|absence| format!("{absence}; class {} moves without", self.name));
        fatal
            .chain(entries.map(|fault| format!("{fault}; it is left out")))
            .chain(absences)
            .collect()
    }

    pub fn load(library: &Arc<Library>, entry: Entry) -> Result<Self, FileError> {
        let Oncc { jump, turn_factor, health, scales, .. } = entry.read()?;
        let figures = [
            jump.gravity,
            jump.speed,
            jump.terminal_speed,
            jump.boost,
            jump.harmless_fall,
            jump.lethal_fall,
            turn_factor,
        ];
        check_numbers("a jump or turn figure", &figures).map_err(|cause| entry.error(cause))?;
        Ok(Self {
            name: entry.short_name().to_owned(),
            jump,
            health: health.clamp(1, 1 << 24) as i32,
            turn_factor: if turn_factor > 0.0 { turn_factor } else { 1.0 },
            scales: scales.map(|scale| if SCALES.contains(&scale) { scale } else { 1.0 }),
            anatomy: Arc::new(Anatomy::new(library, entry)),
            is_foreign: entry.is_foreign(),
        })
    }
}
