//! Runs a program and an interactor, and passes on what each says to the other.
//!
//! Which of the two failed first must not depend on which is quicker. So neither sees the end of
//! its input until the other has ended, unless the interactor closes its output and waits. After a
//! program that has failed, the interactor sees it
//! only once it has dealt with all that was said and waits for more.

use std::collections::VecDeque;
use std::io;
use std::time::{Duration, Instant};

use super::capture::{PIPE_BYTES, Streams};
use super::platform::{self, Capture, Ear, Feed, lend};
use super::protocol::{Activity, GRACE, Reply, Request};
use super::runner::TICK;
use super::{Cancel, Error, Run, Runner, Task};
use crate::model::{Caps, Clip, Outcome, Stop};

/// So many looks in a row must find the interactor listening, this far apart.
const QUIET_LOOKS: u32 = 2;
const QUIET_TICK: Duration = Duration::from_millis(4);

pub struct DialogueRules<'a> {
    /// With this as its stdin, the interactor listens on descriptor 3 and speaks on 4.
    pub own_stdin: Option<Feed>,
    pub program_failed: &'a dyn Fn(&Outcome) -> bool,
    /// Whether the interactor's end leaves nothing to wait for.
    pub settles: &'a dyn Fn(&Run) -> bool,
}

pub struct Dialogue {
    pub program: Run,
    pub interactor: Run,
    /// The program failed, and the interactor had found no fault in what it had said.
    pub program_failed_first: bool,
    /// The program was stopped while the interactor was waiting for it to speak.
    pub silent: bool,
    /// Lines that start with `< ` are the interactor's, and with `> ` the program's.
    pub transcript: Clip,
}

struct Side<'a> {
    runner: &'a Runner,
    caps: Caps,
    mark: &'static [u8],
    voice: Capture,
    /// `None` once it has been shown the end of its input, or has gone.
    ear: Option<Ear>,
    /// What it has been told that does not fit its pipe yet.
    unheard: VecDeque<u8>,
    said: u64,
    streams: Streams,
    files: Vec<(String, super::Spool)>,
    run: Option<Run>,
    stop: Option<Stop>,
    /// For how long a probe has gone unanswered.
    asked: Option<Duration>,
    /// How many probes in a row have found it waiting.
    quiet: u32,
    activity: Activity,
    /// It has closed its output, and goes on.
    is_mute: bool,
    _own_stdin: Option<Feed>,
}

#[derive(Default)]
struct Transcript {
    text: Clip,
    /// Whose line is unfinished.
    open: Option<&'static [u8]>,
}

pub fn converse(
    program: (&Runner, Task),
    interactor: (&Runner, Task),
    rules: DialogueRules,
    cancel: &Cancel,
) -> Result<Dialogue, Error> {
    // Waiting is counted here, where both are seen, so the helpers keep only a backstop.
    let backstop = program.1.caps.deadline() + interactor.1.caps.wall;
    let mut interactor = Side::begin(interactor, b"< ", rules.own_stdin, backstop * 2)?;
    let mut program = Side::begin(program, b"> ", None, backstop)?;
    platform::turn_over();
    let (mut transcript, mut buffer) = (Transcript::default(), vec![0; 64 * 1024]);
    let (mut failed_first, mut silent) = (false, false);
    let (mut idle, mut looked) = (Duration::ZERO, Instant::now());
    while program.run.is_none() || interactor.run.is_none() {
        let failed = program.run.as_ref().is_some_and(|run| (rules.program_failed)(&run.outcome));
        let tick = if failed && idle < TICK { QUIET_TICK } else { TICK };
        let [for_program, for_interactor] = wait([&program, &interactor], tick)?;
        let (was_running, program_was_running) = (interactor.run.is_none(), program.run.is_none());
        let spoke = program.attend(for_program, &mut interactor, &mut transcript, &mut buffer)?
            | interactor.attend(for_interactor, &mut program, &mut transcript, &mut buffer)?;
        if program_was_running && program.run.is_some() {
            idle = Duration::ZERO;
        }
        if spoke {
            (program.quiet, interactor.quiet) = (0, 0);
        }
        if was_running && interactor.run.as_ref().is_some_and(rules.settles) || cancel.is_set() {
            program.stop(Stop::Cancelled)?;
            interactor.stop(Stop::Cancelled)?;
        }
        if program.said > program.caps.output {
            program.stop(Stop::Output)?;
        }

        if looked.elapsed() >= tick {
            // Time spent suspended by Ctrl-Z is left out.
            let passed = std::mem::replace(&mut looked, Instant::now()).elapsed().min(TICK * 2);
            if program.is_waiting(passed)? & interactor.is_waiting(passed)? {
                idle += passed;
            }
        }
        if idle > program.caps.wall {
            idle = Duration::ZERO;
            if program.run.is_none() {
                silent = interactor.run.is_none() && interactor.has_read_all();
                program.stop(Stop::Wall)?;
            } else {
                interactor.stop(Stop::Wall)?;
            }
        }

        if interactor.has_said_all() && program.stop.is_none() && program.unheard.is_empty() {
            program.ear = None;
        }
        if let Some(run) = program
            .run
            .as_ref()
            .filter(|_| interactor.ear.is_some() && interactor.unheard.is_empty())
        {
            let failed = (rules.program_failed)(&run.outcome);
            if !interactor.has_read_all() {
                interactor.quiet = 0;
            }
            // One that is not seen to listen may only be pausing, and gets half the wall clock.
            let wants_more =
                interactor.activity == Activity::Listening || idle > program.caps.wall / 2;
            if !failed || interactor.quiet >= QUIET_LOOKS && wants_more {
                (interactor.ear, failed_first) = (None, failed);
            }
        }
    }
    let (Some(program), Some(interactor)) = (program.run, interactor.run) else {
        return Err(Error::lost());
    };
    Ok(Dialogue {
        program,
        interactor,
        program_failed_first: failed_first,
        silent,
        transcript: transcript.text,
    })
}

/// For each side, whether there is something on its channel, its voice, its stdout and its stderr.
fn wait(sides: [&Side; 2], timeout: Duration) -> io::Result<[[bool; 4]; 2]> {
    let [first, second] = [(sides[0], sides[1]), (sides[1], sides[0])].map(|(side, other)| {
        let voice = side.voice.source().filter(|_| other.unheard.len() < PIPE_BYTES);
        let Streams { out, err, .. } = &side.streams;
        [Some(side.runner.helper.source()), voice, out.source(), err.source()]
            .map(|source| source.filter(|_| side.run.is_none()))
    });
    let sources: [_; 8] = std::array::from_fn(|at| [first, second][at / 4][at % 4]);
    let ears = sides.iter().filter(|side| !side.unheard.is_empty()).flat_map(|side| &side.ear);
    let ready = platform::wait(sources, &Vec::from_iter(ears), timeout)?;
    Ok([0, 4].map(|start| std::array::from_fn(|at| ready[start + at])))
}

impl<'a> Side<'a> {
    fn begin(
        (runner, mut task): (&'a Runner, Task),
        mark: &'static [u8],
        own_stdin: Option<Feed>,
        backstop: Duration,
    ) -> Result<Self, Error> {
        let ((streams, [out, err]), (voice, speaks), (ear, listens)) =
            (Streams::new(None)?, Capture::new()?, Ear::new()?);
        let caps = task.caps;
        task.caps.wall = backstop;
        let own_stdin = own_stdin.map(Feed::finish).transpose()?;
        match &own_stdin {
            Some(stdin) => runner.begin(
                task,
                &[lend(&stdin.file), lend(&out), lend(&err), lend(&listens), lend(&speaks)],
            )?,
            None => runner.begin(task, &[lend(&listens), lend(&speaks), lend(&err)])?,
        }
        let (unheard, files) = Default::default();
        Ok(Self {
            runner,
            caps,
            mark,
            voice,
            ear: Some(ear),
            unheard,
            said: 0,
            streams,
            files,
            run: None,
            stop: None,
            asked: None,
            quiet: 0,
            activity: Activity::Busy,
            is_mute: false,
            _own_stdin: own_stdin,
        })
    }

    /// Deals with what is `ready`, and says whether it spoke or ended.
    fn attend(
        &mut self,
        ready: [bool; 4],
        other: &mut Self,
        transcript: &mut Transcript,
        buffer: &mut [u8],
    ) -> Result<bool, Error> {
        let [news, voice, out, err] = ready;
        self.streams.drain([out, err], buffer, self.caps.output)?;
        let mut outcome = None;
        match news.then(|| self.runner.news(&mut self.files)).transpose()? {
            Some(Reply::Doing(activity, is_mute)) => {
                self.is_mute |= is_mute;
                self.quiet = if activity == Activity::Busy { 0 } else { self.quiet + 1 };
                (self.asked, self.activity) = (None, activity);
            }
            Some(Reply::Done(done)) => {
                self.voice.expect_the_end();
                outcome = Some(done);
            }
            _ => {}
        }
        let before = self.said;
        while (voice && self.said == before
            || outcome.is_some() && self.said - before < 2 * PIPE_BYTES as u64)
            && let bytes @ [_, ..] = self.voice.read(buffer)?
        {
            self.said += bytes.len() as u64;
            transcript.add(self.mark, bytes);
            if other.ear.is_some() {
                other.unheard.extend(bytes);
            }
        }
        other.ear.iter_mut().for_each(|ear| ear.tell(&mut other.unheard));
        if let Some(mut outcome) = outcome {
            if outcome.stop == Some(Stop::Wall) && self.stop != outcome.stop {
                outcome.stop = Some(Stop::Starved);
            }
            self.streams.drain_the_rest(buffer, self.caps.output)?;
            let (stdout, stderr, files) = (
                std::mem::take(&mut self.streams.stdout),
                std::mem::take(&mut self.streams.stderr),
                std::mem::take(&mut self.files),
            );
            self.run = Some(Run {
                outcome,
                stdout,
                stderr,
                files,
                file_missing: false,
                printed: Default::default(),
                read_stdin: true,
            });
            (self.ear, self.unheard) = Default::default();
        }
        Ok(outcome.is_some() || self.said > before)
    }

    fn has_said_all(&self) -> bool {
        self.run.is_some() || self.is_mute && self.voice.is_spent()
    }

    fn has_read_all(&self) -> bool {
        self.unheard.is_empty() && self.ear.as_ref().is_none_or(Ear::is_empty)
    }

    /// As far as the last probe knows. Sends the next.
    fn is_waiting(&mut self, passed: Duration) -> Result<bool, Error> {
        match &mut self.asked {
            _ if self.run.is_some() => return Ok(true),
            Some(waited) if *waited > self.caps.deadline() + GRACE => return Err(Error::lost()),
            Some(waited) => *waited += passed,
            None => {
                self.runner.tell(&Request::Probe, &[])?;
                self.asked = Some(Duration::ZERO);
            }
        }
        Ok(self.quiet > 0)
    }

    fn stop(&mut self, stop: Stop) -> Result<(), Error> {
        if self.run.is_none() && self.stop.is_none() {
            self.stop = Some(stop);
            self.runner.tell(&Request::Stop(stop), &[])?;
        }
        Ok(())
    }
}

impl Transcript {
    fn add(&mut self, mark: &'static [u8], bytes: &[u8]) {
        let mut marked = Vec::new();
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.open != Some(mark) {
                marked.extend(self.open.map(|_| b'\n'));
                marked.extend_from_slice(mark);
            }
            marked.extend_from_slice(line);
            self.open = (!line.ends_with(b"\n")).then_some(mark);
        }
        self.text.push(&marked);
    }
}
