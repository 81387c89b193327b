//! Starts the program. Everything is prepared beforehand, so that between the fork and the exec
//! the child only makes system calls.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::ffi::{CString, OsStr, OsString, c_char};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::time::Duration;

use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};
use rustix::stdio::{dup2_stderr, dup2_stdin, dup2_stdout};

use super::calls::doing;
use super::contain::{self, Cell};
use crate::model::units::MIB;
use crate::model::{Caps, Program};
use crate::system::programs::system_path;

pub struct Launcher {
    argv: CStrings,
    env: CStrings,
    cell: Cell,
    /// The hard limits that this process has, which the program's cannot pass.
    ceilings: [u64; 3],
    caps_files: bool,
    stack: Vec<u8>,
}

const LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };
const RESOURCES: [Resource; 3] = [Resource::Stack, Resource::Cpu, Resource::Fsize];

struct Child<'a> {
    argv: &'a CStrings,
    env: &'a CStrings,
    cell: &'a Cell,
    stdio: &'a [OwnedFd],
    limits: [u64; 3],
    stack_ceiling: Option<u64>,
}

impl Launcher {
    /// With a `home` the program gets a clean environment, and without one the user's.
    pub fn new(program: &Program, home: Option<&Path>, cell: Cell) -> io::Result<Self> {
        let mut env: BTreeMap<OsString, OsString> = match home {
            None => std::env::vars_os().collect(),
            Some(home) => BTreeMap::from([
                ("PATH".into(), system_path()),
                ("LANG".into(), LOCALE.into()),
                ("HOME".into(), home.into()),
                ("TMPDIR".into(), home.into()),
            ]),
        };
        env.extend(program.env.iter().cloned());
        let env = env.into_iter().map(|(name, value)| [name, value].join(OsStr::new("=")));
        setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;
        Ok(Self {
            argv: CStrings::default(),
            env: CStrings::new(env)?,
            cell,
            ceilings: RESOURCES.map(|resource| getrlimit(resource).maximum.unwrap_or(u64::MAX)),
            caps_files: home.is_some(),
            stack: Vec::with_capacity(64 * 1024),
        })
    }

    pub fn set_arguments(&mut self, program: &Program, further: &[String]) -> io::Result<()> {
        let own = self.cell.prefix().iter().chain(&program.argv).map(OsString::as_os_str);
        let words = own.chain(further.iter().map(OsStr::new));
        self.argv = CStrings::new(words)?;
        Ok(())
    }

    pub fn spawn(&mut self, stdio: &[OwnedFd], caps: Caps) -> io::Result<Pid> {
        // No limit on address space: Java, Node and sanitizers reserve far more than they use.
        let wanted = [
            // With room to spare, endless recursion meets the memory limit and not a fault.
            caps.memory + 16 * MIB,
            // Whole seconds, so only a backstop to the watcher.
            caps.cpu.as_secs() + 2,
            if self.caps_files { caps.output + 1 } else { u64::MAX },
        ];
        let limits = std::array::from_fn(|index| wanted[index].min(self.ceilings[index]));
        let stack_ceiling = Some(self.ceilings[0]).filter(|&ceiling| ceiling != u64::MAX);
        let child = Child {
            argv: &self.argv,
            env: &self.env,
            cell: &self.cell,
            stdio,
            limits,
            stack_ceiling,
        };
        let mut tries = 0;
        loop {
            match fork_and_exec(&child, &mut self.stack) {
                // Whoever wrote the executable may take a moment longer to close it.
                Err(error) if error.raw_os_error() == Some(libc::ETXTBSY) && tries < 100 => {
                    tries += 1;
                    std::thread::sleep(Duration::from_millis(10));
                }
                result => {
                    let path = self.argv.strings[0].to_string_lossy();
                    return result.map_err(doing(message!("step-start", path)));
                }
            }
        }
    }
}

impl Child<'_> {
    fn exec(&self) -> io::Result<Infallible> {
        contain::own_process_group()?;
        dup2_stdin(&self.stdio[0])?;
        dup2_stdout(&self.stdio[1])?;
        dup2_stderr(&self.stdio[2])?;
        for (resource, limit) in RESOURCES.into_iter().zip(self.limits) {
            let limit = Some(limit).filter(|&limit| limit != u64::MAX);
            // Solutions ask for an unlimited stack out of habit, and the memory limit still holds.
            let maximum = if resource == Resource::Stack { self.stack_ceiling } else { limit };
            setrlimit(resource, Rlimit { current: limit, maximum })?;
        }
        self.cell.lock()?;
        // The server has had these two numbers open from its start, so neither is among `stdio`.
        for (fd, number) in self.stdio[3..].iter().zip(3..) {
            // SAFETY: the call takes no pointers, and the child uses neither descriptor again.
            super::calls::checked(unsafe { libc::dup2(fd.as_raw_fd(), number) })?;
        }
        let (argv, env) = (&self.argv.pointers, &self.env.pointers);
        // SAFETY: both lists end with a null pointer, and their strings outlive the call.
        unsafe { libc::execve(argv[0], argv.as_ptr(), env.as_ptr()) };
        Err(io::Error::last_os_error())
    }

    fn exec_or_errno(&self) -> i32 {
        let Err(error) = self.exec();
        error.raw_os_error().unwrap_or(libc::EINVAL)
    }
}

/// A vfork: the child borrows this process's memory until the exec, so nothing is copied.
#[cfg(linux_backend)]
fn fork_and_exec(child: &Child, stack: &mut Vec<u8>) -> io::Result<Pid> {
    use std::ffi::{c_int, c_void};
    struct Shared<'a>(&'a Child<'a>, c_int);
    extern "C" fn enter(shared: *mut c_void) -> c_int {
        // SAFETY: this is the pointer passed below, and the parent is suspended meanwhile.
        let shared = unsafe { &mut *shared.cast::<Shared>() };
        shared.1 = shared.0.exec_or_errno();
        127
    }
    let mut shared = Shared(child, 0);
    let top = stack.spare_capacity_mut().as_mut_ptr_range().end.map_addr(|address| address & !15);
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // The last two arguments are unused with these flags, and their order varies by CPU.
    let secret = contain::secret();
    // SAFETY: the child runs on a stack of its own, allocates nothing, and has called exec or
    // exited by the time that this returns.
    let pid = unsafe {
        libc::clone(enter, top.cast(), flags, (&raw mut shared).cast(), 0usize, secret, secret)
    };
    started(super::calls::checked(pid)?, shared.1)
}

#[cfg(not(linux_backend))]
fn fork_and_exec(child: &Child, _stack: &mut Vec<u8>) -> io::Result<Pid> {
    use std::io::{Read, Write};
    let (mut reader, mut writer) = io::pipe()?;
    let Some(pid) = super::calls::fork()? else {
        let _ = writer.write(&child.exec_or_errno().to_ne_bytes());
        // SAFETY: ends the child without running the parent's clean-up.
        unsafe { libc::_exit(127) };
    };
    drop(writer);
    // A successful exec closes the pipe, and nothing is read.
    let mut errno = [0; 4];
    let _ = reader.read_exact(&mut errno);
    started(pid.as_raw_pid(), i32::from_ne_bytes(errno))
}

fn started(pid: i32, errno: i32) -> io::Result<Pid> {
    let pid = Pid::from_raw(pid).ok_or(io::ErrorKind::InvalidData)?;
    if errno == 0 {
        return Ok(pid);
    }
    rustix::process::waitpid(Some(pid), rustix::process::WaitOptions::empty())?;
    Err(io::Error::from_raw_os_error(errno))
}

/// Strings in the form that `execve` takes.
#[derive(Default)]
struct CStrings {
    strings: Vec<CString>,
    pointers: Vec<*const c_char>,
}

impl CStrings {
    fn new(items: impl Iterator<Item = impl AsRef<OsStr>>) -> io::Result<Self> {
        let strings = items.map(|item| CString::new(item.as_ref().as_bytes()));
        let strings = strings.collect::<Result<Vec<_>, _>>()?;
        let pointers = strings.iter().map(|s| s.as_ptr()).chain([std::ptr::null()]).collect();
        Ok(Self { strings, pointers })
    }
}
