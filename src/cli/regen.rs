//! `grader regen`

use std::fmt::Write as _;
use std::path::PathBuf;

use super::engine::Engine;
use super::options::Options;
use super::progress::Progress;
use super::{Console, Error, Status, submissions};
use crate::author::regen::{self, Finding, Policy, Write};
use crate::files::names;
use crate::judge::{Entry, Job};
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
    let given =
        submissions::named(&args.references, &args.commands, args.options.language.as_deref());
    let mut entries = Vec::new();
    for problem in &problems {
        entries.extend(submissions::entries(problem, &given, ADVICE)?);
    }
    refuse_solver_as_answer(&entries)?;
    args.options.check_sanitize(&entries)?;

    let engine = Engine::new(&entries, &args.options, &super::on_interrupt()?, console)?;
    let (judge, jobs) = (&engine.judge, engine.build(&entries, args.options.sanitize, console));
    if let Some(status) = super::engine::report_unbuilt(&jobs, judge.cancel(), console)? {
        return Ok(status);
    }
    let mut status = Status::Passed;
    for solvers in jobs.chunk_by(|a, b| std::ptr::eq(a.problem, b.problem)) {
        let problem = solvers[0].problem;
        let progress = Progress::new(console, problem.cases.len());
        let findings =
            regen::regen(judge, problem, solvers, policy, args.options.fail_fast, |case| {
                progress.working_on(|| case.name.clone());
                progress.step(false);
            });
        drop(progress);
        let mut listing = Listing::new(problem, solvers, policy, console.view);
        for (case, finding) in problem.cases.iter().zip(&findings) {
            listing.add(&case.name, finding.as_ref());
        }
        if findings.iter().all(|finding| finding.as_ref().is_some_and(Finding::is_empty)) {
            console.warn("the solvers printed nothing on any case; check that they really ran");
        }
        status = status.max(listing.status);
        console.print(&listing.finish())?;
        if judge.cancel().is_set() {
            return Ok(Status::Interrupted);
        }
    }
    Ok(status)
}

fn refuse_solver_as_answer(entries: &[Entry]) -> Result<(), Error> {
    for entry in entries {
        let own: Vec<_> = entry
            .plan
            .paths
            .iter()
            .filter(|path| ["out", "ans"].contains(&names::extension(path).as_str()))
            .flat_map(|path| path.canonicalize())
            .collect();
        let mut answers =
            entry.problem.cases.iter().filter_map(|case| case.answer.as_ref()?.path());
        if let Some(path) = answers.find(|path| {
            !own.is_empty() && path.canonicalize().is_ok_and(|path| own.contains(&path))
        }) {
            return Err(Error::BadInput(format!(
                "{} is both a solver and a case's answer; rename the solver",
                names::readable(path)
            )));
        }
    }
    Ok(())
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
        let seen = self.counts.iter().find(|count| count.0 == fate).map_or(0, |count| count.1);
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
            Some(Finding::NoAnswer { .. })
                if seen > 3 && self.view.verbosity < Verbosity::Verbose =>
            {
                Ok(())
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
            Policy::Check if has("stale") => {
                "; use --force in place of --check to replace stale answers"
            }
            _ if has("stale") => "; add --force to replace stale answers",
            Policy::Check if has("missing") => "; drop --check to write missing answers",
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
