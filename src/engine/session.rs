//! What every use of the engine is given by its front end.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::model::{
    Builtins, CaseRecord, Comparison, Error, Event, Evidence, Message, Stage, Words,
};
use crate::system::process::Cancel;

#[derive(Clone)]
pub struct Session {
    /// Called from any thread.
    pub listener: Arc<dyn Fn(Event) + Send + Sync>,
    pub cancel: Cancel,
    pub builtins: Builtins,
    pub log_text: LogText,
    /// How many ids have been given out.
    pub ids: Arc<AtomicUsize>,
}

/// Beside its data, the result log keeps text, and the engine has no words of its own.
#[derive(Clone, Copy)]
pub struct LogText {
    pub sentence: Words,
    /// The start of an input, and its drawing as SVG.
    pub input: fn(&Evidence) -> (String, Option<String>),
    /// The diff and the end of stderr.
    pub outputs: fn(Comparison, &CaseRecord, &Evidence) -> String,
}

/// Ends its stage when it is dropped.
pub struct OpenStage<'a>(&'a Session, Stage);

impl Session {
    pub fn tell(&self, event: Event) {
        (self.listener)(event);
    }

    pub fn note(&self, message: Message) {
        self.tell(Event::Note { message });
    }

    pub fn warn(&self, message: Message) {
        self.tell(Event::Warning { message });
    }

    pub fn stage(&self, stage: Stage, cases: Option<usize>) -> OpenStage<'_> {
        self.tell(Event::StageStarted { stage, cases });
        OpenStage(self, stage)
    }

    pub fn new_id(&self) -> usize {
        self.ids.fetch_add(1, Relaxed) + 1
    }

    pub fn unless_interrupted(&self) -> Result<(), Error> {
        if self.cancel.is_set() { Err(Error::interrupted()) } else { Ok(()) }
    }

    /// One that can be cancelled without cancelling this one.
    pub fn child(&self) -> Self {
        Self { cancel: self.cancel.child(), ..self.clone() }
    }
}

impl Drop for OpenStage<'_> {
    fn drop(&mut self) {
        self.0.tell(Event::StageFinished { stage: self.1 });
    }
}
