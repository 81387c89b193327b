//! Makes a problem ready to judge: refuses one that lacks something, and works out what a package
//! leaves to be worked out.

use std::path::Path;

use super::judge::data;
use super::{Prepared, Session, derive, time_limit};
use crate::model::{Case, Data, Error, Message, some_of};
use crate::system::names;

/// Afterwards every case has its input and its answer, and there is a time limit.
pub fn for_judging(problem: &mut Prepared, session: &Session) -> Result<(), Error> {
    let lacks_answers = problem.cases.iter().any(|case| case.answer.is_none());
    if problem.package.is_some() && problem.programs.solvers.is_empty() && lacks_answers {
        return Err(message!("answers-cannot-be-made", problem = problem.id).into());
    }
    complete(problem, session)?;
    excuse_outputs(problem, session);
    require_answers(problem, session)?;
    super::memory_groups::add_cases(problem, session);
    Ok(())
}

/// A package makes its missing answers, and a case that expects files or an exit code needs none.
pub fn set_aside_unanswered(problem: &mut Prepared) {
    let is_unanswered = |case: &mut Case| {
        let expects =
            case.rules.leaves.as_ref().is_some_and(|it| !it.files.is_empty() || it.exit.is_some());
        case.answer.is_none() && !expects && case.input.path().is_none_or(Path::exists)
    };
    if problem.package.is_none() {
        problem.unanswered = problem.cases.extract_if(.., is_unanswered).collect();
        problem.left_out.extend(problem.unanswered.iter().cloned());
    }
}

/// A case that expects files or an exit code needs no answer.
pub fn excuse_outputs(problem: &mut Prepared, session: &Session) {
    let mut excused = Vec::new();
    for case in problem.cases.iter_mut().filter(|case| case.answer.is_none()) {
        let leaves = std::sync::Arc::make_mut(&mut case.rules).leaves.as_mut();
        if let Some(leaves) = leaves.filter(|it| !it.files.is_empty() || it.exit.is_some()) {
            (leaves.any_output, case.answer) = (true, Some(Data::EMPTY));
            excused.push(&case.name);
        }
    }
    if !excused.is_empty() {
        session.warn(message!("output-unchecked", cases = some_of(&excused)));
    }
}

/// Leaves the data of a problem in our own format as it is, since that is for `regen` to make.
pub fn complete(problem: &mut Prepared, session: &Session) -> Result<(), Error> {
    require_checker(problem)?;
    if problem.package.is_some() && problem.cases.iter().any(Case::is_incomplete) {
        derive::complete(problem, session)?;
    }
    time_limit::infer(problem, session)
}

pub fn require_checker(problem: &Prepared) -> Result<(), Message> {
    let Some(fault) = &problem.rules.unchecked else { return Ok(()) };
    Err(message!("needs-a-checker", fault, problem = problem.id))
}

fn require_answers(problem: &Prepared, session: &Session) -> Result<(), Message> {
    let is_unmade = |case: &&Case| {
        case.recipe.is_some() && case.input.path().is_some_and(|path| !path.exists())
    };
    let unmade: Vec<_> = problem.cases.iter().filter(is_unmade).map(|case| &case.name).collect();
    if !unmade.is_empty() {
        return Err(message!("recipes-not-run", cases = some_of(&unmade)).at(&problem.id));
    }
    let unanswered = problem.cases.iter().filter(|case| case.answer.is_none());
    let inputs: Vec<_> = unanswered
        .map(|case| case.input.path().map_or(case.name.clone(), names::readable))
        .collect();
    if !inputs.is_empty() {
        return Err(message!("no-answer", inputs = some_of(&inputs)));
    }
    let mut answers = problem.cases.iter().chain(&problem.left_out).flat_map(|case| &case.answer);
    let has_leaves = problem.cases.iter().any(|case| case.rules.leaves.is_some());
    if !problem.rules.checking.is_custom()
        && !has_leaves
        && !problem.cases.is_empty()
        && answers.all(|answer| data::size(answer) == 0)
    {
        session.warn(message!("answers-all-empty", problem = problem.id));
    }
    Ok(())
}
