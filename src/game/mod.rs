//! A level in play: the world, its props, script threads and camera. Cloning a [`Game`] is a
//! complete snapshot, and it changes only by [`Game::step`] and [`Game::apply`].

pub mod bake;
pub mod camera;
mod change;
pub mod commands;
mod editing;
pub mod events;
mod explain;
pub mod filming;
mod history;
mod host;
mod inert;
mod input_gate;
pub mod measure;
pub mod message;
mod omissions;
pub mod progress;
#[cfg(feature = "props")]
mod prop_world;
mod reload;
mod requests;
pub mod script_faults;
pub mod state;
pub mod table;
mod tick;
pub mod unsimulated;
pub mod variables;
pub mod view;
pub mod visit;

#[cfg(test)]
mod tests;

use std::{collections::BTreeSet, sync::Arc};

use self::{
    bake::Bakes,
    camera::Shot,
    events::RecentEvents,
    filming::Filming,
    history::History,
    inert::InertVariables,
    input_gate::InputGate,
    message::{Log, Message, Tone},
    progress::Progress,
    requests::Requests,
    view::{Looks, View},
};
pub use self::{
    change::Change,
    explain::{describe, forecast, sweep, way},
    history::has_left_the_level,
    host::{is_function, is_ours, names, only_reads, variable_type},
    reload::Reloaded,
};
use crate::{
    bsl::{Function, Program, Scripts, ThreadId, Value},
    document::Document,
    level::{Level, objects::ObjectEntry},
    props::PropWorld,
    sim::{BodyHandle, Event, World, fixes::Fixes, tuning::Tuning},
};

#[derive(Clone)]
pub struct Game {
    document: Document,
    world: World,
    /// Nothing until the first prop.
    props: Option<Box<PropWorld>>,
    bakes: Bakes,
    filming: Filming,
    /// The user's own, during a visit to the proving ground.
    set_aside: Option<Arc<Self>>,

    scripts: Scripts,
    requests: Requests,
    /// PF-8: the AIs whose patrols wait, and for which threads.
    awaited: Vec<(BodyHandle, ThreadId)>,
    progress: Progress,
    inert: InertVariables,
    input_gate: InputGate,

    shot: Shot,
    view: View,
    looks: Looks,

    events: RecentEvents,
    history: History,
    log: Log,
}

impl Game {
    pub fn open(document: Document) -> Self {
        Self::start(
            document,
            Tuning::default(),
            Fixes::default(),
            Progress::default(),
            Log::default(),
        )
    }

    /// It does not say again what `earlier` has said once.
    fn open_after(document: Document, earlier: &Self) -> Self {
        Self::start(
            document,
            Tuning::default(),
            Fixes::default(),
            Progress::default(),
            earlier.log.sequel(),
        )
    }

    /// For a level that comes from no file.
    #[cfg(any(test, feature = "bench"))]
    pub fn new(level: Arc<Level>, program: Arc<Program>) -> Self {
        let loaded =
            crate::document::Loaded::made_of(crate::files::Files::on_disk(), level, program);
        Self::open(Document::new(Arc::new(loaded)))
    }

    fn start(
        document: Document,
        tuning: Tuning,
        fixes: Fixes,
        progress: Progress,
        log: Log,
    ) -> Self {
        let program = document.program().clone();
        let waits = waits_for_script(&program);
        let world = World::new(&document, tuning, fixes, |index| !waits(&document.objects[index]));
        let history = History::new(&document);
        let mut game = Self {
            document,
            world,
            props: None,
            bakes: Bakes::default(),
            filming: Filming::default(),
            set_aside: None,
            scripts: Scripts::default(),
            requests: Requests::default(),
            awaited: Vec::new(),
            progress,
            inert: InertVariables::default(),
            input_gate: InputGate::default(),
            shot: Shot::Follow,
            view: View::default(),
            looks: Looks::default(),
            events: RecentEvents::default(),
            history,
            log,
        };
        game.name_unsimulated_records();
        game.load_scripts(program);
        if game.has_scripts()
            && let Err(problem) = game.scripts.start("main", &[], 1)
        {
            game.say(Tone::Warning, format!("the scripts cannot start: {problem}"));
        }
        game.catch_up();
        game
    }

    pub fn level(&self) -> &Arc<Level> {
        self.document.level()
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// For tests and benchmarks, which set up what no line can. A timeline knows nothing of it.
    #[cfg(any(test, feature = "bench"))]
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    pub fn props(&self) -> Option<&PropWorld> {
        self.props.as_deref()
    }

    pub fn bakes(&self) -> &Bakes {
        &self.bakes
    }

    /// Whether a bake or a film is still being made.
    pub fn is_capturing(&self) -> bool {
        self.bakes.is_running() || self.filming.is_running()
    }

    pub fn scripts(&self) -> &Scripts {
        &self.scripts
    }

    pub fn shot(&self) -> &Shot {
        &self.shot
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn view_mut(&mut self) -> &mut View {
        &mut self.view
    }

    pub fn looks(&self) -> &Looks {
        &self.looks
    }

    /// What happened in the last tick, and since.
    pub fn events(&self) -> &[Event] {
        self.events.latest()
    }

    pub fn in_cutscene(&self) -> bool {
        self.input_gate.in_cutscene()
    }

    /// What has been said since the last call.
    pub fn take_messages(&mut self) -> Vec<Message> {
        self.log.take()
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    /// A copy with nothing to say.
    pub fn snapshot(&self) -> Self {
        let mut copy = self.clone();
        copy.log.clear();
        copy
    }

    /// Becomes another game, without losing what has been said and not yet taken.
    pub fn replace_with(&mut self, other: Self) {
        let earlier = std::mem::replace(self, other);
        self.log.follow(earlier.log);
    }

    fn has_scripts(&self) -> bool {
        bake::has_own_scripts(self.document.program())
    }

    /// Replaces the scripts. Running threads end, and globals start afresh.
    fn load_scripts(&mut self, program: Arc<Program>) {
        for fault in script_faults::name_comparisons(&self.document, &program) {
            self.say_once(Tone::Warning, fault.brief());
        }
        self.scripts = Scripts::new(program, self.world.tick, self);
    }

    /// Whether the player's input reaches the world.
    pub fn has_control(&self) -> bool {
        self.input_gate.is_open()
    }

    /// Starts a console statement, which runs until it ends or has to wait for ticks.
    pub fn run(&mut self, statement: &Arc<Function>) -> ThreadId {
        let thread = self.with_scripts(|scripts, game| scripts.run_now(statement, game));
        self.catch_up();
        thread
    }

    /// Runs a statement that [`only_reads`], leaving not even a trace of its thread.
    pub fn ask(&mut self, statement: &Arc<Function>) {
        self.scripts.clone().run_now(statement, self);
    }

    fn assumptions(&self) -> Tuning {
        Tuning { switches: Default::default(), ..self.world.tuning }
    }

    /// A level as at load, with these scripts and under the same rules.
    pub fn on_level(&self, level: Arc<Level>, program: Arc<Program>) -> Self {
        Self::start(
            self.document.of_level(level, program),
            self.assumptions(),
            self.world.fixes,
            Progress::default(),
            Log::default(),
        )
    }

    /// The world as a restart would have it, with the objects that `at_load` picks.
    pub fn fresh_world(&self, at_load: impl Fn(usize) -> bool) -> World {
        World::new(&self.document, self.assumptions(), self.world.fixes, at_load)
    }

    /// The level as at load. Edits, overlays, fixes, corrected assumptions, save points, and
    /// finished bakes and films stay.
    fn restart(&mut self) {
        for title in BTreeSet::from_iter(self.bakes.titles_running().cloned()) {
            self.say(Tone::Warning, format!("the bake of `{title}` is abandoned"));
        }
        self.document.forget_setup(|_| true);
        let fresh = Self::start(
            self.document.clone(),
            self.assumptions(),
            self.world.fixes,
            self.progress.after_restart(),
            self.log.sequel(),
        );
        self.replace_with(Self {
            view: self.view.clone(),
            set_aside: self.set_aside.clone(),
            bakes: self.bakes.finished(),
            filming: self.filming.after_restart(),
            ..fresh
        });
    }

    pub fn say(&mut self, tone: Tone, text: impl Into<String>) {
        self.log.say(tone, text.into());
    }

    pub fn say_once(&mut self, tone: Tone, text: String) {
        self.log.say_once(tone, text);
    }

    pub fn print(&mut self, text: impl Into<String>) {
        self.say(Tone::Output, text);
    }
}

/// UN-4: a test for the objects that some `obj_create` names. A scene's script counts only once
/// something calls it, so that an export can be tried as it is.
pub fn waits_for_script(program: &Program) -> impl Fn(&ObjectEntry) -> bool + use<> {
    let is_idle = |function: &&Arc<Function>| {
        let mut called = program.uses().filter_map(|(_, used)| program.functions.get(&used.name));
        bake::is_of_a_scene(&function.source) && !called.any(|it| Arc::ptr_eq(it, function))
    };
    let idle = Vec::from_iter(program.functions.values().filter(is_idle));
    let calls = program.uses().filter(|(function, used)| {
        &*used.name == "obj_create" && !idle.iter().any(|it| std::ptr::eq(&***it, *function))
    });
    let named: Vec<_> = calls.filter_map(|(_, used)| literal_range(&used.arguments)).collect();
    move |entry| entry.script_id.is_some_and(|id| named.iter().any(|ids| ids.contains(&id.into())))
}

/// The ids of a call such as `obj_create 3 7`, if they are written out.
pub fn literal_range(arguments: &[Option<Value>]) -> Option<std::ops::RangeInclusive<i32>> {
    let id = |argument: &Option<Value>| Some(argument.as_ref()?.number().ok()? as i32);
    Some(commands::id_range(id(arguments.first()?)?, id(arguments.get(1).or(arguments.first())?)?))
}
