//! The model of a level. Its links are followed and its numbers validated once, so nothing later
//! has to distrust a [`Level`].

pub mod animation;
pub mod archive;
pub mod body;
pub mod classes;
pub mod devices;
pub mod environment;
mod glass;
mod graph;
mod loader;
pub mod machinery;
pub mod mesh;
pub mod objects;
pub mod octree;
pub mod particle_class;
pub mod placements;
pub mod provenance;
pub mod references;
pub mod rooms;
pub mod texture;
pub mod thinning;
mod unsimulated;

#[cfg(test)]
mod tests;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::Vec3;

use self::{
    animation::Animation,
    archive::Archive,
    body::Library,
    classes::Classes,
    devices::{Console, Laser, Turret},
    environment::Environment,
    loader::Loader,
    machinery::{Door, PlacedParticle, Volume},
    objects::ObjectEntry,
    placements::{Flag, Patrol, PlacedPowerup, PlacedWeapon, Spawn},
    provenance::BuildWarning,
    references::References,
};
pub use crate::format::numbers::{NUMBER_LIMIT, check_numbers};
use crate::{
    collide::QuadSet,
    format::{FileError, level::Onlv},
};

/// WO-1: the world spans this many units each way from the origin.
pub const WORLD_LIMIT: f32 = 4096.0;

#[derive(Clone, Default)]
pub struct Level {
    /// Also the name of its folder of scripts.
    pub name: String,
    /// It is our own and has no files, so only its objects are of interest.
    pub is_proving_ground: bool,
    pub environment: Arc<Environment>,
    pub objects: Vec<ObjectEntry>,
    /// A mod's meshes for the links and wheels of props, by those words.
    pub part_meshes: BTreeMap<&'static str, Arc<mesh::Mesh>>,
    /// By name, without the tag.
    pub animations: BTreeMap<String, Arc<Animation>>,
    pub flags: Vec<Flag>,
    /// CHAR records, then AISA entries.
    pub spawns: Vec<Spawn>,
    pub patrols: Vec<Patrol>,
    pub weapons: Vec<PlacedWeapon>,
    pub powerups: Vec<PlacedPowerup>,
    pub doors: Vec<Door>,
    /// For each link between rooms, the door that stands in it.
    pub link_doors: Vec<Option<usize>>,
    pub volumes: Vec<Volume>,
    pub particles: Vec<PlacedParticle>,
    pub consoles: Vec<Console>,
    pub lasers: Vec<Laser>,
    pub turrets: Vec<Turret>,
    /// How many it has of each kind of thing that is not simulated.
    pub unsimulated: BTreeMap<String, usize>,
    pub classes: Classes,
    pub references: Arc<References>,
    /// Instances that are named but absent, and have stand-ins.
    pub missing: Vec<String>,
    /// Whatever else the user should hear about the files.
    pub warnings: Vec<String>,
    pub archive: Arc<Archive>,
    /// The level's objects that a physics file has no counterpart of. An export keeps them.
    pub displaced: Vec<ObjectEntry>,
    /// Where a physics file means an object that OniSplit does not make, and why.
    pub left_out: Vec<String>,
    /// If it was built from a master file.
    pub build_warnings: Vec<BuildWarning>,
    /// The names of the folders in the IGMD beside it.
    pub script_folders: Vec<String>,
}

impl Level {
    pub fn from_archive(archive: Arc<Archive>) -> Result<Self, FileError> {
        let root = archive.level()?;
        let onlv: Onlv = root.read()?;
        let mut loader = Loader::new(&archive);
        let sky = loader.optional(root, onlv.sky, "ONSK");
        loader.tolerate(sky);

        let mut level = Self { name: onlv.name.to_string(), ..Self::default() };
        level.classes = Classes::load(&mut loader, Arc::new(Library::new(archive.clone())))?;
        level.animations = animation::load_all(&mut loader);
        level.objects = objects::load(&mut loader, root, onlv.objects)?;
        placements::load(&mut loader, &mut level, root, onlv.character_setups)?;
        machinery::load(&mut loader, &mut level, root, onlv.particles)?;
        devices::load(&mut loader, &mut level)?;
        level.unsimulated = unsimulated::count(&loader, &level.spawns);
        level.references =
            Arc::new(References::load(&mut loader, root, onlv.character_setups, &level)?);
        level.classes.try_out_bodies(&mut loader, &level.spawns);
        let environment = Environment::load(&mut loader, root.need(onlv.environment, "AKEV")?)?;
        level.link_doors = environment.rooms.doors_in_links(&level.doors);
        level.environment = Arc::new(environment);
        (level.missing, level.warnings) = loader.finish();
        let lacking = level.environment.octree_warning();
        level.warnings.extend(lacking.map(|cause| root.error(cause).to_string()));
        Ok(Self { archive, ..level })
    }

    /// Only that has the game's settings. Without it, whatever is not found may be there.
    pub fn has_the_games_level_0(&self) -> bool {
        self.archive.starting_with("ONGS").next().is_some()
    }

    pub fn quads(&self) -> &QuadSet {
        &self.environment.quads
    }

    /// Of the entries that are neither doors' leaves nor vacant.
    pub fn object_indices(&self) -> impl Iterator<Item = usize> {
        (0..self.objects.len()).filter(|&index| self.objects[index].is_object())
    }

    pub fn flag(&self, id: i32) -> Option<&Flag> {
        self.flags.iter().find(|flag| flag.id == id)
    }

    pub fn animation(&self, name: &str) -> Option<&Arc<Animation>> {
        let name = name.strip_prefix("OBAN").unwrap_or(name);
        let any_case = || self.animations.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
        self.animations.get(name).or_else(|| Some(any_case()?.1))
    }

    /// An id that no entry has.
    pub fn free_script_id(&self) -> u16 {
        let ids = self.objects.iter().chain(&self.displaced).filter_map(|entry| entry.script_id);
        let next = ids.clone().max().map_or(1, |highest| highest + 1);
        if next < objects::NO_SCRIPT_ID {
            return next;
        }
        let taken: BTreeSet<u16> = ids.collect();
        (1..objects::NO_SCRIPT_ID).find(|id| !taken.contains(id)).unwrap_or(1)
    }

    pub fn check_id_is_free(&self, id: u16) -> Result<(), String> {
        let Some(holder) = self.objects.iter().find(|entry| entry.script_id == Some(id)) else {
            return Ok(());
        };
        Err(format!("{} has that script id; {} is free", holder.label(), self.free_script_id()))
    }
}

pub fn check_count(what: &str, count: usize, limit: usize) -> Result<(), String> {
    if count > limit { Err(format!("it has {count} {what}; the limit is {limit}")) } else { Ok(()) }
}

pub fn check_points(what: &str, points: impl IntoIterator<Item = Vec3>) -> Result<(), String> {
    points.into_iter().try_for_each(|point| check_numbers(what, &point.to_array()))
}

/// Looks up an index that came from a file.
fn pick<'a, T>(items: &'a [T], index: u32, what: &str) -> Result<&'a T, String> {
    let count = items.len();
    items
        .get(index as usize)
        .ok_or_else(|| format!("it names {what} {index}, but there are {count}"))
}
