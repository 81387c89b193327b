//! The inputs that a search makes. Each is made and solved once, for all the suspects.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use crate::engine::judge::{Worker, case, data};
use crate::engine::stress::search::Stress;
use crate::engine::{Job, Judge};
use crate::model::units::MIB;
use crate::model::{Case, Verdict};

/// All inputs and answers stay in memory, so no more are made after so many bytes.
const MOST_BYTES: u64 = 256 * MIB;
/// What keeping one costs besides its texts.
const OVERHEAD: u64 = 1024;

/// A valid input with its answer, named by its seed.
pub struct Probe {
    pub case: Case,
    /// One for each right solution.
    pub known: Vec<Known>,
}

/// What is known of one right solution on one input.
#[derive(Default)]
pub struct Known {
    /// How many of its mutants were slow on it.
    pub slow_mutants: AtomicU32,
    time: OnceLock<Option<Duration>>,
}

impl Known {
    /// The CPU time of `original` on `case`, if it passes.
    pub fn time(
        &self,
        worker: &mut Worker,
        judge: &Judge,
        original: &Job,
        case: &Case,
    ) -> Option<Duration> {
        *self.time.get_or_init(|| {
            let (record, outcome) = case::try_judge(worker, original, case).ok()?;
            let is_wrong = matches!(record.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
            if is_wrong && original.inquiries.swap(0, Relaxed) > 0 {
                let (solution, verdict) = (&original.submission.name, record.verdict);
                judge.session.warn(message!("right-solution-fails", solution, verdict));
            }
            (record.verdict == Verdict::Accepted).then_some(outcome.cpu)
        })
    }
}

pub struct Probes<'a> {
    stress: Stress<'a>,
    originals: usize,
    seed: AtomicU32,
    bytes: AtomicU64,
    made: Mutex<Vec<Arc<Probe>>>,
}

impl<'a> Probes<'a> {
    pub fn new(stress: Stress<'a>, originals: usize, first_seed: u32) -> Self {
        Self { stress, originals, seed: first_seed.into(), bytes: 0.into(), made: Mutex::default() }
    }

    pub fn count(&self) -> usize {
        self.made().len()
    }

    pub fn get(&self, at: usize) -> Option<Arc<Probe>> {
        self.made().get(at).cloned()
    }

    pub fn has_room(&self) -> bool {
        self.bytes.load(Relaxed) < MOST_BYTES
    }

    /// Tries the next seed, which may give no valid input.
    pub fn add(&self, worker: &mut Worker) -> Option<()> {
        let (seed, programs) =
            (self.seed.fetch_add(1, Relaxed) & (u32::MAX >> 1), self.stress.programs);
        let mut case = self.stress.case_of(self.stress.input(worker, seed).ok()?);
        programs.validate(worker, &case).ok()?.ok()?;
        let answer = programs.answer(worker, &case).ok()?.ok()??;
        self.bytes.fetch_add(data::size(&case.input) + answer.len() as u64 + OVERHEAD, Relaxed);
        (case.name, case.answer) = (seed.to_string(), Some(answer.into()));
        let known = (0..self.originals).map(|_| Known::default()).collect();
        self.made().push(Arc::new(Probe { case, known }));
        Some(())
    }

    fn made(&self) -> MutexGuard<'_, Vec<Arc<Probe>>> {
        self.made.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
