use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::{AsFd, BorrowedFd};

use rustix::fs::{Mode, OFlags, fchmod, fcntl_setfl};

/// The judge's end of a program's stdout or stderr.
///
/// These are pipes and not files, because a program that opens `/dev/stdout` would empty a file,
/// and because bytes can be counted as they pass.
pub struct Capture(Option<PipeReader>);

impl Capture {
    pub fn new() -> io::Result<(Self, PipeWriter)> {
        let (reader, writer) = io::pipe()?;
        fcntl_setfl(&reader, OFlags::NONBLOCK)?;
        // A program that runs as another user must still be able to open /dev/stdout.
        let _ = fchmod(&writer, Mode::from_raw_mode(0o666));
        Ok((Self(Some(reader)), writer))
    }

    /// `None` once every writer has closed it.
    pub fn fd(&self) -> Option<BorrowedFd<'_>> {
        self.0.as_ref().map(AsFd::as_fd)
    }

    /// What has arrived, without waiting. Empty if nothing has.
    pub fn read<'a>(&mut self, buffer: &'a mut [u8]) -> io::Result<&'a [u8]> {
        let Some(reader) = &mut self.0 else { return Ok(&[]) };
        match reader.read(buffer) {
            Ok(0) => self.0 = None,
            Ok(count) => return Ok(&buffer[..count]),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
            Err(error) => return Err(error),
        }
        Ok(&[])
    }
}
