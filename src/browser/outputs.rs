//! Downloads: whatever a line has written, and the reports.

use std::{
    io::{self, Cursor, Write},
    path::{Component, Path},
};

use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use super::Host;
use crate::{
    check::check,
    document::export::manifest::List,
    files::{MemoryFiles, folder_of},
    page::{self, Privacy},
    proving::Subject,
    session::Session,
};

/// How far the session's files have been looked through.
#[derive(Default)]
pub struct Downloads(u128);

impl Downloads {
    /// For files that the user has given.
    pub fn pass_over(&mut self, files: &MemoryFiles) {
        files.take_written(&mut self.0);
    }

    /// An export is one zip of its folder. Returns whether there was one.
    pub fn offer_new(&mut self, files: &MemoryFiles, host: &dyn Host) -> bool {
        let mut written = files.take_written(&mut self.0);
        let lists = written.iter().filter(|file| file.ends_with(List::of_export().file_name));
        let exports = Vec::from_iter(lists.map(|list| folder_of(list)));
        for folder in &exports {
            let name = name_of(folder);
            let inside = written.extract_if(.., |file| folder_of(file) == *folder);
            let contents =
                Vec::from_iter(inside.filter_map(|file| {
                    Some((format!("{name}/{}", name_of(&file)), files.get(file)?))
                }));
            match zipped(contents.iter().map(|(path, bytes)| (path.clone(), &bytes[..]))) {
                Ok(zip) => host.download(&format!("{name}.zip"), &zip),
                Err(error) => host.say(&format!("error: {error}")),
            }
        }
        for file in written {
            host.download(&name_of(&file), &files.get(&file).unwrap_or_default());
        }
        !exports.is_empty()
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().map_or("onisim-export".into(), |name| name.to_string_lossy().into_owned())
}

pub fn path_in_zip(path: &Path) -> String {
    let names = path.components().filter(|part| matches!(part, Component::Normal(_)));
    Vec::from_iter(names.map(|name| name.as_os_str().to_string_lossy())).join("/")
}

pub fn zipped<'a>(files: impl IntoIterator<Item = (String, &'a [u8])>) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(
            path,
            SimpleFileOptions::default().compression_method(CompressionMethod::Deflated),
        )?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// No path here is one of the user's computer, so there is none to hide.
fn privacy() -> Privacy {
    Privacy::of([])
}

pub fn check_report(session: &Session, walks: bool, host: &dyn Host) {
    const PLACES_PER_REPORT: u64 = 256;
    let game = session.game().home();
    host.progress("Checking the level", None);
    let on_walk = |done: u64, known: u64| {
        if done.is_multiple_of(PLACES_PER_REPORT) {
            let task = format!("Walking: {done} of {known} places found so far");
            host.progress(&task, Some(done as f32 / known as f32));
        }
    };
    let report = check(game, walks.then_some(&on_walk));
    host.progress("Drawing the report", None);
    host.download(
        "onisim-check.html",
        page::findings::render(game, &report, &privacy()).as_bytes(),
    );
}

pub fn test_report(session: &Session, host: &dyn Host) -> Result<(), String> {
    let game = session.game().home();
    let subjects = game.level().object_indices().map(|index| Subject::of_entry(game, index, None));
    let (subjects, mut verdicts) = (subjects.collect::<Result<Vec<_>, _>>()?, Vec::new());
    if subjects.is_empty() {
        return Err("the level has no objects to test; drop a mesh".into());
    }
    for subject in &subjects {
        host.progress("Testing the objects", Some(verdicts.len() as f32 / subjects.len() as f32));
        verdicts.push(subject.judge()?);
    }
    host.progress("Drawing the report", None);
    let html = page::objects::render(&game.level().name, &subjects, &verdicts, &privacy())?;
    host.download("onisim-test.html", html.as_bytes());
    Ok(())
}
