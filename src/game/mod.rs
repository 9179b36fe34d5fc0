//! A level in play: the world, its props, script threads and camera. Cloning a [`Game`] is a
//! complete snapshot, and it changes only by [`Game::step`] and [`Game::apply`].

mod aim;
pub mod bake;
pub mod camera;

mod change;
pub mod commands;
pub mod describe;
mod editing;
pub mod events;
pub mod forecast;
mod host;
mod measuring;
pub mod message;
#[cfg(feature = "props")]
mod prop_world;
mod reload;
pub mod script_faults;
pub mod state;
pub mod table;
mod unsimulated;
pub mod variables;
pub mod view;
pub mod why;

use std::{collections::BTreeMap, sync::Arc};

use self::{
    bake::Bakes,
    camera::Shot,
    message::{Log, Message, Tone},
    view::{Looks, View},
    why::History,
};
pub use self::{
    change::Change,
    host::{is_function, is_ours, names, only_reads, status, variable_type},
};
use crate::{
    bsl::{Function, Program, Scripts, ThreadId, Value},
    document::Document,
    level::{Level, objects::ObjectEntry},
    props::PropWorld,
    sim::{Event, Input, Keys, World, fixes::Fixes, tuning::Tuning},
};

#[derive(Clone)]
pub struct Game {
    level: Document,
    world: World,
    /// Nothing until the first prop.
    props: Option<Box<PropWorld>>,
    bakes: Bakes,
    scripts: Scripts,
    shot: Shot,
    view: View,
    looks: Looks,
    /// What happened in the last tick.
    events: Vec<Event>,
    log: Log,
    history: History,
    /// `input`, `lock_keys` and cutscenes.
    allowed_keys: Keys,
    input_enabled: bool,
    in_cutscene: bool,
    save_point: i32,
    /// The variables that scripts can set and read back, but that do nothing here.
    inert: BTreeMap<&'static str, Value>,
    /// Script functions asked for while scripts were running, each with its argument.
    queued_calls: Vec<(Arc<str>, Value)>,
    /// Set by `timer_start`: the tick and the function.
    countdown: Option<(u32, Arc<str>)>,
    /// These two wait until the scripts have had their turn.
    wants_restart: bool,
    wants_silence: bool,
}

impl Game {
    pub fn open(document: Document) -> Self {
        Self::start(document, Tuning::default(), Fixes::default(), Log::default())
    }

    /// It does not say again what `earlier` has said once.
    fn open_after(document: Document, earlier: &Self) -> Self {
        Self::start(document, Tuning::default(), Fixes::default(), earlier.log.sequel())
    }

    /// For a level that comes from no file.
    #[cfg(any(test, feature = "bench"))]
    pub fn new(level: Arc<Level>, program: Arc<Program>) -> Self {
        let loaded =
            crate::document::Loaded::made_of(crate::files::Files::on_disk(), level, program);
        Self::open(Document::new(Arc::new(loaded)))
    }

    fn start(level: Document, tuning: Tuning, fixes: Fixes, log: Log) -> Self {
        let program = level.loaded().program.clone();
        let waits = waits_for_script(&program);
        let world = World::new(&level, tuning, fixes, |index| !waits(&level.objects[index]));
        let mut game = Self {
            level,
            world,
            props: None,
            bakes: Bakes::default(),
            scripts: Scripts::default(),
            shot: Shot::Follow,
            view: View::default(),
            looks: Looks::default(),
            events: Vec::new(),
            log,
            history: History::default(),
            allowed_keys: Keys::all(),
            input_enabled: true,
            in_cutscene: false,
            save_point: 0,
            inert: BTreeMap::new(),
            queued_calls: Vec::new(),
            countdown: None,
            wants_restart: false,
            wants_silence: false,
        };
        game.load_scripts(program);
        if !game.scripts.program.initialisers.is_empty()
            && let Err(problem) = game.scripts.start("main", &[], 1)
        {
            game.say(Tone::Warning, format!("the scripts cannot start: {problem}"));
        }
        game.take_in_events();
        game
    }

    pub fn level(&self) -> &Arc<Level> {
        self.level.level()
    }

    pub fn document(&self) -> &Document {
        &self.level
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

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn in_cutscene(&self) -> bool {
        self.in_cutscene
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

    /// Replaces the scripts. Running threads end, and globals start afresh.
    fn load_scripts(&mut self, program: Arc<Program>) {
        for fault in script_faults::name_comparisons(&self.level, &program) {
            self.say_once(Tone::Warning, fault.brief());
        }
        self.scripts = Scripts::new(program, self.world.tick, self);
    }

    /// One tick: scripts, props, then the world (WO-6).
    pub fn step(&mut self, input: Input) {
        let now = self.world.tick + 1;
        if let Some((_, function)) = self.countdown.take_if(|(due, _)| *due <= now) {
            self.queued_calls.push((function, Value::Void));
        }
        self.with_scripts(|scripts, game| scripts.run(now, game));
        let input = if self.has_control() {
            Input { keys: input.keys & self.allowed_keys, ..input }
        } else {
            Input::default()
        };
        if let Some(props) = &mut self.props {
            props.step(&self.level, &mut self.world, &self.events);
        }
        self.world.step(&self.level, input);
        self.advance_bakes();
        self.advance_shot();
        self.events.clear();
        self.take_in_events();
    }

    /// Whether the player's input reaches the world.
    pub fn has_control(&self) -> bool {
        self.input_enabled && !self.in_cutscene
    }

    /// Starts a console statement, which runs until it ends or has to wait for ticks.
    pub fn run(&mut self, statement: &Arc<Function>) -> ThreadId {
        let thread = self.with_scripts(|scripts, game| scripts.run_now(statement, game));
        self.take_in_events();
        thread
    }

    /// Runs a statement that [`only_reads`], leaving not even a trace of its thread.
    pub fn ask(&mut self, statement: &Arc<Function>) {
        self.scripts.clone().run_now(statement, self);
    }

    fn with_scripts<T>(&mut self, run: impl FnOnce(&mut Scripts, &mut Self) -> T) -> T {
        let mut scripts = self.scripts.take();
        let mut calls = std::mem::take(&mut self.queued_calls);
        for (name, argument) in calls.drain(..) {
            if let Err(problem) = scripts.start(&name, &[argument], 0) {
                self.say_once(
                    Tone::Warning,
                    format!("the level calls for a script, but: {problem}"),
                );
            }
        }
        self.queued_calls = calls;
        let result = run(&mut scripts, self);
        self.scripts = scripts;
        if std::mem::take(&mut self.wants_silence) {
            self.scripts.stop_all();
        }
        if self.wants_restart {
            self.restart();
        }
        result
    }

    fn assumptions(&self) -> Tuning {
        Tuning { switches: Default::default(), ..self.world.tuning }
    }

    /// The world as a restart would have it, with the objects that `at_load` picks.
    pub fn fresh_world(&self, at_load: impl Fn(usize) -> bool) -> World {
        World::new(&self.level, self.assumptions(), self.world.fixes, at_load)
    }

    /// The level as at load. Edits, overlays, fixes, corrected assumptions, the save point and
    /// finished bakes stay.
    fn restart(&mut self) {
        self.level.forget_setup(|_| true);
        let fresh = Self::start(
            self.level.clone(),
            self.assumptions(),
            self.world.fixes,
            self.log.sequel(),
        );
        self.replace_with(Self {
            view: self.view.clone(),
            bakes: self.bakes.finished(),
            save_point: self.save_point,
            ..fresh
        });
    }

    pub fn say(&mut self, tone: Tone, text: impl Into<String>) {
        self.log.say(tone, text.into());
    }

    pub fn say_once(&mut self, tone: Tone, text: String) {
        if self.is_new_topic(text.clone()) {
            self.say(tone, text);
        }
    }

    fn is_new_topic(&mut self, topic: String) -> bool {
        self.log.is_new_topic(topic)
    }

    pub fn print(&mut self, text: impl Into<String>) {
        self.say(Tone::Output, text);
    }
}

/// UN-4: a test for the objects that some `obj_create` names.
pub fn waits_for_script(program: &Program) -> impl Fn(&ObjectEntry) -> bool + use<> {
    let calls = program.uses().filter(|(_, used)| &*used.name == "obj_create");
    let named: Vec<_> = calls.filter_map(|(_, used)| literal_range(&used.arguments)).collect();
    move |entry| entry.script_id.is_some_and(|id| named.iter().any(|ids| ids.contains(&id.into())))
}

/// The ids of a call such as `obj_create 3 7`, if they are written out.
pub fn literal_range(arguments: &[Option<Value>]) -> Option<std::ops::RangeInclusive<i32>> {
    let id = |argument: &Option<Value>| Some(argument.as_ref()?.number().ok()? as i32);
    Some(commands::id_range(id(arguments.first()?)?, id(arguments.get(1).or(arguments.first())?)?))
}
