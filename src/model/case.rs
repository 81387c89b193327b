use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Comparison, Invocation, Scores};

#[derive(Clone, Debug)]
pub struct Case {
    /// Its path under the case folder, without the extension.
    pub name: String,
    pub input: Data,
    pub answer: Option<Data>,
    /// Where a missing answer belongs, if that is not beside the input as `.out` or `.ans`.
    pub answer_place: Option<PathBuf>,
    /// The command that makes its input, if it is generated.
    pub recipe: Option<Invocation>,
    /// Students may see it.
    pub sample: bool,
    pub rules: Arc<CaseRules>,
}

/// What a package says of one case, or of a group of them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CaseRules {
    /// In place of the problem's.
    pub comparison: Option<Comparison>,
    /// For the submission.
    pub arguments: Vec<String>,
    pub checker_arguments: Vec<String>,
    /// Each for the validator of that name, or with no name for all.
    pub validator_arguments: Vec<(Option<String>, Vec<String>)>,
    /// Put in the submission's work folder.
    pub files: Vec<(String, PathBuf)>,
    pub scores: Scores,
}

/// An input or an answer.
#[derive(Clone, Debug)]
pub enum Data {
    File(PathBuf),
    Bytes(Cow<'static, [u8]>),
}

impl Case {
    pub fn new(name: impl Into<String>, input: Data, answer: Option<Data>) -> Self {
        let name = name.into();
        let sample =
            name.split_once('/').is_some_and(|(folder, _)| folder.eq_ignore_ascii_case("sample"));
        Self {
            name,
            input,
            answer,
            answer_place: None,
            recipe: None,
            sample,
            rules: Arc::default(),
        }
    }
}

impl Data {
    pub const EMPTY: Self = Self::Bytes(Cow::Borrowed(&[]));

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Bytes(_) => None,
        }
    }
}

impl From<Vec<u8>> for Data {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Bytes(bytes.into())
    }
}
