use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The measurements of one run.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub exit: Exit,
    /// Why the runner stopped the program, if it did.
    pub stop: Option<Stop>,
    pub cpu: Duration,
    pub wall: Duration,
    /// Peak resident memory in bytes.
    pub memory: u64,
    /// The size of the main stack, if it was stopped for its memory.
    pub stack: u64,
    /// Its wall clock ran out while a signal had it paused.
    pub paused: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    Code(i32),
    Signal(i32),
}

impl Outcome {
    /// Whether it ended as a program does that someone else terminates, kills or pauses. Shells
    /// and the JVM pass such a signal on as 128 plus its number.
    pub fn seems_killed(&self) -> bool {
        self.paused
            || self.stop.is_none()
                && matches!(self.exit, Exit::Signal(9 | 15) | Exit::Code(137 | 143))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    Cpu,
    Wall,
    /// It was ready to run, but the machine gave it too little CPU to reach any limit.
    Starved,
    Memory,
    Output,
    /// Too many processes or threads.
    Tasks,
    Cancelled,
}
