//! Messages that guess what the writer meant.

use super::Value;

pub fn not_a_variable(function: &str, value: Option<Value>) -> String {
    format!("`{function}` is a function, not a variable; write `{function} {}`", as_written(value))
}

pub fn not_a_function(variable: &str, value: Option<Value>) -> String {
    format!(
        "`{variable}` is a variable, not a function; write `{variable} = {}`",
        as_written(value)
    )
}

fn as_written(value: Option<Value>) -> String {
    match value {
        Some(Value::Float(number)) => number.to_string(),
        Some(Value::Text(text)) if text.contains(' ') => format!("\"{text}\""),
        Some(value) => value.to_string(),
        None => "VALUE".into(),
    }
}

/// "There is no such `what`", with the nearest of the `known` names if one is close.
pub fn unknown_name(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = impl AsRef<str>>,
) -> String {
    let known = Vec::from_iter(known);
    let lower = name.to_lowercase();
    let allowed = (name.len() / 4).clamp(1, 4);
    let nearest = known
        .iter()
        .map(AsRef::as_ref)
        .filter(|&other| other != name && other.len().abs_diff(name.len()) <= allowed)
        .map(|other| (strsim::osa_distance(&lower, &other.to_lowercase()), other))
        .min();
    let hint = match nearest {
        Some((0, other)) => format!("; letter case matters: did you mean `{other}`?"),
        Some((distance, other)) if distance <= allowed => format!("; did you mean `{other}`?"),
        _ => match only_completion(name, &known) {
            Some(other) => format!("; did you mean `{other}`?"),
            None => String::new(),
        },
    };
    format!("unknown {what} `{name}`{hint}")
}

/// The one name that has further words after these, if there is just one.
fn only_completion<'a>(name: &str, known: &'a [impl AsRef<str>]) -> Option<&'a str> {
    let goes_on = |other: &&str| other.strip_prefix(name).is_some_and(|rest| rest.starts_with('_'));
    let mut longer = known.iter().map(AsRef::as_ref).filter(goes_on);
    let first = longer.next()?;
    longer.all(|other| other == first).then_some(first)
}
