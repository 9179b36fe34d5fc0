//! A level in play: the world, its props, script threads and camera. Cloning a [`Game`] is a
//! complete snapshot, and it changes only by [`Game::step`] and [`Game::run`].

mod aim;
pub mod bake;
pub mod camera;

pub mod commands;
pub mod describe;
mod editing;
pub mod events;
pub mod forecast;
mod host;
pub mod message;
#[cfg(feature = "props")]
mod prop_world;
pub mod script_faults;
pub mod state;
pub mod table;
mod unsimulated;
pub mod variables;
pub mod view;
pub mod why;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

#[allow(unused_imports)]
pub use self::host::only_reads;
pub use self::host::{is_function, is_ours, names, status, variable_type};
use self::{
    bake::Bakes,
    camera::Shot,
    message::{Message, Tone},
    view::{Looks, View},
    why::History,
};
use crate::{
    bsl::{Function, Program, Scripts, ThreadId, Value},
    level::{Level, objects::ObjectEntry},
    props::PropWorld,
    sim::{Event, Input, Keys, World, fixes::Fixes, tuning::Tuning},
};

/// Of those that nobody has taken yet.
const MESSAGE_LIMIT: usize = 10_000;
/// In bytes.
const LONGEST_MESSAGE: usize = 8192;

#[derive(Clone)]
pub struct Game {
    level: Arc<Level>,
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
    /// What has been printed since the owner last emptied this.
    pub messages: Vec<Message>,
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
    said: Arc<BTreeSet<String>>,
    /// These two wait until the scripts have had their turn.
    wants_restart: bool,
    wants_silence: bool,
}

impl Game {
    pub fn new(level: Arc<Level>, program: Arc<Program>) -> Self {
        Self::with_settings(level, program, Tuning::default(), Fixes::default())
    }

    fn with_settings(
        level: Arc<Level>,
        program: Arc<Program>,
        tuning: Tuning,
        fixes: Fixes,
    ) -> Self {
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
            messages: Vec::new(),
            history: History::default(),
            allowed_keys: Keys::all(),
            input_enabled: true,
            in_cutscene: false,
            save_point: 0,
            inert: BTreeMap::new(),
            queued_calls: Vec::new(),
            countdown: None,
            said: Arc::default(),
            wants_restart: false,
            wants_silence: false,
        };
        let unscripted = game.world.objects.iter().filter(|object| object.created).count();
        if unscripted > 0 {
            game.say(
                Tone::Note,
                format!(
                    "{unscripted} objects that no `obj_create` names are created at load (UN-4)"
                ),
            );
        }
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
        std::mem::take(&mut self.messages)
    }

    /// Replaces the scripts. Running threads end, and globals start afresh.
    pub fn load_scripts(&mut self, program: Arc<Program>) {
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
            self.restart(self.level.clone(), self.scripts.program.clone());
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

    /// The level as at load. Overlays, fixes, corrected assumptions and finished bakes stay.
    fn restart(&mut self, level: Arc<Level>, program: Arc<Program>) {
        let fresh = Self::with_settings(level, program, self.assumptions(), self.world.fixes);
        *self = Self {
            view: self.view.clone(),
            bakes: self.bakes.finished(),
            messages: std::mem::take(&mut self.messages),
            said: self.said.clone(),
            ..fresh
        };
    }

    pub fn say(&mut self, tone: Tone, text: impl Into<String>) {
        let mut text = text.into();
        if text.len() > LONGEST_MESSAGE {
            text.replace_range(text.floor_char_boundary(LONGEST_MESSAGE).., "...");
        }
        if self.messages.len() == MESSAGE_LIMIT {
            let text =
                format!("over {MESSAGE_LIMIT} messages came at once, and the rest are left out");
            self.messages.push(Message { tone: Tone::Warning, text });
        }
        // Failures are counted, so one must always get through.
        let is_first_failure =
            tone == Tone::Failure && self.messages.last().is_none_or(|last| last.tone != tone);
        if self.messages.len() < MESSAGE_LIMIT || is_first_failure {
            self.messages.push(Message { tone, text });
        }
    }

    pub fn say_once(&mut self, tone: Tone, text: String) {
        if self.is_new_topic(text.clone()) {
            self.say(tone, text);
        }
    }

    /// True only the first time that it is asked about a topic.
    fn is_new_topic(&mut self, mut topic: String) -> bool {
        /// So that a script that fails in a new way on every tick cannot fill the memory.
        const REMEMBERED: usize = 4096;
        topic.truncate(topic.floor_char_boundary(LONGEST_MESSAGE));
        self.said.len() < REMEMBERED
            && !self.said.contains(&topic)
            && Arc::make_mut(&mut self.said).insert(topic)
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
