use std::path::{Path, PathBuf};

use crate::system::files::names;

/// What was wrong with which file, and how to mend it.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", names::readable(path))]
pub struct Error {
    path: PathBuf,
    fault: String,
}

impl Error {
    pub fn new(path: &Path, fault: impl Into<String>) -> Self {
        Self { path: path.to_owned(), fault: fault.into() }
    }
}
