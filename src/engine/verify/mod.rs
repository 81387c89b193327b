//! Checks a problem's data, its validator and its labelled solutions.

pub mod checks;
mod limit_advice;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::judge::{GiveUp, schedule};
use super::regen::cases::{self, Findings};
use super::regen::finding::RegenMode;
use super::{
    Loaded, Planned, Prepared, ProblemPrograms, Session, Settings, labels, planning, readiness,
    setup,
};
use crate::formats::problem;
use crate::model::{CaseRecord, Error, Labelled, Message, Record, Role, Stage, Status, Verdict};
use checks::Check;

#[derive(Serialize, Deserialize)]
pub struct VerifyRequest {
    pub problem: PathBuf,
    pub settings: Settings,
}

pub struct Verification<'a> {
    pub findings: &'a Findings<'a>,
    pub data: Vec<Check>,
    pub records: &'a [Record],
    /// For each record, what its label demands and it lacks, with the case that shows it.
    pub unmet: Vec<Option<(Message, Option<&'a CaseRecord>)>>,
    pub time_limit: Option<Check>,
    pub is_interrupted: bool,
}

impl Verification<'_> {
    pub fn status(&self) -> Status {
        let faulty = self.records.iter().zip(&self.unmet).filter(|(_, unmet)| unmet.is_some());
        let statuses = faulty.map(|(record, _)| match record.verdict() {
            Verdict::JudgeError => Status::CouldNotJudge,
            _ => Status::Failed,
        });
        let failed =
            self.data.iter().any(|it| matches!(it, Check::Failed(_))).then_some(Status::Failed);
        let interrupted = self.is_interrupted.then_some(Status::Interrupted);
        statuses.chain(failed).chain(interrupted).fold(self.findings.status(), Status::max)
    }
}

/// Each problem's result goes to `show` as soon as it is known. In a folder of problems, one that
/// is broken does not stop the others.
pub fn verify(
    request: &VerifyRequest,
    session: &Session,
    show: impl Fn(Result<&Verification, Error>) -> Result<(), Error>,
) -> Result<Status, Error> {
    let (settings, unpacked) =
        (&request.settings, super::load::unpack_if_bundled(&request.problem)?);
    let name = unpacked.as_ref().map_or(&request.problem, |unpacked| &unpacked.1);
    let prepare = |name: &Path, mut loaded: Loaded| {
        for rules in loaded.problems.iter_mut().map(|problem| &mut problem.languages) {
            rules.preferred = settings.language.clone().or(rules.preferred.take());
        }
        loaded.select(name, settings, session)
    };
    let members = problem::members(name);
    let problems: Vec<_> = match Loaded::read(name, session) {
        Err(_) if members.len() > 1 => members
            .iter()
            .map(|member| Ok(prepare(member, Loaded::read(member, session)?)?.remove(0)))
            .collect(),
        loaded => prepare(name, loaded?)?.into_iter().map(Ok).collect(),
    };
    let (several, mut status) = (problems.len() > 1, Status::Passed);
    for problem in problems {
        status =
            status.max(match problem.and_then(|problem| verify_one(problem, session, &show)) {
                Err(error) if several && !session.cancel.is_set() => {
                    let status = error.status;
                    show(Err(error)).map(|()| status)?
                }
                result => result?,
            });
        session.unless_interrupted()?;
    }
    Ok(status)
}

/// Leaves the programs that are to be run, and adds a notice for any other.
fn select_programs(problem: &mut Prepared) -> Result<(), Error> {
    let mut labelled = std::mem::take(&mut problem.programs.labelled);
    let mut skipped = Vec::new();
    labelled.retain(|Labelled { submission, .. }| {
        let obstacle = planning::obstacle(problem, submission, Role::Submission);
        obstacle
            .map(|fault| skipped.push(message!("solution-skipped", fault, name = submission.name)))
            .is_none()
    });
    if let Some(why) = skipped.first().filter(|_| labelled.is_empty()) {
        return Err(Error::unavailable(message!("no-solution-runs", why, problem = problem.id)));
    }
    let programs = &mut problem.programs;
    if problem.package.is_some() {
        programs.solvers.clear();
        programs.generators = problem.cases.iter().filter_map(|case| case.recipe.clone()).collect();
    } else if programs.solvers.is_empty() {
        let accepted = labelled.iter().find(|label| label.is_accepted());
        programs.solvers.extend(accepted.map(|label| label.submission.clone()));
    }
    programs.labelled = labelled;
    problem.notices.append(&mut skipped);
    Ok(())
}

/// The labelled solutions are `judged` on the cases as a submission would meet them.
fn plan<'a>(
    problem: &'a Prepared,
    judged: &'a Prepared,
    session: &Session,
) -> Result<Vec<Planned<'a>>, Message> {
    let mut planned = planning::tools(problem)?;
    if problem.package.is_none() {
        problem.notices.iter().for_each(|notice| session.warn(notice.clone()));
        let advice = message!("list-or-file-solvers");
        planned.extend(planning::given_or_solvers(problem, &[], Role::Solver, advice)?);
    }
    let solutions: Vec<_> =
        problem.programs.labelled.iter().map(|label| label.submission.clone()).collect();
    if !solutions.is_empty() {
        planned.extend(planning::solutions(judged, &solutions, Role::Submission)?);
    }
    if planned.is_empty() {
        return Err(message!("nothing-to-verify", problem = problem.id));
    }
    Ok(planned)
}

fn verify_one(
    mut problem: Prepared,
    session: &Session,
    show: impl Fn(Result<&Verification, Error>) -> Result<(), Error>,
) -> Result<Status, Error> {
    readiness::complete(&mut problem, session)?;
    super::description::attach(&mut problem)?;
    select_programs(&mut problem)?;
    let mut judged = problem.clone();
    readiness::excuse_outputs(&mut judged, session);
    super::memory_groups::add_cases(&mut judged, session);
    let (labelled, planned) = (&problem.programs.labelled, plan(&problem, &judged, session)?);
    let (judge, jobs) = setup::start(&planned, &problem.settings, session)?;
    let (mut solutions, needed): (Vec<_>, Vec<_>) =
        jobs.iter().partition(|job| job.subject.role == Role::Submission);
    setup::require_built(needed, session)?;

    let programs = ProblemPrograms::new(&problem, &jobs);
    let findings = &cases::regen(&judge, &programs, RegenMode::Verify, problem.settings.fail_fast)?;
    let mut warnings = if problem.package.is_some() { problem.notices.clone() } else { Vec::new() };
    // With a case missing, a solution's verdict would say nothing.
    if judged
        .cases
        .iter()
        .any(|case| case.answer.is_none() || case.input.path().is_some_and(|path| !path.exists()))
    {
        solutions.clear();
        warnings.push(match problem.package {
            None => message!("solutions-not-run"),
            Some(_) => message!("nothing-judged"),
        });
    }
    if labelled.iter().all(Labelled::is_accepted) {
        warnings.push(message!("no-wrong-solution"));
    }
    let give_up =
        if problem.settings.fail_fast { GiveUp::AtAFailure } else { GiveUp::AfterThreeTimeouts };
    let records = &schedule::records(&judge, &solutions, Stage::Judging, give_up, |_| false);
    let runs = Vec::from_iter(
        labelled
            .iter()
            .zip(&solutions)
            .zip(records)
            .map(|((label, &job), record)| (label, job, record)),
    );
    let mut data = checks::of_data(findings);
    data.extend(checks::of_invalid_inputs(&judge, &programs));
    if findings.status() == Status::Passed {
        data.extend(checks::of_bounds(&problem));
    }
    let ruled = jobs.iter().find(|job| job.subject.role != Role::Tool && job.build.ready.is_some());
    data.extend(ruled.and_then(|job| checks::of_checker(&judge, job)));
    data.extend(warnings.into_iter().map(Check::Warning));
    // A package that gives no points is sound by its own rules, though `class` would give it some.
    let has_points = problem.package.is_none()
        || problem.rules.rubric.as_ref().is_some_and(|it| it.scores)
        || !problem.rules.groups.is_empty();
    let unpunished =
        runs.iter().filter_map(|(label, _, record)| labels::loses_no_points(label, record));
    data.extend(unpunished.map(if has_points { Check::Failed } else { Check::Warning }));
    let unmet = runs
        .iter()
        .map(|(label, _, record)| labels::unmet(label, record, session.log_text.sentence))
        .collect();
    let time_limit = (!session.cancel.is_set())
        .then(|| limit_advice::advise(findings, &runs, session))
        .transpose()?
        .flatten();
    let is_interrupted = session.cancel.is_set();
    let verification = Verification {
        findings,
        data,
        records,
        unmet,
        time_limit: time_limit.filter(|_| !is_interrupted),
        is_interrupted,
    };
    show(Ok(&verification)).map(|()| verification.status())
}
