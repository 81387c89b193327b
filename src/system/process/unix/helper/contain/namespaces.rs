//! New namespaces for the server, and who it is inside them.

use std::fs;
use std::io::{self, Read, Write};

use rustix::process::{Gid, Pid, Signal, Uid, getegid, geteuid};
use rustix::thread;

use crate::system::process::unix::helper::calls::{checked, doing};

/// The user and group that a program is. Under root it is this on the host too.
pub const NOBODY: u32 = 65534;

/// Forks the server as pid 1 of new namespaces. `None` in the child, once its ids are mapped.
pub fn fork() -> io::Result<Option<Pid>> {
    let flags = libc::CLONE_NEWUSER
        | libc::CLONE_NEWPID
        | libc::CLONE_NEWNS
        | libc::CLONE_NEWNET
        | libc::CLONE_NEWIPC
        | libc::CLONE_NEWUTS
        | libc::SIGCHLD;
    let (mut mapped, mut announce) = io::pipe()?;
    // SAFETY: with no stack given this is a fork, and this process has one thread.
    let pid =
        checked(unsafe { libc::syscall(libc::SYS_clone, flags, 0usize, 0usize, 0usize, 0usize) });
    let Some(child) = Pid::from_raw(pid.map_err(doing(message!("step-namespaces")))? as i32) else {
        drop(announce);
        if mapped.read_exact(&mut [0]).is_err() {
            std::process::exit(1);
        }
        return Ok(None);
    };
    let result = map_ids(child).and_then(|()| announce.write_all(&[1]));
    if result.is_err() {
        drop(announce);
        rustix::process::waitpid(Some(child), rustix::process::WaitOptions::empty())?;
    }
    result.map(|()| Some(child)).map_err(doing(message!("step-map-ids")))
}

fn map_ids(child: Pid) -> io::Result<()> {
    let write =
        |file: &str, text: &str| fs::write(format!("/proc/{}/{file}", child.as_raw_pid()), text);
    // Root keeps every id as it is, so that the server can reach any toolchain before it becomes
    // nobody. To stay root on the host would escape the limit on processes.
    if geteuid().is_root()
        && let (Some(users), Some(groups)) = (every_id("uid_map"), every_id("gid_map"))
    {
        write("uid_map", &users)?;
        return write("gid_map", &groups);
    }
    write("setgroups", "deny")?;
    write("uid_map", &format!("{NOBODY} {} 1", geteuid().as_raw()))?;
    write("gid_map", &format!("{NOBODY} {} 1", getegid().as_raw()))
}

/// A map of each id that exists here to itself, if nobody is among them.
fn every_id(file: &str) -> Option<String> {
    let (mut map, mut has_nobody) = (String::new(), false);
    for line in fs::read_to_string(format!("/proc/self/{file}")).ok()?.lines() {
        let numbers: Vec<u64> = line.split_whitespace().flat_map(str::parse).collect();
        let [first, _, count] = numbers[..] else { return None };
        has_nobody |= (first..first + count).contains(&NOBODY.into());
        map += &format!("{first} {first} {count}\n");
    }
    has_nobody.then_some(map)
}

/// The server keeps its capabilities, which count only inside the namespaces and which an exec
/// takes from the program.
pub fn become_nobody() -> io::Result<()> {
    let change = || -> rustix::io::Result<()> {
        rustix::system::sethostname(b"grader")?;
        if geteuid().is_root() {
            let capabilities = thread::capabilities(None)?;
            let (user, group) = (Uid::from_raw(NOBODY), Gid::from_raw(NOBODY));
            thread::set_keep_capabilities(true)?;
            thread::set_thread_groups(&[])?;
            thread::set_thread_res_gid(group, group, group)?;
            thread::set_thread_res_uid(user, user, user)?;
            thread::set_capabilities(None, capabilities)?;
        }
        // Set last: a change of user clears it.
        rustix::process::set_parent_process_death_signal(Some(Signal::KILL))
    };
    change().map_err(doing(message!("step-drop-user")))
}
