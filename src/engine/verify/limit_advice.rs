//! Suggests a time limit that agrees with every label.

use std::time::Duration;

use super::checks::Check;
use crate::engine::judge::{GiveUp, Job, schedule};
use crate::engine::prepared::Prepared;
use crate::engine::regen::cases::{CaseFinding, Findings};
use crate::engine::regen::finding::Finding;
use crate::engine::session::Session;
use crate::engine::settings::Settings;
use crate::engine::{derive, planning, setup};
use crate::model::{CaseRecord, Error, Labelled, Record, Role, Stage, Submission, Verdict};

/// A limit should leave a right solution this many times what it needs here.
const MARGIN: u32 = 3;
const STEP: Duration = Duration::from_millis(500);

/// A solution's slowest run.
struct Slowest {
    solution: String,
    case: String,
    cpu: Duration,
    /// It was stopped, so it needs more than that.
    timed_out: bool,
    /// Its language's factor on the limit, and the time added after it.
    allowance: (f64, Duration),
}

impl Slowest {
    fn of(job: &Job, case: &str, cpu: Duration, timed_out: bool) -> Self {
        let (solution, allowance) = (job.submission.name.clone(), job.build.time_allowance);
        Self { solution, case: case.to_owned(), cpu, timed_out, allowance }
    }

    fn among<'a>(job: &Job, cases: impl IntoIterator<Item = &'a CaseRecord>) -> Option<Self> {
        let run = |it: &CaseRecord| {
            Some(Self::of(job, &it.name, it.usage?.cpu, it.verdict == Verdict::TimeLimit))
        };
        cases.into_iter().filter_map(run).max_by_key(|run| (run.timed_out, run.cpu))
    }

    /// The problem's limit that would give it so many times its time.
    fn needs(&self, margin: u32) -> Duration {
        (self.cpu * margin).saturating_sub(self.allowance.1).div_f64(self.allowance.0)
    }
}

/// `labelled` are the solutions' labels, builds and results.
pub fn advise(
    findings: &Findings,
    labelled: &[(&Labelled, &Job, &Record)],
    session: &Session,
) -> Result<Option<Check>, Error> {
    let (problem, limit) = (findings.programs.problem, findings.programs.problem.rules.limits.time);
    let again = |job: &Job, run: Slowest, limit: Duration| -> Result<Slowest, Error> {
        Ok(if run.timed_out {
            measure(problem, &job.submission, limit, session)?.unwrap_or(run)
        } else {
            run
        })
    };
    let accepted = labelled.iter().filter(|it| it.0.is_accepted());
    let accepted = accepted.filter_map(|(_, job, record)| {
        // Sanitizers slow a run down, and it has a limit of its own.
        let plain = record.cases.iter().zip(&job.problem.cases).filter(|it| !it.1.rules.sanitize);
        Some((*job, Slowest::among(job, plain.map(|it| it.0))?))
    });
    let generous = (limit * 10).min(derive::GENEROUS).max(limit * 2);
    let runs = of_solvers(findings).chain(accepted).map(|(job, run)| again(job, run, generous));
    let runs = runs.collect::<Result<Vec<_>, _>>()?;
    let least = runs.iter().map(|run| run.needs(1)).max().unwrap_or_default();
    let Some(run) = runs.into_iter().max_by_key(|run| (run.timed_out, run.needs(MARGIN), run.cpu))
    else {
        return Ok(None);
    };
    let Slowest { solution, case, cpu, allowance: (factor, extra), .. } = &run;
    if run.timed_out {
        return Ok(Some(Check::Warning(message!(
            "no-limit-suggested",
            limit,
            solution,
            case,
            generous
        ))));
    }
    let suggested = STEP * (run.needs(MARGIN).as_nanos().div_ceil(STEP.as_nanos()) as u32).max(1);
    let mut too_slow = Vec::new();
    for (_, job, record) in labelled.iter().filter(|it| must_time_out(it.0)) {
        let is_known = |run: &Slowest| run.timed_out && suggested <= limit;
        too_slow.extend(
            Slowest::among(job, &record.cases)
                .filter(|it| !is_known(it))
                .map(|it| again(job, it, suggested))
                .transpose()?,
        );
    }
    let passing = too_slow.into_iter().filter(|run| !run.timed_out && run.needs(1) < suggested);
    if let Some(quickest) = passing.min_by_key(|run| run.needs(1)) {
        let (most, slow) = (quickest.needs(1), quickest.solution);
        let between = Duration::from_millis(
            (least.as_secs_f64().max(0.001) * most.as_secs_f64()).sqrt().mul_add(1e3, 0.5) as u64,
        );
        return Ok(Some(Check::Warning(
            match most > least.max(Duration::from_millis(20)).mul_f64(1.2) {
                true => message!("limit-between", limit, between, solution, least, slow, most),
                false => message!("no-limit-agrees", limit, solution, least, slow, most),
            },
        )));
    }
    let allowance =
        (run.allowance != (1.0, Duration::ZERO)).then(|| message!("less-allowance", extra, factor));
    let needs = run.needs(MARGIN);
    let message = message!(
        "time-limit-suggested",
        limit,
        allowance,
        suggested,
        solution,
        cpu,
        case,
        margin = MARGIN,
        needs
    );
    Ok(Some(if needs > limit { Check::Warning(message) } else { Check::Passed(message) }))
}

fn must_time_out(label: &Labelled) -> bool {
    label.demands.iter().any(|it| [&it.overall, &it.required].contains(&&vec![Verdict::TimeLimit]))
}

fn of_solvers<'a>(findings: &'a Findings) -> impl Iterator<Item = (&'a Job<'a>, Slowest)> {
    findings.programs.solvers.iter().enumerate().filter_map(|(index, &job)| {
        let cases = findings.programs.problem.cases.iter().zip(&findings.cases);
        let runs = cases.filter_map(|(case, found)| match found.as_ref()? {
            CaseFinding { finding: Finding::NoAnswer { solver, record }, .. } => {
                Slowest::among(job, (*solver == job.submission.name).then_some(record))
            }
            found => Some(Slowest::of(job, &case.name, *found.times.get(index)?, false)),
        });
        Some((job, runs.max_by_key(|run| (run.timed_out, run.cpu))?))
    })
}

/// Judges `solution` again, under another limit.
fn measure(
    problem: &Prepared,
    solution: &Submission,
    limit: Duration,
    session: &Session,
) -> Result<Option<Slowest>, Error> {
    let mut problem = problem.clone();
    problem.rules.limits.time = limit;
    problem.cases.retain(|case| case.answer.is_some());
    let planned = planning::solutions(&problem, std::slice::from_ref(solution), Role::Solver)?;
    let (judge, jobs) =
        setup::start(&planned, &Settings { sanitize: false, ..problem.settings.clone() }, session)?;
    let records =
        schedule::records(&judge, &[&jobs[0]], Stage::Timing, GiveUp::AtAFailure, |_| false);
    Ok(Slowest::among(&jobs[0], &records[0].cases))
}
