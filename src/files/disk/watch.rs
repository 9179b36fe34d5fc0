//! Hearing from the system that files have changed.

use std::{
    collections::BTreeSet,
    fs, io,
    path::{Path, PathBuf},
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};
use tempfile::TempDir;

use super::replace::HeldSignals;
use crate::files::{Depth, Watcher};

/// Of changed paths that nobody has asked about yet. Past it, anything may have changed.
const PATH_LIMIT: usize = 4096;
const LONGEST_CATCH_UP: Duration = Duration::from_secs(1);

pub struct DiskWatcher {
    watcher: RecommendedWatcher,
    inbox: Arc<Inbox>,
    markers_made: u64,
}

#[derive(Default)]
struct Inbox {
    changes: Mutex<Changes>,
    arrival: Condvar,
}

#[derive(Default)]
struct Changes {
    paths: BTreeSet<PathBuf>,
    is_incomplete: bool,
    /// The name of the file that [`Watcher::catch_up`] waits to hear of.
    marker: Option<String>,
}

impl Inbox {
    fn changes(&self) -> MutexGuard<'_, Changes> {
        self.changes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn receive(&self, event: notify::Result<Event>) {
        let mut changes = self.changes();
        let Some(event) = event.ok().filter(|event| !event.need_rescan()) else {
            changes.is_incomplete = true;
            return;
        };
        for path in event.paths {
            if changes.marker.take_if(|marker| path.ends_with(marker)).is_some() {
                self.arrival.notify_all();
            } else if changes.paths.len() < PATH_LIMIT {
                changes.paths.insert(path);
            } else {
                changes.is_incomplete = true;
            }
        }
    }
}

impl DiskWatcher {
    pub fn new() -> io::Result<Self> {
        let inbox = Arc::new(Inbox::default());
        let receiver = inbox.clone();
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        // Its thread inherits this, and so never takes a signal that an export is holding back.
        let _held = HeldSignals::hold();
        let watcher = RecommendedWatcher::new(move |event| receiver.receive(event), config);
        Ok(Self { watcher: watcher.map_err(io::Error::other)?, inbox, markers_made: 0 })
    }

    /// Events come in order, so once a file made now has been heard of, so has all before it.
    fn wait_for_marker(&mut self) -> io::Result<()> {
        let folder = TempDir::with_prefix(".onisim-")?;
        self.watch(folder.path(), Depth::Children)?;
        self.markers_made += 1;
        let name = format!(".onisim-marker.{}", self.markers_made);
        self.inbox.changes().marker = Some(name.clone());
        fs::write(folder.path().join(name), "")?;
        let is_awaited = |changes: &mut Changes| changes.marker.is_some();
        drop(self.inbox.arrival.wait_timeout_while(
            self.inbox.changes(),
            LONGEST_CATCH_UP,
            is_awaited,
        ));
        self.watcher.unwatch(folder.path()).map_err(io::Error::other)
    }
}

impl Watcher for DiskWatcher {
    fn watch(&mut self, folder: &Path, depth: Depth) -> io::Result<()> {
        let mode = match depth {
            Depth::Children => RecursiveMode::NonRecursive,
            Depth::Descendants => RecursiveMode::Recursive,
        };
        self.watcher.watch(folder, mode).map_err(io::Error::other)
    }

    fn catch_up(&mut self) {
        if self.wait_for_marker().is_err() {
            self.inbox.changes().is_incomplete = true;
        }
    }

    fn take_changes(&mut self, matters: &dyn Fn(&Path) -> bool) -> bool {
        let changes = std::mem::take(&mut *self.inbox.changes());
        changes.is_incomplete || changes.paths.iter().any(|path| matters(path))
    }
}
