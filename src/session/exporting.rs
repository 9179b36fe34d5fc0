//! Writing out for the game all that was edited or baked, and warning before any of it is lost.

use std::{path::Path, sync::Arc};

use super::{Session, Trust, access::Disclosure, next_steps, output::ExportFolder};
use crate::{
    bsl::Reply,
    check::budgets::Budget,
    document::{
        Loaded, Source, Step,
        edit::Edit,
        export::{Export, manifest::List, xml::animation_xml},
    },
    format::{name::file_name, text::listed},
    game::{
        Game,
        bake::Scene,
        filming::Footage,
        message::{Message, Tone},
        table::{Arguments, Outcome, when},
    },
    level::{Level, animation::Animation, body::Film, objects::ObjectEntry},
};

/// What has been exported, and whether the user has been told that something has not.
#[derive(Default)]
pub struct Exports {
    exported: Work,
    /// What there was when quitting was last refused.
    warned_of: Option<Work>,
}

/// All that a session has made.
#[derive(Default)]
pub struct Work {
    /// Each edit, and each call that set props up if there is cloth, in words that outlast a reload.
    steps: Vec<String>,
    takes: Vec<Arc<Animation>>,
    films: Vec<Arc<Film>>,
    is_baking: bool,
}

impl Work {
    pub fn of(game: &Game) -> Self {
        let game = game.home();
        let has_cloth = !game.cloths().is_empty();
        let steps = game.document().steps().iter().filter(|step| has_cloth || step.is_made());
        Self {
            steps: steps.map(|step| Self::identify(step)).collect(),
            takes: game.bakes().takes().iter().map(|take| take.animation.clone()).collect(),
            films: game.filming().finished().iter().map(|it| it.film.clone()).collect(),
            is_baking: game.is_capturing(),
        }
    }

    fn identify(step: &Step) -> String {
        match step {
            Step::Edit { made_by: Some(call), .. } | Step::Setup(call) => call.line.to_string(),
            Step::Edit { step, .. } => match &step.edit {
                Edit::Spawn { import, id, position, .. } => {
                    format!("{} {id} {position}", import.file.display())
                }
                Edit::Build(pieces) => {
                    pieces.iter().map(|piece| format!("{} ", piece.id)).collect()
                }
                _ => step.line.as_deref().unwrap_or_default().to_owned(),
            },
        }
    }

    fn holds(&self, other: &Self) -> bool {
        (other.steps.is_empty() || other.steps == self.steps)
            && other.takes.iter().all(|take| self.takes.iter().any(|own| Arc::ptr_eq(own, take)))
            && other.films.iter().all(|film| self.films.iter().any(|own| Arc::ptr_eq(own, film)))
            && (self.is_baking || !other.is_baking)
    }
}

impl Exports {
    pub fn note(&mut self, work: Work) {
        self.exported = work;
    }
}

impl Session {
    pub fn has_unexported_work(&self) -> bool {
        !self.exports.exported.holds(&Work::of(&self.game))
    }

    /// For work that a file or a link has done, and could do again.
    pub fn count_work_as_kept(&mut self) {
        self.exports.note(Work::of(&self.game));
    }

    /// Someone at a keyboard is asked first; a file is only told.
    pub(super) fn quit(&mut self) {
        let work = Work::of(&self.game);
        let is_warned = self.exports.warned_of.as_ref().is_some_and(|known| known.holds(&work));
        if self.is_attended && self.has_unexported_work() && !is_warned {
            self.game.say(Tone::Warning, "some edits are not exported; `sim_export \"FOLDER\"` keeps them, and quitting again discards them");
            self.exports.warned_of = Some(work);
        } else {
            self.wants_quit = true;
        }
    }

    /// Whether the statement that is running may write an output that holds this much of the inputs.
    pub(super) fn check_disclosure(&self, disclosure: Disclosure) -> Outcome {
        match self.origin.trust {
            Trust::User => Ok(()),
            Trust::Stranger => self.access.check_disclosure(disclosure),
        }
    }

    pub(super) fn export(&mut self, args: Arguments) -> Outcome<Reply> {
        let (folder, drops_displaced) = (args.text(0)?, args.has(1));
        let is_ready = self.is_ready_to_write("sim_export")?;
        when(is_ready, || self.write_export(Path::new(&folder), drops_displaced))
    }

    /// False for as long as the command has to wait.
    pub(super) fn is_ready_to_write(&mut self, command: &str) -> Outcome<bool> {
        self.check_disclosure(Disclosure::Copy)?;
        if self.game.is_visiting() {
            return Err(
                "this is a visit to the proving ground; `sim_leave` goes back to the level".into(),
            );
        }
        let is_baking = self.game.is_capturing();
        if is_baking {
            self.game
                .say_once(Tone::Note, format!("`{command}` waits for the bake or the film to end"));
        }
        Ok(!is_baking)
    }

    /// With its bakes, its cloth, and the objects that nobody has asked to lose.
    pub(super) fn level_to_export(&self, drops_displaced: bool) -> Outcome<Level> {
        let mut level = Level::clone(self.game.level());
        self.game.bakes().apply_to(&mut level)?;
        for cloth in self.game.cloths() {
            Edit::Build(vec![cloth.with_free_id(&level)]).apply(&mut level)?;
        }
        if drops_displaced {
            level.displaced.clear();
        }
        level.objects.extend_from_slice(&level.displaced);
        Ok(level)
    }

    /// With its bakes' XML and scripts, and its films.
    pub(super) fn export_of(&self, level: &Level) -> Outcome<Export> {
        let mut export = Export::of(level)?;
        for animation in self.game.bakes().takes().iter().map(|take| &take.animation) {
            let name = format!("OBAN{}.xml", animation.name);
            export.files.insert(name, animation_xml(animation).into_bytes());
        }
        let scripts = self.game.scene_scripts(level).into_iter();
        export.files.extend(scripts.map(|(name, text)| (name, text.into_bytes())));
        for film in self.game.filming().finished().iter().map(|footage| &footage.film) {
            export.files.insert(file_name(&format!("FILM{}", film.name)), film.to_file()?);
        }
        Ok(export)
    }

    pub fn write_export(&mut self, folder: &Path, drops_displaced: bool) -> Outcome {
        let level = self.level_to_export(drops_displaced)?;
        let (mut export, loaded) = (self.export_of(&level)?, self.game.document().loaded().clone());
        if loaded.recipe.is_some() {
            export.leave_out_of_physics_file(&loaded.compiled().objects);
        }
        self.write_files(folder, &level, &export)?;
        let wrote = format!("wrote {} to {}", listed(export.files.keys()), folder.display());
        let mut lines = vec![match (level.is_proving_ground, &loaded.recipe) {
            (true, _) => format!(
                "{wrote}. Physics.xml has the objects for your own level's sources. To try them in the lab:"
            ),
            (_, Some(_)) => {
                format!("{wrote}. `sim_pack \"levelN_Final.dat\"` packs them with the level.")
            }
            (_, None) => format!("{wrote}. `sim_pack` packs them, as do these:"),
        }];
        if loaded.recipe.is_none() {
            let commands =
                next_steps::packing_commands(self.files(), self.source(), &level, folder);
            lines.extend(commands.iter().map(|command| format!("  {command}")));
        }
        if !level.is_proving_ground {
            lines.extend(next_steps::into_sources(&loaded, &level, &export, folder));
        }
        lines.into_iter().for_each(|line| self.game.print(line));
        if !self.game.bakes().takes().is_empty() {
            // The proving ground's objects are exported in the lab.
            let mut source = Source { is_proving_ground: false, ..loaded.source.clone() };
            source.mods.push(folder.to_owned());
            let exported = Loaded::open(&loaded.files, &source);
            let exported =
                exported.map_err(|error| format!("the export cannot be read back: {error}"))?;
            self.prove_scenes(&level, &exported.level);
        }
        self.print_script();
        Ok(())
    }

    /// `level` is what was to be written, and `read_back` what the files hold.
    pub(super) fn prove_scenes(&mut self, level: &Level, read_back: &Arc<Level>) {
        let budget = Budget::of(read_back);
        if budget.most > budget.limit && !self.game.bakes().scenes(level).is_empty() {
            let text = format!(
                "with its scenes the level can want {budget}; an object that gets none does not move (WO-2)"
            );
            self.game.say(Tone::Warning, text);
        }
        for Message { tone, text } in self.game.prove_scenes(level, read_back) {
            self.game.say(tone, text);
        }
    }

    /// For objects that have no level: their meshes and a physics file.
    pub fn export_objects(&mut self, folder: &Path) -> Outcome {
        let level = self.level_to_export(false)?;
        self.write_files(folder, &level, &Export::of_objects(&level)?)
    }

    fn write_files(&mut self, folder: &Path, level: &Level, export: &Export) -> Outcome {
        let list = List::of_export();
        let plan =
            ExportFolder::plan(folder, &list, &export.files, &self.guard(self.origin.trust))?;
        let strangers = plan.strangers(&export.files);
        plan.write().map_err(|error| {
            format!("cannot write {}: {error}; it is left as it was", folder.display())
        })?;
        self.count_work_as_kept();
        self.remark_on(level, export, &strangers);
        Ok(())
    }

    /// Where the export, or the level packed from it, differs from what is being played.
    pub(super) fn remark_on(&mut self, level: &Level, export: &Export, strangers: &[String]) {
        let renamed = export.renamed.iter().map(|(old, new)| format!("{old} is {new}"));
        let remarks = [
            (
                Tone::Note,
                listed(level.displaced.iter().map(ObjectEntry::label)),
                "the export keeps the objects that the physics file lacks, unless `drop` follows the folder",
            ),
            (
                Tone::Note,
                listed(renamed),
                "names that OniSplit cannot pack, or that two things share, are changed",
            ),
            (
                Tone::Warning,
                listed(&export.lacking),
                "the export needs files that were not found; put each beside its mesh, or in a mod, as an .oni or an image",
            ),
            (
                Tone::Warning,
                listed(strangers),
                "the folder holds other files, which OniSplit will pack too",
            ),
        ];
        for (tone, names, remark) in remarks.into_iter().filter(|(_, names, _)| !names.is_empty()) {
            self.game.say(tone, format!("{remark}: {names}"));
        }
        for doubt in self.game.doubts_about_bakes() {
            self.game.say(Tone::Warning, doubt);
        }
    }

    pub(super) fn print_script(&mut self) {
        let scenes = self.game.bakes().scenes(self.game.level());
        let mut script = Vec::from_iter(scenes.iter().flat_map(Scene::usage));
        let files = listed(scenes.iter().map(Scene::file_name));
        if !files.is_empty() {
            let name = &self.game.level().name;
            self.game.print(format!("Put {files} with the level's scripts, in IGMD/{name}."));
        }
        script.extend(self.game.filming().finished().iter().map(Footage::script));
        if !script.is_empty() {
            self.game.print("To play these, from the level's script:");
            for line in script {
                self.game.print(format!("  {line}"));
            }
        }
    }
}
