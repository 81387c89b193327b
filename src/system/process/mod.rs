//! Runs and measures a process. Knows no verdicts.
//!
//! A [`Runner`] is the judge's handle on a helper, which starts one program again and again, once
//! per case. `unix/` and `windows/` each have a helper, and the pipes to a program, behind the same
//! names. The files beside them are the same on every platform.
#![allow(unsafe_code)]

mod cancel;
mod capture;
mod dialogue;
mod error;
mod isolation;
mod progress;
mod protocol;
mod runner;
mod sandbox;
mod spool;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;
#[cfg(any(windows, test))]
mod windows_rules;
mod work_folder;

pub use cancel::Cancel;
pub use dialogue::{DialogueRules, converse};
pub use error::Error;
pub use isolation::Isolation;
pub use platform::{
    DIALOGUE_PIPES, Feed, allow_open_files, ceiling_reached, crash_name, prepare_judge,
    serve_if_helper, stack_ceiling,
};
pub use runner::{Run, Runner, Task};
pub use sandbox::{Sandbox, remedy, what_is_open};
pub use spool::Spool;
#[cfg(unix)]
use unix as platform;
#[cfg(windows)]
use windows as platform;

/// The `sitecustomize.py` that makes CPython a [warm](crate::model::Program::is_warm) interpreter,
/// on a platform that can run one. It first runs the file `opening.py` beside it.
pub const WARM_PYTHON: Option<&str> =
    if cfg!(linux_backend) { Some(include_str!("unix/helper/sitecustomize.py")) } else { None };
