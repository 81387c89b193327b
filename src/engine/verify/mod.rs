//! Checks a problem's data, its validator and its labelled solutions.

pub mod checks;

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
}

impl Verification<'_> {
    pub fn status(&self) -> Status {
        let faulty = self.records.iter().zip(&self.unmet).filter(|(_, unmet)| unmet.is_some());
        let statuses = faulty.map(|(record, _)| match record.verdict() {
            Verdict::JudgeError => Status::CouldNotJudge,
            _ => Status::Failed,
        });
        statuses.fold(self.findings.status(), Status::max)
    }
}

/// Each problem's result goes to `show` as soon as it is known. In a folder of problems, one that
/// is broken does not stop the others.
pub fn verify(
    request: &VerifyRequest,
    session: &Session,
    show: impl Fn(Result<&Verification, Error>) -> Result<(), Error>,
) -> Result<Status, Error> {
    let (settings, unpacked) = (&request.settings, unpack_if_bundled(&request.problem)?);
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

/// A bundled problem's labelled solutions have to be files to be built.
fn unpack_if_bundled(name: &Path) -> Result<Option<(tempfile::TempDir, PathBuf)>, Error> {
    let failed = |error| Error::io(message!("step-unpack-bundled"), error);
    let Some(id) = name.to_str().filter(|_| !name.exists()) else { return Ok(None) };
    let folder = tempfile::Builder::new().prefix("grader-").tempdir().map_err(failed)?;
    let path = problem::unpack_bundled(id, folder.path()).transpose().map_err(failed)?;
    Ok(path.map(|path| (folder, path)))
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

fn plan<'a>(problem: &'a Prepared, session: &Session) -> Result<Vec<Planned<'a>>, Message> {
    let mut planned = planning::tools(problem)?;
    if problem.package.is_none() {
        problem.notices.iter().for_each(|notice| session.warn(notice.clone()));
        let advice = message!("list-or-file-solvers");
        planned.extend(planning::given_or_solvers(problem, &[], Role::Solver, advice)?);
    }
    let solutions: Vec<_> =
        problem.programs.labelled.iter().map(|label| label.submission.clone()).collect();
    if !solutions.is_empty() {
        planned.extend(planning::solutions(problem, &solutions, Role::Submission)?);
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
    select_programs(&mut problem)?;
    let (labelled, planned) = (&problem.programs.labelled, plan(&problem, session)?);
    let (judge, jobs) = setup::start(&planned, &problem.settings, session)?;
    let (mut solutions, needed): (Vec<_>, Vec<_>) =
        jobs.iter().partition(|job| job.subject.role == Role::Submission);
    setup::require_built(needed, session)?;

    let programs = ProblemPrograms::new(&problem, &jobs);
    let findings = &cases::regen(&judge, &programs, RegenMode::Verify, false)?;
    let mut warnings = if problem.package.is_some() { problem.notices.clone() } else { Vec::new() };
    // With a case missing, a solution's verdict would say nothing.
    if problem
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
    let records =
        &schedule::records(&judge, &solutions, Stage::Judging, GiveUp::AfterThreeTimeouts, |_| {
            false
        });
    session.unless_interrupted()?;
    let runs = labelled.iter().zip(solutions.into_iter().zip(records));
    let accepted: Vec<_> =
        runs.filter(|(label, _)| label.is_accepted()).map(|(_, run)| run).collect();
    let verification = Verification {
        findings,
        data: checks::of_data(findings)
            .into_iter()
            .chain(warnings.into_iter().map(Check::Warning))
            .collect(),
        records,
        unmet: labelled
            .iter()
            .zip(records)
            .map(|(label, record)| labels::unmet(label, record, session.log_text.sentence))
            .collect(),
        time_limit: checks::of_time_limit(findings, &accepted),
    };
    show(Ok(&verification)).map(|()| verification.status())
}
