use std::fs::File;
use std::io::{self, Seek, Write};

/// A private copy of an input, for one run.
///
/// It is a regular file and not a pipe, because solutions seek in stdin, map it and ask its size.
/// It is a copy, because a program can open `/dev/stdin` for writing.
pub struct Feed(File);

impl Feed {
    /// `size` is about how many bytes will be written.
    #[cfg(linux_backend)]
    pub fn new(size: u64) -> io::Result<Self> {
        use rustix::fs::{MemfdFlags, memfd_create};
        const IN_MEMORY: u64 = 16 << 20;
        if size > IN_MEMORY {
            return tempfile::tempfile().map(Self);
        }
        Ok(Self(memfd_create("stdin", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?.into()))
    }

    #[cfg(not(linux_backend))]
    pub fn new(_size: u64) -> io::Result<Self> {
        tempfile::tempfile().map(Self)
    }

    pub(super) fn finish(mut self) -> io::Result<File> {
        // Unsealed, a memory file would be room that no limit counts. One on disk takes no seals.
        #[cfg(linux_backend)]
        {
            use rustix::fs::{SealFlags as Seal, fcntl_add_seals};
            let _ = fcntl_add_seals(&self.0, Seal::WRITE | Seal::GROW | Seal::SHRINK | Seal::SEAL);
        }
        self.0.rewind()?;
        Ok(self.0)
    }
}

impl Write for Feed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
