//! What `regen` can find of a case.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::model::{CaseRecord, Excerpt, Message, Mismatch, Status, Verdict, reason};
use crate::system::names;

/// What became of one case.
pub enum Finding {
    Current,
    Missing {
        new: Excerpt,
        write: Write,
    },
    /// `mismatch` has the stored answer as expected, and the solvers' as actual.
    Changed {
        mismatch: Mismatch,
        write: Write,
    },
    /// Its recipe has not made it yet.
    NewInput(Write),
    /// `mismatch` has the stored input as expected, and the generator's as actual. One that
    /// was `edited` since it was made is copied to `NAME.in.edited~` before it is replaced.
    ChangedInput {
        mismatch: Mismatch,
        edited: bool,
        write: Write,
    },
    /// The expected `files` or the exit code are not what the solver leaves. With no
    /// `differences`, they are only missing.
    Leaves {
        files: Vec<String>,
        differences: Vec<Message>,
        write: Write,
    },
    /// The generator failed or does not repeat itself, or a written case has the name.
    NotGenerated(Message),
    Invalid(Message),
    /// A solver failed, or gave another answer than the first (a `WA`). Nothing was written.
    NoAnswer {
        solver: String,
        record: CaseRecord,
    },
}

pub enum Write {
    NotAsked,
    Done,
    Failed(Message),
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Current,
    Missing,
    Written,
    Generated,
    Stale,
    Replaced,
    Invalid,
    Disputed,
    Failed,
    NotWritten,
    NotGenerated,
    NotJudged,
    NotRun,
}

impl Finding {
    pub fn fate(&self) -> (Fate, Status) {
        let by_write = |write: &Write, kept, written| match write {
            Write::NotAsked => (kept, Status::Failed),
            Write::Done => (written, Status::Passed),
            Write::Failed(_) => (Fate::NotWritten, Status::CouldNotJudge),
        };
        match self {
            Self::Current => (Fate::Current, Status::Passed),
            Self::Missing { write, .. } => by_write(write, Fate::Missing, Fate::Written),
            Self::NewInput(write) => by_write(write, Fate::Missing, Fate::Generated),
            Self::Changed { write, .. } | Self::ChangedInput { write, .. } => {
                by_write(write, Fate::Stale, Fate::Replaced)
            }
            Self::Leaves { differences, write, .. } if differences.is_empty() => {
                by_write(write, Fate::Missing, Fate::Written)
            }
            Self::Leaves { write, .. } => by_write(write, Fate::Stale, Fate::Replaced),
            Self::NotGenerated(_) => (Fate::NotGenerated, Status::Failed),
            Self::Invalid(_) => (Fate::Invalid, Status::Failed),
            Self::NoAnswer { record, .. } => match record.verdict {
                Verdict::WrongAnswer => (Fate::Disputed, Status::Failed),
                Verdict::JudgeError => (Fate::NotJudged, Status::CouldNotJudge),
                _ => (Fate::Failed, Status::Failed),
            },
        }
    }
    /// Whether the solvers gave a new answer with nothing in it.
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Missing { new, .. } => new.lines.is_empty(),
            Self::Changed { mismatch, .. } => mismatch.actual.around.lines.is_empty(),
            _ => false,
        }
    }

    pub fn write(&self) -> Option<&Write> {
        match self {
            Self::Missing { write, .. }
            | Self::Changed { write, .. }
            | Self::ChangedInput { write, .. } => Some(write),
            Self::NewInput(write) | Self::Leaves { write, .. } => Some(write),
            _ => None,
        }
    }

    /// Whether what is stored is now right.
    pub fn is_settled(&self) -> bool {
        matches!(self, Self::Current) || matches!(self.write(), Some(Write::Done))
    }
}

pub fn written(result: io::Result<()>, path: &Path) -> Write {
    match result {
        Ok(()) => Write::Done,
        Err(error) => Write::Failed(message!(
            "could-not-write",
            path = names::readable(path),
            reason = reason(&error)
        )),
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum RegenMode {
    /// Write nothing, and run each generator twice to see that it repeats itself.
    Verify,
    /// Write nothing.
    Check,
    /// Write what is missing.
    Fill,
    /// Also replace what differs.
    Force,
}
