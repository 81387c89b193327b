//! The program and all its descendants: finds, measures and kills them.

use std::collections::BTreeMap;
use std::io;
use std::os::fd::OwnedFd;
use std::time::Duration;

use rustix::process::{Pid, Signal, getpid, kill_process, set_child_subreaper};

use super::procfs::{self, Stat};
use crate::system::process::progress::Sample;
use crate::system::process::protocol::Activity;

/// Listing `/proc` costs more than a sample, so new processes are looked for less often.
const SAMPLES_PER_SEARCH: u32 = 4;

/// Makes this process the parent of any descendant that loses its own, daemons included.
pub fn adopt_orphans() -> io::Result<()> {
    Ok(set_child_subreaper(Some(getpid()))?)
}

/// Only direct children: until they are collected, their pids cannot pass to a stranger.
pub fn kill_children() {
    if getpid().is_init() {
        // Only a server that was cloned into its own namespace is pid 1, and there this reaches
        // the run's processes and no others.
        // SAFETY: the call takes no pointers.
        unsafe { libc::kill(-1, libc::SIGKILL) };
        return;
    }
    let me = getpid().as_raw_pid();
    for (pid, _) in procfs::processes() {
        if let (Some(stat), Some(child)) = (procfs::stat(pid), Pid::from_raw(pid))
            && stat.parent == me
        {
            let _ = kill_process(child, Signal::KILL);
        }
    }
}

#[derive(Default)]
pub struct Tree {
    /// Parents come before their children. Each has the CPU time last seen of it.
    members: Vec<(i32, Duration)>,
    /// The CPU time last seen of former members.
    departed: Duration,
    /// Processes known not to be descendants, with their inode numbers.
    strangers: BTreeMap<i32, u64>,
    may_fork: bool,
    samples: u32,
    /// The largest sum of resident sets that has been looked into, and what it really was.
    shared_peak: (u64, u64),
}

impl Tree {
    pub fn begin(&mut self, program: Pid, may_fork: bool) {
        let members = vec![(program.as_raw_pid(), Duration::ZERO)];
        *self = Self {
            members,
            may_fork,
            strangers: std::mem::take(&mut self.strangers),
            ..Self::default()
        };
    }

    /// `reaped` is the CPU time of the processes that have been collected.
    pub fn measure(&mut self, reaped: Duration) -> Sample {
        self.samples += 1;
        if self.may_fork && self.samples % SAMPLES_PER_SEARCH == 2 {
            self.search();
        }
        let mut living = Vec::new();
        self.members.retain_mut(|(pid, cpu)| {
            let Some(mut stat) = procfs::stat(*pid) else {
                self.departed += *cpu;
                return false;
            };
            *cpu = procfs::cpu(*pid).unwrap_or(*cpu);
            if stat.state == b'Z' && stat.threads > 1 {
                // The main thread has ended and shows no memory, but the others go on.
                stat.resident = procfs::thread_stats(*pid).map(|t| t.resident).max().unwrap_or(0);
            }
            living.push((*pid, stat));
            true
        });
        let own: Duration = self.members.iter().map(|member| member.1).sum();
        let waited_for: Duration = living.iter().map(|(_, stat)| stat.children_cpu).sum();
        let running = living.iter().filter(|(_, stat)| stat.state != b'Z' || stat.threads > 1);
        Sample {
            // The kernel's count misses children that nobody waited for; ours misses brief ones.
            cpu: own + (reaped + waited_for).max(self.departed),
            memory: self.memory(&living),
            processes: running.count() as u32,
            threads: living.iter().map(|(_, stat)| stat.threads as u32).sum(),
        }
    }

    /// The largest main stack.
    pub fn stack(&self) -> u64 {
        self.members.iter().filter_map(|member| procfs::stack(member.0)).max().unwrap_or(0)
    }

    /// Whether any thread is running or waiting for a CPU.
    pub fn is_runnable(&self) -> bool {
        self.members.iter().any(|&(pid, _)| procfs::thread_stats(pid).any(|t| t.state == b'R'))
    }

    pub fn is_paused(&self) -> bool {
        self.members
            .iter()
            .filter_map(|member| procfs::stat(member.0))
            .any(|stat| stat.state == b'T')
    }

    pub fn activity(&mut self, stdio: &[OwnedFd]) -> Activity {
        if self.may_fork {
            self.search();
        }
        let has_ended =
            |pid| procfs::stat(pid).is_none_or(|stat| stat.state == b'Z' && stat.threads == 1);
        let pids = || self.members.iter().map(|member| member.0);
        if pids().take(1).any(has_ended)
            || pids()
                .flat_map(procfs::thread_stats)
                .any(|thread| matches!(thread.state, b'R' | b'D'))
        {
            return Activity::Busy;
        }
        let given: Vec<_> =
            stdio.iter().flat_map(rustix::fs::fstat).map(|stat| stat.st_ino).collect();
        if pids().flat_map(procfs::being_read).any(|inode| given.contains(&inode)) {
            Activity::Listening
        } else {
            Activity::Idle
        }
    }

    /// Whether it is certain that no process of the run has `pipe` open.
    pub fn has_closed(&self, pipe: &OwnedFd) -> bool {
        let lacks = |pid, inode| {
            procfs::open_files(pid).is_some_and(|open| !open.is_empty() && !open.contains(&inode))
        };
        rustix::fs::fstat(pipe)
            .is_ok_and(|pipe| self.members.iter().all(|it| lacks(it.0, pipe.st_ino)))
    }

    /// Pages that processes share after a fork count once.
    fn memory(&mut self, living: &[(i32, Stat)]) -> u64 {
        let largest = living.iter().map(|(_, stat)| stat.resident).max().unwrap_or(0);
        let sum: u64 = living.iter().map(|(_, stat)| stat.resident).sum();
        // Unsharing pages leaves the sum as it was, so an old figure is refreshed now and then.
        let stale = self.samples.is_multiple_of(16) && sum > self.shared_peak.1;
        if sum > largest && (stale || sum > self.shared_peak.0 + self.shared_peak.0 / 16) {
            let borrows_parents = |pid: i32, stat: &Stat| {
                living.iter().find(|other| other.0 == stat.parent).is_some_and(|(_, parent)| {
                    procfs::share_memory(pid, stat.parent)
                        .unwrap_or(parent.resident == stat.resident)
                })
            };
            let own = living.iter().filter(|(pid, stat)| !borrows_parents(*pid, stat));
            let total = own.map(|(pid, stat)| {
                let ended = || procfs::stat(*pid).is_none_or(|now| now.resident == 0);
                procfs::proportional_memory(*pid)
                    .unwrap_or_else(|| if ended() { 0 } else { stat.resident })
            });
            self.shared_peak = (sum, total.sum());
        }
        largest.max(self.shared_peak.1)
    }

    fn search(&mut self) {
        let me = getpid().as_raw_pid();
        let is_member = |members: &[(i32, Duration)], pid| members.iter().any(|m| m.0 == pid);
        let known = std::mem::take(&mut self.strangers);
        let mut unsorted = Vec::new();
        for (pid, inode) in procfs::processes() {
            if known.get(&pid) == Some(&inode) {
                self.strangers.insert(pid, inode);
            } else if !is_member(&self.members, pid) {
                unsorted.extend(procfs::stat(pid).map(|stat| (pid, inode, stat.parent)));
            }
        }
        // A process whose parent is not sorted yet waits for a later pass, or a later search.
        let mut before = usize::MAX;
        while unsorted.len() < before {
            before = unsorted.len();
            unsorted.retain(|&(pid, inode, parent)| {
                if parent == me || is_member(&self.members, parent) {
                    self.members.push((pid, Duration::ZERO));
                } else if parent == 0 || self.strangers.contains_key(&parent) {
                    self.strangers.insert(pid, inode);
                } else {
                    return true;
                }
                false
            });
        }
    }
}
