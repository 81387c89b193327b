//! From the programs named on the command line to jobs for the judge.

use std::path::{Path, PathBuf};

use super::Error;
use super::options::Options;
use crate::files::names;
use crate::judge::{Contestant, Job};
use crate::model::{Origin, Problem, Submission};
use crate::{builtin, compile};

pub fn named(paths: &[PathBuf], commands: &[String]) -> Vec<Submission> {
    let paths = paths.iter().map(|path| match path.to_str() {
        Some(text) => {
            Submission { name: names::readable(path), ..Submission::named(text, Path::new("")) }
        }
        None => Submission { name: names::readable(path), origin: Origin::Path(path.clone()) },
    });
    let commands = commands
        .iter()
        .map(|line| Submission { name: line.clone(), origin: Origin::Command(line.clone()) });
    paths.chain(commands).collect()
}

/// A job for each of `given`, or with none for each reference solver. `advice` says how to name
/// a program, for when there is neither.
pub fn jobs<'a>(
    problem: &'a Problem,
    given: &[Submission],
    options: &Options,
    advice: &str,
) -> Result<Vec<Job<'a>>, Error> {
    let submissions = if given.is_empty() { &problem.solvers } else { given };
    if submissions.is_empty() {
        return Err(Error::BadInput(format!("{} has no reference solver; {advice}", problem.id)));
    }
    let job = |submission: &Submission| -> Result<Job, Error> {
        if let Origin::Builtin(name) = &submission.origin {
            builtin::solver(name)?;
        }
        let contestant = Contestant::new(compile::program(submission)?, options.limits(problem));
        Ok(Job { problem, name: submission.name.clone(), contestant })
    };
    submissions.iter().map(job).collect::<Result<_, _>>().map_err(|error| match &problem.manifest {
        Some(manifest) if given.is_empty() => {
            Error::BadInput(format!("{}: in `solvers`, {error}", names::readable(manifest)))
        }
        _ => error,
    })
}
