//! Turns flags into a request, events into output, and a result into an exit code. Each command
//! has a file.

pub mod class;
mod console;
mod describe;
mod description;
mod doctor;
mod explain;
mod list;
mod new;
pub mod options;
mod outputs;
pub mod progress;
mod regen;
mod report;
mod run;
mod similar;
mod solve;
mod stress;
mod verify;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{CommandFactory, Parser, Subcommand};

use crate::model::BUILT_IN;
use crate::render::words;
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
  grader stress cases/ a.py --reference b.py   the same, from two examples and a brute force

Exit codes: 0 all passed, 1 something failed, 2 bad usage or input, 3 could not judge,
130 interrupted.";

#[derive(Subcommand)]
// Only the flags of the command that is given are set up, which makes a short run start sooner.
#[command(defer = true)]
enum Command {
    /// Judge submissions, or with none the problem's reference solvers
    Run(run::Args),
    /// Find an input that a submission fails on, and shrink it
    Stress(stress::Args),
    /// Guess a description of the input from examples
    Guess(description::GuessArgs),
    /// Print a random input that a description allows
    Generate(description::GenerateArgs),
    /// Check inputs against a description
    Validate(description::ValidateArgs),
    /// Draw a ladder case and its answer
    Explain(explain::Args),
    /// Grade a class, from an LMS download to a gradebook and feedback
    Class(class::Args),
    /// Write a class's reports again from its log, or merge its shards
    Report(report::Args),
    /// Find the submissions whose sources are most alike
    Similar(similar::Args),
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
    SlurmTask { folder: PathBuf },
}

pub fn main() -> ExitCode {
    read_ahead();
    let cli = Cli::parse();
    let console = Arc::new(Console::new(&cli.console));
    process::prepare_judge();
    let result = match cli.command {
        Command::Run(args) => run::run(&args, &console),
        Command::Regen(args) => regen::regen(&args, &console),
        Command::Stress(args) => stress::stress(&args, &console),
        Command::Guess(args) => description::guess(&args, &console),
        Command::Generate(args) => description::generate(&args, &console),
        Command::Validate(args) => description::validate(&args, &console),
        Command::Explain(args) => explain::explain(&args, &console),
        Command::New(args) => new::new(&args, &console),
        Command::Verify(args) => verify::verify(&args, &console),
        Command::Class(args) => class::class(&args, &console),
        Command::Report(args) => report::report(args, &console),
        Command::Similar(args) => similar::similar(args, &console),
        Command::SlurmTask { folder } => class::slurm_task(&folder, &console),
        Command::Solve(args) => solve::solve(&args, &console),
        Command::List => list::list(&console),
        Command::Doctor => doctor::doctor(&console),
        Command::Completions(args) => describe::completions(&args, Cli::command(), &console),
        Command::Man(args) => describe::man(&args, Cli::command(), &console),
        Command::Schema => describe::schema(&console),
    };
    ExitCode::from(console.finish(result))
}

/// The built-in languages and the catalogue take a millisecond to read, which a short run should
/// not wait for. `solve` needs neither, and its time is measured.
fn read_ahead() {
    if std::env::args_os().nth(1).is_some_and(|command| command != "solve") {
        let _ = std::thread::Builder::new().spawn(|| {
            std::sync::LazyLock::force(&BUILT_IN);
            words::read_catalogue();
        });
    }
}
