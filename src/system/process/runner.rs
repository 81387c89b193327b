//! The judge's side of a helper.

use std::fs::File;
use std::io::Seek;

use std::path::{Path, PathBuf};

use std::time::{Duration, Instant};

use super::capture::Streams;
use super::platform::{self, Feed, Handle, Helper, Lent, NULL_DEVICE, lend};
use super::protocol::{Errand, GRACE, Order, Reply, Request, Setup};
use super::sandbox::Sandbox;
use super::{Cancel, Error, Isolation, Spool};
use crate::model::{Caps, Clip, Crash, Exit, NamedFiles, Outcome, Place, Program, Stop};

/// How often a waiting run looks for a cancellation.
pub(super) const TICK: Duration = Duration::from_millis(25);

/// Runs one program, any number of times. After an error, drop it and start another.
pub struct Runner {
    pub(super) helper: Helper,
    buffer: Vec<u8>,
    work_folder: PathBuf,
    /// `None` for a program that runs in the user's own folder.
    feed_folder: Option<PathBuf>,
    files: NamedFiles,
}

/// One run of a program.
pub struct Task {
    pub caps: Caps,
    /// After the program's own.
    pub arguments: Vec<String>,
    /// Files to put in the work folder.
    pub given: Vec<(String, Feed)>,
    /// Files to take from it afterwards.
    pub taken: Vec<String>,
    /// Also take up to so many other files.
    pub further: usize,
    /// Keep the work folder as the last run left it, but for these files.
    pub resume: Option<Vec<String>>,
    /// What it will probably print. Output that repeats this need not be stored.
    pub expected: Option<File>,
}

impl Task {
    pub fn new(caps: Caps) -> Self {
        Self {
            caps,
            arguments: Vec::new(),
            given: Vec::new(),
            taken: Vec::new(),
            further: 0,
            resume: None,
            expected: None,
        }
    }
}

pub struct Run {
    pub outcome: Outcome,
    /// What it printed, or the named output file if the program has one.
    pub stdout: Spool,
    /// What it printed, if `stdout` is a file's content.
    pub printed: Spool,
    pub stderr: Clip,
    /// Those to be taken that it left.
    pub files: Vec<(String, Spool)>,
    /// It should have left a named output file, and did not.
    pub file_missing: bool,
    /// It read from descriptor 0 itself.
    pub read_stdin: bool,
}

impl Run {
    pub fn take_file(&mut self, name: &str) -> Option<Spool> {
        let index = self.files.iter().position(|file| file.0 == name)?;
        Some(self.files.swap_remove(index).1)
    }
}

impl Runner {
    pub fn start(program: &Program, isolation: &Isolation) -> Result<Self, Error> {
        let isolation = Isolation { level: isolation.level_for(program), ..isolation.clone() };
        isolation.level.check_platform().map_err(Error)?;
        let mut runner = Self {
            helper: Helper::start()?,
            buffer: vec![0; 64 * 1024],
            feed_folder: None,
            work_folder: PathBuf::new(),
            files: program.files.clone(),
        };
        let errand = Errand::Serve(Setup { program: program.clone(), isolation });
        runner.helper.channel.send(&errand, &[])?;
        if let (Reply::Ready(Some((work, feed))), _) = runner.reply()? {
            (runner.work_folder, runner.feed_folder) = (work.into(), Some(feed.into()));
        }
        Ok(runner)
    }

    /// Tries the whole set-up of a sandbox once.
    pub fn try_out(isolation: &Isolation) -> Result<(), Error> {
        if isolation.level == Sandbox::None {
            return Ok(());
        }
        Self::start(&Program::new(vec!["/bin/true".into()], Place::Scratch), isolation).map(drop)
    }

    /// An empty input for the next run, to be filled with about `size` bytes.
    pub fn feed(&self, size: u64) -> std::io::Result<Feed> {
        match &self.feed_folder {
            Some(folder) => Feed::new(size, folder),
            None => Feed::new(size, &std::env::temp_dir()),
        }
    }

    /// The file at `path` as an input, without a copy. `None` where that would not be safe.
    pub fn lend(&self, path: &Path) -> Option<Feed> {
        Feed::lent(path, self.feed_folder.as_deref())
    }

    /// Where the program runs, as the program sees it.
    pub fn work_folder(&self) -> &Path {
        &self.work_folder
    }

    pub fn run(&mut self, stdin: Feed, mut task: Task, cancel: &Cancel) -> Result<Run, Error> {
        let (mut streams, writers) = Streams::new(task.expected.take())?;
        let stdin = match &self.files.input {
            None => stdin.finish()?,
            Some(name) => {
                task.given.push((name.clone(), stdin));
                File::open(NULL_DEVICE)?.into()
            }
        };
        task.taken.extend(self.files.output.clone());
        let caps = task.caps;
        self.begin(task, &[lend(&stdin.file), lend(&writers[0]), lend(&writers[1])])?;
        drop(writers);
        platform::turn_over();

        let mut files = Vec::new();
        let mut stop_sent = false;
        let mut waited = Duration::ZERO;
        let outcome = loop {
            let before = Instant::now();
            let watched = [Some(self.helper.source()), streams.out.source(), streams.err.source()];
            let [ended, out, err] = platform::wait(watched, &[], TICK)?;
            if ended && let Reply::Done(outcome) = self.news(&mut files)? {
                break outcome;
            }
            streams.drain([out, err], &mut self.buffer, caps.output)?;
            let stop = (streams.stdout.length() > caps.output).then_some(Stop::Output);
            if let Some(stop) = stop.or(cancel.is_set().then_some(Stop::Cancelled))
                && !std::mem::replace(&mut stop_sent, true)
            {
                self.tell(&Request::Stop(stop), &[])?;
            }
            // Counted tick by tick, so that time spent suspended by Ctrl-Z is left out.
            waited += before.elapsed().min(TICK * 2);
            if waited > caps.deadline() + GRACE {
                return Err(Error::lost());
            }
        };
        streams.drain_the_rest(&mut self.buffer, caps.output)?;
        let printed = streams.stdout.length();
        let read_stdin = self.files.input.is_some() || (&stdin.file).stream_position()? > 0;
        stdin.discard();
        let mut run = Run {
            outcome,
            stdout: streams.stdout,
            printed: Spool::default(),
            stderr: streams.stderr,
            files,
            file_missing: false,
            read_stdin,
        };
        #[cfg(windows)]
        {
            run.outcome.exit = super::windows_rules::with_abort(outcome.exit, &run.stderr.end());
        }
        if let Some(name) = &self.files.output {
            let file = run.take_file(name);
            run.file_missing = file.is_none();
            run.printed = std::mem::replace(&mut run.stdout, file.unwrap_or_default());
        }
        let is_by_a_file = run.stdout.length() > caps.output
            || matches!(outcome.exit, Exit::Crash(Crash::FileTooLarge, _));
        if printed > caps.output || is_by_a_file {
            run.outcome.stop.get_or_insert(
                if printed > caps.output || self.files.output.is_some() {
                    Stop::Output
                } else {
                    Stop::FileSize
                },
            );
            run.outcome.seems_killed &= outcome.stop.is_some();
        }
        Ok(run)
    }

    /// Starts the program with `fds` as its descriptors from 0 up.
    pub(super) fn begin(&self, task: Task, fds: &[Lent]) -> Result<(), Error> {
        let Task { caps, arguments, given, taken, further, resume, .. } = task;
        let (given, feeds): (Vec<_>, Vec<_>) = given.into_iter().unzip();
        let contents = feeds.into_iter().map(Feed::finish).collect::<Result<Vec<_>, _>>()?;
        let given_bytes = contents
            .iter()
            .flat_map(|content| content.file.metadata())
            .map(|data| data.len() + 4096)
            .sum();
        self.tell(
            &Request::Run(Order { caps, arguments, given, given_bytes, taken, further, resume }),
            fds,
        )?;
        contents.iter().try_for_each(|content| self.tell(&Request::File, &[lend(&content.file)]))
    }

    pub(super) fn tell(&self, request: &Request, fds: &[Lent]) -> Result<(), Error> {
        // A helper that has gone may have said why.
        self.helper.channel.send(request, fds).map_err(|error| match error.kind() {
            std::io::ErrorKind::BrokenPipe => self.reply().err().unwrap_or(Error::lost()),
            _ => error.into(),
        })
    }

    /// The next reply during a run. A file that comes with it is added to `files`.
    pub(super) fn news(&self, files: &mut Vec<(String, Spool)>) -> Result<Reply, Error> {
        let (reply, mut fds) = self.reply()?;
        if let Reply::File(name) = &reply {
            let file =
                fds.pop().ok_or_else(|| std::io::Error::from(message!("too-many-open-files")))?;
            files.push((name.clone(), Spool::of_file(file.into())?));
        }
        Ok(reply)
    }

    fn reply(&self) -> Result<(Reply, Vec<Handle>), Error> {
        match self.helper.channel.receive()? {
            Some((Reply::Failed(reason), _)) => Err(Error(reason)),
            Some(reply) => Ok(reply),
            None => Err(Error::lost()),
        }
    }
}
