//! What `verify` found, in words.

use std::fmt::Write;

use super::findings::Listing;
use crate::engine::regen::CaseFinding;
use crate::engine::{ProblemPrograms, labels, verify};
use crate::model::score::score;
use crate::model::text::visible;
use crate::model::units::{count, time, time_limit};
use crate::model::{Labelled, Problem, Record, Status, Verdict, some_of};
use crate::render::paint::{BAD, BOLD, DIM, GOOD, NOTICE, pad, paint, width};
use crate::render::terminal::{Verbosity, View, heading};
use crate::render::{detail, table, words};

/// The checks of one problem, a line each.
pub struct Checklist {
    text: String,
    pub status: Status,
    warnings: usize,
    view: View,
}

impl Checklist {
    pub fn new(view: View) -> Self {
        Self { text: String::new(), status: Status::Passed, warnings: 0, view }
    }

    fn check(&mut self, status: Status, line: &str) {
        self.status = self.status.max(status);
        let _ = writeln!(
            self.text,
            "{} {line}",
            if status == Status::Passed { paint(GOOD, '✓') } else { paint(BAD.bold(), '✗') }
        );
    }

    pub fn warn(&mut self, line: &str) {
        self.warnings += 1;
        let _ = writeln!(self.text, "{} {line}", paint(NOTICE.bold(), '!'));
    }

    pub fn data(&mut self, programs: &ProblemPrograms, outcomes: &[Option<CaseFinding>]) {
        let (problem, listing) = (
            programs.problem,
            Listing::new(programs, outcomes, View { verbosity: Verbosity::Normal, ..self.view }),
        );
        let cases = count(problem.cases.len(), "case");
        if listing.status != Status::Passed {
            self.check(listing.status, &format!("{cases}: {}", listing.tally()));
            self.text += &listing.text;
        } else {
            if !problem.validators.is_empty() {
                self.check(Status::Passed, &format!("{cases}, every input valid"));
            }
            if let generated @ 1.. =
                problem.cases.iter().filter(|case| case.recipe.is_some()).count()
            {
                self.check(
                    Status::Passed,
                    &format!(
                        "{} current, and the same when made twice",
                        count(generated, "generated input")
                    ),
                );
            }
            let agree = if programs.solvers.len() > 1 {
                format!(", and {} solvers agree", programs.solvers.len())
            } else {
                String::new()
            };
            if !programs.solvers.is_empty() {
                self.check(
                    Status::Passed,
                    &format!("{} current{agree}", count(problem.cases.len(), "answer")),
                );
            }
        }
        if problem.validators.is_empty() {
            self.warn("there is no validator, so the inputs were not checked");
        }
        let twins: Vec<_> = verify::duplicates(problem)
            .into_iter()
            .map(|(case, first)| visible(format!("{case} = {first}")))
            .collect();
        if !twins.is_empty() {
            self.warn(&format!("duplicate inputs: {}", some_of(&twins)));
        }
    }

    pub fn solutions(&mut self, labelled: &[Labelled], records: &[Record]) {
        if labelled.iter().all(Labelled::is_accepted) {
            self.warn("there is no wrong solution, so nothing shows that the cases catch one");
        }
        let columns =
            records.iter().map(|record| width(&visible(&record.submission))).max().unwrap_or(0);
        for (label, record) in labelled.iter().zip(records) {
            let name = pad(&visible(&record.submission), columns);
            let has_points = record.rubric.as_ref().is_some_and(|rubric| rubric.scores);
            let points = score(record)
                .in_words()
                .filter(|_| has_points)
                .map(|points| format!(" {points}"))
                .unwrap_or_default();
            let verdict = record.verdict();
            let result = format!("{verdict:3}{points}");
            let catching: Vec<_> = record
                .cases
                .iter()
                .filter(|case| case.verdict.is_failure())
                .map(|case| visible(&case.name))
                .collect();
            if let Some((why, case)) = labels::unmet(label, record) {
                let status = if verdict == Verdict::JudgeError {
                    Status::CouldNotJudge
                } else {
                    Status::Failed
                };
                self.check(status, &format!("{name}  {}", words::line(&why)));
                self.text += &match (&record.build.failure, case) {
                    (None, Some(case)) => {
                        detail::failure(record.comparison, case, "", self.view.text_columns())
                    }
                    _ => detail::build(&record.build, &record.submission, self.view),
                };
            } else if let [only] = &catching[..] {
                self.warn(&format!("{name}  {result} on one case only: {only}"));
            } else if let [first, second, rest @ ..] = &catching[..] {
                let more = if rest.is_empty() { "" } else { ", …" };
                let amount = format!("{}{}", catching.len(), if record.partial { "+" } else { "" });
                self.check(
                    Status::Passed,
                    &format!(
                        "{name}  {result} on {amount:>3}{}",
                        paint(DIM, format_args!(": {first}, {second}{more}"))
                    ),
                );
            } else {
                self.check(Status::Passed, format!("{name}  {result}").trim_end());
            }
        }
        if self.view.verbosity == Verbosity::Verbose && !records.is_empty() {
            let _ = write!(
                self.text,
                "\n{}\n",
                table::render(records, false, self.view.columns.or(Some(200)))
            );
        }
    }

    pub fn time_limit(&mut self, problem: &Problem, slowest: Option<verify::Slowest>) {
        let Some(run) = slowest else { return };
        let allowance = match run.allowance {
            (1.0, std::time::Duration::ZERO) => String::new(),
            (factor, extra) => {
                format!(", less {} and divided by {factor} for its language", time_limit(extra))
            }
        };
        let line = format!(
            "time limit {}; suggested {}: {} takes {} on {}; times {}{allowance} is {}, rounded up to a half second",
            time_limit(problem.limits.time),
            paint(BOLD, time_limit(run.suggestion())),
            visible(&run.solution),
            time(run.cpu),
            visible(&run.case),
            verify::MARGIN,
            time(run.needs()),
        );
        if run.needs() > problem.limits.time {
            self.warn(&line)
        } else {
            self.check(Status::Passed, &line)
        }
    }

    pub fn finish(&self, problem: &Problem) -> String {
        let warnings = if self.warnings > 0 {
            format!(", with {}", count(self.warnings, "warning"))
        } else {
            String::new()
        };
        let summary = match self.status {
            Status::Passed => {
                paint(GOOD.bold(), format_args!("{} is sound{warnings}", visible(&problem.id)))
            }
            _ => paint(BAD.bold(), format_args!("{} has faults{warnings}", visible(&problem.id))),
        };
        match self.view.verbosity {
            Verbosity::Quiet => format!("{summary}\n"),
            _ => format!("{}\n{}{summary}\n", heading(problem), self.text),
        }
    }
}
