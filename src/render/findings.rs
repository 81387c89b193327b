//! What `regen` found of one problem's cases, in words. `verify` shows the same.

use std::fmt::Write as _;

use super::paint::{BAD, BOLD, DIM, GOOD, NOTICE, keep_start, pad, paint};
use super::terminal::heading;
use super::{Verbosity, View, detail, diff, words};
use crate::engine::regen::cases::Findings;
use crate::engine::regen::finding::{Fate, Finding, RegenMode, Write};
use crate::engine::regen::prune::Leftover;
use crate::engine::{Prepared, ProblemPrograms};
use crate::model::{Comparison, Excerpt, Status, Verdict, visible};

/// Of failures of one kind, only so many are shown in full. What is replaced is always shown.
const IN_FULL: usize = 3;
const LISTED: usize = 12;

pub struct Listing<'a> {
    programs: &'a ProblemPrograms<'a>,
    view: View,
    /// A line or a block for each case that is not current.
    pub text: String,
    /// How many cases met each fate, in order of first appearance.
    counts: Vec<(Fate, usize)>,
    status: Status,
}

impl<'a> Listing<'a> {
    pub fn new(findings: &'a Findings<'a>, view: View) -> Self {
        let (programs, status) = (findings.programs, findings.status());
        let mut listing = Self { programs, view, text: String::new(), counts: Vec::new(), status };
        for (case, found) in programs.problem.cases.iter().zip(&findings.cases) {
            listing.add(&case.name, found.as_ref().map(|found| &found.finding));
            let further = found.iter().flat_map(|found| &found.further);
            listing.text += &String::from_iter(further.map(|it| listing.describe(&case.name, it)));
        }
        listing
    }

    fn count(&self, fate: Fate) -> usize {
        self.counts.iter().find(|count| count.0 == fate).map_or(0, |count| count.1)
    }

    /// Like `3 current, 1 stale`.
    pub fn tally(&self) -> String {
        self.counts
            .iter()
            .map(|(fate, count)| say!("counted", count, what = message!("fate", fate)))
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn add(&mut self, case: &str, finding: Option<&Finding>) {
        let fate = finding.map_or(Fate::NotRun, |finding| finding.fate().0);
        match self.counts.iter_mut().find(|count| count.0 == fate) {
            Some(count) => count.1 += 1,
            None => self.counts.push((fate, 1)),
        }
        let Some(finding) = finding else { return };
        let verbose = self.view.verbosity == Verbosity::Verbose;
        let most = match finding {
            _ if verbose => usize::MAX,
            Finding::Current => return,
            Finding::Leaves { write: Write::Done, differences, .. } if !differences.is_empty() => {
                usize::MAX
            }
            Finding::Changed { .. }
            | Finding::ChangedInput { edited: true, .. }
            | Finding::ChangedInput { write: Write::Done, .. } => usize::MAX,
            Finding::NoAnswer { .. } | Finding::ChangedInput { .. } => IN_FULL,
            _ => LISTED,
        };
        let text = match self.count(fate) {
            seen if seen <= most => self.describe(case, finding),
            seen if seen - 1 == most => {
                format!("  {}\n", paint(DIM, say!("more-of-fate", fate = message!("fate", fate))))
            }
            _ => return,
        };
        self.text += &text;
    }

    fn describe(&self, case: &str, finding: &Finding) -> String {
        let (fate, status) = finding.fate();
        let (comparison, columns) =
            (self.programs.problem.rules.comparison, self.view.text_columns());
        let style = if status == Status::Passed { GOOD } else { NOTICE };
        let label = format!(
            "  {} {}",
            paint(style, pad(&say!("fate", fate), 9)),
            paint(BOLD, visible(case))
        );
        if let Some(Write::Failed(why)) = finding.write() {
            return format!("  {}\n", paint(BAD, words::line(why)));
        }
        match finding {
            Finding::Current | Finding::NewInput(_) => format!("{label}\n"),
            Finding::Invalid(why) | Finding::NotGenerated(why) => {
                format!("{label}: {}\n", words::line(why))
            }
            Finding::Leaves { files, differences, .. } => {
                let differences =
                    words::lines(differences).into_iter().map(|it| format!("    {it}\n"));
                format!(
                    "{label}  {}\n{}",
                    visible(files.join(", ")),
                    differences.collect::<String>()
                )
            }
            Finding::Missing { new, .. } => format!("{label}  {}\n", preview(new)),
            Finding::Changed { mismatch, .. } => {
                format!("{label}\n{}", diff::beside(mismatch, comparison, columns))
            }
            Finding::ChangedInput { mismatch, edited, .. } => {
                let why = if *edited { say!("input-edited") } else { say!("input-changed") };

                format!("{label}: {why}\n{}", diff::beside(mismatch, Comparison::EXACT, columns))
            }
            Finding::NoAnswer { solver, record } => {
                let (mut text, first) = (String::new(), &self.programs.solvers[0].submission.name);
                if record.verdict == Verdict::WrongAnswer && first != solver {
                    let _ = writeln!(
                        text,
                        "{label}: {}",
                        say!("solvers-disagree", first = visible(first), other = visible(solver))
                    );
                }
                text + &detail::failure(comparison, record, solver, columns)
            }
        }
    }

    pub fn with_summary(&self, mode: RegenMode) -> String {
        let has = |fate| self.count(fate) > 0;
        let advice = match mode {
            RegenMode::Check if has(Fate::Stale) => say!("force-in-place-of-check"),
            RegenMode::Check if has(Fate::Missing) => say!("drop-check"),
            _ if has(Fate::Stale) => say!("add-force"),
            _ => String::new(),
        };
        let Prepared { id, title, cases, .. } = self.programs.problem;
        let is_good = self.status == Status::Passed && !has(Fate::NotRun);
        let mark = if is_good { paint(GOOD, '✓') } else { paint(BAD, '✗') };
        let cases = say!("count-cases", cases = cases.len());
        let summary =
            format!("{mark} {}  {cases}: {}{advice}\n", paint(BOLD, visible(id)), self.tally());
        if self.text.is_empty() || self.view.verbosity == Verbosity::Quiet {
            return summary;
        }
        format!("{}\n{}\n{summary}", heading(id, title), self.text)
    }
}

fn preview(answer: &Excerpt) -> String {
    let Some(line) = answer.lines.first() else { return paint(NOTICE, say!("empty")) };
    let more = match answer.lines_after {
        0 => String::new(),
        lines => say!("and-more-lines", more_lines = lines),
    };
    keep_start(&visible(&line.bytes), 40) + &paint(DIM, more)
}

/// What `regen --prune` found.
pub fn leftovers(leftovers: &[Leftover], are_removed: bool) -> String {
    let are_mixed = leftovers.iter().any(|it| it.problem != leftovers[0].problem);
    let row = |Leftover { problem, case, is_edited }: &Leftover| {
        let name = visible(if are_mixed { format!("{problem}: {case}") } else { case.clone() });
        vec![name, if *is_edited { say!("leftover-edited") } else { String::new() }]
    };
    let cases = leftovers.iter().filter(|it| !it.is_edited).count();
    let ending = match (cases, are_removed) {
        (0, _) => say!("nothing-to-prune"),
        (_, true) => say!("leftovers-removed", cases),
        (_, false) => say!("leftovers-found", cases),
    };
    format!("{}{ending}\n", super::paint::columns(&Vec::from_iter(leftovers.iter().map(row))))
}
