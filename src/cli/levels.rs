//! The game's folder given as LEVEL: listing its levels, or picking one by its number.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Stop, Verdict, print, print_json};
use crate::{
    document::{
        inputs::InputKind,
        installation::{Installation, level_name},
    },
    files::Files,
    format::text::{one_line, shell_word},
};

/// The level that the arguments mean. A folder that holds just one is that level.
pub fn choose(
    files: &Files,
    path: Option<&Path>,
    number: Option<u32>,
) -> Result<Option<PathBuf>, Stop> {
    let Some(path) = path else { return Ok(None) };
    let folder = path.display();
    match (Installation::at(files, path), number) {
        (None, None) => Ok(Some(path.to_owned())),
        (None, Some(_)) => Err(Stop::Other(format!(
            "{folder}: a level's number needs the game's folder, and this holds no levelN_Final.dat"
        ))),
        (Some(Installation(levels)), Some(number)) => {
            levels.get(&number).cloned().map(Some).ok_or_else(|| {
                let numbers = Vec::from_iter(levels.keys().map(u32::to_string)).join(", ");
                Stop::Other(format!("{folder}: there is no level {number}; there are {numbers}"))
            })
        }
        (Some(Installation(mut levels)), None)
            if levels.len() == 1 && levels.values().all(|file| file.parent() == Some(path)) =>
        {
            // Its .oni files come first, as they do in any folder.
            let is_split = files.files_under(path)?.iter().any(|file| InputKind::Oni.matches(file));
            Ok(if is_split {
                Some(path.to_owned())
            } else {
                levels.pop_first().map(|(_, file)| file)
            })
        }
        (Some(game), None) => Err(Stop::Undecided(path.to_owned(), game)),
    }
}

/// Each level on a line, and how to open one.
pub fn describe(folder: &Path, Installation(levels): &Installation) -> String {
    let line = |(number, file): (&u32, &PathBuf)| {
        format!(
            "{number:>4}  {}\n",
            one_line(
                &level_name(&Files::on_disk(), file).unwrap_or_else(|error| error.to_string())
            )
        )
    };
    let (lines, first) =
        (String::from_iter(levels.iter().map(line)), levels.keys().next().unwrap_or(&1));
    format!(
        "{} holds these levels:\n{lines}Add a number to open one, as in: onisim {} {first}",
        folder.display(),
        shell_word(folder)
    )
}

pub fn list(folder: &Path, game: &Installation, as_json: bool) -> Verdict {
    let level = |(number, file): (&u32, &PathBuf)| json!({ "number": number, "name": level_name(&Files::on_disk(), file).ok(), "file": file.display().to_string() });
    if as_json {
        print_json(&json!({ "levels": Vec::from_iter(game.0.iter().map(level)) }))?;
    } else {
        print(describe(folder, game))?;
    }
    Ok(true)
}
