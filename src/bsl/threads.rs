//! The running scripts: their globals, threads and timers, and whose turn it is.

use std::{collections::BTreeMap, sync::Arc};

use super::{Function, Host, Program, Value, interpreter::Pause};

/// Threads and timers together.
pub const THREAD_LIMIT: usize = 1024;
/// The instructions that all threads together may run in one tick.
pub const WORK_LIMIT: u32 = 200_000;

/// The calls and values that all waiting threads may hold. Every snapshot copies them.
const HELD_LIMIT: usize = 32_768;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ThreadId(u64);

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
        program.errors.iter().for_each(|error| host.report(error.clone()));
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
        let (globals, threads, timers) = Default::default();
        let program = self.program.clone();
        std::mem::replace(
            self,
            Self { program, globals, threads, timers, started: 0, now: self.now, work_left: 0 },
        )
    }

    /// Starts a script function, which takes its first step in the next [`Self::run`].
    pub fn start(&mut self, name: &str, arguments: &[Value], delay: u32) -> Result<(), String> {
        let function = self.program.functions.get(name);
        let function = function
            .ok_or_else(|| super::unknown_name("function", name, self.program.functions.keys()))?;
        // A handler whose parameter is not text is simply not told who set it off.
        let call = Frame::new(function, arguments).or_else(|_| Frame::new(function, &[]))?;
        self.spawn(call, self.now.saturating_add(delay)).map(drop)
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
        for index in 0..self.timers.len() {
            let timer = &mut self.timers[index];
            if timer.due <= now {
                timer.due = now.saturating_add(timer.interval);
                timer.calls_left = timer.calls_left.map(|left| left - 1);
                let call = timer.call.clone();
                if let Err(message) = self.spawn(call, now) {
                    let timer = &mut self.timers[index];
                    timer.calls_left = Some(0);
                    host.report(
                        timer
                            .call
                            .function
                            .problem(timer.call.function.code[0].span.clone(), message),
                    );
                }
            }
        }
        self.timers.retain(|timer| timer.calls_left != Some(0));
        self.run_from(0, host);
    }

    fn run_from(&mut self, first: usize, host: &mut impl Host) {
        self.work_left = WORK_LIMIT;
        let existing = self.threads.len();
        let mut index = first;
        while let Some(thread) = self.threads.get_mut(index) {
            if thread.wakes_at > self.now {
                index += 1;
                continue;
            }
            // Once a runaway has used up the tick's work, those that were merely waiting for their
            // turn keep it for the next.
            if self.work_left == 0 && index < existing {
                index += 1;
                continue;
            }
            let mut frames = std::mem::take(&mut thread.frames);
            let mut pause = self.interpret(&mut frames, host);
            if pause != Pause::Ended
                && let Some(frame) = frames.last()
                && frames.iter().map(Frame::size).sum::<usize>() > HELD_LIMIT / self.count().max(1)
            {
                let message = format!(
                    "stopped: waiting threads share a limit of {HELD_LIMIT} calls and values, and this one is over its share"
                );
                host.report(
                    frame
                        .function
                        .problem(frame.function.span.start..frame.function.span.start, message),
                );
                pause = Pause::Ended;
            }
            let (ticks, blocked) = match pause {
                Pause::Ended => (0, false),
                Pause::Sleep(ticks) => (ticks, false),
                Pause::Blocked => (1, true),
            };
            if pause == Pause::Ended && index >= existing {
                self.threads.remove(index);
                continue;
            }
            let thread = &mut self.threads[index];
            (thread.wakes_at, thread.blocked) = (self.now.saturating_add(ticks), blocked);
            if pause != Pause::Ended {
                thread.frames = frames;
            }
            index += 1;
        }
        self.threads.retain(|thread| !thread.frames.is_empty());
    }

    pub(super) fn has_room(&self) -> Result<(), String> {
        if self.threads.len() + self.timers.len() < THREAD_LIMIT {
            return Ok(());
        }
        Err(format!(
            "the limit of {THREAD_LIMIT} script threads is reached, so this one is not started"
        ))
    }

    pub(super) fn spawn(&mut self, call: Frame, at: u32) -> Result<ThreadId, String> {
        self.has_room().map(|()| self.add_thread(call, at))
    }

    fn add_thread(&mut self, call: Frame, wakes_at: u32) -> ThreadId {
        self.started += 1;
        self.threads.push(Thread {
            id: ThreadId(self.started),
            frames: vec![call],
            wakes_at,
            blocked: false,
        });
        ThreadId(self.started)
    }

    pub fn stop_all(&mut self) {
        (self.threads, self.timers) = Default::default();
    }

    pub fn count(&self) -> usize {
        self.threads.len() + self.timers.len()
    }

    /// `None` once it has ended; otherwise whether a built-in, rather than `sleep`, holds it up.
    pub fn is_blocked(&self, id: ThreadId) -> Option<bool> {
        self.threads.iter().find(|thread| thread.id == id).map(|thread| thread.blocked)
    }
}
