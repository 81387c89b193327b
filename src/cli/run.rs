//! `grader run`

use std::path::PathBuf;

use super::options::Options;
use super::progress::Progress;
use super::reports::Reports;
use super::{Console, Error, Status, submissions};
use crate::files::names;
use crate::judge::Event;
use crate::model::text::some_of;
use crate::model::{Origin, Problem, Sandbox, Submission, Verdict};
use crate::report::{Report, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// A folder with problem.toml, a folder of cases or of problems, or a bundled problem's id
    problem: PathBuf,
    /// Executables or builtin:NAME [default: the problem's reference solvers]
    #[arg(value_name = "SUBMISSION")]
    submissions: Vec<PathBuf>,
    /// Judge a command, run in the current folder with your environment; may be repeated
    #[arg(long = "cmd", value_name = "COMMAND")]
    commands: Vec<String>,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    reports: Reports,
}

const ADVICE: &str = "name a program after the problem, or give a command with --cmd";

pub fn run(args: &Args, console: &Console) -> Result<Status, Error> {
    let problems = args.options.load(&args.problem, console)?;
    problems.iter().try_for_each(require_answers)?;
    let given = submissions::named(&args.submissions, &args.commands);
    let (mut jobs, mut sections) = (Vec::new(), Vec::new());
    for problem in &problems {
        let added = submissions::jobs(problem, &given, &args.options, ADVICE)?;
        sections.push((problem, added.len()));
        jobs.extend(added);
    }
    args.reports.check(files_read(&problems, &given).iter().map(PathBuf::as_path))?;

    let judge = args.options.judge()?;
    let progress = Progress::new(console, jobs.iter().map(|job| job.problem.cases.len()).sum());
    let records = judge.judge(&jobs, args.options.fail_fast, |event| match event {
        Event::Started { job, case } => progress.working_on(|| format!("{} on {case}", job.name)),
        Event::Finished(case) => progress.step(case.verdict.is_failure()),
    });
    drop(progress);

    let report = Report { sandbox: Sandbox::None, records };
    let written = args.reports.write(&report, console);
    if !args.reports.takes_stdout() {
        console.print(&terminal::render(&report, &sections, console.view))?;
    }
    written?;
    Ok(status(&report))
}

fn status(report: &Report) -> Status {
    let statuses = report.records.iter().map(|record| match record.verdict() {
        _ if record.interrupted => Status::Interrupted,
        Verdict::Accepted => Status::Passed,
        Verdict::JudgeError => Status::CouldNotJudge,
        _ => Status::Failed,
    });
    statuses.max().unwrap_or(Status::CouldNotJudge)
}

fn require_answers(problem: &Problem) -> Result<(), Error> {
    let unanswered = problem.cases.iter().filter(|case| case.answer.is_none());
    let inputs: Vec<_> =
        unanswered.filter_map(|case| case.input.path()).map(names::readable).collect();
    if inputs.is_empty() {
        return Ok(());
    }
    Err(Error::BadInput(format!(
        "no answer for {}; add a .out or .ans file of the same name, or let `grader regen` write it",
        some_of(&inputs)
    )))
}

/// Everything that a report must not overwrite, with any word of a command that could be a path.
fn files_read(problems: &[Problem], given: &[Submission]) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for problem in problems {
        let data = problem.cases.iter().flat_map(|case| [Some(&case.input), case.answer.as_ref()]);
        files.extend(data.flatten().flat_map(|data| data.path()).map(PathBuf::from));
        files.extend(problem.manifest.clone());
    }
    for submission in given.iter().chain(problems.iter().flat_map(|problem| &problem.solvers)) {
        files.extend(submission.path().map(PathBuf::from));
        if let Origin::Command(line) = &submission.origin {
            files.extend(
                shell_words::split(line)
                    .into_iter()
                    .flatten()
                    .map(PathBuf::from)
                    .filter(|path| path.is_file()),
            );
        }
    }
    files
}
