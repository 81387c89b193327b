//! What the results of `regen` and of the labelled solutions say about a problem.

use std::collections::HashMap;
use std::time::Duration;

use super::ProblemPrograms;
use super::judge::{Job, data};
use super::regen::CaseFinding;
use crate::formats::generated_lock::digest;
use crate::model::{Problem, Record, Verdict};

/// A limit should leave a right solution this many times what it needs here.
pub const MARGIN: u32 = 3;
const STEP: Duration = Duration::from_millis(500);

/// The run that needs the highest time limit.
pub struct Slowest {
    pub solution: String,
    pub case: String,
    pub cpu: Duration,
    /// Its language's factor on the limit, and the time added after it.
    pub allowance: (f64, Duration),
}

impl Slowest {
    /// The base limit that would give it the margin.
    pub fn needs(&self) -> Duration {
        (self.cpu * MARGIN).saturating_sub(self.allowance.1).div_f64(self.allowance.0)
    }

    pub fn suggestion(&self) -> Duration {
        STEP * (self.needs().as_nanos().div_ceil(STEP.as_nanos()) as u32).max(1)
    }
}

/// Over the solvers' runs in `outcomes`, and the `accepted` solutions'.
pub fn slowest(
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
    let cases = programs
        .problem
        .cases
        .iter()
        .zip(outcomes)
        .filter_map(|(case, outcome)| Some((case, outcome.as_ref()?)));
    let by_solvers = cases.flat_map(|(case, outcome)| {
        programs.solvers.iter().zip(&outcome.times).map(|(job, &cpu)| run(job, &case.name, cpu))
    });
    let by_others = accepted.iter().flat_map(|(job, record)| {
        record.cases.iter().filter_map(|case| {
            Some(run(
                job,
                &case.name,
                case.usage.filter(|_| case.verdict == Verdict::Accepted)?.cpu,
            ))
        })
    });
    by_solvers.chain(by_others).max_by_key(|run| (run.needs(), run.cpu))
}

/// Each case whose input is that of an earlier one, with the earlier one.
pub fn duplicates(problem: &Problem) -> Vec<(&str, &str)> {
    let mut seen = HashMap::new();
    // A link repeats a case on purpose, and so may a package's generator among its many seeds.
    let is_meant = |case: &&crate::model::Case| {
        case.input.path().is_some_and(|path| path.is_symlink())
            || case.recipe.is_some() && problem.format != crate::model::Format::Own
    };
    let twins = problem.cases.iter().filter(|case| !is_meant(case)).filter_map(|case| {
        let input = data::cleaned(&case.input, problem.raw).ok()?;
        let first = *seen.entry(digest(&input)).or_insert(case.name.as_str());
        (first != case.name).then_some((case.name.as_str(), first))
    });
    twins.collect()
}
