//! The mouse's movement. A virtual machine, a remote desktop or a tablet gives its place instead, and
//! winit passes that on as if it were a move.

use glam::Vec2;

/// In counts. No hand moves a mouse as far as this in one report, several times alike.
const LONGEST_MOVE: f32 = 150.0;
const REPORTS_TO_BE_SURE: u32 = 3;

#[derive(Default)]
pub struct Motion {
    last_report: Vec2,
    /// How many reports in a row have looked like places.
    places: u32,
    last_pointer: Option<Vec2>,
}

impl Motion {
    fn gives_places(&self) -> bool {
        self.places >= REPORTS_TO_BE_SURE
    }

    /// For a raw report from the device. A place is never negative, and stays near the one before.
    pub fn of_report(&mut self, report: Vec2) -> Vec2 {
        let last = std::mem::replace(&mut self.last_report, report);
        let is_far = report.length() > LONGEST_MOVE;
        self.places = match report.min_element() < 0.0 {
            true => 0,
            false if self.gives_places() => self.places,
            false
                if is_far
                    && (self.places == 0 || report.distance(last) < report.length() / 8.0) =>
            {
                self.places + 1
            }
            false => 0,
        };
        if self.places > 0 { Vec2::ZERO } else { report }
    }

    /// For the pointer's place in the window, which counts only where the reports do not.
    pub fn of_pointer(&mut self, place: Vec2) -> Vec2 {
        let last = self.last_pointer.replace(place).filter(|_| self.gives_places());
        last.map_or(Vec2::ZERO, |last| place - last)
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn a_mouse_turns_by_its_reports_and_a_tablet_by_its_pointer() {
        let turned = |reports: &[Vec2], pixels_per_count: f32| {
            let mut motion = Motion::default();
            let each = reports
                .iter()
                .map(|&it| motion.of_report(it) + motion.of_pointer(it * pixels_per_count));
            each.sum::<Vec2>()
        };
        let moves = [vec2(3.0, 1.0), vec2(40.0, 0.0), vec2(-300.0, 2.0), vec2(5.0, 5.0)];
        assert_eq!(turned(&moves, 1.0), moves.iter().sum());
        // Ten pixels a report, of which the first two come before it can be sure.
        let places =
            Vec::from_iter((0..12).map(|step| vec2(32000.0 + 320.0 * step as f32, 16000.0)));
        assert_eq!(turned(&places, 1.0 / 32.0), vec2(100.0, 0.0));
    }
}
