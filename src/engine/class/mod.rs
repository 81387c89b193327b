//! Grades a class: takes in its download, judges what the log lacks, and gives the grades.

pub mod choose;
pub mod grading;
pub mod intake;
pub mod judging;
mod keys;
pub mod merging;
pub mod on_slurm;
pub mod request;

use std::path::Path;

use super::{Judge, Prepared, Session, readiness, setup};
use crate::formats::log::lines::Class;
use crate::formats::log::{Log, Shard};
use crate::model::{Error, Status};
use crate::system::names;
use grading::Grading;
use intake::Work;
use request::ClassRequest;

pub fn load(request: &ClassRequest, session: &Session) -> Result<Vec<Prepared>, Error> {
    let settings = &request.settings;
    if settings.fail_fast {
        return Err(message!("grade-needs-every-case").into());
    }
    let whole =
        |path: &Path| std::path::absolute(path).map(|path| names::without_parent_steps(&path)).ok();
    let places = request.out.as_deref().and_then(whole).zip(whole(&request.submissions));
    if request.shard.is_some()
        && places.is_some_and(|(out, submissions)| out.starts_with(submissions))
    {
        return Err(message!("shard-among-submissions").into());
    }
    let mut problems = crate::engine::load::problems(&request.problem, settings, session)?;
    for problem in &mut problems {
        if problem.rules.rubric.as_ref().is_some_and(|rubric| rubric.scores && rubric.unbounded) {
            return Err(message!("score-unbounded", problem = problem.id).into());
        }
        readiness::for_judging(problem, session)?;
    }
    Ok(problems)
}

/// `None` if Slurm is to do the judging.
pub fn local_judge(
    request: &ClassRequest,
    problems: &[Prepared],
    session: &Session,
) -> Result<Option<Judge>, Error> {
    if request.slurm.is_some() {
        return Ok(None);
    }
    let cache = setup::open_cache(true, session)?;
    judging::start(request, problems, cache, request.settings.jobs(), session).map(Some)
}

/// Judges what the log in `out` lacks.
pub fn grade(
    request: &ClassRequest,
    problems: &[Prepared],
    (class, work): (Class, Work),
    judge: Option<Judge>,
    (log, out): (&mut Log, &Path),
    session: &Session,
) -> Result<Grading, Error> {
    let shard = request.shard.unwrap_or(Shard::WHOLE);
    log.begin(&class, shard)?;
    let judged = match judge {
        Some(judge) => {
            judging::judge(&judge, work, (&class, shard), log, request.settings.sanitize)?
        }
        None => on_slurm::judge(request, problems, &class, (log, out), session)?,
    };
    if session.cancel.is_set() {
        return Err(Error::new(Status::Interrupted, message!("class-interrupted")));
    }
    Ok(Grading { judged: Some(judged), ..Grading::new(class, shard, &log.results, session) })
}
