//! What to say of a character: the state that it is in, and then what has lately happened to it.

use glam::Vec3;

use super::{Fault, Reason, Story, Why};
use crate::{
    collide::QuadFlags,
    format::text::one_line,
    game::{
        describe::{number, point},
        history::{Leak, Record},
    },
    sim::{
        BodyId, Cause, Party,
        character::{
            Character, Footing,
            floor::{PROBE_HALF_SIDE, STEP_LIMIT},
        },
        fixes::Fix,
    },
};

/// Feet that are less than this many units under a quad look as if they were on it.
const ANKLE: f32 = 0.5;

impl Why<'_> {
    pub(super) fn character(&self, story: &mut Story, index: usize, record: &Record) {
        let character = &self.world.characters[index];
        if let Some(reason) = self.held(index) {
            return story.tell(reason);
        }
        if let Some((tick, cause)) = record.death.filter(|_| !character.is_alive()) {
            story.tell(death(tick, cause));
        }
        if let Some(failure) = character.brain.last_failure {
            return self.tell_failed_route(story, index, failure);
        }
        story.tell_all(self.direction(index));
        story.tell_all(self.errand(index, record));
        let has_errand = !story.is_empty();
        if !character.is_active() {
            story.tell(self.inactive(index));
        } else if let Some(reason) = self.wedged(character, record) {
            story.tell(reason);
        } else {
            story.tell_all(self.dealings(index, record));
            story.tell_all(self.fallen_body(character));
            self.tell_incidents(story, index, record);
            story.tell_all(self.odd_footing(index));
            if story.is_empty() {
                story.tell(self.untroubled(character, record));
            }
            story.tell_all(self.shut_door_near(index, record));
        }
        if character.brain.steers && !has_errand {
            story.tell(Reason::new("has no job and no order, so it goes nowhere"));
        }
    }

    /// A switch or a command that overrides all else.
    fn held(&self, index: usize) -> Option<Reason> {
        let (character, switches) = (&self.world.characters[index], &self.world.tuning.switches);
        let who = self.command_name(index);
        let ordered = |what: &str, undo: &str| Some(Reason::new(what).ordered(undo));
        match () {
            _ if !switches.bodies_move => self.frozen(),
            _ if !switches.characters_move => {
                ordered("cannot move, because `chr_active` is off", "`chr_active = 1`")
            }
            _ if character.carried.is_some() => ordered(
                "is carried along an OBAN by `chr_envanim`, through walls and bodies (CH-8)",
                &format!("`chr_envanim_stop {who}`"),
            ),
            _ if character.no_collision => ordered(
                "is neither stopped nor held by anything, because `chr_nocollision` is on (CH-8)",
                &format!("`chr_nocollision {who} 0`"),
            ),
            _ if !switches.characters_collide => ordered(
                "is neither stopped nor held by anything, because `chr_enable_collision` is off",
                "`chr_enable_collision = 1`",
            ),
            _ => None,
        }
    }

    /// A film, a script's animation or a console that has taken its keys away.
    fn direction(&self, index: usize) -> Option<Reason> {
        let character = &self.world.characters[index];
        let what = match (&character.reel, character.errand, character.animator()) {
            (Some(reel), ..) if character.is_in_a_film() => format!(
                "takes its keys from FILM{}, at tick {} of {} (FI-2)",
                one_line(&reel.film.name),
                reel.tick,
                reel.film.ticks
            ),
            (_, Some(errand), _) => format!(
                "is using console {}, and takes no input meanwhile (CO-4)",
                self.level.consoles[errand.console].id
            ),
            (.., Some(animator)) if character.is_playing_a_scripted_animation() => format!(
                "plays TRAM{} for a script, and is moved by that and not by keys (SA-1)",
                one_line(animator.clip.name())
            ),
            _ => return None,
        };
        Some(Reason::new(what))
    }

    /// As a console line has to name it.
    pub(super) fn command_name(&self, index: usize) -> String {
        let name = &self.world.characters[index].name;
        let is_word = name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
        if is_word && !name.is_empty() { name.to_string() } else { format!("\"{name}\"") }
    }

    fn inactive(&self, index: usize) -> Reason {
        let what = "is inactive because it is not seen (CH-9), so it has no body: nothing stops it, and it sets off no trigger volume";
        Reason::new(what)
            .repair(format!("`chr_lock_active {}` keeps it active.", self.command_name(index)))
    }

    fn wedged(&self, character: &Character, record: &Record) -> Option<Reason> {
        let tree = character.body.tree();
        if !self.world.is_wedged(self.level, &tree) {
            return None;
        }
        let walls = self.world.overlapped_walls(self.level, &tree);
        let pairs = walls.iter().flat_map(|a| walls.iter().map(move |b| (a, b)));
        let (a, b) = pairs.min_by(|(a, b), (c, d)| a.1.dot(b.1).total_cmp(&c.1.dot(d.1)))?;
        let how = match record.departure.filter(|&(tick, _)| tick >= record.since) {
            Some((tick, _)) => format!("since about tick {tick}: the drop ignores walls"),
            None => format!("since it was put at {}", point(record.start)),
        };
        let reason = Reason::new(format!(
            "has been wedged between {} and {} {how}, and nothing pushes a body out of an overlap (CH-10)",
            self.quad(a.0),
            self.quad(b.0)
        ));
        Some(reason.engine(Fix::Unwedge).repair(format!(
            "Cover the gap with an invisible quad, or make it over {} units wide.",
            2.0 * character.leaf_radius()
        )))
    }

    fn untroubled(&self, character: &Character, record: &Record) -> Reason {
        let since = match record.since {
            0 => String::new(),
            _ => format!(" since it was put at {}", point(record.start)),
        };
        let footing = self.footing(character);
        Reason::new(format!("{footing}; nothing has stopped, pushed or dropped it{since}"))
    }

    /// What makes it seem to stand in the floor, or on nothing.
    fn odd_footing(&self, index: usize) -> Option<Reason> {
        let character = &self.world.characters[index];
        let Footing::Ground(Some(Party::Quad(floor))) = character.footing else { return None };
        let feet = character.body.position;
        let (above, span) = (feet + Vec3::Y * STEP_LIMIT, Vec3::NEG_Y * (STEP_LIMIT - ANKLE));
        // Steps are meant to stand out of their ramp.
        let is_on_stairs = self.level.quads()[floor].flags.contains(QuadFlags::Stairs);
        let mut drawn = (0..).zip(self.level.quads().all()).filter(|(index, quad)| {
            !quad.flags.intersects(QuadFlags::UNDRAWN)
                && !self.world.hidden_quads.contains(*index as usize)
        });
        let cover = drawn.find_map(|(index, quad)| Some((index, quad.cast(above, span)?)));
        if let Some((quad, fraction)) = cover.filter(|_| !is_on_stairs) {
            let normal = self.level.quads()[quad].plane.normal;
            let leak = match self.level.environment.in_octree[quad as usize] {
                true => self.floor_leak(quad, normal)?,
                false => Leak::NotInOctree,
            };
            // Feet at the bottom of a steep bank are beside it, not under it.
            if leak == Leak::TooSteep {
                return None;
            }
            let depth = number(STEP_LIMIT + span.y * fraction);
            let start = format!("stands {depth} units under {}: ", self.quad(quad));
            return Some(self.leak(BodyId::Character(index), quad, normal, leak).after(&start));
        }
        (!self.has_floor(feet) && !character.is_lying()).then(|| {
            Reason::new(format!(
                "stands with its middle over nothing, held by {}, as any floor within {PROBE_HALF_SIDE} units along x and z holds it (CH-4)",
                self.quad(floor)
            ))
            .fault(Fault::Rule)
        })
    }

    pub(super) fn footing(&self, character: &Character) -> String {
        let tick = self.world.tick;
        match character.footing {
            Footing::Ground(Some(floor)) => {
                let lying = if character.is_lying() { "lying down, " } else { "" };
                format!("is {lying}held by {} at tick {tick} (CH-4)", self.describer().party(floor))
            }
            Footing::Ground(None) => "has yet to look for a floor".into(),
            Footing::Slipping(_) | Footing::Air { .. } => format!("is in the air at tick {tick}"),
        }
    }
}

fn death(tick: u32, cause: Cause) -> Reason {
    Reason::new(match cause {
        Cause::AirTime => format!("died at tick {tick} after 300 ticks in the air (JU-5)"),
        Cause::Wounds => format!("was killed at tick {tick}; wounds or a command did that"),
        Cause::Fall => format!("died of a fall at tick {tick} (JU-4)"),
    })
}
