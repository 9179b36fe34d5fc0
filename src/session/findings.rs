//! `sim_check`: the findings at the console, and going to one; and `sim_in_view`.

use glam::Vec3;

use super::Session;
use crate::{
    check::{check, visibility},
    collide::QuadFlags,
    game::table::{Arguments, Outcome},
    sim::heading,
};

/// How far from a finding the camera is put, in units, if nothing is in the way.
const VIEW_DISTANCE: f32 = 60.0;

impl Session {
    pub(super) fn check(&mut self, args: Arguments) -> Outcome {
        let report = check(&self.game, None);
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
            let eye = self.viewpoint_for(at + Vec3::Y);
            lines.push(format!(
                "sim_camera {} {} {} {} {} {}",
                eye.x, eye.y, eye.z, at.x, at.y, at.z
            ));
            lines.push(format!("env_highlight_gq = {}", finding.quad.map_or(-1, i64::from)));
            self.game.print("`cm_reset` goes back to the player; Enter frees the camera, and End then puts the player there.");
        }
        self.display.viewpoint = None;
        self.interject("sim_check", &lines.join("\n"));
        Ok(())
    }

    pub(super) fn count_in_view(&mut self) -> Outcome {
        let counts = visibility::describe(&self.game);
        self.game.print(counts);
        Ok(())
    }

    /// The least obstructed of eight places round and above a point.
    fn viewpoint_for(&self, target: Vec3) -> Vec3 {
        let ends = (0..8).map(|turn| {
            target
                + (heading(200.0 + 45.0 * turn as f32) + Vec3::Y * 0.5).normalize() * VIEW_DISTANCE
        });
        let clear = ends.map(|end| {
            let hit = self.game.world().cast(self.game.level(), target, end, QuadFlags::UNDRAWN);
            hit.map_or(end, |hit| target.lerp(hit.point, 0.9))
        });
        clear
            .reduce(
                |best, next| {
                    if next.distance(target) > best.distance(target) + 1.0 { next } else { best }
                },
            )
            .unwrap_or(target + Vec3::ONE)
    }
}
