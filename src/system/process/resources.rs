//! This process's own resource limits.

/// The largest stack that a program can be given, if the system sets one.
pub fn stack_ceiling() -> Option<u64> {
    rustix::process::getrlimit(rustix::process::Resource::Stack).maximum
}

/// Raises the limit on open files as far as it goes, and says how far that is.
pub fn allow_open_files() -> u64 {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    const PLENTY: u64 = 1 << 16;
    let limit = getrlimit(Resource::Nofile);
    let wanted = limit.maximum.unwrap_or(PLENTY).min(PLENTY);
    if limit.current.is_some_and(|current| current < wanted) {
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), ..limit });
    }
    getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX)
}
