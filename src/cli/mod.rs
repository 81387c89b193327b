//! Flags to settings, the terminal, and exit codes. One file per command.

mod checklist;
mod class;
mod console;
mod counterexample;
mod describe;
mod doctor;
mod engine;
mod explain;
mod findings;
mod list;
mod new;
mod options;
mod prepare;
mod progress;
mod regen;
mod reports;
mod run;
mod solve;
mod stress;
mod submissions;
mod verify;
mod watch;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::model::{Message, Status, reason};
use crate::system::process;
use console::Console;

/// A batch judge: runs solutions on every case in parallel, under limits, and shows what failed
#[derive(Parser)]
#[command(name = "grader", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    console: console::Flags,
}

const AFTER_HELP: &str = "\
Examples:
  grader run boj15684 solution.cpp         a solution to a bundled problem
  grader run cases/ a.py --watch           any folder of .in and .out files, again on each save
  grader stress boj15684 solution.cpp      the smallest input that it gets wrong

Exit codes: 0 all passed, 1 something failed, 2 bad usage or input, 3 could not judge,
130 interrupted.";

#[derive(Subcommand)]
enum Command {
    /// Judge submissions, or with none the problem's reference solvers
    Run(run::Args),
    /// Find an input that a submission fails on, and shrink it
    Stress(stress::Args),
    /// Draw a ladder case and its answer
    Explain(explain::Args),
    /// Grade a class, from an LMS download to a gradebook and feedback
    Class(class::Args),
    /// Write a class's reports again from its log, or merge its shards
    Report(class::report::Args),
    /// Make a new problem's folder
    New(new::Args),
    /// Make generated inputs and expected outputs
    Regen(regen::Args),
    /// Check a problem's data, validator and labelled solutions
    Verify(verify::Args),
    /// Run a built-in solver from stdin to stdout
    Solve(solve::Args),
    /// Show the bundled problems and the built-in solvers
    List,
    /// Check the sandbox and the toolchains, and say how to fix what is missing
    Doctor,
    /// Print a shell's completion script
    Completions(describe::CompletionsArgs),
    /// Print the man page
    Man(describe::ManArgs),
    /// Print the JSON schema of problem.toml, for an editor
    Schema,
    #[command(hide = true)]
    SlurmTask(class::on_slurm::TaskArgs),
}

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error("{0}")]
    BadInput(String),
    #[error("{0}")]
    Unavailable(String),
    #[error("{}", crate::model::Error::from(.0.clone()).message)]
    Problem(crate::formats::problem::Error),
    #[error("{}", .0.message)]
    Other(crate::model::Error),
    #[error("could not {0}: {reason}", reason = reason(.1))]
    Io(String, std::io::Error),
}

impl Error {
    fn status(&self) -> Status {
        match self {
            Self::Other(error) => error.status,
            Self::Unavailable(_) | Self::Io(..) => Status::CouldNotJudge,
            _ => Status::BadInput,
        }
    }
}

impl<T: Into<crate::model::Error>> From<T> for Error {
    fn from(error: T) -> Self {
        Self::Other(error.into())
    }
}

fn exit_code(status: Status) -> u8 {
    match status {
        Status::Passed => 0,
        Status::Failed => 1,
        Status::BadInput => 2,
        Status::CouldNotJudge => 3,
        Status::Interrupted => 130,
    }
}

/// From here on, Ctrl-C cancels the judge in place of ending the process.
fn on_interrupt() -> Result<process::Cancel, Error> {
    process::Cancel::on_interrupt(exit_code(Status::Interrupted))
        .map_err(|error| Error::Io("prepare for Ctrl-C".into(), error))
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let console = Console::new(&cli.console);
    process::signals::prepare_judge();
    process::allow_open_files();
    let result = match cli.command {
        Command::Run(args) => run::run(&args, &console),
        Command::Regen(args) => regen::regen(&args, &console),
        Command::Stress(args) => stress::stress(&args, &console),
        Command::Explain(args) => explain::explain(&args, &console),
        Command::New(args) => new::new(&args, &console),
        Command::Verify(args) => verify::verify(&args, &console),
        Command::Class(args) => class::class(&args, &console),
        Command::Report(args) => class::report::report(&args, &console),
        Command::SlurmTask(args) => class::on_slurm::task(&args, &console),
        Command::Solve(args) => solve::solve(&args, &console),
        Command::List => list::list(&console),
        Command::Doctor => doctor::doctor(&console),
        Command::Completions(args) => describe::completions(&args, &console),
        Command::Man(args) => describe::man(&args, &console),
        Command::Schema => describe::schema(&console),
    };
    let status = result.unwrap_or_else(|error| {
        console.error(&error);
        error.status()
    });
    ExitCode::from(exit_code(status))
}

impl std::error::Error for Message {}

impl From<Message> for String {
    fn from(message: Message) -> Self {
        message.to_string()
    }
}
