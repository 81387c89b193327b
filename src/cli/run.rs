//! `grader run`

use std::path::PathBuf;

use super::engine::Engine;
use super::options::Options;
use super::prepare::Preparer;
use super::progress::Progress;
use super::reports::Reports;
use super::watch::Watch;
use super::{Console, Error, submissions};
use crate::engine::judge::{GiveUp, Planned, Role};
use crate::model::{Problem, Record, Status, Verdict};
use crate::render::{Report, summary, terminal};
use crate::system::files::{atomic, names};
use crate::system::process::Cancel;

#[derive(clap::Args)]
pub struct Args {
    /// A folder of cases, a problem or package as a folder or ZIP, a folder of problems, or a
    /// bundled problem's id
    problem: PathBuf,
    /// Source files, folders of sources, executables or builtin:NAME [default: the problem's
    /// reference solvers]
    #[arg(value_name = "SUBMISSION")]
    submissions: Vec<PathBuf>,
    /// Judge a command, run uncontained in the current folder; may be repeated
    #[arg(long = "cmd", value_name = "COMMAND")]
    commands: Vec<String>,
    /// Judge again whenever a file is saved, starting with the cases that failed
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    reports: Reports,
}

const ADVICE: &str = "name a solution after the problem, or give a command with --cmd";

pub fn run(args: &Args, console: &Console) -> Result<Status, Error> {
    let interrupt = super::on_interrupt()?;
    if !args.watch {
        return round(args, console, &interrupt, None);
    }
    // The folder of a source is where a header that is missing now would appear.
    let includes = |path: &&PathBuf| path.is_file() && names::extension(path).starts_with('c');
    let folders =
        args.submissions.iter().filter(includes).map(|path| atomic::folder_of(path).to_owned());
    let watch = Watch::new(
        args.submissions.iter().chain([&args.problem]).cloned().chain(folders).collect(),
    );
    watch.repeat(console, &interrupt, |cancel| round(args, console, cancel, Some(&watch)))
}

fn round(
    args: &Args,
    console: &Console,
    cancel: &Cancel,
    watch: Option<&Watch>,
) -> Result<Status, Error> {
    let mut problems = args.options.load(&args.problem, console).or_else(|error| {
        let saved = args
            .submissions
            .first()
            .and_then(|source| crate::formats::problem::saved_for(&args.problem, source));
        let is_undecided =
            matches!(&error, Error::Problem(error) if error.is_about(&args.problem.join(".cph")));
        saved
            .filter(|_| is_undecided)
            .map_or(Err(error), |saved| args.options.load(&saved, console))
    })?;
    for problem in &mut problems {
        Preparer { options: &args.options, cancel, console }.for_judging(problem)?;
        if args.submissions.is_empty() {
            submissions::keep_usable_solvers(problem)?;
        }
    }
    let given =
        submissions::named(&args.submissions, &args.commands, args.options.language.as_deref());
    let (mut entries, mut sections) = (Vec::new(), Vec::new());
    for problem in &problems {
        let added = submissions::entries(problem, &given, Role::Submission, ADVICE)
            .map_err(|error| args.reports.explain(error, &args.submissions))?;
        sections.push((problem, added.len()));
        entries.extend(added);
    }
    let own_files = entries.iter().flat_map(|entry| &entry.plan.paths).map(PathBuf::as_path);
    let inputs: Vec<_> = problems.iter().flat_map(Problem::paths).chain(own_files).collect();
    args.reports.check(&inputs)?;
    if let Some(watch) = watch {
        watch.follow(&inputs);
    }

    let report = Report::new(judge(&entries, args, console, cancel, watch)?);
    if watch.is_some_and(|watch| watch.is_outdated(&report.records)) {
        return Ok(Status::Interrupted);
    }
    let written = args.reports.write(&report, console);
    if !args.reports.takes_stdout() {
        console.print(&terminal::render(&report, &sections, console.view))?;
    }
    written?;
    Ok(status(&report))
}

fn judge(
    entries: &[Planned],
    args: &Args,
    console: &Console,
    cancel: &Cancel,
    watch: Option<&Watch>,
) -> Result<Vec<Record>, Error> {
    args.options.check_sanitize(entries)?;
    let engine = Engine::new(entries, &args.options, cancel, console)?;
    let jobs = engine.build(entries, args.options.sanitize, console);
    let progress = Progress::new(console, jobs.iter().map(|job| job.problem.cases.len()).sum());
    let urgent = |case: &str| watch.is_some_and(|watch| watch.failed_before(case));
    let give_up = if args.options.fail_fast { GiveUp::AtAFailure } else { GiveUp::Never };
    Ok(engine.judge.judge(&Vec::from_iter(&jobs), give_up, urgent, |event| progress.follow(&event)))
}

fn status(report: &Report) -> Status {
    let statuses = report.records.iter().map(|record| match record.verdict() {
        _ if record.interrupted => Status::Interrupted,
        Verdict::Accepted if !summary::is_partial(record) => Status::Passed,
        Verdict::JudgeError => Status::CouldNotJudge,
        _ => Status::Failed,
    });
    statuses.max().unwrap_or(Status::CouldNotJudge)
}
