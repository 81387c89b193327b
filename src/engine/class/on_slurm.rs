//! Has Slurm judge a class, and is the task that each node runs for it.

use std::num::NonZeroUsize;
use std::path::Path;

use super::request::ClassRequest;
use super::{intake, judging};
use crate::engine::cluster::array::Array;
use crate::engine::cluster::{ArrayFolder, ArrayManifest, merge};
use crate::engine::{Prepared, Session, load, readiness, setup};
use crate::formats::log::lines::{Class, StudentEntry};
use crate::formats::log::{Keep, Log, Results, Shard};
use crate::model::units::MIB;
use crate::model::{Error, Message, Stage};
use crate::system::process::Cancel;
use crate::system::{machine, names};

/// Sites cap a user's queued jobs as low as 50.
const USUAL_SHARDS: usize = 32;
const WORK_PER_SHARD: usize = 10;

/// Returns how many cases were judged.
pub fn judge(
    request: &ClassRequest,
    problems: &[Prepared],
    class: &Class,
    (log, out): (&mut Log, &Path),
    session: &Session,
) -> Result<usize, Error> {
    let Some(slurm) = &request.slurm else { return Ok(0) };
    let (by_keyboard, here) = (Cancel::on_ctrl_c()?, std::env::current_dir()?);
    let usual = class.work(Shard::WHOLE).len().div_ceil(WORK_PER_SHARD).clamp(1, USUAL_SHARDS);
    let manifest = ArrayManifest {
        settings: format!(
            "{:?} {:?} {:?}",
            slurm.sbatch, request.settings.jobs, request.settings.sandbox
        ),
        grader: env!("CARGO_PKG_VERSION").to_owned(),
        class: class.clone(),
        shards: slurm.shards.unwrap_or(usual as u32),
        request: request.clone(),
        folder: here.clone().into(),
        time_limits: problems.iter().map(|problem| problem.rules.limits.time).collect(),
    };
    let inputs = [&request.problem].into_iter().chain(&request.submissions).chain(&request.roster);
    let inputs = inputs.filter(|path| path.exists()).map(|path| here.join(&**path));
    let paths = [std::env::current_exe()?, here.clone()].into_iter().chain(inputs).collect();

    let _stage = session.stage(Stage::Waiting, None);
    let mut array = Array {
        log,
        options: &slurm.sbatch,
        paths,
        retries: slurm.retries,
        session,
        judged: 0,
        is_new: false,
    };
    let Some(run) = array.prepare(out, &manifest, slurm.shards.is_none())? else {
        return Ok(array.judged);
    };
    array.follow(&run)?;
    if session.cancel.is_set() && !by_keyboard.is_set() {
        session.warn(message!("array-goes-on", name = run.name()));
    } else if let Err(error) = array.end(run, class) {
        session.warn(error.message);
    }
    Ok(array.judged)
}

/// Judges the shard that Slurm names, and says how many cases that was.
pub fn task(folder: &Path, session: &Session) -> Result<Message, Error> {
    let run = ArrayFolder { folder: folder.to_owned() };
    let ArrayManifest { class, shards, request, folder, time_limits, .. } = &run.manifest()?;
    let index = std::env::var("SLURM_ARRAY_TASK_ID").unwrap_or_default();
    let shard = Shard::parse(&format!("{index}/{shards}")).or(Err(message!("not-a-slurm-task")))?;
    std::env::set_current_dir(folder).map_err(|error| {
        Error::io(message!("step-enter", path = names::readable(folder)), error)
    })?;
    let mut problems = load::problems(&request.problem, &request.settings, session)?;
    for (problem, &time) in problems.iter_mut().zip(time_limits) {
        (problem.rules.limits.time, problem.rules.inference) = (time, None);
        readiness::for_judging(problem, session)?;
    }
    let (seen, work) = intake::intake(request, &problems, session)?;
    // Others may hand in late while this runs. Only this shard's own work must be as it was.
    let is_gone = |entry: &&StudentEntry| {
        shard.has(&entry.student.id) && entry.keys().any(|(key, _)| !work.by_key.contains_key(key))
    };
    let workers = match class.students.iter().find(is_gone) {
        _ if seen.problems != class.problems => {
            Err(message!("node-differs", difference = merge::difference(&seen, class)).into())
        }
        Some(entry) => Err(message!("submission-changed", id = entry.student.id).into()),
        None => workers(request.settings.jobs(), &problems),
    };
    let workers = workers.inspect_err(|_| run.mark_refused(shard.index))?;
    // The user's cache is likely on the shared disk, and builds belong on the node's own.
    let judge = judging::start(request, &problems, setup::temporary_cache()?, workers, session)?;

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
        log.absorb(results, class, shard, Keep::Own)?;
    }
    let cases = judging::judge(&judge, &work, (class, shard), &mut log, request.settings.sanitize)?;
    session.unless_interrupted()?;
    ArrayFolder::mark_done(&own)?;
    Ok(message!("shard-judged", cases, shard = shard.to_string(), host = machine::host()))
}

/// No more than the allocation has memory for: a program that the system kills would be blamed for it.
fn workers(wanted: NonZeroUsize, problems: &[Prepared]) -> Result<NonZeroUsize, Error> {
    let number = |name| std::env::var(name).ok()?.parse::<u64>().ok().filter(|&number| number > 0);
    let per_cpu =
        number("SLURM_MEM_PER_CPU").map(|each| each * number("SLURM_CPUS_ON_NODE").unwrap_or(1));
    let Some(allowed) = number("SLURM_MEM_PER_NODE").or(per_cpu).map(|mebibytes| mebibytes * MIB)
    else {
        return Ok(wanted);
    };
    let limit = |problem: &Prepared| {
        problem.rules.limits.memory * if problem.profile.is_some() { 2 } else { 1 }
    };
    let each = problems.iter().map(limit).max().unwrap_or(0).max(512 * MIB) + 512 * MIB;
    let most = NonZeroUsize::new((allowed / each) as usize).map(|most| most.min(wanted));
    most.ok_or_else(|| {
        Error::unavailable(message!("task-memory-too-small", allowed, each, mebibytes = each / MIB))
    })
}
