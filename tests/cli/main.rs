//! The program as a user runs it: arguments in, streams, files and exit codes out.

mod exports;
mod game_folder;
#[cfg(target_os = "linux")]
mod hostile;
mod house;
mod layers;
mod modding;
mod outputs;
mod real;
mod run;
mod verdicts;

use std::{
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

fn root(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A path in the repository, as an argument.
fn repo(path: &str) -> String {
    root(path).display().to_string()
}

/// An empty folder to run in.
struct Desk(tempfile::TempDir);

#[derive(Debug)]
struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
        self
    }

    fn copy(&self, from: &str, name: &str) -> &Self {
        self.write(name, std::fs::read(root(from)).unwrap())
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
        let mut command = Command::new(env!("CARGO_BIN_EXE_onisim"));
        command.args(arguments);
        self.run(command, input)
    }

    fn run(&self, mut command: Command, input: &[u8]) -> Ran {
        command.current_dir(&self.0).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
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
