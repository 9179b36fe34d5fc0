//! `onisim info`: what a level, or one file, holds.

mod instance;

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::{LevelOptions, Verdict, print, print_json, tell};
use crate::{
    document::{Document, inputs::Versions, load::containers, source::is_tagged},
    files::folder_of,
    format::text::{flag_names, has_extension, one_line},
    game::{
        describe::{number, object_traits, point},
        state::Vector,
    },
    level::{
        archive::Archive,
        objects::{ObjectEntry, RadiusRule},
    },
    session::Session,
};

#[derive(Args)]
pub struct Options {
    /// A level, or any single .oni or .dat [default: lab]
    #[arg(value_name = "LEVEL")]
    path: Option<PathBuf>,
    /// Which level, if LEVEL is the game's folder
    number: Option<u32>,
    #[command(flatten)]
    pub(super) level: LevelOptions,
}

#[derive(Serialize)]
struct LevelInfo {
    name: String,
    quads: usize,
    quads_in_octree: usize,
    rooms: usize,
    flags: usize,
    characters: usize,
    weapons: usize,
    powerups: usize,
    doors: usize,
    trigger_volumes: usize,
    consoles: usize,
    lasers: usize,
    turrets: usize,
    films: usize,
    glass_quads: usize,
    patrol_paths: usize,
    placed_particles: usize,
    animations: usize,
    script_functions: usize,
    bounds: [Vector; 2],
    textures: Vec<String>,
    missing: Vec<String>,
    objects: Vec<ObjectInfo>,
}

#[derive(Serialize)]
struct ObjectInfo {
    name: String,
    script_id: Option<u16>,
    physics_type: u32,
    /// As stored; a door's is often zero.
    position: Vector,
    /// Where the game puts it.
    placed_at: Vector,
    radius: f32,
    flags: Vec<&'static str>,
    animation: Option<String>,
    door_id: Option<u32>,
}

impl ObjectInfo {
    fn new(entry: &ObjectEntry) -> Self {
        Self {
            name: entry.name.clone(),
            script_id: entry.script_id,
            physics_type: entry.physics_type as u32,
            position: entry.position.into(),
            placed_at: if entry.is_door() { entry.transform.translation } else { entry.position }
                .into(),
            radius: entry.radius(RadiusRule::ONI),
            flags: flag_names(entry.flags),
            animation: entry.animation.as_ref().map(|animation| animation.name.clone()),
            door_id: entry.is_door().then_some(entry.door),
        }
    }
}

pub fn info(options: &Options) -> Verdict {
    let files = options.level.files();
    let setup = options.level.setup(options.path.as_deref().as_slice(), options.number)?;
    let is_a_folder =
        options.path.as_ref().is_some_and(|it| files.is_folder(&files.in_any_case(it)));
    let mesh = setup.meshes.first().filter(|_| !is_a_folder);
    if let Some(path) = mesh.filter(|path| !has_extension(path, "oni")) {
        return instance::describe_source(path, options.level.json);
    }
    if let Some(path) = mesh
        .or(setup.source.level.as_ref())
        .filter(|path| path.is_file() && (has_extension(path, "oni") || has_extension(path, "dat")))
    {
        let mut archive = Archive::default();
        let first = archive.add(containers::open(&files, path, &mut Versions::default())?);
        let has_environment = has_extension(path, "dat")
            || files.children(&folder_of(path)).iter().any(|file| is_tagged(file, "AKEV"));
        if archive.starting_with("ONLV").next().is_none() || !has_environment {
            return instance::describe(
                &archive,
                first,
                has_extension(path, "oni"),
                options.level.json,
            );
        }
    }
    let opened = setup.open(&files)?;
    opened.remarks().into_iter().for_each(tell);
    let session = Session::new(&opened);
    let info = LevelInfo::new(session.game().document());
    if options.level.json {
        print_json(&info)?;
        return Ok(true);
    }
    print(format!(
        "level {}, from {} to {}",
        one_line(&info.name),
        point(info.bounds[0].into()),
        point(info.bounds[1].into())
    ))?;
    print(format!(
        "  {} quads ({} in the octree), {} rooms, {} textures, {} animations",
        info.quads,
        info.quads_in_octree,
        info.rooms,
        info.textures.len(),
        info.animations
    ))?;
    print(format!(
        "  {} characters, {} flags, {} patrol paths, {} weapons, {} powerups",
        info.characters, info.flags, info.patrol_paths, info.weapons, info.powerups
    ))?;
    print(format!(
        "  {} doors, {} trigger volumes, {} placed particles, {} script functions",
        info.doors, info.trigger_volumes, info.placed_particles, info.script_functions
    ))?;
    print(format!(
        "  {} consoles, {} lasers, {} turrets, {} films, {} quads of breakable glass",
        info.consoles, info.lasers, info.turrets, info.films, info.glass_quads
    ))?;
    if !info.missing.is_empty() {
        print(format!("  not found: {}", one_line(&info.missing.join(", "))))?;
    }
    print(format!(
        "\n{} objects\n{:>6}  {:<26} {:<26} {:>7}",
        info.objects.len(),
        "id",
        "name",
        "position",
        "radius"
    ))?;
    for (object, entry) in info.objects.iter().zip(&opened.loaded.level.objects) {
        let id = object.script_id.map_or("-".into(), |id| id.to_string());
        print(format!(
            "{id:>6}  {:<26} {:<26} {:>7}  {}",
            one_line(&object.name),
            point(object.placed_at.into()),
            number(object.radius),
            object_traits(entry)
        ))?;
    }
    Ok(true)
}

impl LevelInfo {
    fn new(document: &Document) -> Self {
        let (level, program) = (document.level(), document.program());
        let environment = &level.environment;
        Self {
            name: level.name.clone(),
            quads: level.quads().all().len(),
            quads_in_octree: environment.in_octree.count_ones(..),
            rooms: environment.rooms.all.len(),
            flags: level.flags.len(),
            characters: level.spawns.len(),
            weapons: level.weapons.len(),
            powerups: level.powerups.len(),
            doors: level.doors.len(),
            trigger_volumes: level.volumes.len(),
            consoles: level.consoles.len(),
            lasers: level.lasers.len(),
            turrets: level.turrets.len(),
            films: level.classes.library.names("FILM").count(),
            glass_quads: (0..level.quads().all().len() as u32)
                .filter(|&it| level.is_glass(it))
                .count(),
            patrol_paths: level.patrols.len(),
            placed_particles: level.particles.len(),
            animations: level.animations.len(),
            script_functions: program.functions.len(),
            bounds: [environment.bounds.min.into(), environment.bounds.max.into()],
            textures: environment.textures.iter().map(|texture| texture.name.clone()).collect(),
            missing: level.missing.clone(),
            objects: level.objects.iter().map(ObjectInfo::new).collect(),
        }
    }
}
