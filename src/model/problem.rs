use std::borrow::Cow;
use std::path::{Path, PathBuf};

use super::{
    Comparison, Invocation, LanguageTables, Limits, NamedFiles, Profile, Submission, Verdict,
};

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
    /// With none, the cases share 100 points evenly.
    pub groups: Vec<super::Group>,
    pub validator: Option<Invocation>,
    /// The commands of its recipes, with their placeholders.
    pub generators: Vec<Invocation>,
    /// Where cases are kept and new ones written. `None` for a bundled problem.
    pub case_folder: Option<PathBuf>,
    /// With those that a recipe names, even if they have not been made yet.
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
    /// The command that makes its input, if it is generated.
    pub recipe: Option<Invocation>,
}

/// A solution that its author says must get a certain verdict.
#[derive(Clone, Debug)]
pub struct Labelled {
    pub submission: Submission,
    /// Any of these will do.
    pub verdicts: &'static [Verdict],
}

impl Case {
    /// One that exists only in memory.
    pub fn of_bytes(name: &str, input: Vec<u8>, answer: Option<Vec<u8>>) -> Self {
        let data = |bytes: Vec<u8>| Data::Bytes(bytes.into());
        Self { name: name.to_owned(), input: data(input), answer: answer.map(data), recipe: None }
    }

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
