//! Why a quad stopped a character: a slope, a riser, a ceiling, a gap, a face that cannot be seen.

use glam::Vec3;

use super::{
    Fault, Reason, Why,
    meeting::{JUST_PAST, Meeting},
};
use crate::{
    collide::{QuadFlags, RayHit},
    game::{
        describe::{number, point},
        history::{PartyHandle, Stop, UPRIGHT},
    },
    sim::{
        character::floor::{FLOOR_NORMAL_Y, PROBE_HALF_SIDE, STEP_LIMIT},
        fixes::Fix,
    },
};

/// QU-5: OniSplit takes character collision off risers up to this many units tall.
const CLEARED_RISER: f32 = 4.0;
/// A move of more than this many units is a slide.
const SLIDING: f32 = 0.1;

impl Why<'_> {
    pub(super) fn stop_by_quad(
        &self,
        character: usize,
        tick: u32,
        stop: Stop,
        quad: u32,
    ) -> Reason {
        let radius = self.world.characters[character].leaf_radius();
        let heights = self.world.heights_of(self.level, character);
        let meeting =
            |index| Meeting::new(index, &self.level.quads()[index], stop, radius, heights);
        let (first, name) = (meeting(quad), self.quad(quad));
        let second = stop.second.filter(|&second| second != stop.by);
        if second.is_none() && is_steep(first.normal) && !self.world.fixes.has(Fix::SteepSlopes) {
            let start = format!("sank into {name} at tick {tick}: ");
            return too_steep(first.normal, ", and as a wall it only deflects").after(&start);
        }

        let start = match second {
            Some(second) => {
                format!("was stopped dead by {name} and {} at tick {tick}", self.remembered(second))
            }
            None => {
                let slide = if stop.slid > SLIDING { ", and slid along it" } else { "" };
                format!("was stopped by {name} at tick {tick}, at {}{slide}", point(first.nearest))
            }
        };
        let other = second.and_then(|party| match party {
            PartyHandle::Quad(index) => Some(meeting(index)),
            PartyHandle::Body(_) => None,
        });
        let meetings = Vec::from_iter([first].into_iter().chain(other));
        let walls = || meetings.iter().filter(|it| it.normal.y <= FLOOR_NORMAL_Y);
        if let Some(gone) =
            walls().find(|it| !self.world.is_solid(it.index, it.quad, QuadFlags::empty()))
        {
            return Reason::new(format!(
                "{start}, but {} no longer collides",
                self.quad_name(gone.index)
            ));
        }
        let causes = [
            Self::door_without_record,
            Self::hidden_face,
            Self::pane,
            Self::slope,
            Self::overhead,
            Self::step,
            Self::barrier,
            Self::edge,
        ];
        let cause = causes.into_iter().find_map(|cause| walls().find_map(|it| cause(self, it)));
        let reason = cause.unwrap_or_else(|| match walls().count() {
            2 => Reason::new(
                ": a body slides along only one plane a tick, so a corner holds it (BO-2)",
            )
            .fault(Fault::Rule),
            _ => Reason::new(" (CH-3, BO-2)").data(self.how_to_open(quad)),
        });
        reason.after(&start)
    }

    fn solid_between(&self, from: Vec3, to: Vec3) -> Option<RayHit> {
        self.world.cast(self.level, from, to, QuadFlags::CHARACTER_MASK)
    }

    /// Whether there is no wall on the way to [`Meeting::behind`].
    fn is_open_at(&self, meeting: &Meeting, height: f32, depth: f32) -> bool {
        let from = meeting.stop.at + Vec3::Y * height;
        let hit = self.solid_between(from, meeting.behind(height, depth));
        hit.is_none_or(|hit| hit.normal.y > FLOOR_NORMAL_Y)
    }

    fn how_to_open(&self, quad: u32) -> String {
        let hide = self
            .level
            .environment
            .script_id(quad)
            .map(|id| format!(", or hide it with `env_show {id} 0`"));
        format!(
            "If characters should pass, give it NoCharacterCollision{}.",
            hide.unwrap_or_default()
        )
    }

    /// QU-5.
    fn hidden_face(&self, it: &Meeting) -> Option<Reason> {
        let within = it.nearest + it.past_edge().try_normalize()? * JUST_PAST;
        let cover = self.solid_between(it.leaf, within + it.normal * UPRIGHT)?;
        if self.level.quads()[cover.quad].flags.contains(QuadFlags::Stairs) {
            let what = format!(
                ": {} is a riser {} units tall that still collides under the Stairs ramp, {}, so the body meets its edge before the floor probe lifts the feet (CH-3, QU-5)",
                self.quad_name(it.index),
                number(it.quad.bounds.size().y),
                self.quad_name(cover.quad)
            );
            return Some(Reason::new(what).data(clear_the_risers()));
        }
        let what = format!(
            ": {} is hidden behind {}, but its edge collides as its whole plane would (QU-3, QU-5)",
            self.quad_name(it.index),
            self.quad_name(cover.quad)
        );
        let repair =
            format!("Delete {}, or give it NoCharacterCollision.", self.quad_name(it.index));
        (cover.quad != it.index).then(|| Reason::new(what).data(repair))
    }

    fn pane(&self, it: &Meeting) -> Option<Reason> {
        let what = format!(
            ": {} is breakable glass, but only particles break it, never a body (GL-4)",
            self.quad_name(it.index)
        );
        let is_glass =
            self.world.is_breakable(self.level, it.index) && self.level.is_glass(it.index);
        is_glass.then(|| {
            Reason::new(what).fault(Fault::Rule).repair("A shot, or `sim_break`, clears the way.")
        })
    }

    fn slope(&self, it: &Meeting) -> Option<Reason> {
        let what = format!(
            ": {} slopes at {:.0} degrees, and only what is under 60 can be climbed (CH-4)",
            self.quad_name(it.index),
            degrees(it.normal)
        );
        is_steep(it.normal).then(|| Reason::new(what).data("Make the slope gentler."))
    }

    /// A ceiling, or the face of something with room below it.
    fn overhead(&self, it: &Meeting) -> Option<Reason> {
        let is_ceiling = it.normal.y < -UPRIGHT && it.nearest.y > it.stop.at.y + STEP_LIMIT;
        if it.stop.was_airborne {
            let what = ": it hit its head, as ceilings collide too (CH-3)";
            return is_ceiling.then(|| Reason::new(what).data("Raise the ceiling."));
        }
        let lowest = if is_ceiling { it.nearest.y } else { it.quad.bounds.min.y };
        let room = lowest - it.stop.at.y;
        let is_lintel = room > it.stop.height / 2.0
            && room < it.stop.height
            && self.is_open_at(it, room - JUST_PAST, it.leaf_radius);
        let [standing, crouched] = it.heights;
        let crouch = if room >= crouched { "Crouch, or raise" } else { "Raise" };
        (is_ceiling || is_lintel).then(|| {
            Reason::new(format!(
                ": the ceiling is too low, with {} units of headroom under {}, and its body is {} tall, or {} crouched (CH-1)",
                number(room),
                self.quad_name(it.index),
                number(standing),
                number(crouched)
            ))
            .data(format!("{crouch} it to over {} above the floor.", number(standing)))
        })
    }

    /// NU-4, NU-5.
    fn step(&self, it: &Meeting) -> Option<Reason> {
        if it.stop.was_airborne || it.is_beside() || it.normal.y.abs() > UPRIGHT {
            return None;
        }
        let tread =
            self.solid_between(it.behind(it.stop.height, JUST_PAST), it.behind(0.0, JUST_PAST));
        let tops = tread.map(|hit| hit.point.y).into_iter().chain([it.quad.bounds.max.y]);
        let rise = tops.map(|top| top - it.stop.at.y).find(|&rise| {
            let is_low = rise > UPRIGHT && rise <= it.stop.height;
            is_low && self.is_open_at(it, rise + JUST_PAST, PROBE_HALF_SIDE)
        })?;
        let (quad, height) = (self.quad_name(it.index), number(rise));
        if rise >= STEP_LIMIT {
            let what = format!(
                ": the top of {quad} is {height} units above the feet, and a step must be under {STEP_LIMIT} (CH-4)"
            );
            return Some(Reason::new(what).data(format!(
                "Jump onto it, or split it into steps of at most {CLEARED_RISER}."
            )));
        }
        let tall = it.quad.bounds.size().y;
        let left_solid = match tall > CLEARED_RISER {
            true => format!(
                "; OniSplit clears only risers up to {CLEARED_RISER} tall, and this quad is {} (QU-5)",
                number(tall)
            ),
            false => String::new(),
        };
        let what = format!(
            ": {quad} is the riser of a step {height} units high, and it collides, so it stops the body before the floor probe reaches the tread (CH-3, CH-4){left_solid}"
        );
        Some(Reason::new(what).data(clear_the_risers()))
    }

    fn door_without_record(&self, it: &Meeting) -> Option<Reason> {
        let mut doors = self.level.environment.door_quads.iter();
        let (owner, _) = doors.find(|(_, quads)| quads.contains(&it.index))?;
        let what = format!(
            ": it is part of a door, but no DOOR record has its object id, {owner}, so it never opens (DO-1)"
        );
        Some(Reason::new(what).data("Build the level again with its Door.xml."))
    }

    /// A wall that cannot be seen.
    fn barrier(&self, it: &Meeting) -> Option<Reason> {
        let is_back = it.quad.plane.normal.dot(it.normal) < 0.0;
        let what = match it.quad.flags {
            flags if flags.intersects(QuadFlags::UNDRAWN) => {
                format!(
                    ": {} is an invisible barrier, as Invisible quads collide (QU-1), and `sim_show_invisible = 1` draws it",
                    self.quad_name(it.index)
                )
            }
            flags if is_back && !flags.contains(QuadFlags::TwoSided) => {
                format!(
                    ": {} is Transparent, so it collides from behind too (QU-2)",
                    self.quad_name(it.index)
                )
            }
            _ => return None,
        };
        Some(Reason::new(what).data(self.how_to_open(it.index)))
    }

    /// NU-1: the way ahead is open, but not for the body's whole width.
    fn edge(&self, it: &Meeting) -> Option<Reason> {
        let height = it.leaf.y - it.stop.at.y;
        if !it.is_beside() || !self.is_open_at(it, height, JUST_PAST) {
            return None;
        }
        let (middle, width) = (it.behind(height, JUST_PAST), 2.0 * it.leaf_radius);
        let across = Vec3::Y.cross(it.normal).normalize_or_zero() * width;
        let room = |side: Vec3| {
            let wall = self.solid_between(middle, middle + side).map(|hit| hit.fraction * width);
            wall.or((side.dot(it.past_edge()) > 0.0).then(|| it.past_edge().with_y(0.0).length()))
        };
        match room(across).zip(room(-across)).map(|(left, right)| left + right) {
            Some(gap) if gap < width => {
                let what = format!(
                    ": the gap beside it is {} units wide, and its body is {width} (CH-1)",
                    number(gap)
                );
                Some(Reason::new(what).data(format!("Make the gap over {width} wide.")))
            }
            _ => {
                let what = format!(
                    ": it caught the edge of {}, which blocks as its whole plane would (QU-3)",
                    self.quad_name(it.index)
                );
                let repair =
                    format!("Pass at least {} units from the edge, or bevel it.", it.leaf_radius);
                Some(Reason::new(what).fault(Fault::Rule).repair(repair))
            }
        }
    }
}

fn clear_the_risers() -> String {
    "Give each riser NoCharacterCollision, with <GunkFlags> in its <Import>.".into()
}

pub fn is_steep(normal: Vec3) -> bool {
    normal.y > UPRIGHT && normal.y <= FLOOR_NORMAL_Y
}

fn degrees(normal: Vec3) -> f32 {
    libm::acosf(normal.y).to_degrees()
}

/// CH-4. `result` is what comes of it.
pub fn too_steep(normal: Vec3, result: &str) -> Reason {
    let what =
        format!("at {:.0} degrees it is too steep to be a floor{result} (CH-4)", degrees(normal));
    Reason::new(what).engine(Fix::SteepSlopes).repair(
        "Make the slope under 60 degrees or upright, or fence it off with an invisible wall.",
    )
}
