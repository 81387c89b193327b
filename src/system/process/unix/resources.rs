//! This process's own resource limits.

use std::time::Duration;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::model::units::{self, GIB};
use crate::model::{Caps, Crash, Exit, Message, Outcome, Stop};

/// macOS always has a ceiling on the stack. Its linker can go past it, and its user cannot.
const IS_STACK_FIXED: bool = cfg!(target_os = "macos");

/// The largest stack that a program can be given, if there is one, and whether the user set it.
pub fn stack_ceiling() -> Option<(u64, bool)> {
    getrlimit(Resource::Stack).maximum.map(|most| (most, !IS_STACK_FIXED))
}

/// Raises the limit on open files as far as it goes, and says how far that is.
pub fn allow_open_files() -> u64 {
    // macOS refuses more than its `OPEN_MAX`, whatever the hard limit says.
    const PLENTY: u64 = if cfg!(target_os = "macos") { 10240 } else { 1 << 16 };
    let limit = getrlimit(Resource::Nofile);
    let wanted = limit.maximum.unwrap_or(PLENTY).min(PLENTY);
    if limit.current.is_some_and(|current| current < wanted) {
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), ..limit });
    }
    getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX)
}

/// Raises the other soft limits to their hard ones. Programs would inherit them, and be blamed for
/// reaching them.
pub fn lift_soft_limits() {
    for resource in [Resource::As, Resource::Data, Resource::Cpu, Resource::Fsize, Resource::Nproc]
    {
        let limit = getrlimit(resource);
        if limit.current != limit.maximum {
            let _ = setrlimit(resource, Rlimit { current: limit.maximum, ..limit });
        }
    }
}

/// The hard limit of this process, if any, that may be why a run under `caps` did not end well.
pub fn ceiling_reached(outcome: &Outcome, caps: &Caps) -> Option<Message> {
    let below = |resource, needed: u64| getrlimit(resource).maximum.filter(|&most| most < needed);
    let named = |flag: &str, most: Message| message!("machine-limit", flag, most);
    let size = |bytes: u64| message!("size", bytes);
    let is_unexplained = outcome.stop.is_none() && outcome.exit != Exit::Code(0);
    let is_killed = is_unexplained && matches!(outcome.exit, Exit::Crash(Crash::Killed, _));
    let cpu = below(Resource::Cpu, caps.cpu.as_secs() + 1).map(Duration::from_secs);
    // Runtimes reserve far more address space than they use.
    let space =
        |resource| below(resource, caps.memory.saturating_add(2 * GIB)).filter(|_| is_unexplained);
    [
        // The kernel enforces it by a coarser clock than the one that is reported.
        cpu.filter(|&most| is_killed || is_unexplained && outcome.cpu > most * 9 / 10)
            .map(|most| named("-t", Message::text(units::time_limit(most)))),
        below(Resource::Fsize, caps.output)
            .filter(|_| {
                outcome.stop == Some(Stop::FileSize)
                    || matches!(outcome.exit, Exit::Crash(Crash::FileTooLarge, _))
            })
            .map(|most| named("-f", size(most))),
        below(Resource::Stack, caps.memory)
            .filter(|&most| is_unexplained && !IS_STACK_FIXED && outcome.memory >= most / 8 * 7)
            .map(|most| named("-s", size(most))),
        space(Resource::As).map(|most| named("-v", size(most))),
        space(Resource::Data).map(|most| named("-d", size(most))),
    ]
    .into_iter()
    .flatten()
    .next()
}
