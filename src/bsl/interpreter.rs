//! Runs one thread until it ends or waits.

use std::{cmp::Ordering, sync::Arc};

use super::{
    Diagnostic, Function, Host, Origin, Reply, Scripts, Type, Value,
    code::{Op, Operator},
    not_a_function, not_a_variable,
    threads::{Frame, Timer, WORK_LIMIT},
    unknown_name,
};

/// How deep functions may call each other.
const DEPTH_LIMIT: usize = 64;
/// The steps that an error counts for, since finding a name to suggest takes that long.
const COST_OF_AN_ERROR: u32 = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum Pause {
    Ended,
    Sleep(u32),
    /// With the words of a stall, if it is one.
    Blocked(Option<String>),
}

enum Flow {
    Next,
    Enter(Frame),
    Leave(Value),
    Pause(Pause),
}

impl Scripts {
    /// A statement that fails is reported and skipped. Only a runaway ends its thread.
    pub(super) fn interpret(&mut self, frames: &mut Vec<Frame>, host: &mut impl Host) -> Pause {
        loop {
            let depth = frames.len();
            let Some(frame) = frames.last_mut() else { return Pause::Ended };
            let function = frame.function.clone();
            let Some(instruction) = function.code.get(frame.next) else {
                leave(frames, function.returns.zero());
                continue;
            };
            let report = |host: &mut dyn Host, message| {
                host.report(function.problem(instruction.span.clone(), message))
            };
            if self.work_left == 0 {
                report(
                    host,
                    format!(
                        "stopped: scripts reached the limit of {WORK_LIMIT} steps in one tick; a loop needs a `sleep`"
                    ),
                );
                return Pause::Ended;
            }
            self.work_left -= 1;
            frame.next += 1;
            match self.execute(&instruction.op, frame, host) {
                Ok(Flow::Next) => {}
                Ok(Flow::Enter(_)) if depth == DEPTH_LIMIT => {
                    report(
                        host,
                        format!(
                            "stopped: calls reached the limit of {DEPTH_LIMIT} deep; is this recursion endless?"
                        ),
                    );
                    return Pause::Ended;
                }
                Ok(Flow::Enter(callee)) => frames.push(callee),
                Ok(Flow::Leave(value)) => leave(frames, value),
                Ok(Flow::Pause(pause)) => return pause,
                Err(message) => {
                    report(host, message);
                    self.work_left = self.work_left.saturating_sub(COST_OF_AN_ERROR);
                    frame.next = instruction.recovery;
                    frame.stack.clear();
                }
            }
        }
    }

    fn execute(
        &mut self,
        op: &Op,
        frame: &mut Frame,
        host: &mut impl Host,
    ) -> Result<Flow, String> {
        let origin = frame.function.source.origin;
        match op {
            Op::Push(value) => frame.stack.push(value.clone()),
            Op::Pop => {
                // The console shows what a function gives.
                let value = frame.pop();
                if origin == Origin::Console && value != Value::Void {
                    host.print(value.with_type());
                }
            }
            Op::Local(slot) => frame.stack.push(frame.locals[*slot].clone()),
            Op::SetLocal(slot) => {
                let value = frame.pop();
                frame.locals[*slot] =
                    self.convert(value, frame.function.locals[*slot], origin, host)?;
            }
            Op::Word(word) => {
                let value = self.variable(word, host);
                frame.stack.push(value.unwrap_or_else(|| Value::Text(word.clone())));
            }
            Op::SetGlobal(name) => self.assign(name, frame.pop(), origin, host)?,
            Op::Call { name, arguments } => return self.call(name, *arguments, frame, host),
            Op::Fork { call, arguments } => {
                let call = Frame::with_stack(call, frame.pop_many(*arguments));
                self.spawn(call, self.now)?;
            }
            Op::Schedule { call, arguments } => self.schedule(call, *arguments, frame)?,
            Op::Not => {
                let value = self.convert(frame.pop(), Type::Bool, origin, host)?;
                frame.stack.push(Value::Bool(value == Value::Bool(false)));
            }
            Op::Binary(operator) => {
                let right = frame.pop();
                let left = frame.pop();
                let result = apply(*operator, &left, &right);
                let result =
                    result.map_err(|cause| self.explain(cause, [&left, &right], origin, host))?;
                frame.stack.push(result);
            }
            Op::Jump(target) => frame.next = *target,
            Op::JumpUnless(target) => {
                if self.convert(frame.pop(), Type::Bool, origin, host)? == Value::Bool(false) {
                    frame.next = *target;
                }
            }
            Op::Return => {
                let returns = frame.function.returns;
                return Ok(Flow::Leave(match frame.pop() {
                    Value::Void => returns.zero(),
                    value => self.convert(value, returns, origin, host)?,
                }));
            }
        }
        Ok(Flow::Next)
    }

    fn schedule(
        &mut self,
        call: &Arc<Function>,
        arguments: usize,
        frame: &mut Frame,
    ) -> Result<(), String> {
        let interval = ticks(&frame.pop())?.max(1);
        let count = frame.pop().number()?;
        let delay = ticks(&frame.pop())?;
        let call = Frame::with_stack(call, frame.pop_many(arguments));
        let first = self.now.saturating_add(delay);
        self.spawn(call.clone(), first)?;
        let calls_left = (count >= 1.0).then(|| count as u32 - 1);
        if calls_left != Some(0) {
            let due = first.saturating_add(interval);
            self.timers.push(Timer { call, due, calls_left, interval });
        }
        Ok(())
    }

    fn variable(&self, name: &str, host: &mut impl Host) -> Option<Value> {
        self.globals.get(name).cloned().or_else(|| host.get(name))
    }

    fn assign(
        &mut self,
        name: &Arc<str>,
        value: Value,
        origin: Origin,
        host: &mut impl Host,
    ) -> Result<(), String> {
        if let Some(&kind) = self.program.globals.get(name) {
            let value = self.convert(value, kind, origin, host)?;
            self.globals.insert(name.clone(), value);
            return Ok(());
        }
        if self.program.functions.contains_key(name) || host.has_function(name) {
            return Err(not_a_variable(name, Some(value)));
        }
        host.set(name, value, origin)
            .unwrap_or_else(|| Err(self.unknown("variable", name, origin, host)))
    }

    fn call(
        &mut self,
        name: &str,
        count: usize,
        frame: &mut Frame,
        host: &mut impl Host,
    ) -> Result<Flow, String> {
        let origin = frame.function.source.origin;
        let arguments = frame.pop_many(count);
        if let Some(function) = self.program.functions.get(name) {
            return Frame::new(function, &arguments).map(Flow::Enter);
        }
        if name == "sleep" {
            let [duration, ..] = &arguments[..] else {
                return Err("`sleep` takes one number of ticks".into());
            };
            frame.stack.push(Value::Void);
            return Ok(match ticks(duration)? {
                0 => Flow::Next,
                ticks => Flow::Pause(Pause::Sleep(ticks)),
            });
        }
        match host.call(name, &arguments, origin).transpose()? {
            Some(Reply::Value(value)) => frame.stack.push(value),
            Some(Reply::Wait) => return Ok(frame.block(arguments, None)),
            Some(Reply::Stall(words)) => return Ok(frame.block(arguments, Some(words))),
            None => match self.variable(name, host) {
                Some(value) if count == 0 => frame.stack.push(value),
                Some(_) => return Err(not_a_function(name, arguments.into_iter().next())),
                None => return Err(self.unknown("name", name, origin, host)),
            },
        }
        Ok(Flow::Next)
    }

    fn convert(
        &mut self,
        value: Value,
        to: Type,
        origin: Origin,
        host: &impl Host,
    ) -> Result<Value, String> {
        value.convert(to).map_err(|cause| self.explain(cause, [&value], origin, host))
    }

    /// A word that is no variable becomes text, so a misspelt variable first shows as text where a
    /// number is wanted.
    fn explain<const N: usize>(
        &mut self,
        cause: String,
        values: [&Value; N],
        origin: Origin,
        host: &impl Host,
    ) -> String {
        let is_garbled = |value: &&Value| value.to_string().contains(char::REPLACEMENT_CHARACTER);
        if values.iter().all(is_garbled) {
            return cause;
        }
        match values.into_iter().find(|value| value.kind() == Type::String) {
            Some(Value::Text(word)) if self.program.globals.contains_key(word) => {
                format!("a number is needed here: \"{word}\" is text; the variable has no quotes")
            }
            Some(word) => format!(
                "a number is needed here: {}",
                self.unknown("variable", &word.to_string(), origin, host)
            ),
            None => cause,
        }
    }

    /// Scripts get only so many suggestions. A console line gets one however many they have had.
    fn unknown(
        &mut self,
        what: &'static str,
        name: &str,
        origin: Origin,
        host: &impl Host,
    ) -> String {
        let built_in = std::iter::once_with(|| -> Vec<&str> { host.names() }).flatten();
        let known =
            self.program.names().chain(built_in).chain(["sleep", "fork", "schedule", "return"]);
        match origin {
            Origin::Script => self.speller.unknown(what, name, known),
            Origin::Console => unknown_name(what, name, known),
        }
    }
}

impl Frame {
    /// Leaves the call that it has just made to be made again.
    fn block(&mut self, arguments: Vec<Value>, stall: Option<String>) -> Flow {
        self.stack.extend(arguments);
        self.next -= 1;
        Flow::Pause(Pause::Blocked(stall))
    }

    /// Goes on as if the call that holds it up had returned.
    pub(super) fn skip_call(&mut self) {
        if let Some(Op::Call { arguments, .. }) = self.function.code.get(self.next).map(|it| &it.op)
        {
            self.pop_many(*arguments);
            self.stack.push(Value::Void);
            self.next += 1;
        }
    }

    /// Some words about the instruction that it is at.
    pub(super) fn remark(&self, words: String) -> Diagnostic {
        let at = self.function.code.get(self.next).map(|instruction| instruction.span.clone());
        self.function.problem(at.unwrap_or_default(), words)
    }

    fn pop(&mut self) -> Value {
        self.stack.pop().unwrap_or_default()
    }

    fn pop_many(&mut self, count: usize) -> Vec<Value> {
        self.stack.split_off(self.stack.len().saturating_sub(count))
    }
}

fn leave(frames: &mut Vec<Frame>, result: Value) {
    frames.pop();
    if let Some(caller) = frames.last_mut() {
        caller.stack.push(result);
    }
}

fn apply(operator: Operator, left: &Value, right: &Value) -> Result<Value, String> {
    let ordered =
        |test: fn(Ordering) -> bool| Ok(Value::Bool(left.compare(right)?.is_some_and(test)));
    match operator {
        Operator::Or => Ok(Value::Bool(left.is_true()? | right.is_true()?)),
        Operator::And => Ok(Value::Bool(left.is_true()? & right.is_true()?)),
        Operator::Equal => ordered(Ordering::is_eq),
        Operator::NotEqual => ordered(Ordering::is_ne),
        Operator::Less => ordered(Ordering::is_lt),
        Operator::Greater => ordered(Ordering::is_gt),
        Operator::AtMost => ordered(Ordering::is_le),
        Operator::AtLeast => ordered(Ordering::is_ge),
        Operator::Add => left.add(right, false),
        Operator::Subtract => left.add(right, true),
    }
}

/// A duration, which may be written `f60`.
pub fn ticks(value: &Value) -> Result<u32, String> {
    let number = match value {
        Value::Text(text) => {
            text.strip_prefix('f').and_then(Value::literal).as_ref().unwrap_or(value).number()
        }
        _ => value.number(),
    }?;
    if number >= 0.0 { Ok(number as u32) } else { Err(format!("{value} is not a number of ticks")) }
}
