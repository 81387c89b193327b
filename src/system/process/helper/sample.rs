//! One look at the processes of a run.

use std::time::Duration;

/// A run at one moment.
#[derive(Default)]
pub struct Sample {
    pub cpu: Duration,
    pub memory: u64,
    pub processes: u32,
    pub threads: u32,
}

/// How many threads a contained program may have beyond one per process.
pub const SPARE_THREADS: u32 = 512;
