//! Collects the processes of a run as they end, and ends those that remain.

use std::io;
use std::time::{Duration, Instant};

use rustix::process::Pid;

use super::calls::checked;
use super::tree;
use crate::model::Exit;
use crate::system::process::unix::signals;

/// The kernel's own totals for the processes collected so far.
#[derive(Default)]
pub struct Reaper {
    pub program: Option<Pid>,
    /// How the program itself ended, once it has.
    pub exit: Option<Exit>,
    pub cpu: Duration,
    pub memory: u64,
}

impl Reaper {
    /// Collects every child that has ended, and says whether any is still running.
    pub fn collect(&mut self) -> io::Result<bool> {
        loop {
            // SAFETY: all zeros is a valid `rusage`.
            let (mut status, mut usage) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
            // SAFETY: the call writes only to those two.
            match checked(unsafe { libc::wait4(-1, &mut status, libc::WNOHANG, &mut usage) }) {
                Ok(0) => return Ok(true),
                Ok(pid) => self.add(Pid::from_raw(pid), status, &usage),
                Err(error) if error.raw_os_error() == Some(libc::ECHILD) => return Ok(false),
                Err(error) => return Err(error),
            }
        }
    }

    fn add(&mut self, pid: Option<Pid>, status: i32, usage: &libc::rusage) {
        for time in [usage.ru_utime, usage.ru_stime] {
            self.cpu += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        }
        let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
        self.memory = self.memory.max(usage.ru_maxrss as u64 * unit);
        if pid == self.program {
            self.exit = Some(exit_of(status));
        }
    }

    /// Kills and collects every descendant. Orphans become this process's children, so when it
    /// has no child left it has no descendant either.
    pub fn kill_rest(&mut self) -> io::Result<()> {
        use rustix::process::{Signal, kill_process, kill_process_group};
        if !self.collect()? && cfg!(linux_backend) {
            return Ok(());
        }
        if let Some(program) = self.program {
            let _ = kill_process_group(program, Signal::KILL);
            if self.exit.is_none() {
                let _ = kill_process(program, Signal::KILL);
            }
        }
        let start = Instant::now();
        let mut pause = Duration::from_micros(200);
        while self.collect()? {
            if start.elapsed() > Duration::from_secs(15) {
                return Err(io::Error::from(message!("unkillable-process")));
            }
            // Looking for strays costs more than a short wait for the group to die.
            if pause > Duration::from_millis(1) {
                tree::kill_children();
            }
            std::thread::sleep(pause);
            pause = (pause * 2).min(Duration::from_millis(2));
        }
        Ok(())
    }
}

pub fn exit_of(status: i32) -> Exit {
    if libc::WIFSIGNALED(status) {
        signals::crash(libc::WTERMSIG(status))
    } else {
        Exit::Code(libc::WEXITSTATUS(status))
    }
}
