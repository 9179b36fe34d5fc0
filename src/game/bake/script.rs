//! The scripts that play bakes: for each scene, a function that sets it up and one that plays it.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Bakes,
    take::{Actor, Cue, Presence, Take},
};
use crate::{
    bsl::{Program, Source},
    game::table::Outcome,
    level::Level,
};

const TITLE: &str = "# A scene that was baked in onisim.";
/// The scene of the bakes that `prop_take` had no hand in.
const LOOSE: &str = "bakes";
/// It leaves room for the ends of its functions' names.
const LONGEST_NAME: usize = 24;

pub struct Scene<'a> {
    pub name: &'a str,
    /// In the order in which they begin.
    pub(super) takes: Vec<&'a Take>,
    /// For the objects that are not baked, each with the tick from which its frames count.
    pub(super) others: Vec<(u32, Cue)>,
}

pub(super) fn check_scene_name(name: &str) -> Outcome {
    let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if !is_word || name.len() > LONGEST_NAME || name.eq_ignore_ascii_case(LOOSE) {
        return Err(format!(
            "`{name}` cannot name a scene; use a letter and then letters, digits and `_`, {LONGEST_NAME} at most, and not `{LOOSE}`"
        ));
    }
    Ok(())
}

/// Such a script does nothing until another calls it.
pub fn is_of_a_scene(script: &Source) -> bool {
    script.text.starts_with(TITLE)
}

/// Whether it has any but those.
pub fn has_own_scripts(program: &Program) -> bool {
    !program.sources().all(is_of_a_scene)
}

impl Bakes {
    /// Without the objects that `level` no longer has.
    pub fn scenes(&self, level: &Level) -> Vec<Scene<'_>> {
        let ids = BTreeSet::from_iter(level.objects.iter().filter_map(|entry| entry.script_id));
        let mut scenes = BTreeMap::<&str, Vec<&Take>>::new();
        for take in &self.takes {
            scenes.entry(take.part.scene.as_deref().unwrap_or(LOOSE)).or_default().push(take);
        }
        let scene = |(name, mut takes): (_, Vec<_>)| {
            takes.sort_by_key(|take: &&Take| take.part.start);
            let of_take = |take: &&Take| {
                Vec::from_iter(take.part.cues.iter().map(|&cue| (take.part.start, cue)))
            };
            let others =
                takes.iter().flat_map(of_take).filter(|(_, cue)| ids.contains(&cue.id)).collect();
            takes.retain(|take| take.object().is_none_or(|id| ids.contains(&id)));
            Scene { name, takes, others }
        };
        scenes.into_iter().map(scene).filter(|scene| !scene.takes.is_empty()).collect()
    }
}

impl Scene<'_> {
    pub fn file_name(&self) -> String {
        format!("{}.bsl", self.name)
    }

    pub(super) fn start(&self) -> u32 {
        self.takes.first().map_or(0, |take| take.part.start)
    }

    pub(super) fn ticks(&self) -> u32 {
        self.takes.iter().map(|take| take.end()).max().unwrap_or(0) - self.start()
    }

    /// What a level's script needs to have. Loose bakes are few, and are given in full.
    pub fn usage(&self) -> Vec<String> {
        if self.name == LOOSE { self.cues() } else { self.calls().into() }
    }

    pub(super) fn calls(&self) -> [String; 2] {
        ["setup", "play"].map(|step| format!("{}_{step}();", self.name))
    }

    /// `scenery` is the ids of the objects that the level has gained, and that have no bake.
    pub fn script(&self, scenery: &BTreeSet<u16>) -> String {
        let mut firsts = BTreeMap::new();
        for take in &self.takes {
            take.object().map(|id| firsts.entry(id).or_insert(take));
        }
        let hidden = firsts.iter().filter(|(_, take)| !take.part.is_shown_at(0)).map(|(&id, _)| id);
        let others = || self.others.iter().map(|(_, cue)| cue);
        let hidden =
            BTreeSet::from_iter(hidden.chain(others().filter(|it| it.frame == 0).map(|it| it.id)));
        let comes_later = |id: &u16| {
            others().find(|it| it.id == *id).is_some_and(|it| it.was == Presence::Absent)
        };
        let created = BTreeSet::from_iter(
            firsts.keys().chain(scenery).copied().filter(|id| !comes_later(id)),
        );
        let setup = for_ranges("obj_create", created).chain(for_ranges("obj_hide", hidden));

        let last_cue = self.timed_cues().last().map_or(0, |(tick, _)| *tick);
        let wait = Some(self.ticks().saturating_sub(last_cue)).filter(|&ticks| ticks > 0);
        let play = self.cues().into_iter().chain(wait.map(|ticks| format!("sleep({ticks});")));
        let body =
            |lines: Vec<String>| String::from_iter(lines.iter().map(|it| format!("\t{it}\r\n")));
        let name = self.name;
        [
            TITLE.to_owned(),
            String::new(),
            "# Its objects are absent until this is called, so call it from main, or before they can be seen.".into(),
            format!("func void {name}_setup(void)\r\n{{\r\n{}}}\r\n", body(setup.collect())),
            format!("# This returns after {} ticks. To go on meanwhile, fork it.", self.ticks()),
            format!("func void {name}_play(void)\r\n{{\r\n{}}}\r\n", body(play.collect())),
        ]
        .join("\r\n")
    }

    fn cues(&self) -> Vec<String> {
        let (mut lines, mut now) = (Vec::new(), 0);
        for (tick, cue) in self.timed_cues() {
            let gap = tick - std::mem::replace(&mut now, tick);
            lines.extend((gap > 0).then(|| format!("sleep({gap});")));
            lines.push(cue);
        }
        lines
    }

    /// A call that is made at some tick shows in the frame after it.
    fn timed_cues(&self) -> Vec<(u32, String)> {
        let (mut cues, mut were_shown) = (Vec::new(), BTreeMap::new());
        for take in &self.takes {
            let (name, at) = (&take.animation.name, take.part.start - self.start());
            let id = match &take.part.actor {
                Actor::Object(id) => id,
                Actor::Character(who) => {
                    cues.push((at, format!("chr_envanim({who}, \"{name}\");")));
                    continue;
                }
            };
            // Whether `env_setanim` also starts it is not certain.
            let create =
                if self.name == LOOSE { format!("obj_create({id}); ") } else { String::new() };
            cues.push((at, format!("{create}env_setanim({id}, \"{name}\"); env_anim({id});")));
            // The set-up function is no part of what is printed for loose bakes.
            let was_shown =
                were_shown.entry(id).or_insert(self.name == LOOSE || take.part.is_shown_at(0));
            for frame in [0].iter().chain(&take.part.blinks).map(|&frame| u32::from(frame)) {
                let is_shown = take.part.is_shown_at(frame);
                if std::mem::replace(was_shown, is_shown) != is_shown {
                    let call = if is_shown { "obj_show" } else { "obj_hide" };
                    cues.push((
                        at.saturating_add(frame.saturating_sub(1)),
                        format!("{call}({id});"),
                    ));
                }
            }
        }
        for &(start, cue) in self.others.iter().filter(|(_, cue)| cue.frame > 0) {
            let at = start.saturating_sub(self.start()).saturating_add(u32::from(cue.frame) - 1);
            cues.extend(cue.calls().iter().map(|call| (at, format!("{call}({});", cue.id))));
        }
        cues.sort_by_key(|(tick, _)| *tick);
        cues
    }
}

/// One call for each run of ids, which come in order.
fn for_ranges(call: &str, ids: impl IntoIterator<Item = u16>) -> impl Iterator<Item = String> {
    let ids = Vec::from_iter(ids);
    let calls = ids.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{call}({first}, {last});"),
        _ => format!("{call}({});", run[0]),
    });
    Vec::from_iter(calls).into_iter()
}
