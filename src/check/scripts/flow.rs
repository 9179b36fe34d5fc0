//! Calls that will hold a script up for good, or that name something which cannot be played.

use super::written_id;
use crate::{
    bsl::Use,
    check::{Code, Finding},
    game::{
        commands::{Awaited, id_range, never_plays},
        describe,
    },
    level::{Level, classes::find},
};

pub fn check_call(level: &Level, used: &Use) -> Option<Finding> {
    let library = &level.classes.library;
    let fault = match &*used.name {
        "env_broken" => return unbreakable(level, used),
        "chr_wait_animation" => return stall(level, used, |name| Ok(Awaited::Clip(name))),
        "chr_wait_animtype" => return stall(level, used, Awaited::kind),
        "chr_wait_animstate" => return stall(level, used, Awaited::state),
        "chr_wait_health" => {
            let message = format!("it waits for character {} to be wounded", word(used, 0)?);
            return Some(Finding::new(Code::ScriptStalls, message));
        }
        "chr_animate" | "chr_animate_block" => match library.clip(&word(used, 1)?)? {
            Ok(clip) => clip.frames().err()?.clone(),
            Err(fault) => fault,
        },
        "playback" | "playback_block" | "chr_playback" | "chr_playback_block" => {
            library.film(&word(used, 1)?)?.err()?
        }
        _ => return None,
    };
    Some(Finding::new(Code::AnimationFaulty, fault.to_string()))
}

fn word(used: &Use, index: usize) -> Option<String> {
    Some(used.arguments.get(index)?.as_ref()?.to_string())
}

fn stall(
    level: &Level,
    used: &Use,
    read: fn(String) -> Result<Awaited, String>,
) -> Option<Finding> {
    let who = word(used, 0)?;
    let record = match written_id(used, 0) {
        Some(0) => level.spawns.iter().position(|spawn| spawn.is_player),
        Some(id) => level.spawns.iter().position(|spawn| spawn.script_id == Some(id)),
        None => find(level.spawns.iter().map(|spawn| &spawn.name), &who),
    };
    let class = level.spawns[record?].class;
    let names: Vec<_> =
        (1..used.arguments.len()).map(|it| word(used, it)).collect::<Option<_>>()?;
    let is_hopeless =
        |name: &String| read(name.clone()).is_ok_and(|it| never_plays(level, class, &it));
    (!names.is_empty() && names.iter().all(is_hopeless)).then(|| {
        let message = format!("it waits for character {who} to play {}", names.join(" or "));
        Finding::new(Code::ScriptStalls, message)
    })
}

/// Without a table of materials nothing is known to be glass, or not to be.
fn unbreakable(level: &Level, used: &Use) -> Option<Finding> {
    level.archive.starting_with("BINADBMT").next()?;
    let first = written_id(used, 0)?;
    let last = if used.arguments.len() > 1 { written_id(used, 1)? } else { first };
    let mut groups = level.environment.scripted.range(id_range(first, last));
    let (id, &quad) = groups
        .find_map(|(id, quads)| Some((id, quads.iter().find(|&&it| !level.is_glass(it))?)))?;
    let message = format!(
        "`env_broken` can never count id {id}, as {} is not glass",
        describe::quad(level, quad)
    );
    Some(Finding::new(Code::GlassUnbreakable, message).quad(quad).at(level.quads()[quad].centre()))
}
