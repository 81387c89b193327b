//! From looks at a running program to the cap that it has passed.

use std::time::Duration;

use crate::model::{Caps, Stop};

/// How many threads a contained program may have beyond one per process.
pub const SPARE_THREADS: u32 = 512;

const TICK: Duration = Duration::from_millis(5);
const TICK_NEAR_A_CAP: Duration = Duration::from_millis(1);
/// So long between two samples means that the watcher itself was suspended, as by a scheduler.
const SUSPENSION: Duration = Duration::from_millis(500);

/// A run at one moment.
#[derive(Default)]
pub struct Sample {
    pub cpu: Duration,
    pub memory: u64,
    pub processes: u32,
    pub threads: u32,
}

/// One process at one moment.
#[cfg(all(unix, not(linux_backend)))]
pub struct Look {
    /// With that of the children that it has waited for.
    pub cpu: Duration,
    pub resident: u64,
    pub threads: u32,
    pub is_running: bool,
    pub is_paused: bool,
}

/// What the samples of a run have shown so far. Each `now` is the time since the run began.
pub struct Progress {
    caps: Caps,
    /// How many processes it may be, if that is limited.
    processes: Option<u32>,
    /// When it was last sampled, without `suspended`.
    elapsed: Duration,
    suspended: Duration,
    /// The part of `elapsed` that the program spent waiting for a CPU or for the judge.
    held_up: Duration,
    crowded: bool,
    pub cpu: Duration,
    pub memory: u64,
}

impl Progress {
    pub fn new(caps: Caps, processes: Option<u32>) -> Self {
        let (elapsed, suspended, held_up, crowded, cpu, memory) = Default::default();
        Self { caps, processes, elapsed, suspended, held_up, crowded, cpu, memory }
    }

    pub fn wall(&self, now: Duration) -> Duration {
        now.saturating_sub(self.suspended)
    }

    /// How long until the next sample is due.
    pub fn pause(&self, now: Duration) -> Duration {
        let near = self.cpu + TICK > self.caps.cpu || self.memory > self.caps.memory / 8 * 7;
        (self.elapsed + if near { TICK_NEAR_A_CAP } else { TICK }).saturating_sub(self.wall(now))
    }

    /// To be called after each wait.
    pub fn wake(&mut self, now: Duration) {
        let gap = self.wall(now).saturating_sub(self.elapsed);
        if gap > SUSPENSION {
            // The program may have been paused some time before, so its wall clock starts again.
            (self.suspended, self.held_up) = (self.suspended + gap, self.elapsed);
        }
    }

    /// `is_held_up` says whether the program is ready to run, and is kept from it.
    pub fn add(
        &mut self,
        Sample { cpu, memory, processes, threads }: Sample,
        now: Duration,
        is_held_up: impl FnOnce() -> bool,
    ) -> Option<Stop> {
        self.crowded =
            self.processes.is_some_and(|most| processes > most || threads > most + SPARE_THREADS);
        let passed = self.wall(now) - self.elapsed;
        let not_running = passed.saturating_sub(cpu.saturating_sub(self.cpu));
        if not_running > passed / 4 && is_held_up() {
            self.held_up += not_running;
        }
        self.elapsed += passed;
        (self.cpu, self.memory) = (self.cpu.max(cpu), self.memory.max(memory));
        [
            (self.memory > self.caps.memory, Stop::Memory),
            (self.crowded, Stop::Tasks),
            (self.cpu > self.caps.cpu, Stop::Cpu),
            (self.elapsed - self.held_up > self.caps.wall, Stop::Wall),
            (self.elapsed > self.caps.deadline(), Stop::Starved),
        ]
        .into_iter()
        .find_map(|(passed, stop)| passed.then_some(stop))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Limits;

    /// Under a limit of 0.5 s and 512 MiB, with a sample each 16 ms, as Windows's timer allows.
    /// `figures` gives the CPU time in ms and the memory in MiB at each ms.
    fn stop(figures: fn(u64) -> (u64, u64), is_held_up: bool) -> (u64, Stop) {
        let limits = Limits { time: Duration::from_millis(500), ..Limits::default() };
        let mut progress = Progress::new(limits.caps(0), None);
        let look = |now| {
            let (cpu, memory) = figures(now);
            let sample = Sample {
                cpu: Duration::from_millis(cpu),
                memory: memory << 20,
                ..Sample::default()
            };
            Some((now, progress.add(sample, Duration::from_millis(now), || is_held_up)?))
        };
        (16..).step_by(16).find_map(look).unwrap()
    }

    #[test]
    fn a_run_is_stopped_at_the_first_sample_past_a_cap() {
        assert_eq!(stop(|now| (now, 1), true), (608, Stop::Cpu));
        assert_eq!(stop(|now| (now * 4, 1), true), (160, Stop::Cpu));
        assert_eq!(stop(|now| (now, now * 2), true), (272, Stop::Memory));
        assert_eq!(stop(|_| (0, 1), false), (2016, Stop::Wall));
    }

    #[test]
    fn waiting_for_a_cpu_is_not_held_against_a_program() {
        assert_eq!(stop(|now| (now / 8, 1), true), (4816, Stop::Cpu));
        assert_eq!(stop(|now| (now / 100, 1), true), (20016, Stop::Starved));
    }
}
