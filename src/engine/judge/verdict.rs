//! From measurements to a verdict, and the words for it.

use super::job::Job;
use crate::engine::build::{Ready, missing_library};
use crate::model::{
    Caps, Crash, Exit, LastWords, Limits, Message, Outcome, Role, Stop, Verdict, line_like,
};
use crate::system::process::{self, Run};

/// Why a run failed, whatever it printed.
pub struct Failure {
    pub verdict: Verdict,
    pub message: Message,
}

/// The order of precedence: MLE, OLE, TLE, RE. Only a run with none of them is compared.
fn precedence(outcome: &Outcome, limits: &Limits, allocation_failed: bool) -> Option<Verdict> {
    let crashed = outcome.exit != Exit::Code(0);
    let stopped = |stop| outcome.stop == Some(stop);
    [
        (outcome.memory > limits.total_memory(), Verdict::MemoryLimit),
        (stopped(Stop::Output) || stopped(Stop::FileSize), Verdict::OutputLimit),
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

pub fn failure(
    run: &Run,
    ready: &Ready,
    limits: &Limits,
    caps: &Caps,
    job: &Job,
) -> Option<Failure> {
    let (outcome, words) =
        (&with_output_counted(run, caps, job), &job.problem.languages.last_words);
    let refusal =
        (outcome.exit != Exit::Code(0)).then(|| out_of_memory(run, ready, limits, words)).flatten();
    let Some(verdict) = precedence(outcome, limits, refusal.is_some()) else {
        let name = ready.program.files.output.as_ref().filter(|_| run.file_missing)?;
        let message = match &job.problem.build_rules.function {
            Some(function) => message!("function-did-not-return", name = function.name),
            None => message!("output-file-missing", name),
        };
        return Some(Failure { verdict: Verdict::WrongAnswer, message });
    };
    let lacks_a_library = || {
        if matches!(outcome.exit, Exit::Crash(Crash::MissingLibrary, _)) {
            return Some(crash(outcome.exit));
        }
        missing_library(job.build.made_from.as_ref()?, &String::from_utf8_lossy(&run.stderr.end()))
    };
    if let Some(message) = process::ceiling_reached(outcome, caps).or_else(lacks_a_library) {
        return Some(Failure { verdict: Verdict::JudgeError, message });
    }
    let (cpu, time_limit, memory_limit) = (outcome.cpu, limits.time, limits.memory_in_words());
    let message = match (verdict, outcome.stop) {
        (Verdict::MemoryLimit, Some(Stop::Memory)) => {
            message!("memory-limit-stopped", memory_limit, memory = outcome.memory)
        }
        (Verdict::MemoryLimit, _) if outcome.memory > limits.total_memory() => {
            message!("memory-limit", memory_limit, memory = outcome.memory)
        }
        (Verdict::MemoryLimit, _) => {
            message!("memory-refused", memory_limit, why = refusal)
        }
        (Verdict::OutputLimit, Some(Stop::FileSize)) => {
            message!("file-limit", output = caps.output)
        }
        (Verdict::OutputLimit, _)
            if run.stdout.length() <= caps.output && job.problem.rules.limits_stderr =>
        {
            message!("output-limit-with-stderr", output = caps.output)
        }
        (Verdict::OutputLimit, _) => {
            message!("output-limit", output = caps.output)
        }
        (Verdict::TimeLimit, Some(Stop::Wall)) if outcome.cpu <= limits.time => {
            message!("wall-time-limit", cpu, wall = outcome.wall)
        }
        (Verdict::TimeLimit, Some(_)) => {
            message!("time-limit-stopped", cpu, time_limit)
        }
        (Verdict::TimeLimit, None) => {
            message!("time-limit", cpu, time_limit)
        }
        (Verdict::JudgeError, _) => message!("machine-too-busy", cpu, wall = outcome.wall),
        (_, Some(Stop::Tasks)) => message!("process-limit", processes = limits.processes),
        _ => crash(outcome.exit),
    };
    Some(Failure { verdict, message })
}

/// A program can fail for lack of memory without being seen to use it: an impossible allocation is
/// refused untouched, and a runtime stops at the heap or stack size that it was given.
fn out_of_memory(run: &Run, ready: &Ready, limits: &Limits, words: &LastWords) -> Option<Message> {
    if let Some(bytes) = ready.unmappable {
        return Some(message!("globals-too-large", bytes));
    }
    let stderr = run.stderr.kept();
    let stderr = String::from_utf8_lossy(&stderr);
    if run.outcome.memory > limits.memory && line_like(&words.stack_overflow, &stderr).is_some() {
        return Some(message!("stack-filled-memory"));
    }
    // Python prints an exception that was caught, too, when its handler raises another.
    let last_trace = stderr.rfind("Traceback (most recent call last)").unwrap_or(0);
    let line = line_like(&words.out_of_memory, &stderr[last_trace..])?;
    let line: String = line.trim_start_matches("what():  ").chars().take(100).collect();
    Some(message!("out-of-memory", line))
}

fn crash(exit: Exit) -> Message {
    match exit {
        Exit::Code(code) => message!("exit-code", code),
        Exit::Crash(kind, number) => {
            let name = process::crash_name(number);
            match kind {
                Crash::BadMemory => message!("segmentation-fault", name),
                Crash::StackOverflow => message!("out-of-stack", name),
                Crash::MissingLibrary => message!("dll-missing", name),
                Crash::BusError => {
                    message!("bus-error", name)
                }
                Crash::Aborted => message!("aborted", name),
                Crash::Arithmetic => message!("arithmetic-error", name),
                Crash::IllegalInstruction => message!("illegal-instruction", name),
                Crash::ClosedPipe => message!("closed-pipe", name),
                Crash::Killed => {
                    message!("killed", name)
                }
                Crash::FileTooLarge | Crash::Other => message!("ended-by-system", name),
            }
        }
    }
}

/// Some runtimes survive a file that grows too large, and then fail with an error of their own.
fn with_output_counted(run: &Run, caps: &Caps, job: &Job) -> Outcome {
    let (mut outcome, limits_stderr) = (run.outcome, job.problem.rules.limits_stderr);
    let said = |words: &str| memchr::memmem::find(&run.stderr.end(), words.as_bytes()).is_some();
    if limits_stderr
        && job.subject.role != Role::Tool
        && run.stdout.length() + run.stderr.length() > caps.output
        && outcome.stop != Some(Stop::Cancelled)
    {
        outcome.stop = Some(Stop::Output);
    } else if outcome.stop.is_none()
        && outcome.exit != Exit::Code(0)
        && ["File too large", "EFBIG"].into_iter().any(said)
    {
        outcome.stop = Some(Stop::FileSize);
    }
    outcome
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
