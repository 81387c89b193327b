//! Schedules runs and decides verdicts. Knows no file format, and prints nothing.

mod case;
mod checker;
pub mod data;
mod job;
mod passes;
mod pool;
mod schedule;
mod verdict;
mod worker;

use std::io;

use crate::system::process;

pub use crate::engine::judge::passes::Attempt;
pub use case::unjudged;
pub use checker::Answer;
pub use job::{Job, Planned, Role};
pub use pool::Judge;
pub use schedule::{Event, GiveUp};
pub use worker::Worker;

/// We could not judge. A submission's own failure is a verdict, never this.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("interrupted")]
    Cancelled,
    #[error(transparent)]
    Exec(#[from] process::Error),
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("could not start the worker threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}
