use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::fs::FileExt;

const IN_MEMORY: usize = 4 << 20;

/// A program's output: in memory while it is small, then in a file that has no name.
#[derive(Default)]
pub struct Spool {
    bytes: Vec<u8>,
    file: Option<File>,
    length: u64,
}

impl Spool {
    pub(super) fn of_file(file: File) -> io::Result<Self> {
        Ok(Self { bytes: Vec::new(), length: file.metadata()?.len(), file: Some(file) })
    }

    pub fn push(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.file.is_none() && self.bytes.len() + bytes.len() > IN_MEMORY {
            self.file.insert(tempfile::tempfile()?).write_all(&std::mem::take(&mut self.bytes))?;
        }
        match &mut self.file {
            Some(file) => file.write_all(bytes)?,
            None => self.bytes.extend_from_slice(bytes),
        }
        self.length += bytes.len() as u64;
        Ok(())
    }

    pub fn length(&self) -> u64 {
        self.length
    }

    /// Reads from the start. Readers do not disturb each other.
    pub fn reader(&self) -> Box<dyn Read + '_> {
        match &self.file {
            Some(file) => Box::new(FileReader { file, offset: 0 }),
            None => Box::new(&self.bytes[..]),
        }
    }
}

struct FileReader<'a> {
    file: &'a File,
    offset: u64,
}

impl Read for FileReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read_at(buffer, self.offset)?;
        self.offset += count as u64;
        Ok(count)
    }
}
