//! Stands in for `group_macos.rs` on Linux, so that the code above it can be tested there.

use super::procfs;
use crate::system::process::progress::Look;

pub fn looks(group: i32) -> Vec<Look> {
    let look = |(pid, _)| {
        let stat = procfs::stat(pid).filter(|stat| stat.group == group)?;
        Some(Look {
            cpu: procfs::cpu(pid)? + stat.children_cpu,
            resident: stat.resident,
            threads: stat.threads as u32,
            is_running: procfs::thread_stats(pid).any(|it| matches!(it.state, b'R' | b'D' | b'Z')),
            is_paused: stat.state == b'T',
        })
    };
    procfs::processes().into_iter().filter_map(look).collect()
}
