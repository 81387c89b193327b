use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::message::Message;
use super::units::MIB;

/// What a program may use on one case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// User plus system CPU time, over all threads and processes.
    pub time: Duration,
    /// Peak resident memory in bytes.
    pub memory: u64,
    /// Bytes on stdout. `None` means the larger of 64 MiB and twice the answer.
    pub output: Option<u64>,
    /// Allowed on top of `memory`, for the language's runtime itself.
    pub runtime_memory: u64,
    /// How many processes a contained program may be at once.
    pub processes: u32,
}

/// The figures at which the runner stops a program.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Caps {
    pub cpu: Duration,
    /// Time spent waiting for a free CPU does not count towards this.
    pub wall: Duration,
    pub memory: u64,
    pub output: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(2),
            memory: 512 * MIB,
            output: None,
            runtime_memory: 0,
            processes: 1,
        }
    }
}

impl Limits {
    pub fn total_memory(&self) -> u64 {
        self.memory + self.runtime_memory
    }

    pub fn memory_in_words(&self) -> Message {
        match self.runtime_memory {
            0 => message!("size", bytes = self.memory),
            runtime => message!("memory-with-runtime", runtime, memory = self.memory),
        }
    }

    /// A program runs a fifth past its time limit, which tells a near miss from an endless loop.
    pub fn caps(&self, answer_bytes: u64) -> Caps {
        Caps {
            cpu: self.time + self.time / 5,
            wall: self.time * 2 + Duration::from_secs(1),
            memory: self.total_memory(),
            output: self.output.unwrap_or((64 * MIB).max(answer_bytes.saturating_mul(2))),
        }
    }
}

impl Caps {
    /// The real time after which even a program that is only starved of CPU is stopped.
    pub fn deadline(&self) -> Duration {
        self.wall * 10
    }
}
