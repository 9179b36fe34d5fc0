//! A program of the user's that turns files into other files. Only a front end can supply one, so no
//! mod or console file can choose what is run.

use std::{
    collections::BTreeMap,
    io,
    path::PathBuf,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

pub trait Tool: Send + Sync {
    /// It changes when the program does.
    fn identity(&self) -> String;

    /// An empty folder to run it in, which goes when it is dropped.
    fn workspace(&self) -> io::Result<Box<dyn Workspace + '_>>;

    /// The file in which something can be kept between runs, if there is a place for it.
    fn cache_file(&self, name: &str) -> Option<PathBuf>;
}

/// Its paths are relative, with `/` between their parts.
pub trait Workspace {
    fn put(&self, path: &str, bytes: &[u8]) -> io::Result<()>;

    /// Every file under a folder, by its bare name.
    fn collect(&self, folder: &str, extension: &str) -> io::Result<BTreeMap<String, Vec<u8>>>;

    /// It fails only if the program cannot be started, or is called off.
    fn run(&self, arguments: &[&str], progress: &Progress) -> io::Result<Transcript>;
}

#[derive(Default)]
pub struct Transcript {
    /// Of both streams, as a terminal would show them, with the workspace's paths made relative.
    pub lines: Vec<String>,
    /// How it ended, unless that was with exit code 0.
    pub bad_exit: Option<String>,
}

/// Shared between long work and whoever waits for it.
#[derive(Default)]
pub struct Progress {
    latest: Mutex<String>,
    is_called_off: AtomicBool,
}

impl Progress {
    pub fn report(&self, line: &str) {
        line.clone_into(&mut self.latest.lock().unwrap_or_else(PoisonError::into_inner));
    }

    pub fn latest(&self) -> String {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn call_off(&self) {
        self.is_called_off.store(true, Relaxed);
    }

    pub fn is_called_off(&self) -> bool {
        self.is_called_off.load(Relaxed)
    }
}
