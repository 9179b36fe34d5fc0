//! How far the player has got in the level's story: save points, and winning or losing.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;

use super::{Game, describe::point, message::Tone};
use crate::{
    bsl::Program,
    collide::QuadFlags,
    format::{device::Signal, text::one_line},
    sim::Digest,
};

#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Ending {
    Win,
    Lose,
}

#[derive(Clone, Default)]
pub struct Progress {
    pub ending: Option<Ending>,
    pub save_point: i32,
    pub has_killed_griffen: bool,
    saves: BTreeMap<i32, Save>,
}

#[derive(Clone, Copy)]
struct Save {
    feet: Vec3,
    facing: f32,
    health: i32,
    weapon: Option<usize>,
    powerups: [u8; 6],
}

/// The game has ten for a level. This only keeps a runaway script from filling the memory.
const SAVE_LIMIT: usize = 256;

impl Progress {
    /// All but the ending outlasts a restart, as it would in the game's saved file.
    pub fn after_restart(&self) -> Self {
        Self { ending: None, ..self.clone() }
    }

    /// It adds nothing until something has happened.
    pub fn digest(&self, digest: &mut Digest) {
        if self.ending.is_some() || self.has_killed_griffen {
            let has_won = self.ending == Some(Ending::Win);
            digest.flags(&[self.ending.is_some(), has_won, self.has_killed_griffen]);
        }
        for (&number, save) in &self.saves {
            digest.words(&[number as u32, save.health as u32]);
            digest.numbers(&save.feet.extend(save.facing).to_array());
        }
    }
}

impl Game {
    pub fn ending(&self) -> Option<Ending> {
        self.progress.ending
    }

    /// The game would end here, so only the first counts. Play goes on, to let the user look round.
    pub(super) fn end_level(&mut self, ending: Ending) {
        if self.progress.ending.is_some() {
            return;
        }
        self.progress.ending = Some(ending);
        let tick = self.now();
        self.print(match ending {
            Ending::Win => format!("the level is won at tick {tick}"),
            Ending::Lose => format!("the level is lost at tick {tick}; `sim_respawn` plays on"),
        });
    }

    pub(super) fn save_game(&mut self, number: i32) {
        let player = self.world.player();
        let save = Save {
            feet: player.body.position,
            facing: player.facing,
            health: player.health.max(1),
            weapon: player.weapon,
            powerups: player.powerups,
        };
        if self.progress.saves.len() < SAVE_LIMIT {
            self.progress.saves.insert(number, save);
        }
        let text =
            format!("save point {number} is reached; `sim_save_point {number}` starts there");
        self.say_once(Tone::Note, text);
    }

    /// The game's saved file is not read, so a place that was not saved in this run is worked out.
    pub(super) fn restore_game(&mut self) {
        let number = self.progress.save_point;
        if let Some(&Save { feet, facing, health, weapon, powerups }) =
            self.progress.saves.get(&number)
        {
            let player = self.world.player_mut();
            player.teleport(feet);
            (player.facing, player.health) = (facing, health);
            (player.weapon, player.powerups) = (weapon, powerups);
            return;
        }
        let text = match self.place_of_save_point(number) {
            Some((feet, source)) => {
                self.world.player_mut().teleport(feet);
                format!("the player is put at {}, by {source}, which saves it", point(feet))
            }
            None => "no trigger volume or console saves it, so the player stays; `goto` or `chr_teleport` moves it".into(),
        };
        self.say_once(
            Tone::Note,
            format!("save point {number} was not reached in this run; {text}"),
        );
    }

    fn place_of_save_point(&self, number: i32) -> Option<(Vec3, String)> {
        let (level, savers) =
            (&self.document, functions_that_save(self.document.program(), number));
        let volume =
            level.volumes.iter().find(|it| it.scripts.iter().any(|name| savers.contains(&**name)));
        let in_volume = volume.map(|volume| {
            let middle = volume.placement.transform_point3(volume.bounds.centre());
            let below = middle - Vec3::Y * volume.bounds.size().length();
            let floor = self.world.cast(level, middle, below, QuadFlags::FLOOR_MASK);
            let source = format!("trigger volume {}", one_line(&volume.name));
            (floor.map_or(middle, |hit| hit.point), source)
        });
        in_volume.or_else(|| {
            let saves = |event: &Signal| matches!(event, Signal::Script(name) if savers.contains(&*name.to_string()));
            let console = level.consoles.iter().find(|console| console.events.iter().any(saves))?;
            Some((console.stand(), format!("console {}", console.id)))
        })
    }
}

/// Those that call `save_game` with this number, and all that call those.
fn functions_that_save(program: &Program, number: i32) -> BTreeSet<&str> {
    let mut callers = BTreeMap::<&str, Vec<&str>>::new();
    let mut waiting = Vec::new();
    for (name, function) in &program.functions {
        for used in &function.uses {
            callers.entry(&used.name).or_default().push(name);
            let first = used.arguments.first().and_then(|it| it.as_ref()?.number().ok());
            if &*used.name == "save_game" && first == Some(number.into()) {
                waiting.push(&**name);
            }
        }
    }
    let mut found = BTreeSet::new();
    while let Some(name) = waiting.pop() {
        if found.insert(name) {
            waiting.extend(callers.get(name).into_iter().flatten());
        }
    }
    found
}
