//! What scripts and the level's data name, and the level does not have.

use super::Checker;
use crate::{
    bsl::{Use, Value},
    check::{Code, Finding},
    format::collection::PatrolStep,
    game::{
        Game,
        bake::has_own_scripts,
        commands::{Awaited, ids, objects_between},
        table::{Command, Kind},
    },
    level::{Level, classes::find, references::Named},
};

impl Checker<'_> {
    pub(super) fn check_level(&mut self) -> Vec<Finding> {
        let level = self.level;
        let mut findings = Vec::new();
        // A level that was opened without its scripts lacks every function.
        if !has_own_scripts(self.program) {
            return findings;
        }
        let main = ("the game".into(), "main".into());
        for (caller, name) in [main].into_iter().chain(called_by_level(level)) {
            if let Some(unknown) = self.absent_function(&name) {
                let message = format!("{caller} calls an {unknown}");
                findings.push(Finding::new(Code::ScriptMissingReference, message).subject(unknown));
            }
        }
        findings
    }

    /// What is wrong with an argument that is written out, going by its declared kind.
    pub(super) fn check_argument(
        &mut self,
        command: &Command<Game>,
        used: &Use,
        index: usize,
    ) -> Option<Finding> {
        let kind = command.kind_at(index)?;
        let value = used.arguments[index].as_ref()?;
        // Text in place of a number is told of with the misspelt variables.
        if let Value::Text(word) = value
            && (kind.needs_number() || self.variable_type(word).is_some())
        {
            return None;
        }
        if let Err(problem) = kind.check(value) {
            return Some(Finding::new(Code::ScriptMisuse, format!("{}: {problem}", command.name)));
        }
        if let Some(stray) = command.stray_word(index, value) {
            return Some(Finding::new(Code::ScriptMisuse, stray));
        }
        let id = written_id(used, index);
        if kind == Kind::RangeEnd {
            let problem = ids::backwards(written_id(used, index.checked_sub(1)?)?, id?)?;
            return Some(Finding::new(Code::ScriptMisuse, problem));
        }
        let starts_range =
            command.kind_at(index + 1) == Some(Kind::RangeEnd) && index + 1 < used.arguments.len();
        let problem = match kind {
            Kind::ObjectId if starts_range => {
                objects_between(self.level, id?, written_id(used, index + 1)?).err()
            }
            Kind::QuadId if starts_range => {
                ids::quads_between(self.level, id?, written_id(used, index + 1)?).err()
            }
            _ if kind.needs_number() => absent_id(self.level, kind, id?),
            // Script ids are given out as characters are created.
            Kind::Character | Kind::CharacterRecord if id.is_some() => None,
            _ => self.absent_name(kind, &value.to_string()),
        };
        Some(Finding::new(Code::ScriptMissingReference, problem?))
    }

    fn absent_name(&mut self, kind: Kind, name: &str) -> Option<String> {
        let level = self.level;
        let (what, known): (_, Vec<&String>) = match kind {
            Kind::Function if !name.is_empty() => return self.absent_function(name),
            Kind::Animation if level.animation(name).is_none() => {
                return Some(self.speller.unknown("animation", name, level.animations.keys()));
            }
            Kind::Film => return self.absent_instance("film", "FILM", name),
            Kind::Clip if level.has_the_games_level_0() => {
                return self.absent_instance("TRAM", "TRAM", name);
            }
            Kind::ClipType => return Awaited::kind(name.into()).err(),
            Kind::ClipState => return Awaited::state(name.into()).err(),
            Kind::Character | Kind::CharacterRecord if name != "chump" => {
                ("character", level.spawns.iter().map(|spawn| &spawn.name).collect())
            }
            Kind::Volume => {
                ("trigger volume", level.volumes.iter().map(|volume| &volume.name).collect())
            }
            Kind::Patrol => {
                ("patrol path", level.patrols.iter().map(|patrol| &patrol.name).collect())
            }
            Kind::ParticleTag => {
                ("particle tag", level.particles.iter().map(|placed| &placed.tag).collect())
            }
            _ => return None,
        };
        if find(known.iter().copied(), name).is_some() {
            return None;
        }
        Some(self.speller.unknown(what, name, known))
    }

    fn absent_instance(&mut self, what: &'static str, tag: &str, name: &str) -> Option<String> {
        let library = &self.level.classes.library;
        let is_absent = library.archive.find_loosely(tag, name).is_none();
        is_absent.then(|| self.speller.unknown(what, name, library.names(tag)))
    }

    fn absent_function(&mut self, name: &str) -> Option<String> {
        let functions = &self.program.functions;
        if functions.contains_key(name) {
            return None;
        }
        Some(self.speller.unknown("function", name, functions.keys()))
    }
}

fn absent_id(level: &Level, kind: Kind, id: i32) -> Option<String> {
    let volumes = || level.volumes.iter().map(|volume| volume.id);
    match kind {
        Kind::Flag => ids::flag(level, id).err(),
        Kind::Door => ids::doors(level, id).err(),
        Kind::Console => ids::consoles(level, id).err(),
        Kind::Laser => ids::lasers(level, id).err(),
        Kind::Turret => ids::turrets(level, id).err(),
        Kind::QuadId => ids::quads(level, id).err(),
        Kind::ObjectId => objects_between(level, id, id).err(),
        Kind::VolumeId if volumes().all(|own| own != id) => {
            Some(ids::lacks("trigger volume", id, volumes()))
        }
        _ => None,
    }
}

pub fn written_id(used: &Use, index: usize) -> Option<i32> {
    Some(used.arguments.get(index)?.as_ref()?.number().ok()? as i32)
}

/// Who calls which function.
pub fn called_by_level(level: &Level) -> impl Iterator<Item = (String, String)> {
    let volumes = level.volumes.iter().flat_map(|volume| {
        volume.scripts.clone().map(|name| (format!("trigger volume {}", volume.name), name))
    });
    let characters = level.spawns.iter().flat_map(|spawn| {
        spawn.scripts.clone().map(|name| (format!("character {}", spawn.name), name))
    });
    let patrols = level.patrols.iter().flat_map(|patrol| {
        patrol.steps.iter().filter_map(|step| match step {
            PatrolStep::CallScript(id) | PatrolStep::ForkScript(id) => {
                Some((format!("patrol {}", patrol.name), format!("patrolscript{id:04}")))
            }
            _ => None,
        })
    });
    let events = level.references.all.iter().filter_map(|reference| match &reference.to {
        Named::Function(name) => Some((reference.from.clone(), name.clone())),
        _ => None,
    });
    volumes.chain(characters).chain(patrols).chain(events).filter(|(_, name)| !name.is_empty())
}
