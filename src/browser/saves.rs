//! Drops that add to the running level, or that stand for a save of its files.

use std::{collections::BTreeSet, path::PathBuf};

use super::{
    App, dialogs,
    dropped::{ROOT, merged, mount_beside, move_file, name_of},
};
use crate::{
    document::{
        Loaded,
        inputs::{InputKind, Versions, loose},
        load::mods::Import,
    },
    files::{Files, MemoryFiles},
    game::table::Outcome,
};

impl App {
    /// With those that were looked for in vain.
    fn inputs(&self) -> BTreeSet<PathBuf> {
        let session = self.viewer.session();
        let read = session.game().home().document().versions().flat_map(Versions::paths);
        read.filter_map(|path| session.files().resolve(path).ok()).collect()
    }

    /// If each loose file has the name of one input, they are put in those places, wherever those are.
    pub(super) fn place_as_saves(&self, drop: &MemoryFiles) -> bool {
        let inputs = self.inputs();
        let place = |file: PathBuf| {
            let mut namesakes = inputs.iter().filter(|input| name_of(input) == name_of(&file));
            let only = namesakes.next().filter(|_| namesakes.next().is_none())?;
            (file.iter().count() == 1).then_some((file, only))
        };
        let places: Option<Vec<_>> = drop.list(ROOT).into_iter().map(place).collect();
        places.iter().flatten().for_each(|(file, input)| move_file(drop, file, input));
        places.is_some_and(|places| !places.is_empty())
    }

    pub(super) fn add_to_level(
        &mut self,
        drop: &MemoryFiles,
        mods: Vec<PathBuf>,
        neighbours: &[PathBuf],
    ) -> Outcome {
        let mut source = self.viewer.session().source().clone();
        if !neighbours.is_empty() {
            let lone = || format!("{} must come with a level's .dat", dialogs::names(neighbours));
            mount_beside(drop, &source.data_folder().ok_or_else(lone)?, drop, neighbours);
        }
        source.mods.retain(|known| !mods.contains(known));
        source.mods.extend(mods);

        // A trial first, since the level goes on reading parts of its files.
        let files = Files::new(merged(&self.files, drop));
        let trial = Loaded::open(&files, &source).map_err(|error| error.to_string())?;
        let running = self.viewer.session().game().home().document();
        if let Some(error) = trial.program.first_new_error(running.program()) {
            return Err(error.brief());
        }
        for mesh in
            self.inputs().iter().filter(|it| InputKind::Mesh.matches(it) && drop.blob(it).is_ok())
        {
            Import::read(&files, &trial.level, mesh).map_err(|error| error.to_string())?;
        }
        self.mount(drop);
        self.viewer.session_mut().reload_from(&source)
    }

    /// Those that are in use already are not added again.
    pub(super) fn add_meshes(&mut self, drop: &MemoryFiles, meshes: &[PathBuf]) -> Outcome {
        let (files, known) = (Files::new(self.files.clone()), self.inputs());
        if known.iter().any(|input| drop.blob(input).is_ok()) {
            self.add_to_level(drop, Vec::new(), &[])?;
        } else {
            self.mount(drop);
            if meshes.is_empty() {
                self.note(&format!(
                    "kept for a mesh that needs it: {}",
                    dialogs::names(&drop.list(ROOT))
                ));
            }
        }
        for mesh in meshes.iter().flat_map(|path| loose::meshes(&files, path).unwrap_or_default()) {
            if !files.resolve(&mesh).is_ok_and(|mesh| known.contains(&mesh)) {
                self.viewer.file_dropped(&mesh);
            }
        }
        let mut lacking = Vec::from_iter(self.inputs().difference(&known).cloned());
        lacking.retain(|file| InputKind::Materials.matches(file) && !files.exists(file));
        if !lacking.is_empty() {
            self.note(&format!("for its texture, drop {} and the image", dialogs::names(&lacking)));
        }
        Ok(())
    }

    fn mount(&mut self, drop: &MemoryFiles) {
        self.downloads.offer_new(&self.files, &*self.host);
        self.files.mount_all(ROOT.as_ref(), drop, ROOT.as_ref());
        self.downloads.pass_over(&self.files);
    }
}
