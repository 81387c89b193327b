//! Watches one run, and stops it at its caps.

use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::reap::Reaper;
use super::sample::{SPARE_THREADS, Sample};
use super::spawn::Launcher;
use super::tree::Tree;
use crate::model::{Caps, Outcome, Stop};
use crate::system::process::signals;
use crate::system::process::wire::{Activity, Channel, Reply, Request, wait_readable};

const TICK: Duration = Duration::from_millis(5);
const TICK_NEAR_A_CAP: Duration = Duration::from_millis(1);
/// So long between two samples means that the watcher itself was suspended, as by a scheduler.
const SUSPENSION: Duration = Duration::from_millis(500);

pub struct Watcher {
    /// Readable after a SIGCHLD.
    child_ended: UnixStream,
    tree: Tree,
    /// How many processes a contained program may be.
    processes: Option<u32>,
}

/// What the samples of a run have shown so far.
#[derive(Default)]
struct Progress {
    elapsed: Duration,
    /// The part of `elapsed` that the program spent waiting for a CPU or for the judge.
    held_up: Duration,
    cpu: Duration,
    memory: u64,
    crowded: bool,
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
        let mut start = Instant::now();
        let pid = launcher.spawn(stdio, caps)?;
        self.tree.begin(pid, self.processes != Some(1));
        let mut reaper = Reaper { program: Some(pid), ..Reaper::default() };
        let mut progress = Progress::default();
        let mut stop = None;
        while reaper.exit.is_none() && stop.is_none() {
            let next_sample = progress.elapsed + progress.tick(caps);
            let watched = [Some(self.child_ended.as_fd()), Some(judge.as_fd())];
            let [ended, told] =
                wait_readable(watched, next_sample.saturating_sub(start.elapsed()))?;
            let gap = start.elapsed().saturating_sub(progress.elapsed);
            if gap > SUSPENSION {
                // The program may have been paused some time before, so its wall clock starts again.
                (start, progress.held_up) = (start + gap, progress.elapsed);
            }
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
            } else if reaper.exit.is_none() && start.elapsed() >= next_sample {
                self.sample(&mut progress, start.elapsed(), reaper.cpu, stdio);
                stop = progress.passed(caps);
            }
        }
        let wall = start.elapsed();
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

    fn sample(
        &mut self,
        progress: &mut Progress,
        now: Duration,
        reaped: Duration,
        stdio: &[OwnedFd],
    ) {
        let Sample { cpu, memory, processes, threads } = self.tree.measure(reaped);
        progress.crowded =
            self.processes.is_some_and(|most| processes > most || threads > most + SPARE_THREADS);
        let passed = now - progress.elapsed;
        let not_running = passed.saturating_sub(cpu.saturating_sub(progress.cpu));
        if not_running > passed / 4 && (self.tree.is_runnable() || stdio[1..3].iter().any(is_full))
        {
            progress.held_up += not_running;
        }
        progress.elapsed = now;
        progress.cpu = progress.cpu.max(cpu);
        progress.memory = progress.memory.max(memory);
    }
}

impl Progress {
    fn passed(&self, caps: Caps) -> Option<Stop> {
        [
            (self.memory > caps.memory, Stop::Memory),
            (self.crowded, Stop::Tasks),
            (self.cpu > caps.cpu, Stop::Cpu),
            (self.elapsed - self.held_up > caps.wall, Stop::Wall),
            (self.elapsed > caps.deadline(), Stop::Starved),
        ]
        .into_iter()
        .find_map(|(passed, stop)| passed.then_some(stop))
    }

    fn tick(&self, caps: Caps) -> Duration {
        let near = self.cpu + TICK > caps.cpu || self.memory > caps.memory / 8 * 7;
        if near { TICK_NEAR_A_CAP } else { TICK }
    }
}

/// A full pipe means that the judge is not reading it, as after Ctrl-Z.
fn is_full(pipe: &OwnedFd) -> bool {
    poll(&mut [PollFd::new(pipe, PollFlags::OUT)], Some(&Timespec::default())) == Ok(0)
}
