//! The scheduler: judges jobs on their cases, in parallel and in order.

use std::collections::HashMap;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::{Job, Judge, case};
use crate::model::{CaseRecord, Event, Record, Runtime, Scoring, Stage, Verdict, score};
use crate::system::process::Isolation;

/// When the rest of a job's cases are skipped.
#[derive(Clone, Copy, PartialEq)]
pub enum GiveUp {
    Never,
    AtAFailure,
    /// Each further timeout would cost the whole limit and say nothing new. Where groups
    /// give points, only the rest of a group that a timeout has settled is skipped.
    AfterThreeTimeouts,
}

/// Cases that are given up together.
struct Batch {
    /// The last case that counts.
    last: AtomicUsize,
    /// How many more timeouts it may have.
    patience: AtomicUsize,
}

/// A job's batches, and for each case the index of its batch.
fn batches(job: &Job, give_up: GiveUp) -> (Vec<Batch>, Vec<usize>) {
    let batch = |patience: usize| Batch { last: usize::MAX.into(), patience: patience.into() };
    let (cases, rubric) = (&job.problem.cases, job.problem.rules.rubric.as_ref());
    let groups = &job.problem.rules.groups;
    if give_up == GiveUp::AfterThreeTimeouts && !groups.is_empty() {
        // Cases that are in just the same groups count for the same.
        let mut homes = HashMap::<&str, Vec<usize>>::new();
        for (index, group) in groups.iter().enumerate() {
            group.cases.iter().for_each(|case| homes.entry(case).or_default().push(index));
        }
        let (mut all, mut known) = (Vec::new(), HashMap::new());
        let indices = Vec::from_iter(cases.iter().map(|case| {
            *known.entry(homes.remove(&*case.name).unwrap_or_default()).or_insert_with_key(|own| {
                let is_shared_out = own.iter().any(|&group| groups[group].scoring == Scoring::Each);
                all.push(batch(if is_shared_out { usize::MAX } else { 2 }));
                all.len() - 1
            })
        }));
        return (all, indices);
    }
    let Some(rubric) =
        rubric.filter(|rubric| rubric.scores && give_up == GiveUp::AfterThreeTimeouts)
    else {
        return (vec![batch(2)], vec![0; cases.len()]);
    };
    let nodes = rubric.top.nodes();
    let places: HashMap<_, _> = nodes
        .iter()
        .enumerate()
        .flat_map(|(index, node)| node.cases().map(move |case| (case, index)))
        .collect();
    let patience =
        nodes.iter().map(|node| if node.is_settled_by_a_failure() { 0 } else { usize::MAX });
    let indices =
        cases.iter().map(|case| places.get(case.name.as_str()).copied().unwrap_or(nodes.len()));
    (patience.chain([usize::MAX]).map(batch).collect(), indices.collect())
}

/// Judges each task, which is the index of a job and of one of its cases, unless it is no longer
/// `wanted` when its turn comes. Each result goes to `keep` at once.
pub fn run<T: Send>(
    judge: &Judge,
    jobs: &[&Job],
    tasks: &[(usize, usize)],
    wanted: impl Fn((usize, usize)) -> bool + Sync,
    keep: impl Fn((usize, usize), CaseRecord) -> T + Sync,
) -> Vec<Option<T>> {
    for runtime in [Runtime::CPython, Runtime::Jvm] {
        let runs = tasks.iter().filter(|task| jobs[task.0].runtime == Some(runtime)).count();
        judge.shared.demand.announce(runtime, runs);
    }
    judge.map(tasks.len(), |worker, index| {
        let task = Some(tasks[index]).filter(|&task| wanted(task))?;
        let (job, case) = (jobs[task.0], &jobs[task.0].problem.cases[task.1]);
        judge
            .session
            .tell(Event::CaseStarted { subject: job.subject.clone(), case: case.name.clone() });
        let record = case::judge(worker, job, case)?;
        judge.session.tell(Event::judged(job.subject.clone(), &record));
        Some(keep(task, record))
    })
}

/// One record per job, of all its cases. Those that are `urgent` by their name are started first.
pub fn records(
    judge: &Judge,
    jobs: &[&Job],
    stage: Stage,
    give_up: GiveUp,
    urgent: impl Fn(&str) -> bool,
) -> Vec<Record> {
    let of_job = |job: usize| (0..jobs[job].problem.cases.len()).map(move |case| (job, case));
    let mut tasks: Vec<_> = (0..jobs.len()).flat_map(of_job).collect();
    tasks.sort_by_cached_key(|&(job, case)| !urgent(&jobs[job].problem.cases[case].name));
    let batches: Vec<_> = jobs.iter().map(|job| batches(job, give_up)).collect();
    let batch = |(job, case): (usize, usize)| &batches[job].0[batches[job].1[case]];
    let counts = |task: (usize, usize)| task.1 <= batch(task).last.load(Relaxed);

    let _stage = judge.session.stage(stage, Some(tasks.len()));
    let results = run(judge, jobs, &tasks, counts, |task, record| {
        let Batch { last, patience } = batch(task);
        let enough = match give_up {
            GiveUp::Never => false,
            GiveUp::AtAFailure => record.verdict.is_failure() && jobs[task.0].build.ready.is_some(),
            GiveUp::AfterThreeTimeouts => {
                record.verdict == Verdict::TimeLimit
                    && patience.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_err()
            }
        };
        if enough {
            last.fetch_min(task.1, Relaxed);
        }
        record
    });
    let mut results: Vec<_> = tasks.into_iter().zip(results).collect();
    results.sort_by_key(|result| result.0);
    let mut results = results.into_iter();
    let record = |job: &&Job| {
        let mut interrupted = false;
        let cases = job.problem.cases.iter().zip(&mut results).map(|(case, (task, result))| {
            let skipped = |why| CaseRecord::unrun(case, Verdict::Skipped, Some(why));
            // A later case may have finished first. Dropping it keeps the result the same for any
            // number of workers.
            if !counts(task) {
                return skipped(message!("skipped-after-failure"));
            }
            interrupted |= result.is_none();
            result.unwrap_or_else(|| skipped(message!("interrupted")))
        });
        let record = record_of(job, judge.isolation(), cases.collect());
        let filtered = record.filtered || give_up == GiveUp::AtAFailure;
        score::audited(Record { interrupted, filtered, ..record })
    };
    jobs.iter().map(record).collect()
}

fn record_of(job: &Job, isolation: &Isolation, cases: Vec<CaseRecord>) -> Record {
    let (rules, filtered) = (&job.problem.rules, !job.problem.left_out.is_empty());
    let level = job.build.ready.as_ref().map(|ready| isolation.level_for(&ready.program));
    Record {
        problem: job.problem.id.clone(),
        submission: job.submission.name.clone(),
        limits: job.build.limits,
        comparison: rules.comparison,
        sandbox: Some(level.unwrap_or(isolation.level).containment()),
        groups: rules.groups.clone(),
        rubric: rules.rubric.clone(),
        method: Some(rules.method()),
        build: job.build.record.clone(),
        filtered,
        partial: filtered || cases.iter().any(|case| case.verdict == Verdict::Skipped),
        cases,
        ..Record::default()
    }
}
