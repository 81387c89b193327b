//! The inputs that a search makes. Each is made and solved once, for all the suspects.

use std::collections::VecDeque;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use crate::engine::judge::{Worker, case, data};
use crate::engine::stress::search::Stress;
use crate::engine::{Job, Judge};
use crate::model::units::MIB;
use crate::model::{Case, Verdict};

/// Beyond so many bytes of inputs and answers, the oldest are forgotten.
const MOST_BYTES: u64 = 128 * MIB;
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

impl Probe {
    fn bytes(&self) -> u64 {
        data::size(&self.case.input) + self.case.answer.as_ref().map_or(0, data::size) + OVERHEAD
    }
}

pub struct Probes<'a> {
    stress: Stress<'a>,
    originals: usize,
    seed: AtomicU32,
    kept: Mutex<Kept>,
}

#[derive(Default)]
struct Kept {
    latest: VecDeque<Arc<Probe>>,
    bytes: u64,
    forgotten: usize,
}

impl<'a> Probes<'a> {
    pub fn new(stress: Stress<'a>, originals: usize, first_seed: u32) -> Self {
        Self { stress, originals, seed: first_seed.into(), kept: Mutex::default() }
    }

    pub fn count(&self) -> usize {
        let kept = self.kept();
        kept.forgotten + kept.latest.len()
    }

    /// The first that is still kept from the number `next` on, which then moves past it.
    pub fn take(&self, next: &mut usize) -> Option<Arc<Probe>> {
        let kept = self.kept();
        let number = kept.forgotten.max(*next);
        kept.latest.get(number - kept.forgotten).cloned().inspect(|_| *next = number + 1)
    }

    /// Tries the next seed, which may give no valid input.
    pub fn add(&self, worker: &mut Worker) -> Option<()> {
        let (seed, programs) =
            (self.seed.fetch_add(1, Relaxed) & (u32::MAX >> 1), self.stress.programs);
        let mut case = self.stress.case_of(self.stress.input(worker, seed).ok()?);
        programs.validate(worker, &case).ok()?.ok()?;
        let answer = programs.answer(worker, &case).ok()?.ok()??;
        (case.name, case.answer) = (seed.to_string(), Some(answer.into()));
        let probe = Probe { case, known: (0..self.originals).map(|_| Known::default()).collect() };
        let mut kept = self.kept();
        kept.bytes += probe.bytes();
        while kept.bytes > MOST_BYTES
            && let Some(oldest) = kept.latest.pop_front()
        {
            kept.bytes -= oldest.bytes();
            kept.forgotten += 1;
        }
        kept.latest.push_back(Arc::new(probe));
        Some(())
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
