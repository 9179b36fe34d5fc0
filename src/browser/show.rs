//! A recording or another console file, from a drop or a link, and finding the files that it names.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use serde_json::json;

use super::{
    Host, Listener, dialogs,
    dropped::{self, Level, Meaning, ROOT},
    link::{About, Link, RECORDING},
    opening::Ready,
    protocol::Dialog,
};
use crate::{
    files::{Files, MemoryFiles, folder_of},
    game::message::{Message, Tone},
    session::{
        Observer,
        recording::{header::named_meshes, named_source},
        setup::{Setup, read_console_file},
    },
};

/// How long a link's recording is played before the page is answered.
const SLICE: Duration = Duration::from_millis(100);
/// Of what it says on the way, besides its first failure.
const MESSAGES_KEPT: usize = 200;

pub struct Show {
    files: MemoryFiles,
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
    pub fn of_file(drop: &MemoryFiles, console_file: PathBuf) -> Result<Self, String> {
        let files = Files::new(drop.clone());
        let text = read_console_file(&files, &console_file).map_err(|error| error.to_string())?;
        let source = named_source(&files, &console_file, &text);
        let level = match Meaning::of(drop)?.level {
            Some(Level::One(level)) if source.level.is_none() => Some(level),
            _ => None,
        };
        let wanted = source.paths().cloned().chain(named_meshes(&console_file, &text)).collect();
        Ok(Self { files: drop.clone(), console_file, text, level, wanted, about: None }
            .offered(drop))
    }

    pub fn of_link(Link { recording, carried, about }: Link) -> Self {
        let files = MemoryFiles::new();
        carried.into_iter().for_each(|(path, bytes)| files.insert(path, bytes));
        files.insert(RECORDING, recording.as_bytes());
        let wanted = about.wanted.clone();
        Self {
            files,
            console_file: RECORDING.into(),
            text: recording,
            level: None,
            wanted,
            about: Some(about),
        }
    }

    /// Each missing file is looked for by its name, and brings along all that lies beside it.
    pub fn offered(self, offer: &MemoryFiles) -> Self {
        let mut by_name = BTreeMap::<OsString, Vec<PathBuf>>::new();
        for file in offer.list(ROOT) {
            for path in file.ancestors().filter(|path| path.file_name().is_some()) {
                let namesakes = by_name.entry(name_of(path)).or_default();
                if namesakes.last().is_none_or(|last| last != path) {
                    namesakes.push(path.to_owned());
                }
            }
        }
        let files = Files::new(self.files.clone());
        for wanted in &self.wanted {
            let likeness = |path: &&PathBuf| {
                path.iter()
                    .rev()
                    .zip(wanted.iter().rev())
                    .take_while(|(a, b)| a.eq_ignore_ascii_case(b))
                    .count()
            };
            let found =
                by_name.get(&name_of(wanted)).and_then(|all| all.iter().rev().max_by_key(likeness));
            if let Some(found) = found.filter(|_| !files.exists(&files.in_any_case(wanted))) {
                self.fill_in(&folder_of(wanted), offer, &folder_of(found));
            }
        }
        // A .raw may come after its .dat, and no recording names one.
        if let Some(first) = self.wanted.first() {
            let loose = MemoryFiles::new();
            for path in Meaning::of(offer).map(|it| it.neighbours).unwrap_or_default() {
                offer.blob(&path).into_iter().for_each(|blob| loose.mount(&path, blob));
            }
            self.fill_in(&folder_of(first), &loose, ROOT.as_ref());
        }
        self
    }

    /// What is there already stays.
    fn fill_in(&self, to: &Path, offer: &MemoryFiles, from: &Path) {
        for file in offer.list(from) {
            if let (Err(_), Ok(blob)) =
                (self.files.blob(&to.join(&file)), offer.blob(&from.join(&file)))
            {
                self.files.mount(&to.join(file), blob);
            }
        }
    }

    pub fn missing(&self) -> Vec<PathBuf> {
        let files = Files::new(self.files.clone()).listing_each_folder_once();
        self.wanted.iter().filter(|path| !files.exists(&files.in_any_case(path))).cloned().collect()
    }

    /// With its lines waiting to run.
    pub fn open(&self) -> Result<Ready, String> {
        let mut setup = Setup::default();
        setup.source.level.clone_from(&self.level);
        setup.adopt_header(
            &Files::new(self.files.clone()),
            self.level.is_some(),
            &self.console_file,
            &self.text,
        );
        let mut ready = Ready::open(&self.files, setup)?;
        ready.session.access_mut().is_of_a_link = self.about.is_some();
        ready.session.enqueue_file(&self.console_file, &self.text);
        Ok(ready)
    }
}

fn name_of(path: &Path) -> OsString {
    path.file_name().unwrap_or_default().to_ascii_lowercase()
}

/// A link's recording on its way to the tick that was shared.
pub struct CatchingUp {
    pub ready: Ready,
    ticks: usize,
}

struct Slice<'a> {
    host: &'a dyn Host,
    end: Duration,
    said: &'a mut Vec<Message>,
}

impl Observer for Slice<'_> {
    fn hear(&mut self, message: Message) {
        let is_failure = |message: &Message| message.tone == Tone::Failure;
        if self.said.len() < MESSAGES_KEPT
            || (is_failure(&message) && !self.said.iter().any(is_failure))
        {
            self.said.push(message);
        }
    }

    fn wants_more(&mut self) -> bool {
        self.host.now() < self.end
    }
}

impl CatchingUp {
    pub fn new(ready: Ready, About { ticks, outlook, .. }: About) -> Self {
        Self { ready: Ready { outlook: Some(outlook), ..ready }, ticks }
    }

    /// Returns how far it has come, unless it has ended.
    pub fn go_on(&mut self, host: &dyn Host) -> Option<Dialog> {
        let Ready { session, said, .. } = &mut self.ready;
        let mut slice = Slice { host, end: host.now() + SLICE, said };
        session.run_until_idle(&mut slice);
        if session.is_busy() && !session.wants_quit() {
            return Some(dialogs::catching_up(session.timeline().steps().len(), self.ticks));
        }
        session.stop_queue();
        session.take_messages().into_iter().for_each(|message| slice.hear(message));
        session.carry_on();
        session.count_work_as_kept();
        None
    }
}

/// Plays a console file to its end as `onisim run` does, among `files`, a JSON list as in a request.
/// Returns its `hash`, its `ticks`, the `milliseconds` that they took and whether it `passed`, as JSON.
pub fn replay(host: &Arc<dyn Host>, files: &str, console_file: &str) -> Result<String, String> {
    let files =
        dropped::mounted(host, serde_json::from_str(files).map_err(|error| error.to_string())?);
    let text = read_console_file(&Files::new(files.clone()), console_file.as_ref())
        .map_err(|error| error.to_string())?;
    let show = Show {
        files,
        console_file: console_file.into(),
        text,
        level: None,
        wanted: Vec::new(),
        about: None,
    };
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
