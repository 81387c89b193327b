//! Tells how strong a problem's cases are: by mutants of its right solutions, or by real programs.

mod bundle;
mod hunt;
mod mutants;
mod probe;
mod search;
pub mod suspect;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::class::intake;
use super::class::request::ClassRequest;
use super::judge::{GiveUp, data, schedule};
use super::{
    Job, Judge, Loaded, Planned, Prepared, ProblemPrograms, Session, Settings, description,
    planning, readiness, setup, stress,
};
use crate::formats::problem;
use crate::model::description::{Boldness, Description};
use crate::model::mutation::Dialect;
use crate::model::random::Random;
use crate::model::{Case, Error, Role, Stage, Status, Submission, reason, some_of};
use crate::system::names;
use hunt::Hunt;
use mutants::Original;
use suspect::{Fate, Finding, Suspect};

pub struct HardenRequest {
    pub problem: PathBuf,
    /// With none, the problem's own right solutions are mutated.
    pub solutions: Vec<Submission>,
    /// Real programs, in place of mutants.
    pub against: Option<PathBuf>,
    /// For each solution.
    pub most_mutants: usize,
    pub seed: u32,
    pub search_time: Duration,
    pub save: Option<PathBuf>,
    pub settings: Settings,
}

pub struct Strength {
    pub problem: String,
    pub cases: usize,
    pub are_mutants: bool,
    pub findings: Vec<Finding>,
    /// How many inputs the search made.
    pub inputs: usize,
    pub saved: Result<Vec<PathBuf>, Error>,
}

impl Strength {
    pub fn status(&self) -> Status {
        if self.findings.iter().any(|it| matches!(it.fate, Fate::Missed(_))) {
            Status::Failed
        } else {
            Status::Passed
        }
    }
}

pub fn harden(request: &HardenRequest, session: &Session) -> Result<Strength, Error> {
    let unpacked = super::load::unpack_if_bundled(&request.problem)?;
    let name = unpacked.as_ref().map_or(&request.problem, |it| &it.1);
    let (problem, accepted) = prepare(name, request, session)?;
    let (right, real) = match &request.against {
        Some(download) => (Vec::new(), real_programs(download, &problem, session)?),
        None => (right_solutions(&problem, &accepted, &request.solutions)?, Vec::new()),
    };
    let (rights, reals) = (right.len(), real.len());
    let mut planned = Vec::from_iter(right.into_iter().chain(real));
    planned.extend(planning::solutions(&problem, &problem.programs.solvers, Role::Solver)?);
    planned.extend(planning::tools(&problem)?);
    let (judge, mut jobs) = setup::start(&planned, &request.settings, session)?;
    let real = Vec::from_iter(jobs.drain(rights..rights + reals));
    setup::require_built(&jobs, session)?;
    let (real, unbuilt): (Vec<_>, Vec<_>) =
        real.into_iter().partition(|job| job.build.ready.is_some());
    if let students @ [_, ..] =
        &Vec::from_iter(unbuilt.iter().flat_map(|job| &job.subject.students))[..]
    {
        session.warn(message!("unbuilt-not-hardened-against", students = some_of(students)));
    }

    let (originals, programs) = (&jobs[..rights], &ProblemPrograms::new(&problem, &jobs));
    let times = times_of(&judge, originals)?;
    let mut suspects = Vec::from_iter(real.into_iter().map(|job| Suspect {
        finding: Finding {
            name: job.subject.students.join(", "),
            change: None,
            fate: Fate::NotToldApart,
        },
        job,
        original: None,
        alone: None,
    }));
    let (stage, mut random) =
        (session.stage(Stage::Building, None), Random::new(request.seed.into()));
    for (number, (planned, times)) in planned.iter().zip(&times).enumerate() {
        // Each mutant in Java needs its own compiler, and each run its own virtual machine.
        let is_slow =
            rights > 1 && mutants::own_files(&planned.plan).iter().any(|it| it.2 == Dialect::Java);
        let most = request.most_mutants.div_ceil(if is_slow { 5 } else { 1 });
        suspects.extend(Original { planned, number, times }.mutants(&judge, most, &mut random));
    }
    drop(stage);
    session.unless_interrupted()?;
    if suspects.is_empty() {
        return Err(message!("nothing-to-harden-with").into());
    }
    suspects.iter().for_each(|it| it.job.expect_failures());
    originals.iter().for_each(|it| it.inquiries.store(1, Relaxed));

    let hunt = Hunt { judge: &judge, programs, originals, times: &times };
    hunt.on_cases(&mut suspects)?;
    let time =
        if problem.programs.generators.is_empty() { Duration::ZERO } else { request.search_time };
    let (inputs, exposing) = search::search(&hunt, &suspects, request.seed, time);
    if inputs == 0 && suspects.iter().any(Suspect::survives) {
        session.warn(message!("survivors-not-searched"));
    }
    hunt.confirm_and_shrink(&mut suspects, &exposing)?;
    session.unless_interrupted()?;
    let saved = request
        .save
        .as_deref()
        .map_or(Ok(Vec::new()), |folder| save(folder, &hunt.covering(&suspects, &exposing)));
    if !problem.rules.groups.is_empty() && saved.as_ref().is_ok_and(|it| !it.is_empty()) {
        session.warn(message!("saved-in-no-group"));
    }
    let findings = suspects.into_iter().map(|it| it.finding).collect();
    Ok(Strength {
        problem: problem.id.clone(),
        cases: problem.cases.len(),
        are_mutants: rights > 0,
        findings,
        inputs,
        saved,
    })
}

/// The problem with one solver and with only the generators that a search can use, and all its
/// right solutions.
fn prepare(
    name: &Path,
    request: &HardenRequest,
    session: &Session,
) -> Result<(Prepared, Vec<Submission>), Error> {
    let loaded = Loaded::read(name, session)?;
    loaded.only()?;
    let mut problem = loaded.select(name, &request.settings, session)?.remove(0);
    readiness::for_judging(&mut problem, session)?;
    // A solution that fails only a case in no group still gets every point.
    let grouped =
        HashSet::<_>::from_iter(problem.rules.groups.iter().flat_map(|group| &group.cases));
    problem.cases.retain(|case| grouped.is_empty() || case.sample || grouped.contains(&case.name));
    if let Some(folder) = &request.save {
        let path = names::readable(folder);
        std::fs::create_dir_all(folder)
            .map_err(|error| message!("save-folder-not-made", path, reason = reason(&error)))?;
    }
    let programs = &mut problem.programs;
    let accepted =
        programs.labelled.iter().filter(|it| it.is_accepted()).map(|it| it.submission.clone());
    let unlisted = Vec::from_iter(accepted.filter(|it| !programs.solvers.contains(it)));
    programs.solvers.extend(unlisted.into_iter().chain(request.solutions.iter().cloned()));
    let accepted = programs.solvers.clone();
    let can_vouch = !programs.validators.is_empty() && programs.generators.is_empty();
    if can_vouch && problem::find_description(&problem.location).is_none() {
        let guess =
            Description::guess(&description::examples(&problem.cases), Boldness::FromExamples);
        problem.programs.description = guess.ok().map(Arc::new);
    }
    let problem = stress::searchable(&problem).or_else(|error| {
        (problem.programs.solvers, problem.programs.generators) = Default::default();
        if error.message.code == "not-searchable" { Ok(problem) } else { Err(error) }
    })?;
    Ok((problem, accepted))
}

fn right_solutions<'a>(
    problem: &'a Prepared,
    accepted: &[Submission],
    given: &[Submission],
) -> Result<Vec<Planned<'a>>, Error> {
    let is_usable = |it: &&Submission| {
        it.path().is_some() && planning::obstacle(problem, it, Role::Submission).is_none()
    };
    let own = Vec::from_iter(accepted.iter().filter(is_usable).cloned());
    let mut planned = planning::solutions(
        problem,
        if given.is_empty() { &own } else { given },
        Role::Submission,
    )?;
    let unfit =
        Vec::from_iter(planned.extract_if(.., |it| mutants::own_files(&it.plan).is_empty()));
    match (unfit.first().filter(|_| !given.is_empty()), planned.is_empty()) {
        (Some(unfit), _) => {
            Err(message!("no-solution-to-mutate").at(&unfit.submission.name).into())
        }
        (None, true) => Err(message!("no-solution-to-mutate").at(&problem.id).into()),
        (None, false) => Ok(planned),
    }
}

fn real_programs<'a>(
    download: &Path,
    problem: &'a Prepared,
    session: &Session,
) -> Result<Vec<Planned<'a>>, Error> {
    if download.is_file() && problem.languages.all().iter().any(|language| language.wants(download))
    {
        return Err(message!("against-one-file", path = names::readable(download)).into());
    }
    let request = ClassRequest::of_download(download, problem.settings.clone());
    let (class, work) = intake::intake(&request, std::slice::from_ref(problem), session)?;
    let left_out =
        class.students.iter().filter(|it| it.work[0].key.is_empty()).map(|it| &it.student.id);
    if let students @ [_, ..] = &Vec::from_iter(left_out)[..] {
        session.warn(message!("work-not-hardened-against", students = some_of(students)));
    }
    let mut planned = Vec::from_iter(work.by_key.into_values().map(|it| it.1));
    planned.sort_by(|a, b| names::natural_order(&a.students[0], &b.students[0]));
    Ok(planned)
}

/// Each one's CPU time on each case, all of which it must pass.
fn times_of(judge: &Judge, originals: &[Job]) -> Result<Vec<Vec<Duration>>, Error> {
    let records = schedule::records(
        judge,
        &Vec::from_iter(originals),
        Stage::Timing,
        GiveUp::AtAFailure,
        |_| false,
    );
    judge.session.unless_interrupted()?;
    if let Some((record, case)) =
        records.iter().find_map(|record| Some((record, record.deciding_case()?)))
    {
        let fault = message!(
            "original-fails",
            solution = record.submission,
            case = case.name,
            verdict = case.verdict
        );
        return Err(Error::unavailable(fault));
    }
    Ok(records
        .iter()
        .map(|record| record.cases.iter().map(|case| case.usage.unwrap_or_default().cpu).collect())
        .collect())
}

fn save(folder: &Path, cases: &[Case]) -> Result<Vec<PathBuf>, Error> {
    let save = |case: &Case| {
        let answer = case.answer.as_ref().map(|it| data::cleaned(it, true)).transpose()?;
        stress::save(
            folder,
            &format!("hardened-{}", case.name),
            &data::cleaned(&case.input, true)?,
            answer.as_deref(),
        )
    };
    cases
        .iter()
        .map(save)
        .collect::<Result<_, _>>()
        .map_err(|error| Error::io(message!("step-save-case"), error))
}
