//! What `verify` makes of a problem's cases, and of how long its solutions take.

use std::collections::HashMap;
use std::time::Duration;

use crate::engine::judge::data;
use crate::engine::regen::cases::{CaseFinding, Findings};
use crate::engine::{Job, Prepared, ProblemPrograms};
use crate::formats::generated_lock::digest;
use crate::model::{Message, Record, Status, Verdict, some_of};

/// A limit should leave a right solution this many times what it needs here.
const MARGIN: u32 = 3;
const STEP: Duration = Duration::from_millis(500);

pub enum Check {
    Passed(Message),
    Warning(Message),
}

/// Where the cases have a fault, the findings themselves say what it is.
pub fn of_data(findings: &Findings) -> Vec<Check> {
    let (problem, solvers) = (findings.programs.problem, findings.programs.solvers.len());
    let (cases, is_validated) = (problem.cases.len(), !problem.programs.validators.is_empty());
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
        (!twins.is_empty()).then(|| message!("duplicate-inputs", twins = some_of(&twins))),
    ];
    let passed = passed.into_iter().flatten().filter(|_| findings.status() == Status::Passed);
    passed.map(Check::Passed).chain(warnings.into_iter().flatten().map(Check::Warning)).collect()
}

pub fn of_time_limit(findings: &Findings, accepted: &[(&Job, &Record)]) -> Option<Check> {
    let run = slowest(findings.programs, &findings.cases, accepted)?;
    let (limit, (factor, extra)) = (findings.programs.problem.rules.limits.time, run.allowance);
    let allowance =
        (run.allowance != (1.0, Duration::ZERO)).then(|| message!("less-allowance", extra, factor));
    let message = message!(
        "time-limit-suggested",
        limit,
        allowance,
        suggested = run.suggestion(),
        solution = run.solution,
        cpu = run.cpu,
        case = run.case,
        margin = MARGIN,
        needs = run.needs()
    );
    Some(if run.needs() > limit { Check::Warning(message) } else { Check::Passed(message) })
}

/// The run that needs the highest time limit.
struct Slowest {
    pub solution: String,
    pub case: String,
    pub cpu: Duration,
    /// Its language's factor on the limit, and the time added after it.
    pub allowance: (f64, Duration),
}

impl Slowest {
    /// The base limit that would give it the margin.
    fn needs(&self) -> Duration {
        (self.cpu * MARGIN).saturating_sub(self.allowance.1).div_f64(self.allowance.0)
    }

    fn suggestion(&self) -> Duration {
        STEP * (self.needs().as_nanos().div_ceil(STEP.as_nanos()) as u32).max(1)
    }
}

/// Over the solvers' runs in `outcomes`, and the `accepted` solutions'.
fn slowest(
    programs: &ProblemPrograms,
    outcomes: &[Option<CaseFinding>],
    accepted: &[(&Job, &Record)],
) -> Option<Slowest> {
    let run = |job: &Job, case: &str, cpu| Slowest {
        solution: job.submission.name.clone(),
        case: case.to_owned(),
        cpu,
        allowance: job.build.time_allowance,
    };
    let cases = programs.problem.cases.iter().zip(outcomes);
    let cases = cases.filter_map(|(case, outcome)| Some((case, outcome.as_ref()?)));
    let by_solvers = cases.flat_map(|(case, outcome)| {
        programs.solvers.iter().zip(&outcome.times).map(|(job, &cpu)| run(job, &case.name, cpu))
    });
    let by_others = accepted.iter().flat_map(|(job, record)| {
        let passed = record.cases.iter().filter(|case| case.verdict == Verdict::Accepted);
        passed.filter_map(|case| Some(run(job, &case.name, case.usage?.cpu)))
    });
    by_solvers.chain(by_others).max_by_key(|run| (run.needs(), run.cpu))
}

/// Each case whose input is that of an earlier one, with the earlier one.
fn duplicates(problem: &Prepared) -> Vec<(&str, &str)> {
    let mut seen = HashMap::new();
    // A link repeats a case on purpose, and so may a package's generator among its many seeds.
    let is_meant = |case: &&crate::model::Case| {
        case.input.path().is_some_and(|path| path.is_symlink())
            || case.recipe.is_some() && problem.package.is_some()
    };
    let twins = problem.cases.iter().filter(|case| !is_meant(case)).filter_map(|case| {
        let input = data::cleaned(&case.input, problem.rules.raw).ok()?;
        let first = *seen.entry(digest(&input)).or_insert(case.name.as_str());
        (first != case.name).then_some((case.name.as_str(), first))
    });
    twins.collect()
}
