//! How a command ends. A submission's own failure is a verdict, and never an error.

use std::io;

use super::message::{Message, reason};
use super::record::BuildRecord;
use super::verdict::Verdict;

/// Of two, the greater stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed,
    Failed,
    BadInput,
    CouldNotJudge,
    Interrupted,
}

impl Status {
    /// Of a command that has only this verdict to report.
    pub fn of(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted => Self::Passed,
            Verdict::JudgeError => Self::CouldNotJudge,
            _ => Self::Failed,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Error {
    pub status: Status,
    pub message: Message,
    /// The programs whose failure to build it is about, by name.
    pub unbuilt: Vec<(String, BuildRecord)>,
}

impl Error {
    pub fn new(status: Status, message: Message) -> Self {
        Self { status, message, unbuilt: Vec::new() }
    }

    /// The machine lacks something, or has failed.
    pub fn unavailable(message: Message) -> Self {
        Self::new(Status::CouldNotJudge, message)
    }

    /// `what` is the step that failed.
    pub fn io(what: Message, error: io::Error) -> Self {
        Self::unavailable(message!("could-not", what, reason = reason(&error)))
    }

    pub fn interrupted() -> Self {
        Self::new(Status::Interrupted, message!("interrupted"))
    }

    pub fn is_interruption(&self) -> bool {
        self.status == Status::Interrupted
    }
}

/// Unless it is said otherwise, a fault lies in what the user gave.
impl From<Message> for Error {
    fn from(message: Message) -> Self {
        Self::new(Status::BadInput, message)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::unavailable(reason(&error))
    }
}
