//! `grader class`

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::Console;
use super::options::{Deciding, Options, checked, worded};
use super::outputs::{Events, Reports};
use crate::engine::class::grading::{Grading, intake_status};
use crate::engine::class::request::{ClassRequest, SlurmSettings};
use crate::engine::class::{self, on_slurm};
use crate::engine::settings::UserPath;
use crate::engine::{Prepared, Session, cluster};
use crate::formats::download::Pattern;
use crate::formats::log::{Log, Matching, Shard};
use crate::model::units::parse_duration;
use crate::model::{Error, Message, Status};
use crate::render::{Destinations, class_folder, class_summary, words};
use crate::system::names;

#[derive(clap::Args)]
pub struct Args {
    /// A problem's folder or id, or a folder of problems
    problem: UserPath,
    /// A folder with a file or folder per student, or a ZIP from Canvas, Moodle, Blackboard or
    /// Gradescope; of several, a student's work in a later one counts
    #[arg(required = true)]
    submissions: Vec<UserPath>,
    /// Where the log, the gradebook and the pages go
    #[arg(long, value_name = "DIR", required_unless_present = "dry_run")]
    out: Option<UserPath>,
    /// The class list as CSV or .xlsx, or Canvas's gradebook export, or Moodle's grading worksheet
    #[arg(long, value_name = "FILE")]
    roster: Option<UserPath>,
    /// How entries are named, like '{id}_{name}_{file}'; * is anything
    #[arg(long, value_parser = checked(Pattern::parse))]
    pattern: Option<String>,
    /// Say which file to judge, like 1001=main2.cpp or 1001:sum=main2.cpp; it is remembered
    /// until 1001= takes it back; may be repeated
    #[arg(long, value_name = "ID[:PROBLEM]=FILE", value_parser = worded(parse_decision))]
    choose: Vec<(String, String)>,
    /// Say whose a submission is, like kim=1001, or kim= for nobody's; may be repeated
    #[arg(long, value_name = "SUBMISSION=ID", value_parser = worded(parse_assignment))]
    assign: Vec<(String, String)>,
    /// Judge these students again, or with no id everyone, whatever the log holds
    #[arg(long, value_name = "ID", num_args = 0.., value_delimiter = ',', conflicts_with = "dry_run")]
    rejudge: Option<Vec<String>>,
    /// The assignment to fill in, in a Canvas gradebook [default: the one named like the problem]
    #[arg(long, value_name = "TITLE")]
    column: Option<String>,
    /// Give each student who fails a hidden case a small input that their program fails
    #[arg(long)]
    counterexamples: bool,
    /// How long to look for each student's counterexample
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = worded(parse_duration), requires = "counterexamples")]
    counterexample_time: Duration,
    /// Show whose files are which, and judge nothing
    #[arg(long)]
    dry_run: bool,
    /// Judge only this share of the students, like 2/8; `grader report` merges the shares
    #[arg(long, value_name = "K/N", value_parser = worded(Shard::parse), help_heading = "Cluster", conflicts_with_all = ["shards", "sbatch", "retries"])]
    shard: Option<Shard>,
    /// Where the judging is done
    #[arg(long, value_name = "NAME", default_value = "local", help_heading = "Cluster")]
    executor: Executor,
    /// How many tasks the job array has [default: one per 10 submissions, and at most 32]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000), help_heading = "Cluster")]
    shards: Option<u32>,
    /// Options for sbatch, like '--partition=short --time=30'; may be repeated
    #[arg(long, value_name = "OPTIONS", allow_hyphen_values = true, value_parser = checked(cluster::parse_sbatch_options), help_heading = "Cluster")]
    sbatch: Vec<String>,
    /// How many times a lost shard is submitted again [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=100), help_heading = "Cluster")]
    retries: Option<u32>,
    #[command(flatten)]
    deciding: Deciding,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    reports: Reports,
    #[command(flatten)]
    events: Events,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Executor {
    Local,
    Slurm,
}

fn parse_decision(text: &str) -> Result<(String, String), Message> {
    let (id, file) = text.split_once('=').ok_or(message!("bad-choice"))?;
    Ok((names::readable(id), names::readable(file)))
}

fn parse_assignment(text: &str) -> Result<(String, String), Message> {
    let (sender, id) = text.rsplit_once('=').ok_or(message!("bad-assignment"))?;
    Ok((names::readable(sender), names::readable(id)))
}

impl Args {
    fn request(&self) -> Result<ClassRequest, Message> {
        let has_slurm_flags =
            self.shards.is_some() || !self.sbatch.is_empty() || self.retries.is_some();
        match self.executor {
            Executor::Slurm if self.shard.is_some() => return Err(message!("shard-with-slurm")),
            Executor::Local if has_slurm_flags => {
                return Err(message!("slurm-flags-without-slurm"));
            }
            _ => {}
        }
        let lines = self.sbatch.iter().flat_map(|line| cluster::parse_sbatch_options(line));
        let sbatch = lines.flatten().collect();
        let slurm =
            SlurmSettings { shards: self.shards, sbatch, retries: self.retries.unwrap_or(3) };
        Ok(ClassRequest {
            problem: self.problem.clone(),
            submissions: self.submissions.clone(),
            out: self.out.clone(),
            roster: self.roster.clone(),
            ignored: Vec::from_iter(
                self.events.file().map(|path| path.as_os_str().to_owned().into()),
            ),
            pattern: self.pattern.clone(),
            given: Matching { choices: self.choose.clone(), assignments: self.assign.clone() },
            remembered: Matching::default(),
            counterexamples: self.counterexamples.then_some(self.counterexample_time),
            rejudge: self.rejudge.as_ref().map(|ids| ids.iter().map(names::readable).collect()),
            column: self.column.clone(),
            shard: self.shard,
            slurm: (self.executor == Executor::Slurm).then_some(slurm),
            settings: self.options.settings(),
        })
    }
}

pub fn class(args: &Args, console: &Arc<Console>) -> Result<Status, Error> {
    let reports = args.reports.destinations();
    args.events.start("class", &reports, args.out.as_deref(), console)?;
    let (mut request, session) = (args.request()?, console.session()?);
    let problems = class::load(&request, &session)?;
    let amendments = args.deciding.amendments(request.settings.encoding);
    let intake = class::take_in(&mut request, &amendments, &problems, &session)?;
    let Some(out) = args.out.as_deref().filter(|_| !args.dry_run) else {
        if reports.takes_stdout() || reports.paths().next().is_some() {
            session.warn(message!("dry-run-reports-nothing"));
        }
        let mut class = intake.class;
        class.students.retain(|entry| args.shard.is_none_or(|shard| shard.has(&entry.student.id)));
        console.print(&class_summary::choices(&class))?;
        return Ok(intake_status(&class));
    };

    let judge = class::local_judge(&request, &problems, &session)?;
    let downloads = Vec::from_iter(args.submissions.iter().map(|path| &**path));
    let given = Vec::from_iter(args.roster.as_deref().into_iter().chain(amendments.paths()));
    class_folder::prepare(out, &given)?;
    let mut log = Log::open(out, true)?;
    let inputs =
        problems.iter().flat_map(Prepared::paths).chain(given).chain(downloads.iter().copied());
    reports.check(&Vec::from_iter(inputs))?;
    class_folder::check_reports(&reports, out, &downloads)?;
    let grading = class::grade(&request, &problems, intake, judge, (&mut log, out), &session)?;
    give_out(&grading, (&mut log, out), &reports, console, &session)
}

pub fn give_out(
    grading: &Grading,
    (log, out): (&mut Log, &Path),
    reports: &Destinations,
    console: &Console,
    session: &Session,
) -> Result<Status, Error> {
    let written = class_folder::write(grading, &log.results, out, session)?;
    if !reports.targets.is_empty() {
        reports.write(&grading.report(&log.results.judged)?, |bytes| console.write(bytes))?;
    }
    let summary = class_summary::results(grading, &written, out, console.view.verbosity);
    match reports.takes_stdout() {
        true => console.aside(summary.trim_end()),
        false => console.print(&summary)?,
    }
    grading.remember(written.graded.totals, log).map(|()| grading.status(&written.graded.book))
}

pub fn slurm_task(folder: &Path, console: &Arc<Console>) -> Result<Status, Error> {
    let done = on_slurm::task(folder, &console.session()?)?;
    console.print(&(words::line(&done) + "\n")).map(|()| Status::Passed)
}
