//! The calls that the server needs and a program is denied.
//!
//! One filter covers both, because installing one per run would cost more than the run. It lets
//! these calls through when their unused fifth argument holds a random number, the secret, which
//! the program never sees: an exec clears both memory and registers.

use std::ffi::{CString, c_long};
use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::system::process::unix::helper::calls::checked;

/// The index of the argument that holds the secret.
pub const ARGUMENT: u32 = 4;

static SECRET: AtomicUsize = AtomicUsize::new(0);

pub fn issue() -> io::Result<u64> {
    let mut bytes = [0; size_of::<usize>()];
    rustix::rand::getrandom(&mut bytes, rustix::rand::GetRandomFlags::empty())?;
    SECRET.store(usize::from_ne_bytes(bytes), Relaxed);
    Ok(secret() as u64)
}

pub fn secret() -> usize {
    SECRET.load(Relaxed)
}

/// # Safety
/// The arguments must be valid for the call.
unsafe fn call(number: c_long, [a, b, c, d]: [usize; 4]) -> io::Result<()> {
    // SAFETY: as the caller promises.
    checked(unsafe { libc::syscall(number, a, b, c, d, secret()) }).map(drop)
}

/// Starts a process group, and asks to be killed if the server dies.
pub fn own_process_group() -> io::Result<()> {
    // SAFETY: neither call takes a pointer.
    unsafe {
        call(libc::SYS_setpgid, [0; 4])?;
        call(libc::SYS_prctl, [libc::PR_SET_PDEATHSIG as usize, libc::SIGKILL as usize, 0, 0])
    }
}

/// Gives a folder's owner full access to it.
pub fn open_up(folder: &Path) -> io::Result<()> {
    let path = CString::new(folder.as_os_str().as_bytes())?;
    // SAFETY: the path outlives the call.
    unsafe { call(libc::SYS_fchmodat, [libc::AT_FDCWD as usize, path.as_ptr() as usize, 0o700, 0]) }
}

/// Sets a folder's times to 1970.
pub fn backdate(folder: &File) -> io::Result<()> {
    let times = [libc::timespec { tv_sec: 0, tv_nsec: 0 }; 2];
    // SAFETY: the times outlive the call, and a null path means the descriptor itself.
    unsafe {
        call(libc::SYS_utimensat, [folder.as_raw_fd() as usize, 0, times.as_ptr() as usize, 0])
    }
}
