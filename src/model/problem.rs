use std::borrow::Cow;
use std::path::{Path, PathBuf};

use super::{Comparison, LanguageTables, Limits, NamedFiles, Profile, Submission};

/// A set of cases and the rules for judging them, whatever it was loaded from.
#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub id: String,
    pub title: Option<String>,
    /// Where the statement was published.
    pub source: Option<String>,
    /// The `problem.toml` on disk, if there is one.
    pub manifest: Option<PathBuf>,
    /// Where its files really are, for the sandbox to hide.
    pub folders: Vec<PathBuf>,
    /// Before any language's allowance.
    pub limits: Limits,
    /// Multiplies the time limit, after any allowance.
    pub time_scale: Option<f64>,
    pub profile: Option<Profile>,
    pub languages: LanguageTables,
    pub files: NamedFiles,
    pub comparison: Comparison,
    /// Use case files byte for byte, with no decoding and no change of line endings.
    pub raw: bool,
    pub solvers: Vec<Submission>,
    pub cases: Vec<Case>,
    /// The cases that the user's filter left out.
    pub left_out: Vec<Case>,
}

impl Problem {
    /// The files on disk that define it.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let cases = self.cases.iter().chain(&self.left_out);
        let data = cases.flat_map(|case| [Some(&case.input), case.answer.as_ref()]).flatten();
        let solvers = self.solvers.iter().filter_map(Submission::path);
        data.filter_map(Data::path).chain(self.manifest.as_deref()).chain(solvers)
    }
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
