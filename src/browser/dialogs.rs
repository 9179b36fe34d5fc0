//! What the page says and asks in front of the game.

use std::path::PathBuf;

use super::{
    link::Link,
    protocol::{Action, Dialog},
};
use crate::{
    document::installation::{Installation, level_name},
    files::Files,
    format::text::{listed, one_line, printable},
};

const CLOSE: (&str, Action) = ("Close", Action::Cancel);
const CANCEL: (&str, Action) = ("Cancel", Action::Cancel);
const PICKERS: [(&str, Action); 2] =
    [("Choose files…", Action::PickFiles), ("Choose a folder…", Action::PickFolder)];
/// In characters. The words may be a stranger's.
const LONGEST_PARAGRAPH: usize = 1500;

fn dialog(title: &str, paragraphs: &[&str], choices: &[(&str, Action)]) -> Dialog {
    let shown = |text: &&str| printable(&String::from_iter(text.chars().take(LONGEST_PARAGRAPH)));
    Dialog {
        title: title.into(),
        paragraphs: paragraphs.iter().filter(|text| !text.is_empty()).map(shown).collect(),
        choices: choices.iter().map(|&(label, action)| (label.into(), action)).collect(),
        ..Dialog::default()
    }
}

pub fn names(files: &[PathBuf]) -> String {
    listed(
        files.iter().map(|file| one_line(&file.file_name().unwrap_or_default().to_string_lossy())),
    )
}

pub fn help() -> Dialog {
    let paragraphs = [
        "onisim reproduces the physics of Bungie's Oni, faults included. It follows the community's notes; nobody has compared it with the running game.",
        "Walk with W A S D, and click the floor to look about with the mouse. Click an object to learn why it misbehaves, and to repair it. The key left of 1 opens the console, and F1 lists the rest.",
        "Drop the game's folder, a level's .dat with its .raw, a mod, meshes or a recording. Drop a file again after you change it, and drop whatever a message asks for with --with. Your files stay on this computer: nothing is uploaded or stored.",
        "Export downloads your edits for the game, and Share makes a link to this very tick. To build a master file or pack a .dat takes OniSplit, which only the onisim program can run.",
    ];
    dialog("About this page", &paragraphs, &[CLOSE, ("Open the lab", Action::Lab)])
}

pub fn reports() -> Dialog {
    let paragraphs = [
        "Each is one page with pictures, to keep or to send on.",
        "A check finds what will go wrong in the game. Walking all the floor also finds holes and traps, and takes up to a minute. The trials drop, push and shoot each object.",
    ];
    let choices = [
        ("Check the level", Action::Check),
        ("Check and walk", Action::Walk),
        ("Test the objects", Action::Test),
        CANCEL,
    ];
    dialog("Download a report", &paragraphs, &choices)
}

pub fn failure(cause: &str) -> Dialog {
    let cause = cause.trim_end_matches("\nThe level goes on as it was.");
    dialog("That did not work", &[cause, "The level goes on as it was."], &[CLOSE])
}

pub fn incomplete(cause: &str) -> Dialog {
    let advice =
        "If a file is missing, drop or choose it now. Otherwise the level goes on as it was.";
    dialog("That level cannot be opened", &[cause, advice], &[PICKERS[0], CANCEL])
}

pub fn share(link: Link) -> Result<Dialog, String> {
    let carried = Vec::from_iter(link.carried.iter().map(|(path, _)| path.clone()));
    let about = |files: &[PathBuf], what: &str| match files {
        [] => String::new(),
        _ => format!("{what}: {}.", names(files)),
    };
    let paragraphs = [
        "It holds all that you have done here, and opens paused at this tick, with this view.",
        &about(&carried, "It also holds copies of"),
        &about(&link.about.wanted, "Whoever follows it is asked for their own"),
    ];
    Ok(Dialog { link: Some(link.encode()?), ..dialog("Share this moment", &paragraphs, &[CLOSE]) })
}

pub fn levels(files: &Files, Installation(levels): &Installation) -> Dialog {
    let choice = |(&number, file): (&u32, &PathBuf)| {
        let name = level_name(files, file).unwrap_or_else(|_| "unreadable".into());
        (format!("{number} {}", one_line(&name)), Action::Level(number))
    };
    let mut dialog = dialog("Which level?", &[], &[CANCEL]);
    dialog.choices.splice(..0, levels.iter().map(choice));
    dialog
}

pub fn discard() -> Dialog {
    let text = "Some edits are not exported, and opening this would lose them. Export keeps them.";
    dialog(
        "Discard your edits?",
        &[text],
        &[("Keep working", Action::Cancel), ("Discard them", Action::Proceed)],
    )
}

/// `failure` is why it did not open with what there is.
pub fn wanted(missing: &[PathBuf], failure: Option<&str>) -> Dialog {
    let need = match missing {
        [] => format!(
            "A file that you gave cannot be used. Under the name that it has here: {}",
            failure.unwrap_or_default()
        ),
        _ => format!("It needs your own copy of: {}.", names(missing)),
    };
    let advice = "Drop or choose the files, or a folder that holds them, such as the game's. They stay on this computer.";
    let mut choices = Vec::from(PICKERS);
    choices.extend(failure.is_none().then_some(("Go on without them", Action::Proceed)));
    choices.push(CANCEL);
    dialog("This recording needs files", &[&need, advice], &choices)
}

pub fn catching_up(tick: usize, ticks: usize) -> Dialog {
    let text = format!("Playing up to the moment that was shared: tick {tick} of {ticks}.");
    let progress = Some((tick as f32 / ticks.max(1) as f32).min(1.0));
    Dialog { progress, ..dialog("Following the link", &[&text], &[("Stop", Action::Cancel)]) }
}

/// `changes` are those of the files, and `failure` is the first thing that went wrong.
pub fn not_as_shared(changes: Option<&str>, failure: Option<&str>) -> Dialog {
    let changes = changes.map(|changes| format!("Your files are not the sender's: {changes}."));
    let paragraphs = [changes.as_deref(), failure].map(Option::unwrap_or_default);
    dialog("This may not be what the sender saw", &paragraphs, &[CLOSE])
}
