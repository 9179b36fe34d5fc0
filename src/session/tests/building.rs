//! A master file in a front end that runs in real time, with an OniSplit that waits to be told.

use std::{
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use crate::{
    document::Source,
    files::{
        Files, MemoryFiles,
        tool::{Progress, Tool, Transcript, Workspace},
    },
    testing::{Trial, assert_mentions, cube, data},
};

#[derive(Clone, Copy, PartialEq)]
enum Mood {
    Stalling,
    Failing,
    /// With the files of this folder of `tests/data/court`.
    Making(&'static str),
}

#[derive(Clone)]
struct Puppet(Arc<Mutex<Mood>>);

impl Puppet {
    fn mood(&self) -> Mood {
        *self.0.lock().unwrap()
    }
}

impl Tool for Puppet {
    fn identity(&self) -> String {
        String::new()
    }

    fn workspace(&self) -> io::Result<Box<dyn Workspace + '_>> {
        Ok(Box::new(self.clone()))
    }

    fn cache_file(&self, _: &str) -> Option<PathBuf> {
        None
    }
}

impl Workspace for Puppet {
    fn put(&self, _: &str, _: &[u8]) -> io::Result<()> {
        Ok(())
    }

    fn collect(&self, _: &str, _: &str) -> io::Result<BTreeMap<String, Vec<u8>>> {
        let (disk, Mood::Making(folder)) = (Files::on_disk(), self.mood()) else { panic!() };
        let files =
            ["built", folder].into_iter().flat_map(|it| disk.children(&data("court").join(it)));
        files
            .map(|it| Ok((it.file_name().unwrap().to_string_lossy().into(), disk.read(&it)?)))
            .collect()
    }

    fn run(&self, _: &[&str], progress: &Progress) -> io::Result<Transcript> {
        progress.report("Generating grids...");
        while self.mood() == Mood::Stalling {
            if progress.is_called_off() {
                return Err(io::ErrorKind::Interrupted.into());
            }
            thread::yield_now();
        }
        let bad_exit = (self.mood() == Mood::Failing).then(|| "exit code 3".into());
        Ok(Transcript { lines: Vec::new(), bad_exit })
    }
}

struct Window {
    trial: Trial,
    files: MemoryFiles,
    puppet: Puppet,
    saves: usize,
}

impl Window {
    fn open() -> Self {
        let (files, disk) = (MemoryFiles::new(), Files::on_disk());
        for file in disk.children(&data("../../data/examples/court")) {
            disk.read(&file).into_iter().for_each(|it| files.insert(file.file_name().unwrap(), it));
        }
        files.insert("spare.obj", cube(4.0));
        let puppet = Puppet(Arc::new(Mutex::new(Mood::Making("built"))));
        let all = Files::new(files.clone()).with_tool(puppet.clone());
        let mut trial = Trial::open(&all, Source::new(&all, Path::new("court.xml")));
        trial.session.do_chores_in_background();
        Self { trial, files, puppet, saves: 0 }
    }

    /// Returns once OniSplit is at work on it.
    fn save(&mut self) {
        *self.puppet.0.lock().unwrap() = Mood::Stalling;
        self.saves += 1;
        self.files.insert("wall.tga", vec![0; self.saves]);
        self.trial.session.reload_once_settled(Duration::ZERO);
        self.trial.session.reload_once_settled(Duration::from_secs(1));
        while self.trial.session.chore_status().unwrap().1 != "Generating grids..." {
            thread::yield_now();
        }
    }

    /// Returns whether the build went well.
    fn finish(&mut self, mood: Mood) -> bool {
        *self.puppet.0.lock().unwrap() = mood;
        while self.trial.session.chore_status().is_some() {
            self.trial.session.reload_once_settled(Duration::ZERO);
        }
        self.trial.attempt("")
    }

    fn quads(&self) -> usize {
        self.trial.session.game().level().quads().all().len()
    }
}

#[test]
fn play_goes_on_during_a_build_and_what_is_done_meanwhile_is_kept() {
    let mut window = Window::open();
    window.save();
    window.trial.run("sim_spawn spare.obj 9 -50 4 -20; chr_holdkey 0 forward 20; sleep 60");
    #[cfg(feature = "props")]
    window.trial.run("prop_rigid 9");
    let feet = window.trial.feet();
    assert!(feet.x > -65.0 && window.quads() == 21);

    window.save();
    assert!(window.finish(Mood::Making("without_kerb")));
    assert_eq!(
        (&window.trial.output[..], window.quads()),
        (&["built and reloaded".to_owned()][..], 18)
    );
    assert!(window.trial.feet().abs_diff_eq(feet, 0.01));
    assert_eq!(window.trial.object(9).body.radius(), 4.0);
    #[cfg(feature = "props")]
    window.trial.run("sleep 1; sim_expect prop.9.speed 0 0.5");
}

#[test]
fn a_build_that_fails_leaves_the_level_as_it_was_until_the_next_save() {
    let mut window = Window::open();
    let hash = window.trial.ask("sleep 30; sim_hash");
    window.save();
    assert!(!window.finish(Mood::Failing));
    assert_mentions(&window.trial.remarks, &["court.xml", "exit code 3", "goes on as it was"]);
    assert_eq!(window.trial.ask("sim_hash"), hash);
    window.save();
    assert!(window.finish(Mood::Making("without_kerb")) && window.quads() == 18);
    // Closing the window does not wait for OniSplit.
    window.save();
}
