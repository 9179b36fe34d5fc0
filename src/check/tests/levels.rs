//! The levels of `tests/data/check`, and ways to change a level's quads.

use std::{fs, path::Path, sync::Arc};

use crate::{
    collide::{Quad, QuadSet},
    document::{Loaded, Source},
    files::Files,
    level::Level,
    testing::{data, open},
};

/// A level whose `.dat` is kept gzipped.
pub fn packed(name: &str) -> Level {
    let folder = tempfile::tempdir().unwrap();
    let mut level = None;
    for file in fs::read_dir(data("check").join(name)).unwrap() {
        let file = file.unwrap();
        let copy = folder.path().join(file.file_name());
        if copy.extension().is_some_and(|extension| extension == "gz") {
            let mut unpacked = flate2::read::GzDecoder::new(fs::File::open(file.path()).unwrap());
            let copy = level.insert(copy.with_extension(""));
            std::io::copy(&mut unpacked, &mut fs::File::create(copy).unwrap()).unwrap();
        } else {
            fs::copy(file.path(), copy).unwrap();
        }
    }
    open(&level.unwrap())
}

pub fn lab_with(name: &str) -> Level {
    let source = Source { mods: vec![data("check").join(name)], ..Source::default() };
    Level::clone(&Loaded::open(&Files::on_disk(), &source).unwrap().level)
}

/// A lab that shares its quads with no other.
pub fn own_lab() -> Level {
    open(Path::new("lab"))
}

/// Quads that are added collide and block the view, but are in no leaf of the octree.
pub fn change_quads(level: &mut Level, change: impl FnOnce(&mut Vec<Quad>)) {
    let environment = Arc::get_mut(&mut level.environment).unwrap();
    let mut quads = environment.quads.all().to_vec();
    let before = quads.len();
    change(&mut quads);
    environment.surfaces.resize(quads.len(), Default::default());
    environment.in_octree.grow(quads.len());
    environment.in_octree.insert_range(before..);
    environment.quads = QuadSet::new(quads, |index| environment.in_octree[index]);
}
