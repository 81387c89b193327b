//! The threads that judge: a private rayon pool with one thread per timing slot.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use super::Worker;
use super::worker::Shared;
use crate::engine::build::{Builder, Cache};
use crate::engine::{Session, Settings};
use crate::model::Error;
use crate::system::process::{Cancel, Isolation};

pub struct Judge {
    pool: rayon::ThreadPool,
    pub(super) shared: Arc<Shared>,
    pub session: Session,
    /// One per thread. Each keeps its helpers from one task to the next.
    workers: Vec<Mutex<Worker>>,
}

impl Judge {
    pub fn new(
        jobs: NonZeroUsize,
        isolation: Isolation,
        cache: Cache,
        settings: &Settings,
        session: Session,
    ) -> Result<Self, Error> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.get()).build();
        let pool = pool
            .map_err(|error| Error::io(message!("step-threads"), std::io::Error::other(error)))?;
        let shared = Arc::new(Shared::new(
            isolation,
            cache,
            !settings.no_fast_paths,
            session.cancel.clone(),
        ));
        let workers = (0..jobs.get()).map(|_| Mutex::new(Worker::new(shared.clone()))).collect();
        Ok(Self { pool, shared, session, workers })
    }

    pub fn has_several_workers(&self) -> bool {
        self.workers.len() > 1
    }

    /// During `work`, the last worker waits, which leaves it a core.
    pub fn in_place_of_a_worker<T>(&self, work: impl FnOnce() -> T) -> T {
        let _held = self.workers.last().map(Mutex::lock);
        work()
    }

    pub fn isolation(&self) -> &Isolation {
        &self.shared.isolation
    }

    pub fn builder(&self) -> &Builder {
        &self.shared.builder
    }

    pub fn cancel(&self) -> &Cancel {
        &self.shared.cancel
    }

    /// Runs `work` once on every worker, all at the same time.
    pub fn on_each<T: Send>(&self, work: impl Fn(&mut Worker) -> T + Sync) -> Vec<T> {
        self.on_first(usize::MAX, work)
    }

    pub fn on_first<T: Send>(
        &self,
        count: usize,
        work: impl Fn(&mut Worker) -> T + Sync,
    ) -> Vec<T> {
        let on_one = |index: usize| {
            work(&mut self.workers[index].lock().unwrap_or_else(PoisonError::into_inner))
        };
        let results =
            self.pool.broadcast(|thread| (thread.index() < count).then(|| on_one(thread.index())));
        results.into_iter().flatten().collect()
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
