//! `sim_expect`: an assertion on a field of the state.

use serde_json::{Value as Json, json};

use super::Session;
use crate::{
    bsl::{Value, unknown_name},
    game::{
        message::Tone,
        table::{Arguments, Outcome},
    },
};

const USUAL_TOLERANCE: f32 = 0.001;

impl Session {
    pub(super) fn expect(&mut self, args: Arguments) -> Outcome {
        let (path, expected) = (args.text(0)?, args.value(1)?);
        let tolerance = args.optional(2, Arguments::float)?.unwrap_or(USUAL_TOLERANCE).abs();
        let state = serde_json::to_value(self.state()).map_err(|error| error.to_string())?;
        let mismatch = match look_up(&state, &path)? {
            Err(absence) => Some(absence),
            Ok(actual) => compare(&actual, expected, tolerance, &path)?
                .map(|actual| format!("it is {actual}")),
        };
        let Some(mismatch) = mismatch else {
            self.tally.expectations_met += 1;
            return Ok(());
        };
        self.tally.expectations_failed += 1;
        let expected = match expected {
            Value::Float(number) => number.to_string(),
            Value::Bool(truth) => truth.to_string(),
            other => other.to_string(),
        };
        let within = if args.has(2) { format!(" within {tolerance}") } else { String::new() };
        let text = format!(
            "expected {path} to be {expected}{within}, but at tick {} {mismatch}",
            self.game.world().tick
        );
        self.game.say(Tone::Failure, format!("error: {}", self.origin.placed(&text)));
        Ok(())
    }
}

/// The outer error is a path that can never be right; the inner one is a thing that is not there now.
fn look_up(state: &Json, path: &str) -> Outcome<Result<Json, String>> {
    let (root, rest) = path.trim().split_once('.').unwrap_or((path.trim(), ""));
    let member = |list: &str, key: &str| {
        // A name may hold dots, so the path is matched against each name.
        let mut members = state[list].as_array().into_iter().flatten();
        members.find_map(|member| {
            let name = member[key].as_str().map_or_else(|| member[key].to_string(), String::from);
            let (start, fields) = rest.split_at_checked(name.len())?;
            (start.eq_ignore_ascii_case(&name) && (fields.is_empty() || fields.starts_with('.')))
                .then_some((member, fields))
        })
    };
    let found = match root {
        "player" => state["characters"]
            .as_array()
            .and_then(|all| all.iter().find(|c| c["player"] == true))
            .map(|player| (player, rest)),
        "character" => member("characters", "name"),
        "object" => member("objects", "script_id"),
        "prop" => member("props", "script_id"),
        "cloth" => member("cloths", "script_id"),
        "door" => member("doors", "id"),
        "console" => member("consoles", "id"),
        "laser" => member("lasers", "id"),
        "turret" => member("turrets", "id"),
        _ => {
            let roots = [
                "player",
                "character",
                "object",
                "prop",
                "cloth",
                "door",
                "console",
                "laser",
                "turret",
            ]
            .into_iter()
            .chain(keys(state));
            Some((state.get(root).ok_or_else(|| unknown_name("field", root, roots))?, rest))
        }
    };
    let Some((mut value, fields)) = found else {
        return Ok(Err(format!(
            "there is no {root} {}",
            rest.split('.').next().unwrap_or_default()
        )));
    };
    for field in fields.split('.').filter(|field| !field.is_empty()) {
        value = match value {
            Json::Array(list) if field == "count" => return Ok(Ok(json!(list.len()))),
            Json::Array(list) => {
                let index = ["x", "y", "z", "w"]
                    .iter()
                    .position(|&axis| axis == field)
                    .or(field.parse().ok());
                let index = index.ok_or_else(|| {
                    format!("`{field}` is not `x`, `y`, `z`, `count` or an index")
                })?;
                let Some(element) = list.get(index) else {
                    return Ok(Err(format!("that list has {} entries", list.len())));
                };
                element
            }
            _ => value.get(field).ok_or_else(|| unknown_name("field", field, keys(value)))?,
        };
    }
    Ok(Ok(value.clone()))
}

fn keys(value: &Json) -> impl Iterator<Item = &str> {
    value.as_object().into_iter().flat_map(|fields| fields.keys().map(String::as_str))
}

/// The actual value as text, if it is not the expected one.
fn compare(actual: &Json, expected: &Value, tolerance: f32, path: &str) -> Outcome<Option<String>> {
    let (matches, shown) = match actual {
        Json::Number(number) => {
            let number = number.as_f64().unwrap_or_default();
            (
                (number - expected.number()?).abs() <= f64::from(tolerance),
                (number as f32).to_string(),
            )
        }
        Json::Bool(truth) => (*truth == expected.is_true()?, truth.to_string()),
        Json::String(text) => (text.eq_ignore_ascii_case(&expected.to_string()), text.clone()),
        Json::Null => (expected.to_string() == "none", "none".into()),
        Json::Array(_) => {
            return Err(format!("`{path}` is a list; add `.x`, `.y`, `.z`, `.count` or an index"));
        }
        Json::Object(_) => {
            return Err(format!(
                "`{path}` has these fields: {}",
                Vec::from_iter(keys(actual)).join(", ")
            ));
        }
    };
    Ok((!matches).then_some(shown))
}
