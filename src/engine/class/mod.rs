//! Grades a class: takes in its download, judges what the log lacks, and gives the grades.

mod called;
pub mod choose;
mod doubts;
pub mod grading;
pub mod intake;
pub mod judging;
mod keys;
pub mod merging;
pub mod on_slurm;
pub mod request;
pub mod student_files;

use std::collections::BTreeSet;
use std::path::Path;

use super::cluster::slurm;
use super::{Judge, Prepared, Session, readiness, setup};
use crate::formats::log::lines::Class;
use crate::formats::log::{Log, LogLine, Shard};
use crate::model::{Error, Message, Status};
use crate::system::names;
use grading::Grading;
use intake::Work;
use request::ClassRequest;

pub fn load(request: &ClassRequest, session: &Session) -> Result<Vec<Prepared>, Error> {
    let settings = &request.settings;
    if settings.fail_fast {
        return Err(message!("grade-needs-every-case").into());
    }
    request.slurm.iter().try_for_each(|_| slurm::check_environment())?;
    let is_inside = |out: &Path| names::whole(out).starts_with(names::whole(&request.submissions));
    if request.shard.is_some() && request.out.as_deref().is_some_and(is_inside) {
        return Err(message!("shard-among-submissions").into());
    }
    let mut problems = crate::engine::load::problems(&request.problem, settings, session)?;
    for problem in &mut problems {
        if problem.rules.rubric.as_ref().is_some_and(|rubric| rubric.scores && rubric.unbounded) {
            return Err(message!("score-unbounded", problem = problem.id).into());
        }
        if !problem.rules.sanitized_groups.is_empty() && !crate::system::machine::FINDS_LEAKS {
            return Err(Error::unavailable(message!("memory-needs-linux", problem = problem.id)));
        }
        readiness::for_judging(problem, session)?;
        doubts::of_answers(problem).into_iter().for_each(|doubt| session.warn(doubt));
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
    let again = request.rejudge.as_deref().map(|ids| work_of(ids, &class, shard)).transpose()?;
    log.begin(&class, shard)?;
    again.into_iter().try_for_each(|keys| log.append(LogLine::Rejudge(keys)))?;
    let judged = match judge {
        Some(judge) => {
            judging::judge(&judge, work, (&class, shard), log, request.settings.sanitize)?
        }
        None => on_slurm::judge(request, problems, &class, (log, out), session)?,
    };
    if session.cancel.is_set() {
        let rejudging = request.rejudge.as_ref().map(|_| message!("rejudge-interrupted"));
        return Err(Error::new(
            Status::Interrupted,
            rejudging.unwrap_or(message!("class-interrupted")),
        ));
    }
    Ok(Grading { judged: Some(judged), ..Grading::new(class, shard, &log.results, session) })
}

/// The keys of these students' work. With no `ids`, everyone's.
fn work_of(ids: &[String], class: &Class, shard: Shard) -> Result<Vec<String>, Message> {
    let mut keys = BTreeSet::new();
    for id in ids {
        let entry = class.students.iter().find(|entry| entry.student.id == *id);
        keys.extend(
            entry.ok_or_else(|| message!("no-such-student", id, flag = "--rejudge"))?.keys(),
        );
    }
    let own = class.work(shard).into_iter().filter(|work| ids.is_empty() || keys.contains(work));
    Ok(own.map(|work| work.0.to_owned()).collect())
}
