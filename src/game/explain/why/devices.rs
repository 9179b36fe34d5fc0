//! Why a console, a laser or a pane of glass does nothing (CO, LA, GL).

use glam::Vec3;

use super::{Fault, Reason, Story, Why, incidents::LATELY};
use crate::{
    collide::QuadFlags,
    format::{device::Signal, text::one_line},
    game::{
        describe::{number, point, tenths},
        history::Record,
    },
    level::devices::{Machine, reaches},
    sim::{
        console::{
            Attempt, ConsoleState, Hindrance, NEAR_ENOUGH, REACH_ASIDE, REACH_BACK, REACH_UP,
            WIDEST_TURN,
        },
        facing_of,
        laser::Beam,
    },
};

/// Whoever presses the action key within this many units of a marker means that console.
const AT_THE_CONSOLE: f32 = 20.0;

impl Why<'_> {
    pub fn console(&self, index: usize) -> String {
        let console = &self.level.consoles[index];
        let mut story = Story::new(format!("console {}", console.id), self.world.fixes);
        let events = self.describer().events(Machine::Console(index));
        story.tell(match self.world.consoles[index] {
            ConsoleState { used: true, .. } => self.used_already(index),
            ConsoleState { active: false, .. } => self.inactive_console(index),
            _ => Reason::new(format!("is active, and when it is used it {events}")),
        });
        let player = self.world.focus;
        let nearest = self.world.nearest_console(self.level, player).unwrap_or(index);
        story.tell(match self.world.hindrance(self.level, player, index) {
            Some(hindrance) => self.hindered(index, hindrance),
            None if nearest == index => Reason::new("is in the player's reach of the action key"),
            None => Reason::new(format!(
                "is in reach, but only the nearest marker is tried, which is console {}'s (CO-3)",
                self.level.consoles[nearest].id
            )),
        });
        story.finish()
    }

    /// What came of an attempt, if it is news to the one who made it. Its subject is the console.
    pub(in crate::game) fn failed_attempt(
        &self,
        character: usize,
        index: usize,
        attempt: Attempt,
    ) -> Option<String> {
        let pelvis = self.world.characters[character].pelvis(&self.world.tuning);
        let is_near = self.level.consoles[index].marker.distance(pelvis) <= AT_THE_CONSOLE;
        let mut story =
            Story::new(format!("console {}", self.level.consoles[index].id), self.world.fixes);
        story.tell(
            self.attempt(index, attempt)
                .filter(|_| is_near || !matches!(attempt, Attempt::Hindered(_)))?,
        );
        Some(story.finish())
    }

    /// What a character has lately had to do with a console or a laser.
    pub(super) fn dealings(&self, character: usize, record: &Record) -> Vec<Reason> {
        let is_recent = |tick: u32| tick + LATELY >= self.world.tick;
        let console = record.console.filter(|(tick, _)| is_recent(*tick));
        let console = console.and_then(|(tick, (index, attempt))| {
            let name = self.level.label_of(Machine::Console(index));
            if attempt == Attempt::Used {
                let events = self.describer().events(Machine::Console(index));
                return Some(Reason::new(format!("used {name} at tick {tick}, which {events}")));
            }
            self.failed_attempt(character, index, attempt)?;
            Some(
                self.attempt(index, attempt)?
                    .after(&format!("tried {name} at tick {tick}, but that ")),
            )
        });
        let laser = record.laser.filter(|(tick, _)| is_recent(*tick)).map(|(tick, index)| {
            let (name, events) = (
                self.level.label_of(Machine::Laser(index)),
                self.describer().events(Machine::Laser(index)),
            );
            Reason::new(format!("set off {name} at tick {tick}, which {events} (LA-6)"))
        });
        console.into_iter().chain(laser).collect()
    }

    fn attempt(&self, index: usize, attempt: Attempt) -> Option<Reason> {
        Some(match attempt {
            Attempt::Used => return None,
            Attempt::WasInactive => self.inactive_console(index),
            Attempt::WasUsedAlready => self.used_already(index),
            Attempt::Hindered(hindrance) => self.hindered(index, hindrance),
            Attempt::TimedOut(distance) => Reason::new(format!(
                "is used from within {NEAR_ENOUGH} units of {}, and after 180 ticks the way there was still {} long (CO-4)",
                point(self.level.consoles[index].stand()),
                tenths(distance)
            ))
            .data("Stand the console on the floor, with nothing in front of it."),
        })
    }

    fn used_already(&self, index: usize) -> Reason {
        let id = self.level.consoles[index].id;
        Reason::new("has been used, and runs its events only once (CO-5)")
            .repair(format!("`console_reset {id}` lets it be used again."))
    }

    fn inactive_console(&self, index: usize) -> Reason {
        let console = &self.level.consoles[index];
        let switch = self
            .level
            .machine_that(|it| matches!(*it, Signal::ConsoleOn(id) if reaches(id, console.id)));
        self.switched_off(
            "CO-5",
            console.starts_active,
            &format!("console_activate {}", console.id),
            switch,
        )
    }

    /// `line` switches it on, as does an event of `switch`.
    fn switched_off(
        &self,
        rule: &str,
        starts_active: bool,
        line: &str,
        switch: Option<Machine>,
    ) -> Reason {
        let (since, fault) =
            if starts_active { ("", Fault::Order) } else { (" from the start", Fault::Data) };
        let other_way = switch.map(|it| format!(", and so does {}", self.level.label_of(it)));
        Reason::new(format!("is inactive{since} ({rule})"))
            .fault(fault)
            .repair(format!("`{line}` changes this{}.", other_way.unwrap_or_default()))
    }

    fn hindered(&self, index: usize, hindrance: Hindrance) -> Reason {
        let console = &self.level.consoles[index];
        let [nearest, furthest] = REACH_BACK;
        let what = match hindrance {
            Hindrance::Height(rise) => format!(
                "the pelvis is {} units {} its marker, and may be {REACH_UP}",
                tenths(rise.abs()),
                if rise > 0.0 { "above" } else { "below" }
            ),
            Hindrance::Distance(back) if back < 0.0 => {
                format!(
                    "this is {} units behind its marker, and may be {}",
                    tenths(-back),
                    -nearest
                )
            }
            Hindrance::Distance(back) => {
                format!(
                    "this is {} units in front of its marker, and may be {furthest}",
                    tenths(back)
                )
            }
            Hindrance::Aside(aside) => {
                format!("this is {} units to one side, and may be {REACH_ASIDE}", tenths(aside))
            }
            Hindrance::Facing(turn) => {
                format!("the facing is {turn:.0} degrees off, and may be {WIDEST_TURN}")
            }
            Hindrance::InTheWay(party) => {
                format!("{} is in the way", self.describer().party(party))
            }
            Hindrance::Weapon => {
                let what = "cannot be used with a weapon that cannot be holstered (CO-3)";
                return Reason::new(what).repair("The drop key frees the hands.");
            }
            Hindrance::Sprinting => return Reason::new("cannot be used at a sprint (CO-4)"),
            Hindrance::Lying => return Reason::new("cannot be used lying down (CO-4)"),
            Hindrance::Film => return Reason::new("cannot be used by a film's keys (FI-2)"),
        };
        let reason = Reason::new(format!("is out of reach: {what} (CO-3)"));
        let Vec3 { x, z, .. } = console.stand();
        let Some(y) = self.floor_in_reach_of(console.marker) else {
            return reason.data("No floor is in reach of its marker; stand the console on one.");
        };
        let [x, y, z, facing] = [x, y, z, facing_of(console.ahead)].map(number);
        reason.repair(format!("It is used from `goto {x} {y} {z}; sim_look {facing}`."))
    }

    fn floor_in_reach_of(&self, marker: Vec3) -> Option<f32> {
        let lowest =
            marker - Vec3::Y * (REACH_UP + self.world.player().pelvis_height(&self.world.tuning));
        let hit = self.world.cast(self.level, marker, lowest, QuadFlags::FLOOR_MASK);
        hit.map(|hit| hit.point.y)
    }

    pub fn laser(&self, index: usize) -> String {
        let (laser, state) = (&self.level.lasers[index], &self.world.lasers[index]);
        let mut story = Story::new(format!("laser {}", laser.id), self.world.fixes);
        let events = self.describer().events(Machine::Laser(index));
        story.tell(match () {
            _ if laser.rail.is_none() => Reason::new(format!(
                "does nothing, because TRIG{}, or its emitter or OBAN, was not found (UN-26)",
                one_line(&laser.class)
            ))
            .repair("Put level0_Final.dat beside the level, or give them with --with."),
            _ if !state.active => {
                let switch = self.level.machine_that(|it| matches!(*it, Signal::LaserOn(id) if reaches(id, laser.id)));
                self.switched_off("LA-7", laser.starts_active, &format!("trig_activate {}", laser.id), switch)
            }
            _ if state.hidden => Reason::new("is hidden, so nothing sets it off (LA-7)")
                .ordered(&format!("`trig_show {}`", laser.id)),
            _ if !state.is_in_its_time_on(laser) => Reason::new(format!(
                "is in its {} ticks off, between {} ticks on (LA-4)",
                laser.ticks_off, laser.ticks_on
            )),
            _ if state.set_off => Reason::new(format!(
                "has been set off, and is not set off again until a beam misses the player; it {events} (LA-6)"
            )),
            _ => Reason::new(format!(
                "is on, and when the player's body breaks a beam it {events}; AIs and objects break none (LA-6)"
            )),
        });
        let beams = || self.world.beams(self.level, index);
        story.tell_all(beams().find_map(|beam| self.stale_beam(beam)));
        story.finish()
    }

    /// LA-5.
    fn stale_beam(&self, Beam { start, span }: Beam) -> Option<Reason> {
        let now = self.world.beam_length(self.level, start, span.normalize_or_zero());
        ((now - span.length()).abs() > 0.01).then(|| {
            Reason::new(format!(
                "has a beam {} units long where the way is now clear for {}, as each frame's length is found once and kept (LA-5)",
                tenths(span.length()),
                tenths(now)
            ))
            .fault(Fault::Rule)
        })
    }

    /// Of the quads with this script id.
    pub fn glass(&self, id: i32, quads: &[u32]) -> String {
        let mut story = Story::new(format!("script id {id}"), self.world.fixes);
        let whole =
            Vec::from_iter(quads.iter().copied().filter(|&quad| !self.world.is_broken(quad)));
        let (total, broken) = (quads.len(), quads.len() - whole.len());
        let counts = if whole.is_empty() { "counts it" } else { "does not count it" };
        story.tell(Reason::new(format!(
            "has {broken} of its {total} quads broken, so `env_broken` {counts} (GL-6)"
        )));
        let tough = whole.iter().find(|&&quad| !self.world.is_breakable(self.level, quad));
        story.tell_all(match tough {
            Some(&quad) if self.level.is_glass(quad) => Some(
                Reason::new("cannot break, because `p3_glass_breakable` is off")
                    .ordered("`p3_glass_breakable = 1`"),
            ),
            Some(&quad) => Some(
                Reason::new(format!(
                    "has {}, which never breaks: its texture's material is not under Glass (GL-3)",
                    self.quad(quad)
                ))
                .data("Give the texture that material in the TMBD table, which is in level 0."),
            ),
            None => (!whole.is_empty()).then(|| {
                Reason::new("is broken only by a particle whose class has an action that breaks glass, and never by a body (GL-4)")
                    .repair(format!("`sim_break {id}` does it here."))
            }),
        });
        story.finish()
    }
}
