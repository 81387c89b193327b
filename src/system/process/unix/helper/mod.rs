//! The helper's side: the process that starts, watches and kills one program.
//!
//! It is really two processes. The keeper makes the work folder, forks the server and waits. The
//! server answers the judge. Each outlives the one that it could be left by: the server cleans up
//! after a killed judge, and the keeper after a killed server.

mod calls;
#[cfg_attr(not(linux_backend), path = "contain_posix.rs")]
mod contain;
#[cfg(linux_backend)]
mod footprint;
#[cfg(not(linux_backend))]
#[cfg_attr(target_os = "macos", path = "group_macos.rs")]
mod group;
#[cfg(not(target_os = "macos"))]
#[cfg_attr(not(linux_backend), allow(dead_code))]
mod procfs;
mod reap;
mod scratch;
#[cfg(any(not(linux_backend), test))]
#[cfg_attr(linux_backend, allow(dead_code))]
mod seatbelt;
mod serve;
mod spawn;
#[cfg_attr(linux_backend, path = "tree_linux.rs")]
#[cfg_attr(not(linux_backend), path = "tree_posix.rs")]
mod tree;
#[cfg(linux_backend)]
mod warm;
mod watch;

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::process::ExitCode;

use rustix::process::{Signal, WaitOptions, kill_process, setsid, waitpid};

use super::channel::Channel;
use super::signals;
use crate::model::{Place, reason};
use crate::system::process::protocol::{Errand, Reply, Setup};
use crate::system::process::work_folder::Workdir;

pub fn main() -> ExitCode {
    let Ok(channel) = isolate_from_parent() else { return ExitCode::FAILURE };
    report(&channel, keep(&channel))
}

fn report(channel: &Channel, result: io::Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    let _ = channel.send(&Reply::Failed(reason(&error)), &[]);
    ExitCode::FAILURE
}

/// Leaves the terminal's session, drops all that was inherited, and takes the channel off stdin.
fn isolate_from_parent() -> io::Result<Channel> {
    setsid()?;
    signals::reset_all();
    signals::survive(libc::SIGPIPE);
    let inherited: Vec<i32> = std::fs::read_dir("/dev/fd")
        .into_iter()
        .flatten()
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
        .collect();
    for fd in inherited.into_iter().filter(|&fd| fd > 2) {
        // SAFETY: nothing in this process owns a descriptor yet.
        unsafe { libc::close(fd) };
    }
    let channel = io::stdin().as_fd().try_clone_to_owned()?;
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    Ok(Channel(channel.into()))
}

fn keep(channel: &Channel) -> io::Result<()> {
    let setup = match channel.receive()? {
        None => return Ok(()),
        Some((Errand::Serve(setup), _)) => setup,
        Some((Errand::Lend(file, place), _)) => {
            let lent = contain::lend(file.as_ref(), place.as_ref())?;
            return channel.send(&Reply::File(String::new()), &lent.each_ref().map(File::as_fd));
        }
    };
    let workdir = match setup.program.place {
        Place::User => None,
        _ => Some(Workdir::create()?),
    };
    let result = fork_server(channel, &setup, workdir.as_ref());
    if let Some(workdir) = workdir {
        scratch::empty(&workdir.top)?;
        std::fs::remove_dir(&workdir.top)?;
    }
    result
}

fn fork_server(channel: &Channel, setup: &Setup, workdir: Option<&Workdir>) -> io::Result<()> {
    tree::adopt_orphans()?;
    let Some(server) = contain::fork(setup.isolation.level)? else {
        report(channel, serve::serve(channel, setup, workdir));
        std::process::exit(0);
    };
    // A scheduler signals every process of a job, and the clean-up must still happen.
    signals::survive(libc::SIGTERM);
    while let Some((_, status)) =
        rustix::io::retry_on_intr(|| waitpid(Some(server), WaitOptions::UNTRACED))?
        && status.stopped()
    {
        kill_process(server, Signal::CONT)?;
    }
    reap::Reaper::default().kill_rest()
}
