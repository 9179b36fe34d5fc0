//! Running the user's OniSplit, in a folder of the cache.

#![expect(clippy::disallowed_types, reason = "a front end may start a process")]

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    ffi::{OsStr, OsString},
    fs,
    io::{self, BufRead, BufReader, PipeReader, Read},
    path::{self, Path, PathBuf},
    process::{Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use indicatif::ProgressBar;
use tempfile::TempDir;

use crate::{
    files::{
        Files, folder_of,
        tool::{Progress, Tool, Transcript, Workspace},
    },
    format::text::{has_extension, one_line},
};

const VARIABLE: &str = "ONISPLIT";
const WORKSPACE_PREFIX: &str = "work-";
/// The cache holds the last build of so many levels.
const KEPT_BUILDS: usize = 16;
/// A workspace this old was left by a run that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 60 * 60);
const POLL: Duration = Duration::from_millis(20);
/// Of what one run prints. The last lines tell of a failure, so it is the middle that is dropped.
const MOST_LINES: usize = 20_000;
/// In bytes.
const LONGEST_LINE: u64 = 4096;

pub struct OniSplit {
    /// As the user gave it.
    name: OsString,
    words: Vec<OsString>,
    cache: Option<PathBuf>,
}

impl OniSplit {
    /// The one that the option names, or else the variable.
    pub fn named(option: Option<&Path>) -> Option<Self> {
        let name = option.map(OsString::from).or_else(|| std::env::var_os(VARIABLE))?;
        let folders = directories::ProjectDirs::from("", "", "onisim");
        let cache = folders.map(|folders| folders.cache_dir().join("builds"));
        Some(Self { words: command_words(&name), name, cache }).filter(|it| !it.words.is_empty())
    }

    fn tidy_cache(&self) {
        let entries = self.cache.iter().flat_map(fs::read_dir).flatten().flatten();
        let mut aged = Vec::from_iter(
            entries
                .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()))),
        );
        aged.sort_by_key(|&(written, _)| Reverse(written));
        let (workspaces, builds): (Vec<_>, Vec<_>) = aged.iter().partition(|it| it.1.is_dir());
        for (_, build) in builds.into_iter().skip(KEPT_BUILDS) {
            _ = fs::remove_file(build);
        }
        for (written, workspace) in workspaces {
            if written.elapsed().is_ok_and(|age| age > ABANDONED_AFTER) {
                _ = fs::remove_dir_all(workspace);
            }
        }
    }
}

/// A file's path may hold spaces; anything else is split as a shell would. It will run in another
/// folder, so each word that is a file is made absolute.
fn command_words(name: &OsStr) -> Vec<OsString> {
    let text = name.to_string_lossy();
    let bare = Path::new(text.trim().trim_matches('"'));
    let whole = [Path::new(name), bare].into_iter().find(|path| path.is_file());
    let words = match whole {
        Some(file) => vec![file.to_owned()],
        None if text.contains('\\') => vec![bare.to_owned()],
        None => shlex::split(&text).into_iter().flatten().map(PathBuf::from).collect(),
    };
    let needs_mono =
        matches!(&words[..], [only, ..] if has_extension(only, "exe") && only.is_file());
    let runtime = (needs_mono && !cfg!(windows)).then(|| "mono".into());
    let anchored =
        |word: PathBuf| path::absolute(&word).ok().filter(|it| it.is_file()).unwrap_or(word);
    runtime.into_iter().chain(words.into_iter().map(|word| anchored(word).into())).collect()
}

impl Tool for OniSplit {
    fn identity(&self) -> String {
        let files = self.words.iter().map(Path::new).filter(|word| word.is_file());
        let stamps = files.map(|file| Files::on_disk().stamp(file));
        format!("{:?} {:?}", self.words, Vec::from_iter(stamps))
    }

    fn workspace(&self) -> io::Result<Box<dyn Workspace + '_>> {
        self.tidy_cache();
        let cache = self.cache.clone().filter(|cache| fs::create_dir_all(cache).is_ok());
        let parent = dunce::canonicalize(cache.unwrap_or_else(std::env::temp_dir))?;
        let folder = TempDir::with_prefix_in(WORKSPACE_PREFIX, parent)?;
        Ok(Box::new(Folder { onisplit: self, folder }))
    }

    fn cache_file(&self, name: &str) -> Option<PathBuf> {
        Some(self.cache.as_ref()?.join(name))
    }
}

struct Folder<'a> {
    onisplit: &'a OniSplit,
    folder: TempDir,
}

impl Folder<'_> {
    fn folder(&self) -> &Path {
        self.folder.path()
    }

    fn cannot_start(&self, error: &io::Error) -> io::Error {
        let OniSplit { name, words, .. } = self.onisplit;
        let name = name.display();
        io::Error::other(match words[0] == "mono" && error.kind() == io::ErrorKind::NotFound {
            true => format!("{name} needs Mono here, and there is no `mono` command; install it"),
            false => format!(
                "OniSplit cannot be run as `{name}`: {error}; name its .exe or a command with `--onisplit PATH` or the variable {VARIABLE}"
            ),
        })
    }
}

impl Workspace for Folder<'_> {
    fn put(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        let path = self.folder().join(path);
        fs::create_dir_all(folder_of(&path))?;
        fs::write(path, bytes)
    }

    fn collect(&self, folder: &str, extension: &str) -> io::Result<BTreeMap<String, Vec<u8>>> {
        let found = Files::on_disk().files_under(&self.folder().join(folder));
        let found = found.map_err(io::Error::other)?.into_iter();
        let read = |file: PathBuf| {
            Ok((file.file_name().unwrap_or_default().to_string_lossy().into(), fs::read(file)?))
        };
        found.filter(|file| has_extension(file, extension)).map(read).collect()
    }

    fn run(&self, arguments: &[&str], progress: &Progress) -> io::Result<Transcript> {
        let (reader, writer) = io::pipe()?;
        let mut child = Command::new(&self.onisplit.words[0])
            .args(&self.onisplit.words[1..])
            .args(arguments)
            .current_dir(self.folder())
            .stdin(Stdio::null())
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()
            .map_err(|error| self.cannot_start(&error))?;
        let printed = lines_of(reader);
        let own_path = format!("{}{}", self.folder().display(), path::MAIN_SEPARATOR);
        let spinner = ProgressBar::new_spinner().with_message("OniSplit");
        let mut lines = Vec::new();
        // Wine leaves a server that holds the pipe open, so the end is when the program has gone.
        let mut status = None;
        let status = loop {
            if progress.is_called_off() {
                child.kill()?;
                child.wait()?;
                return Err(io::ErrorKind::Interrupted.into());
            }
            match (printed.recv_timeout(POLL), status) {
                (Ok(line), _) => {
                    let line = one_line(line.replace(&own_path, "").replace('\t', " ").trim_end());
                    spinner.set_message(format!("OniSplit: {line}"));
                    progress.report(&line);
                    if lines.len() == MOST_LINES {
                        lines.drain(MOST_LINES / 2..MOST_LINES * 3 / 4);
                    }
                    lines.push(line);
                }
                (Err(_), Some(status)) => break status,
                (Err(silence), None) => {
                    status = child.try_wait()?;
                    if status.is_none() && silence == RecvTimeoutError::Disconnected {
                        thread::sleep(POLL / 10);
                    }
                }
            }
            spinner.tick();
        };
        spinner.finish_and_clear();
        Ok(Transcript { lines, bad_exit: (!status.success()).then(|| status.to_string()) })
    }
}

fn lines_of(pipe: PipeReader) -> Receiver<String> {
    let (sender, receiver) = mpsc::sync_channel(256);
    thread::spawn(move || {
        let (mut pipe, mut line) = (BufReader::new(pipe), Vec::new());
        while (&mut pipe).take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|read| read > 0)
            && sender.send(String::from_utf8_lossy(&line).into_owned()).is_ok()
        {
            line.clear();
        }
    });
    receiver
}
