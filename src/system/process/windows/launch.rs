//! Starts the program, so that it is in its job before it runs.
//!
//! The standard library quotes the arguments, for `.bat` files too. It also makes the three streams
//! inheritable only while it holds a lock, so one worker's pipes never reach another's program.

use std::io;
use std::os::windows::io::{AsRawHandle, OwnedHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::LazyLock;

use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

use super::job::Job;
use crate::model::{Place, Program};
use crate::system::process::error::doing;
use crate::system::programs::{SHELL_OPTIONS, system_path};
use crate::system::{names, os};

#[link(name = "ntdll")]
unsafe extern "system" {
    /// The documented call needs the first thread's handle, which the standard library closes.
    fn NtResumeProcess(process: RawHandle) -> i32;
}

/// What Windows and its toolchains need of the user's environment.
const KEPT: [&str; 10] = [
    "SystemRoot",
    "SystemDrive",
    "windir",
    "ComSpec",
    "PATHEXT",
    "ProgramData",
    "ProgramFiles",
    "ProgramFiles(x86)",
    "NUMBER_OF_PROCESSORS",
    "PROCESSOR_ARCHITECTURE",
];
const HOMES: [&str; 7] =
    ["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TEMP", "TMP", "TMPDIR"];

/// A job around the judge itself, for a program that is not yet in its own when the judge is killed.
static EVERYTHING: LazyLock<io::Result<Job>> =
    LazyLock::new(|| Job::new(None).and_then(|job| job.add_this_process().map(|()| job)));

/// With a `home` the program gets a clean environment, and without one the user's.
pub fn launch(
    program: &Program,
    further: &[String],
    home: Option<&Path>,
    stdio: Vec<OwnedHandle>,
    job: &Job,
) -> io::Result<Child> {
    LazyLock::force(&EVERYTHING);
    let mut command = Command::new(&program.argv[0]);
    match &program.argv[1..] {
        [options, line] if options == SHELL_OPTIONS => command.raw_arg(options).raw_arg(line),
        arguments => command.args(arguments),
    };
    if let Some(home) = home {
        let kept = KEPT.into_iter().filter_map(|name| Some((name, std::env::var_os(name)?)));
        command.env_clear().envs(kept).envs(HOMES.map(|name| (name, home)));
        command.env("PATH", system_path()).current_dir(match &program.place {
            Place::Folder(folder) => Path::new(folder),
            _ => home,
        });
    }
    let [stdin, stdout, stderr] = stdio.try_into().or(Err(io::ErrorKind::Unsupported))?;
    command.args(further).envs(program.env.iter().cloned());
    command.stdin(stdin).stdout(stdout).stderr(stderr);
    // In a group of its own, it does not hear the Ctrl-C that is meant for the judge.
    command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP);
    let starting = doing(message!("step-start", path = names::readable(&program.argv[0])));
    let mut child = os::patiently(|| command.spawn()).map_err(starting)?;
    // SAFETY: the handle is open.
    let resume = |()| match unsafe { NtResumeProcess(child.as_raw_handle()) } {
        0.. => Ok(()),
        _ => Err(io::ErrorKind::PermissionDenied.into()),
    };
    job.add(&child).and_then(resume).inspect_err(|_| drop(child.kill()))?;
    Ok(child)
}
