//! What `onisim test` was given, as batches of objects that share a session.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use rayon::prelude::*;

use super::Options;
use crate::{
    cli::{Stop, start_session, tell},
    document::{
        Source,
        build::is_master_file,
        export::PHYSICS_FILE,
        inputs::{InputKind, Versions, loose},
        load::mods::Import,
        proving_ground::FIRST_ID,
        source::{LAB, PROVING_GROUND},
    },
    files::Files,
    format::{FileError, text::shell_word},
    game::table::Outcome,
    proving::{self, Subject},
    session::{
        Session,
        setup::{Setup, read_mesh},
    },
};

pub struct Batch {
    pub session: Session,
    pub subjects: Vec<Subject>,
    /// The arguments that open these objects in a window, under the same ids.
    pub opening: String,
    setup: Setup,
    /// Those that belong to no level.
    meshes: Vec<Arc<Import>>,
}

/// Also gives why each mesh that is left out could not be read, since one should not stop a pack.
pub fn gather(options: &Options) -> Result<(Vec<Batch>, Vec<String>), Stop> {
    let files = options.level.files();
    let (mut batches, mut meshes, mut holders) = (Vec::new(), Vec::new(), Vec::new());
    let mut paths = options.paths.iter().peekable();
    while let Some(path) = paths.next() {
        let number = paths.peek().filter(|next| !files.exists(next));
        let number = number.and_then(|word| word.to_str()?.parse().ok());
        paths.next_if(|_| number.is_some());
        let path = files.in_any_case(path);
        let is_physics_file = InputKind::Xml.matches(&path) && !is_master_file(&files, &path);
        if !loose::is_loose(&files, &path) && !is_physics_file {
            batches.push(Batch::of_level(options.level.setup(&[&path], number)?, &path, options)?);
            continue;
        }
        let mut used = BTreeSet::new();
        for physics in loose::physics_files(&files, &path)? {
            let batch = Batch::of_physics_file(&physics, options)?;
            let read = batch.session.game().document().versions().flat_map(Versions::paths);
            used.extend(read.filter_map(|file| files.resolve(file).ok()));
            batches.push(batch);
        }
        let mut own = loose::meshes(&files, &path)?;
        own.retain(|mesh| files.resolve(mesh).map_or(true, |mesh| !used.contains(&mesh)));
        if used.is_empty() && own.is_empty() {
            return Err(
                FileError::new(path.display(), "it holds no mesh, physics file or level").into()
            );
        }
        holders.extend(if used.is_empty() { vec![path] } else { own.clone() });
        meshes.extend(own);
    }
    let mut errors = Vec::new();
    if !meshes.is_empty() {
        batches.push(Batch::of_meshes(&files, &meshes, &holders, options, &mut errors)?);
    }
    Ok((batches, errors))
}

fn words<'a>(paths: impl IntoIterator<Item = &'a PathBuf>, before_each: &str) -> String {
    let words = paths.into_iter().map(|path| format!("{before_each}{}", shell_word(path)));
    Vec::from_iter(words).join(" ")
}

impl Batch {
    fn of_level(setup: Setup, file: &Path, options: &Options) -> Result<Self, Stop> {
        let session = start_session(&setup.clone().open(&options.level.files())?, &options.lines);
        Self::of_objects_in(session, setup, file)
    }

    fn of_physics_file(file: &Path, options: &Options) -> Result<Self, Stop> {
        let mut setup = options.level.setup(&[Path::new(PROVING_GROUND)], None)?;
        setup.source.mods.push(file.to_owned());
        Self::of_level(setup, file, options)
    }

    fn of_objects_in(session: Session, setup: Setup, file: &Path) -> Result<Self, Stop> {
        let (game, Source { level, mods, is_proving_ground, .. }) = (session.game(), &setup.source);
        let subject = |index| Subject::of_entry(game, index, Some(file.display().to_string()));
        let subjects = game.level().object_indices().map(subject).collect::<Outcome<_>>();
        let built_in = if *is_proving_ground { PROVING_GROUND } else { LAB };
        let level = level.as_deref().map_or(built_in.into(), shell_word);
        let opening = format!("{level} {}", words(mods, "--with ")).trim_end().to_owned();
        Ok(Self {
            subjects: subjects.map_err(Stop::Other)?,
            opening,
            meshes: Vec::new(),
            session,
            setup,
        })
    }

    fn of_meshes(
        files: &Files,
        paths: &[PathBuf],
        holders: &[PathBuf],
        options: &Options,
        errors: &mut Vec<String>,
    ) -> Result<Self, Stop> {
        let setup = options.level.setup(&[Path::new(PROVING_GROUND)], None)?;
        let session = start_session(&setup.clone().open(files)?, &options.lines);
        let (game, files) = (session.game(), files.listing_each_folder_once());
        let read: Vec<_> =
            paths.par_iter().map(|path| read_mesh(&files, path, game.level())).collect();
        let mut meshes = Vec::new();
        for import in read {
            match import {
                Ok(import) => meshes.push(import),
                Err(error) => errors.push(error.to_string()),
            }
        }
        for warning in meshes.iter().flat_map(|import| &import.warnings) {
            tell(format_args!("warning: {warning}"));
        }
        let ids = game.level().free_script_id().max(FIRST_ID)..u16::MAX;
        if meshes.len() > ids.len() {
            return Err(Stop::Other(format!("there are script ids for only {} meshes", ids.len())));
        }
        let subjects =
            meshes.par_iter().zip(ids).map(|(import, id)| Subject::of_mesh(game, import, id));
        let subjects = subjects.collect::<Outcome<_>>().map_err(Stop::Other)?;
        let opening = match errors.is_empty() {
            true => words(holders, ""),
            false => words(meshes.iter().map(|import| &import.file), ""),
        };
        Ok(Self { session, subjects, opening, setup, meshes })
    }

    /// The objects as they are read back from the export, and the lines that repaired them.
    pub fn repaired(&mut self, folder: &Path) -> Result<(Self, Vec<String>), Stop> {
        let verdicts = proving::judge_all(&self.subjects, false).map_err(Stop::Other)?;
        if !self.meshes.is_empty() {
            self.session.lay_out(&self.meshes).map_err(Stop::Other)?;
        }
        self.session.take_messages();
        let mut repairs = Vec::new();
        for verdict in &verdicts {
            for edit in verdict.safe_repairs() {
                match self.session.make_edit(edit.clone()) {
                    Ok(()) => repairs.extend(edit.line()),
                    Err(cause) => {
                        tell(format_args!("warning: {} is not repaired: {cause}", verdict.label()))
                    }
                }
            }
        }
        let mut setup = self.setup.clone();
        let (written, export) = match setup.source.is_proving_ground {
            true => (self.session.export_objects(folder), folder.join(PHYSICS_FILE)),
            false => (self.session.write_export(folder, false), folder.to_owned()),
        };
        written.map_err(Stop::Other)?;
        self.session.take_messages().into_iter().for_each(tell);

        // What the export holds must not be taken from the files that it was made from.
        setup
            .source
            .mods
            .retain(|path| !(setup.source.is_proving_ground && InputKind::Xml.matches(path)));
        setup.source.mods.push(export.clone());
        let mut session = Session::new(&setup.clone().open(self.session.files())?);
        session.adopt_rules(self.session.game());
        Ok((Self::of_objects_in(session, setup, &export)?, repairs))
    }
}
