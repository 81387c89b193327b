//! What is wrong with which file of a problem.

use std::io;
use std::path::{Path, PathBuf};

use crate::model::{Message, reason};
use crate::system::names;

/// What was wrong with which file, and how to mend it.
#[derive(Clone, Debug)]
pub struct Error {
    pub path: PathBuf,
    pub line: Option<usize>,
    pub fault: Message,
}

impl Error {
    pub fn new(path: &Path, fault: Message) -> Self {
        Self { path: path.to_owned(), line: None, fault }
    }

    pub fn is_about(&self, path: &Path) -> bool {
        self.path == path
    }

    /// For a feature that could change a verdict.
    pub fn unsupported(path: &Path, feature: Message) -> Self {
        Self::new(path, message!("unsupported", feature))
    }

    pub fn unreadable(path: &Path, error: &io::Error) -> Self {
        Self::new(path, message!("cannot-be-read", reason = reason(error)))
    }
}

/// Things worth telling the user that do not stop the judging.
pub type Warnings = Vec<Message>;

impl From<Error> for crate::model::Error {
    fn from(Error { path, line, fault }: Error) -> Self {
        let path = names::readable(path);
        Self::from(match line {
            Some(line) => message!("at-line", path, line, fault),
            None => fault.at(path),
        })
    }
}
