use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::message::Message;
use super::{
    BuildRules, Case, Checking, Comparison, Data, Invocation, Labelled, LanguageTables, Limits,
    NamedFiles, Profile, Rubric, Submission,
};

/// A set of cases and the rules for judging them, whatever it was loaded from.
#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub id: String,
    pub title: Option<String>,
    /// Where the statement was published.
    pub source: Option<String>,
    pub format: Format,
    /// The file on disk that describes it, if there is one.
    pub manifest: Option<PathBuf>,
    /// Where its files really are, for the sandbox to hide.
    pub folders: Vec<PathBuf>,
    /// Before any language's allowance.
    pub limits: Limits,
    /// How its time limit is to be worked out, while it has none.
    pub inference: Option<Inference>,
    /// Multiplies the time limit, after any allowance.
    pub time_scale: Option<f64>,
    pub profile: Option<Profile>,
    /// What its format sets. The user's own settings win over these, and `languages` over those.
    pub format_languages: LanguageTables,
    pub languages: LanguageTables,
    /// A language that takes the files it can build, if it is installed.
    pub preferred_language: Option<String>,
    pub build_rules: BuildRules,
    pub files: NamedFiles,
    pub comparison: Comparison,
    pub checking: Checking,
    /// Why it cannot be judged unless the user says how outputs are to be checked.
    pub unchecked: Option<Message>,
    /// A program in a bare folder that is named like a checker.
    pub unused_checker: Option<PathBuf>,
    /// Use case files byte for byte, with no decoding and no change of line endings.
    pub raw: bool,
    pub solvers: Vec<Submission>,
    /// With none, the cases share 100 points evenly.
    pub groups: Vec<super::Group>,
    /// In place of `groups`.
    pub rubric: Option<Arc<Rubric>>,
    pub validators: Vec<Invocation>,
    pub labelled: Vec<Labelled>,
    /// What was skipped that matters only to the problem's author.
    pub notices: Vec<Message>,
    /// The commands of its recipes, with their placeholders.
    pub generators: Vec<Invocation>,
    /// Where cases are kept and new ones written. `None` for a bundled problem.
    pub case_folder: Option<PathBuf>,
    /// With those that a recipe names, even if they have not been made yet.
    pub cases: Vec<Case>,
    /// The cases that the user's filter left out.
    pub left_out: Vec<Case>,
    /// Whatever keeps its files in being, such as the folder that its ZIP was unpacked to.
    pub holds: Vec<Arc<dyn std::any::Any + Send + Sync>>,
}

/// What a problem was loaded from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Format {
    /// `problem.toml`, or a bare folder of cases.
    #[default]
    Own,
    Kattis,
    Polygon,
    TestcaseAc,
    Cms,
    LibraryChecker,
    Companion,
}

/// The limit is the slowest timed solution's time by `factor`, rounded up to a `step`.
#[derive(Clone, Copy, Debug)]
pub struct Inference {
    pub factor: f64,
    pub step: Duration,
}

impl Format {
    pub fn name(self) -> &'static str {
        match self {
            Self::Own => "grader",
            Self::Kattis => "Kattis",
            Self::Polygon => "Polygon",
            Self::TestcaseAc => "testcase.ac",
            Self::Cms => "CMS",
            Self::LibraryChecker => "Library Checker",
            Self::Companion => "Competitive Companion",
        }
    }
}

impl Problem {
    /// How `case`'s output is compared, if no checker rules on it.
    pub fn comparison_for(&self, case: &Case) -> Comparison {
        case.rules.comparison.unwrap_or(self.comparison)
    }

    /// How outputs are checked, in a few words.
    pub fn method(&self) -> Message {
        self.checking
            .describe()
            .unwrap_or_else(|| message!("method-compare", comparison = self.comparison.to_string()))
    }

    /// The files on disk that define it.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let cases = self.cases.iter().chain(&self.left_out);
        let data = cases.flat_map(|case| [Some(&case.input), case.answer.as_ref()]).flatten();
        let checkers = self.checking.programs().map(|checker| &checker.program);
        let solvers = self.solvers.iter().chain(checkers).filter_map(Submission::path);
        data.filter_map(Data::path).chain(self.manifest.as_deref()).chain(solvers)
    }
}
