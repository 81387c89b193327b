//! `grader verify`

use std::path::PathBuf;

use super::checklist::Checklist;
use super::engine::{self, Engine};
use super::options::Options;
use super::progress::Progress;
use super::{Console, Error, Status, regen, submissions};
use crate::author::regen::Policy;
use crate::author::{Kit, verify};
use crate::judge::{GiveUp, Job, Role};
use crate::model::{Labelled, Problem, Verdict};
use crate::problem;
use crate::report::terminal::Verbosity;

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
    let mut checks = Checklist::new(console.view);
    checks.data(&kit, &outcomes);

    // With a case missing, a solution's verdict would say nothing.
    let complete = problem
        .cases
        .iter()
        .all(|case| case.answer.is_some() && case.input.path().is_none_or(|path| path.exists()));
    if !complete {
        checks.warn(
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
    checks.solutions(labelled, &records);
    let accepted = labelled
        .iter()
        .zip(solutions.iter().copied().zip(&records))
        .filter(|(label, _)| label.verdicts == [Verdict::Accepted]);
    checks.time_limit(
        problem,
        verify::slowest(&kit, &outcomes, &accepted.map(|pair| pair.1).collect::<Vec<_>>()),
    );
    console.print(&checks.finish(problem))?;
    Ok(checks.status)
}
