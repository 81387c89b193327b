//! A job object: a program and all that it starts, which none of them can leave.

use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::Foundation::{FILETIME, HANDLE};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::*;

#[link(name = "kernel32")]
unsafe extern "system" {
    fn QueryProcessCycleTime(process: HANDLE, cycles: *mut u64) -> i32;
}

/// No run has more processes than this at once.
const MOST_LISTED: usize = 256;

/// Its processes are killed when it is dropped, or when this process ends in any way.
pub struct Job(OwnedHandle);

impl Job {
    /// `limits` are how many processes it may be, and how many bytes they may ask for together.
    pub fn new(limits: Option<(u32, u64)>) -> io::Result<Self> {
        // SAFETY: the call returns a new handle or null.
        let handle = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
        let job = Self(handle.try_into().map_err(|_| io::Error::last_os_error())?);
        let mut wanted = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        let basic = &mut wanted.BasicLimitInformation;
        basic.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        if let Some((processes, memory)) = limits {
            basic.LimitFlags |= JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
                | JOB_OBJECT_LIMIT_ACTIVE_PROCESS
                | JOB_OBJECT_LIMIT_JOB_MEMORY;
            (basic.ActiveProcessLimit, wanted.JobMemoryLimit) = (processes, memory as usize);
        }
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&wanted) as u32);
        // SAFETY: the pointer and the size are those of the structure that the class takes.
        let done = unsafe {
            SetInformationJobObject(job.0.as_raw_handle(), class, (&raw const wanted).cast(), size)
        };
        checked(done).map(|()| job)
    }

    pub fn add(&self, process: &impl AsRawHandle) -> io::Result<()> {
        // SAFETY: both handles are open.
        checked(unsafe {
            AssignProcessToJobObject(self.0.as_raw_handle(), process.as_raw_handle())
        })
    }

    pub fn add_this_process(&self) -> io::Result<()> {
        // SAFETY: the job's handle is open, and the other is always valid.
        checked(unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), GetCurrentProcess()) })
    }

    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }

    /// The CPU time of all that ever were in it, and how many processes it has now.
    pub fn account(&self) -> (Duration, u32) {
        let mut total = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        self.ask(JobObjectBasicAccountingInformation, &mut total);
        (of_ticks((total.TotalUserTime + total.TotalKernelTime) as u64), total.ActiveProcesses)
    }

    pub fn processes(&self) -> Vec<OwnedHandle> {
        #[repr(C)]
        struct List([u32; 2], [usize; MOST_LISTED]);
        let mut list = List([0; 2], [0; MOST_LISTED]);
        self.ask(JobObjectBasicProcessIdList, &mut list);
        let rights = PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ;
        // SAFETY: the call returns a new handle or null.
        let open =
            |&id| unsafe { HandleOrNull::from_raw_handle(OpenProcess(rights, 0, id as u32)) };
        list.1.iter().take(list.0[1] as usize).map(open).flat_map(OwnedHandle::try_from).collect()
    }

    fn ask<T>(&self, class: JOBOBJECTINFOCLASS, answer: &mut T) {
        let (job, size) = (self.0.as_raw_handle(), size_of::<T>() as u32);
        // SAFETY: the call writes no more than `size` bytes, and both answers are plain numbers.
        unsafe {
            QueryInformationJobObject(job, class, (answer as *mut T).cast(), size, null_mut())
        };
    }
}

/// How much of a process is in memory now, and the most that ever was.
pub fn working_set(process: &impl AsRawHandle) -> (u64, u64) {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the size is that of the structure.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    (counters.WorkingSetSize as u64, counters.PeakWorkingSetSize as u64)
}

/// Unlike its CPU time, this grows whenever a process runs, however briefly.
pub fn cycles(process: &impl AsRawHandle) -> u64 {
    let mut cycles = 0;
    // SAFETY: the handle is open, and the call writes only that number.
    unsafe { QueryProcessCycleTime(process.as_raw_handle(), &mut cycles) };
    cycles
}

/// For how long the machine's CPUs have had nothing to do.
pub fn idle_time() -> Duration {
    let mut idle = FILETIME::default();
    // SAFETY: the call writes only the times that it is given a place for.
    unsafe { GetSystemTimes(&mut idle, null_mut(), null_mut()) };
    of_ticks(u64::from(idle.dwHighDateTime) << 32 | u64::from(idle.dwLowDateTime))
}

fn of_ticks(ticks: u64) -> Duration {
    Duration::from_nanos(ticks) * 100
}

fn checked(done: i32) -> io::Result<()> {
    if done == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
