//! A problem as its author wrote it, whatever the format.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::description::Description;
use super::{
    BuildRules, Case, Checking, Comparison, Group, GroupTerms, Invocation, Labelled,
    LanguageTables, Limits, Message, NamedFiles, Profile, Rubric, Submission,
};

/// Nothing changes it once it is loaded. The user's flags go into a `Prepared`.
#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub id: String,
    pub title: Option<String>,
    /// Other names that a student's file for it may have.
    pub aliases: Vec<String>,
    /// Where the statement was published.
    pub source: Option<String>,
    /// The name of its format. `None` for `problem.toml`, or a bare folder of cases.
    pub package: Option<&'static str>,
    pub location: Location,
    pub rules: Rules,
    pub languages: LanguageRules,
    pub programs: Programs,
    /// With those that a recipe names, even if they have not been made yet.
    pub cases: Vec<Case>,
    /// What was skipped that matters only to the problem's author.
    pub notices: Vec<Message>,
}

#[derive(Clone, Debug, Default)]
pub struct Location {
    /// The file on disk that describes it, if there is one.
    pub manifest: Option<PathBuf>,
    /// Where its files really are, for the sandbox to hide.
    pub folders: Vec<PathBuf>,
    /// Where cases are kept and new ones written. `None` for a bundled problem.
    pub case_folder: Option<PathBuf>,
}

/// How a program is run, checked and scored.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// Before any language's allowance.
    pub limits: Limits,
    /// How its time limit is to be worked out, if it states none.
    pub inference: Option<Inference>,
    pub files: NamedFiles,
    pub comparison: Comparison,
    pub checking: Checking,
    /// Why it cannot be judged unless the user says how outputs are to be checked.
    pub unchecked: Option<Message>,
    /// A program in a bare folder that is named like a checker.
    pub unused_checker: Option<PathBuf>,
    /// Use case files byte for byte, with no decoding and no change of line endings.
    pub raw: bool,
    /// Stderr counts towards the limit on output.
    pub limits_stderr: bool,
    /// A checker finds the submission's source files in its work folder.
    pub shows_sources: bool,
    /// With none, the cases share 100 points evenly.
    pub groups: Vec<Group>,
    /// In place of `groups`.
    pub rubric: Option<Arc<Rubric>>,
    /// The names of the groups whose runs must be free of memory errors and leaks.
    pub sanitized_groups: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct LanguageRules {
    pub profile: Option<Profile>,
    /// The user's own settings win over these, and `own` over those.
    pub of_format: LanguageTables,
    pub own: LanguageTables,
    /// A language that takes the files it can build, if it is installed.
    pub preferred: Option<String>,
    pub build_rules: BuildRules,
}

/// The author's programs, but for the checkers.
#[derive(Clone, Debug, Default)]
pub struct Programs {
    pub solvers: Vec<Submission>,
    pub validators: Vec<Invocation>,
    /// Its own validators accept an input only by exiting with 42.
    pub validators_say_42: bool,
    /// The commands of its recipes, with their placeholders.
    pub generators: Vec<Invocation>,
    pub labelled: Vec<Labelled>,
    /// Only the commands that use it read it, or guess it.
    pub description: Option<Arc<Description>>,
    pub group_terms: Vec<GroupTerms>,
    /// Inputs that must be refused.
    pub invalid_inputs: Vec<PathBuf>,
}

impl Programs {
    /// With those of its groups.
    pub fn all_validators(&self) -> impl Iterator<Item = &Invocation> {
        self.validators.iter().chain(self.group_terms.iter().flat_map(|it| &it.validator))
    }

    pub fn terms_for<'a>(&'a self, case: &'a str) -> impl Iterator<Item = &'a GroupTerms> {
        self.group_terms.iter().filter(move |terms| terms.cases.contains(case))
    }
}

/// The limit is the slowest timed solution's time by `factor`, rounded up to a `step`.
#[derive(Clone, Copy, Debug)]
pub struct Inference {
    pub factor: f64,
    pub step: Duration,
}

impl Rules {
    /// How `case`'s output is compared, if no checker rules on it.
    pub fn comparison_for(&self, case: &Case) -> Comparison {
        case.rules.comparison.unwrap_or(self.comparison)
    }

    /// How outputs are checked.
    pub fn method(&self) -> Message {
        let compared = || message!("method-compare", comparison = self.comparison.to_string());
        self.checking.describe().unwrap_or_else(compared)
    }
}
