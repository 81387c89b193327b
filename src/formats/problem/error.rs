//! What is wrong with which file of a problem.

use std::io;
use std::path::{Path, PathBuf};

use crate::system::files::{self, names};

/// What was wrong with which file, and how to mend it.
#[derive(Debug, thiserror::Error)]
#[error("{}{}: {fault}", names::readable(path), line.map(|n| format!(":{n}")).unwrap_or_default())]
pub struct Error {
    pub path: PathBuf,
    pub line: Option<usize>,
    pub fault: String,
}

impl Error {
    pub fn new(path: &Path, fault: impl Into<String>) -> Self {
        Self { path: path.to_owned(), line: None, fault: fault.into() }
    }

    pub fn is_about(&self, path: &Path) -> bool {
        self.path == path
    }

    /// For a feature that could change a verdict.
    pub fn unsupported(path: &Path, feature: &str) -> Self {
        Self::new(path, format!("uses {feature}, which grader does not support"))
    }

    pub fn unreadable(path: &Path, error: &io::Error) -> Self {
        Self::new(path, format!("cannot be read: {}", files::reason(error)))
    }
}

/// Things worth telling the user that do not stop the judging.
pub type Warnings = Vec<String>;
