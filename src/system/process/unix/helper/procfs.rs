//! What Linux shows of a running process.

use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::DirEntryExt;
use std::time::Duration;

pub struct Stat {
    /// Of the main thread: `R` is running or waiting for a CPU, and `Z` has ended.
    pub state: u8,
    pub parent: i32,
    #[cfg(not(linux_backend))]
    pub group: i32,
    /// The CPU time of the children that it has waited for.
    pub children_cpu: Duration,
    pub threads: u64,
    pub resident: u64,
}

/// Every process, with an inode number that tells it from an earlier one with the same pid.
pub fn processes() -> Vec<(i32, u64)> {
    numbered_entries("/proc")
}

pub fn stat(pid: i32) -> Option<Stat> {
    read_stat(&format!("/proc/{pid}/stat"))
}

pub fn thread_stats(pid: i32) -> impl Iterator<Item = Stat> {
    let threads = numbered_entries(&format!("/proc/{pid}/task"));
    threads.into_iter().filter_map(move |(id, _)| read_stat(&format!("/proc/{pid}/task/{id}/stat")))
}

/// The CPU time of all its threads, to the scheduler's precision.
pub fn cpu(pid: i32) -> Option<Duration> {
    let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
    // SAFETY: each call writes only to the variable that it is given.
    let read = unsafe {
        libc::clock_getcpuclockid(pid, &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0
    };
    read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

/// Resident memory with each shared page divided among its sharers. Slow: it walks page tables.
pub fn proportional_memory(pid: i32) -> Option<u64> {
    size_field(&format!("/proc/{pid}/smaps_rollup"), "Pss:")
}

pub fn stack(pid: i32) -> Option<u64> {
    size_field(&format!("/proc/{pid}/status"), "VmStk:")
}

fn size_field(path: &str, name: &str) -> Option<u64> {
    let bytes = fs::read(path).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    let kib = text.lines().find_map(|line| line.strip_prefix(name))?;
    Some(kib.trim_end_matches("kB").trim().parse::<u64>().ok()? * 1024)
}

/// Whether the two are one address space, as between a vfork and its exec.
pub fn share_memory(a: i32, b: i32) -> Option<bool> {
    const KCMP_VM: i32 = 1;
    // SAFETY: this comparison takes no pointers.
    let order = unsafe { libc::syscall(libc::SYS_kcmp, a, b, KCMP_VM, 0, 0) };
    (order >= 0).then_some(order == 0)
}

fn numbered_entries(folder: &str) -> Vec<(i32, u64)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|e| Some((e.file_name().to_str()?.parse().ok()?, e.ino()))).collect()
}

fn read_stat(path: &str) -> Option<Stat> {
    let mut buffer = [0; 1024];
    let length = File::open(path).ok()?.read(&mut buffer).ok()?;
    // The second field is a name that the process chooses, and may hold any bytes.
    let after_name = memchr::memrchr(b')', &buffer[..length])? + 1;
    let fields: Vec<_> = str::from_utf8(&buffer[after_name..length]).ok()?.split(' ').collect();
    // Fields are numbered as in proc_pid_stat(5).
    let number = |field: usize| fields.get(field - 2)?.parse::<u64>().ok();
    let ticks = number(16)? + number(17)?;
    Some(Stat {
        state: *fields.get(1)?.as_bytes().first()?,
        parent: number(4)? as i32,
        #[cfg(not(linux_backend))]
        group: number(5)? as i32,
        children_cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
        threads: number(20)?,
        resident: number(24)? * rustix::param::page_size() as u64,
    })
}

/// The inodes that its threads are blocked in reading.
pub fn being_read(pid: i32) -> impl Iterator<Item = u64> {
    let threads = numbered_entries(&format!("/proc/{pid}/task"));
    threads.into_iter().filter_map(move |(id, _)| {
        let call = fs::read_to_string(format!("/proc/{pid}/task/{id}/syscall")).ok()?;
        let mut words = call.split(' ');
        words
            .next()?
            .parse()
            .ok()
            .filter(|number| [libc::SYS_read, libc::SYS_readv].contains(number))?;
        let fd = u32::from_str_radix(words.next()?.strip_prefix("0x")?, 16).ok()?;
        rustix::fs::stat(format!("/proc/{pid}/fd/{fd}")).ok().map(|stat| stat.st_ino)
    })
}

/// The inodes that it has open. `None` if any cannot be seen.
pub fn open_files(pid: i32) -> Option<Vec<u64>> {
    let inode = |(fd, _)| Some(rustix::fs::stat(format!("/proc/{pid}/fd/{fd}")).ok()?.st_ino);
    numbered_entries(&format!("/proc/{pid}/fd")).into_iter().map(inode).collect()
}
