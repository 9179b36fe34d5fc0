//! A reason's three parts, and how several are joined into one answer.

use crate::sim::fixes::{Fix, Fixes};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// One of Oni's faults, with the fix that changes it.
    Engine(Fix),
    /// How Oni works, which no fix changes.
    Rule,
    Data,
    /// A command or a variable.
    Order,
}

pub struct Reason {
    /// A sentence without its subject or its full stop.
    pub what: String,
    pub agent: Option<String>,
    pub fault: Option<Fault>,
    /// Whole sentences.
    pub repair: Option<String>,
}

impl Reason {
    pub fn new(what: impl Into<String>) -> Self {
        Self { what: what.into(), agent: None, fault: None, repair: None }
    }

    pub fn fault(self, fault: Fault) -> Self {
        Self { fault: Some(fault), ..self }
    }

    pub fn engine(self, fix: Fix) -> Self {
        self.fault(Fault::Engine(fix))
    }

    pub fn data(self, repair: impl Into<String>) -> Self {
        self.fault(Fault::Data).repair(repair)
    }

    /// `undo` is the line that takes the order back.
    pub fn ordered(self, undo: &str) -> Self {
        self.fault(Fault::Order).repair(format!("{undo} changes this."))
    }

    pub fn repair(self, repair: impl Into<String>) -> Self {
        self.maybe_repair(Some(repair.into()))
    }

    /// In addition to any that it has.
    pub fn maybe_repair(self, repair: Option<String>) -> Self {
        let both = [self.repair, repair].into_iter().flatten().reduce(|a, b| format!("{a} {b}"));
        Self { repair: both, ..self }
    }

    pub fn after(self, start: &str) -> Self {
        Self { what: format!("{start}{}", self.what), ..self }
    }

    /// The sentence starts with these words, and the body is their object.
    pub fn done_by(self, agent: String) -> Self {
        Self { agent: Some(agent), ..self }
    }
}

pub struct Story {
    name: String,
    fixes: Fixes,
    sentences: Vec<String>,
    last_fault: Option<Fault>,
}

impl Story {
    pub fn new(name: String, fixes: Fixes) -> Self {
        Self { name, fixes, sentences: Vec::new(), last_fault: None }
    }

    pub fn tell(&mut self, reason: Reason) {
        self.add("", reason);
    }

    pub fn tell_earlier(&mut self, reason: Reason) {
        self.add("Before that, ", reason);
    }

    pub fn tell_all(&mut self, reasons: impl IntoIterator<Item = Reason>) {
        reasons.into_iter().for_each(|reason| self.tell(reason));
    }

    pub fn is_empty(&self) -> bool {
        self.sentences.is_empty()
    }

    pub fn finish(self) -> String {
        self.sentences.join(" ")
    }

    fn add(&mut self, lead: &str, Reason { what, agent, fault, repair }: Reason) {
        let sentence = match (agent, self.is_empty(), lead) {
            (Some(agent), true, _) => format!("{agent} {} {what}.", self.name),
            (Some(agent), false, "") => format!("Also, {agent} it {what}."),
            (Some(agent), false, _) => format!("{lead}{agent} it {what}."),
            (None, true, _) => format!("{} {what}.", self.name),
            (None, false, "") => format!("It {what}."),
            (None, false, _) => format!("{lead}it {what}."),
        };
        self.sentences.push(sentence);
        if let Some(verdict) = fault.map(|fault| self.verdict(fault)) {
            // One verdict stands for what follows, until there is another.
            self.sentences.extend((self.last_fault != fault).then_some(verdict));
            self.last_fault = fault;
        }
        self.sentences.extend(repair);
    }

    fn verdict(&self, fault: Fault) -> String {
        match fault {
            Fault::Engine(fix) if self.fixes.has(fix) => {
                format!("This is a known fault of the engine, and `fix_{fix}` is on now.")
            }
            Fault::Engine(fix) => {
                format!("This is a known fault of the engine; `fix_{fix} = 1` changes it.")
            }
            Fault::Rule => "That is how the engine works, and no fix changes it.".into(),
            Fault::Data => "That is the level's data, not a fault of the engine.".into(),
            Fault::Order => "A script or the console did that, not the engine.".into(),
        }
    }
}
