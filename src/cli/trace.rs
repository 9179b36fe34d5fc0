//! `--trace`: the state after every tick, as JSON Lines.

use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use same_file::Handle;

use super::Stop;
use crate::{
    document::inputs::InputKind,
    files::disk::Draft,
    format::FileError,
    game::state::State,
    session::{Session, Trust},
};

pub struct Trace {
    path: PathBuf,
    draft: BufWriter<Draft>,
}

impl Trace {
    /// A live one can be read as it grows. Any other appears whole, when the run has ended.
    pub fn begin(path: &Path, session: &Session, is_live: bool) -> Result<Self, Stop> {
        let refuse = |cause: &str| Err(FileError::new(path.display(), cause).into());
        if path.is_file()
            && Handle::from_path(path).ok().zip(Handle::stdin().ok()).is_some_and(|(a, b)| a == b)
        {
            return refuse("it is the standard input of this run, so it is not written over");
        }
        session.guard(Trust::User).check(path).map_err(Stop::Other)?;
        // The trace's own name has probably been left out.
        if InputKind::of(path).is_some() {
            return refuse(
                "this is named like an input, so a trace is not written over it; try .jsonl",
            );
        }
        let draft = if is_live { Draft::live(path) } else { Draft::begin(path) };
        let draft = draft.map_err(|error| failed(path, error))?;
        Ok(Self { path: path.to_owned(), draft: BufWriter::new(draft) })
    }

    /// A session can come by more inputs as it runs.
    pub fn check_against(&self, session: &Session) -> Result<(), Stop> {
        session.guard(Trust::User).check(&self.path).map_err(Stop::Other)
    }

    pub fn add(&mut self, state: &State) -> Result<(), Stop> {
        let written = serde_json::to_writer(&mut self.draft, state).map_err(io::Error::from);
        written.and_then(|()| writeln!(self.draft)).map_err(|error| failed(&self.path, error))
    }

    pub fn commit(self) -> Result<(), Stop> {
        let draft = self.draft.into_inner().map_err(io::IntoInnerError::into_error);
        draft.and_then(Draft::commit).map_err(|error| failed(&self.path, error))
    }
}

fn failed(path: &Path, error: io::Error) -> Stop {
    FileError::new(path.display(), error).into()
}
