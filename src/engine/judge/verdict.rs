//! From measurements to a verdict, and the words for it.

use crate::engine::build::Ready;
use crate::engine::hint;
use crate::model::text::visible;
use crate::model::units::{count, memory, size, time, time_limit};
use crate::model::{Caps, Crash, Exit, Limits, Outcome, Stop, Verdict};
use crate::system::process::{Run, signals};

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
        (outcome.memory > limits.total_memory(), Verdict::MemoryLimit),
        (stopped(Stop::Output), Verdict::OutputLimit),
        (outcome.cpu > limits.time || stopped(Stop::Wall), Verdict::TimeLimit),
        (stopped(Stop::Tasks), Verdict::RuntimeError),
        (outcome.stop.is_some(), Verdict::JudgeError),
        (crashed && allocation_failed, Verdict::MemoryLimit),
        (crashed, Verdict::RuntimeError),
    ]
    .into_iter()
    .find_map(|(applies, verdict)| applies.then_some(verdict))
}

/// Whether the measurements alone give a run a verdict.
pub fn fails(outcome: &Outcome, limits: &Limits) -> bool {
    precedence(outcome, limits, false).is_some()
}

pub fn failure(run: &Run, ready: &Ready, limits: &Limits, caps: &Caps) -> Option<Failure> {
    let outcome = &run.outcome;
    let refusal =
        (outcome.exit != Exit::Code(0)).then(|| out_of_memory(run, ready, limits)).flatten();
    let Some(verdict) = precedence(outcome, limits, refusal.is_some()) else {
        let name = ready.program.files.output.as_ref().filter(|_| run.file_missing)?;
        let message =
            format!("it wrote no {}; this problem takes the answer from that file", visible(name));
        return Some(Failure { verdict: Verdict::WrongAnswer, message });
    };
    let (cpu, time_limit, memory_limit) =
        (time(outcome.cpu), time_limit(limits.time), limits.memory_in_words());
    let message = match (verdict, outcome.stop) {
        (Verdict::MemoryLimit, Some(Stop::Memory)) => {
            format!("stopped at {} of memory; the limit is {memory_limit}", memory(outcome.memory))
        }
        (Verdict::MemoryLimit, _) if outcome.memory > limits.total_memory() => {
            format!("used {} of memory; the limit is {memory_limit}", memory(outcome.memory))
        }
        (Verdict::MemoryLimit, _) => {
            format!("{}; the limit is {memory_limit}", refusal.unwrap_or_default())
        }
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
        (_, Some(Stop::Tasks)) => format!(
            "started too many processes or threads; it may be {}",
            count(limits.processes, "process")
        ),
        _ => crash(outcome.exit),
    };
    Some(Failure { verdict, message })
}

/// How the line starts with which each runtime gives up for lack of memory.
const LAST_WORDS: [&str; 10] = [
    "what():  std::bad_alloc",
    "MemoryError",
    "numpy.core._exceptions._ArrayMemoryError",
    "numpy._core._exceptions._ArrayMemoryError",
    "memory allocation of ",
    "Terminating due to java.lang.OutOfMemoryError",
    "Exception in thread \"main\" java.lang.OutOfMemoryError",
    "RangeError: Array buffer allocation failed",
    "fatal error: runtime: out of memory",
    "fatal error: out of memory",
];

/// A program can fail for lack of memory without being seen to use it: an impossible allocation is
/// refused untouched, and a runtime stops at the heap or stack size that it was given.
fn out_of_memory(run: &Run, ready: &Ready, limits: &Limits) -> Option<String> {
    if let Some(bytes) = ready.unmappable {
        return Some(format!("its global variables need {} of memory", size(bytes)));
    }
    let stderr = run.stderr.kept();
    let stderr = String::from_utf8_lossy(&stderr);
    if run.outcome.memory > limits.memory && hint::is_stack_overflow(&stderr) {
        return Some("its stack filled the memory".to_owned());
    }
    // Python prints an exception that was caught, too, when its handler raises another.
    let last_trace = stderr.rfind("Traceback (most recent call last)").unwrap_or(0);
    let mut lines = stderr[last_trace..].lines().map(str::trim);
    let from_node =
        |line: &str| line.starts_with("FATAL ERROR: ") && line.ends_with("out of memory");
    let line = lines
        .find(|line| from_node(line) || LAST_WORDS.iter().any(|words| line.starts_with(words)))?;
    let line: String = line.trim_start_matches("what():  ").chars().take(100).collect();
    Some(format!("ran out of memory ({})", visible(line)))
}

fn crash(exit: Exit) -> String {
    match exit {
        Exit::Code(code) => format!("exited with code {code}"),
        Exit::Crash(kind, number) => {
            let name = signals::crash_name(number);
            match kind {
                Crash::BadMemory => format!(
                    "crashed with {name} (segmentation fault: it used memory that is not its own)"
                ),
                Crash::BusError => {
                    format!("crashed with {name} (bus error: it used memory that is not its own)")
                }
                Crash::Aborted => format!(
                    "crashed with {name} (aborted: a failed assertion, an uncaught exception or a corrupt heap)"
                ),
                Crash::Arithmetic => format!(
                    "crashed with {name} (arithmetic error: usually an integer division or remainder by zero)"
                ),
                Crash::IllegalInstruction => format!(
                    "crashed with {name} (illegal instruction: often a function that ends without returning its value)"
                ),
                Crash::ClosedPipe => format!("crashed with {name} (it wrote to a closed pipe)"),
                Crash::Killed => {
                    format!("crashed with {name} (killed, by itself or by the system)")
                }
                Crash::FileTooLarge | Crash::Other => format!("was ended by {name}"),
            }
        }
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
        let (ok, killed) = (Exit::Code(0), Exit::Crash(Crash::Killed, 9));
        let table = [
            (ok, None, 1000, 64, false, None),
            (ok, None, 1000, 64, true, None),
            (ok, None, 1001, 64, false, Some(TimeLimit)),
            (ok, None, 1001, 65, false, Some(MemoryLimit)),
            (ok, Some(Stop::Output), 1001, 64, false, Some(OutputLimit)),
            (Exit::Code(3), None, 1, 1, false, Some(RuntimeError)),
            (Exit::Code(3), None, 1001, 1, false, Some(TimeLimit)),
            (Exit::Crash(Crash::Aborted, 6), None, 1, 1, true, Some(MemoryLimit)),
            (killed, None, 1, 1, false, Some(RuntimeError)),
            (killed, Some(Stop::Memory), 1, 65, false, Some(MemoryLimit)),
            (killed, Some(Stop::Output), 1, 65, false, Some(MemoryLimit)),
            (killed, Some(Stop::Cpu), 1200, 1, false, Some(TimeLimit)),
            (killed, Some(Stop::Wall), 1, 1, false, Some(TimeLimit)),
            (killed, Some(Stop::Tasks), 1, 1, false, Some(RuntimeError)),
            (killed, Some(Stop::Starved), 1, 1, false, Some(JudgeError)),
            (killed, Some(Stop::Starved), 1001, 1, false, Some(TimeLimit)),
        ];
        for (exit, stop, ms, memory, refused, verdict) in table {
            let cpu = Duration::from_millis(ms);
            let outcome =
                Outcome { exit, stop, cpu, wall: cpu, memory, stack: 0, seems_killed: false };
            assert_eq!(precedence(&outcome, &limits, refused), verdict, "{outcome:?}");
        }
    }
}
