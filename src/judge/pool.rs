//! The threads that judge: a private rayon pool with one thread per timing slot.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::worker::Machine;
use super::{Error, Worker};
use crate::exec::{Cancel, Isolation};

pub struct Judge {
    pool: rayon::ThreadPool,
    pub(super) machine: Machine,
}

impl Judge {
    pub fn new(jobs: NonZeroUsize, isolation: Isolation, cancel: Cancel) -> Result<Self, Error> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.get()).build()?;
        Ok(Self { pool, machine: Machine::new(isolation, cancel) })
    }

    pub fn cancel(&self) -> &Cancel {
        &self.machine.cancel
    }

    /// Does tasks `0..count`, starting them in order, and returns their results in that order.
    /// A task that was never started, after a cancellation, gives `None`.
    pub fn map<T: Send>(
        &self,
        count: usize,
        task: impl Fn(&mut Worker, usize) -> Option<T> + Sync,
    ) -> Vec<Option<T>> {
        // One shared counter, not rayon's range splitting: the first cases must run first, and
        // each thread keeps its helpers from one task to the next.
        let next = AtomicUsize::new(0);
        let shares = self.pool.broadcast(|_| {
            let mut worker = Worker::new(&self.machine);
            std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                .take_while(|&index| index < count && !self.cancel().is_set())
                .map(|index| (index, task(&mut worker, index)))
                .collect::<Vec<_>>()
        });
        let mut results: Vec<_> = std::iter::repeat_with(|| None).take(count).collect();
        for (index, result) in shares.into_iter().flatten() {
            results[index] = result;
        }
        results
    }
}
