//! `grader stress`

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::Console;
use super::options::{Options, Spec, parse_program, worded};
use super::outputs::Events;
use crate::engine::planning;
use crate::engine::stress::{self, StressRequest};
use crate::model::command_line;
use crate::model::units::parse_duration;
use crate::model::{Error, Invocation, Message, Status};
use crate::render::{Destinations, Verbosity, counterexample};
use crate::system::{atomic, names};

#[derive(clap::Args)]
#[command(override_usage = "grader stress [OPTIONS] [PROBLEM] <SUBMISSION>\n       \
                            grader stress [OPTIONS] <SUBMISSION> --reference <PROGRAM>")]
pub struct Args {
    /// A problem's folder or id, or a folder of examples [default: the submission's folder, unless a generator or a description is given]
    problem: Option<PathBuf>,
    /// What to test: a source file, a folder of sources or an executable
    submission: Option<PathBuf>,
    /// Test a command in place of a submission, uncontained
    #[arg(long = "cmd", value_name = "COMMAND")]
    command: Option<String>,
    /// The first seed to try [default: a random one]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..1 << 31))]
    seed: Option<u32>,
    /// How long to search
    #[arg(long = "for", value_name = "TIME", default_value = "30s", value_parser = worded(parse_duration))]
    search: Duration,
    /// How long to shrink at most
    #[arg(long = "shrink-for", value_name = "TIME", default_value = "30s", value_parser = worded(parse_duration))]
    shrink: Duration,
    /// Look for the input on which it is slowest, in place of one that it gets wrong
    #[arg(long)]
    slowest: bool,
    /// Keep the failing input and its answer in this folder, as a case
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// A right solution, which may be slow; with none, only crashes are found [default: the
    /// problem's first solver]
    #[arg(long, value_name = "PROGRAM")]
    reference: Option<PathBuf>,
    /// A program that prints an input, like 'gen.py {seed} {size}'; with no {seed}, the seed is
    /// its last argument; may be repeated [default: the problem's]
    #[arg(long = "generator", value_name = "COMMAND", value_parser = worded(parse_program))]
    generators: Vec<Invocation>,
    /// A program that exits with 0 on a valid input [default: the problem's]
    #[arg(long, value_name = "COMMAND", value_parser = worded(parse_program))]
    validator: Option<Invocation>,
    #[command(flatten)]
    spec: Spec,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    events: Events,
}

pub fn stress(args: &Args, console: &Arc<Console>) -> Result<Status, Error> {
    args.events.start("stress", &Destinations::default(), None, console)?;
    let mut request = request(args)?;
    request.settings.keeps_stderr = console.view.verbosity == Verbosity::Verbose;
    if args.slowest {
        let found = stress::slowest(&request, &console.session()?)?;
        return console
            .print_unwrapped(&counterexample::slowest(&found))
            .map(|()| Status::of(found.record.verdict));
    }
    let search = stress::stress(&request, &console.session()?)?;
    let text = counterexample::render(&search, request.seed, repeat_command, console.view);
    console.print_unwrapped(&text)?;
    search.counterexample.map(|found| found.saved).transpose().map(|_| search.status)
}

fn request(args: &Args) -> Result<StressRequest, Message> {
    let settings = args.spec.settings(&args.options);
    let makes_inputs = !args.generators.is_empty() || settings.spec.is_some();
    let (problem, path) = match (args.problem.as_deref(), &args.submission, &args.command) {
        (Some(problem), Some(submission), None) => (Some(problem), Some(&**submission)),
        (Some(submission), None, None) if makes_inputs => (None, Some(submission)),
        // The examples are beside the source.
        (Some(source), None, None) if args.reference.is_some() && source.is_file() => {
            (Some(atomic::folder_of(source)), Some(source))
        }
        (problem, None, Some(_)) => (problem, None),
        _ => return Err(message!("stress-usage")),
    };

    let mut named = planning::named(
        path.map(Path::to_owned).as_slice(),
        args.command.as_slice(),
        settings.language.as_deref(),
    );
    Ok(StressRequest {
        problem: problem.map(Path::to_owned),
        submission: named.remove(0),
        reference: planning::named(args.reference.as_slice(), &[], None).pop(),
        generators: args.generators.clone(),
        validator: args.validator.clone(),
        seed: args.seed.unwrap_or_else(random_seed),
        search_time: args.search,
        shrink_time: args.shrink,
        save: args.save.clone(),
        settings,
    })
}

pub fn random_seed() -> u32 {
    use std::hash::{BuildHasher, RandomState};
    // For a description, these are the seeds of the smallest inputs.
    (RandomState::new().hash_one(0) % 1_000_000 / 48 * 48) as u32
}

/// This command line, with `seed` in place of any other.
fn repeat_command(seed: u32) -> String {
    let mut words: Vec<_> = std::env::args_os().map(names::readable).collect();
    if let Some(at) = words.iter().position(|word| word == "--seed" || word.starts_with("--seed="))
    {
        words.drain(at..at + if words[at] == "--seed" { 2 } else { 1 });
    }
    let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
    words.splice(end..end, ["--seed".to_owned(), seed.to_string()]);
    command_line::join(words)
}
