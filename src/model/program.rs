use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// Something to judge, as the user named it.
#[derive(Clone, Debug, PartialEq)]
pub struct Submission {
    pub name: String,
    pub origin: Origin,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// A built-in solver, by name.
    Builtin(String),
    Path(PathBuf),
    /// The user's own command line.
    Command(String),
}

impl Submission {
    /// Reads `builtin:NAME`, or a path relative to `folder`.
    pub fn named(name: &str, folder: &Path) -> Self {
        let origin = match name.strip_prefix("builtin:") {
            Some(builtin) => Origin::Builtin(builtin.to_owned()),
            None => Origin::Path(folder.join(name)),
        };
        Self { name: name.to_owned(), origin }
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Path(path) => Some(path),
            _ => None,
        }
    }
}

/// Something ready to run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Program {
    /// The path of the executable, then its arguments.
    pub argv: Vec<OsString>,
    pub place: Place,
}

/// Where a program runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Place {
    /// In an empty folder, renewed for each run, with a clean environment.
    Scratch,
    /// In the user's current folder, with the user's environment.
    User,
}

/// How strongly programs are contained.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sandbox {
    None,
}

impl Sandbox {
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
        }
    }
}
