//! Running a program on Windows.
//!
//! Each run is a job object, which counts the whole tree's time and kills it when its last handle
//! closes. So the helper can be a thread: if the judge dies, Windows cleans up.

mod channel;
mod feed;
mod interrupt;
mod job;
mod launch;
mod pipes;
mod serve;
mod watch;

pub use interrupt::on_interrupt;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle};
pub use std::os::windows::io::{BorrowedHandle as Lent, OwnedHandle as Handle};
use std::process::ExitCode;

pub use feed::Feed;
pub use pipes::{Capture, Ear, wait};
pub use serve::Helper;
use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};

pub use super::windows_rules::crash_name;
use crate::model::{Caps, Message, Outcome};

pub const NULL_DEVICE: &str = r"\\.\NUL";

/// A program has no descriptors beyond the first three.
pub const DIALOGUE_PIPES: Option<[&str; 2]> = None;

pub fn lend(file: &impl AsHandle) -> Lent<'_> {
    file.as_handle()
}

pub fn serve_if_helper() -> Option<ExitCode> {
    None
}

/// Sees to it that programs open no dialog when they crash, and hold none of the judge's streams.
pub fn prepare_judge() {
    // SAFETY: the call takes no pointers.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
    let streams =
        [io::stdin().as_raw_handle(), io::stdout().as_raw_handle(), io::stderr().as_raw_handle()];
    for stream in streams {
        // SAFETY: a handle that is not valid only makes the call fail.
        unsafe { SetHandleInformation(stream, HANDLE_FLAG_INHERIT, 0) };
    }
}

/// Windows has no limits that a process inherits from a shell.
pub fn allow_open_files() -> u64 {
    u64::MAX
}

pub fn stack_ceiling() -> Option<(u64, bool)> {
    None
}

pub fn ceiling_reached(_outcome: &Outcome, _caps: &Caps) -> Option<Message> {
    None
}

/// Beside the cost of starting a process here, nothing is worth making in advance.
pub fn turn_over() {}
