//! What `verify` makes of a problem's cases and its checker.

use std::collections::HashMap;

use crate::engine::judge::{Judge, Worker, checker, data};
use crate::engine::regen::cases::Findings;
use crate::engine::{Job, Prepared, ProblemPrograms};
use crate::formats::generated_lock::digest;
use crate::model::{Case, Data, Message, Rules, Status, Verdict, some_of};
use crate::system::names;
use crate::system::process::Spool;

pub enum Check {
    Passed(Message),
    Warning(Message),
    Failed(Message),
}

/// Where the cases have a fault, the findings themselves say what it is.
pub fn of_data(findings: &Findings) -> Vec<Check> {
    let (problem, solvers) = (findings.programs.problem, findings.programs.solvers.len());
    let (cases, is_validated) = (
        problem.cases.len(),
        !problem.programs.validators.is_empty() || problem.programs.description.is_some(),
    );
    let generated_inputs = problem.cases.iter().filter(|case| case.recipe.is_some()).count();
    let passed = [
        is_validated.then(|| message!("inputs-valid", cases)),
        (generated_inputs > 0).then(|| message!("inputs-current", generated_inputs)),
        (solvers == 1).then(|| message!("answers-current", answers = cases)),
        (solvers > 1).then(|| message!("solvers-agree", solvers, answers = cases)),
    ];
    let twins: Vec<_> =
        duplicates(problem).iter().map(|(case, first)| format!("{case} = {first}")).collect();
    let warnings = [
        (!is_validated).then(|| message!("no-validator")),
        (!problem.left_out.is_empty()).then(|| message!("note-partial")),
        problem
            .cases
            .iter()
            .chain(&problem.left_out)
            .all(|case| case.sample)
            .then(|| message!("only-samples")),
        (!twins.is_empty()).then(|| message!("duplicate-inputs", twins = some_of(&twins))),
    ];
    let passed = passed.into_iter().flatten().filter(|_| {
        findings.status() == Status::Passed && findings.cases.iter().all(Option::is_some)
    });
    passed.map(Check::Passed).chain(warnings.into_iter().flatten().map(Check::Warning)).collect()
}

pub fn of_bounds(problem: &Prepared) -> Vec<Check> {
    let Some(description) =
        problem.programs.description.as_ref().filter(|_| problem.left_out.is_empty())
    else {
        return Vec::new();
    };
    let inputs =
        problem.cases.iter().flat_map(|case| data::cleaned(&case.input, problem.rules.raw));
    description.unreached_bounds(inputs).into_iter().map(Check::Warning).collect()
}

pub fn of_invalid_inputs(judge: &Judge, programs: &ProblemPrograms) -> Vec<Check> {
    let paths = &programs.problem.programs.invalid_inputs;
    let faults = judge.map(paths.len(), |worker, at| {
        let path = names::readable(&paths[at]);
        match programs.validate(worker, &Case::new("", Data::File(paths[at].clone()), None)) {
            Ok(Err(_)) => None,
            Ok(Ok(())) => Some(message!("invalid-input-accepted", path)),
            Err(error) => Some(error.message.at(path)),
        }
    });
    match Vec::from_iter(faults.into_iter().flatten().map(Check::Failed)) {
        none if none.is_empty() && !paths.is_empty() => {
            vec![Check::Passed(message!("invalid-inputs-refused", inputs = paths.len()))]
        }
        faults => faults,
    }
}

/// Each case whose input is that of an earlier one, with the earlier one.
fn duplicates(problem: &Prepared) -> Vec<(&str, &str)> {
    let mut seen = HashMap::new();
    // A link repeats a case on purpose, and so may a package's generator among its many seeds.
    let is_meant = |case: &&crate::model::Case| {
        case.input.path().is_some_and(|path| path.is_symlink())
            || case.recipe.is_some() && problem.package.is_some()
            || case.rules.leaves.is_some()
    };
    let twins = problem.cases.iter().filter(|case| !is_meant(case)).filter_map(|case| {
        let input = data::cleaned(&case.input, problem.rules.raw).ok()?;
        let first = *seen.entry(digest(&input)).or_insert(case.name.as_str());
        (first != case.name).then_some((case.name.as_str(), first))
    });
    twins.collect()
}

/// Gives the checker outputs such as a student's program may print.
pub fn of_checker(judge: &Judge, job: &Job) -> Option<Check> {
    let Rules { checking, raw, .. } = &job.problem.rules;
    let has_answer = |case: &&Case| {
        case.answer.as_ref().is_some_and(|it| data::size(it) > 0) && data::size(&case.input) > 0
    };
    let case = job.problem.cases.iter().find(has_answer)?;
    let answer =
        case.answer.as_ref().filter(|_| checking.is_custom() && checking.interactor.is_none())?;
    let outputs = [(message!("empty-output"), &b""[..]), (message!("odd-output"), b"?! x\n")];
    let check = |worker: &mut Worker, index: usize| {
        let ((output, bytes), mut spool) = (&outputs[index], Spool::default());
        spool.push(bytes).ok()?;
        let ruling = checker::rule(worker, job, case, &|| data::open(answer, *raw), &spool).ok()?;
        let (case, why) = (&case.name, ruling.message);
        match ruling.verdict {
            Verdict::JudgeError => {
                Some(Check::Failed(message!("checker-fails-on", output, case, why)))
            }
            Verdict::Accepted if checking.passes == 1 => {
                Some(Check::Warning(message!("checker-accepts", output, case)))
            }
            _ => None,
        }
    };
    judge.map(outputs.len(), check).into_iter().flatten().next()
}
