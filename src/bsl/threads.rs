//! The running scripts: their globals, threads and timers, and whose turn it is.

use std::{collections::BTreeMap, sync::Arc};

use super::{Diagnostic, Function, Host, Program, Speller, Value, interpreter::Pause};

/// Threads and timers together.
pub const THREAD_LIMIT: usize = 1024;
/// The instructions that all threads together may run in one tick.
pub const WORK_LIMIT: u32 = 200_000;

/// The calls and values that all waiting threads may hold. Every snapshot copies them.
const HELD_LIMIT: usize = 32_768;

/// Numbers start again after a reset and go back with a rewind, so the function that the thread
/// began in is part of its id. A statement that is replayed gets the id that it had.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ThreadId {
    number: u64,
    function: u64,
}

#[derive(Clone, Debug)]
pub struct Frame {
    pub function: Arc<Function>,
    pub next: usize,
    pub locals: Vec<Value>,
    pub stack: Vec<Value>,
}

#[derive(Clone, Debug)]
pub struct Thread {
    id: ThreadId,
    pub frames: Vec<Frame>,
    wakes_at: u32,
    /// Held up by a built-in, not by `sleep`.
    blocked: bool,
    /// Where and why, if that is not going to end by itself.
    stall: Option<Arc<Diagnostic>>,
}

#[derive(Clone, Debug)]
pub struct Timer {
    pub call: Frame,
    pub due: u32,
    /// `None` repeats for ever.
    pub calls_left: Option<u32>,
    pub interval: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Scripts {
    pub program: Arc<Program>,
    pub(super) globals: BTreeMap<Arc<str>, Value>,
    threads: Vec<Thread>,
    pub(super) timers: Vec<Timer>,
    started: u64,
    pub(super) now: u32,
    pub(super) work_left: u32,
    pub(super) speller: Speller,
}

impl Thread {
    fn has_ended(&self) -> bool {
        self.frames.is_empty()
    }
}

impl Frame {
    /// Missing arguments are zero and extra ones are dropped, since level data passes a name to
    /// handlers that are written with and without a parameter.
    pub fn new(function: &Arc<Function>, arguments: &[Value]) -> Result<Self, String> {
        let passed = &arguments[..arguments.len().min(function.parameters)];
        let values = function.locals.iter().enumerate().map(|(slot, &kind)| {
            passed.get(slot).map_or(Ok(kind.zero()), |value| value.convert(kind))
        });
        Ok(Self {
            function: function.clone(),
            next: 0,
            locals: values.collect::<Result<_, _>>()?,
            stack: Vec::new(),
        })
    }

    fn size(&self) -> usize {
        1 + self.locals.len() + self.stack.len()
    }

    pub fn with_stack(function: &Arc<Function>, stack: Vec<Value>) -> Self {
        Self {
            function: function.clone(),
            next: 0,
            locals: function.locals.iter().map(|kind| kind.zero()).collect(),
            stack,
        }
    }
}

impl Scripts {
    /// Reports the program's errors and gives its globals their first values. `main` is not started.
    pub fn new(program: Arc<Program>, now: u32, host: &mut impl Host) -> Self {
        for error in &program.errors {
            host.report(error.clone());
        }
        let globals =
            program.globals.iter().map(|(name, kind)| (name.clone(), kind.zero())).collect();
        let mut scripts = Self { program: program.clone(), globals, now, ..Self::default() };
        for initialiser in &program.initialisers {
            scripts.run_now(initialiser, host);
        }
        scripts
    }

    /// Moves the running scripts out, so that their host can be borrowed while they run.
    pub fn take(&mut self) -> Self {
        let idle = Self {
            program: self.program.clone(),
            now: self.now,
            globals: BTreeMap::new(),
            threads: Vec::new(),
            timers: Vec::new(),
            started: 0,
            work_left: 0,
            speller: Speller::default(),
        };
        std::mem::replace(self, idle)
    }

    /// Starts a script function, which takes its first step in the next [`Self::run`].
    pub fn start(
        &mut self,
        name: &str,
        arguments: &[Value],
        delay: u32,
    ) -> Result<ThreadId, String> {
        let Some(function) = self.program.functions.get(name) else {
            return Err(self.speller.unknown("function", name, self.program.functions.keys()));
        };
        // A handler whose parameter is not text is simply not told who set it off.
        let call = Frame::new(function, arguments).or_else(|_| Frame::new(function, &[]))?;
        self.spawn(call, self.now.saturating_add(delay))
    }

    /// Runs a console statement, and what it forks, until they end or wait.
    pub fn run_now(&mut self, statement: &Arc<Function>, host: &mut impl Host) -> ThreadId {
        let first = self.threads.len();
        // The console works even when scripts have used up all the threads.
        let id = self.add_thread(Frame::with_stack(statement, Vec::new()), self.now);
        self.run_from(first, host);
        id
    }

    /// Gives every thread that is due its turn, oldest first.
    pub fn run(&mut self, now: u32, host: &mut impl Host) {
        self.now = now;
        self.fire_timers(host);
        self.run_from(0, host);
    }

    /// Gives a first turn to the threads that `start` starts, out of what is left of this tick's work.
    pub fn run_started<H: Host>(&mut self, host: &mut H, start: impl FnOnce(&mut Self, &mut H)) {
        let first = self.threads.len();
        start(self, host);
        self.take_turns(first, host);
    }

    fn fire_timers(&mut self, host: &mut impl Host) {
        for index in 0..self.timers.len() {
            let timer = &mut self.timers[index];
            if timer.due > self.now {
                continue;
            }
            timer.due = self.now.saturating_add(timer.interval);
            timer.calls_left = timer.calls_left.map(|left| left - 1);
            let call = timer.call.clone();
            if let Err(message) = self.spawn(call, self.now) {
                let timer = &mut self.timers[index];
                timer.calls_left = Some(0);
                let function = &timer.call.function;
                host.report(function.problem(function.code[0].span.clone(), message));
            }
        }
        self.timers.retain(|timer| timer.calls_left != Some(0));
    }

    fn run_from(&mut self, first: usize, host: &mut impl Host) {
        self.work_left = WORK_LIMIT;
        self.take_turns(first, host);
    }

    fn take_turns(&mut self, first: usize, host: &mut impl Host) {
        let existing = self.threads.len();
        let mut index = first;
        while let Some(thread) = self.threads.get(index) {
            let is_new = index >= existing;
            // Once a runaway has used up the tick's work, those that were merely waiting for their
            // turn keep it for the next.
            if thread.wakes_at <= self.now && (self.work_left > 0 || is_new) {
                self.give_turn(index, host);
            }
            // One that was forked in this tick and has ended makes room for the next at once.
            if is_new && self.threads[index].has_ended() {
                self.threads.remove(index);
            } else {
                index += 1;
            }
        }
        self.threads.retain(|thread| !thread.has_ended());
    }

    fn give_turn(&mut self, index: usize, host: &mut impl Host) {
        let mut frames = std::mem::take(&mut self.threads[index].frames);
        let pause = self.interpret(&mut frames, host);
        let (ticks, blocked, stall) = match pause {
            Pause::Ended => return,
            Pause::Sleep(ticks) => (ticks, false, None),
            Pause::Blocked(stall) => (1, true, stall),
        };
        let held: usize = frames.iter().map(Frame::size).sum();
        if held > HELD_LIMIT / self.count()
            && let Some(Frame { function, .. }) = frames.last()
        {
            let message = format!(
                "stopped: waiting threads share a limit of {HELD_LIMIT} calls and values, and this one is over its share"
            );
            let start = function.span.start;
            host.report(function.problem(start..start, message));
            return;
        }
        let thread = &mut self.threads[index];
        let stall = stall.zip(frames.last()).map(|(words, frame)| frame.remark(words));
        if stall.as_ref().map(|it| &it.span) != thread.stall.as_ref().map(|it| &it.span) {
            thread.stall = stall.inspect(|stall| host.report_stall(stall)).map(Arc::new);
        }
        thread.frames = frames;
        thread.wakes_at = self.now.saturating_add(ticks);
        thread.blocked = blocked;
    }

    fn has_room(&self) -> Result<(), String> {
        if self.count() < THREAD_LIMIT {
            return Ok(());
        }
        Err(format!(
            "the limit of {THREAD_LIMIT} script threads is reached, so this one is not started"
        ))
    }

    pub(super) fn spawn(&mut self, call: Frame, at: u32) -> Result<ThreadId, String> {
        self.has_room()?;
        Ok(self.add_thread(call, at))
    }

    fn add_thread(&mut self, call: Frame, wakes_at: u32) -> ThreadId {
        self.started += 1;
        let id = ThreadId { number: self.started, function: call.function.serial };
        self.threads.push(Thread { id, frames: vec![call], wakes_at, blocked: false, stall: None });
        id
    }

    pub fn stop_all(&mut self) {
        self.threads.clear();
        self.timers.clear();
    }

    /// Each call that is holding a thread up: where it is, and the stall's words or its own text.
    pub fn waits(&self) -> impl Iterator<Item = Diagnostic> {
        self.threads.iter().filter(|thread| thread.blocked).filter_map(|thread| {
            let plain = thread.frames.last()?.remark(String::new());
            let call = plain.source.text.get(plain.span.clone()).unwrap_or_default();
            let words =
                || Diagnostic { message: format!("waits in `{}`", call.trim()), ..plain.clone() };
            Some(thread.stall.as_deref().cloned().unwrap_or_else(words))
        })
    }

    /// Lets each thread go on whose stall has these words, and returns where they were.
    pub fn skip_stalls(&mut self, words: &str) -> Vec<Arc<Diagnostic>> {
        let skip = |thread: &mut Thread| {
            let stall = thread.stall.take_if(|stall| stall.message.contains(words))?;
            thread.frames.last_mut()?.skip_call();
            thread.blocked = false;
            Some(stall)
        };
        self.threads.iter_mut().filter_map(skip).collect()
    }

    pub fn count(&self) -> usize {
        self.threads.len() + self.timers.len()
    }

    /// `None` once it has ended; otherwise whether a built-in, rather than `sleep`, holds it up.
    pub fn is_blocked(&self, id: ThreadId) -> Option<bool> {
        self.threads.iter().find(|thread| thread.id == id).map(|thread| thread.blocked)
    }
}
