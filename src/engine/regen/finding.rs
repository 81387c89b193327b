//! What `regen` can find of a case.

use std::io;
use std::path::Path;

use crate::model::{CaseRecord, Excerpt, Message, Mismatch, reason};
use crate::system::files::names;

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

impl Finding {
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
            Self::NewInput(write) => Some(write),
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
