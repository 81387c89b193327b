//! The program and its process group, where there is no `tree_linux.rs`. A process that leaves the
//! group is out of sight.

use std::io;
use std::os::fd::OwnedFd;
use std::time::Duration;

use rustix::process::Pid;

use super::group::looks;
use crate::system::process::progress::{Look, Sample};
use crate::system::process::protocol::Activity;

pub fn adopt_orphans() -> io::Result<()> {
    Ok(())
}

pub fn kill_children() {}

#[derive(Default)]
pub struct Tree {
    group: i32,
    last: Vec<Look>,
}

impl Tree {
    pub fn begin(&mut self, program: Pid, _may_fork: bool) {
        *self = Self { group: program.as_raw_pid(), last: Vec::new() };
    }

    pub fn measure(&mut self, reaped: Duration) -> Sample {
        self.last = looks(self.group);
        Sample {
            cpu: self.last.iter().map(|it| it.cpu).sum::<Duration>() + reaped,
            memory: self.last.iter().map(|it| it.resident).sum(),
            processes: self.last.iter().filter(|it| it.resident > 0).count() as u32,
            threads: self.last.iter().map(|it| it.threads).sum(),
        }
    }

    pub fn stack(&self) -> u64 {
        0
    }

    pub fn activity(&mut self, _stdio: &[OwnedFd]) -> Activity {
        self.last = looks(self.group);
        if self.is_runnable() { Activity::Busy } else { Activity::Idle }
    }

    pub fn has_closed(&self, _pipe: &OwnedFd) -> bool {
        false
    }

    pub fn is_paused(&self) -> bool {
        self.last.iter().any(|it| it.is_paused)
    }

    pub fn is_runnable(&self) -> bool {
        self.last.iter().any(|it| it.is_running)
    }
}
