//! What a package leaves to be worked out: generated inputs, answers, and a time limit. They are
//! kept in the cache, since the package itself is never written to.

use std::time::Duration;

use super::ProblemPrograms;
use super::build::{CacheEntry, Draft};
use super::judge::{Judge, Planned, Worker, data};
use super::problem_programs::Solved;
use crate::model::{Case, Data, Error, Inference, Message, Problem, Record, Usage, Verdict};
use crate::system::files::digest::Digest;

/// The limit under which solutions are timed, and references make answers.
pub const GENEROUS: Duration = Duration::from_secs(60);

/// In a package, a case has a recipe only if its input is not stored.
pub fn is_incomplete(case: &Case) -> bool {
    case.recipe.is_some() || case.answer.is_none()
}

/// Of all that decides what `entries` make of `cases`.
pub fn key<'a>(
    purpose: &str,
    entries: &[Planned],
    cases: impl IntoIterator<Item = &'a Case>,
) -> std::io::Result<String> {
    let mut key = Digest::default();
    key.add(purpose);
    for entry in entries {
        for plan in std::iter::once(&entry.plan).chain(entry.checkers.iter()) {
            key.add(plan.digests().1.hex());
        }
        key.add(format!("{:?} {}", entry.problem.files, entry.problem.limits.memory));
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

/// Fills `draft` with what the cases of `programs`'s problem lack. The error says what failed.
pub fn make(
    judge: &Judge,
    programs: &ProblemPrograms,
    draft: &Draft,
    tell: impl Fn(&Case) + Sync,
) -> Result<Result<(), Message>, Error> {
    let cases: Vec<_> = programs.problem.cases.iter().filter(|case| is_incomplete(case)).collect();
    let failed = judge.cancel().child();
    let results = judge.map(cases.len(), |worker, index| {
        let result =
            (!failed.is_set()).then(|| make_one(worker, programs, cases[index], index, draft))?;
        if !matches!(result, Ok(Ok(()))) {
            failed.set();
        }
        tell(cases[index]);
        Some(result)
    });
    if judge.cancel().is_set() {
        return Err(Error::interrupted());
    }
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
            Solved::Agreed(output, _) => draft.copy(&file(index, "ans"), output.reader())?,
            Solved::Failed(solver, record) => {
                return Ok(Err(message!(
                    "reference-failed-on",
                    solver,
                    case = case.name,
                    why = record.message
                )));
            }
        }
    }
    Ok(Ok(()))
}

/// Points the cases at what [`make`] made.
pub fn attach(problem: &mut Problem, made: &CacheEntry) {
    let has_reference = !problem.solvers.is_empty();
    for (index, case) in problem.cases.iter_mut().filter(|case| is_incomplete(case)).enumerate() {
        let data = |extension| Data::File(made.files.join(file(index, extension)));
        if case.recipe.is_some() {
            case.input = data("in");
        }
        case.answer = case.answer.take().or(has_reference.then(|| data("ans")));
    }
}

/// The limit, and the solution and time that it comes from. `None` if none ran to its end.
pub fn time_limit(
    Inference { factor, step }: Inference,
    records: &[Record],
) -> Option<(Duration, &str, Duration)> {
    let times = records.iter().filter_map(|record| {
        let ended = record
            .cases
            .iter()
            .filter(|case| !matches!(case.verdict, Verdict::TimeLimit | Verdict::JudgeError));
        Some((Usage::peak(ended)?.cpu, record.submission.as_str()))
    });
    let (slowest, name) = times.max()?;
    Some((
        step.mul_f64(slowest.mul_f64(factor).div_duration_f64(step).ceil().max(1.0)),
        name,
        slowest,
    ))
}
