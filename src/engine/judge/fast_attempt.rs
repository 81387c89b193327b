//! Tries a case on a fast path. Only a clear pass counts: anything else is left to an ordinary
//! process, so a fast path decides no failure and nothing near a limit.

use std::cell::Cell;
use std::time::{Duration, Instant};

use super::checker::Pass;
use super::fast::Surcharge;
use super::passes::{self, Attempt};
use super::{Answer, Job, Worker, data};
use crate::engine::build::Ready;
use crate::model::units::MIB;
use crate::model::{Caps, Case, Error, Program, Runtime, Verdict};
use crate::system::process::{Run, Runner};

/// The start of a longer run, or of one on a larger input, is too small a part of it to matter.
const LONGEST: Duration = Duration::from_millis(400);
const LARGEST_INPUT: u64 = MIB;
/// After so many runs, or in a search, a Python program's opening imports are done in advance.
const BUSY: usize = 64;

/// `ordinary` runs the case in an ordinary process.
pub fn fast_or(
    worker: &mut Worker,
    job: &Job,
    case: &Case,
    answer: Option<Answer>,
    caps: Caps,
    ordinary: impl FnOnce(&mut Worker) -> Result<Attempt, Error>,
) -> Result<Attempt, Error> {
    let is_fit = if answer.is_some() { job.repeats_itself } else { worker.is_tentative };
    let Some(runtime) = job.runtime.filter(|_| is_fit && data::size(&case.input) <= LARGEST_INPUT)
    else {
        return ordinary(worker);
    };
    let mut has_failed = false;
    if job.account.is_in_credit() && worker.shared.demand.is_enough(runtime) {
        let start = Instant::now();
        let caps = Caps {
            cpu: LONGEST.min(caps.cpu / 3),
            wall: caps.wall / 3,
            memory: caps.memory / 2,
            ..caps
        };
        let saved = Cell::new(Duration::ZERO);
        let once = |worker: &mut Worker, pass: &Pass, ready: &Ready, caps| {
            let (mut run, surcharge) = run(worker, runtime, pass, ready, caps)?;
            surcharge.add_to(&mut run.outcome);
            saved.set(surcharge.cpu);
            Ok(run)
        };
        match passes::run_passes(worker, job, case, answer, caps, &once) {
            Ok(attempt) if is_clear(&attempt, job) => {
                job.account.save(saved.get());
                return Ok(attempt);
            }
            Ok(attempt) => {
                has_failed = attempt.run.outcome.stop.is_none() && attempt.verdict().is_failure()
            }
            Err(error) if error.is_interruption() => return Err(error),
            Err(_) => {}
        }
        job.account.waste(start.elapsed());
    }
    let attempt = ordinary(worker)?;
    job.account.allow_for(attempt.run.outcome.cpu);
    if has_failed && attempt.verdict() == Verdict::Accepted {
        // It does not behave alike in both, or not alike each time.
        job.account.close();
    }
    Ok(attempt)
}

fn is_clear(attempt: &Attempt, job: &Job) -> bool {
    let (Run { outcome, stderr, .. }, limits) = (&attempt.run, job.build.limits);
    attempt.verdict() == Verdict::Accepted
        && outcome.cpu <= limits.time / 2
        && outcome.memory <= limits.total_memory() / 2
        // It may name the copies of the program's files.
        && !(job.problem.settings.keeps_stderr && stderr.length() > 0)
}

fn run(
    worker: &mut Worker,
    runtime: Runtime,
    pass: &Pass,
    ready: &Ready,
    caps: Caps,
) -> Result<(Run, Surcharge), Error> {
    let (shared, job) = (worker.shared.clone(), pass.job);
    let absent = || Error::from(std::io::Error::from(std::io::ErrorKind::Unsupported));
    let measured = match runtime {
        Runtime::CPython => {
            let with = (&shared.builder, &shared.isolation, &shared.surcharges, &shared.cancel);
            let is_busy = worker.is_tentative || job.account.runs() >= BUSY;
            let taken =
                worker.interpreters.take(&job.build, job.subject.role, is_busy, caps.memory, with);
            let mut interpreter = taken.ok_or_else(absent).inspect_err(|_| job.account.close())?;
            let run = passes::run_by(&mut interpreter.runner, pass, ready, caps, &shared.cancel)?;
            let surcharge = interpreter.surcharge;
            worker.interpreters.keep(interpreter);
            (run, surcharge)
        }
        Runtime::Jvm => {
            let archive = shared.builder.class_archive(&job.build).ok_or_else(absent)?;
            let start = |program: &Program| Runner::start(program, &shared.isolation).ok();
            let measure = || {
                let ordinary = archive.exercise(&ready.program)?;
                Surcharge::measure(
                    &mut start(&ordinary)?,
                    &mut start(&archive.added_to(&ordinary))?,
                    caps.memory,
                    &shared.cancel,
                )
            };
            let surcharge = shared
                .surcharges
                .get(format!("{:?}", ready.program.argv[0]), measure)
                .ok_or_else(absent)?;
            let once = |[runner]: [&mut Runner; 1], cancel: &_| {
                passes::run_by(runner, pass, ready, caps, cancel)
            };
            (worker.with_runners([&archive.added_to(&ready.program)], once)?, surcharge)
        }
    };
    if shared.cancel.is_set() { Err(Error::interrupted()) } else { Ok(measured) }
}
