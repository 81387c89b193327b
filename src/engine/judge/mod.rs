//! Schedules runs and decides verdicts. Knows no file format, and prints nothing.

pub mod attempt;
pub mod case;
pub mod checker;
pub mod data;
pub mod fast;
mod fast_attempt;
mod inquiry;
pub mod job;
pub mod leaves;
mod memory_check;
mod passes;
mod pool;
pub mod schedule;
mod verdict;
mod worker;

pub use crate::engine::judge::passes::Attempt;
pub use case::unjudged;
pub use checker::Answer;
pub use job::{Job, Planned};
pub use pool::Judge;
pub use schedule::GiveUp;
pub use verdict::Failure;
pub use worker::Worker;
