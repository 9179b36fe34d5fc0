//! Opening a level with more than its own files.

use std::path::{Path, PathBuf};

use super::{Error, ErrorKind, Simulation};
use crate::{
    document::Source,
    files::{Files, MemoryFiles},
    session::{Session, setup::Setup},
};

/// How to open a [`Simulation`]: with which mods and scripts, and from where.
///
/// ```
/// use onisim::{MemoryFiles, Simulation};
///
/// let files = MemoryFiles::new();
/// files.insert("my_mod/lab_main.bsl", "func main { dmsg \"hello\"; no_such_command }");
/// let mut lab = Simulation::options().files(&files).with_mod("my_mod").open("lab")?;
///
/// assert_eq!(lab.run("sleep 1")?, ["hello"]);
/// assert!(lab.take_script_errors()[0].contains("no_such_command"));
///
/// lab.run("sim_fit 145; sim_export \"out\"")?;
/// assert!(files.get("out/ONLVlab.oni").is_some());
/// # Ok::<(), onisim::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct OpenOptions {
    mods: Vec<PathBuf>,
    scripts: Option<PathBuf>,
    memory: Option<MemoryFiles>,
}

impl OpenOptions {
    /// Lays a mod over the level, as `--with` does. Later ones win.
    #[must_use]
    pub fn with_mod(mut self, path: impl Into<PathBuf>) -> Self {
        self.mods.push(path.into());
        self
    }

    /// Names a folder of `.bsl` files, or one file, as `--scripts` does.
    #[must_use]
    pub fn scripts(mut self, path: impl Into<PathBuf>) -> Self {
        self.scripts = Some(path.into());
        self
    }

    /// Every file is then read from these and written to them, and the disk is never touched.
    #[must_use]
    pub fn files(mut self, files: &MemoryFiles) -> Self {
        self.memory = Some(files.clone());
        self
    }

    /// `level` is as for [`Simulation::open`].
    pub fn open(&self, level: impl AsRef<Path>) -> Result<Simulation, Error> {
        let files = self.memory.clone().map_or_else(Files::on_disk, Files::new);
        let source = Source {
            mods: self.mods.iter().map(|path| files.in_any_case(path)).collect(),
            scripts: self.scripts.as_deref().map(|path| files.in_any_case(path)),
            ..Source::new(&files, level.as_ref())
        };
        match (Setup { source, ..Setup::default() }).open(&files) {
            Ok(opened) => Ok(Simulation::new(Session::new(&opened))),
            Err(error) => Err(Error { kind: ErrorKind::Input, text: error.to_string() }),
        }
    }
}
