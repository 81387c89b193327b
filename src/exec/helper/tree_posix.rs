//! The portable stand-in for `tree_linux.rs`. POSIX shows nothing of another running process, so
//! CPU time is capped in whole seconds by its rlimit, and memory is known only at the end.

use std::io;
use std::time::Duration;

use rustix::process::Pid;

pub fn adopt_orphans() -> io::Result<()> {
    Ok(())
}

pub fn kill_children() {}

#[derive(Default)]
pub struct Tree {}

impl Tree {
    pub fn begin(&mut self, _program: Pid) {}

    pub fn measure(&mut self, reaped: Duration) -> (Duration, u64) {
        (reaped, 0)
    }

    pub fn is_runnable(&self) -> bool {
        false
    }
}
