//! One timing slot: runs programs through its own helpers, and repeats a doubtful timeout alone.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLock};

use super::verdict::{self, Failure};
use super::{Error, Job, data};
use crate::exec::{Cancel, Isolation, Run, Runner};
use crate::model::{Data, Exit, Program, Stop, Verdict};

/// How many programs a worker keeps a helper for.
const HELPERS: usize = 8;

/// What all workers share.
pub(super) struct Machine {
    pub isolation: Isolation,
    pub cancel: Cancel,
    /// Held shared by an ordinary run, and exclusively by one that must be alone.
    turn: RwLock<()>,
    started: AtomicU64,
    finished: AtomicU64,
}

impl Machine {
    pub fn new(isolation: Isolation, cancel: Cancel) -> Self {
        Self { isolation, cancel, turn: RwLock::new(()), started: 0.into(), finished: 0.into() }
    }
}

/// A finished run, before its output is compared.
pub struct Attempt {
    pub run: Run,
    pub failure: Option<Failure>,
    pub rerun: bool,
}

pub struct Worker {
    machine: Arc<Machine>,
    /// The most recently used comes last.
    helpers: Vec<(Program, Runner)>,
}

impl Worker {
    pub(super) fn new(machine: Arc<Machine>) -> Self {
        Self { machine, helpers: Vec::new() }
    }

    pub(super) fn end_helpers(&mut self) {
        self.helpers.clear();
    }

    /// Runs `job`'s program on `input`, with further `arguments`.
    pub fn attempt(
        &mut self,
        job: &Job,
        input: &Data,
        arguments: &[String],
        answer_bytes: u64,
    ) -> Result<Attempt, Error> {
        let (machine, limits) = (self.machine.clone(), job.build.limits);
        let ready =
            job.build.ready.as_ref().ok_or_else(|| std::io::Error::other("it was not built"))?;
        let caps = limits.caps(answer_bytes);
        let mut once = |rerun| -> Result<Attempt, Error> {
            let run = self.run(&ready.program, |runner, cancel| {
                Ok(runner.run(
                    data::feed(runner, input, job.problem.raw)?,
                    arguments,
                    caps,
                    cancel,
                )?)
            })?;
            Ok(Attempt { failure: verdict::failure(&run, ready, &limits, &caps), run, rerun })
        };

        let shared = machine.turn.read().unwrap_or_else(PoisonError::into_inner);
        let finished_before = machine.finished.load(Relaxed);
        machine.started.fetch_add(1, Relaxed);
        let first = once(false);
        let had_company = machine.started.load(Relaxed) > finished_before + 1;
        machine.finished.fetch_add(1, Relaxed);
        drop(shared);
        let mut first = first?;

        let crashed = first.failure.is_some()
            && first.run.outcome.stop.is_none()
            && first.run.outcome.exit != Exit::Code(0);
        if let Some(message) = crashed.then(|| job.builder.runtime_fault(&job.build)).flatten() {
            first.failure = Some(Failure { verdict: Verdict::JudgeError, message });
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
        let _alone = machine.turn.write().unwrap_or_else(PoisonError::into_inner);
        if !doubtful() {
            return Ok(first);
        }
        let second = once(true)?;
        if second.run.outcome.stop == Some(Stop::Cpu) {
            job.slow_alone.store(true, Relaxed);
        }
        Ok(second)
    }

    fn run(
        &mut self,
        program: &Program,
        run: impl FnOnce(&mut Runner, &Cancel) -> Result<Run, Error>,
    ) -> Result<Run, Error> {
        let cancel = &self.machine.cancel;
        if cancel.is_set() {
            return Err(Error::Cancelled);
        }
        let (program, mut runner) = match self.helpers.iter().position(|h| h.0 == *program) {
            Some(index) => self.helpers.remove(index),
            None => {
                self.helpers.drain(..self.helpers.len().saturating_sub(HELPERS - 1));
                (program.clone(), Runner::start(program, &self.machine.isolation)?)
            }
        };
        let run = run(&mut runner, cancel);
        // The signal that cancels the judge may have reached the program too.
        if cancel.is_set() {
            return Err(Error::Cancelled);
        }
        let run = run?;
        self.helpers.push((program, runner));
        Ok(run)
    }
}
