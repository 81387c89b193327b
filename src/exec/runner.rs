//! The judge's side of a helper.

use std::io::Seek;
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use super::capture::Capture;
use super::wire::{Channel, Reply, Request, Setup, wait_readable};
use super::{Cancel, Error, Feed, Isolation, Spool, helper, own_binary};
use crate::model::{Caps, Clip, Exit, Outcome, Program, Stop};

/// How often a waiting run looks for a cancellation.
const TICK: Duration = Duration::from_millis(25);
/// How long past its own deadline a helper may take to answer.
const GRACE: Duration = Duration::from_secs(20);
/// The most that a pipe holds.
const PIPE_BYTES: usize = 1 << 20;

/// Runs one program, any number of times. After an error, drop it and start another.
pub struct Runner {
    channel: Channel,
    process: Child,
    buffer: Vec<u8>,
    feed_folder: PathBuf,
    writes_a_file: bool,
}

pub struct Run {
    pub outcome: Outcome,
    /// What it printed, or the named output file if the program has one.
    pub stdout: Spool,
    pub stderr: Clip,
    /// It should have left a named output file, and did not.
    pub file_missing: bool,
    /// It read from descriptor 0 itself.
    pub read_stdin: bool,
}

impl Runner {
    pub fn start(program: &Program, isolation: &Isolation) -> Result<Self, Error> {
        let (ours, theirs) = UnixStream::pair()?;
        let process = Command::new(own_binary()?)
            .arg0(helper::NAME)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let mut runner = Self {
            channel: Channel(ours),
            process,
            buffer: vec![0; 64 * 1024],
            feed_folder: std::env::temp_dir(),
            writes_a_file: program.files.output.is_some(),
        };
        let isolation = Isolation { level: isolation.level_for(program), ..isolation.clone() };
        runner.channel.send(&Setup { program: program.clone(), isolation }, &[])?;
        if let (Reply::Ready(Some(folder)), _) = runner.reply()? {
            runner.feed_folder = folder.into();
        }
        Ok(runner)
    }

    /// An empty input for the next run, to be filled with about `size` bytes.
    pub fn feed(&self, size: u64) -> std::io::Result<Feed> {
        Feed::new(size, &self.feed_folder)
    }

    pub fn run(
        &mut self,
        stdin: Feed,
        arguments: &[String],
        caps: Caps,
        cancel: &Cancel,
    ) -> Result<Run, Error> {
        let ((out, out_writer), (err, err_writer)) = (Capture::new()?, Capture::new()?);
        let stdin = stdin.finish()?;
        let stdio = [stdin.as_fd(), out_writer.as_fd(), err_writer.as_fd()];
        self.channel
            .send(&Request::Run(caps, arguments.to_vec()), &stdio)
            .map_err(|_| Error::Lost)?;
        drop((out_writer, err_writer));

        let mut streams = Streams { out, err, stdout: Spool::default(), stderr: Clip::default() };
        let mut stop_sent = false;
        let mut waited = Duration::ZERO;
        loop {
            let before = Instant::now();
            let watched = [Some(self.channel.as_fd()), streams.out.fd(), streams.err.fd()];
            let [ended, out, err] = wait_readable(watched, TICK)?;
            if ended {
                break;
            }
            streams.drain([out, err], &mut self.buffer, caps.output)?;
            let stop = (streams.stdout.length() > caps.output).then_some(Stop::Output);
            if let Some(stop) = stop.or(cancel.is_set().then_some(Stop::Cancelled))
                && !std::mem::replace(&mut stop_sent, true)
            {
                self.channel.send(&Request::Stop(stop), &[]).map_err(|_| Error::Lost)?;
            }
            // Counted tick by tick, so that time spent suspended by Ctrl-Z is left out.
            waited += before.elapsed().min(TICK * 2);
            if waited > caps.deadline() + GRACE {
                return Err(Error::Lost);
            }
        }
        let (Reply::Done(mut outcome), mut file) = self.reply()? else { return Err(Error::Lost) };
        // Take what the pipes hold, but never wait for them to close.
        let mut left = 2 * PIPE_BYTES;
        while let count @ 1.. = streams.drain([true, true], &mut self.buffer, caps.output)?
            && count <= left
        {
            left -= count;
        }
        let printed = streams.stdout.length();
        let file_missing = self.writes_a_file && file.is_empty();
        let stdout = match file.pop() {
            Some(file) => Spool::of_file(file.into())?,
            None if file_missing => Spool::default(),
            None => streams.stdout,
        };
        if printed.max(stdout.length()) > caps.output || outcome.exit == Exit::Signal(libc::SIGXFSZ)
        {
            outcome.stop.get_or_insert(Stop::Output);
        }
        Ok(Run {
            outcome,
            stdout,
            stderr: streams.stderr,
            file_missing,
            read_stdin: (&stdin).stream_position()? > 0,
        })
    }

    fn reply(&self) -> Result<(Reply, Vec<OwnedFd>), Error> {
        match self.channel.receive()? {
            Some((Reply::Failed(reason), _)) => Err(Error::Helper(reason)),
            Some(reply) => Ok(reply),
            None => Err(Error::Lost),
        }
    }
}

impl Drop for Runner {
    /// The helper takes a closed channel as the order to kill everything, tidy up and exit.
    fn drop(&mut self) {
        let _ = self.channel.0.shutdown(Shutdown::Write);
        let _ = self.channel.0.set_read_timeout(Some(GRACE));
        let unanswered = std::io::copy(&mut &self.channel.0, &mut std::io::sink())
            .is_err_and(|error| error.kind() == std::io::ErrorKind::WouldBlock);
        if unanswered {
            let _ = self.process.kill();
        }
        let _ = self.process.wait();
    }
}

struct Streams {
    out: Capture,
    err: Capture,
    stdout: Spool,
    stderr: Clip,
}

impl Streams {
    /// Reads once from each stream that is `ready`, and says how many bytes came.
    fn drain(&mut self, ready: [bool; 2], buffer: &mut [u8], most: u64) -> std::io::Result<usize> {
        let mut count = 0;
        if ready[0] {
            let bytes = self.out.read(buffer)?;
            count += bytes.len();
            if self.stdout.length() <= most {
                self.stdout.push(bytes)?;
            }
        }
        if ready[1] {
            let bytes = self.err.read(buffer)?;
            count += bytes.len();
            self.stderr.push(bytes);
        }
        Ok(count)
    }
}
