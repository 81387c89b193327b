//! Where output goes: results to stdout, events to their stream, and everything else to stderr.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::help;
use super::progress::Progress;
use crate::engine::Session;
use crate::ladders;
use crate::model::{Error, Event, Status, visible_lines};
use crate::render::paint::{BAD, DIM, NOTICE, paint, wrap};
use crate::render::{Verbosity, View, detail, event_stream, words};
use crate::system::process::Cancel;

#[derive(clap::Args)]
#[command(next_help_heading = "Display")]
pub struct Flags {
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: clap::ColorChoice,
    /// Show every case and every failure in full
    #[arg(short, long, global = true, conflicts_with = "quiet", overrides_with = "verbose")]
    verbose: bool,
    /// Show only the summary
    #[arg(short, long, global = true, overrides_with = "quiet")]
    quiet: bool,
    /// The language of messages, help and pages, like ko or en [default: the system's]
    #[arg(long, global = true, value_name = "LANGUAGE", env = help::LOCALE_VARIABLE, hide_env_values = true, value_parser = help::check_locale)]
    locale: Option<String>,
}

pub struct Console {
    pub view: View,
    progress: Mutex<Option<Progress>>,
    /// Set if events are wanted: to their file, or to `None` if they have stdout to themselves.
    events: OnceLock<Option<Mutex<File>>>,
    /// Why an event could not be written. The judging goes on all the same.
    lost_events: OnceLock<Error>,
}

impl Console {
    pub fn new(flags: &Flags) -> Self {
        match flags.color {
            clap::ColorChoice::Auto => anstream::ColorChoice::Auto,
            clap::ColorChoice::Always => anstream::ColorChoice::Always,
            clap::ColorChoice::Never => anstream::ColorChoice::Never,
        }
        .write_global();
        // This has a Windows console act on colour codes.
        let _ = anstream::stdout();
        let verbosity = match (flags.quiet, flags.verbose) {
            (true, _) => Verbosity::Quiet,
            (_, true) => Verbosity::Verbose,
            _ => Verbosity::Normal,
        };
        let columns =
            terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
        let (progress, events, lost_events) = Default::default();
        Self { view: View { verbosity, columns }, progress, events, lost_events }
    }

    /// From here on, Ctrl-C cancels the session in place of ending the process.
    pub fn session(self: &Arc<Self>) -> Result<Session, Error> {
        Ok(self.session_until(Cancel::on_interrupt(exit_code(Status::Interrupted))?))
    }

    pub fn session_until(self: &Arc<Self>, cancel: Cancel) -> Session {
        let console = self.clone();
        let listener = Arc::new(move |event| console.hear(event));
        Session {
            listener,
            cancel,
            builtins: ladders::BUILTINS,
            log_text: detail::LOG_TEXT,
            ids: Arc::default(),
        }
    }

    pub fn send_events(&self, file: Option<File>) {
        self.events.get_or_init(|| file.map(Mutex::new));
    }

    pub fn hear(&self, event: Event) {
        if let Some(file) = self.events.get().filter(|_| self.lost_events.get().is_none()) {
            let line = event_stream::line(&event);
            let written = match file {
                Some(file) => file.lock().unwrap_or_else(PoisonError::into_inner).write_all(&line),
                None => io::stdout().write_all(&line),
            };
            if let Err(error) = unless_closed(written) {
                self.lost_events.get_or_init(|| Error::io(message!("step-events"), error));
            }
        }
        let is_quiet = self.view.verbosity == Verbosity::Quiet;
        let mut progress = self.progress.lock().unwrap_or_else(PoisonError::into_inner);
        // Messages quote file names and users' text, so all of each is escaped.
        let labelled = |style, label: String, message| {
            format!("{} {}", paint(style, label), visible_lines(words::raw(&message)))
        };
        let line = match event {
            Event::Note { message } if !is_quiet => paint(DIM, visible_lines(words::raw(&message))),
            Event::Warning { message } => labelled(NOTICE.bold(), say!("label-warning"), message),
            Event::Error { message } => labelled(BAD.bold(), say!("label-error"), message),
            Event::StageStarted { cases, .. } if !is_quiet && self.is_watched() => {
                return *progress = Some(Progress::new(cases));
            }
            Event::StageFinished { .. } => return *progress = None,
            event => {
                return progress.iter_mut().next().map_or((), |progress| progress.follow(event));
            }
        };
        match &*progress {
            Some(progress) => progress.around(|| self.aside(&line)),
            None => self.aside(&line),
        }
    }

    /// Whether there is a terminal for a live line, and no events are scrolling past on it.
    fn is_watched(&self) -> bool {
        io::stderr().is_terminal() && !(self.has_lent_stdout() && io::stdout().is_terminal())
    }

    fn has_lent_stdout(&self) -> bool {
        matches!(self.events.get(), Some(None))
    }

    pub fn fail(&self, Error { status, message, unbuilt }: Error) -> Result<(), Error> {
        let shown = unbuilt
            .iter()
            .try_for_each(|(name, build)| self.print(&detail::build(build, name, self.view)));
        self.hear(if status == Status::Interrupted {
            Event::Warning { message }
        } else {
            Event::Error { message }
        });
        shown
    }

    /// Reports how the command ended, and gives its exit code.
    pub fn finish(&self, result: Result<Status, Error>) -> u8 {
        let mut status = *result.as_ref().unwrap_or_else(|error| &error.status);
        for error in result.err().into_iter().chain(self.lost_events.get().cloned()) {
            status = status.max(error.status);
            let _ = self.fail(error);
        }
        self.hear(Event::Finished { exit_code: exit_code(status) });
        exit_code(status)
    }

    /// Text whose colours are dropped where they are not wanted.
    pub fn print(&self, painted: &str) -> Result<(), Error> {
        self.print_unwrapped(
            &self.view.columns.map_or(painted.to_owned(), |columns| wrap(painted, columns)),
        )
    }

    /// For text that may be copied, in which a line break would change the meaning.
    pub fn print_unwrapped(&self, painted: &str) -> Result<(), Error> {
        match anstream::AutoStream::choice(&io::stdout()) {
            _ if self.has_lent_stdout() => {
                anstream::stderr().write_all(painted.as_bytes()).or(Ok(()))
            }
            anstream::ColorChoice::Never => {
                self.write(crate::render::paint::plain(painted).as_bytes())
            }
            _ => self.write(painted.as_bytes()),
        }
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), Error> {
        let mut stdout = io::stdout().lock();
        let written = unless_closed(stdout.write_all(bytes).and_then(|()| stdout.flush()));
        written.map_err(|error| Error::io(message!("step-stdout"), error))
    }

    /// Starts a fresh screen on a terminal.
    pub fn clear(&self) -> Result<(), Error> {
        self.write(if self.view.columns.is_some() && !self.has_lent_stdout() {
            b"\x1B[H\x1B[2J"
        } else {
            b""
        })
    }

    /// A line on stderr.
    pub fn aside(&self, painted: &str) {
        let columns = terminal_size::terminal_size_of(io::stderr())
            .map_or(usize::MAX, |(width, _)| width.0.into());
        let _ = writeln!(anstream::stderr(), "{}", wrap(painted, columns));
    }
}

/// A reader that has seen enough, such as `head`, is no error and changes no exit code.
fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}

pub fn exit_code(status: Status) -> u8 {
    match status {
        Status::Passed => 0,
        Status::Failed => 1,
        Status::BadInput => 2,
        Status::CouldNotJudge => 3,
        Status::Interrupted => 130,
    }
}
