//! Files on Windows. `unix.rs` says what each function is for.

use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::os::windows::fs::{FileExt, MetadataExt};
use std::os::windows::io::AsRawHandle;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::ptr::null_mut;
use std::time::Duration;

use windows_sys::Win32::Foundation::{
    ERROR_ACCESS_DENIED, ERROR_LOCK_VIOLATION, ERROR_SHARING_VIOLATION,
};
use windows_sys::Win32::Storage::FileSystem::{
    GetDiskFreeSpaceExW, GetShortPathNameW, LOCKFILE_EXCLUSIVE_LOCK, LOCKFILE_FAIL_IMMEDIATELY,
    LockFileEx,
};
use windows_sys::Win32::System::IO::OVERLAPPED;

use crate::model::{Packed, reason};
use crate::system::{RealPath, names};

/// The extensions of what Windows can run.
pub const RUNNABLE: [&str; 4] = ["exe", "com", "bat", "cmd"];

pub fn string_of(bytes: &[u8]) -> OsString {
    String::from_utf8_lossy(bytes).into_owned().into()
}

pub fn may_execute(path: &Path) -> bool {
    RUNNABLE.contains(&&*names::extension(path))
}

/// A folder's attributes say nothing of this, so it is tried.
pub fn may_write(folder: &Path) -> io::Result<()> {
    tempfile::tempfile_in(folder).map(drop)
}

pub fn is_marked_executable(_data: &Metadata) -> bool {
    false
}

pub fn change_stamp(data: &Metadata) -> [i64; 3] {
    [data.len(), data.last_write_time(), data.creation_time()].map(|figure| figure as i64)
}

/// What lies in a user's profile is closed to other users already.
pub fn create_private_folder(path: &Path) -> io::Result<bool> {
    fs::create_dir_all(path).map(|()| true)
}

pub fn open_to_all(_path: &Path) -> io::Result<()> {
    Ok(())
}

/// Only Slurm asks for this and the next, and it does not run on Windows.
pub fn user_id() -> u32 {
    0
}

pub fn shielded(command: &mut Command) -> &mut Command {
    command
}

pub fn is_nearly_full(path: &Path) -> bool {
    let mut free = 0;
    // SAFETY: the name ends with a zero, and the call writes only the figure that has a place.
    let done =
        unsafe { GetDiskFreeSpaceExW(wide(path).as_ptr(), &mut free, null_mut(), null_mut()) };
    done != 0 && free < 16 << 20
}

pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    file.seek_read(buffer, offset)
}

pub fn temporary(_mode: u32) -> tempfile::Builder<'static, 'static> {
    tempfile::Builder::new()
}

pub fn mark_executable(_file: &File, _is_executable: bool) -> io::Result<()> {
    Ok(())
}

pub fn take_owner(_file: &File, _of: &Metadata) {}

/// A link needs an administrator's rights, so this makes a copy.
pub fn link(target: &str, place: &Path, top: &Path) -> io::Result<()> {
    let (target, top) = (names::whole(&place.with_file_name(target)), names::whole(top));
    if !target.starts_with(top) || names::whole(place).starts_with(&target) {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    let target = target.real()?;
    for entry in walkdir::WalkDir::new(&target) {
        let entry = entry?;
        let copy =
            PathBuf::from_iter(place.iter().chain(entry.path().iter().skip(target.iter().count())));
        match entry.file_type().is_dir() {
            true => fs::create_dir_all(copy)?,
            false => drop(fs::copy(entry.path(), copy)?),
        }
    }
    Ok(())
}

pub fn share(file: &File) {
    lock(file, 0);
}

pub fn claim(file: &File) -> bool {
    lock(file, LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY)
}

/// Nobody else can read or write what is locked, so the lock is on a byte far past the end.
fn lock(file: &File, flags: u32) -> bool {
    let mut place = OVERLAPPED::default();
    place.Anonymous.Anonymous.OffsetHigh = 1 << 30;
    // SAFETY: the handle is open and synchronous, so the call is done with `place` when it returns.
    let done = unsafe { LockFileEx(file.as_raw_handle(), flags, 0, 1, 0, &mut place) };
    done != 0 || io::Error::last_os_error().raw_os_error() != Some(ERROR_LOCK_VIOLATION as i32)
}

/// A file that is open cannot be replaced, and a virus scanner opens every new one for a moment.
pub fn patiently<T>(mut step: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let in_use = [ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION].map(|code| Some(code as i32));
    let mut pauses = (0..11).map(|power| Duration::from_millis(1 << power));
    loop {
        match (step(), pauses.next()) {
            (Err(error), pause) if in_use.contains(&error.raw_os_error()) => {
                let fault = || Packed(message!("perhaps-in-use", reason = reason(&error)));
                std::thread::sleep(pause.ok_or_else(|| io::Error::new(error.kind(), fault()))?);
            }
            (result, _) => return result,
        }
    }
}

/// MinGW cannot open every path, such as one in Hangul on an English system. It is given the short
/// form of such a path, where the disk keeps one.
pub fn for_old_tools(folder: PathBuf) -> PathBuf {
    let mut short = [0; 1024];
    // SAFETY: the name ends with a zero, and the call writes no more than the length that it is given.
    let length = unsafe { GetShortPathNameW(wide(&folder).as_ptr(), short.as_mut_ptr(), 1024) };
    let short = OsString::from_wide(short.get(..length as usize).unwrap_or_default());
    let helps = !folder.as_os_str().is_ascii() && short.is_ascii() && !short.is_empty();
    if helps { short.into() } else { folder }
}

fn wide(path: &Path) -> Vec<u16> {
    path.as_os_str().encode_wide().chain([0]).collect()
}
