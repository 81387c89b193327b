//! An input for one run.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;

/// A temporary file, which Windows keeps in memory while it can and deletes when it is closed.
pub struct Feed {
    pub(in crate::system::process) file: File,
}

impl Feed {
    /// A larger input is never held in memory.
    pub const IN_MEMORY: u64 = 16 << 20;

    pub(in crate::system::process) fn new(_size: u64, folder: &Path) -> io::Result<Self> {
        tempfile::tempfile_in(folder).map(Self::from)
    }

    /// The file at `path` itself. A handle for reading cannot be written through.
    pub(in crate::system::process) fn lent(path: &Path, _folder: Option<&Path>) -> Option<Self> {
        File::open(path).ok().map(Self::from)
    }

    pub(in crate::system::process) fn discard(self) {}

    pub(in crate::system::process) fn finish(mut self) -> io::Result<Self> {
        self.file.rewind().map(|()| self)
    }
}

impl From<File> for Feed {
    fn from(file: File) -> Self {
        Self { file }
    }
}

impl Write for Feed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
