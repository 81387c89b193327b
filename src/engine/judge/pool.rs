//! The threads that judge: a private rayon pool with one thread per timing slot.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use super::worker::Shared;
use super::{Job, Worker};
use crate::model::Error;
use crate::system::process::{Cancel, Isolation, Sandbox};

pub struct Judge {
    pool: rayon::ThreadPool,
    pub(super) shared: Arc<Shared>,
    /// One per thread. Each keeps its helpers from one task to the next.
    workers: Vec<Mutex<Worker>>,
}

impl Judge {
    pub fn new(jobs: NonZeroUsize, isolation: Isolation, cancel: Cancel) -> Result<Self, Error> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.get()).build();
        let pool = pool
            .map_err(|error| Error::io(message!("step-threads"), std::io::Error::other(error)))?;
        let shared = Arc::new(Shared::new(isolation, cancel));
        let workers = (0..jobs.get()).map(|_| Mutex::new(Worker::new(shared.clone()))).collect();
        Ok(Self { pool, shared, workers })
    }

    pub fn sandbox(&self) -> Sandbox {
        self.shared.isolation.level
    }

    pub fn cancel(&self) -> &Cancel {
        &self.shared.cancel
    }

    /// Runs `work` once on every worker, all at the same time.
    pub fn on_each<T: Send>(&self, work: impl Fn(&mut Worker) -> T + Sync) -> Vec<T> {
        self.on_first(usize::MAX, work)
    }

    fn on_first<T: Send>(&self, count: usize, work: impl Fn(&mut Worker) -> T + Sync) -> Vec<T> {
        let on_one = |index: usize| {
            work(&mut self.workers[index].lock().unwrap_or_else(PoisonError::into_inner))
        };
        let results =
            self.pool.broadcast(|thread| (thread.index() < count).then(|| on_one(thread.index())));
        results.into_iter().flatten().collect()
    }

    /// Starts helpers for `job`, on as many workers as it has cases, and says whether all started.
    pub fn warm_up(&self, job: &Job) -> bool {
        let Some(ready) = &job.build.ready else { return false };
        let start =
            |worker: &mut Worker| worker.with_runners([&ready.program], |_, _| Ok(())).is_ok();
        self.on_first(job.problem.cases.len().max(1), start).into_iter().all(|started| started)
    }

    /// Does tasks `0..count`, starting them in order, and returns their results in that order.
    /// A task that was never started, after a cancellation, gives `None`.
    pub fn map<T: Send>(
        &self,
        count: usize,
        task: impl Fn(&mut Worker, usize) -> Option<T> + Sync,
    ) -> Vec<Option<T>> {
        // One shared counter, not rayon's range splitting: the first cases must run first.
        let next = AtomicUsize::new(0);
        let shares = self.on_first(count, |worker| {
            std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                .take_while(|&index| index < count && !self.cancel().is_set())
                .map(|index| (index, task(worker, index)))
                .collect::<Vec<_>>()
        });
        let mut results: Vec<_> = std::iter::repeat_with(|| None).take(count).collect();
        for (index, result) in shares.into_iter().flatten() {
            results[index] = result;
        }
        results
    }
}

impl Drop for Judge {
    /// A helper takes a few milliseconds to end, so the workers end theirs side by side.
    fn drop(&mut self) {
        self.on_each(Worker::end_helpers);
    }
}
