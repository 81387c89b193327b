use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::os::fd::OwnedFd;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use super::channel::Helper;
use super::fd_pool;
use crate::system::process::protocol::{Errand, Reply};

/// An input for one run.
///
/// It is a regular file and not a pipe, because solutions seek in stdin, map it and ask its size.
/// It is a copy or behind a read-only mount, because a program can open `/dev/stdin` for writing.
pub struct Feed {
    pub(in crate::system::process) file: File,
    is_tiny: bool,
    /// The namespace that holds its mount. Without that, the program could not open it again.
    _mounts: Option<OwnedFd>,
}

impl Feed {
    /// A larger input is never held in memory.
    pub const IN_MEMORY: u64 = 16 << 20;

    /// `size` is about how many bytes will be written. A large input goes on disk, in `folder`.
    pub(in crate::system::process) fn new(size: u64, folder: &Path) -> io::Result<Self> {
        if let Some(file) = (size <= Self::IN_MEMORY).then(fd_pool::memory_file).flatten() {
            return Ok(Self { is_tiny: size < 64 << 10, ..file.into() });
        }
        let file = tempfile::tempfile_in(folder)?;
        file.set_permissions(PermissionsExt::from_mode(0o444))?;
        Ok(file.into())
    }

    /// The file at `path` itself, mounted in `folder`. `None` where that cannot be done.
    pub(in crate::system::process) fn lent(path: &Path, folder: Option<&Path>) -> Option<Self> {
        let place = folder.map(|folder| folder.join("input"));
        place.iter().try_for_each(|place| File::create(place).map(drop)).ok()?;
        // Under root a program is nobody, who must be able to open `/dev/stdin`.
        if rustix::process::geteuid().is_root()
            && path.metadata().ok()?.permissions().mode() & 0o004 == 0
        {
            return None;
        }
        let helper = Helper::start().ok()?;
        let errand = Errand::Lend(OsString::from(path), place.as_deref().unwrap_or(path).into());
        let reply =
            helper.channel.send(&errand, &[]).and_then(|()| helper.channel.receive::<Reply>());
        let [file, mounts] = reply.ok()??.1.try_into().ok()?;
        Some(Self { file: file.into(), is_tiny: false, _mounts: Some(mounts) })
    }

    pub(in crate::system::process) fn discard(self) {
        if self.is_tiny {
            fd_pool::close_later(self.file);
        }
    }

    pub(in crate::system::process) fn finish(mut self) -> io::Result<Self> {
        // Unsealed, a memory file would be room that no limit counts. One on disk takes no seals.
        #[cfg(linux_backend)]
        {
            use rustix::fs::{SealFlags as Seal, fcntl_add_seals};
            let _ =
                fcntl_add_seals(&self.file, Seal::WRITE | Seal::GROW | Seal::SHRINK | Seal::SEAL);
        }
        self.file.rewind()?;
        Ok(self)
    }
}

impl From<File> for Feed {
    fn from(file: File) -> Self {
        Self { file, is_tiny: false, _mounts: None }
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
