//! Reading what OniSplit prints: its progress, its warnings and its stack traces, all in one stream.

use std::collections::BTreeMap;

use glam::Vec3;

use crate::files::tool::Transcript;

/// How the lines start that tell only how far it has got. An indented one lists a node.
const PROGRESS: [&str; 14] = [
    "Reading ",
    "Read ",
    "Importing ",
    "Imported ",
    "Generating ",
    "Writing ",
    "Building ",
    "Removing duplicates",
    "Octtree:",
    "Environment bounding box",
    "Using ",
    "Has translate animations",
    "Has rotate animations",
    " ",
];
/// What it says before it trips over the absence.
const NOT_FOUND: &str = "Could not find";

pub struct Failure {
    /// In one line.
    pub cause: String,
    /// The methods of its stack trace, innermost first.
    pub frames: Vec<String>,
}

pub struct Warning {
    pub text: String,
    pub position: Option<Vec3>,
    pub count: usize,
}

/// Its exit code can be 0 all the same.
pub fn failure(Transcript { lines, bad_exit }: &Transcript) -> Option<Failure> {
    let Some(start) = lines.iter().position(|line| exception_in(line).is_some()) else {
        let last = lines.iter().rfind(|line| !line.trim().is_empty());
        let last = last.map(|line| format!(", after: {}", line.trim())).unwrap_or_default();
        let cause = format!("OniSplit ended with {}{last}", bad_exit.as_ref()?);
        return Some(Failure { cause, frames: Vec::new() });
    };
    let (before, trace) = lines.split_at(start);
    let frames = Vec::from_iter(trace.iter().filter_map(|line| method_in(line)));
    let (kind, message) = trace.iter().rev().find_map(|line| exception_in(line))?;
    let absence = before.iter().rfind(|line| line.starts_with(NOT_FOUND));
    let cause = match (kind, absence) {
        ("NullReferenceException" | "ArgumentNullException", Some(absence)) => absence.clone(),
        _ => {
            let own =
                frames.iter().find(|method| method.starts_with("Oni.") && !method.contains('<'));
            let own = own.map(|method| format!(" in {method}")).unwrap_or_default();
            format!("{} ({kind}{own})", message.trim_end_matches('.'))
        }
    };
    Some(Failure { cause: format!("OniSplit stopped: {cause}"), frames })
}

/// The innermost one's kind and message, as in `System.FormatException: Bad digit.`
fn exception_in(line: &str) -> Option<(&str, &str)> {
    let innermost = line.rsplit("---> ").next()?;
    let (before, message) = innermost.rsplit_once("Exception: ")?;
    let kind = &innermost[..before.len() + "Exception".len()];
    let (namespace, kind) = kind.rsplit(' ').next()?.rsplit_once('.')?;
    namespace.starts_with(char::is_uppercase).then_some((kind, message.trim()))
}

/// The word before the method is `at` in the user's language.
fn method_in(line: &str) -> Option<String> {
    let method = line.strip_prefix(' ')?.split_whitespace().nth(1)?.split('(').next()?;
    method.contains('.').then(|| method.to_owned())
}

/// Each once, in the order in which they came.
pub fn warnings(lines: &[String]) -> Vec<Warning> {
    let (mut warnings, mut places) = (Vec::<Warning>::new(), BTreeMap::new());
    let is_progress =
        |line: &str| line.is_empty() || PROGRESS.iter().any(|it| line.starts_with(it));
    for line in lines.iter().filter(|line| !is_progress(line)) {
        let text = line.trim_start_matches("Warning: ").trim_end_matches('.').to_owned();
        let points = Vec::from_iter(text.split('{').skip(1).filter_map(point_at_start));
        // A ghost is warned of twice, and has a name only the second time.
        let identity = if points.is_empty() { text.clone() } else { format!("{points:?}") };
        let position =
            (!points.is_empty()).then(|| points.iter().sum::<Vec3>() / points.len() as f32);
        let place = *places.entry(identity).or_insert(warnings.len());
        match warnings.get_mut(place) {
            Some(known) if position.is_some() => known.text = text,
            Some(known) => known.count += 1,
            None => warnings.push(Warning { text, position, count: 1 }),
        }
    }
    warnings
}

/// Its numbers are written as the user's language writes them.
fn point_at_start(text: &str) -> Option<Vec3> {
    let words = text.split_once('}')?.0.split_whitespace();
    let numbers: Option<Vec<f32>> = words.map(|word| word.replace(',', ".").parse().ok()).collect();
    Some(Vec3::from_array(numbers?.try_into().ok()?)).filter(|point| point.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(text: &str) -> Vec<String> {
        text.lines().map(String::from).collect()
    }

    fn cause(text: &str) -> Option<String> {
        failure(&Transcript { lines: lines(text), bad_exit: None }).map(|it| it.cause)
    }

    #[test]
    fn a_stack_trace_in_any_language_gives_its_innermost_cause() {
        let trace = "Reading objects...
System.AggregateException: Fehler. ---> System.FormatException: Falsches Format.
   bei System.Number.ParseSingle(String value)
   bei Oni.Objects.Flag.ReadOsd(XmlReader xml)";
        assert_eq!(
            cause(trace).unwrap(),
            "OniSplit stopped: Falsches Format (FormatException in Oni.Objects.Flag.ReadOsd)"
        );
        let tripped = "Could not find DOOR instance gate\nSystem.NullReferenceException: Not set.";
        assert_eq!(cause(tripped).unwrap(), "OniSplit stopped: Could not find DOOR instance gate");
        assert_eq!(cause("Importing theException: one.dae\nImported 2 textures"), None);
    }

    #[test]
    fn a_warning_is_told_once_with_its_count_or_its_place() {
        let told = warnings(&lines(
            "Reading rooms...
BNV polygon: discarded, ghost is a 3-gon
BNV polygon: discarded, ghost is a 3-gon
BNV Builder: Ghost '' has no adjacencies at {200 2,5 2} and {200 2,5 4}, ignoring
BNV Builder: Ghost 'ghost_4' has no adjacencies at {200 2,5 2} and {200 2,5 4}, ignoring
Environment bounding box is {{-100 0 -50} {100 40 50}}",
        ));
        let [triangle, ghost] = &told[..] else { panic!("{} warnings", told.len()) };
        assert_eq!((triangle.count, triangle.position), (2, None));
        assert_eq!((ghost.count, ghost.position), (1, Some(Vec3::new(200.0, 2.5, 3.0))));
        assert!(ghost.text.contains("ghost_4"));
    }
}
