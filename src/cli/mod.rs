//! Turns flags into a request, events into output, and a result into an exit code. Each command
//! has a file.

mod add;
mod asking;
pub mod class;
mod console;
mod describe;
mod description;
mod doctor;
mod explain;
mod export;
mod harden;
mod help;
mod help_pages;
mod list;
mod listen;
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
mod try_once;
mod usage_error;
mod verify;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{CommandFactory, Parser, Subcommand};

use crate::model::BUILT_IN;
use crate::render::locale::Locale;
use crate::render::words;
use crate::system::process;
use console::Console;

/// Checks programs as an online judge does, and shows which cases fail and why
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
  grader add                            save an example from the problem's page
  grader run                            judge the solution in this folder
  grader run cases/ a.py --watch        judge a.py again on each save
  grader run boj15684 a.cpp             judge it on a bundled problem
  grader stress a.py --reference b.py   find a small input that a.py gets wrong

Exit codes: 0 all passed, 1 something failed, 2 bad usage or input,
3 could not judge, 130 interrupted.";

#[derive(Subcommand)]
// Only the flags of the command that is given are set up, which makes a short run start sooner.
#[command(defer = true)]
enum Command {
    /// Judge solutions on a problem's cases
    Run(run::Args),
    /// Find an input that a submission fails on, and shrink it
    Stress(stress::Args),
    /// Run a program once on typed or piped input, and show its output
    Try(try_once::Args),
    /// Save a pasted or piped example as the next case
    Add(add::Args),
    /// Receive problems from your browser (Competitive Companion)
    Listen(listen::Args),
    /// Guess a description of the input from examples
    Guess(description::GuessArgs),
    /// Print a random input that a description allows
    Generate(description::GenerateArgs),
    /// Check inputs against a description
    Validate(description::ValidateArgs),
    /// Draw a ladder case and its answer
    Explain(explain::Args),
    /// Grade a class, from the download to grades and feedback
    Class(class::Args),
    /// Write a class's reports again from its log, or merge its shards
    Report(report::Args),
    /// Find the submissions whose sources are most alike
    Similar(similar::Args),
    /// Make a new problem's folder, or tasks for VS Code
    New(new::Args),
    /// Make generated inputs and expected outputs
    Regen(regen::Args),
    /// Check a problem's data, validator and labelled solutions
    Verify(verify::Args),
    /// Plant mistakes in a right solution, to see what the cases miss
    Harden(harden::Args),
    /// Write a problem as a package for Kattis or DOMjudge
    Export(export::Args),
    /// Run a built-in solver from stdin to stdout
    Solve(solve::Args),
    /// Show the bundled problems and the built-in solvers
    List,
    /// Check the sandbox and the compilers, and say what to fix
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
    help::choose_locale();
    read_ahead();
    let cli = Cli::try_parse().unwrap_or_else(|error| usage_error::exit(&error, Cli::command));
    let console = Arc::new(Console::new(&cli.console));
    process::prepare_judge();
    let result = match cli.command {
        Command::Run(args) => run::run(&args, &console),
        Command::Regen(args) => regen::regen(&args, &console),
        Command::Stress(args) => stress::stress(&args, &console),
        Command::Try(args) => try_once::try_once(&args, &console),
        Command::Add(args) => add::add(&args, &console),
        Command::Listen(args) => listen::listen(args, &console),
        Command::Guess(args) => description::guess(&args, &console),
        Command::Generate(args) => description::generate(&args, &console),
        Command::Validate(args) => description::validate(&args, &console),
        Command::Explain(args) => explain::explain(&args, &console),
        Command::New(args) => new::new(&args, &console),
        Command::Verify(args) => verify::verify(&args, &console),
        Command::Harden(args) => harden::harden(args, &console),
        Command::Export(args) => export::export(args, &console),
        Command::Class(args) => class::class(&args, &console),
        Command::Report(args) => report::report(args, &console),
        Command::Similar(args) => similar::similar(args, &console),
        Command::SlurmTask { folder } => class::slurm_task(&folder, &console),
        Command::Solve(args) => solve::solve(&args, &console),
        Command::List => list::list(&console),
        Command::Doctor => doctor::doctor(&console),
        Command::Completions(args) => describe::completions(&args, Cli::command(), &console),
        Command::Man(args) => {
            let whole = help::translated(Cli::command(), Locale::current());
            describe::man(
                &args,
                whole.mut_subcommands(|it| help_pages::arranged(it, false)),
                &console,
            )
        }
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

#[test]
fn each_other_catalogue_has_all_the_help() {
    for locale in Locale::all().iter().filter(|locale| !locale.is_english()) {
        let mut english = Cli::command();
        english.build();
        let marked =
            |code: &str, value: &str| help::entry(locale, code, value).map(|_| "✓".to_owned());
        let mut open = vec![help::in_words(english, &marked)];
        while let Some(command) = open.pop() {
            let flags = command.get_arguments().flat_map(|it| {
                [it.get_help().map(ToString::to_string), it.get_help_heading().map(str::to_owned)]
            });
            let own = [command.get_about(), command.get_after_help()]
                .map(|it| it.map(ToString::to_string));
            for text in flags.chain(own).flatten() {
                assert!(text.starts_with('✓'), "{}, {}: {text}", locale.name, command.get_name());
            }
            open.extend(command.get_subcommands().filter(|it| !it.is_hide_set()).cloned());
        }
    }
}

#[test]
fn a_flag_takes_the_same_kind_of_value_in_every_command() {
    let (mut whole, mut seen) = (Cli::command(), std::collections::HashMap::new());
    whole.build();
    for flag in whole.get_subcommands().flat_map(clap::Command::get_arguments) {
        let kind = (flag.get_short(), flag.get_value_names());
        let first = flag.get_long().map(|long| *seen.entry(long).or_insert(kind));
        assert_eq!(first.unwrap_or(kind), kind, "{flag}");
    }
}
