//! What the layers above need of the operating system and the standard library does not offer
//! on every platform.

use std::ffi::{OsStr, OsString};
use std::fs::{self, DirBuilder, Metadata};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt, lchown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use rustix::fs::{Access, access};
use rustix::process::{getegid, geteuid, getuid};

pub const STDIN: &str = "/dev/stdin";
pub fn is_stdout(path: &Path) -> bool {
    ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].map(Path::new).contains(&path)
}

/// A name or an argument that another program wrote.
pub fn string_of(bytes: &[u8]) -> OsString {
    OsStr::from_bytes(bytes).to_owned()
}

pub fn may_execute(path: &Path) -> bool {
    access(path, Access::EXEC_OK).is_ok()
}

pub fn may_write(path: &Path) -> io::Result<()> {
    Ok(access(path, Access::WRITE_OK)?)
}

pub fn is_marked_executable(data: &Metadata) -> bool {
    data.mode() & 0o111 != 0
}

/// Whether `path` names a device or a stream, and so is never replaced.
pub fn is_device(path: &Path) -> bool {
    path.starts_with("/dev") && !path.starts_with("/dev/shm") || path.starts_with("/proc")
}

/// Changes whenever the file does, even if its time of modification is set back.
pub fn change_stamp(data: &Metadata) -> [i64; 3] {
    [data.len() as i64, data.ctime(), data.ctime_nsec()]
}

/// Makes a folder that only this user may enter, and says whether it is this user's own.
pub fn create_private_folder(path: &Path) -> io::Result<bool> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)?;
    Ok(path.metadata()?.uid() == geteuid().as_raw())
}

/// Makes a file or folder this user's, and lets everyone read and run it.
pub fn open_to_all(path: &Path) -> io::Result<()> {
    let _ = lchown(path, Some(geteuid().as_raw()), Some(getegid().as_raw()));
    fs::set_permissions(path, PermissionsExt::from_mode(0o755))
}

pub fn user_id() -> u32 {
    getuid().as_raw()
}

/// Keeps Ctrl-C from cutting `command` off halfway.
pub fn shielded(command: &mut Command) -> &mut Command {
    command.process_group(0)
}

/// Whether the disk that holds `path` has so little room that a write may well have failed.
pub fn is_nearly_full(path: &std::path::Path) -> bool {
    rustix::fs::statvfs(path).is_ok_and(|disk| {
        disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < 16 << 20
            || disk.f_files > 0 && disk.f_favail < 16
    })
}
