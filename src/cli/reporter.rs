//! Where what a session says goes, and what is told of it when it ends.

use std::collections::BTreeSet;

use serde::Serialize;

use super::{Job, PlayOptions, Stop, print, tell, trace::Trace};
use crate::{
    game::{message::Message, state::State},
    session::{Observer, Session},
};

/// In bytes. It is all held until the end.
const OUTPUT_LIMIT: usize = 64 << 20;

/// The JSON of one run.
#[derive(Serialize)]
pub struct Outcome {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub passed: bool,
    pub expectations_met: u32,
    pub expectations_failed: u32,
    #[serde(flatten)]
    pub state: State,
    output: Vec<String>,
}

/// Sends what a session says to the right stream, and its ticks to the trace.
pub struct Reporter {
    /// With `--json`, output is kept for the document.
    output: Option<Vec<String>>,
    output_bytes: usize,
    trace: Option<Trace>,
    /// Many runs of one level would repeat its notes.
    told: BTreeSet<String>,
    told_earlier: BTreeSet<String>,
    error: Option<Stop>,
}

impl Reporter {
    pub fn new(options: &PlayOptions) -> Self {
        Self {
            output: options.level.json.then(Vec::new),
            output_bytes: 0,
            trace: None,
            told: BTreeSet::new(),
            told_earlier: BTreeSet::new(),
            error: None,
        }
    }

    /// Before each session's first line.
    pub fn begin(&mut self, options: &PlayOptions, session: &Session) -> Result<(), Stop> {
        if let (None, Some(path)) = (&self.trace, &options.trace) {
            self.trace = Some(Trace::begin(path, session, session.is_attended())?);
        }
        Ok(())
    }

    /// After the last session.
    pub fn end(self) -> Result<(), Stop> {
        self.trace.map_or(Ok(()), Trace::commit)
    }

    /// Runs a session until its queue is empty.
    pub fn drive(&mut self, session: &mut Session) -> Result<(), Stop> {
        session.run_until_idle(self);
        self.error.take().map_or(Ok(()), Err)
    }

    pub fn finish(&mut self, session: &mut Session, job: &Job) -> Result<Outcome, Stop> {
        let passed = session.conclude();
        self.drive(session)?;
        self.trace.iter().try_for_each(|trace| trace.check_against(session))?;
        self.told_earlier.append(&mut self.told);
        let tally = session.tally();
        Ok(Outcome {
            file: job.file.as_ref().map(|file| file.path.display().to_string()),
            passed,
            expectations_met: tally.expectations_met,
            expectations_failed: tally.expectations_failed,
            state: session.state(),
            output: self.output.as_mut().map(std::mem::take).unwrap_or_default(),
        })
    }

    fn print(&mut self, message: Message) -> Result<(), Stop> {
        let Some(output) = &mut self.output else { return Ok(print(message)?) };
        self.output_bytes += message.text.len() + size_of::<String>();
        output.push(message.text);
        if self.output_bytes > OUTPUT_LIMIT {
            let limit = OUTPUT_LIMIT >> 20;
            return Err(Stop::Other(format!(
                "the output has passed the limit of {limit} MB for --json"
            )));
        }
        Ok(())
    }

    fn tell(&mut self, message: Message) {
        if message.is_remark() {
            if self.told_earlier.contains(&message.text) {
                return;
            }
            self.told.insert(message.text.clone());
        }
        tell(message);
    }
}

impl Observer for Reporter {
    fn hear(&mut self, message: Message) {
        if !message.is_output() {
            return self.tell(message);
        }
        if let Err(error) = self.print(message) {
            self.error.get_or_insert(error);
        }
    }

    fn wants_more(&mut self) -> bool {
        self.error.is_none()
    }

    fn ticked(&mut self, session: &Session) {
        if let Some(trace) = self.trace.as_mut().filter(|_| self.error.is_none()) {
            self.error = trace.add(&session.state()).err();
        }
    }
}
