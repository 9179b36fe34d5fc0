//! `sim_test`, and the way to the proving ground and back.

use strum::{VariantArray, VariantNames};

use super::{Pace, Session};
use crate::{
    game::{
        Change,
        commands::objects_with,
        message::Tone,
        table::{Arguments, Outcome},
        visit::Namesake,
    },
    proving::{self, Subject, Trial, table},
};

pub const TRIALS: &[&str] = <Trial as VariantNames>::VARIANTS;

impl Session {
    pub(super) fn test(&mut self, args: Arguments) -> Outcome {
        let level = self.game.home().level().clone();
        let ids = args.has(0).then(|| args.ids(0, &level)).transpose()?;
        let indices = match &ids {
            Some(ids) => objects_with(&level, ids)?,
            None => level.object_indices().collect(),
        };
        let subjects = indices.into_iter().map(|index| Subject::of_entry(&self.game, index, None));
        let subjects = subjects.collect::<Outcome<Vec<_>>>()?;
        let first = subjects.first().ok_or("there are no objects; `sim_spawn` adds one")?;
        if !args.has(1) {
            for line in table::lines(&proving::judge_all(&subjects, false)?) {
                self.game.print(line);
            }
            return Ok(());
        }
        if ids.and_then(|ids| ids.only()).is_none() {
            return Err("a trial is played for one object; give one script id".into());
        }
        let (verdict, name) =
            (first.judge()?, <Trial as VariantArray>::VARIANTS[args.choice(1, TRIALS)?]);
        let Some(trial) = verdict.trial(name) else {
            let names = Vec::from_iter(verdict.trials.iter().map(|trial| trial.name.to_string()));
            return Err(format!(
                "`{name}` does not apply to it; its trials are: {}",
                names.join(", ")
            ));
        };
        self.watch_replay("sim_test", &trial.replay);
        Ok(())
    }

    /// Plays lines of our own through the game's camera, in place of any that are being played.
    pub(super) fn watch_replay(&mut self, name: &str, lines: &[String]) {
        if self.origin.is_typed {
            self.stop_queue();
        }
        self.display.viewpoint = None;
        self.pace = Pace { is_paused: false, ..self.pace };
        self.interject(name, &lines.join("\n"));
    }

    pub(super) fn visit(&mut self, args: Arguments) -> Outcome {
        let nth = args.optional(1, Arguments::count)?.unwrap_or(1) as usize;
        let id = args.optional(0, Arguments::count)?.map(u16::try_from).transpose();
        let id = id.map_err(|_| "a script id is from 0 to 65534, and 65535 stands for none")?;
        self.change(Change::Visit(id.map(|id| Namesake { id, nth })))?;
        self.display.drop_marks();
        let text =
            "this is the proving ground, where edits are tried but not kept; `sim_leave` goes back";
        if self.origin.is_typed {
            self.game.say(Tone::Note, text);
        }
        Ok(())
    }

    pub(super) fn leave(&mut self) -> Outcome {
        self.change(Change::GoHome)?;
        if self.origin.is_typed {
            self.stop_queue();
        }
        self.display.caption.clear();
        self.display.drop_marks();
        Ok(())
    }
}
