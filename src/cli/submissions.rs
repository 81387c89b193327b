//! From the programs named on the command line to entries for the judge.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Error;
use crate::engine::build;
use crate::engine::judge::{Planned, Role};
use crate::engine::languages::language::Languages;
use crate::engine::sources::plan::{Context, Plan};
use crate::formats::problem;
use crate::ladders;
use crate::model::{Format, LanguageTables, Message, Origin, Problem, Submission};
use crate::system::files::names;
use crate::system::folders;

pub fn named(paths: &[PathBuf], commands: &[String], language: Option<&str>) -> Vec<Submission> {
    let paths = paths.iter().map(|path| {
        let origin = path.to_str().map_or(Origin::Path(path.clone()), |text| {
            Submission::named(text, Path::new("")).origin
        });
        Submission {
            language: language.map(str::to_owned),
            ..Submission::new(names::readable(path), origin)
        }
    });
    paths
        .chain(commands.iter().map(|line| Submission::new(line, Origin::Command(line.clone()))))
        .collect()
}

/// The built-in languages, under the format's settings, the user's and the problem's in turn.
pub fn languages(problem: &Problem) -> Result<Languages, Error> {
    let own = folders::languages_file()
        .map_or(Ok(LanguageTables::new()), |path| problem::load_languages(&path))?;
    let mut languages =
        Languages::new(&[&problem.format_languages, &own, &problem.languages], problem.profile)?;
    if let Some(name) = &problem.preferred_language {
        languages.prefer(name, &[&own, &problem.languages]);
    }
    Ok(languages)
}

fn plan(
    problem: &Problem,
    submission: &Submission,
    role: Role,
    languages: &Languages,
) -> Result<Plan, Message> {
    build::plan(
        submission,
        Context { languages, build_rules: &problem.build_rules, is_tool: role == Role::Tool },
    )
}

/// Plans for the interactor and the checkers.
pub fn checkers(problem: &Problem, languages: &Languages) -> Result<Arc<[Plan]>, Error> {
    let plans = problem.checking.programs().map(|checker| match checker.program.origin {
        Origin::Path(_) => Ok(plan(problem, &checker.program, Role::Tool, languages)
            .map_err(|fault| fault.at(&checker.program.name))?),
        _ => Err(Error::BadInput(format!(
            "{}: there are no built-in ones; name a program",
            checker.program.name
        ))),
    });
    plans.collect::<Result<_, _>>().map_err(|error| in_manifest(problem, "checker", &error))
}

/// Why one of a package's own programs cannot be built on this machine, if it cannot.
pub fn obstacle(
    problem: &Problem,
    submission: &Submission,
    role: Role,
    languages: &Languages,
) -> Option<String> {
    match plan(problem, submission, role, languages) {
        _ if problem.format == Format::Own => None,
        Err(error) => Some(error.into()),
        Ok(plan) => {
            plan.missing_tool().map(|tool| format!("needs `{tool}`, which is not installed"))
        }
    }
}

/// Drops the solvers that cannot be built on this machine, unless that leaves none.
pub fn keep_usable_solvers(problem: &mut Problem) -> Result<(), Error> {
    let languages = languages(problem)?;
    let usable: Vec<_> = problem
        .solvers
        .iter()
        .filter(|solver| obstacle(problem, solver, Role::Solver, &languages).is_none())
        .cloned()
        .collect();
    if !usable.is_empty() {
        problem.solvers = usable;
    }
    Ok(())
}

fn entry<'a>(
    problem: &'a Problem,
    submission: &Submission,
    role: Role,
    languages: &Languages,
    checkers: Arc<[Plan]>,
) -> Result<Planned<'a>, Error> {
    let is_furnished = problem.files != Default::default()
        || problem.cases.iter().any(|case| !case.rules.files.is_empty());
    match &submission.origin {
        Origin::Builtin(name) => drop(ladders::solver(name)?),
        Origin::Command(_) if is_furnished => {
            let fault = "--cmd runs in your own folder, where cases would overwrite each other's files; \
                         with named input and output files, name the source file or executable";
            return Err(Error::BadInput(fault.into()));
        }
        _ => {}
    }
    Ok(Planned {
        problem,
        submission: submission.clone(),
        role,
        plan: plan(problem, submission, role, languages)
            .map_err(|fault| fault.at(&submission.name))?,
        checkers,
    })
}

/// An entry for each of `given`, or with none for each reference solver. `advice` says how to
/// name a program, for when there is neither.
pub fn entries<'a>(
    problem: &'a Problem,
    given: &[Submission],
    role: Role,
    advice: &str,
) -> Result<Vec<Planned<'a>>, Error> {
    let submissions = if given.is_empty() { &problem.solvers } else { given };
    if submissions.is_empty() {
        return Err(Error::BadInput(format!("{} has no reference solver; {advice}", problem.id)));
    }
    let languages = languages(problem)?;
    let checkers = checkers(problem, &languages)?;
    let entries = submissions
        .iter()
        .map(|submission| entry(problem, submission, role, &languages, checkers.clone()));
    entries.collect::<Result<_, _>>().map_err(|error| {
        if given.is_empty() { in_manifest(problem, "solver", &error) } else { error }
    })
}

/// The validator and the generators that are programs. The built-in ones are only checked.
pub fn tools(problem: &Problem) -> Result<Vec<Planned<'_>>, Error> {
    let languages = languages(problem)?;
    let mut entries: Vec<Planned> = Vec::new();
    let validator = problem.validators.iter().map(|tool| ("validator", tool));
    for (kind, tool) in validator.chain(problem.generators.iter().map(|tool| ("generator", tool))) {
        let mut add = || match &tool.program.origin {
            Origin::Builtin(name) => {
                let request = ladders::family(name)
                    .and_then(|family| family.request(&tool.filled(1, 1).arguments));
                request.map(drop).map_err(Error::from)
            }
            _ if entries.iter().any(|entry| entry.submission == tool.program) => Ok(()),
            _ => entry(problem, &tool.program, Role::Tool, &languages, Arc::default())
                .map(|entry| entries.push(entry)),
        };
        add().map_err(|error| in_manifest(problem, kind, &error))?;
    }
    Ok(entries)
}

fn in_manifest(problem: &Problem, kind: &str, error: &Error) -> Error {
    let place = problem.manifest.as_ref().map(|path| format!("{}: ", names::readable(path)));
    Error::BadInput(format!("{}a {kind}: {error}", place.unwrap_or_default()))
}
