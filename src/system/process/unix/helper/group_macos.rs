//! What macOS shows of the processes in a group.

use std::mem::{size_of_val, zeroed};
use std::time::Duration;

use crate::system::process::progress::Look;

pub fn looks(group: i32) -> Vec<Look> {
    let mut pids = [0; 1024];
    // SAFETY: the call writes no more bytes than it is told that the list has.
    unsafe { libc::proc_listpgrppids(group, pids.as_mut_ptr().cast(), size_of_val(&pids) as i32) };
    pids.into_iter().take_while(|&pid| pid > 0).filter_map(look).collect()
}

fn look(pid: i32) -> Option<Look> {
    // SAFETY: all zeros is valid for both, and each call writes only the kind that it is asked for.
    let (usage, task) = unsafe {
        let (mut usage, mut task) = zeroed::<(libc::rusage_info_v2, libc::proc_taskallinfo)>();
        let size = size_of_val(&task) as i32;
        libc::proc_pidinfo(pid, libc::PROC_PIDTASKALLINFO, 0, (&raw mut task).cast(), size);
        let failed = libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V2, (&raw mut usage).cast());
        (failed == 0).then_some((usage, task))?
    };
    let own = usage.ri_user_time + usage.ri_system_time;
    Some(Look {
        cpu: of_ticks(own + usage.ri_child_user_time + usage.ri_child_system_time),
        resident: task.ptinfo.pti_resident_size,
        threads: task.ptinfo.pti_threadnum as u32,
        // One that has just ended has no threads.
        is_running: task.ptinfo.pti_numrunning > 0 || task.ptinfo.pti_threadnum == 0,
        is_paused: task.pbsd.pbi_status == libc::SSTOP,
    })
}

/// A tick is a nanosecond on Intel, and 125/3 of one on Apple silicon.
fn of_ticks(ticks: u64) -> Duration {
    unsafe extern "C" {
        fn mach_timebase_info(fraction: *mut [u32; 2]) -> i32;
    }
    let mut fraction = [1, 1];
    // SAFETY: the call writes a numerator and a denominator, of 32 bits each.
    unsafe { mach_timebase_info(&mut fraction) };
    Duration::from_nanos(ticks) * fraction[0] / fraction[1]
}
