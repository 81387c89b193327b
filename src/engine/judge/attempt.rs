//! Runs a program on a case, and runs it again alone where the machine may be why it failed.

use std::sync::PoisonError;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::fast_attempt::fast_or;
use super::passes::{run_once, run_passes};
use super::verdict::Failure;
use super::worker::Worker;
use super::{Answer, Attempt, Job, data};
use crate::model::{Case, Error, Exit, Stop, Verdict};
use crate::system::process::Cancel;
use crate::system::{names, os};

/// Runs `job`'s program on `case`. The output is ruled on if there is an `answer`.
pub fn attempt(
    worker: &mut Worker,
    job: &Job,
    case: &Case,
    answer: Option<Answer>,
) -> Result<Attempt, Error> {
    let shared = worker.shared.clone();
    let size =
        answer.and_then(|answer| answer.size).or_else(|| case.answer.as_ref().map(data::size));
    let mut caps = job.build.limits.caps(size.unwrap_or(0));
    let patience = Duration::from_millis(job.patience.load(Relaxed));
    (caps.cpu, caps.wall) = (caps.cpu.min(patience), caps.wall.min(patience.saturating_mul(2)));
    let ordinary = |worker: &mut Worker| run_passes(worker, job, case, answer, caps, &run_once);

    let in_company = shared.turn.read().unwrap_or_else(PoisonError::into_inner);
    let finished_before = shared.finished.load(Relaxed);
    shared.started.fetch_add(1, Relaxed);
    let first = fast_or(worker, job, case, answer, caps, ordinary);
    let had_company = shared.started.load(Relaxed) > finished_before + 1;
    shared.finished.fetch_add(1, Relaxed);
    drop(in_company);
    let mut first = first?;
    let mut again = || Ok::<_, Error>(Attempt { rerun: true, ..ordinary(worker)? });
    if first.run.outcome.seems_killed && !job.kills_itself.load(Relaxed) {
        Cancel::await_own_signal();
        let _alone = shared.turn.write().unwrap_or_else(PoisonError::into_inner);
        first = again()?;
        job.kills_itself.store(first.run.outcome.seems_killed, Relaxed);
    }

    let crashed =
        first.failure.as_ref().is_some_and(|failure| failure.verdict != Verdict::JudgeError)
            && first.run.outcome.stop.is_none()
            && first.run.outcome.exit != Exit::Code(0);
    if let Some(message) = crashed.then(|| shared.builder.runtime_fault(&job.build)).flatten() {
        first.failure = Some(Failure { verdict: Verdict::JudgeError, message });
    }

    if matches!(first.verdict(), Verdict::WrongAnswer | Verdict::RuntimeError)
        && let Some(disk) = shared.isolation.shared_disk().filter(|disk| os::is_nearly_full(disk))
    {
        let message = message!("work-disk-full", path = names::readable(&disk));
        (first.failure, first.ruling) =
            (Some(Failure { verdict: Verdict::JudgeError, message }), None);
    }

    let timed_out = first.failure.as_ref().is_some_and(|f| f.verdict == Verdict::TimeLimit);
    // Neighbours can inflate CPU time through shared caches and cores, even past the cut-off.
    // One run alone settles that for a program; an endless loop is then left in peace.
    let doubtful = || match first.run.outcome.stop {
        Some(Stop::Starved) => true,
        None => timed_out && first.run.outcome.cpu <= caps.cpu,
        Some(Stop::Cpu) => timed_out && had_company && !job.slow_alone.load(Relaxed),
        Some(_) => false,
    };
    if !doubtful() {
        return Ok(first);
    }
    let _alone = shared.turn.write().unwrap_or_else(PoisonError::into_inner);
    if !doubtful() {
        return Ok(first);
    }
    let second = again()?;
    if second.run.outcome.stop == Some(Stop::Cpu) {
        job.slow_alone.store(true, Relaxed);
    }
    Ok(second)
}
