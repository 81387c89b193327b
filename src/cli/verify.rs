//! `grader verify`

use std::fmt::Write;
use std::path::PathBuf;

use super::engine::{self, Engine};
use super::findings::Listing;
use super::options::Options;
use super::progress::Progress;
use super::{Console, Error, Status, regen, submissions};
use crate::author::regen::{Outcome, Policy};
use crate::author::{Kit, verify};
use crate::judge::{GiveUp, Job, Role};
use crate::model::text::{some_of, visible};
use crate::model::units::{count, time, time_limit};
use crate::model::{Labelled, Problem, Record, Verdict};
use crate::problem;
use crate::report::paint::{BAD, BOLD, DIM, GOOD, NOTICE, pad, paint, width};
use crate::report::terminal::{Verbosity, View, heading};
use crate::report::{detail, table};

#[derive(clap::Args)]
pub struct Args {
    /// A folder with problem.toml, a folder of problems, or a bundled problem's id
    problem: PathBuf,
    #[command(flatten)]
    options: Options,
}

const ADVICE: &str =
    "list some under `solvers` in problem.toml, or put one in submissions/accepted";

pub fn verify(args: &Args, console: &Console) -> Result<Status, Error> {
    let cancel = super::on_interrupt()?;
    let unpacked = unpack_if_bundled(args)?;
    let mut problems = args
        .options
        .load(unpacked.as_ref().map_or(&args.problem, |unpacked| &unpacked.1), console)?;
    let mut labels = Vec::new();
    for problem in &mut problems {
        let mut warnings = Vec::new();
        let labelled = problem::labelled(problem, &mut warnings)?;
        warnings.iter().for_each(|warning| console.warn(warning));
        if problem.solvers.is_empty() {
            let accepted = labelled.iter().find(|label| label.verdicts == [Verdict::Accepted]);
            problem.solvers.extend(accepted.map(|label| label.submission.clone()));
        }
        labels.push(labelled);
    }
    let mut entries = Vec::new();
    for (problem, labelled) in problems.iter().zip(&labels) {
        entries.extend(submissions::entries(problem, &[], Role::Solver, ADVICE)?);
        entries.extend(submissions::tools(problem)?);
        let solutions: Vec<_> = labelled.iter().map(|label| label.submission.clone()).collect();
        if !solutions.is_empty() {
            entries.extend(submissions::entries(problem, &solutions, Role::Submission, ADVICE)?);
        }
    }
    let engine = Engine::new(&entries, &args.options, &cancel, console)?;
    let jobs = engine.build(&entries, args.options.sanitize, console);

    let mut status = Status::Passed;
    for (index, (problem, labelled)) in problems.iter().zip(&labels).enumerate() {
        if index > 0 && console.view.verbosity > Verbosity::Quiet {
            console.print("\n")?;
        }
        status = status.max(verify_one(&engine, problem, labelled, &jobs, console)?);
        if cancel.is_set() {
            return Ok(Status::Interrupted);
        }
    }
    Ok(status)
}

/// A bundled problem's labelled solutions have to be files to be built.
fn unpack_if_bundled(args: &Args) -> Result<Option<(tempfile::TempDir, PathBuf)>, Error> {
    let failed = |error| Error::Io("unpack the bundled problem".into(), error);
    let Some(id) = args.problem.to_str().filter(|_| !args.problem.exists()) else {
        return Ok(None);
    };
    let folder = tempfile::Builder::new().prefix("grader-").tempdir().map_err(failed)?;
    let path = problem::unpack_bundled(id, folder.path()).transpose().map_err(failed)?;
    Ok(path.map(|path| (folder, path)))
}

fn verify_one(
    engine: &Engine,
    problem: &Problem,
    labelled: &[Labelled],
    jobs: &[Job],
    console: &Console,
) -> Result<Status, Error> {
    let own = jobs.iter().filter(|job| std::ptr::eq(job.problem, problem));
    let (solutions, needed): (Vec<_>, Vec<_>) = own.partition(|job| job.role == Role::Submission);
    if let Some(status) = engine::report_unbuilt(needed, engine.judge.cancel(), console)? {
        return Ok(status);
    }
    let kit = Kit::new(problem, jobs);
    let outcomes = regen::with_progress(&engine.judge, &kit, Policy::Verify, false, console)?;
    let mut sheet =
        Sheet { text: String::new(), status: Status::Passed, warnings: 0, view: console.view };
    sheet.data(&kit, &outcomes);

    // With a case missing, a solution's verdict would say nothing.
    let complete = problem
        .cases
        .iter()
        .all(|case| case.answer.is_some() && case.input.path().is_none_or(|path| path.exists()));
    if !complete {
        sheet.warn(
            "the labelled solutions were not run, since cases are missing; run `grader regen`",
        );
    }
    let solutions = if complete { &solutions[..] } else { &[] };
    let progress = Progress::new(console, solutions.len() * problem.cases.len());
    let records = engine.judge.judge(
        solutions,
        GiveUp::AfterThreeTimeouts,
        |_| false,
        |event| progress.follow(&event),
    );
    drop(progress);
    if engine.judge.cancel().is_set() {
        return Ok(Status::Interrupted);
    }
    sheet.solutions(labelled, &records);
    let accepted = labelled
        .iter()
        .zip(solutions.iter().copied().zip(&records))
        .filter(|(label, _)| label.verdicts == [Verdict::Accepted]);
    sheet.time_limit(
        problem,
        verify::slowest(&kit, &outcomes, &accepted.map(|pair| pair.1).collect::<Vec<_>>()),
    );
    console.print(&sheet.finish(problem))?;
    Ok(sheet.status)
}

/// The checks of one problem, a line each.
struct Sheet {
    text: String,
    status: Status,
    warnings: usize,
    view: View,
}

impl Sheet {
    fn check(&mut self, status: Status, line: &str) {
        self.status = self.status.max(status);
        let _ = writeln!(
            self.text,
            "{} {line}",
            if status == Status::Passed { paint(GOOD, '✓') } else { paint(BAD.bold(), '✗') }
        );
    }

    fn warn(&mut self, line: &str) {
        self.warnings += 1;
        let _ = writeln!(self.text, "{} {line}", paint(NOTICE.bold(), '!'));
    }

    fn data(&mut self, kit: &Kit, outcomes: &[Option<Outcome>]) {
        let (problem, listing) = (
            kit.problem,
            Listing::new(kit, outcomes, View { verbosity: Verbosity::Normal, ..self.view }),
        );
        let cases = count(problem.cases.len(), "case");
        if listing.status != Status::Passed {
            self.check(listing.status, &format!("{cases}: {}", listing.tally()));
            self.text += &listing.text;
        } else {
            if problem.validator.is_some() {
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
            let agree = if kit.solvers.len() > 1 {
                format!(", and {} solvers agree", kit.solvers.len())
            } else {
                String::new()
            };
            self.check(
                Status::Passed,
                &format!("{} current{agree}", count(problem.cases.len(), "answer")),
            );
        }
        if problem.validator.is_none() {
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

    fn solutions(&mut self, labelled: &[Labelled], records: &[Record]) {
        if labelled.iter().all(|label| label.verdicts == [Verdict::Accepted]) {
            self.warn("there is no wrong solution under submissions/, so nothing shows that the cases catch one");
        }
        let columns =
            records.iter().map(|record| width(&visible(&record.submission))).max().unwrap_or(0);
        for (label, record) in labelled.iter().zip(records) {
            let name = pad(&visible(&record.submission), columns);
            let (verdict, wanted) = (record.verdict(), label.verdicts[0]);
            let catching: Vec<_> = record
                .cases
                .iter()
                .filter(|case| case.verdict.is_failure())
                .map(|case| visible(&case.name))
                .collect();
            if !label.verdicts.contains(&verdict) {
                let why = if verdict == Verdict::Accepted {
                    ": no case catches it; `grader stress` may find one"
                } else {
                    ""
                };
                let status = if verdict == Verdict::JudgeError {
                    Status::CouldNotJudge
                } else {
                    Status::Failed
                };
                self.check(status, &format!("{name}  {verdict}, but is labelled {wanted}{why}"));
                self.text += &match (&record.build.failure, record.deciding_case()) {
                    (None, Some(case)) => {
                        detail::failure(record.comparison, case, "", self.view.text_columns())
                    }
                    _ => detail::build(&record.build, &record.submission, self.view),
                };
            } else if let [only] = &catching[..] {
                self.warn(&format!("{name}  {verdict:3} on one case only: {only}"));
            } else if let [first, second, rest @ ..] = &catching[..] {
                let more = if rest.is_empty() { "" } else { ", …" };
                let amount = format!("{}{}", catching.len(), if record.partial { "+" } else { "" });
                self.check(
                    Status::Passed,
                    &format!(
                        "{name}  {verdict:3} on {amount:>3}{}",
                        paint(DIM, format_args!(": {first}, {second}{more}"))
                    ),
                );
            } else {
                self.check(Status::Passed, &format!("{name}  {verdict}"));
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

    fn time_limit(&mut self, problem: &Problem, slowest: Option<verify::Slowest>) {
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

    fn finish(&self, problem: &Problem) -> String {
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
