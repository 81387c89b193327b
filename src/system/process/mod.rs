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
mod fd_pool;
mod feed;
pub mod helper;
mod isolation;
mod runner;
pub mod signals;
mod spool;
mod wire;

use std::io;
use std::path::PathBuf;

pub use cancel::Cancel;
pub use dialogue::{Rules, converse};
pub use feed::Feed;
pub use isolation::{Isolation, SYSTEM_FOLDERS};
pub use runner::{Run, Runner, Task};
pub use spool::Spool;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("could not run the program: {0}")]
    Io(#[from] io::Error),
    #[error("{0}")]
    Helper(String),
    #[error("the process that watches the program was killed or stopped answering")]
    Lost,
}

/// The PATH of a program with a clean environment.
pub const SYSTEM_PATH: &str = "/usr/local/bin:/usr/bin:/bin";

/// The largest stack that a program can be given, if the system sets one.
pub fn stack_ceiling() -> Option<u64> {
    rustix::process::getrlimit(rustix::process::Resource::Stack).maximum
}

/// Raises the limit on open files as far as it goes, and says how far that is.
pub fn allow_open_files() -> u64 {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    const PLENTY: u64 = 1 << 16;
    let limit = getrlimit(Resource::Nofile);
    let wanted = limit.maximum.unwrap_or(PLENTY).min(PLENTY);
    if limit.current.is_some_and(|current| current < wanted) {
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), ..limit });
    }
    getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX)
}

/// The path by which this binary can start itself.
pub fn own_binary() -> io::Result<PathBuf> {
    // This link still leads to the running binary after an upgrade has replaced the file.
    if cfg!(linux_backend) { Ok("/proc/self/exe".into()) } else { std::env::current_exe() }
}
