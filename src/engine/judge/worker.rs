//! One timing slot, which runs programs through its own helpers.

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, RwLock};

use super::fast::{Demand, Interpreters, Surcharges};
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
    pub demand: Demand,
    pub surcharges: Surcharges,
}

impl Shared {
    pub fn new(isolation: Isolation, cache: Cache, is_fast: bool, cancel: Cancel) -> Self {
        let builder = Builder::new(isolation.clone(), cache, is_fast, cancel.clone());
        Self {
            isolation,
            cancel,
            builder,
            turn: RwLock::new(()),
            started: 0.into(),
            finished: 0.into(),
            demand: Demand::default(),
            surcharges: Surcharges::default(),
        }
    }
}

pub struct Worker {
    pub(super) shared: Arc<Shared>,
    /// The most recently used comes last.
    helpers: Vec<(Program, Runner)>,
    pub(super) interpreters: Interpreters,
    pub(super) is_tentative: bool,
}

impl Worker {
    pub(super) fn new(shared: Arc<Shared>) -> Self {
        Self {
            shared,
            helpers: Vec::new(),
            interpreters: Interpreters::default(),
            is_tentative: false,
        }
    }

    pub(super) fn end_helpers(&mut self) {
        self.helpers.clear();
        self.interpreters = Interpreters::default();
    }

    /// During `work`, output that no answer vouches for may come from a fast path too. Whoever
    /// shows or stores such output must first have it made again.
    pub fn tentatively<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.is_tentative = true;
        let result = work(self);
        self.is_tentative = false;
        result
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
