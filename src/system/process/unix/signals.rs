//! Signals: what they mean, and this process's own handling of them.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::{mem, ptr};

use crate::model::{Crash, Exit};

/// The system's name for the number of a crash.
pub fn crash_name(signal: c_int) -> String {
    signal_hook::low_level::signal_name(signal)
        .map_or_else(|| format!("signal {signal}"), str::to_owned)
}

/// The kind of crash that `signal` stands for.
pub(super) fn crash(signal: c_int) -> Exit {
    let kind = match signal {
        libc::SIGSEGV => Crash::BadMemory,
        libc::SIGBUS => Crash::BusError,
        libc::SIGABRT => Crash::Aborted,
        libc::SIGFPE => Crash::Arithmetic,
        libc::SIGILL | libc::SIGTRAP => Crash::IllegalInstruction,
        libc::SIGPIPE => Crash::ClosedPipe,
        libc::SIGXFSZ => Crash::FileTooLarge,
        libc::SIGKILL => Crash::Killed,
        _ => Crash::Other,
    };
    Exit::Crash(kind, signal)
}

/// Whether a program ends so when it is terminated or killed. Shells and the JVM pass such a
/// signal on as 128 plus its number.
pub(super) fn is_a_kill(exit: Exit) -> bool {
    matches!(exit, Exit::Crash(_, libc::SIGKILL | libc::SIGTERM) | Exit::Code(137 | 143))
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

/// Has Ctrl-C set `flag`. With a `status`, so do SIGTERM and a hang-up that is not ignored, and a
/// second Ctrl-C exits with it.
pub fn on_interrupt(flag: &Arc<AtomicBool>, status: Option<u8>) -> std::io::Result<()> {
    let mut signals = vec![libc::SIGINT];
    if let Some(status) = status {
        signal_hook::flag::register_conditional_shutdown(
            libc::SIGINT,
            status.into(),
            flag.clone(),
        )?;
        signals.extend(
            [libc::SIGTERM].into_iter().chain((!is_ignored(libc::SIGHUP)).then_some(libc::SIGHUP)),
        );
    }
    signals
        .into_iter()
        .try_for_each(|signal| signal_hook::flag::register(signal, flag.clone()).map(drop))
}

fn is_ignored(signal: c_int) -> bool {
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
