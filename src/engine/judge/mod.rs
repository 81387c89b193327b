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

pub use crate::engine::judge::passes::Attempt;
pub use case::unjudged;
pub use checker::Answer;
pub use job::{Job, Planned, Role};
pub use pool::Judge;
pub use schedule::{Event, GiveUp};
pub use worker::Worker;
