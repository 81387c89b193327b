//! The system calls that a contained program may not make, each with its reason.

use std::ffi::c_long;
use std::io;

use libc::*;

use super::bpf::*;
use super::server_calls;
use crate::system::process::sandbox::Sandbox;

/// The kernel's AUDIT_ARCH value. Call numbers mean other things under any other ABI.
const ARCHITECTURE: Option<u32> = if cfg!(all(target_arch = "x86_64", target_pointer_width = "64"))
{
    Some(0xC000_003E)
} else if cfg!(all(target_arch = "aarch64", target_endian = "little")) {
    Some(0xC000_00B7)
} else {
    None
};

/// Newer calls have not been weighed, so they seem not to exist. This covers the x32 ABI too.
const LAST_KNOWN_CALL: u32 = 450;

const DENIED: &[c_long] = &[
    // The network, and services behind local sockets.
    SYS_socket,
    SYS_connect,
    SYS_bind,
    // Reaching into other processes.
    SYS_ptrace,
    SYS_process_vm_readv,
    SYS_process_vm_writev,
    SYS_process_madvise,
    SYS_pidfd_getfd,
    SYS_migrate_pages,
    SYS_move_pages,
    // Slowing the judge down.
    SYS_setpriority,
    SYS_ioprio_set,
    SYS_sched_setscheduler,
    SYS_sched_setparam,
    SYS_sched_setattr,
    SYS_sync,
    SYS_syncfs,
    // A new namespace would bring new privileges.
    SYS_unshare,
    SYS_setns,
    // Large parts of the kernel that no solution needs.
    SYS_bpf,
    SYS_perf_event_open,
    SYS_userfaultfd,
    SYS_syslog,
    SYS_fanotify_init,
    SYS_inotify_add_watch,
    // Memory that is not resident, and so not counted, or that outlives the run.
    SYS_memfd_create,
    SYS_memfd_secret,
    SYS_shmget,
    SYS_shmat,
    SYS_shmctl,
    SYS_msgget,
    SYS_msgsnd,
    SYS_msgrcv,
    SYS_msgctl,
    SYS_semget,
    SYS_semop,
    SYS_semtimedop,
    SYS_semctl,
    SYS_mq_open,
    SYS_mq_unlink,
    SYS_add_key,
    SYS_request_key,
    SYS_keyctl,
];

/// These seem not to exist, so that libraries fall back to calls that the filter can judge.
const ABSENT: &[c_long] = &[
    // Their arguments are behind a pointer.
    SYS_clone3,
    SYS_openat2,
    // It makes other calls unseen.
    SYS_io_uring_setup,
];

/// Denied as well where the host's files and processes are in sight.
const DENIED_ON_HOST: &[c_long] = &[
    // Leaving the group that is killed after the run.
    SYS_setsid,
    // Landlock does not guard a file's attributes.
    SYS_fchmod,
    SYS_fchown,
    SYS_fchownat,
    SYS_setxattr,
    SYS_lsetxattr,
    SYS_fsetxattr,
    SYS_removexattr,
    SYS_lremovexattr,
    SYS_fremovexattr,
    // Nor, before Linux 6.2, its length.
    SYS_truncate,
];

#[cfg(target_arch = "x86_64")]
mod older {
    use libc::*;
    pub const FORKS: &[c_long] = &[SYS_fork, SYS_vfork];
    pub const OPENS: &[c_long] = &[SYS_open];
    pub const ATTRIBUTES: &[c_long] =
        &[SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat];
}

/// Newer CPUs have only the general form of each call.
#[cfg(not(target_arch = "x86_64"))]
mod older {
    pub const FORKS: &[libc::c_long] = &[];
    pub const OPENS: &[libc::c_long] = &[];
    pub const ATTRIBUTES: &[libc::c_long] = &[];
}

const DENY: Instruction = fail(EPERM);
const ALL: u32 = u32::MAX;

/// Refuses what has not been weighed, and leaves the call's number loaded.
fn known_calls_only() -> io::Result<Vec<Instruction>> {
    let architecture = ARCHITECTURE.ok_or_else(|| io::Error::from(message!("needs-other-cpu")))?;
    let own = [LOAD_ARCHITECTURE, skip(architecture, 1, 0), KILL, LOAD_NUMBER];
    Ok([&own[..], &if_above(LAST_KNOWN_CALL, fail(ENOSYS))].concat())
}

fn always(calls: &[c_long], action: Instruction) -> Vec<Instruction> {
    calls.iter().flat_map(|&call| on_call(call, &[], action)).collect()
}

pub fn for_level(level: Sandbox, may_fork: bool, secret: u64) -> io::Result<Vec<Instruction>> {
    let with_secret = allow_if_whole(server_calls::ARGUMENT, secret);

    let namespaces = CLONE_NEWUSER as u32;
    let mut clone = if_argument(0, namespaces, &[namespaces], DENY);
    clone.extend(if_argument(0, CLONE_THREAD as u32, &[CLONE_THREAD as u32], ALLOW));
    // A sibling of the server would be nobody's to kill.
    clone.extend(if_argument(0, CLONE_PARENT as u32, &[CLONE_PARENT as u32], DENY));
    clone.extend(&with_secret);

    let on_itself = if_argument(0, ALL, &[0], ALLOW);
    let harmless_ioctls =
        [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|request| request as u32);
    const F_SETOWN_EX: u32 = 15;
    let mut program = [
        known_calls_only()?,
        on_call(SYS_clone, &clone, if may_fork { ALLOW } else { DENY }),
        always(if may_fork { &[] } else { older::FORKS }, DENY),
        always(DENIED, DENY),
        always(ABSENT, fail(ENOSYS)),
        // It could take a whole disk in an instant.
        always(&[SYS_fallocate], fail(EOPNOTSUPP)),
        // Changing the server's limits or CPUs would spoil the next case.
        on_call(SYS_prlimit64, &on_itself, DENY),
        on_call(SYS_sched_setaffinity, &on_itself, DENY),
        // A datagram socket can send to any named socket without connecting.
        on_call(
            SYS_socketpair,
            &if_argument(1, 0xF, &[SOCK_STREAM as u32, SOCK_SEQPACKET as u32], ALLOW),
            DENY,
        ),
        // Some set file attributes, and some aim signals.
        on_call(SYS_ioctl, &if_argument(1, ALL, &harmless_ioctls, ALLOW), fail(ENOTTY)),
        // An owner is sent signals, and a lease holds up everyone who opens the file.
        on_call(
            SYS_fcntl,
            &if_argument(1, ALL, &[F_SETOWN as u32, F_SETOWN_EX, F_SETLEASE as u32], DENY),
            ALLOW,
        ),
    ]
    .concat();

    if level == Sandbox::Landlock {
        program.extend(always(DENIED_ON_HOST, DENY));
        program.extend(always(older::ATTRIBUTES, DENY));
        for call in [SYS_setpgid, SYS_fchmodat, SYS_utimensat] {
            program.extend(on_call(call, &with_secret, DENY));
        }
        let death_signal = if_argument(0, ALL, &[PR_SET_PDEATHSIG as u32], DENY);
        program.extend(on_call(SYS_prctl, &[with_secret, death_signal].concat(), ALLOW));
        // Before Linux 6.2, opening without write access and with O_TRUNC still empties a file.
        let (mode, truncate) = (0b11, O_TRUNC as u32);
        let opens = older::OPENS.iter().map(|&call| (call, 1)).chain([(SYS_openat, 2)]);
        for (call, flags) in opens {
            let test =
                if_argument(flags, mode | truncate, &[truncate, mode | truncate], fail(EACCES));
            program.extend(on_call(call, &test, ALLOW));
        }
    }
    program.push(ALLOW);
    Ok(program)
}

/// For a copy of a warm interpreter. These calls would not do there what they do in a process of
/// its own, so they end the run, which is then repeated in one.
pub fn no_other_process() -> io::Result<Vec<Instruction>> {
    const SIGNALS: &[c_long] = &[
        SYS_kill,
        SYS_tkill,
        SYS_tgkill,
        SYS_rt_sigqueueinfo,
        SYS_rt_tgsigqueueinfo,
        SYS_pidfd_send_signal,
    ];
    const KIN: &[c_long] = &[SYS_getppid, SYS_setsid, SYS_setpgid, SYS_execve, SYS_execveat];
    let thread = if_argument(0, CLONE_THREAD as u32, &[CLONE_THREAD as u32], ALLOW);
    let parts = [
        known_calls_only()?,
        on_call(SYS_clone, &thread, KILL),
        always(&[SYS_clone3], fail(ENOSYS)),
        always(&[older::FORKS, SIGNALS, KIN].concat(), KILL),
        vec![ALLOW],
    ];
    Ok(parts.concat())
}

/// Lets a program signal itself and its own group, as `abort` and Go's scheduler do, and nobody
/// else. It is installed per run, because only then is the pid known.
pub fn own_signals_only(pid: rustix::process::Pid) -> [Instruction; 13] {
    let pid = pid.as_raw_pid();
    [
        LOAD_NUMBER,
        skip(SYS_pidfd_send_signal as u32, 9, 0),
        skip(SYS_kill as u32, 4, 0),
        skip(SYS_tkill as u32, 3, 0),
        skip(SYS_tgkill as u32, 2, 0),
        skip(SYS_rt_sigqueueinfo as u32, 1, 0),
        skip(SYS_rt_tgsigqueueinfo as u32, 0, 5),
        load_argument(0),
        skip(pid as u32, 3, 0),
        skip(-pid as u32, 2, 0),
        skip(0, 1, 0),
        DENY,
        ALLOW,
    ]
}
