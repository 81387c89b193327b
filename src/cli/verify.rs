//! `grader verify`

use std::path::PathBuf;

use super::checklist::Checklist;
use super::engine::{self, Engine};
use super::options::{self, Options};
use super::prepare::Preparer;
use super::progress::Progress;
use super::{Console, Error, regen, submissions};
use crate::engine::judge::{GiveUp, Role};
use crate::engine::regen::RegenMode;
use crate::engine::{ProblemPrograms, verify};
use crate::formats::problem;
use crate::model::text::visible;
use crate::model::{Format, Problem, Status};
use crate::render::terminal::Verbosity;
use crate::render::words;

#[derive(clap::Args)]
pub struct Args {
    /// A problem or package as a folder or ZIP, a folder of problems, or a bundled problem's id
    problem: PathBuf,
    #[command(flatten)]
    options: Options,
}

const ADVICE: &str =
    "list some under `solvers` in problem.toml, or put one in submissions/accepted";

pub fn verify(args: &Args, console: &Console) -> Result<Status, Error> {
    let cancel = super::on_interrupt()?;
    let unpacked = unpack_if_bundled(args)?;
    let name = unpacked.as_ref().map_or(&args.problem, |unpacked| &unpacked.1);
    let load = |name| args.options.load(name, console);
    let members = problem::members(name);
    let problems: Vec<_> = match load(name) {
        Err(Error::Problem(_)) if members.len() > 1 => {
            members.iter().map(|member| load(member).and_then(options::only)).collect()
        }
        loaded => loaded?.into_iter().map(Ok).collect(),
    };
    let (several, mut status) = (problems.len() > 1, Status::Passed);
    let preparer = Preparer { options: &args.options, cancel: &cancel, console };
    for (index, problem) in problems.into_iter().enumerate() {
        if index > 0 && console.view.verbosity > Verbosity::Quiet {
            console.print("\n")?;
        }
        status =
            status.max(match problem.and_then(|mut problem| verify_one(&mut problem, &preparer)) {
                Err(error) if several && !cancel.is_set() => {
                    console.error(&error);
                    error.status()
                }
                result => result?,
            });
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

/// Leaves the programs that are to be run, and says why any other is not.
fn select_programs(problem: &mut Problem) -> Result<Vec<String>, Error> {
    if problem.format == Format::Own {
        if problem.solvers.is_empty() {
            problem.solvers.extend(
                problem
                    .labelled
                    .iter()
                    .find(|label| label.is_accepted())
                    .map(|label| label.submission.clone()),
            );
        }
        return Ok(Vec::new());
    }
    let (languages, mut skipped) = (submissions::languages(problem)?, Vec::new());
    let mut labelled = std::mem::take(&mut problem.labelled);
    labelled.retain(|label| {
        let obstacle =
            submissions::obstacle(problem, &label.submission, Role::Submission, &languages);
        obstacle
            .map(|why| skipped.push(format!("{} is skipped: {why}", label.submission.name)))
            .is_none()
    });
    if !skipped.is_empty() && labelled.is_empty() {
        return Err(Error::Unavailable(format!(
            "no solution of {} can be run here; {}",
            problem.id, skipped[0]
        )));
    }
    (problem.labelled, problem.solvers) = (labelled, Vec::new());
    problem.generators = problem.cases.iter().filter_map(|case| case.recipe.clone()).collect();
    Ok(skipped)
}

fn verify_one(problem: &mut Problem, preparer: &Preparer) -> Result<Status, Error> {
    let Preparer { options, cancel, console } = *preparer;
    problem.preferred_language = options.language.clone().or(problem.preferred_language.take());
    preparer.complete(problem)?;
    let skipped = select_programs(problem)?;
    let (problem, labelled) = (&*problem, &problem.labelled);
    let mut entries = submissions::tools(problem)?;
    if problem.format == Format::Own {
        problem.notices.iter().for_each(|notice| console.warn(notice));
        entries.extend(submissions::entries(problem, &[], Role::Solver, ADVICE)?);
    }
    let solutions: Vec<_> = labelled.iter().map(|label| label.submission.clone()).collect();
    if !solutions.is_empty() {
        entries.extend(submissions::entries(problem, &solutions, Role::Submission, ADVICE)?);
    }
    if entries.is_empty() {
        return Err(Error::BadInput(format!(
            "{} has neither a validator nor a labelled solution, so there is nothing to verify",
            problem.id
        )));
    }
    options.check_sanitize(&entries)?;
    let engine = Engine::new(&entries, options, cancel, console)?;
    let jobs = &engine.build(&entries, options.sanitize, console);
    let (solutions, needed): (Vec<_>, Vec<_>) =
        jobs.iter().partition(|job| job.role == Role::Submission);
    if let Some(status) = engine::report_unbuilt(needed, engine.judge.cancel(), console)? {
        return Ok(status);
    }
    let programs = ProblemPrograms::new(problem, jobs);
    let outcomes =
        regen::with_progress(&engine.judge, &programs, RegenMode::Verify, false, console)?;
    let mut checks = Checklist::new(console.view);
    checks.data(&programs, &outcomes);
    if problem.format != Format::Own {
        problem
            .notices
            .iter()
            .map(words::raw)
            .chain(skipped)
            .for_each(|notice| checks.warn(&visible(notice)));
    }

    // With a case missing, a solution's verdict would say nothing.
    let complete = problem
        .cases
        .iter()
        .all(|case| case.answer.is_some() && case.input.path().is_none_or(|path| path.exists()));
    if !complete {
        checks.warn(match problem.format {
            Format::Own => "the labelled solutions were not run, since cases are missing; run `grader regen`",
            _ => "there is no reference solution to make the missing answers, so nothing can be judged",
        });
    }
    let solutions = if complete { &solutions[..] } else { &[] };
    let progress = Progress::new(console, solutions.len() * problem.cases.len());
    let mut records = engine.judge.judge(
        solutions,
        GiveUp::AfterThreeTimeouts,
        |_| false,
        |event| progress.follow(&event),
    );
    drop(progress);
    if engine.judge.cancel().is_set() {
        return Ok(Status::Interrupted);
    }
    records.iter_mut().for_each(crate::model::score::audit);
    checks.solutions(labelled, &records);
    let accepted = labelled
        .iter()
        .zip(solutions.iter().copied().zip(&records))
        .filter(|(label, _)| label.is_accepted());
    checks.time_limit(
        problem,
        verify::slowest(&programs, &outcomes, &accepted.map(|pair| pair.1).collect::<Vec<_>>()),
    );
    console.print(&checks.finish(problem))?;
    Ok(checks.status)
}
