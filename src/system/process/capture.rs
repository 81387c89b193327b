//! What a program prints, collected as it comes.

use std::io::{self, PipeWriter};

use super::Spool;
use super::platform::Capture;
use crate::model::Clip;

/// The most that a pipe holds.
pub const PIPE_BYTES: usize = 1 << 20;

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
        self.out.expect_the_end();
        self.err.expect_the_end();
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
