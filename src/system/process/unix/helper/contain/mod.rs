//! Containment on Linux. Nearly all of it is set up once, in the server; each run then only
//! takes on a ready Landlock ruleset. `docs/sandbox.md` says what each level protects.

mod bpf;
mod filter;
mod mounts;
mod namespaces;
mod ruleset;
mod server_calls;
mod view;

use std::io;
use std::os::fd::OwnedFd;

use rustix::process::{DumpableBehavior, Pid, Resource, Rlimit, getrlimit, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::calls::doing;
use crate::system::process::progress::SPARE_THREADS;
use crate::system::process::protocol::Setup;
use crate::system::process::sandbox::Sandbox;
use crate::system::process::work_folder::Workdir;
use view::View;

pub use crate::system::process::unix::helper::contain::server_calls::{
    backdate, open_up, own_process_group, secret,
};
pub use mounts::{lend, mount_scratch};

/// What the child of each run still has to do.
#[derive(Default)]
pub struct Cell {
    ruleset: Option<OwnedFd>,
    /// This kernel's Landlock cannot confine signals, and no pid namespace does.
    filters_signals: bool,
}

impl Cell {
    /// The words that go before the program's own.
    pub fn prefix(&self) -> &[std::ffi::OsString] {
        &[]
    }
    /// Called between the vfork and the exec, so it allocates nothing.
    pub fn lock(&self) -> io::Result<()> {
        if let Some(ruleset) = &self.ruleset {
            ruleset::restrict_self(ruleset)?;
        }
        if self.filters_signals {
            bpf::install(&filter::own_signals_only(rustix::process::getpid()))?;
        }
        Ok(())
    }
}

/// Forks the server. `None` in the child.
pub fn fork(level: Sandbox) -> io::Result<Option<Pid>> {
    if level == Sandbox::Namespaces {
        namespaces::fork()
    } else {
        crate::system::process::unix::helper::calls::fork()
    }
}

/// Confines the server, and with it every program that it starts.
pub fn enter(setup: &Setup, workdir: &Workdir) -> io::Result<Cell> {
    // Both make runs repeatable: huge pages inflate memory by chance, and a random layout changes
    // what a stray pointer hits. Older sanitizers also crash at random under a wide one.
    let _ = rustix::thread::disable_transparent_huge_pages(true);
    // SAFETY: the call takes no pointers.
    unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as _) };

    let (program, level) = (&setup.program, setup.isolation.level);
    let cell = match level {
        Sandbox::None => return Ok(Cell::default()),
        Sandbox::Seatbelt => return Err(message!("needs-macos").into()),
        Sandbox::Landlock => {
            let ruleset = ruleset::for_host(&View::new(setup, workdir))?;
            // Root keeps its id, to reach its own toolchains, but none of its powers.
            let none = CapabilitySet::empty();
            let sets = CapabilitySets { effective: none, permitted: none, inheritable: none };
            rustix::thread::set_capabilities(None, sets)
                .map_err(doing(message!("step-drop-capabilities")))?;
            Cell { ruleset: Some(ruleset), filters_signals: !ruleset::confines_signals() }
        }
        Sandbox::Namespaces => {
            let (view, others) = (View::new(setup, workdir), threads_counted_with_ours());
            let outside = ruleset::beyond_the_root(&view)?;
            mounts::enter_new_root(&view)?;
            namespaces::become_nobody()?;
            // A little above what the watcher stops a run for.
            lower(Resource::Nproc, u64::from(program.processes + SPARE_THREADS + 64) + others)?;
            Cell {
                ruleset: outside.map(ruleset::with_new_root).transpose()?,
                filters_signals: false,
            }
        }
    };
    // Each descriptor can hold kernel memory that no limit counts.
    lower(Resource::Nofile, if program.processes > 1 { 1024 } else { 256 })?;
    rustix::process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    rustix::thread::set_no_new_privs(true)?;
    let filter =
        filter::for_level(level, program.processes > 1 || program.is_warm, server_calls::issue()?)?;
    bpf::install(&filter).map_err(doing(message!("step-filter")))?;
    Ok(cell)
}

/// What a copy of a warm interpreter passes to `seccomp`: the call's number, its flags, and the
/// filter in hexadecimal.
pub fn lock_for_a_copy() -> io::Result<String> {
    let bytes = filter::no_other_process()?.into_iter().flat_map(bpf::bytes);
    let filter = String::from_iter(bytes.map(|byte| format!("{byte:02x}")));
    Ok(format!("{} {} {filter}", libc::SYS_seccomp, libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW))
}

fn lower(resource: Resource, limit: u64) -> io::Result<()> {
    let limit = Some(limit.min(getrlimit(resource).maximum.unwrap_or(limit)));
    Ok(setrlimit(resource, Rlimit { current: limit, maximum: limit })?)
}

/// Since Linux 5.14, the limit on processes counts those of one user namespace. Before, it counts
/// all of the user's, so it must allow for the machine's present threads and for other runs to come.
fn threads_counted_with_ours() -> u64 {
    let load = || std::fs::read_to_string("/proc/loadavg").unwrap_or_default();
    allowance(&rustix::system::uname().release().to_string_lossy(), load)
}

fn allowance(release: &str, load: impl Fn() -> String) -> u64 {
    let version = Vec::from_iter(release.split(['.', '-']).take(2).flat_map(str::parse::<u32>));
    let threads = || load().split(['/', ' ']).nth(4)?.parse::<u64>().ok();
    if version[..] >= [5, 14][..] { 0 } else { threads().unwrap_or(4096) + 4096 }
}

#[test]
fn an_older_kernel_is_allowed_the_threads_that_it_counts() {
    let load = || "0.20 0.18 0.12 1/800 11206\n".to_owned();
    assert_eq!(
        ["5.4.0-150", "5.14.0", "6.1.0"].map(|release| allowance(release, load)),
        [4896, 0, 0]
    );
}
