//! The terminal: results on stdout, and everything else on stderr.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use super::Error;
use crate::model::text::visible_lines;
use crate::render::paint::{BAD, NOTICE, paint, wrap};
use crate::render::terminal::{Verbosity, View};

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
}

pub struct Console {
    pub view: View,
}

impl Console {
    pub fn new(flags: &Flags) -> Self {
        match flags.color {
            clap::ColorChoice::Auto => anstream::ColorChoice::Auto,
            clap::ColorChoice::Always => anstream::ColorChoice::Always,
            clap::ColorChoice::Never => anstream::ColorChoice::Never,
        }
        .write_global();
        let verbosity = match (flags.quiet, flags.verbose) {
            (true, _) => Verbosity::Quiet,
            (_, true) => Verbosity::Verbose,
            _ => Verbosity::Normal,
        };
        let columns =
            terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
        Self { view: View { verbosity, columns } }
    }

    pub fn shows_progress(&self) -> bool {
        self.view.verbosity > Verbosity::Quiet && io::stderr().is_terminal()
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
            anstream::ColorChoice::Never => {
                self.write(crate::render::paint::plain(painted).as_bytes())
            }
            _ => self.write(painted.as_bytes()),
        }
    }

    /// A reader that has seen enough, such as `head`, is no error and changes no exit code.
    pub fn write(&self, bytes: &[u8]) -> Result<(), Error> {
        let mut stdout = io::stdout().lock();
        match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::Io("write to stdout".into(), error))
            }
            _ => Ok(()),
        }
    }

    /// Starts a fresh screen on a terminal.
    pub fn clear(&self) -> Result<(), Error> {
        self.write(if self.view.columns.is_some() { b"\x1B[H\x1B[2J" } else { b"" })
    }

    /// Messages quote file names and users' text, so all of each is escaped.
    pub fn warn(&self, message: impl Display) {
        self.aside(&format!(
            "{} {}",
            paint(NOTICE.bold(), "warning:"),
            visible_lines(message.to_string())
        ));
    }

    pub fn error(&self, message: impl Display) {
        self.aside(&format!(
            "{} {}",
            paint(BAD.bold(), "error:"),
            visible_lines(message.to_string())
        ));
    }

    /// A line on stderr.
    pub fn aside(&self, painted: &str) {
        let columns = terminal_size::terminal_size_of(io::stderr())
            .map_or(usize::MAX, |(width, _)| width.0.into());
        let _ = writeln!(anstream::stderr(), "{}", wrap(painted, columns));
    }
}
