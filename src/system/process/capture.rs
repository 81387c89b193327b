use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::{AsFd, BorrowedFd};

use super::{Spool, fd_pool};
use crate::model::Clip;

/// The most that a pipe holds.
pub const PIPE_BYTES: usize = 1 << 20;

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
    pub fn fd(&self) -> Option<BorrowedFd<'_>> {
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
}

/// What a program has written to stdout and stderr.
pub struct Streams {
    pub out: Capture,
    pub err: Capture,
    pub stdout: Spool,
    pub stderr: Clip,
}

impl Streams {
    /// With the program's ends of the two pipes.
    pub fn new(expected: Option<std::fs::File>) -> io::Result<(Self, [PipeWriter; 2])> {
        let ((out, out_writer), (err, err_writer)) = (Capture::new()?, Capture::new()?);
        Ok((
            Self { out, err, stdout: Spool::echoing(expected), stderr: Clip::default() },
            [out_writer, err_writer],
        ))
    }

    /// Takes what the pipes hold, but never waits for them to close.
    pub fn drain_the_rest(&mut self, buffer: &mut [u8], most: u64) -> io::Result<()> {
        let mut left = 2 * PIPE_BYTES;
        while let count @ 1.. = self.drain([true, true], buffer, most)?
            && count <= left
        {
            left -= count;
        }
        Ok(())
    }

    /// Reads once from each stream that is `ready`, and says how many bytes came.
    pub fn drain(&mut self, ready: [bool; 2], buffer: &mut [u8], most: u64) -> io::Result<usize> {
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
