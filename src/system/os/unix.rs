//! Files on Linux and macOS.

use std::ffi::{OsStr, OsString};
use std::fs::{self, DirBuilder, File, Metadata, TryLockError};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{
    DirBuilderExt, FileExt, MetadataExt, PermissionsExt, fchown, lchown, symlink,
};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use rustix::fs::{Access, access};
use rustix::process::{getegid, geteuid, getuid};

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

pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    file.read_at(buffer, offset)
}

/// For temporary files or folders with this mode.
pub fn temporary(mode: u32) -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.permissions(PermissionsExt::from_mode(mode));
    builder
}

pub fn mark_executable(file: &File, is_executable: bool) -> io::Result<()> {
    file.set_permissions(PermissionsExt::from_mode(if is_executable { 0o755 } else { 0o644 }))
}

/// Only root can give a file away; for anyone else a new file is rightly their own.
pub fn take_owner(file: &File, of: &Metadata) {
    let _ = fchown(file, Some(of.uid()), Some(of.gid()));
}

/// Makes `place`, somewhere under `_top`, lead to `target`.
pub fn link(target: &str, place: &Path, _top: &Path) -> io::Result<()> {
    symlink(target, place)
}

/// Marks `file` as in use until it is closed. Some network file systems have no locks, and it is
/// then merely unguarded.
pub fn share(file: &File) {
    let _ = file.lock_shared();
}

/// Takes `file` for this process alone until it is closed, unless it is in use.
pub fn claim(file: &File) -> bool {
    !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

/// No program can keep another from moving or removing a file here.
pub fn patiently<T>(mut step: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    step()
}

/// Any program can open any path here.
pub fn for_old_tools(folder: PathBuf) -> PathBuf {
    folder
}
