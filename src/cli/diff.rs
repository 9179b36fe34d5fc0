//! `onisim diff`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{LevelOptions, Stop, Verdict, print, print_json, tell};
use crate::{diff::Diff, format::FileError, game::message::Tone, session::Session};

#[derive(Args)]
pub struct Options {
    /// The earlier build, as any LEVEL
    #[arg(value_name = "OLD")]
    old: PathBuf,
    /// The later one. Mods are laid over this one alone
    #[arg(value_name = "NEW")]
    new: PathBuf,
    #[command(flatten)]
    level: LevelOptions,
}

pub fn run(Options { old, new, level }: &Options) -> Verdict {
    let open = |path: &Path, takes_mods: bool| {
        let mut setup = level.setup(&[path], None)?;
        if !setup.meshes.is_empty() {
            let cause = "it is no level, but only meshes; `onisim test` compares those";
            return Err(FileError::new(path.display(), cause).into());
        }
        setup.source.mods.retain(|_| takes_mods);
        let opened = setup.open(&level.files())?;
        opened.remarks().into_iter().filter(|it| it.tone == Tone::Warning).for_each(tell);
        Ok::<_, Stop>(Session::new(&opened))
    };
    let (old, new) = (open(old, false)?, open(new, true)?);
    let diff = Diff::between(old.game(), new.game());
    let lines = diff.lines();
    match &lines[..] {
        _ if level.json => print_json(&diff)?,
        [] => print("nothing has changed")?,
        lines => lines.iter().try_for_each(print)?,
    }
    Ok(lines.is_empty())
}
