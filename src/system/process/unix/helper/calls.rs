//! Results of system calls.

use std::io;

use rustix::process::Pid;

pub use crate::system::process::error::doing;

/// `None` in the child.
pub fn fork() -> io::Result<Option<Pid>> {
    // SAFETY: this process has one thread, so the child may go on as a full copy of it.
    Ok(Pid::from_raw(checked(unsafe { libc::fork() })?))
}

/// The result of a C call that returns -1 and sets `errno` on failure.
pub fn checked<T: PartialEq + From<i8>>(result: T) -> io::Result<T> {
    if result == T::from(-1) { Err(io::Error::last_os_error()) } else { Ok(result) }
}
