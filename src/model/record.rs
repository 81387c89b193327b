use std::sync::Arc;

use super::case_record::CaseRecord;
use super::message::Message;
use super::program::Containment;
use super::{
    Arrival, Comparison, Counterexample, Group, Limits, Rubric, Standing, Verdict, rubric,
};

/// The result of one submission on one problem.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub problem: String,
    pub submission: String,
    /// The limits that were in force.
    pub limits: Limits,
    pub comparison: Comparison,
    /// How outputs were checked, like `compare lines` or `checker check.cpp`.
    pub method: Option<Message>,
    /// `None` if there was nothing to run.
    pub sandbox: Option<Containment>,
    pub groups: Vec<Group>,
    pub rubric: Option<Arc<Rubric>>,
    pub standing: Standing,
    /// In a class: the student's files that were judged, how they were chosen, and their digest.
    pub files: Vec<String>,
    pub notes: Vec<Message>,
    pub sources: String,
    pub arrival: Arrival,
    pub counterexample: Option<Counterexample>,
    /// The inputs of all the class's counterexamples that it fails.
    pub failed_inputs: Vec<String>,
    pub build: BuildRecord,
    /// One per case, in case order.
    pub cases: Vec<CaseRecord>,
    /// The judge was stopped before every case was done.
    pub interrupted: bool,
    /// A filter or `--fail-fast` left some cases unjudged, so the score is no grade.
    pub partial: bool,
    /// The user chose the cases or stopped at a failure, so a package's own rules cannot give the verdict.
    pub filtered: bool,
}

/// How a submission became a program. What a tool printed is already safe to print.
#[derive(Clone, Debug, Default)]
pub struct BuildRecord {
    /// `None` for what needs no building.
    pub language: Option<String>,
    /// The compiler's or interpreter's version.
    pub toolchain: String,
    /// The commands that compile and run it.
    pub commands: Vec<String>,
    /// What was changed in the copy that was built, such as its encoding.
    pub notes: Vec<Message>,
    /// What the compiler printed.
    pub output: String,
    /// `CE` or `JE`, and why. Every case then has that verdict.
    pub failure: Option<(Verdict, Message)>,
    pub hint: Option<Message>,
}

impl BuildRecord {
    /// With the compiler's first error.
    pub fn failure_in_a_line(&self) -> Option<Message> {
        let (_, message) = self.failure.as_ref()?;
        let first_error = self
            .output
            .lines()
            .find(|line| line.to_lowercase().contains("error") && !line.contains("error(s)"));
        Some(first_error.map_or(message.clone(), |error| {
            message!("with-first-error", fault = message, error = error.trim())
        }))
    }
}

impl Record {
    /// The case that gives the submission its verdict: a judge error, else the first failure,
    /// or the one that a package's own rules pick.
    pub fn deciding_case(&self) -> Option<&CaseRecord> {
        let judge_error = self.cases.iter().find(|case| case.verdict == Verdict::JudgeError);
        let rubric = self
            .rubric
            .as_ref()
            .filter(|rubric| rubric.decides && self.build.failure.is_none() && !self.filtered);
        judge_error.or_else(|| match rubric {
            Some(rubric) => rubric.top.failure(&rubric::by_name(&self.cases)),
            None => self.cases.iter().find(|case| case.verdict.is_failure()),
        })
    }

    /// Nothing passes, and nothing gets a score, unless it was judged to the end.
    pub fn verdict(&self) -> Verdict {
        if self.standing != Standing::Submitted {
            return Verdict::Skipped;
        }
        if self.interrupted || self.cases.is_empty() {
            return Verdict::JudgeError;
        }
        self.deciding_case().map_or(Verdict::Accepted, |case| case.verdict)
    }

    /// Why it got its verdict. `None` if it passed.
    pub fn message(&self) -> Option<Message> {
        if self.standing != Standing::Submitted {
            return self
                .notes
                .iter()
                .cloned()
                .reduce(|fault, advice| message!("advised", fault, advice));
        }
        if self.interrupted {
            return Some(message!("not-finished"));
        }
        let of_case = || {
            self.deciding_case().map(|case| message!("at", place = case.name, fault = case.message))
        };
        self.build.failure_in_a_line().or_else(of_case)
    }

    pub fn status(&self) -> &'static str {
        if self.verdict() == Verdict::JudgeError { "error" } else { self.standing.name() }
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.cases.iter().filter(|case| case.verdict == verdict).count()
    }
}
