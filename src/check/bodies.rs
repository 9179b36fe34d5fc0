//! Findings about the bodies and animations of the level's characters.

use std::collections::BTreeSet;

use super::{Code, Finding};
use crate::{
    format::text::one_line,
    game::Game,
    level::{body::Kind, classes::CharacterClass},
};

/// What no character gets far without.
const NEEDED: [Kind; 6] =
    [Kind::STAND, Kind::RUN, Kind::WALK, Kind::JUMP, Kind::FLY, Kind::KNOCKDOWN];

pub fn check(game: &Game) -> Vec<Finding> {
    let level = game.level();
    let cast = level.spawns.iter().map(|spawn| spawn.class).chain([game.world().player().class]);
    let (mut faults, mut lacks) = (BTreeSet::new(), Vec::new());
    for index in BTreeSet::from_iter(cast) {
        let class = &level.classes.characters[index];
        faults.extend(class.faults());
        let clips = class.anatomy.rig().into_iter().flat_map(|(_, repertoire)| repertoire.clips());
        faults.extend(clips.filter_map(|clip| Some(clip.frames().err()?.to_string())));
        lacks.extend(game.lack_of_body(index).or_else(|| lack_of_animations(class)));
    }
    let faults = faults.into_iter().map(|fault| Finding::new(Code::AnimationFaulty, fault));
    faults.chain(lacks.into_iter().map(|lack| Finding::new(Code::ClassIncomplete, lack))).collect()
}

fn lack_of_animations(class: &CharacterClass) -> Option<String> {
    let (_, repertoire) = class.anatomy.rig().ok()?;
    let lacking = NEEDED.into_iter().filter(|&kind| !repertoire.has(kind));
    let lacking = Vec::from_iter(lacking.map(|kind| kind.to_string())).join(", ");
    let name = one_line(&class.name);
    (!lacking.is_empty())
        .then(|| format!("class {name} has no animation of these types: {lacking}"))
}
