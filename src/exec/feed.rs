use std::fs::File;
use std::io::{self, Seek, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

/// A private copy of an input, for one run.
///
/// It is a regular file and not a pipe, because solutions seek in stdin, map it and ask its size.
/// It is a copy, because a program can open `/dev/stdin` for writing.
pub struct Feed(File);

impl Feed {
    /// `size` is about how many bytes will be written. A large input goes on disk, in `folder`.
    pub(super) fn new(size: u64, folder: &Path) -> io::Result<Self> {
        #[cfg(linux_backend)]
        if size <= 16 << 20 {
            use rustix::fs::{MemfdFlags, memfd_create};
            return Ok(Self(
                memfd_create("stdin", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?.into(),
            ));
        }
        let _ = size;
        let file = tempfile::tempfile_in(folder)?;
        file.set_permissions(PermissionsExt::from_mode(0o444))?;
        Ok(Self(file))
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
