//! Watches one run, and stops it at its caps.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::process::Child;
use std::time::{Duration, Instant};

use windows_sys::Win32::System::Threading::WaitForSingleObject;

use super::channel::Channel;
use super::job::{Job, cycles, idle_time, working_set};
use super::pipes::Source;
use crate::model::{Caps, Outcome, Stop};
use crate::system::process::progress::{Progress, Sample};
use crate::system::process::protocol::{Activity, Reply, Request};
use crate::system::process::windows_rules::{Readiness, exit_of};

/// Windows cannot limit the size of a file, so the work folder is looked at this often.
const FOLDER_TICK: Duration = Duration::from_millis(100);

/// `folder` is the one in which its files may be no larger than its output.
pub fn watch(
    mut child: Child,
    job: &Job,
    caps: Caps,
    folder: Option<&Path>,
    judge: &Channel,
) -> io::Result<Outcome> {
    let (start, mut progress) = (Instant::now(), Progress::new(caps, None));
    let (mut readiness, mut work_when_probed) = (Readiness::default(), 0);
    let (mut stop, mut folder_seen) = (None, start);
    while stop.is_none() {
        let pause = progress.pause(start.elapsed()).as_micros().div_ceil(1000);
        // SAFETY: the handle is open.
        if unsafe { WaitForSingleObject(child.as_raw_handle(), pause as u32) } == 0 {
            break;
        }
        let (now, (sample, work)) = (start.elapsed(), measure(job));
        progress.wake(now);
        let is_held_up = readiness.is_held_up(now, work, idle_time());
        stop = progress.add(sample, now, || is_held_up);
        if folder_seen.elapsed() > FOLDER_TICK {
            folder_seen = Instant::now();
            stop = stop.or(too_large_a_file(folder, caps));
        }
        if stop.is_none() && judge.is_ready() {
            stop = match judge.receive()? {
                Some((Request::Stop(stop), _)) => Some(stop),
                Some((Request::Probe, _)) => {
                    let has_worked = std::mem::replace(&mut work_when_probed, work) != work;
                    let activity =
                        if has_worked || is_held_up { Activity::Busy } else { Activity::Idle };
                    // The judge sees for itself whether the pipe is closed.
                    judge.send(&Reply::Doing(activity, !has_worked), &[]).map(|()| None)?
                }
                _ => Some(Stop::Cancelled),
            };
        }
    }
    let (wall, memory) = (progress.wall(start.elapsed()), working_set(&child).1);
    kill_all(job)?;
    Ok(Outcome {
        exit: exit_of(child.wait()?.code().ok_or(message!("exit-lost"))?),
        stop: stop.or_else(|| too_large_a_file(folder, caps)),
        cpu: job.account().0,
        wall,
        memory: memory.max(progress.memory),
        stack: 0,
        seems_killed: false,
    })
}

/// With a number that changes whenever any of its processes runs.
fn measure(job: &Job) -> (Sample, u64) {
    let ((cpu, processes), members) = (job.account(), job.processes());
    let sizes = members.iter().map(working_set);
    let (sum, peak) = sizes.fold((0, 0), |(sum, most), (now, peak)| (sum + now, peak.max(most)));
    let sample = Sample { cpu, memory: u64::max(sum, peak), processes, threads: processes };
    (sample, members.iter().map(cycles).sum())
}

fn too_large_a_file(folder: Option<&Path>, caps: Caps) -> Option<Stop> {
    // A folder's own list is out of date for a file that is still open.
    let entries = walkdir::WalkDir::new(folder?).into_iter().flatten().take(1000);
    let mut files = entries.flat_map(|entry| entry.path().symlink_metadata());
    files.any(|file| file.len() > caps.output).then_some(Stop::FileSize)
}

fn kill_all(job: &Job) -> io::Result<()> {
    let start = Instant::now();
    while job.account().1 > 0 {
        if start.elapsed() > Duration::from_secs(15) {
            return Err(message!("unkillable-process").into());
        }
        job.kill();
        std::thread::sleep(Duration::from_micros(200));
    }
    Ok(())
}
