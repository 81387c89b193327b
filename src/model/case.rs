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
    /// `None` unless the case has arguments, files or an exit code in our own format.
    pub leaves: Option<Leaves>,
    /// The run must be free of memory errors and leaks.
    pub sanitize: bool,
}

/// What a run must leave behind, besides its output.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Leaves {
    /// The case's path without an extension.
    pub stem: PathBuf,
    /// Each file's name in the work folder, and where its content is kept.
    pub files: Vec<(String, PathBuf)>,
    /// `None` if the case does not say, and then it must be 0.
    pub exit: Option<i32>,
    /// The case has no answer, so any output will do.
    pub any_output: bool,
}

impl Leaves {
    pub fn path(&self, extension: &str) -> PathBuf {
        let mut path = self.stem.clone().into_os_string();
        path.extend([".".as_ref(), std::ffi::OsStr::new(extension)]);
        path.into()
    }
}

/// What a case gives a program besides its input.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Given {
    pub arguments: Vec<String>,
    /// Their names.
    pub files: Vec<String>,
}

/// An input or an answer.
#[derive(Clone, Debug)]
pub enum Data {
    File(PathBuf),
    Bytes(Cow<'static, [u8]>),
}

impl Case {
    pub fn given(&self) -> Option<Box<Given>> {
        let CaseRules { arguments, files, .. } = &*self.rules;
        let names = files.iter().map(|file| file.0.clone());
        let given = || Box::new(Given { arguments: arguments.clone(), files: names.collect() });
        (!arguments.is_empty() || !files.is_empty()).then(given)
    }

    /// The files on disk that make it up.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let left = self.rules.leaves.iter().flat_map(|leaves| &leaves.files);
        let files = self.rules.files.iter().chain(left).map(|file| file.1.as_path());
        [&self.input].into_iter().chain(&self.answer).filter_map(Data::path).chain(files)
    }

    /// For a package's case, which has a recipe only if its input is not stored.
    pub fn is_incomplete(&self) -> bool {
        self.recipe.is_some() || self.answer.is_none()
    }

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
