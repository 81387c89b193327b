//! The cases that a recipe made, and that no recipe makes now.

use std::path::Path;

use crate::engine::judge::data;
use crate::engine::{Prepared, Session, Settings, load};
use crate::formats::generated_lock::{self, GeneratedLock};
use crate::model::{Case, Error, Location};
use crate::system::names;

pub struct Leftover {
    pub problem: String,
    pub case: String,
    /// A person has changed its input or given it further files, so it is never removed.
    pub is_edited: bool,
}

fn lock_of(problem: &Prepared) -> GeneratedLock {
    let Location { case_folder, manifest, .. } = &problem.location;
    manifest.as_ref().and(case_folder.as_deref()).map(GeneratedLock::read).unwrap_or_default()
}

pub fn leftovers(problem: &Prepared) -> Vec<&Case> {
    let lock = lock_of(problem);
    problem
        .cases
        .iter()
        .filter(|case| case.recipe.is_none() && lock.0.contains_key(&case.name))
        .collect()
}

pub fn prune(
    name: &Path,
    settings: &Settings,
    removes: bool,
    session: &Session,
) -> Result<Vec<Leftover>, Error> {
    let mut found = Vec::new();
    for problem in load::problems(name, settings, session)? {
        let folder = match (problem.package, &problem.location.case_folder) {
            (Some(format), _) => {
                return Err(message!("package-not-writable", problem = problem.id, format).into());
            }
            (None, None) => {
                return Err(message!("problem-not-writable", problem = problem.id).into());
            }
            (None, Some(folder)) => folder,
        };
        let (before, mut lock) = (lock_of(&problem), lock_of(&problem));
        let failed =
            |error| Error::io(message!("step-write-in", path = names::readable(folder)), error);
        for case in leftovers(&problem) {
            let digest = generated_lock::digest(&data::cleaned(&case.input, problem.rules.raw)?);
            let is_edited = before.0[&case.name] != digest || case.rules.leaves.is_some();
            if removes && !is_edited {
                // The answer goes first, so that what an interruption leaves is still a leftover.
                let paths = case.answer.iter().chain([&case.input]).filter_map(|it| it.path());
                paths.into_iter().try_for_each(std::fs::remove_file).map_err(failed)?;
                lock.0.remove(&case.name);
            }
            found.push(Leftover {
                problem: problem.id.clone(),
                case: case.name.clone(),
                is_edited,
            });
        }
        if lock != before {
            lock.write(folder).map_err(failed)?;
        }
    }
    Ok(found)
}
