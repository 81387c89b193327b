//! The inputs and answers that a package leaves to be made. They are kept in the cache, since the
//! package itself is never written to.

use std::sync::Arc;
use std::time::Duration;

use super::build::{Cache, CacheEntry, Draft};
use super::judge::{Worker, data};
use super::problem_programs::Solved;
use super::{Job, Judge, Planned, Prepared, ProblemPrograms, Session, first_look, planning, setup};
use crate::model::units::GIB;
use crate::model::{Case, Data, Error, Event, Message, Role, Stage, Status, Submission};
use crate::system::{Digest, names};

/// The limit under which solutions are timed, and references make answers.
pub const GENEROUS: Duration = Duration::from_secs(60);

/// Of all that decides what the `planned` programs make of `cases`.
pub fn key<'a>(
    purpose: &str,
    planned: &[Planned],
    cases: impl IntoIterator<Item = &'a Case>,
) -> std::io::Result<String> {
    let mut key = Digest::default();
    key.add(purpose);
    for Planned { plan, checkers, problem, .. } in planned {
        for plan in std::iter::once(plan).chain(checkers.iter()) {
            key.add(plan.digests().1.hex());
        }
        key.add(format!("{:?} {}", problem.rules.files, problem.rules.limits.memory));
    }
    for case in cases {
        key.add(&case.name).add(case.recipe.as_ref().map(ToString::to_string).unwrap_or_default());
        key.add(data::digest(case)?);
    }
    Ok(key.hex())
}

fn file(index: usize, extension: &str) -> String {
    format!("{index}.{extension}")
}

/// Gives every case its input and its answer. If one reference cannot, the next is tried.
pub fn complete(problem: &mut Prepared, session: &Session) -> Result<(), Error> {
    let mut maker = problem.clone();
    let limits = &mut maker.rules.limits;
    (limits.time, limits.memory, limits.output) = (GENEROUS, limits.memory.max(2 * GIB), Some(GIB));
    maker.settings.sanitize = false;
    maker.programs.validators.clear();
    maker.programs.generators = maker.cases.iter().filter_map(|case| case.recipe.clone()).collect();
    planning::keep_usable_solvers(&mut maker);
    if maker.cases.iter().all(|case| case.answer.is_some()) {
        maker.programs.solvers.clear();
    }
    let plan = |references: &[Submission]| -> Result<_, Error> {
        let mut planned = planning::tools(&maker)?;
        if !references.is_empty() {
            planned.extend(planning::solutions(&maker, references, Role::Solver)?);
        }
        Ok(planned)
    };
    let (references, cache) = (&maker.programs.solvers, setup::open_cache(true, session)?);
    let key =
        key("data", &plan(references)?, maker.cases.iter().filter(|case| case.is_incomplete()))?;
    let make_by = |reference, awaited| {
        let awaited = planning::solutions(problem, awaited, Role::Submission).unwrap_or_default();
        let planned = plan(reference)?;
        let judge = setup::judge_for(&planned, &maker.settings, session)?;
        first_look::while_making(&judge, (&planned, &maker.settings), awaited.first(), |jobs| {
            make_entry(&judge, &maker, jobs, &cache, &key)
        })
    };
    let first = &references[..references.len().min(1)];
    let mut made = cache.get(&key).map_or_else(|| make_by(first, &problem.awaited), Ok);
    for other in references.chunks(1).skip(1) {
        made = made.or_else(|first| match first.status {
            Status::CouldNotJudge => make_by(other, &[]).or(Err(first)),
            _ => Err(first),
        });
    }
    let made = made.or_else(|error| session.unless_interrupted().and(Err(error)))?;
    attach(problem, &made);
    problem.location.folders.push(made.files.clone());
    problem.derived = Some(Arc::new((made, cache)));
    Ok(())
}

fn make_entry(
    judge: &Judge,
    problem: &Prepared,
    jobs: &[Job],
    cache: &Cache,
    key: &str,
) -> Result<CacheEntry, Error> {
    let failed =
        |fault| Error::unavailable(message!("cases-not-made", fault, problem = problem.id));
    let unbuilt = |job: &Job| Some(job.build.record.failure_in_a_line()?.at(&job.submission.name));
    if let Some(fault) = jobs.iter().find_map(unbuilt) {
        return Err(failed(fault));
    }
    let unwritable =
        |error| Error::io(message!("step-keep-cases", path = names::readable(cache.root())), error);
    let draft = cache.draft().map_err(unwritable)?;
    make(judge, &ProblemPrograms::new(problem, jobs), &draft)?.map_err(failed)?;
    cache.publish(draft, key, "").map_err(unwritable)
}

/// Fills `draft` with what the cases lack. The inner error says which program failed.
fn make(
    judge: &Judge,
    programs: &ProblemPrograms,
    draft: &Draft,
) -> Result<Result<(), Message>, Error> {
    let cases: Vec<_> = programs.problem.cases.iter().filter(|case| case.is_incomplete()).collect();
    let (failed, _stage) =
        (judge.cancel().child(), judge.session.stage(Stage::Making, Some(cases.len())));
    let results = judge.map(cases.len(), |worker, index| {
        let result =
            (!failed.is_set()).then(|| make_one(worker, programs, cases[index], index, draft))?;
        if !matches!(result, Ok(Ok(()))) {
            failed.set();
        }
        judge.session.tell(Event::CaseMade {
            problem: programs.problem.id.clone(),
            case: cases[index].name.clone(),
        });
        Some(result)
    });
    judge.session.unless_interrupted()?;
    results.into_iter().flatten().find(|result| !matches!(result, Ok(Ok(())))).unwrap_or(Ok(Ok(())))
}

fn make_one(
    worker: &mut Worker,
    programs: &ProblemPrograms,
    case: &Case,
    index: usize,
    draft: &Draft,
) -> Result<Result<(), Message>, Error> {
    let mut case = case.clone();
    if let Some(recipe) = &case.recipe {
        match programs.generate(worker, recipe)? {
            Ok(input) => draft.write(&file(index, "in"), input)?,
            Err(why) => return Ok(Err(why)),
        }
        case.input = Data::File(draft.files.join(file(index, "in")));
    }
    if case.answer.is_none() && !programs.solvers.is_empty() {
        match programs.solve(worker, &case)? {
            Solved::Agreed(made, _) => draft.copy(&file(index, "ans"), made.answer.reader())?,
            Solved::Failed(solver, record) => {
                let (case, why) = (case.name, record.message);
                return Ok(Err(message!("reference-failed-on", solver, case, why)));
            }
        }
    }
    Ok(Ok(()))
}

/// Points the cases at what [`make`] made.
fn attach(problem: &mut Prepared, made: &CacheEntry) {
    let has_reference = !problem.programs.solvers.is_empty();
    for (index, case) in problem.cases.iter_mut().filter(|case| case.is_incomplete()).enumerate() {
        let data = |extension| Data::File(made.files.join(file(index, extension)));
        if case.recipe.is_some() {
            case.input = data("in");
        }
        case.answer = case.answer.take().or(has_reference.then(|| data("ans")));
    }
}
