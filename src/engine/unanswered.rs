//! Runs a program on an input that has no answer, to show what it prints.

use std::path::{Path, PathBuf};

use super::judge::{Worker, attempt, case};
use super::{Job, Judge, Loaded, Prepared, Session, Settings, planning, setup};
use crate::formats::problem;
use crate::model::{Case, CaseRecord, Checking, Data, Error, Problem, Role, Submission};
use crate::system::atomic;
use crate::system::process::Spool;

pub struct TryRequest {
    pub submission: Submission,
    pub settings: Settings,
}

pub struct Tried {
    pub submission: String,
    pub input: Data,
    pub output: Spool,
    /// What it printed besides, if its output is a file or a function's result.
    pub printed: Spool,
    /// `AC` only says that it ran to its end.
    pub record: CaseRecord,
}

/// `input` is asked for once the program is built, so that nobody types it in vain.
pub fn try_once(
    request: &TryRequest,
    session: &Session,
    input: impl FnOnce() -> Result<Data, Error>,
) -> Result<Tried, Error> {
    let settings = &request.settings;
    let mut problem = match manifest_near(&request.submission) {
        Some(manifest) => Loaded::read(&manifest, session)?.prepare(settings, session)?.remove(0),
        None => Prepared::new(Problem::default(), settings, session)?,
    };
    problem.rules.checking = Checking::default();
    let planned =
        planning::solutions(&problem, std::slice::from_ref(&request.submission), Role::Submission)?;
    let (judge, jobs) = setup::start(&planned, settings, session)?;
    setup::require_built(&jobs, session)?;
    jobs[0].build.record.notes.iter().for_each(|note| session.note(note.clone()));
    let case = Case::new("", input()?, None);
    judge.on_first(1, |worker| run(worker, &jobs[0], &case)).remove(0)
}

/// The problem beside the program, or else that of the current folder, gives the limits.
fn manifest_near(submission: &Submission) -> Option<PathBuf> {
    let mut folders = submission.path().map(atomic::folder_of).into_iter().chain([Path::new(".")]);
    folders.find_map(problem::manifest_in)
}

/// Each job that is built, on each of its problem's inputs that have no answer.
pub fn of_problems(judge: &Judge, jobs: &[Job]) -> Result<Vec<Tried>, Error> {
    let built = jobs.iter().filter(|job| job.build.ready.is_some());
    let tasks = Vec::from_iter(
        built.flat_map(|job| job.problem.unanswered.iter().map(move |case| (job, case))),
    );
    let tried = judge.map(tasks.len(), |worker, at| Some(run(worker, tasks[at].0, tasks[at].1)));
    tried
        .into_iter()
        .flatten()
        .filter(|it| !it.as_ref().is_err_and(Error::is_interruption))
        .collect()
}

fn run(worker: &mut Worker, job: &Job, case: &Case) -> Result<Tried, Error> {
    let attempt = attempt::attempt(worker, job, case, None)?;
    let mut record = case::with_crash_site(worker, job, case, &attempt)?;
    let ready = job.build.ready.as_ref().filter(|_| attempt.run.stderr.length() > 0);
    record.stderr = ready.map(|it| Box::new(it.renaming.clip(&attempt.run.stderr)));
    let (submission, input) = (job.submission.name.clone(), case.input.clone());
    Ok(Tried {
        submission,
        input,
        output: attempt.run.stdout,
        printed: attempt.run.printed,
        record,
    })
}
