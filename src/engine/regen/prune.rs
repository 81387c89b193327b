//! The cases that a recipe made, and that no recipe makes now.

use std::path::Path;

use crate::engine::judge::data;
use crate::engine::{Prepared, ProblemPrograms, Session, Settings, load, planning, setup};
use crate::formats::generated_lock::{self, GeneratedLock};
use crate::model::{Case, Data, Error, Message, Role};
use crate::system::names;

pub struct Leftover {
    pub problem: String,
    pub case: String,
    /// Its input is not the recipe's, its answer is not the solver's, or it has further files. So it
    /// may hold a person's work, and is never removed.
    pub is_edited: bool,
}

/// Only a `problem.toml` has recipes, so a plain folder of cases has none left over.
pub fn leftovers<'a>(problem: &'a Prepared, lock: &GeneratedLock) -> Vec<&'a Case> {
    if problem.location.manifest.is_none() {
        return Vec::new();
    }
    let is_left = |case: &&Case| case.recipe.is_none() && lock.0.contains_key(&case.name);
    problem.cases.iter().filter(is_left).collect()
}

/// For each case, whether it has no answer, or just the one that the first solver gives.
fn have_made_answers(
    problem: &Prepared,
    cases: &[&Case],
    session: &Session,
) -> Result<Vec<bool>, Error> {
    let solver = problem
        .programs
        .solvers
        .get(..1)
        .filter(|_| cases.iter().any(|case| case.answer.is_some()));
    let Some(solver) = solver else {
        return Ok(cases.iter().map(|case| case.answer.is_none()).collect());
    };
    let (judge, jobs) = setup::start(
        &planning::solutions(problem, solver, Role::Solver)?,
        &problem.settings,
        session,
    )?;
    setup::require_built(&jobs, session)?;
    let programs = ProblemPrograms::new(problem, &jobs);
    let are_made = judge.map(cases.len(), |worker, at| {
        let Some(stored) = &cases[at].answer else { return Some(true) };
        let made = Data::from(programs.answer(worker, cases[at]).ok()?.ok()??);
        Some(data::cleaned(stored, false).ok()? == data::cleaned(&made, false).ok()?)
    });
    session.unless_interrupted()?;
    Ok(are_made.into_iter().map(|it| it == Some(true)).collect())
}

pub fn folder_to_write(problem: &Prepared) -> Result<&Path, Message> {
    match (problem.package, &problem.location.case_folder) {
        (Some(format), _) => Err(message!("package-not-writable", problem = problem.id, format)),
        (None, None) => Err(message!("problem-not-writable", problem = problem.id)),
        (None, Some(folder)) => Ok(folder),
    }
}

pub fn prune(
    name: &Path,
    settings: &Settings,
    removes: bool,
    session: &Session,
) -> Result<Vec<Leftover>, Error> {
    let problems = load::problems(name, settings, session)?;
    let folders = problems.iter().map(folder_to_write).collect::<Result<Vec<_>, _>>()?;
    let mut found = Vec::new();
    for (problem, folder) in problems.iter().zip(folders) {
        let before = GeneratedLock::read(folder);
        let mut lock = before.clone();
        let failed =
            |error| Error::io(message!("step-write-in", path = names::readable(folder)), error);
        let cases = leftovers(problem, &before);
        for (case, is_made) in cases.iter().zip(have_made_answers(problem, &cases, session)?) {
            let digest = generated_lock::digest(&data::cleaned(&case.input, problem.rules.raw)?);
            let is_edited =
                before.0[&case.name] != digest || case.rules.leaves.is_some() || !is_made;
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
