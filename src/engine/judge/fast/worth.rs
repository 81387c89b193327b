//! Whether a fast path will save more time than it costs.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI64, AtomicUsize};
use std::time::Duration;

use crate::model::Runtime;

/// How many runs a command has for each runtime. A few do not repay the setting up.
#[derive(Default)]
pub struct Demand([AtomicUsize; 2]);

impl Demand {
    fn enough(runtime: Runtime) -> usize {
        if runtime == Runtime::Jvm { 24 } else { 8 }
    }

    /// For runs that are known beforehand.
    pub fn announce(&self, runtime: Runtime, runs: usize) {
        if runs >= Self::enough(runtime) {
            self.0[runtime as usize].fetch_add(runs, Relaxed);
        }
    }

    /// Counts one more run.
    pub fn is_enough(&self, runtime: Runtime) -> bool {
        self.0[runtime as usize].fetch_add(1, Relaxed) >= Self::enough(runtime)
    }
}

/// What the fast path has saved one program, less what its runs that had to be repeated have cost.
#[derive(Default)]
pub struct Account {
    microseconds: AtomicI64,
    runs: AtomicUsize,
}

impl Account {
    pub fn is_in_credit(&self) -> bool {
        self.microseconds.load(Relaxed) >= 0
    }

    pub fn runs(&self) -> usize {
        self.runs.load(Relaxed)
    }

    pub fn save(&self, time: Duration) {
        self.runs.fetch_add(1, Relaxed);
        self.microseconds.fetch_add(time.as_micros() as i64, Relaxed);
    }

    pub fn waste(&self, time: Duration) {
        self.microseconds.fetch_sub(time.as_micros() as i64, Relaxed);
    }

    /// A sixteenth of the time of ordinary runs may be risked on trying again.
    pub fn allow_for(&self, ordinary: Duration) {
        self.microseconds.fetch_add(ordinary.as_micros() as i64 / 16, Relaxed);
    }

    pub fn close(&self) {
        self.microseconds.store(i64::MIN / 2, Relaxed);
    }
}
