//! The judge's ends of the pipes to and from a program. None of them ever blocks.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags, fchmod, fcntl_setfl};
use rustix::io::{Errno, ioctl_fionread};

use super::fd_pool;

/// The judge's end of a program's stdout or stderr.
///
/// These are pipes and not files, because a program that opens `/dev/stdout` would empty a file,
/// and because bytes can be counted as they pass.
pub struct Capture(Option<PipeReader>);

impl Capture {
    pub fn new() -> io::Result<(Self, PipeWriter)> {
        fd_pool::pipe().map(|(reader, writer)| (Self(Some(reader)), writer))
    }

    /// `None` once every writer has closed it.
    pub fn source(&self) -> Option<BorrowedFd<'_>> {
        self.0.as_ref().map(AsFd::as_fd)
    }

    /// What has arrived, without waiting. Empty if nothing has.
    pub fn read<'a>(&mut self, buffer: &'a mut [u8]) -> io::Result<&'a [u8]> {
        let Some(reader) = &mut self.0 else { return Ok(&[]) };
        match reader.read(buffer) {
            Ok(0) => self.0.take().into_iter().for_each(fd_pool::close_later),
            Ok(count) => return Ok(&buffer[..count]),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
            Err(error) => return Err(error),
        }
        Ok(&[])
    }

    /// For a program that has ended. All that it wrote is in the pipe by then.
    pub fn expect_the_end(&mut self) {}

    /// For a program that says it has closed the pipe: whether all that it wrote has been read.
    pub fn is_spent(&self) -> bool {
        self.source().is_none_or(|pipe| ioctl_fionread(pipe) == Ok(0))
    }
}

/// The judge's end of a pipe on which a program listens.
pub struct Ear(PipeWriter);

impl Ear {
    pub fn new() -> io::Result<(Self, PipeReader)> {
        let (reader, writer) = io::pipe()?;
        fcntl_setfl(&writer, OFlags::NONBLOCK)?;
        let _ = fchmod(&reader, Mode::from_raw_mode(0o666));
        Ok((Self(writer), reader))
    }

    /// Takes from `words` as much as fits.
    pub fn tell(&mut self, words: &mut VecDeque<u8>) {
        while !words.is_empty() {
            match self.0.write(words.as_slices().0) {
                Ok(count) => drop(words.drain(..count)),
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => words.clear(),
                Err(_) => return,
            }
        }
    }

    /// Whether the program has read all that was taken.
    pub fn is_empty(&self) -> bool {
        // At its writing end, macOS gives the count only as the pipe's size.
        let size = rustix::fs::fstat(&self.0).map_or(0, |pipe| pipe.st_size);
        size == 0 && ioctl_fionread(&self.0).unwrap_or(0) == 0
    }
}

/// Waits until one of `sources` can be read, one of `ears` has room, or `timeout` passes, and says
/// which can be read. A signal ends the wait early.
pub fn wait<const N: usize>(
    sources: [Option<BorrowedFd>; N],
    ears: &[&Ear],
    timeout: Duration,
) -> io::Result<[bool; N]> {
    let readable = sources.iter().flatten().map(|&fd| PollFd::from_borrowed_fd(fd, PollFlags::IN));
    let writable = ears.iter().map(|ear| PollFd::new(&ear.0, PollFlags::OUT));
    let mut watched = Vec::from_iter(readable.chain(writable));
    match poll(&mut watched, Timespec::try_from(timeout).ok().as_ref()) {
        Ok(_) | Err(Errno::INTR) => {}
        Err(error) => return Err(error.into()),
    }
    let mut ready = watched.iter().map(|fd| !fd.revents().is_empty());
    Ok(sources.map(|fd| fd.is_some() && ready.next() == Some(true)))
}
