//! `grader stress`

use std::fmt::Write;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::counterexample::{counterexample, extent, save};
use super::engine::{self, Engine};
use super::options::{Options, parse_program};
use super::prepare::{self, Preparer};
use super::progress::Progress;
use super::{Console, Error, submissions};
use crate::engine::ProblemPrograms;
use crate::engine::judge::Role;
use crate::engine::stress::search::{Found, Stress, Trial};
use crate::model::text::visible;
use crate::model::units::{self, count, parse_duration};
use crate::model::{Format, Invocation, Problem, Status, Submission, Verdict, reason};
use crate::render::paint::{BOLD, GOOD, NOTICE, paint};
use crate::render::words;
use crate::system::files::names;

#[derive(clap::Args)]
#[command(override_usage = "grader stress [OPTIONS] <PROBLEM> <SUBMISSION>\n       \
                            grader stress [OPTIONS] <SUBMISSION> --reference <PROGRAM> --generator <COMMAND>")]
pub struct Args {
    /// A problem's folder or id; with --reference it may be left out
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
    #[arg(long = "for", value_name = "TIME", default_value = "30s", value_parser = parse_duration)]
    search: Duration,
    /// How long to shrink at most
    #[arg(long = "shrink-for", value_name = "TIME", default_value = "30s", value_parser = parse_duration)]
    shrink: Duration,
    /// Keep the failing input and its answer in this folder, as a case
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// A right solution [default: the problem's first solver]
    #[arg(long, value_name = "PROGRAM")]
    reference: Option<PathBuf>,
    /// A program that prints an input, like 'gen.py {seed} {size}'; with no {seed}, the seed is
    /// its last argument; may be repeated [default: the problem's]
    #[arg(long = "generator", value_name = "COMMAND", value_parser = parse_program)]
    generators: Vec<Invocation>,
    /// A program that exits with 0 on a valid input; needed for shrinking [default: the problem's]
    #[arg(long, value_name = "COMMAND", value_parser = parse_program)]
    validator: Option<Invocation>,
    #[command(flatten)]
    options: Options,
}

pub fn stress(args: &Args, console: &Console) -> Result<Status, Error> {
    let (mut problem, submission) = resolve(args, console)?;
    let cancel = super::on_interrupt()?;
    prepare::require_checker(&problem)?;
    Preparer { options: &args.options, cancel: &cancel, console }.time_limit(&mut problem)?;
    if let Some(folder) = &args.save {
        std::fs::create_dir_all(folder).map_err(|error| {
            Error::BadInput(format!(
                "--save: cannot make the folder {}: {}",
                names::readable(folder),
                reason(&error)
            ))
        })?;
    }
    let mut entries = submissions::entries(&problem, &[submission], Role::Submission, "")?;
    entries.extend(submissions::entries(
        &problem,
        &[],
        Role::Solver,
        "give a right solution with --reference",
    )?);
    entries.extend(submissions::tools(&problem)?);
    args.options.check_sanitize(&entries)?;
    let engine = Engine::new(&entries, &args.options, &cancel, console)?;
    let jobs = engine.build(&entries, args.options.sanitize, console);
    if let Some(status) = engine::report_unbuilt(&jobs[1..], engine.judge.cancel(), console)? {
        return Ok(status.max(Status::CouldNotJudge));
    }
    if let Some(status) = engine::report_unbuilt(&jobs[..1], engine.judge.cancel(), console)? {
        return Ok(status);
    }

    let (programs, generators) =
        (ProblemPrograms::new(&problem, &jobs), problem.generators.iter().collect());
    let stress = Stress {
        judge: &engine.judge,
        programs: &programs,
        submission: &jobs[0],
        generators,
        tries: 0.into(),
        too_hard: 0.into(),
        first_inputs: Default::default(),
    };
    let (first, start) = (args.seed.unwrap_or_else(random_seed), Instant::now());
    let progress = Progress::spinner(console);
    let tried = || count(stress.tries.load(Relaxed), "input");
    let found = progress.while_showing(
        || format!("{} tried in {} s", tried(), start.elapsed().as_secs()),
        || stress.search(first, args.search),
    )?;
    let searched = format!("{} in {}", tried(), units::time(start.elapsed()));
    let interrupted = || engine.judge.cancel().is_set().then_some(Status::Interrupted);

    let warnings = stress.warnings();
    let progress = if warnings.is_empty() {
        progress
    } else {
        drop(progress);
        warnings.iter().for_each(|warning| console.warn(warning));
        Progress::spinner(console)
    };
    if found.is_none() && stress.tries.load(Relaxed) == 0 && interrupted().is_none() {
        return Err(Error::Unavailable("the reference solved no input within the limits".into()));
    }
    let Some(Found { seed, recipe, trial }) = found else {
        drop(progress);
        let mark =
            interrupted().map_or(paint(GOOD, '✓'), |_| paint(NOTICE.bold(), "interrupted:"));
        let rate = units::grouped(
            (stress.tries.load(Relaxed) as f64 / start.elapsed().as_secs_f64()) as u64,
        );
        console.print(&format!(
            "{mark} no failure on {searched} ({rate} a second), from seed {first}\n"
        ))?;
        return Ok(interrupted().unwrap_or(Status::Passed));
    };
    let find = match trial {
        Trial::Failed(find) if find.record.verdict != Verdict::JudgeError => *find,
        Trial::Failed(find) => {
            return Err(Error::Unavailable(words::line_or_blank(&find.record.message)));
        }
        Trial::Unusable(why) => {
            return Err(Error::Unavailable(format!("{why}\n  that was with `{recipe}`")));
        }
        Trial::Passed | Trial::TooHard => {
            unreachable!("a search ends only on an input that does not pass")
        }
    };
    let before = extent(&find.input);
    progress.working_on(|| format!("{} on {before}; shrinking", find.record.verdict));
    let (find, finished) = stress.shrink(find, args.shrink, &|find| {
        progress
            .working_on(|| format!("{}; shrunk to {}", find.record.verdict, extent(&find.input)));
    });
    drop(progress);

    let mut text = counterexample(&find, &problem, console);
    let _ = writeln!(text, "\nfound after {searched}, by {}", visible(recipe.to_string()));
    let after = extent(&find.input);
    let _ = match (problem.validators.first(), finished) {
        (None, _) => writeln!(
            text,
            "this is the smallest failing input that was generated: with no validator it cannot be shrunk"
        ),
        (_, true) if after == before => writeln!(text, "no smaller input was found"),
        (_, true) => writeln!(text, "shrunk from {before} to {after}"),
        (_, false) => writeln!(
            text,
            "shrunk from {before} to {after} before it was stopped; see --shrink-for"
        ),
    };
    let _ = writeln!(text, "repeat with: {}", paint(BOLD, repeat_command(seed)));
    let saved = args.save.as_ref().map(|folder| save(folder, seed, &find)).transpose();
    if let Ok(Some(path)) = &saved {
        let _ = writeln!(text, "saved as {}, with its answer", visible(names::readable(path)));
    }
    console.print_unwrapped(&text)?;
    saved.map_err(|error| Error::Io("save the case".into(), error))?;
    Ok(interrupted().unwrap_or(Status::Failed))
}

/// The problem as the flags amend it, with only its first solver and its seeded generators.
fn resolve(args: &Args, console: &Console) -> Result<(Problem, Submission), Error> {
    let (folder, path) = match (&args.problem, &args.submission, &args.command) {
        (Some(problem), Some(submission), None) => (Some(problem), Some(submission)),
        (Some(submission), None, None) if args.reference.is_some() => (None, Some(submission)),
        (problem, None, Some(_)) => (problem.as_ref(), None),
        _ => return Err(Error::BadInput(
            "name a problem and one submission, or a submission with --reference and --generator"
                .into(),
        )),
    };
    let language = args.options.language.as_deref();
    let submission =
        submissions::named(path.cloned().as_slice(), args.command.as_slice(), language).remove(0);
    let mut problem = args.options.load_one(folder.map(PathBuf::as_path), console)?;

    if let Some(reference) = &args.reference {
        problem.solvers = submissions::named(std::slice::from_ref(reference), &[], None);
    }
    submissions::keep_usable_solvers(&mut problem)?;
    problem.solvers.truncate(1);
    if let Some(validator) = &args.validator {
        problem.validators = vec![validator.clone()];
    }
    if !args.generators.is_empty() {
        problem.generators = args.generators.clone();
        for generator in problem.generators.iter_mut().filter(|generator| !generator.uses("{seed}"))
        {
            match generator.program.path() {
                Some(_) => generator.arguments.push("{seed}".into()),
                // First, so that the user's own options win.
                None => drop(
                    generator
                        .arguments
                        .splice(..0, ["--seed={seed}".into(), "--size={size}".into()]),
                ),
            }
        }
    }
    problem.generators.retain(|generator| generator.uses("{seed}"));
    // A recipe that fixes its size makes one family of cases; those that do not can reach them all.
    if problem.generators.iter().any(|generator| generator.uses("{size}")) {
        problem
            .generators
            .retain(|generator| generator.uses("{size}") || generator.program.path().is_some());
    }
    if problem.generators.is_empty() {
        return Err(Error::BadInput(match problem.format {
            Format::Own => "there is no generator; add a [[generate]] recipe with {seed} to problem.toml, or give --generator".into(),
            _ => format!("{} has no generator that takes a seed; give one with --generator", problem.id),
        }));
    }
    Ok((problem, submission))
}

fn random_seed() -> u32 {
    use std::hash::{BuildHasher, RandomState};
    (RandomState::new().hash_one(0) % 1_000_000) as u32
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
    visible(shell_words::join(words))
}
