//! Makes a problem's generated inputs and its answers, or checks that they are current.

pub mod cases;
pub mod finding;
mod leaves;
pub mod prune;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Planned, ProblemPrograms, Session, Settings, load, planning, setup};
use crate::model::{Error, Message, Role, Status, Submission};
use crate::system::{files, names};
use cases::Findings;
use finding::RegenMode;

#[derive(Serialize, Deserialize)]
pub struct RegenRequest {
    pub problem: PathBuf,
    pub mode: RegenMode,
    /// In place of the problem's solvers.
    pub references: Vec<Submission>,
    pub settings: Settings,
}

/// Each problem's findings go to `show` as soon as they are known.
pub fn regen(
    request: &RegenRequest,
    session: &Session,
    show: impl Fn(&Findings) -> Result<(), Error>,
) -> Result<Status, Error> {
    let RegenRequest { problem: name, mode, references, settings } = request;
    let mut problems = load::problems(name, settings, session)?;
    problems.iter_mut().try_for_each(super::description::attach)?;
    for problem in problems.iter().filter(|it| *mode != RegenMode::Check || it.package.is_some()) {
        prune::folder_to_write(problem)?;
    }
    let mut planned = Vec::new();
    for problem in &problems {
        let advice = message!("list-or-give-solvers");
        planned.extend(planning::given_or_solvers(problem, references, Role::Solver, advice)?);
        planned.extend(planning::tools(problem)?);
    }
    refuse_solver_as_answer(&planned)?;
    let (judge, jobs) = setup::start(&planned, settings, session)?;
    setup::require_built(&jobs, session)?;

    let mut status = Status::Passed;
    for problem in &problems {
        let programs = ProblemPrograms::new(problem, &jobs);
        let findings = cases::regen(&judge, &programs, *mode, settings.fail_fast)?;
        if findings
            .cases
            .iter()
            .all(|case| case.as_ref().is_some_and(|case| case.finding.is_empty()))
        {
            session.warn(message!("solvers-printed-nothing"));
        }
        status = status.max(findings.status());
        show(&findings)?;
        session.unless_interrupted()?;
    }
    Ok(status)
}

fn refuse_solver_as_answer(planned: &[Planned]) -> Result<(), Message> {
    for Planned { plan, problem, .. } in planned {
        for own in plan
            .paths
            .iter()
            .filter(|path| ["out", "ans"].contains(&names::extension(path).as_str()))
        {
            let mut answers = problem.cases.iter().filter_map(|case| case.answer.as_ref()?.path());
            if let Some(path) = answers.find(|path| files::is_same(path, own)).map(names::readable)
            {
                return Err(message!("solver-is-an-answer", path));
            }
        }
    }
    Ok(())
}
