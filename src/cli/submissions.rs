//! From the programs named on the command line to entries for the judge.

use std::path::{Path, PathBuf};

use super::{Error, folders};
use crate::compile::{self, Languages};
use crate::files::names;
use crate::judge::{Entry, Role};
use crate::model::{LanguageTables, Origin, Problem, Submission};
use crate::{builtin, problem};

pub fn named(paths: &[PathBuf], commands: &[String], language: Option<&str>) -> Vec<Submission> {
    let paths = paths.iter().map(|path| {
        let origin = path.to_str().map_or(Origin::Path(path.clone()), |text| {
            Submission::named(text, Path::new("")).origin
        });
        Submission { name: names::readable(path), origin, language: language.map(str::to_owned) }
    });
    paths
        .chain(commands.iter().map(|line| Submission::new(line, Origin::Command(line.clone()))))
        .collect()
}

/// The built-in languages under the user's settings, and those under the problem's.
pub fn languages(problem: &Problem) -> Result<Languages, Error> {
    let own = folders::languages_file()
        .map_or(Ok(LanguageTables::new()), |path| problem::load_languages(&path))?;
    Ok(Languages::new(&[&own, &problem.languages], problem.profile)?)
}

fn entry<'a>(
    problem: &'a Problem,
    submission: &Submission,
    role: Role,
    languages: &Languages,
) -> Result<Entry<'a>, Error> {
    match &submission.origin {
        Origin::Builtin(name) => drop(builtin::solver(name)?),
        Origin::Command(_) if problem.files != Default::default() => {
            let fault = "--cmd runs in your own folder, where cases would overwrite each other's files; \
                         with named input and output files, name the source file or executable";
            return Err(Error::BadInput(fault.into()));
        }
        _ => {}
    }
    Ok(Entry {
        problem,
        submission: submission.clone(),
        role,
        plan: compile::plan(submission, languages)?,
    })
}

/// An entry for each of `given`, or with none for each reference solver. `advice` says how to
/// name a program, for when there is neither.
pub fn entries<'a>(
    problem: &'a Problem,
    given: &[Submission],
    role: Role,
    advice: &str,
) -> Result<Vec<Entry<'a>>, Error> {
    let submissions = if given.is_empty() { &problem.solvers } else { given };
    if submissions.is_empty() {
        return Err(Error::BadInput(format!("{} has no reference solver; {advice}", problem.id)));
    }
    let languages = languages(problem)?;
    let entries = submissions.iter().map(|submission| entry(problem, submission, role, &languages));
    entries.collect::<Result<_, _>>().map_err(|error| {
        if given.is_empty() { in_manifest(problem, "solver", &error) } else { error }
    })
}

/// The validator and the generators that are programs. The built-in ones are only checked.
pub fn tools(problem: &Problem) -> Result<Vec<Entry<'_>>, Error> {
    let languages = languages(problem)?;
    let mut entries: Vec<Entry> = Vec::new();
    let validator = problem.validator.iter().map(|tool| ("validator", tool));
    for (kind, tool) in validator.chain(problem.generators.iter().map(|tool| ("generator", tool))) {
        let mut add = || match &tool.program.origin {
            Origin::Builtin(name) => {
                let request = builtin::family(name)
                    .and_then(|family| family.request(&tool.filled(1, 1).arguments));
                request.map(drop).map_err(Error::BadInput)
            }
            _ if entries.iter().any(|entry| entry.submission == tool.program) => Ok(()),
            _ => entry(problem, &tool.program, Role::Tool, &languages)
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
