//! `grader class`

mod assemble;
mod class_summary;
mod intake;
pub mod judging;
pub mod on_slurm;
mod outputs;
pub mod report;

use std::path::PathBuf;

use super::options::Options;
use super::prepare::Preparer;
use super::reports::Reports;
use super::{Console, Error};
use crate::formats::download::Pattern;
use crate::formats::log::{Log, Shard};
use crate::model::Status;
use crate::system::files::names;

#[derive(clap::Args)]
pub struct Args {
    /// A problem's folder or id, or a folder of problems
    problem: PathBuf,
    /// A folder with a file or folder per student, or a ZIP from Canvas, Moodle, Blackboard or
    /// Gradescope
    submissions: PathBuf,
    /// Where the log, the gradebook and the pages go
    #[arg(long, value_name = "DIR", required_unless_present = "dry_run")]
    out: Option<PathBuf>,
    /// The class list as CSV, or Canvas's gradebook export, or Moodle's grading worksheet
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// How entries are named, like '{id}_{name}_{file}'; * is anything
    #[arg(long, value_parser = Pattern::parse)]
    pattern: Option<Pattern>,
    /// Settle an ambiguous submission, like 20240001=main2.cpp; may be repeated
    #[arg(long, value_name = "ID=FILE", value_parser = parse_decision)]
    choose: Vec<(String, String)>,
    /// The assignment to fill in, in a Canvas gradebook [default: the one named like the problem]
    #[arg(long, value_name = "TITLE")]
    column: Option<String>,
    /// Show whose files are which, and judge nothing
    #[arg(long)]
    dry_run: bool,
    /// Judge only this share of the students, like 2/8; `grader report` merges the shares
    #[arg(long, value_name = "K/N", value_parser = Shard::parse, help_heading = "Cluster", conflicts_with_all = ["shards", "sbatch", "retries"])]
    shard: Option<Shard>,
    #[command(flatten)]
    cluster: on_slurm::Flags,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    reports: Reports,
}

fn parse_decision(text: &str) -> Result<(String, String), String> {
    let (id, file) = text.split_once('=').ok_or("write it like 20240001=main2.cpp")?;
    Ok((names::readable(id), names::readable(file)))
}

pub fn class(args: &Args, console: &Console) -> Result<Status, Error> {
    let cancel = super::on_interrupt()?;
    if args.options.fail_fast {
        return Err(Error::BadInput("a grade needs every case; drop --fail-fast".into()));
    }
    let on_slurm = args.cluster.is_wanted(args.shard)?;
    let whole = |path: &PathBuf| {
        std::path::absolute(path).map(|path| names::without_parent_steps(&path)).ok()
    };
    let places = args.out.as_ref().and_then(whole).zip(whole(&args.submissions));
    if args.shard.is_some() && places.is_some_and(|(out, submissions)| out.starts_with(submissions))
    {
        return Err(Error::BadInput("the other shards would take this one's folder for a student; give an --out outside the submissions".into()));
    }
    let mut problems = args.options.load(&args.problem, console)?;
    for problem in &mut problems {
        if problem.rubric.as_ref().is_some_and(|rubric| rubric.scores && rubric.unbounded) {
            return Err(Error::BadInput(format!(
                "{} has an unbounded score, and a grade needs a best one; give it a `range` or a `max_score`",
                problem.id
            )));
        }
        Preparer { options: &args.options, cancel: &cancel, console }.for_judging(problem)?;
    }
    let (mut class, entries) = intake::enrol(args, &problems)?;
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let Some(folder) = args.out.as_ref().filter(|_| !args.dry_run) else {
        class.students.retain(|entry| shard.has(&entry.student.id));
        console.print(&class_summary::choices(&class))?;
        return Ok(if class_summary::needs_a_person(&class) {
            Status::Failed
        } else {
            Status::Passed
        });
    };

    let log_file = folder.join(crate::formats::log::FILE);
    let mut inputs: Vec<_> = problems.iter().flat_map(|problem| problem.paths()).collect();
    inputs.extend(
        [&args.submissions, &log_file].into_iter().chain(&args.roster).map(PathBuf::as_path),
    );
    let start = || {
        judging::engine(
            args,
            &problems,
            super::engine::open_cache(true, console)?,
            args.options.jobs(),
            &cancel,
        )
    };
    let engine = (!on_slurm).then(start).transpose()?;
    outputs::prepare(folder, args.roster.as_deref())?;
    let mut log = Log::open(folder, true)?;
    args.reports.check(&inputs)?;
    outputs::check_reports(&args.reports, folder, Some(&args.submissions))?;
    log.begin(&class, shard)?;
    let judged = match engine {
        Some(engine) => judging::judge(
            &engine,
            entries,
            (&class, shard),
            &mut log,
            args.options.sanitize,
            console,
        )?,
        None => on_slurm::judge(args, &problems, &class, (&mut log, folder), &cancel, console)?,
    };
    if cancel.is_set() {
        console.warn("interrupted; the results so far are kept, and the same command carries on");
        return Ok(Status::Interrupted);
    }
    match shard {
        Shard::WHOLE => outputs::finish(
            &mut log,
            &class,
            folder,
            outputs::Occasion::Judging(judged),
            &args.reports,
            console,
        ),
        _ => outputs::finish_shard(&log, &class, shard, judged, &args.reports, console),
    }
}
