//! `grader class --executor slurm`, and the task that each node runs for it.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Parser;

use super::{Args, intake, judging};
use crate::cli::prepare::Preparer;
use crate::cli::progress::Progress;
use crate::cli::{Cli, Command, Console, Error, engine};
use crate::engine::cluster::array::{Array, News};
use crate::engine::cluster::{self, ArrayFolder, ArrayManifest, merge};
use crate::formats::log::{Class, Keep, Log, Results, Shard, StudentEntry};
use crate::model::units::{MIB, size};
use crate::model::{Problem, Status};
use crate::render::terminal::Verbosity;
use crate::render::words;
use crate::system::files::names;
use crate::system::machine;
use crate::system::process::{self, Cancel};

/// Sites cap a user's queued jobs as low as 50.
const USUAL_SHARDS: usize = 32;
const WORK_PER_SHARD: usize = 10;

#[derive(clap::Args)]
#[command(next_help_heading = "Cluster")]
#[group(id = "cluster")]
pub struct Flags {
    /// Where the judging is done
    #[arg(long, value_name = "NAME", default_value = "local")]
    executor: Executor,
    /// How many tasks the job array has [default: one per 10 submissions, and at most 32]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000))]
    shards: Option<u32>,
    /// Options for sbatch, like '--partition=short --time=30'; may be repeated
    #[arg(long, value_name = "OPTIONS", allow_hyphen_values = true, value_parser = |line: &str| cluster::parse_sbatch_options(line).map(Words))]
    sbatch: Vec<Words>,
    /// How many times a lost shard is submitted again [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=100))]
    retries: Option<u32>,
}

#[derive(Clone)]
struct Words(Vec<String>);

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Executor {
    Local,
    Slurm,
}

#[derive(clap::Args)]
pub struct TaskArgs {
    folder: PathBuf,
}

impl Flags {
    pub(super) fn is_wanted(&self, shard: Option<Shard>) -> Result<bool, Error> {
        let fault = match self.executor {
            Executor::Slurm if shard.is_some() => {
                "--executor slurm makes its own shards; give their number with --shards, and drop --shard"
            }
            Executor::Local
                if self.shards.is_some() || !self.sbatch.is_empty() || self.retries.is_some() =>
            {
                "--shards, --sbatch and --retries are for --executor slurm; to judge one share here, give --shard K/N"
            }
            executor => return Ok(executor == Executor::Slurm),
        };
        Err(Error::BadInput(fault.into()))
    }
}

/// Returns how many cases were judged.
pub(super) fn judge(
    args: &Args,
    problems: &[Problem],
    class: &Class,
    (log, out): (&mut Log, &Path),
    cancel: &Cancel,
    console: &Console,
) -> Result<usize, Error> {
    let by_keyboard = process::Cancel::on_ctrl_c()
        .map_err(|error| Error::Io("prepare for Ctrl-C".into(), error))?;
    let here = std::env::current_dir()
        .map_err(|error| Error::Io("find the current folder".into(), error))?;
    let binary = std::env::current_exe()
        .map_err(|error| Error::Io("find this program's own file".into(), error))?;
    let usual =
        class.work(Shard::WHOLE).len().div_ceil(WORK_PER_SHARD).clamp(1, USUAL_SHARDS) as u32;
    let options: Vec<_> = args.cluster.sbatch.iter().flat_map(|words| words.0.clone()).collect();
    let manifest = ArrayManifest {
        settings: format!("{options:?} {:?} {:?}", args.options.jobs, args.options.sandbox.level()),
        grader: env!("CARGO_PKG_VERSION").to_owned(),
        class: class.clone(),
        shards: args.cluster.shards.unwrap_or(usual),
        arguments: std::env::args_os().collect(),
        folder: here.clone().into(),
        time_limits: problems.iter().map(|problem| problem.limits.time).collect(),
    };
    let inputs = [&args.problem, &args.submissions]
        .into_iter()
        .chain(&args.roster)
        .filter(|path| path.exists());
    let paths =
        [binary, here.clone()].into_iter().chain(inputs.map(|path| here.join(path))).collect();

    let progress = Progress::spinner(console);
    let tell = |news| match news {
        News::Event(_) if console.view.verbosity == Verbosity::Quiet => {}
        News::Event(text) => progress.around(|| console.aside(&words::line(&text))),
        News::Status(text) => progress.working_on(|| words::raw(&text)),
    };
    let mut array = Array {
        log,
        options: &options,
        paths,
        retries: args.cluster.retries.unwrap_or(3),
        cancel,
        tell: &tell,
        judged: 0,
        is_new: false,
    };
    let Some(run) = array.prepare(out, &manifest, args.cluster.shards.is_none())? else {
        return Ok(array.judged);
    };
    array.follow(&run)?;
    if cancel.is_set() && !by_keyboard.is_set() {
        progress.around(|| {
            console.warn(format_args!(
                "the job array goes on; to stop it, run `scancel --name={}`",
                run.name()
            ))
        });
    } else if let Err(error) = array.end(run, class) {
        progress.around(|| console.warn(error.message));
    }
    Ok(array.judged)
}

/// Judges the shard that Slurm names.
pub fn task(TaskArgs { folder }: &TaskArgs, console: &Console) -> Result<Status, Error> {
    let (cancel, run) = (super::super::on_interrupt()?, ArrayFolder { folder: folder.clone() });
    let manifest = run.manifest()?;
    let index = std::env::var("SLURM_ARRAY_TASK_ID").unwrap_or_default();
    let shard = Shard::parse(&format!("{index}/{}", manifest.shards))
        .map_err(|_| Error::BadInput("only `grader class --executor slurm` runs this".into()))?;
    let Ok(Cli { command: Command::Class(args), .. }) = Cli::try_parse_from(&manifest.arguments)
    else {
        return Err(Error::BadInput(format!(
            "the manifest is from grader {}, and this one cannot follow it",
            manifest.grader
        )));
    };
    std::env::set_current_dir(&manifest.folder).map_err(|error| {
        Error::Io(format!("enter {}", names::readable(&manifest.folder)), error)
    })?;

    let mut problems = args.options.load(&args.problem, console)?;
    for (problem, &time) in problems.iter_mut().zip(&manifest.time_limits) {
        (problem.limits.time, problem.inference) = (time, None);
        Preparer { options: &args.options, cancel: &cancel, console }.for_judging(problem)?;
    }
    let (seen, entries) = intake::enrol(&args, &problems)?;
    // Others may hand in late while this runs. Only this shard's own work must be as it was.
    let class = &manifest.class;
    let is_gone = |entry: &&StudentEntry| {
        shard.has(&entry.student.id) && entry.keys().any(|(work, _)| !entries.contains_key(work))
    };
    let fault = match class.students.iter().find(is_gone) {
        _ if seen.problems != class.problems => Some(format!("this node's share and the manifest were made {}", merge::difference(&seen, class))),
        gone => gone.map(|entry| format!("the submission of {}, or how it is judged, is not as it was when the array was submitted", entry.student.id)),
    };
    let workers =
        fault.map_or_else(|| workers(&args, &problems), |fault| Err(Error::BadInput(fault)));
    let workers = workers.inspect_err(|_| run.mark_refused(shard.index))?;

    // The user's cache is likely on the shared disk, and builds belong on the node's own.
    let cache = engine::temporary_cache()?;
    let engine = judging::engine(&args, &problems, cache, workers, &cancel)?;
    let earlier = run
        .tries()
        .into_iter()
        .filter(|(index, _)| *index == shard.index)
        .map(|(_, folder)| folder);
    let earlier: Vec<_> = std::iter::once(run.out().to_owned()).chain(earlier).collect();
    let own = run.new_try(shard.index)?;
    let mut log = Log::open(&own, true)?;
    log.begin(class, shard)?;
    for results in earlier.iter().flat_map(|folder| Results::load(folder)) {
        log.absorb(&results, class, shard, Keep::Own)?;
    }
    let judged =
        judging::judge(&engine, entries, (class, shard), &mut log, args.options.sanitize, console)?;
    if cancel.is_set() {
        return Ok(Status::Interrupted);
    }
    ArrayFolder::mark_done(&own)?;
    console.print(&format!("shard {shard}: {judged} cases judged on {}\n", machine::host()))?;
    Ok(Status::Passed)
}

/// No more than the allocation has memory for: a program that the system kills would be blamed for it.
fn workers(args: &Args, problems: &[Problem]) -> Result<NonZeroUsize, Error> {
    let number = |name| std::env::var(name).ok()?.parse::<u64>().ok().filter(|&number| number > 0);
    let per_cpu =
        number("SLURM_MEM_PER_CPU").map(|each| each * number("SLURM_CPUS_ON_NODE").unwrap_or(1));
    let Some(allowed) = number("SLURM_MEM_PER_NODE").or(per_cpu).map(|mebibytes| mebibytes * MIB)
    else {
        return Ok(args.options.jobs());
    };
    let limit =
        |problem: &Problem| problem.limits.memory * if problem.profile.is_some() { 2 } else { 1 };
    let each = problems.iter().map(limit).max().unwrap_or(0).max(512 * MIB) + 512 * MIB;
    NonZeroUsize::new((allowed / each) as usize)
        .map(|most| most.min(args.options.jobs()))
        .ok_or_else(|| {
            Error::Unavailable(format!(
                "the task has {} of memory, and one worker needs {}; give --sbatch=--mem={}M",
                size(allowed),
                size(each),
                each / MIB
            ))
        })
}
