//! Finding where in the user's sources lies what OniSplit speaks of. It seldom says.

use std::path::Path;

use super::{
    sources::{self, Copy, Sources},
    transcript::{Failure, Warning},
};
use crate::{
    format::{
        FileError,
        source::xml::{self, Element},
        text::has_extension,
    },
    level::{provenance::BuildWarning, texture::Texture},
};

/// How the names end of the elements that OniSplit reads as numbers.
const NUMERIC: [&str; 6] = ["Position", "Rotation", "Scale", "Size", "Color", "Id"];
/// Seeking a warning's place is a pass over the sources, so it is done for only so many.
const MOST_SOUGHT: usize = 20;

/// A common mistake, of which OniSplit's own words tell nothing.
struct Pitfall {
    /// Where it stops.
    method: &'static str,
    is_culprit: fn(Element) -> bool,
    cause: &'static str,
}

const PITFALLS: [Pitfall; 4] = [
    Pitfall {
        method: "AkiraDaeReader.ReadScene",
        is_culprit: is_obj_of_model,
        cause: "OniSplit takes only COLLADA for the environment, and stops at an .obj",
    },
    Pitfall {
        method: "Transform.BindAnimation",
        is_culprit: |it| {
            it.is("channel") && it.attribute("target").is_some_and(|it| it.ends_with("/transform"))
        },
        cause: "OniSplit cannot read an animated matrix; export it again with both transform types set to Decomposed",
    },
    Pitfall {
        method: "LevelImporter.ReadObjects",
        is_culprit: |it| it.is("Import") && it.is_within("Objects") && it.text().is_empty(),
        cause: "among the objects, the file is named between the tags: <Import>FILE</Import>",
    },
    Pitfall {
        method: "LevelImporter.ReadModel",
        is_culprit: |it| it.is("Environment") && it.child("Rooms").is_none(),
        cause: "OniSplit needs <Rooms> after <Model>, with an <Import> of at least one room",
    },
];

pub fn of_failure(sources: &Sources, Failure { cause, frames }: &Failure) -> FileError {
    let was_in = |method: &str| frames.iter().any(|frame| frame.contains(method));
    let is_suspect = |copy: &Copy| match () {
        _ if was_in("DaeReader.Read") && was_in("Dae.IO") => has_extension(&copy.original, "dae"),
        _ if was_in("ReadObjectFile") => copy.original != sources.master,
        _ => copy.original == sources.master || !was_in("LevelImporter.ReadLevel"),
    };
    let pitfalls = PITFALLS.iter().filter(|pitfall| was_in(pitfall.method));
    let mut met =
        pitfalls.filter_map(|it| Some((find(sources, |_| true, it.is_culprit)?, it.cause)));
    if let Some((culprit, cause)) = met.next() {
        return FileError { cause: cause.into(), ..culprit };
    }
    if cause.contains("XmlException")
        && let Some(fault) = sources.copies.values().find_map(malformation)
    {
        return fault;
    }
    let found = match (line_and_column(cause), subject_of(cause)) {
        _ if was_in("Oni.Imaging.") => unreadable_image(sources),
        (Some(place), _) => find(sources, is_suspect, |element| starts_at(element, place)),
        (None, Some(word)) => find(sources, is_suspect, |element| mentions(element, word)),
        _ if cause.contains("FormatException") => find(sources, is_suspect, has_bad_number),
        (None, None) => None,
    };
    let cause = with_own_paths(sources, cause);
    match found {
        Some(error) => FileError { cause, ..error },
        None => FileError::new(sources.master.display(), cause),
    }
}

pub fn of_warning(sources: &Sources, warning: Warning, number: usize) -> BuildWarning {
    let Warning { text, position, count } = warning;
    let subject = subject_of(&text);
    let object = subject.and_then(|name| sources.objects.get_key_value(name));
    let named = sources.copies.iter().find(|(path, _)| text.replace('\\', "/").contains(*path));
    let shown = |file: &Path| file.display().to_string();
    let mention = || {
        let word = subject.filter(|_| number < MOST_SOUGHT)?;
        find(sources, |_| true, |element| mentions(element, word))
    };
    let (file, place) = match (&sources.rooms, object, named) {
        (Some(rooms), ..) if text.starts_with("BNV") => (shown(rooms), None),
        (_, Some((_, file)), _) => (shown(file), None),
        (.., Some((_, copy))) => (shown(&copy.original), None),
        _ => mention().map_or((shown(&sources.master), None), |it| (it.file, it.place)),
    };
    let image = subject.and_then(|name| sources.absent_images.get(name));
    let image = image.map(|path| format!(", and there is no file {}", path.display()));
    BuildWarning {
        said: FileError {
            file,
            place,
            cause: with_own_paths(sources, &text) + &image.unwrap_or_default(),
        },
        object: object.map(|(name, _)| name.clone()),
        position,
        count,
    }
}

/// The name that a message is about: in quotes, before a colon, or else its last word.
fn subject_of(message: &str) -> Option<&str> {
    if let Some((before, _)) = message.split_once(" is not a valid value name") {
        return before.rsplit(' ').next();
    }
    let quoted = message.split('\'').nth(1);
    let leading = message.split_once(": ").map(|(name, _)| name).filter(|it| !it.contains(' '));
    let ends_in_name =
        ["Could not find", "Unknown ", "Unknonw "].iter().any(|it| message.contains(it));
    let last =
        message.split_once(" instance ").map(|(_, name)| name).or(message.rsplit(' ').next());
    quoted.or(leading).or(last.filter(|_| ends_in_name)).filter(|name| !name.is_empty())
}

/// As in `Line 12, position 6`.
fn line_and_column(message: &str) -> Option<(u32, u32)> {
    let (line, rest) = message.split_once("Line ")?.1.split_once(", position ")?;
    Some((line.parse().ok()?, rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?))
}

/// OniSplit gives the column of the name in a tag, or of a text. Finding a row is a pass over the file, so the
/// column is compared first.
fn starts_at(element: Element, (line, column): (u32, u32)) -> bool {
    let (document, whole) = (element.node.document(), element.node.range());
    let text = document.input_text();
    let names = [Some(whole.start + 1), text[..whole.end].rfind("</").map(|at| at + 2)];
    let texts = element.node.children().filter(|it| it.is_text()).map(|it| it.range().start);
    names.into_iter().flatten().chain(texts).filter(|&at| at > whole.start).any(|at| {
        let before = text[..at].chars().rev().take(column as usize).take_while(|&c| c != '\n');
        before.count() + 1 == column as usize && document.text_pos_at(at).row == line
    })
}

fn has_bad_number(element: Element) -> bool {
    NUMERIC.iter().any(|end| element.name().ends_with(end)) && element.list::<f32>().is_err()
}

fn malformation(Copy { original, bytes }: &Copy) -> Option<FileError> {
    let text = str::from_utf8(bytes).ok().filter(|_| has_extension(original, "dae"))?;
    xml::parse(&original.display().to_string(), text).err()
}

fn is_obj_of_model(element: Element) -> bool {
    let path = element.attribute("Path").or(element.attribute("Url"));
    element.is_within("Model") && path.is_some_and(|path| has_extension(path.as_ref(), "obj"))
}

fn unreadable_image(sources: &Sources) -> Option<FileError> {
    let is_unreadable = |Copy { original, bytes }: &&Copy| {
        ["tga", "png", "jpg", "bmp"].iter().any(|extension| has_extension(original, extension))
            && Texture::from_image("", original, bytes).is_err()
    };
    sources.copies.values().find(is_unreadable).map(|it| FileError::new(it.original.display(), ""))
}

fn mentions(element: Element, word: &str) -> bool {
    let text = element.node.text().unwrap_or_default().trim();
    let is_its_image =
        element.is("init_from") && Path::new(text).file_stem() == Some(word.as_ref());
    let is_in_text = || text == word || (text.len() < 256 && text.split(' ').any(|it| it == word));
    element.name() == word || is_its_image || is_in_text()
}

/// The copies have the lines of their originals.
fn find(
    sources: &Sources,
    is_suspect: impl Fn(&Copy) -> bool,
    is_culprit: impl Fn(Element) -> bool,
) -> Option<FileError> {
    let of_kind = |extension| {
        sources.copies.values().filter(move |copy| has_extension(&copy.original, extension))
    };
    of_kind("xml").chain(of_kind("dae")).filter(|copy| is_suspect(copy)).find_map(|copy| {
        let (name, text) = (copy.original.display().to_string(), str::from_utf8(&copy.bytes).ok()?);
        let document = xml::parse(&name, text).ok()?;
        let culprit = Element::root(&name, &document).descendants().find(|&it| is_culprit(it));
        culprit.map(|element| element.error(""))
    })
}

/// A path in a workspace is `sources/1/name`, or `sources/0/../1/name`.
fn with_own_paths(sources: &Sources, message: &str) -> String {
    let marker = format!("{}/", sources::FOLDER);
    let message = message.replace('\\', "/");
    let mut parts = message.split(&marker);
    let start = parts.next().unwrap_or_default().to_owned();
    let own = |part: &str| {
        let (mut number, mut rest) = part.split_once('/')?;
        while let Some(beyond) = rest.strip_prefix("../") {
            (number, rest) = beyond.split_once('/')?;
        }
        Some(format!("{}/{rest}", sources.folders.get(number.parse::<usize>().ok()?)?.display()))
    };
    parts.fold(start, |all, part| all + &own(part).unwrap_or_else(|| format!("{marker}{part}")))
}
