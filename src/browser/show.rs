//! A recording or another console file, from a drop or a link, and finding the files that it names.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde_json::json;

use super::{
    Host, Listener,
    dropped::{self, Level, Meaning, ROOT, merged, name_of},
    link::{About, Link, RECORDING},
    opening::Ready,
};
use crate::{
    document::inputs::InputKind,
    files::{Files, MemoryFiles, folder_of},
    session::{
        Observer,
        recording::{header::named_by, named_source},
        setup::{Setup, read_console_file},
    },
};

#[derive(Default)]
pub struct Show {
    /// The console file, and what a link has carried. Nothing that is given replaces these.
    own: MemoryFiles,
    given: MemoryFiles,
    console_file: PathBuf,
    text: String,
    /// One that was dropped with it.
    level: Option<PathBuf>,
    /// By the paths that they had for whoever made it.
    pub wanted: Vec<PathBuf>,
    /// If it came by a link.
    pub about: Option<About>,
}

impl Show {
    /// It takes what it needs from the `known` files too, unless the drop has that.
    pub fn of_drop(
        drop: &MemoryFiles,
        console_file: PathBuf,
        known: &MemoryFiles,
    ) -> Result<Self, String> {
        let mut show = Self::among(drop, console_file)?;
        let source = named_source(&Files::new(drop.clone()), &show.console_file, &show.text);
        show.level = match Meaning::of(drop)?.level {
            Some(Level::One(level)) if source.level.is_none() => Some(level),
            _ => None,
        };
        let packed = source.level.iter().filter(|level| InputKind::Packed.matches(level));
        let meshes =
            Vec::from_iter(named_by("sim_spawn", &show.text).into_iter().map(PathBuf::from));
        // A recording has only the names of a mesh's materials and images.
        let mut looks = named_by("sim_input", &show.text);
        looks.retain(|name| {
            matches!(InputKind::of(name.as_ref()), Some(InputKind::Materials | InputKind::Image))
        });
        let looks = meshes
            .first()
            .into_iter()
            .flat_map(|mesh| looks.iter().map(|name| mesh.with_file_name(name)));
        show.wanted
            .extend(source.paths().cloned().chain(packed.map(|it| it.with_extension("raw"))));
        show.wanted.extend(meshes.iter().cloned().chain(looks));
        Ok(show.offered(known).offered(drop))
    }

    pub fn of_link(Link { recording, carried, about }: Link) -> Self {
        let own = MemoryFiles::new();
        carried.into_iter().for_each(|(path, bytes)| own.insert(path, bytes));
        own.insert(RECORDING, recording.as_bytes());
        let wanted = about.wanted.clone();
        Self {
            own,
            console_file: RECORDING.into(),
            text: recording,
            wanted,
            about: Some(about),
            ..Self::default()
        }
    }

    fn among(given: &MemoryFiles, console_file: PathBuf) -> Result<Self, String> {
        let text = read_console_file(&Files::new(given.clone()), &console_file)
            .map_err(|error| error.to_string())?;
        let own = MemoryFiles::new();
        own.insert(&console_file, text.as_bytes());
        Ok(Self { own, given: given.clone(), console_file, text, ..Self::default() })
    }

    /// Each wanted file is looked for by its name, and brings along all that lies beside it. They take
    /// the place of any that were given before.
    pub fn offered(self, offer: &MemoryFiles) -> Self {
        let (by_name, found) = (by_name(offer), MemoryFiles::new());
        for wanted in &self.wanted {
            let likeness = |path: &&PathBuf| {
                path.iter()
                    .rev()
                    .zip(wanted.iter().rev())
                    .take_while(|(a, b)| a.eq_ignore_ascii_case(b))
                    .count()
            };
            let best =
                by_name.get(&name_of(wanted)).and_then(|all| all.iter().rev().max_by_key(likeness));
            if let Some(best) = best.filter(|_| !has(&Files::new(found.clone()), wanted)) {
                found.mount_all(&folder_of(wanted), offer, &folder_of(best));
            }
        }
        // A recording names neither a .sep nor level 0, and they may come after its level.
        if let Some(level) = self.wanted.first() {
            dropped::mount_beside(
                &found,
                &folder_of(level),
                offer,
                &Meaning::of(offer).unwrap_or_default().neighbours,
            );
        }
        Self { given: merged(&self.given, &found), ..self }
    }

    pub fn missing(&self) -> Vec<PathBuf> {
        let files = Files::new(self.given.clone()).listing_each_folder_once();
        self.wanted.iter().filter(|path| !has(&files, path)).cloned().collect()
    }

    /// With its lines waiting to run.
    pub fn open(&self) -> Result<Ready, String> {
        let (files, mut setup) = (merged(&self.given, &self.own), Setup::default());
        setup.source.level.clone_from(&self.level);
        setup.adopt_header(
            &Files::new(files.clone()),
            self.level.is_some(),
            &self.console_file,
            &self.text,
        );
        let mut ready = Ready::open(&files, setup)?;
        ready.session.access_mut().is_of_a_link = self.about.is_some();
        ready.session.enqueue_file(&self.console_file, &self.text);
        Ok(ready)
    }
}

fn has(files: &Files, path: &Path) -> bool {
    files.exists(&files.in_any_case(path))
}

/// Its files and its folders.
fn by_name(files: &MemoryFiles) -> BTreeMap<OsString, Vec<PathBuf>> {
    let mut by_name = BTreeMap::<OsString, Vec<PathBuf>>::new();
    for file in files.list(ROOT) {
        for path in file.ancestors().filter(|path| path.file_name().is_some()) {
            let namesakes = by_name.entry(name_of(path)).or_default();
            if namesakes.last().is_none_or(|last| last != path) {
                namesakes.push(path.to_owned());
            }
        }
    }
    by_name
}

/// Plays a console file to its end as `onisim run` does, among `files`, a JSON list as in a request.
/// Returns its `hash`, its `ticks`, the `milliseconds` that they took and whether it `passed`, as JSON.
pub fn replay(host: &Arc<dyn Host>, files: &str, console_file: &str) -> Result<String, String> {
    let files =
        dropped::mounted(host, serde_json::from_str(files).map_err(|error| error.to_string())?);
    let show = Show::among(&files, console_file.into())?;
    let (mut session, mut listener) = (show.open()?.session, Listener(host.clone()));
    let start = host.now();
    session.run_until_idle(&mut listener);
    let milliseconds = host.now().saturating_sub(start).as_millis() as u64;
    let passed = session.conclude();
    session.take_messages().into_iter().for_each(|message| listener.hear(message));
    let (hash, ticks) = (session.game().hash_text(), session.timeline().steps().len());
    Ok(json!({ "hash": hash, "ticks": ticks, "milliseconds": milliseconds, "passed": passed })
        .to_string())
}
