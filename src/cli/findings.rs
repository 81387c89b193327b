//! What `regen` found of one problem's cases, in words. `verify` shows the same.

use std::fmt::Write as _;

use crate::engine::ProblemPrograms;
use crate::engine::regen::{CaseFinding, Finding, RegenMode, Write};
use crate::model::text::visible;
use crate::model::{Comparison, Excerpt, Status, Verdict, units};
use crate::render::paint::{BAD, BOLD, DIM, GOOD, NOTICE, keep_start, paint};
use crate::render::terminal::{Verbosity, View, heading};
use crate::render::{detail, diff, words};

/// Of failures of one kind, only so many are shown in full. What is replaced is always shown.
const IN_FULL: usize = 3;
const LISTED: usize = 12;

pub struct Listing<'a> {
    programs: &'a ProblemPrograms<'a>,
    view: View,
    /// A line or a block for each case that is not current.
    pub text: String,
    /// How many cases met each fate, in order of first appearance.
    counts: Vec<(&'static str, usize)>,
    pub status: Status,
}

impl<'a> Listing<'a> {
    pub fn new(
        programs: &'a ProblemPrograms<'a>,
        outcomes: &[Option<CaseFinding>],
        view: View,
    ) -> Self {
        let mut listing = Self {
            programs,
            view,
            text: String::new(),
            counts: Vec::new(),
            status: Status::Passed,
        };
        for (case, outcome) in programs.problem.cases.iter().zip(outcomes) {
            listing.add(&case.name, outcome.as_ref().map(|outcome| &outcome.finding));
        }
        listing
    }

    fn count(&self, fate: &str) -> usize {
        self.counts.iter().find(|count| count.0 == fate).map_or(0, |count| count.1)
    }

    /// Like `3 current, 1 stale`.
    pub fn tally(&self) -> String {
        self.counts
            .iter()
            .map(|(fate, count)| format!("{count} {fate}"))
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn add(&mut self, case: &str, finding: Option<&Finding>) {
        let (fate, status) = fate(finding);
        self.status = self.status.max(status);
        match self.counts.iter_mut().find(|count| count.0 == fate) {
            Some(count) => count.1 += 1,
            None => self.counts.push((fate, 1)),
        }
        let Some(finding) = finding else { return };
        let verbose = self.view.verbosity == Verbosity::Verbose;
        let most = match finding {
            _ if verbose => usize::MAX,
            Finding::Current => return,
            Finding::Changed { .. }
            | Finding::ChangedInput { edited: true, .. }
            | Finding::ChangedInput { write: Write::Done, .. } => usize::MAX,
            Finding::NoAnswer { .. } | Finding::ChangedInput { .. } => IN_FULL,
            _ => LISTED,
        };
        let text = match self.count(fate) {
            seen if seen <= most => self.describe(case, finding, (fate, status)),
            seen if seen - 1 == most => {
                format!("  {}\n", paint(DIM, format_args!("… more are {fate}; -v shows all")))
            }
            _ => return,
        };
        self.text += &text;
    }

    fn describe(&self, case: &str, finding: &Finding, (fate, status): (&str, Status)) -> String {
        let (comparison, columns) = (self.programs.problem.comparison, self.view.text_columns());
        let style = if status == Status::Passed { GOOD } else { NOTICE };
        let label =
            format!("  {} {}", paint(style, format_args!("{fate:9}")), paint(BOLD, visible(case)));
        if let Some(Write::Failed(why)) = finding.write() {
            return format!("  {}\n", paint(BAD, words::line(why)));
        }
        match finding {
            Finding::Current | Finding::NewInput(_) => format!("{label}\n"),
            Finding::Invalid(why) | Finding::NotGenerated(why) => {
                format!("{label}: {}\n", words::line(why))
            }
            Finding::Missing { new, .. } => format!("{label}  {}\n", preview(new)),
            Finding::Changed { mismatch, .. } => {
                format!("{label}\n{}", diff::beside(mismatch, comparison, columns))
            }
            Finding::ChangedInput { mismatch, edited, .. } => {
                let why = if *edited {
                    "it was edited after it was generated; --force keeps a copy as .in.edited~"
                } else {
                    "its recipe makes another input"
                };

                format!("{label}: {why}\n{}", diff::beside(mismatch, Comparison::EXACT, columns))
            }
            Finding::NoAnswer { solver, record } => {
                let (mut text, first) = (String::new(), &self.programs.solvers[0].submission.name);
                if record.verdict == Verdict::WrongAnswer && first != solver {
                    let _ = writeln!(
                        text,
                        "{label}: {} (expected) and {} (actual) disagree",
                        visible(first),
                        visible(solver)
                    );
                }
                text + &detail::failure(comparison, record, solver, columns)
            }
        }
    }

    pub fn with_summary(&self, mode: RegenMode) -> String {
        let has = |fate: &str| self.count(fate) > 0;
        let advice = match mode {
            RegenMode::Check if has("stale") => {
                "; use --force in place of --check to bring them up to date"
            }
            RegenMode::Check if has("missing") => "; drop --check to write what is missing",
            _ if has("stale") => "; add --force to bring them up to date",
            _ => "",
        };
        let problem = self.programs.problem;
        let mark = if self.status == Status::Passed && !has("not run") {
            paint(GOOD, '✓')
        } else {
            paint(BAD, '✗')
        };
        let (id, cases) =
            (paint(BOLD, visible(&problem.id)), units::count(problem.cases.len(), "case"));
        let summary = format!("{mark} {id}  {cases}: {}{advice}\n", self.tally());
        if self.text.is_empty() || self.view.verbosity == Verbosity::Quiet {
            return summary;
        }
        format!("{}\n{}\n{summary}", heading(problem), self.text)
    }
}

fn fate(finding: Option<&Finding>) -> (&'static str, Status) {
    let by_write = |write: &Write, kept, written| match write {
        Write::NotAsked => (kept, Status::Failed),
        Write::Done => (written, Status::Passed),
        Write::Failed(_) => ("not written", Status::CouldNotJudge),
    };
    match finding {
        None => ("not run", Status::Passed),
        Some(Finding::Current) => ("current", Status::Passed),
        Some(Finding::Missing { write, .. }) => by_write(write, "missing", "written"),
        Some(Finding::NewInput(write)) => by_write(write, "missing", "generated"),
        Some(Finding::Changed { write, .. } | Finding::ChangedInput { write, .. }) => {
            by_write(write, "stale", "replaced")
        }
        Some(Finding::NotGenerated(_)) => ("not generated", Status::Failed),
        Some(Finding::Invalid(_)) => ("invalid", Status::Failed),
        Some(Finding::NoAnswer { record, .. }) => match record.verdict {
            Verdict::WrongAnswer => ("disputed", Status::Failed),
            Verdict::JudgeError => ("not judged", Status::CouldNotJudge),
            _ => ("failed", Status::Failed),
        },
    }
}

fn preview(answer: &Excerpt) -> String {
    let Some(line) = answer.lines.first() else { return paint(NOTICE, "(empty)") };
    let more = match answer.lines_after {
        0 => String::new(),
        lines => format!(" and {}", units::count(lines, "more line")),
    };
    keep_start(&visible(&line.bytes), 40) + &paint(DIM, more)
}
