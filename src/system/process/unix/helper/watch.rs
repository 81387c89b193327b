//! Watches one run, and stops it at its caps.

use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::Instant;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::reap::Reaper;
use super::spawn::Launcher;
use super::tree::Tree;
use crate::model::{Caps, Outcome, Stop};
use crate::system::process::progress::Progress;
use crate::system::process::protocol::{Activity, Reply, Request};
use crate::system::process::unix::channel::Channel;
use crate::system::process::unix::pipes::wait;
use crate::system::process::unix::signals;

pub struct Watcher {
    /// Readable after a SIGCHLD.
    child_ended: UnixStream,
    tree: Tree,
    /// How many processes a contained program may be.
    processes: Option<u32>,
}

impl Watcher {
    pub fn new(processes: Option<u32>) -> io::Result<Self> {
        let (child_ended, writer) = UnixStream::pair()?;
        signal_hook::low_level::pipe::register(libc::SIGCHLD, writer)?;
        Ok(Self { child_ended, tree: Tree::default(), processes })
    }

    pub fn run(
        &mut self,
        launcher: &mut Launcher,
        stdio: &[OwnedFd],
        caps: Caps,
        judge: &Channel,
    ) -> io::Result<Outcome> {
        let start = Instant::now();
        let pid = launcher.spawn(stdio, caps)?;
        self.tree.begin(pid, self.processes != Some(1));
        let mut reaper = Reaper { program: Some(pid), ..Reaper::default() };
        let mut progress = Progress::new(caps, self.processes);
        let mut stop = None;
        while reaper.exit.is_none() && stop.is_none() {
            let watched = [Some(self.child_ended.as_fd()), Some(judge.as_fd())];
            let [ended, told] = wait(watched, &[], progress.pause(start.elapsed()))?;
            progress.wake(start.elapsed());
            if ended {
                let _ = self.child_ended.read(&mut [0; 64])?;
            }
            // The signal itself ends the wait, before there is anything to read.
            reaper.collect()?;
            if told {
                stop = match judge.receive() {
                    Ok(Some((Request::Stop(stop), _))) => Some(stop),
                    Ok(Some((Request::Probe, _))) => {
                        let activity = if reaper.exit.is_some() {
                            Activity::Busy
                        } else {
                            self.tree.activity(stdio)
                        };
                        let voice = stdio.get(4).unwrap_or(&stdio[1]);
                        let is_mute = activity != Activity::Busy && self.tree.has_closed(voice);
                        judge
                            .send(&Reply::Doing(activity, is_mute), &[])
                            .err()
                            .map(|_| Stop::Cancelled)
                    }
                    _ => Some(Stop::Cancelled),
                };
            } else if reaper.exit.is_none() && progress.pause(start.elapsed()).is_zero() {
                let (now, sample) = (start.elapsed(), self.tree.measure(reaper.cpu));
                let is_held_up = || self.tree.is_runnable() || stdio[1..3].iter().any(is_full);
                stop = progress.add(sample, now, is_held_up);
            }
        }
        let wall = progress.wall(start.elapsed());
        let stack = if stop == Some(Stop::Memory) { self.tree.stack() } else { 0 };
        let paused = stop == Some(Stop::Wall) && self.tree.is_paused();
        reaper.kill_rest()?;
        let exit = reaper.exit.ok_or_else(|| io::Error::from(message!("exit-lost")))?;
        Ok(Outcome {
            exit,
            stop,
            cpu: reaper.cpu.max(progress.cpu),
            wall,
            memory: reaper.memory.max(progress.memory),
            stack,
            seems_killed: paused || stop.is_none() && signals::is_a_kill(exit),
        })
    }
}

/// A full pipe means that the judge is not reading it, as after Ctrl-Z.
fn is_full(pipe: &OwnedFd) -> bool {
    poll(&mut [PollFd::new(pipe, PollFlags::OUT)], Some(&Timespec::default())) == Ok(0)
}
