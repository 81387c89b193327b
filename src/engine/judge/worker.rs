//! One timing slot: runs programs through its own helpers, and repeats a doubtful timeout alone.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, PoisonError, RwLock};

use super::verdict::Failure;
use super::{Answer, Attempt, Job, data};
use crate::model::{Case, Error, Exit, Program, Stop, Verdict};
use crate::system::files::names;
use crate::system::os;
use crate::system::process::{Cancel, Isolation, Runner};

/// How many programs a worker keeps a helper for.
const HELPERS: usize = 8;

/// What all workers share.
pub(super) struct Shared {
    pub isolation: Isolation,
    pub cancel: Cancel,
    /// Held shared by an ordinary run, and exclusively by one that must be alone.
    turn: RwLock<()>,
    started: AtomicU64,
    finished: AtomicU64,
}

impl Shared {
    pub fn new(isolation: Isolation, cancel: Cancel) -> Self {
        Self { isolation, cancel, turn: RwLock::new(()), started: 0.into(), finished: 0.into() }
    }
}

pub struct Worker {
    shared: Arc<Shared>,
    /// The most recently used comes last.
    helpers: Vec<(Program, Runner)>,
}

impl Worker {
    pub(super) fn new(shared: Arc<Shared>) -> Self {
        Self { shared, helpers: Vec::new() }
    }

    pub(super) fn end_helpers(&mut self) {
        self.helpers.clear();
    }

    /// Runs `job`'s program on `case`. The output is ruled on if there is an `answer`.
    pub fn attempt(
        &mut self,
        job: &Job,
        case: &Case,
        answer: Option<Answer>,
    ) -> Result<Attempt, Error> {
        let shared = self.shared.clone();
        let size =
            answer.and_then(|answer| answer.size).or_else(|| case.answer.as_ref().map(data::size));
        let caps = job.build.limits.caps(size.unwrap_or(0));
        let mut once =
            |rerun| Ok::<_, Error>(Attempt { rerun, ..self.run_passes(job, case, answer, caps)? });

        let in_company = shared.turn.read().unwrap_or_else(PoisonError::into_inner);
        let finished_before = shared.finished.load(Relaxed);
        shared.started.fetch_add(1, Relaxed);
        let first = once(false);
        let had_company = shared.started.load(Relaxed) > finished_before + 1;
        shared.finished.fetch_add(1, Relaxed);
        drop(in_company);
        let mut first = first?;
        if first.run.outcome.seems_killed && !job.kills_itself.load(Relaxed) {
            Cancel::await_own_signal();
            let _alone = shared.turn.write().unwrap_or_else(PoisonError::into_inner);
            first = once(true)?;
            job.kills_itself.store(first.run.outcome.seems_killed, Relaxed);
        }

        let crashed =
            first.failure.as_ref().is_some_and(|failure| failure.verdict != Verdict::JudgeError)
                && first.run.outcome.stop.is_none()
                && first.run.outcome.exit != Exit::Code(0);
        if let Some(message) = crashed.then(|| job.builder.runtime_fault(&job.build)).flatten() {
            first.failure = Some(Failure { verdict: Verdict::JudgeError, message });
        }

        if matches!(first.verdict(), Verdict::WrongAnswer | Verdict::RuntimeError)
            && let Some(disk) =
                shared.isolation.shared_disk().filter(|disk| os::is_nearly_full(disk))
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
        let second = once(true)?;
        if second.run.outcome.stop == Some(Stop::Cpu) {
            job.slow_alone.store(true, Relaxed);
        }
        Ok(second)
    }

    /// Lends `work` a runner for each of `programs`.
    pub(super) fn with_runners<const N: usize, T>(
        &mut self,
        programs: [&Program; N],
        work: impl FnOnce([&mut Runner; N], &Cancel) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let cancel = &self.shared.cancel;
        if cancel.is_set() {
            return Err(Error::interrupted());
        }
        let mut lent = Vec::with_capacity(N);
        for program in programs {
            lent.push(match self.helpers.iter().position(|helper| helper.0 == *program) {
                Some(index) => self.helpers.remove(index),
                None => {
                    self.helpers.drain(..self.helpers.len().saturating_sub(HELPERS - N));
                    (program.clone(), Runner::start(program, &self.shared.isolation)?)
                }
            });
        }
        let mut runners = lent.iter_mut().map(|helper| &mut helper.1);
        let result =
            work(std::array::from_fn(|_| runners.next().expect("one was lent for each")), cancel);
        // The signal that cancels the judge may have reached the program too.
        if cancel.is_set() {
            return Err(Error::interrupted());
        }
        // After an error they are dropped, and the next run starts others.
        result.inspect(|_| self.helpers.append(&mut lent))
    }
}
