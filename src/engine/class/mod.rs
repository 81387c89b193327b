//! Grades a class: takes in its download, judges what the log lacks, and gives the grades.

mod called;
pub mod choose;
mod counterexamples;
pub mod decisions;
mod doubts;
mod downloads;
pub mod grading;
pub mod intake;
pub mod judging;
mod keys;
pub mod merging;
pub mod on_slurm;
mod policy;
pub mod request;
mod similar;
pub mod student_files;

use std::collections::BTreeSet;
use std::path::Path;

use super::cluster::slurm;
use super::{Judge, Prepared, Session, readiness, setup};
use crate::formats::log::lines::SourceLine;
use crate::formats::log::{self, Class, Decisions, Log, LogLine, Shard};
use crate::model::{Error, Message, Policy, Status};
use crate::system::names;
use decisions::Amendments;
use grading::Grading;
use intake::Work;
use request::ClassRequest;

pub fn load(request: &ClassRequest, session: &Session) -> Result<Vec<Prepared>, Error> {
    let settings = &request.settings;
    if settings.fail_fast {
        return Err(message!("grade-needs-every-case").into());
    }
    request.slurm.iter().try_for_each(|_| slurm::check_environment())?;
    if request.slurm.is_some() && request.counterexamples.is_some() {
        return Err(message!("counterexamples-on-slurm").into());
    }
    let is_inside = |out: &Path| {
        request.submissions.iter().any(|it| names::whole(out).starts_with(names::whole(it)))
    };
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
        if !problem.cases.iter().chain(&problem.left_out).any(|case| case.sample) {
            session.warn(message!("no-visible-case", problem = problem.id));
        }
    }
    Ok(problems)
}

/// All that is known before anything is judged or written.
pub struct Intake<'a> {
    pub class: Class,
    work: Work<'a>,
    decisions: Decisions,
    policy: Option<Policy>,
}

/// Gives `request` the decisions that its output folder remembers, and reads the downloads.
pub fn take_in<'a>(
    request: &mut ClassRequest,
    amendments: &Amendments,
    problems: &'a [Prepared],
    session: &Session,
) -> Result<Intake<'a>, Error> {
    let earlier = request.out.as_deref().map(log::decisions_in).unwrap_or_default();
    let mut decisions = amendments.apply(earlier.clone(), session)?;
    request.remembered = intake::with_names(problems, |names| {
        decisions::rematch(&mut decisions.matching, &mut request.given, names, session)
    });
    let starter = decisions.starter.iter().map(|kept| Path::new(&kept.path));
    let nobodys = amendments.paths().chain(starter).filter(|path| path.exists());
    request.ignored.extend(nobodys.map(|path| path.as_os_str().to_owned().into()));

    let (class, work) = intake::intake(request, problems, session)?;
    let policy = policy::policy_for(&class, &decisions, &earlier, session)?;
    Ok(Intake { class, work, decisions, policy })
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
    Intake { class, mut work, decisions, policy }: Intake,
    judge: Option<Judge>,
    (log, out): (&mut Log, &Path),
    session: &Session,
) -> Result<Grading, Error> {
    let shard = request.shard.unwrap_or(Shard::WHOLE);
    let again = request.rejudge.as_deref().map(|ids| work_of(ids, &class, shard)).transpose()?;
    if let Some(old) = &log.results.class {
        let is_policy_old = policy.is_some()
            && log.results.decisions.policy == decisions.policy
            && log.results.decisions.adjust == decisions.adjust;
        let doubts = [
            doubts::lost_work(old, &class),
            doubts::stale_choices(old, &class, &request.remembered.choices),
            (is_policy_old && !old.shares_a_problem(&class))
                .then(|| message!("policy-of-other-problem")),
        ];
        doubts.into_iter().flatten().for_each(|doubt| session.warn(doubt));
    }
    log.begin(&class, shard)?;
    log.decide(&decisions)?;
    for entry in
        class.students.iter().filter(|it| shard.has(&it.student.id)).flat_map(|it| &it.work)
    {
        let files = work
            .sources
            .remove(&entry.sources)
            .filter(|_| !log.results.judged.has_source(&entry.sources));
        let line =
            files.map(|files| LogLine::Source(SourceLine { digest: entry.sources.clone(), files }));
        line.into_iter().try_for_each(|line| log.append(line))?;
    }
    again.into_iter().try_for_each(|keys| log.append(LogLine::Rejudge(keys)))?;
    let judged = match judge {
        Some(judge) => {
            judging::judge(&judge, &work, (&class, shard), log, request.settings.sanitize)?
        }
        None => on_slurm::judge(request, problems, &class, (log, out), session)?,
    };
    if !session.cancel.is_set() {
        counterexamples::find(request, problems, (&class, &work), log, session)?;
    }
    if session.cancel.is_set() {
        let rejudging = request.rejudge.as_ref().map(|_| message!("rejudge-interrupted"));
        return Err(Error::new(
            Status::Interrupted,
            rejudging.unwrap_or(message!("class-interrupted")),
        ));
    }
    Ok(Grading {
        judged: Some(judged),
        ..Grading::new(class, shard, policy, &log.results, session)?
    })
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
