//! Running a program on Linux and macOS.
//!
//! The helper is a small, single-threaded copy of this binary. Starting a program from there and
//! not from the judge keeps the judge's memory out of the program's peak, and leaves a process
//! behind that can clean up if the judge is killed.

mod channel;
mod fd_pool;
mod feed;
mod helper;
mod pipes;
mod resources;
mod signals;

use std::os::fd::AsFd;
pub use std::os::fd::{BorrowedFd as Lent, OwnedFd as Handle};
use std::process::ExitCode;

pub use channel::Helper;
pub use fd_pool::turn_over;
pub use feed::Feed;
pub use pipes::{Capture, Ear, wait};
pub use resources::{allow_open_files, ceiling_reached, stack_ceiling};
pub use signals::{crash_name, on_interrupt};

pub const NULL_DEVICE: &str = "/dev/null";

/// The paths at which an interactor with a stdin of its own finds its pipes from and to the program.
pub const DIALOGUE_PIPES: Option<[&str; 2]> = Some(["/dev/fd/3", "/dev/fd/4"]);

pub fn lend(file: &impl AsFd) -> Lent<'_> {
    file.as_fd()
}

/// Does a helper's work, if this process was started as one.
pub fn serve_if_helper() -> Option<ExitCode> {
    std::env::args_os().next().filter(|name| name == channel::HELPER_NAME).map(|_| helper::main())
}

/// Undoes whatever this process has inherited that would get in the way of judging.
pub fn prepare_judge() {
    signals::prepare_judge();
    allow_open_files();
    resources::lift_soft_limits();
}
