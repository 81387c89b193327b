//! `grader run`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::options::Options;
use super::outputs::{Events, Reports};
use super::{Console, asking};
use crate::engine::run::{self, RunRequest};
use crate::engine::watch::Watch;
use crate::engine::{Session, Settings, planning, solutions_here};
use crate::model::{Error, Status, Submission};
use crate::render::{Destinations, Verbosity, terminal, unanswered};
use crate::system::process::Cancel;
use crate::system::{atomic, names};

#[derive(clap::Args)]
pub struct Args {
    /// A folder of cases, a problem or package as a folder or ZIP, a folder of problems, or a
    /// bundled problem's id [default: this folder, with the solution in it]
    problem: Option<PathBuf>,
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
    /// Show the output for an input that has no answer yet, in place of stopping
    #[arg(long)]
    allow_unanswered: bool,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    reports: Reports,
    #[command(flatten)]
    events: Events,
}

pub fn run(args: &Args, console: &Arc<Console>) -> Result<Status, Error> {
    let (reports, keeps_stderr) =
        (args.reports.destinations(), console.view.verbosity == Verbosity::Verbose);
    let settings = Settings { keeps_stderr, ..args.options.settings() };
    args.events.start("run", &reports, None, console)?;
    let (problem, paths) = problem_and_submissions(args, console)?;
    let submissions = planning::named(&paths, &args.commands, settings.language.as_deref());
    let request =
        RunRequest { problem, submissions, allows_unanswered: args.allow_unanswered, settings };
    let session = console.session()?;
    if !args.watch {
        return round(&request, &reports, None, &session, console);
    }
    let watch = Watch::new(&request);
    watch.repeat(&session, |session| {
        console.clear()?;
        round(&request, &reports, Some(&watch), session, console)
    })
}

/// A source alone is judged on the cases in its folder, and with none, the solution beside the cases is.
fn problem_and_submissions(
    args: &Args,
    console: &Arc<Console>,
) -> Result<(PathBuf, Vec<PathBuf>), Error> {
    let named = args.problem.as_deref().unwrap_or(Path::new("."));
    if !args.submissions.is_empty() || !args.commands.is_empty() {
        return Ok((named.to_owned(), args.submissions.clone()));
    }
    if solutions_here::is_a_source(named) {
        return match named.exists() {
            true => Ok((atomic::folder_of(named).to_owned(), vec![named.to_owned()])),
            false => Err(message!("no-such-file").at(names::readable(named)).into()),
        };
    }
    let found = solutions_here::find(
        named,
        args.problem.is_some(),
        &console.session_until(Cancel::default()),
    )?;
    Ok((
        named.to_owned(),
        if found.len() > 1 { vec![asking::which(&found, console)?] } else { found },
    ))
}

fn round(
    request: &RunRequest,
    reports: &Destinations,
    watch: Option<&Watch>,
    session: &Session,
    console: &Console,
) -> Result<Status, Error> {
    let problems = run::load(request, session)?;
    let planned = run::plan(request, &problems)
        .map_err(|error| misplaced_report(request, reports).unwrap_or(error))?;
    let inputs = run::inputs(&problems, &planned);
    reports.check(&inputs)?;
    watch.iter().for_each(|watch| watch.follow(&inputs));
    let urgent = |case: &str| watch.is_some_and(|watch| watch.failed_before(case));
    let (report, tried) = run::judge(request, &planned, urgent, session)?;
    if watch.is_some_and(|watch| watch.is_outdated(&report.records)) {
        return Ok(Status::Interrupted);
    }
    let written = reports.write(&report, |bytes| console.write(bytes));
    if !reports.takes_stdout() {
        let sections = planned.chunk_by(|one, next| one.problem.number == next.problem.number);
        let sections = sections.map(|section| (section[0].problem, section.len()));
        let sections = Vec::from_iter(sections.filter(|it| !it.0.cases.is_empty()));
        console.print(&terminal::render(&report, &sections, console.view))?;
    }
    for tried in tried
        .iter()
        .filter(|it| console.view.verbosity > Verbosity::Quiet || it.record.verdict.is_failure())
    {
        let text = unanswered::case(tried, console.view)?;
        if reports.takes_stdout() {
            console.aside(&text)
        } else {
            console.print(&format!("\n{text}"))?
        }
    }
    written.map(|()| run::status(&report, &tried))
}

/// `--report json out.json` takes the path for a submission.
fn misplaced_report(request: &RunRequest, reports: &Destinations) -> Option<Error> {
    let is_report =
        |path: &&Path| ["json", "csv", "xml", "md"].contains(&names::extension(path).as_str());
    let path = request.submissions.iter().filter_map(Submission::path).find(is_report)?;
    let fault = message!("report-path-misplaced", path = names::readable(path));
    reports.takes_stdout().then(|| fault.into())
}
