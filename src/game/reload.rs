//! Starting the level afresh from its files, with the user's work and place carried over.
//!
//! All that is carried over is made by a [`Change`] to the new game, so a recording can begin there.

use std::sync::Arc;

use super::{
    Change, Game,
    bake::Take,
    camera::Shot,
    editing::statement,
    table::Outcome,
    variables::{self, Group},
};
use crate::{
    document::{Document, EditStep, Loaded, Step, edit::Edit},
    format::FileError,
    level::objects::RadiusRule,
};

pub struct Reloaded {
    /// As the files give it.
    pub start: Game,
    pub changes: Vec<Change>,
    /// With those changes made.
    pub game: Game,
    /// What the user should hear of the edits.
    pub warnings: Vec<String>,
}

impl Game {
    /// A copy for [`Self::reloaded`] to start from, which will not carry these over.
    pub fn without(&self, steps: impl Fn(&Step) -> bool, takes: impl Fn(&Take) -> bool) -> Self {
        let mut rest = self.snapshot();
        rest.document.forget_steps(steps);
        rest.bakes.forget(takes);
        rest
    }

    /// It fails if the mesh of an edit cannot be read.
    pub fn reloaded(&self, loaded: Arc<Loaded>) -> Result<Reloaded, FileError> {
        if self.is_visiting() {
            return self.home().reloaded(loaded);
        }
        let start = Self::open_after(Document::new(loaded), self);
        let mut new =
            Reloaded { game: start.clone(), start, changes: Vec::new(), warnings: Vec::new() };
        let steps = self.document.steps();
        let is_plain_edit = |step: &&Arc<Step>| matches!(***step, Step::Edit { made_by: None, .. });
        let (edits, with_props) = steps.split_at(steps.iter().take_while(is_plain_edit).count());

        new.copy_variables(self, |group| matches!(group, Group::Fix | Group::Assumption));
        for step in edits {
            new.carry(step, self)?;
        }
        // So that the world begins as it would if the files held these.
        if !new.changes.is_empty() || self.progress.save_point != 0 {
            new.attempt(&format!("save_point = {}", self.progress.save_point));
            new.attempt("sim_reset");
        }
        new.copy_variables(self, |_| true);
        for take in self.bakes.takes() {
            _ = new.make(Change::Take(take.clone()));
        }
        for footage in self.filming.finished() {
            _ = new.make(Change::Footage(footage.clone()));
        }
        new.create_objects_of_props(self);
        for step in with_props {
            new.carry(step, self)?;
        }
        new.copy_viewpoint(self);
        new.game.log = new.start.log.clone();
        Ok(new)
    }
}

impl Reloaded {
    fn make(&mut self, change: Change) -> Outcome {
        self.game.log.clear();
        self.game.apply(&change)?;
        if let Some(failure) = self.game.log.take_failure_since(0) {
            self.take_back_half_done();
            return Err(failure.trim_start_matches("error: ").to_owned());
        }
        self.changes.push(change);
        Ok(())
    }

    fn take_back_half_done(&mut self) {
        let mut game = self.start.clone();
        for change in &self.changes {
            _ = game.apply(change);
        }
        self.game = game;
    }

    fn run(&mut self, line: &str) -> Outcome {
        self.make(Change::Statement(statement(line)?))
    }

    /// For what is only a convenience.
    fn attempt(&mut self, line: &str) {
        _ = self.run(line);
    }

    fn copy_variables(&mut self, old: &Game, is_wanted: impl Fn(Group) -> bool) {
        for (variable, line) in variables::differences(&self.game, old) {
            if is_wanted(variable.group()) {
                self.attempt(&line);
            }
        }
    }

    fn carry(&mut self, step: &Arc<Step>, old: &Game) -> Result<(), FileError> {
        let outcome = match &**step {
            Step::Edit { made_by: Some(call), .. } | Step::Setup(call) => self.run(&call.line),
            Step::Edit { step, .. } => {
                let step = self.with_mesh_read_again(step, old)?;
                self.edit(step)
            }
        };
        if let Err(cause) = outcome {
            _ = self.make(Change::SetAside(step.clone()));
            self.warnings.push(format!(
                "an edit does not apply to the files as they are, and is tried again at the next reload: {cause}"
            ));
        }
        Ok(())
    }

    fn with_mesh_read_again(
        &mut self,
        step: &Arc<EditStep>,
        old: &Game,
    ) -> Result<Arc<EditStep>, FileError> {
        let Edit::Spawn { import, id, position, lift } = step.edit.clone() else {
            return Ok(step.clone());
        };
        let (old, new) = (&old.document, &self.game.document);
        let is_unchanged = Arc::ptr_eq(old.loaded(), new.loaded())
            || (Arc::ptr_eq(&old.archive, &new.archive)
                && import.read.are_current(&new.loaded().files));
        if is_unchanged {
            return Ok(step.clone());
        }
        let earlier_warnings = &import.warnings;
        let import = new.import(&import.file)?;
        let warnings = import.warnings.iter().filter(|text| !earlier_warnings.contains(text));
        self.warnings.extend(warnings.cloned());
        Ok(Arc::new(EditStep { edit: Edit::Spawn { import, id, position, lift }, line: None }))
    }

    /// A fit is made under the rule that held when it was first made, as its line would be.
    fn edit(&mut self, step: Arc<EditStep>) -> Outcome {
        let present = self.game.world.radius_rule();
        if let Edit::Fit(.., rule) = step.edit {
            self.use_rule(rule);
        }
        let outcome = self.make(Change::Edit(step));
        self.use_rule(present);
        outcome
    }

    fn use_rule(&mut self, rule: RadiusRule) {
        if rule != self.game.world.radius_rule() {
            self.attempt(&format!("fix_mesh_radius = {}", u8::from(rule.from_mesh)));
            self.attempt(&format!("sim_scale_affects_radius = {}", u8::from(rule.is_scaled)));
        }
    }

    /// A script may have created them, and it has not run yet.
    fn create_objects_of_props(&mut self, old: &Game) {
        for reading in old.readings() {
            let Some(id) = old.document.objects[reading.object].script_id else { continue };
            let index = self.game.document.objects.iter().position(|new| new.script_id == Some(id));
            if index.is_some_and(|index| !self.game.world.objects[index].created) {
                self.attempt(&format!("obj_create {id}"));
            }
        }
    }

    fn copy_viewpoint(&mut self, old: &Game) {
        let player = old.world.player();
        let [x, y, z] = player.body.position.to_array();
        self.attempt(&format!("goto {x} {y} {z}"));
        self.attempt(&format!("sim_look {} {}", player.facing, player.pitch));
        if player.no_collision
            && let Ok(who) = self.game.script_name(self.game.world.focus)
        {
            self.attempt(&format!("chr_nocollision {who} 1"));
        }
        if let Shot::Fixed(camera) = old.shot {
            let [x, y, z] = camera.eye.to_array();
            let [to_x, to_y, to_z] = (camera.eye + camera.forward * 100.0).to_array();
            self.attempt(&format!("sim_camera {x} {y} {z} {to_x} {to_y} {to_z}"));
        }
    }
}
