use crate::system::os;
use std::fs::File;
use std::io::{self, Read, Write};

const IN_MEMORY: usize = 4 << 20;

/// A program's output: in memory while it is small, then in a file that has no name.
#[derive(Default)]
pub struct Spool {
    echo: Option<Echo>,
    /// What came after the echo is in one of these two.
    bytes: Vec<u8>,
    file: Option<File>,
    length: u64,
}

/// The start of an output that only repeats a file, and so is not stored.
struct Echo {
    original: File,
    length: u64,
    buffer: Vec<u8>,
}

impl Spool {
    pub(super) fn of_file(file: File) -> io::Result<Self> {
        Ok(Self { length: file.metadata()?.len(), file: Some(file), ..Self::default() })
    }

    /// For an output that will probably be the same as `original`.
    pub(super) fn echoing(original: Option<File>) -> Self {
        let echo = original.map(|original| Echo { original, length: 0, buffer: Vec::new() });
        Self { echo, ..Self::default() }
    }

    pub fn push(&mut self, bytes: &[u8]) -> io::Result<()> {
        let unbroken = self.echo.as_mut().filter(|echo| echo.length == self.length);
        if !unbroken.is_some_and(|echo| echo.goes_on_with(bytes)) {
            if self.file.is_none() && self.bytes.len() + bytes.len() > IN_MEMORY {
                self.file
                    .insert(tempfile::tempfile()?)
                    .write_all(&std::mem::take(&mut self.bytes))?;
            }
            match &mut self.file {
                Some(file) => file.write_all(bytes)?,
                None => self.bytes.extend_from_slice(bytes),
            }
        }
        self.length += bytes.len() as u64;
        Ok(())
    }

    pub fn length(&self) -> u64 {
        self.length
    }

    /// Whether it is, byte for byte, the whole of the file that it was expected to be.
    pub fn is_as_expected(&self) -> bool {
        self.echo.as_ref().is_some_and(|echo| {
            echo.length == self.length
                && echo.original.metadata().is_ok_and(|data| data.len() == self.length)
        })
    }

    /// Reads from the start. Readers do not disturb each other.
    pub fn reader(&self) -> Box<dyn Read + '_> {
        let stored: Box<dyn Read> = match &self.file {
            Some(file) => Box::new(FileReader { file, offset: 0 }),
            None => Box::new(&self.bytes[..]),
        };
        match &self.echo {
            Some(echo) => Box::new(
                FileReader { file: &echo.original, offset: 0 }.take(echo.length).chain(stored),
            ),
            None => stored,
        }
    }
}

impl Echo {
    fn goes_on_with(&mut self, bytes: &[u8]) -> bool {
        self.buffer.resize(self.buffer.len().max(bytes.len()), 0);
        let next = &mut self.buffer[..bytes.len()];
        let mut original = FileReader { file: &self.original, offset: self.length };
        let is_same = original.read_exact(next).is_ok() && next == bytes;
        self.length += if is_same { bytes.len() as u64 } else { 0 };
        is_same
    }
}

struct FileReader<'a> {
    file: &'a File,
    offset: u64,
}

impl Read for FileReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = os::read_at(self.file, buffer, self.offset)?;
        self.offset += count as u64;
        Ok(count)
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.push(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn an_echo_changes_nothing_that_is_read(original in "[ab]{0,5}", pieces in prop::collection::vec("[ab]{0,2}", 0..4)) {
            let mut file = tempfile::tempfile().unwrap();
            file.write_all(original.as_bytes()).unwrap();
            let mut spool = Spool::echoing(Some(file));
            pieces.iter().for_each(|piece| spool.push(piece.as_bytes()).unwrap());
            prop_assert_eq!(io::read_to_string(spool.reader()).unwrap(), pieces.concat());
            prop_assert_eq!(spool.is_as_expected(), pieces.concat() == original);
        }
    }
}
