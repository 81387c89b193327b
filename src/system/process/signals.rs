//! Signals: what they mean, and this process's own handling of them.

use std::ffi::c_int;
use std::{mem, ptr};

pub fn name(signal: c_int) -> String {
    signal_hook::low_level::signal_name(signal)
        .map_or_else(|| format!("signal {signal}"), str::to_owned)
}

/// What a program that dies of `signal` has usually done.
pub fn meaning(signal: c_int) -> Option<&'static str> {
    Some(match signal {
        libc::SIGSEGV => "segmentation fault: it used memory that is not its own",
        libc::SIGBUS => "bus error: it used memory that is not its own",
        libc::SIGABRT => "aborted: a failed assertion, an uncaught exception or a corrupt heap",
        libc::SIGFPE => "arithmetic error: usually an integer division or remainder by zero",
        libc::SIGILL | libc::SIGTRAP => {
            "illegal instruction: often a function that ends without returning its value"
        }
        libc::SIGPIPE => "it wrote to a closed pipe",
        libc::SIGKILL => "killed, by itself or by the system",
        _ => return None,
    })
}

/// Undoes what the parent may have left: with SIGCHLD ignored, no child can be waited for.
/// A write past the file size limit is also made to fail like a full disk, not kill.
pub fn prepare_judge() {
    set_handler(libc::SIGCHLD, libc::SIG_DFL);
    survive(libc::SIGXFSZ);
}

/// Gives every signal its default action and unblocks it. A program would otherwise inherit
/// whatever the user's shell ignores or blocks.
pub(super) fn reset_all() {
    for signal in 1..=64 {
        set_handler(signal, libc::SIG_DFL);
    }
    // SAFETY: both calls get a valid signal set.
    unsafe {
        let mut none = mem::zeroed();
        libc::sigemptyset(&mut none);
        libc::sigprocmask(libc::SIG_SETMASK, &none, ptr::null_mut());
    }
}

/// Makes `signal` harmless. Unlike an ignored signal, a handled one is reset by `exec`.
pub(super) fn survive(signal: c_int) {
    extern "C" fn nothing(_: c_int) {}
    set_handler(signal, nothing as *const () as libc::sighandler_t);
}

pub(super) fn is_ignored(signal: c_int) -> bool {
    // SAFETY: with a null new action, the call only writes the current one to `action`.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

fn set_handler(signal: c_int, handler: libc::sighandler_t) {
    // SAFETY: the handler is the default one or does nothing. A signal that cannot be handled
    // only makes the call fail.
    unsafe { libc::signal(signal, handler) };
}
