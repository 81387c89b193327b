//! Runs a program in copies of an interpreter that has started, and has run none of its code.
//!
//! `sitecustomize.py` is the interpreter's side. A copy is contained as the interpreter is, and is
//! killed if it tries to start or to signal a process. So it can neither reach the original nor
//! leave anything behind.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::net::{AddressFamily, SocketFlags, SocketType, socketpair};
use rustix::process::Pid;

use super::contain;
use super::reap::{Reaper, exit_of};
use super::spawn::Launcher;
use super::tree::Tree;
use crate::model::{Caps, Outcome, Stop};
use crate::system::process::progress::{Progress, Sample};
use crate::system::process::protocol::{Order, Request};
use crate::system::process::unix::channel::Channel;
use crate::system::process::unix::pipes::wait;

const TIME_TO_START: Duration = Duration::from_secs(10);
/// Half of what the interpreter can receive.
const LONGEST_ORDER: usize = 1 << 15;

#[derive(Default)]
pub struct Warm {
    interpreter: Option<Interpreter>,
    tree: Tree,
}

struct Interpreter {
    pid: Pid,
    channel: Channel,
    /// The cap that the size of its stack was chosen by.
    memory: u64,
}

impl Warm {
    pub fn run(
        &mut self,
        launcher: &mut Launcher,
        stdio: &[OwnedFd],
        Order { caps, arguments, .. }: &Order,
        judge: &Channel,
    ) -> io::Result<Outcome> {
        let interpreter = match self.interpreter.take_if(|it| it.memory == caps.memory) {
            Some(interpreter) => interpreter,
            None => {
                self.interpreter.take().map(Interpreter::end).transpose()?;
                Interpreter::start(launcher, stdio, *caps)?
            }
        };
        let limits = [caps.cpu.as_secs() + 2, caps.output + 1].map(|limit| limit.to_string());
        let order = [&limits[..], arguments].concat().join("\0");
        if order.len() > LONGEST_ORDER {
            return Err(io::ErrorKind::ArgumentListTooLong.into());
        }
        let start = Instant::now();
        interpreter
            .channel
            .send_bytes(order.as_bytes(), &Vec::from_iter(stdio.iter().map(AsFd::as_fd)))?;

        let (mut progress, mut has_started) = (Progress::new(*caps, Some(1)), false);
        let stop = loop {
            let watched = [Some(interpreter.channel.as_fd()), Some(judge.as_fd())];
            let [spoke, told] = wait(watched, &[], progress.pause(start.elapsed()))?;
            progress.wake(start.elapsed());
            if spoke {
                match interpreter.hear()?[..] {
                    [pid] => {
                        self.tree.begin(Pid::from_raw(pid as i32).ok_or_else(garbled)?, false);
                        has_started = true;
                    }
                    [status, microseconds, kib] => {
                        self.interpreter = Some(interpreter);
                        return Ok(Outcome {
                            exit: exit_of(status as i32),
                            stop: None,
                            cpu: progress.cpu.max(Duration::from_micros(microseconds)),
                            wall: progress.wall(start.elapsed()),
                            memory: progress.memory.max(kib * 1024),
                            stack: 0,
                            seems_killed: false,
                        });
                    }
                    _ => return Err(garbled()),
                }
            } else if told {
                break match judge.receive() {
                    Ok(Some((Request::Stop(stop), _))) => stop,
                    _ => Stop::Cancelled,
                };
            } else if progress.pause(start.elapsed()).is_zero() {
                let sample =
                    if has_started { self.tree.measure(Duration::ZERO) } else { Sample::default() };
                if let Some(stop) =
                    progress.add(sample, start.elapsed(), || self.tree.is_runnable())
                {
                    break stop;
                }
            }
        };
        Ok(Outcome {
            exit: interpreter.end()?.exit.ok_or_else(garbled)?,
            stop: Some(stop),
            cpu: progress.cpu,
            wall: progress.wall(start.elapsed()),
            memory: progress.memory,
            stack: 0,
            seems_killed: false,
        })
    }
}

impl Interpreter {
    /// It is given the first run's streams, so that it sets its own up for files of their kind.
    fn start(launcher: &mut Launcher, stdio: &[OwnedFd], caps: Caps) -> io::Result<Self> {
        let (ours, theirs) =
            socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)?;
        let channel = Channel(UnixStream::from(ours));
        channel.send_bytes(contain::lock_for_a_copy()?.as_bytes(), &[])?;
        let given = stdio
            .iter()
            .map(OwnedFd::try_clone)
            .chain([Ok(theirs)])
            .collect::<io::Result<Vec<_>>>()?;
        // Each copy sets these two for itself.
        let lasting =
            Caps { cpu: Duration::from_secs(u32::MAX.into()), output: u64::MAX - 1, ..caps };
        let interpreter =
            Self { pid: launcher.spawn(&given, lasting)?, channel, memory: caps.memory };
        drop(given);
        interpreter.channel.0.set_read_timeout(Some(TIME_TO_START))?;
        interpreter.hear().map(|_| interpreter)
    }

    /// The numbers in its next message.
    fn hear(&self) -> io::Result<Vec<u64>> {
        let mut buffer = [0; 128];
        let length = rustix::io::retry_on_intr(|| rustix::io::read(&self.channel, &mut buffer))?;
        let text =
            str::from_utf8(&buffer[..length]).ok().filter(|_| length > 0).ok_or_else(garbled)?;
        Ok(text.split(' ').flat_map(str::parse).collect())
    }

    /// With the copy that is running, which cannot leave its process group.
    fn end(self) -> io::Result<Reaper> {
        let mut reaper = Reaper { program: Some(self.pid), ..Reaper::default() };
        reaper.kill_rest().map(|()| reaper)
    }
}

fn garbled() -> io::Error {
    io::Error::from(message!("exit-lost"))
}
