//! Runs one compiler command, contained and limited like any program.

use std::ffi::OsString;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use super::fault::Fault;
use super::site::BuildSite;
use super::toolchain::Toolchain;
use crate::model::units::GIB;
use crate::model::{Caps, Clip, Exit, Message, Outcome, Place, Program, Stop};
use crate::system::os;
use crate::system::process::{self, Cancel, Runner, Task};

const MEMORY: u64 = 2 * GIB;
/// For any one file, and for all temporary files together.
const FILES: u64 = GIB;
const PROCESSES: u32 = 64;
/// What compilers say when they break down.
const BREAKDOWNS: [&str; 5] = [
    "internal compiler error",
    "An exception has occurred in the compiler",
    "the compiler unexpectedly panicked",
    "PLEASE submit a bug report",
    "Resource temporarily unavailable",
];

pub struct Step<'a> {
    pub toolchain: &'a Toolchain,
    pub argv: Vec<OsString>,
    pub env: Vec<(OsString, OsString)>,
    /// The folder that it runs in and may write to.
    pub folder: Option<&'a Path>,
    /// What it may read besides the toolchain.
    pub reads: Option<&'a Path>,
    pub time: Duration,
}

pub struct Finished {
    /// Its stdout and then its stderr.
    pub output: Clip,
    /// Why it did not succeed.
    pub failure: Option<Message>,
    /// The compiler itself broke down, which says nothing about the source.
    pub is_a_crash: bool,
}

pub fn run_step(site: &BuildSite, step: Step) -> Result<Finished, Fault> {
    let place = step.folder.map_or(Place::Scratch, |folder| Place::Folder(folder.into()));
    let program = Program {
        env: step.toolchain.environment().chain(step.env).collect(),
        reads: step.toolchain.reads.iter().cloned().chain(step.reads.map(Into::into)).collect(),
        processes: PROCESSES,
        ..Program::new(step.toolchain.resolve(step.argv), place)
    };
    let caps = Caps { cpu: step.time, wall: step.time, memory: MEMORY, output: FILES };
    let mut runner = Runner::start(&program, &site.isolation)?;
    let mut run = runner.run(runner.feed(0)?, Task::new(caps), &site.cancel)?;
    // GCC's driver outlives a part of it that is killed, and says so.
    if run.outcome.seems_killed
        || memchr::memmem::find(&run.stderr.kept(), b"signal terminated program").is_some()
    {
        Cancel::await_own_signal();
        run = runner.run(runner.feed(0)?, Task::new(caps), &site.cancel)?;
    }

    let (mut output, mut stdout) = (Clip::default(), Vec::new());
    run.stdout.reader().take(4096).read_to_end(&mut stdout)?;
    output.push(&stdout);
    output.push(&run.stderr.head);
    output.omitted += run.stderr.omitted + run.stdout.length() - stdout.len() as u64;
    output.push(&run.stderr.tail);
    let over = |fault: Message| Some(message!("compiler-stopped", fault));
    // A source can make the compiler print anything, but only after a file's name and `error:`.
    let stderr = String::from_utf8_lossy(&run.stderr.kept()).into_owned();
    let lines = || stderr.lines().filter(|line| !line.contains(" | ") && !line.contains(": error"));
    let said = |words: &[&str]| lines().find(|line| words.iter().any(|it| line.contains(it)));
    let is_too_large = said(&["File size limit exceeded", "No space left on device"]).is_some()
        && step.folder.is_none_or(|it| !os::is_nearly_full(it));
    let breakdown =
        said(&BREAKDOWNS).or(stderr.lines().find(|it| it.contains("signal terminated program")));
    let stop = run
        .outcome
        .stop
        .or((is_too_large && run.outcome.exit != Exit::Code(0)).then_some(Stop::FileSize));
    let failure = match (stop, run.outcome.exit) {
        (Some(Stop::Cancelled), _) => return Err(Fault::broken(message!("interrupted"))),
        (Some(Stop::Starved), _) => {
            return Err(Fault::broken(message!("too-busy-to-compile")));
        }
        (Some(Stop::Cpu | Stop::Wall), _) => {
            over(message!("compiler-time-limit", time = step.time))
        }
        (Some(Stop::Memory), _) => over(message!("compiler-memory-limit", most = MEMORY)),
        (Some(Stop::Output | Stop::FileSize), _) => {
            over(message!("compiler-output-limit", most = FILES))
        }
        (Some(Stop::Tasks), _) => over(message!("compiler-process-limit", processes = PROCESSES)),
        (None, Exit::Code(0)) => None,
        (None, Exit::Code(_)) => Some(breakdown.map_or(message!("compile-error"), |line| {
            message!("compiler-crashed", crash = line.trim())
        })),
        (None, Exit::Crash(_, number)) => {
            Some(message!("compiler-crashed", crash = process::crash_name(number)))
        }
    };
    let ceiling = failure
        .as_ref()
        .and_then(|_| process::ceiling_reached(&Outcome { stop, ..run.outcome }, &caps));
    let is_a_crash =
        ceiling.is_some() || failure.as_ref().is_some_and(|it| it.code == "compiler-crashed");
    Ok(Finished { output, failure: ceiling.or(failure), is_a_crash })
}
