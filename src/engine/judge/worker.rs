//! One timing slot, which runs programs through its own helpers.

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, RwLock};

use crate::engine::build::{Builder, Cache};
use crate::model::{Error, Program};
use crate::system::process::{Cancel, Isolation, Runner};

/// How many programs a worker keeps a helper for.
const HELPERS: usize = 8;

/// What all workers share.
pub(super) struct Shared {
    pub isolation: Isolation,
    pub cancel: Cancel,
    pub builder: Builder,
    /// Held shared by an ordinary run, and exclusively by one that must be alone.
    pub turn: RwLock<()>,
    pub started: AtomicU64,
    pub finished: AtomicU64,
}

impl Shared {
    pub fn new(isolation: Isolation, cache: Cache, cancel: Cancel) -> Self {
        let builder = Builder::new(isolation.clone(), cache, cancel.clone());
        Self {
            isolation,
            cancel,
            builder,
            turn: RwLock::new(()),
            started: 0.into(),
            finished: 0.into(),
        }
    }
}

pub struct Worker {
    pub(super) shared: Arc<Shared>,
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
