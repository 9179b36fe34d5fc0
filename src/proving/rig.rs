//! A game on the proving ground, and the console lines that have made it what it is.

use std::sync::Arc;

use glam::Vec3;

use crate::{
    collide::Aabb,
    document::{
        EditStep,
        edit::{Edit, line::arguments},
        proving_ground::YARD,
    },
    game::{
        Change, Game,
        forecast::{Forecast, Settled},
        table::Outcome,
        variables,
        visit::{Namesake, VISITOR_ID, line_to_visit_with},
    },
    level::objects::{ObjectEntry, RadiusRule},
    sim::{Input, fixes::Fix, object::Object},
};

/// Of the object that is being tried, which is the first on the ground.
pub const SUBJECT: usize = 0;
/// In units. A sphere that is put on a floor is left this far clear of it.
const CLEAR: f32 = 0.01;
/// Long enough to come to rest from any trial's height.
const LONGEST_FALL: u32 = 180;

#[derive(Clone)]
pub struct Rig {
    game: Game,
    lines: Vec<String>,
}

impl Rig {
    pub fn new(home: &Game, object: Option<Namesake>) -> Outcome<Self> {
        let game = home.visiting(object)?;
        let mut lines = variables::rule_differences(&Game::open(game.document().clone()), &game);
        lines.push(line_to_visit_with(object));
        Ok(Self { game, lines })
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn entry(&self) -> &ObjectEntry {
        &self.game.level().objects[SUBJECT]
    }

    pub fn object(&self) -> &Object {
        &self.game.world().objects[SUBJECT]
    }

    pub fn position(&self) -> Vec3 {
        self.object().body.position
    }

    pub fn radius(&self) -> f32 {
        self.object().body.radius()
    }

    pub fn rule(&self) -> RadiusRule {
        self.game.world().radius_rule()
    }

    /// How far its mesh or its sphere reaches from its origin.
    pub fn reach(&self) -> f32 {
        self.entry().reach(self.rule())
    }

    /// The box round its mesh, where it is now.
    pub fn bounds(&self) -> Aabb {
        let Aabb { min, max } = self.entry().extent();
        Aabb { min: min + self.position(), max: max + self.position() }
    }

    pub fn forecast(&self) -> Forecast {
        Settled::at_once(self.game.level(), self.game.world()).forecast(SUBJECT)
    }

    pub fn edit(&mut self, edit: Edit) -> Outcome {
        self.lines.push(edit.line()?);
        self.game.apply(&Change::Edit(Arc::new(EditStep { edit, line: None })))
    }

    pub fn run(&mut self, line: String) -> Outcome {
        self.game.run_line(&line)?;
        self.lines.push(line);
        Ok(())
    }

    /// For a line that changes only what a viewer of the replay sees.
    pub fn remark(&mut self, line: String) {
        self.lines.push(line);
    }

    pub fn put(&mut self, origin: Vec3) -> Outcome {
        self.run(format!("sim_put {VISITOR_ID} {}", arguments(origin)))
    }

    /// As it would rest on a level floor at this point, or as it would be placed if it never falls.
    pub fn stand_on(&mut self, floor: Vec3) -> Outcome {
        self.put(floor + Vec3::Y * self.resting_height())
    }

    pub fn resting_height(&self) -> f32 {
        let on_its_sphere =
            self.entry().is_pushable() && !self.game.world().fixes.has(Fix::BoxCollision);
        CLEAR + if on_its_sphere { self.radius() } else { -self.entry().extent().min.y }
    }

    pub fn sleep(&mut self, ticks: u32) {
        self.wait(ticks, |_| false);
    }

    /// Lets up to `most` ticks pass. Returns whether it became `done`.
    pub fn wait(&mut self, most: u32, mut is_done: impl FnMut(&Game) -> bool) -> bool {
        let done_at = (1..=most).find(|_| {
            self.game.step(Input::default());
            is_done(&self.game)
        });
        self.lines.push(format!("sleep {}", done_at.unwrap_or(most)));
        done_at.is_some()
    }

    /// Returns whether all has come to rest. BO-2: a fall is refused once, and then goes on.
    pub fn settle(&mut self) -> bool {
        let mut still_for = 0;
        self.wait(LONGEST_FALL, |game| {
            let mut bodies = game.world().objects.iter().map(|object| &object.body);
            let is_still =
                bodies.all(|body| body.position == body.previous_position && !body.left_world);
            still_for = if is_still { still_for + 1 } else { 0 };
            still_for > 2
        })
    }

    /// Puts the replay's camera beside a move toward `target`, which starts `length` before it.
    pub fn film(&mut self, target: Vec3, way: Vec3, length: f32) {
        let (middle, side) = (target - way * length / 2.0, Vec3::Y.cross(way));
        let side_with_room = side * side.dot(YARD.centre() - middle).signum();
        self.film_from(middle, side_with_room - way * 0.3, length);
    }

    pub fn film_from(&mut self, floor: Vec3, side: Vec3, length: f32) {
        let middle = floor + Vec3::Y * self.resting_height().max(4.0);
        let eye = middle + (side + Vec3::Y * 0.3) * (24.0 + 0.6 * length + 2.5 * self.reach());
        self.remark(format!("sim_camera {} {}", arguments(eye.round()), arguments(middle.round())));
    }

    /// The replay, which ends by asserting where the object is.
    pub fn into_replay(mut self) -> Vec<String> {
        for (axis, at) in ["x", "y", "z"].into_iter().zip(self.position().to_array()) {
            self.lines.push(format!("sim_expect \"object.{VISITOR_ID}.position.{axis}\" {at}"));
        }
        self.lines
    }
}
