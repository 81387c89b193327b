//! From measurements to a verdict, and the words for it.

use crate::exec::{Run, signals};
use crate::model::units::{memory, size, time, time_limit};
use crate::model::{Caps, Exit, Limits, Outcome, Stop, Verdict};

/// Why a run failed, whatever it printed.
pub struct Failure {
    pub verdict: Verdict,
    pub message: String,
}

/// The order of precedence: MLE, OLE, TLE, RE. Only a run with none of them is compared.
fn precedence(outcome: &Outcome, limits: &Limits, allocation_failed: bool) -> Option<Verdict> {
    let crashed = outcome.exit != Exit::Code(0);
    let stopped = |stop| outcome.stop == Some(stop);
    [
        (outcome.memory > limits.memory, Verdict::MemoryLimit),
        (stopped(Stop::Output), Verdict::OutputLimit),
        (outcome.cpu > limits.time || stopped(Stop::Wall), Verdict::TimeLimit),
        (outcome.stop.is_some(), Verdict::JudgeError),
        (crashed && allocation_failed, Verdict::MemoryLimit),
        (crashed, Verdict::RuntimeError),
    ]
    .into_iter()
    .find_map(|(applies, verdict)| applies.then_some(verdict))
}

pub fn failure(run: &Run, limits: &Limits, caps: &Caps) -> Option<Failure> {
    let outcome = &run.outcome;
    let refusal = (outcome.exit != Exit::Code(0)).then(|| refused_allocation(run)).flatten();
    let verdict = precedence(outcome, limits, refusal.is_some())?;
    let (cpu, time_limit, memory_limit) =
        (time(outcome.cpu), time_limit(limits.time), size(limits.memory));
    let message = match (verdict, outcome.stop) {
        (Verdict::MemoryLimit, Some(Stop::Memory)) => {
            format!("stopped at {} of memory; the limit is {memory_limit}", memory(outcome.memory))
        }
        (Verdict::MemoryLimit, _) if outcome.memory > limits.memory => {
            format!("used {} of memory; the limit is {memory_limit}", memory(outcome.memory))
        }
        (Verdict::MemoryLimit, _) => format!(
            "asked for more memory than there is ({}); the limit is {memory_limit}",
            refusal.unwrap_or_default()
        ),
        (Verdict::OutputLimit, _) => {
            format!("printed more than the limit of {}", size(caps.output))
        }
        (Verdict::TimeLimit, Some(Stop::Wall)) if outcome.cpu <= limits.time => format!(
            "the wall clock ran out after {}, with {cpu} of CPU time used: it was sleeping or waiting",
            time(outcome.wall)
        ),
        (Verdict::TimeLimit, Some(_)) => {
            format!("the CPU clock ran out: stopped at {cpu}; the limit is {time_limit}")
        }
        (Verdict::TimeLimit, None) => {
            format!("the CPU clock ran out: it needed {cpu}; the limit is {time_limit}")
        }
        (Verdict::JudgeError, _) => format!(
            "the machine is too busy to judge: the program got {cpu} of CPU time in {}",
            time(outcome.wall)
        ),
        _ => crash(outcome.exit),
    };
    Some(Failure { verdict, message })
}

/// An impossible allocation fails without using any memory, and only the runtime's last words tell.
fn refused_allocation(run: &Run) -> Option<&'static str> {
    let stderr = run.stderr.end();
    let last_words = &stderr[stderr.len().saturating_sub(400)..];
    ["std::bad_alloc", "MemoryError", "memory allocation of"]
        .into_iter()
        .find(|sign| memchr::memmem::find(last_words, sign.as_bytes()).is_some())
}

fn crash(exit: Exit) -> String {
    match exit {
        Exit::Code(code) => format!("exited with code {code}"),
        Exit::Signal(signal) => match signals::meaning(signal) {
            Some(meaning) => format!("crashed with {} ({meaning})", signals::name(signal)),
            None => format!("was ended by {}", signals::name(signal)),
        },
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn verdicts_follow_one_order() {
        use Verdict::*;
        let limits = Limits { time: Duration::from_millis(1000), memory: 64, ..Limits::default() };
        let (ok, killed) = (Exit::Code(0), Exit::Signal(9));
        let table = [
            (ok, None, 1000, 64, false, None),
            (ok, None, 1000, 64, true, None),
            (ok, None, 1001, 64, false, Some(TimeLimit)),
            (ok, None, 1001, 65, false, Some(MemoryLimit)),
            (ok, Some(Stop::Output), 1001, 64, false, Some(OutputLimit)),
            (Exit::Code(3), None, 1, 1, false, Some(RuntimeError)),
            (Exit::Code(3), None, 1001, 1, false, Some(TimeLimit)),
            (Exit::Signal(6), None, 1, 1, true, Some(MemoryLimit)),
            (killed, None, 1, 1, false, Some(RuntimeError)),
            (killed, Some(Stop::Memory), 1, 65, false, Some(MemoryLimit)),
            (killed, Some(Stop::Output), 1, 65, false, Some(MemoryLimit)),
            (killed, Some(Stop::Cpu), 1200, 1, false, Some(TimeLimit)),
            (killed, Some(Stop::Wall), 1, 1, false, Some(TimeLimit)),
            (killed, Some(Stop::Starved), 1, 1, false, Some(JudgeError)),
            (killed, Some(Stop::Starved), 1001, 1, false, Some(TimeLimit)),
        ];
        for (exit, stop, ms, memory, refused, verdict) in table {
            let cpu = Duration::from_millis(ms);
            let outcome = Outcome { exit, stop, cpu, wall: cpu, memory };
            assert_eq!(precedence(&outcome, &limits, refused), verdict, "{outcome:?}");
        }
    }
}
