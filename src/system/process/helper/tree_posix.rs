//! The portable stand-in for `tree_linux.rs`. POSIX shows nothing of another running process, so
//! CPU time is capped in whole seconds by its rlimit, and memory is known only at the end.

use std::io;
use std::time::Duration;

use rustix::process::Pid;

use super::sample::Sample;
use crate::system::process::wire::Activity;

pub fn adopt_orphans() -> io::Result<()> {
    Ok(())
}

pub fn kill_children() {}

#[derive(Default)]
pub struct Tree {}

impl Tree {
    pub fn begin(&mut self, _program: Pid, _may_fork: bool) {}

    pub fn measure(&mut self, reaped: Duration) -> Sample {
        Sample { cpu: reaped, ..Sample::default() }
    }

    pub fn stack(&self) -> u64 {
        0
    }

    pub fn activity(&mut self, _stdio: &[std::os::fd::OwnedFd]) -> Activity {
        Activity::Idle
    }

    pub fn has_closed(&self, _pipe: &std::os::fd::OwnedFd) -> bool {
        false
    }

    pub fn is_paused(&self) -> bool {
        false
    }

    pub fn is_runnable(&self) -> bool {
        false
    }
}
