//! `sim_check`: the findings at the console, and going to one; and `sim_in_view`.

use std::sync::Arc;

use glam::Vec3;

use super::Session;
use crate::{
    check::{Report, visibility},
    game::{
        Game,
        table::{Arguments, Outcome},
        variables,
    },
};

/// The last report, and the game that it is of.
pub struct Checked {
    game: Game,
    report: Arc<Report>,
}

impl Session {
    /// The last that `sim_check` made, and whether it still holds.
    pub fn last_report(&self) -> Option<(&Report, bool)> {
        let Checked { game, report } = self.checked.as_ref()?;
        let holds = Arc::ptr_eq(game.level(), self.game.level())
            && Arc::ptr_eq(&game.scripts().program, &self.game.scripts().program)
            && variables::rule_differences(game, &self.game).is_empty();
        Some((report, holds))
    }

    fn report(&mut self) -> Arc<Report> {
        if self.last_report().is_some_and(|(_, holds)| !holds) {
            self.checked = None;
        }
        let (game, checker) = (&self.game, &mut self.checker);
        let make =
            || Checked { game: game.snapshot(), report: Arc::new(checker.check(game, None)) };
        self.checked.get_or_insert_with(make).report.clone()
    }

    pub(super) fn check(&mut self, args: Arguments) -> Outcome {
        let report = self.report();
        let Some(number) = args.optional(0, Arguments::count)? else {
            for line in report.lines(false) {
                self.game.print(line);
            }
            self.game.print("`sim_check N` goes to finding N, and `sim_check N replay` plays it from a fresh start.");
            return Ok(());
        };
        let finding = (number as usize).checked_sub(1).and_then(|index| report.findings.get(index));
        let finding = finding
            .ok_or_else(|| format!("the findings are numbered 1 to {}", report.findings.len()))?;
        self.game.print(format!(
            "{}: {}: {}. {} {}",
            finding.severity, finding.code, finding.message, finding.cause, finding.advice
        ));
        let mut lines = Vec::new();
        if args.has(1) {
            if finding.replay.is_empty() {
                return Err("this finding has no replay".into());
            }
            lines.clone_from(&finding.replay);
        } else if let Some(at) = finding.position.map(Vec3::from) {
            let eye = self.game.camera_on(at).eye;
            lines.push(format!(
                "sim_camera {} {} {} {} {} {}",
                eye.x, eye.y, eye.z, at.x, at.y, at.z
            ));
            lines.push(format!("env_highlight_gq = {}", finding.quad.map_or(-1, i64::from)));
            self.game.print("`cm_reset` goes back to the player; Enter frees the camera, and End then puts the player there.");
        }
        if args.has(1) {
            self.watch_replay("sim_check", &lines);
        } else {
            self.display.viewpoint = None;
            lines.iter().for_each(|line| self.run_at_once(line));
        }
        Ok(())
    }

    pub(super) fn count_in_view(&mut self) -> Outcome {
        let counts = visibility::describe(&self.game);
        self.game.print(counts);
        Ok(())
    }
}
