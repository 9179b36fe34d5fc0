//! The program as a user runs it: arguments in, streams, files and exit codes out.

#![expect(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "they stand outside the program"
)]

mod confinement;
mod damage;
mod exports;
mod game_folder;
#[cfg(target_os = "linux")]
mod hostile;
mod house;
mod layers;
#[cfg(target_os = "linux")]
mod memory;
mod modding;
mod outputs;
mod packages;
mod playing_through;
mod plugins;
mod real;
mod run;
mod saves;
#[cfg(unix)]
mod sources;
mod testing_objects;
mod unused;
mod verdicts;

use std::{
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdout, Command, Stdio},
};

fn root(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A path in the repository, as an argument.
fn repo(path: &str) -> String {
    root(path).display().to_string()
}

/// In name order.
fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file()).collect()
}

/// An empty folder to run in.
struct Desk {
    folder: tempfile::TempDir,
    onisplit: String,
}

#[derive(Debug)]
struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), onisplit: String::new() }
    }

    fn with_onisplit(self, onisplit: String) -> Self {
        Self { onisplit, ..self }
    }

    /// The program, with the desk's own OniSplit and cache.
    fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_onisim"));
        command.env("ONISPLIT", &self.onisplit).env("XDG_CACHE_HOME", self.path("cache"));
        command.current_dir(&self.folder);
        command
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
        self
    }

    fn copy(&self, from: &str, name: &str) -> &Self {
        self.write(name, std::fs::read(root(from)).unwrap())
    }

    fn copy_folder(&self, from: &str, name: &str) -> &Self {
        for file in files_under(&root(from)) {
            let copy = Path::new(name).join(file.strip_prefix(root(from)).unwrap());
            self.write(copy.to_str().unwrap(), std::fs::read(file).unwrap());
        }
        self
    }

    /// The example crate, with a material whose image has a different colour in every pixel.
    fn textured_crate(&self, name: &str, image: &str) -> &Self {
        let picture = image::RgbImage::from_fn(8, 4, |x, y| [x as u8 * 30, y as u8 * 60, 7].into());
        let (mesh, library) = (self.path(name), self.path(name).with_extension("mtl"));
        let library_name = library.file_name().unwrap().to_str().unwrap();
        let text = std::fs::read_to_string(root("data/examples/crate.obj")).unwrap();
        self.write(name, format!("mtllib {library_name}\nusemtl paint\n{text}"));
        std::fs::write(&library, format!("newmtl paint\nmap_Kd {image}\n")).unwrap();
        picture.save(mesh.with_file_name(image)).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn onisim(&self, arguments: &[&str]) -> Ran {
        self.piped(arguments, b"")
    }

    fn piped(&self, arguments: &[&str], input: &[u8]) -> Ran {
        let mut command = self.command();
        command.args(arguments);
        self.run(command, input)
    }

    fn run(&self, mut command: Command, input: &[u8]) -> Ran {
        if command.get_current_dir().is_none() {
            command.current_dir(&self.folder);
        }
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        let output = child.wait_with_output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code().unwrap_or(-1), out, err }
    }
}

/// `onisim run`, being given its lines through a pipe.
struct Piped {
    child: Child,
    out: BufReader<ChildStdout>,
}

impl Desk {
    fn start(&self, arguments: &[&str]) -> Piped {
        let mut child = self
            .command()
            .arg("run")
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        Piped { out: BufReader::new(child.stdout.take().unwrap()), child }
    }

    /// As [`Self::onisim`], from a folder of the desk.
    fn onisim_in(&self, folder: &str, arguments: &[&str]) -> Ran {
        std::fs::create_dir_all(self.path(folder)).unwrap();
        let mut command = self.command();
        command.args(arguments).current_dir(self.path(folder));
        self.run(command, b"")
    }
}

impl Piped {
    /// Waits until the lines have run, and returns what they printed.
    #[track_caller]
    fn ask(&mut self, lines: &str) -> String {
        let (input, mut printed) = (self.child.stdin.as_mut().unwrap(), String::new());
        std::thread::scope(|scope| {
            scope.spawn(|| input.write_all(format!("{lines}\ndprint END\n").as_bytes()));
            while !printed.ends_with("END\n") && self.out.read_line(&mut printed).unwrap() > 0 {}
        });
        printed.strip_suffix("END\n").unwrap_or_else(|| panic!("it ended early: {printed}")).into()
    }
}

impl Drop for Piped {
    fn drop(&mut self) {
        _ = self.child.wait();
    }
}

/// The example crate with every coordinate multiplied.
fn scaled_crate(factor: u32) -> String {
    let text = std::fs::read_to_string(root("data/examples/crate.obj")).unwrap();
    let scale = |line: &str| match line.strip_prefix("v ") {
        Some(numbers) => {
            let numbers = numbers.split(' ').map(|number| number.parse::<f32>().unwrap());
            format!("v{}\n", String::from_iter(numbers.map(|n| format!(" {}", n * factor as f32))))
        }
        None => format!("{line}\n"),
    };
    text.lines().map(scale).collect()
}

impl Ran {
    /// Checks the exit code, and that each part is in one of the two streams.
    #[track_caller]
    fn expect(&self, code: i32, parts: &[&str]) -> &Self {
        assert!(
            self.code == code
                && parts.iter().all(|part| self.out.contains(part) || self.err.contains(part)),
            "wanted {code}, {parts:?}:\n{}\n{}",
            self.out,
            self.err
        );
        self
    }

    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap()
    }
}
