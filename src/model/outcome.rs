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
    /// It ended as a program does that someone else terminates, kills or pauses.
    pub seems_killed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    Code(i32),
    /// With the system's own number for it.
    Crash(Crash, i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Crash {
    BadMemory,
    /// Only Windows tells this from `BadMemory`.
    StackOverflow,
    /// It did not start, for lack of a library on this machine.
    MissingLibrary,
    BusError,
    Aborted,
    Arithmetic,
    IllegalInstruction,
    ClosedPipe,
    FileTooLarge,
    Killed,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    Cpu,
    Wall,
    /// It was ready to run, but the machine gave it too little CPU to reach any limit.
    Starved,
    Memory,
    Output,
    /// A file that it wrote passed the limit on output.
    FileSize,
    /// Too many processes or threads.
    Tasks,
    Cancelled,
}
