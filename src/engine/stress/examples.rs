//! Holds the reference and the description to the problem's own cases, before a search relies on them.

use crate::engine::judge::{case, data};
use crate::engine::{Judge, ProblemPrograms};
use crate::model::{Case, Message, Verdict};

const MOST_CASES: usize = 4;
const MOST_BYTES: u64 = 4096;

fn smallest<'a>(programs: &ProblemPrograms<'a>) -> Vec<&'a Case> {
    let is_usable =
        |it: &&Case| it.answer.is_some() && (1..=MOST_BYTES).contains(&data::size(&it.input));
    let mut cases = Vec::from_iter(programs.problem.cases.iter().filter(is_usable));
    cases.sort_by_key(|case| (!case.sample, data::size(&case.input)));
    cases.truncate(MOST_CASES);
    cases
}

/// A reference may be slow, but neither wrong nor broken.
pub fn check_reference(judge: &Judge, programs: &ProblemPrograms) -> Result<(), Message> {
    let Some(reference) = programs.solvers.first().filter(|it| it.submission.builtin().is_none())
    else {
        return Ok(());
    };
    let cases = smallest(programs);
    let faults = judge.map(cases.len(), |worker, at| {
        let (record, _) = case::try_judge(worker, reference, cases[at]).ok()?;
        let why =
            record.hint.filter(|_| record.verdict == Verdict::RuntimeError).or(record.message);
        matches!(record.verdict, Verdict::WrongAnswer | Verdict::RuntimeError).then(|| {
            message!(
                "reference-fails-case",
                why,
                case = record.name,
                reference = reference.submission.name
            )
        })
    });
    faults.into_iter().flatten().next().map_or(Ok(()), Err)
}

/// A warning, if the description would never make one of the cases.
pub fn outside_description(programs: &ProblemPrograms) -> Option<Message> {
    let description =
        programs.problem.programs.description.as_ref().filter(|it| !it.is_a_guess())?;
    smallest(programs).into_iter().find_map(|case| {
        let why = description
            .validate(&data::cleaned(&case.input, programs.problem.rules.raw).ok()?)
            .err()?;
        Some(message!("case-outside-description", why, case = case.name))
    })
}
