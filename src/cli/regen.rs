//! `grader regen`

use std::fmt::Write as _;
use std::path::PathBuf;

use super::options::Options;
use super::progress::Progress;
use super::{Console, Error, Status, submissions};
use crate::author::regen::{self, Finding, Policy, Write};
use crate::judge::Job;
use crate::model::text::visible;
use crate::model::{Excerpt, Problem, Verdict, units};
use crate::report::paint::{BAD, BOLD, DIM, GOOD, NOTICE, keep_start, paint};
use crate::report::terminal::{Verbosity, View, heading};
use crate::report::{detail, diff};

#[derive(clap::Args)]
pub struct Args {
    /// A folder with problem.toml, a folder of cases, or a folder of problems
    problem: PathBuf,
    /// Write nothing, and exit with 1 if anything is missing or stale
    #[arg(long, conflicts_with = "force")]
    check: bool,
    /// Replace answers that differ from the solvers'
    #[arg(long)]
    force: bool,
    /// Use this program in place of the problem's solvers; may be repeated
    #[arg(long = "reference", value_name = "PROGRAM")]
    references: Vec<PathBuf>,
    /// Use this command in place of the problem's solvers; may be repeated
    #[arg(long = "cmd", value_name = "COMMAND")]
    commands: Vec<String>,
    #[command(flatten)]
    options: Options,
}

const ADVICE: &str = "list some under `solvers` in problem.toml, or give --reference or --cmd";

pub fn regen(args: &Args, console: &Console) -> Result<Status, Error> {
    let policy = match (args.check, args.force) {
        (true, _) => Policy::Check,
        (_, true) => Policy::Force,
        _ => Policy::Fill,
    };
    let problems = args.options.load(&args.problem, console)?;
    if policy != Policy::Check && !args.problem.exists() {
        return Err(Error::BadInput(format!(
            "{} is built into grader and cannot be rewritten; name a problem's folder, or use --check",
            problems[0].id
        )));
    }
    let given = submissions::named(&args.references, &args.commands);
    let solvers = problems.iter().map(|p| submissions::jobs(p, &given, &args.options, ADVICE));
    let solvers = solvers.collect::<Result<Vec<_>, _>>()?;

    let judge = args.options.judge()?;
    let mut status = Status::Passed;
    for (problem, solvers) in problems.iter().zip(&solvers) {
        let progress = Progress::new(console, problem.cases.len());
        let findings =
            regen::regen(&judge, problem, solvers, policy, args.options.fail_fast, |case| {
                progress.working_on(|| case.name.clone());
                progress.step(false);
            });
        drop(progress);
        let mut listing = Listing::new(problem, solvers, policy, console.view);
        for (case, finding) in problem.cases.iter().zip(&findings) {
            listing.add(&case.name, finding.as_ref());
        }
        status = status.max(listing.status);
        console.print(&listing.finish())?;
        if judge.cancel().is_set() {
            return Ok(Status::Interrupted);
        }
    }
    Ok(status)
}

/// What became of one problem's cases, in words.
struct Listing<'a> {
    problem: &'a Problem,
    solvers: &'a [Job<'a>],
    policy: Policy,
    view: View,
    text: String,
    /// How many cases met each fate, in order of first appearance.
    counts: Vec<(&'static str, usize)>,
    status: Status,
}

impl<'a> Listing<'a> {
    fn new(problem: &'a Problem, solvers: &'a [Job<'a>], policy: Policy, view: View) -> Self {
        Self {
            problem,
            solvers,
            policy,
            view,
            text: String::new(),
            counts: Vec::new(),
            status: Status::Passed,
        }
    }

    fn add(&mut self, case: &str, finding: Option<&Finding>) {
        let (fate, status) = fate(finding);
        self.status = self.status.max(status);
        match self.counts.iter_mut().find(|count| count.0 == fate) {
            Some(count) => count.1 += 1,
            None => self.counts.push((fate, 1)),
        }
        let (comparison, columns) = (self.problem.comparison, self.view.text_columns());
        let style = if status == Status::Passed { GOOD } else { NOTICE };
        let label =
            format!("  {} {}", paint(style, format_args!("{fate:8}")), paint(BOLD, visible(case)));
        let text = &mut self.text;
        let _ = match finding {
            Some(Finding::Current) if self.view.verbosity == Verbosity::Verbose => {
                writeln!(text, "{label}")
            }
            None | Some(Finding::Current) => Ok(()),
            Some(
                Finding::Missing { write: Write::Failed(why), .. }
                | Finding::Changed { write: Write::Failed(why), .. },
            ) => {
                writeln!(text, "  {}", paint(BAD, visible(why)))
            }
            Some(Finding::Missing { new, .. }) => writeln!(text, "{label}  {}", preview(new)),
            Some(Finding::Changed { mismatch, .. }) => {
                write!(
                    text,
                    "{label}\n{}",
                    diff::beside(mismatch, comparison, ["old", "new"], columns)
                )
            }
            Some(Finding::NoAnswer { solver, record }) => {
                if record.verdict == Verdict::WrongAnswer {
                    let (first, other) = (visible(&self.solvers[0].name), visible(solver));
                    let _ =
                        writeln!(text, "{label}: {first} (expected) and {other} (actual) disagree");
                }
                write!(text, "{}", detail::failure(comparison, record, solver, columns))
            }
        };
    }

    fn finish(self) -> String {
        let counts: Vec<_> =
            self.counts.iter().map(|(fate, count)| format!("{count} {fate}")).collect();
        let has = |fate: &str| self.counts.iter().any(|count| count.0 == fate);
        let advice = match self.policy {
            _ if has("stale") => "; `grader regen --force` replaces stale answers",
            Policy::Check if has("missing") => "; `grader regen` writes missing answers",
            _ => "",
        };
        let mark = if self.status == Status::Passed && !has("not run") {
            paint(GOOD, '✓')
        } else {
            paint(BAD, '✗')
        };
        let (id, cases) =
            (visible(&self.problem.id), units::count(self.problem.cases.len(), "answer"));
        let summary =
            format!("{mark} {}  {cases}: {}{advice}\n", paint(BOLD, id), counts.join(", "));
        if self.text.is_empty() || self.view.verbosity == Verbosity::Quiet {
            return summary;
        }
        format!("{}\n{}\n{summary}", heading(self.problem), self.text)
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
        Some(Finding::Changed { write, .. }) => by_write(write, "stale", "replaced"),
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
