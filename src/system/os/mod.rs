//! What the layers above need of the operating system and the standard library does not offer
//! on every platform.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
#[allow(unsafe_code)]
mod windows;

use std::fs::{self, File};
use std::io;
use std::path::Path;

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

pub fn is_stdout(path: &Path) -> bool {
    ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].map(Path::new).contains(&path)
}

/// Whether `path` names a device or a stream, and so is never replaced.
pub fn is_device(path: &Path) -> bool {
    path.starts_with("/dev") && !path.starts_with("/dev/shm") || path.starts_with("/proc")
}

pub fn is_batch_file(path: &Path) -> bool {
    cfg!(windows) && ["bat", "cmd"].contains(&&*super::names::extension(path))
}

/// Whether a file can have this relative path here.
pub fn can_store(name: &str) -> bool {
    !cfg!(windows) || name.split('/').all(super::names::suits_windows)
}

/// A new file under `folder`, with the folders on the way to it. Someone else chose its `name`.
pub fn create_inside(folder: &Path, name: &str) -> io::Result<File> {
    if !can_store(name) {
        return Err(message!("name-not-for-windows", name).into());
    }
    let path = folder.join(name);
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create_new(path)
}
