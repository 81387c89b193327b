//! Judges submissions, or a problem's own solvers, on every case.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::judge::{GiveUp, schedule};
use super::unanswered::{self, Tried};
use super::{Loaded, Planned, Prepared, Session, Settings, planning, readiness, setup};
use crate::formats::problem;
use crate::model::score::{is_partial, score};
use crate::model::{Error, Event, Report, Role, Stage, Status, Submission};

#[derive(Serialize, Deserialize)]
pub struct RunRequest {
    pub problem: PathBuf,
    /// With none, the problem's solvers are judged.
    pub submissions: Vec<Submission>,
    /// An input that has no answer is run all the same.
    pub allows_unanswered: bool,
    pub settings: Settings,
}

pub fn load(request: &RunRequest, session: &Session) -> Result<Vec<Prepared>, Error> {
    let RunRequest { problem: name, submissions, allows_unanswered, settings } = request;
    // Of several problems that CPH has saved in a folder, the source's name picks one.
    let loaded = Loaded::read(name, session).or_else(|error| {
        let saved = submissions.first().and_then(|source| problem::saved_for(name, source.path()?));
        saved
            .filter(|_| error.is_about(&name.join(".cph")))
            .map_or(Err(error), |saved| Loaded::read(&saved, session))
    });
    let mut problems = loaded?.select(name, settings, session)?;
    for problem in &mut problems {
        if *allows_unanswered {
            readiness::set_aside_unanswered(problem);
        }
        problem.awaited.clone_from(submissions);
        readiness::for_judging(problem, session)?;
        if submissions.is_empty() {
            planning::keep_usable_solvers(problem);
        }
    }
    Ok(problems)
}

pub fn plan<'a>(request: &RunRequest, problems: &'a [Prepared]) -> Result<Vec<Planned<'a>>, Error> {
    let (mut planned, given) = (Vec::new(), &request.submissions);
    for problem in problems {
        let advice = message!("name-a-solution");
        planned.extend(planning::given_or_solvers(problem, given, Role::Submission, advice)?);
    }
    Ok(planned)
}

/// The files on disk that the run reads.
pub fn inputs<'a>(problems: &'a [Prepared], planned: &'a [Planned]) -> Vec<&'a Path> {
    let own_files = planned.iter().flat_map(|one| &one.plan.paths).map(PathBuf::as_path);
    problems.iter().flat_map(Prepared::paths).chain(own_files).collect()
}

/// Cases that are `urgent` by their name are started first.
pub fn judge(
    request: &RunRequest,
    planned: &[Planned],
    urgent: impl Fn(&str) -> bool,
    session: &Session,
) -> Result<(Report, Vec<Tried>), Error> {
    let settings = &request.settings;
    let (judge, jobs) = setup::start(planned, settings, session)?;
    let give_up = if settings.fail_fast { GiveUp::AtAFailure } else { GiveUp::Never };
    let (judged, only_run): (Vec<_>, Vec<_>) =
        jobs.iter().partition(|job| !job.problem.cases.is_empty());
    if !only_run.is_empty() {
        setup::require_built(only_run, session)?;
    }
    let records = schedule::records(&judge, &judged, Stage::Judging, give_up, urgent);
    for (job, record) in judged.iter().zip(&records).filter(|(_, record)| !record.interrupted) {
        session.tell(Event::result(Some(job.subject.id), record, &score(record)));
    }
    let tried = unanswered::of_problems(&judge, &jobs)?;
    for Tried { submission, record, .. } in tried.iter().filter(|it| it.record.verdict.is_failure())
    {
        session.warn(message!(
            "unanswered-failed",
            submission,
            case = record.name,
            verdict = record.verdict.name()
        ));
    }
    Ok((Report::new(records), tried))
}

pub fn status(report: &Report, tried: &[Tried]) -> Status {
    let statuses = report.records.iter().map(|record| match record.verdict() {
        _ if record.interrupted => Status::Interrupted,
        _ if is_partial(record) => Status::Failed,
        verdict => Status::of(verdict),
    });
    statuses
        .chain(tried.iter().map(|it| Status::of(it.record.verdict)))
        .max()
        .unwrap_or(Status::CouldNotJudge)
}
