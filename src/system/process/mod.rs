//! Runs and measures a process. Knows no verdicts, and holds all of the crate's `unsafe`.
//!
//! A [`Runner`] is the judge's handle on a helper: a small, single-threaded copy of this binary
//! that starts one program again and again, once per case. Starting it from there and not from
//! the judge keeps the judge's memory out of the program's peak, and leaves a process behind
//! that can clean up if the judge is killed.
#![allow(unsafe_code)]

mod cancel;
mod capture;
mod dialogue;
mod error;
mod fd_pool;
mod feed;
pub mod helper;
mod isolation;
mod resources;
mod runner;
mod sandbox;
pub mod signals;
mod spool;
mod wire;

pub use cancel::Cancel;
pub use dialogue::{DIALOGUE_PIPES, DialogueRules, converse};
pub use error::Error;
pub use feed::Feed;
pub use isolation::Isolation;
pub use resources::{allow_open_files, ceiling_reached, lift_soft_limits, stack_ceiling};
pub use runner::{Run, Runner, Task};
pub use sandbox::{Sandbox, remedy};
pub use spool::Spool;
pub use wire::HELPER_NAME;
