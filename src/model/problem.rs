use std::borrow::Cow;
use std::path::{Path, PathBuf};

use super::{Comparison, Limits, Submission};

/// A set of cases and the rules for judging them, whatever it was loaded from.
#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub id: String,
    pub title: Option<String>,
    /// Where the statement was published.
    pub source: Option<String>,
    /// The `problem.toml` on disk, if there is one.
    pub manifest: Option<PathBuf>,
    pub limits: Limits,
    pub comparison: Comparison,
    /// Use case files byte for byte, with no decoding and no change of line endings.
    pub raw: bool,
    pub solvers: Vec<Submission>,
    pub cases: Vec<Case>,
}

#[derive(Clone, Debug)]
pub struct Case {
    /// Its path under the case folder, without the extension.
    pub name: String,
    pub input: Data,
    pub answer: Option<Data>,
}

impl Case {
    pub fn is_sample(&self) -> bool {
        self.name.split_once('/').is_some_and(|(folder, _)| folder.eq_ignore_ascii_case("sample"))
    }
}

/// An input or an answer.
#[derive(Clone, Debug)]
pub enum Data {
    File(PathBuf),
    Bytes(Cow<'static, [u8]>),
}

impl Data {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Bytes(_) => None,
        }
    }
}
