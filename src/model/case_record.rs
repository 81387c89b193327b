//! The result of one case.

use std::time::Duration;

use super::evidence::Clip;
use super::message::Message;
use super::{Case, Credit, Evidence, Given, Verdict};

#[derive(Clone, Debug)]
pub struct CaseRecord {
    pub name: String,
    pub sample: bool,
    pub verdict: Verdict,
    pub credit: Option<Credit>,
    /// `None` if the program did not run.
    pub usage: Option<Usage>,
    /// Why it failed, or what the checker said.
    pub message: Option<Message>,
    /// All that the checker said, where `message` lacks some of it. Not safe to print.
    pub remarks: Option<String>,
    /// In place of `message` for a student, where that is meant for staff.
    pub student_message: Option<String>,
    /// The likely cause, where there is evidence of one.
    pub hint: Option<Message>,
    /// The first run failed in a way that the machine could explain; this is the result of a second.
    pub rerun: bool,
    pub evidence: Option<Box<Evidence>>,
    /// Kept whatever the verdict, if the user asks for it.
    pub stderr: Option<Box<Clip>>,
    /// What the result log keeps of the evidence: the diff and stderr, as text.
    pub outputs: String,
    pub given: Option<Box<Given>>,
    /// The kinds to ignore that would together pass its output, and each mode that would.
    pub forgiven_by: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
}

impl CaseRecord {
    pub fn unrun(case: &Case, verdict: Verdict, message: Option<Message>) -> Self {
        Self { given: case.given(), ..Self::named(&case.name, case.sample, verdict, message) }
    }

    /// Without what a checker says only to staff.
    pub fn for_student(&self) -> Self {
        match &self.student_message {
            Some(text) => Self {
                message: (!text.is_empty()).then(|| Message::text(text)),
                remarks: None,
                ..self.clone()
            },
            None => self.clone(),
        }
    }

    pub fn named(name: &str, sample: bool, verdict: Verdict, message: Option<Message>) -> Self {
        Self {
            name: name.to_owned(),
            sample,
            verdict,
            credit: None,
            usage: None,
            message,
            remarks: None,
            student_message: None,
            hint: None,
            rerun: false,
            evidence: None,
            stderr: None,
            outputs: String::new(),
            given: None,
            forgiven_by: Vec::new(),
        }
    }
}

impl Usage {
    /// The largest of each figure over the `cases` that ran.
    pub fn peak<'a>(cases: impl IntoIterator<Item = &'a CaseRecord>) -> Option<Self> {
        cases.into_iter().filter_map(|case| case.usage).reduce(|a, b| Self {
            cpu: a.cpu.max(b.cpu),
            wall: a.wall.max(b.wall),
            memory: a.memory.max(b.memory),
        })
    }
}
