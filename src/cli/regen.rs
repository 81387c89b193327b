//! `grader regen`

use std::path::PathBuf;

use super::engine::{self, Engine};
use super::findings::Listing;
use super::options::Options;
use super::progress::Progress;
use super::{Console, Error, submissions};
use crate::engine::ProblemPrograms;
use crate::engine::judge::{Judge, Planned, Role};
use crate::engine::regen::{self, CaseFinding, RegenMode};
use crate::model::{Format, Status, some_of};
use crate::system::files::names;

#[derive(clap::Args)]
pub struct Args {
    /// A folder with problem.toml, a folder of cases, or a folder of problems
    problem: PathBuf,
    /// Write nothing, and exit with 1 if anything is missing or stale
    #[arg(long, conflicts_with = "force")]
    check: bool,
    /// Replace generated inputs and answers that have changed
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
    let mode = match (args.check, args.force) {
        (true, _) => RegenMode::Check,
        (_, true) => RegenMode::Force,
        _ => RegenMode::Fill,
    };
    let problems = args.options.load(&args.problem, console)?;
    if let Some(package) = problems.iter().find(|problem| problem.format != Format::Own) {
        return Err(Error::BadInput(format!(
            "{} is in the {} format, and grader never writes to those; `grader verify` checks it",
            package.id,
            package.format.name()
        )));
    }
    if mode != RegenMode::Check && problems[0].case_folder.is_none() {
        return Err(Error::BadInput(format!(
            "{} is built into grader or in a ZIP, and cannot be rewritten; name a problem's folder, or use --check",
            problems[0].id
        )));
    }
    let given =
        submissions::named(&args.references, &args.commands, args.options.language.as_deref());
    let mut entries = Vec::new();
    for problem in &problems {
        entries.extend(submissions::entries(problem, &given, Role::Solver, ADVICE)?);
        entries.extend(submissions::tools(problem)?);
    }
    refuse_solver_as_answer(&entries)?;
    args.options.check_sanitize(&entries)?;

    let engine = Engine::new(&entries, &args.options, &super::on_interrupt()?, console)?;
    let jobs = engine.build(&entries, args.options.sanitize, console);
    if let Some(status) = engine::report_unbuilt(&jobs, engine.judge.cancel(), console)? {
        return Ok(status);
    }
    let mut status = Status::Passed;
    for problem in &problems {
        let programs = ProblemPrograms::new(problem, &jobs);
        let outcomes =
            with_progress(&engine.judge, &programs, mode, args.options.fail_fast, console)?;
        if outcomes
            .iter()
            .all(|outcome| outcome.as_ref().is_some_and(|outcome| outcome.finding.is_empty()))
        {
            console.warn("the solvers printed nothing on any case; check that they really ran");
        }
        let listing = Listing::new(&programs, &outcomes, console.view);
        status = status.max(listing.status);
        console.print(&listing.with_summary(mode))?;
        if engine.judge.cancel().is_set() {
            return Ok(Status::Interrupted);
        }
    }
    Ok(status)
}

pub fn with_progress(
    judge: &Judge,
    programs: &ProblemPrograms,
    mode: RegenMode,
    fail_fast: bool,
    console: &Console,
) -> Result<Vec<Option<CaseFinding>>, Error> {
    if let leftovers @ [_, ..] = &regen::leftovers(programs.problem)[..] {
        console.warn(format_args!("no recipe makes {} any more; delete them, or their lines in generated.lock to keep them", some_of(leftovers)));
    }
    let progress = Progress::new(console, programs.problem.cases.len());
    let outcomes = regen::regen(judge, programs, mode, fail_fast, |case| {
        progress.working_on(|| case.name.clone());
        progress.step(false);
    });
    outcomes.map_err(|why| Error::Unavailable(why.into()))
}

fn refuse_solver_as_answer(entries: &[Planned]) -> Result<(), Error> {
    for entry in entries {
        let answer_like = entry
            .plan
            .paths
            .iter()
            .filter(|path| ["out", "ans"].contains(&names::extension(path).as_str()));
        for own in answer_like.flat_map(|path| path.canonicalize()) {
            let mut answers =
                entry.problem.cases.iter().filter_map(|case| case.answer.as_ref()?.path());
            if let Some(path) =
                answers.find(|path| path.canonicalize().is_ok_and(|path| path == own))
            {
                let path = names::readable(path);
                return Err(Error::BadInput(format!(
                    "{path} is both a solver and a case's answer; rename the solver"
                )));
            }
        }
    }
    Ok(())
}
