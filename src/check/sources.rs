//! Findings in the terms of the sources: OniSplit's own warnings, and the names of quads (DB).

use super::{Code, Finding};
use crate::{game::describe, level::Level};

pub fn build_warnings(level: &Level) -> Vec<Finding> {
    let warnings = &level.build_warnings;
    let has_objects = warnings.iter().any(|warning| warning.object.is_some());
    let first_quads = if has_objects { level.first_quads() } else { Default::default() };
    let findings = warnings.iter().map(|warning| {
        let quad = warning.object.as_ref().and_then(|object| first_quads.get(object)).copied();
        let position = warning.position.or(quad.map(|quad| level.quads()[quad].centre()));
        let finding = Finding::new(Code::BuildWarning, warning.to_string());
        Finding { position: position.map(Into::into), source: warning.source(), ..finding }
    });
    findings.collect()
}

/// In its own field, and in its message unless that has them.
pub fn add_names(level: &Level, finding: &mut Finding) {
    let Some(quad) = finding.quad else { return };
    let Some(source) = describe::source(level, quad) else { return };
    finding.source = level.source_of(quad);
    if finding.message.contains(&source) {
        return;
    }
    let (message, bare) = (&mut finding.message, format!("quad {quad}"));
    let mut ends = message.match_indices(&bare).map(|(start, _)| start + bare.len());
    match ends.find(|&end| !message[end..].starts_with(|next: char| next.is_ascii_digit())) {
        Some(end) => message.insert_str(end, &format!(" ({source})")),
        None => *message += &format!(", at {bare} ({source})"),
    }
}
