//! Judges many submissions on all their cases.

use std::collections::HashMap;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::{Job, Judge};
use crate::model::{CaseRecord, Record, Verdict};

/// Sent from the worker threads as the judging goes on.
pub enum Event<'a> {
    Started { job: &'a Job<'a>, case: &'a str },
    Finished(&'a CaseRecord),
}

/// When the rest of a job's cases are skipped.
#[derive(Clone, Copy, PartialEq)]
pub enum GiveUp {
    Never,
    AtAFailure,
    /// Each further timeout would cost the whole limit and say nothing new. Where a rubric
    /// gives points, only the rest of a group that a timeout has settled is skipped.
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
    let (cases, rubric) = (&job.problem.cases, job.problem.rubric.as_ref());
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

impl Judge {
    /// One record per job. Cases that are `urgent` by their name are started before the others.
    pub fn judge(
        &self,
        jobs: &[&Job],
        give_up: GiveUp,
        urgent: impl Fn(&str) -> bool,
        tell: impl Fn(Event) + Sync,
    ) -> Vec<Record> {
        let tasks: Vec<_> = (jobs.iter().enumerate())
            .flat_map(|(index, job)| (0..job.problem.cases.len()).map(move |case| (index, case)))
            .collect();
        let mut order: Vec<_> = (0..tasks.len()).collect();
        order.sort_by_cached_key(|&task| {
            !urgent(&jobs[tasks[task].0].problem.cases[tasks[task].1].name)
        });
        let batches: Vec<_> = jobs.iter().map(|job| batches(job, give_up)).collect();
        let batch = |job: usize, case: usize| &batches[job].0[batches[job].1[case]];
        let results = self.map(tasks.len(), |worker, task| {
            let (index, number) = tasks[order[task]];
            if number > batch(index, number).last.load(Relaxed) {
                return None;
            }
            let (job, case) = (jobs[index], &jobs[index].problem.cases[number]);
            tell(Event::Started { job, case: &case.name });
            let record = worker.judge(job, case)?;
            let enough = match give_up {
                GiveUp::Never => false,
                GiveUp::AtAFailure => record.verdict.is_failure() && job.build.ready.is_some(),
                GiveUp::AfterThreeTimeouts => {
                    record.verdict == Verdict::TimeLimit
                        && batch(index, number)
                            .patience
                            .fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1))
                            .is_err()
                }
            };
            if enough {
                batch(index, number).last.fetch_min(number, Relaxed);
            }
            tell(Event::Finished(&record));
            Some(record)
        });

        let mut results: Vec<_> = order.iter().zip(results).collect();
        results.sort_by_key(|result| result.0);
        let mut results = results.into_iter().map(|result| result.1);
        let records = jobs.iter().enumerate().map(|(index, job)| {
            let mut interrupted = false;
            let cases = job.problem.cases.iter().enumerate().zip(&mut results);
            let cases = cases.map(|((number, case), result)| {
                let skipped = |why| CaseRecord::unrun(case, Verdict::Skipped, Some(why));
                // A later case may have finished first. Dropping it keeps the result the same
                // for any number of workers.
                if number > batch(index, number).last.load(Relaxed) {
                    return skipped(message!("skipped-after-failure"));
                }
                interrupted |= result.is_none();
                result.unwrap_or_else(|| skipped(message!("interrupted")))
            });
            let cases: Vec<_> = cases.collect();
            let (isolation, program) =
                (&self.shared.isolation, job.build.ready.as_ref().map(|r| &r.program));
            Record {
                problem: job.problem.id.clone(),
                submission: job.submission.name.clone(),
                limits: job.build.limits,
                comparison: job.problem.comparison,
                sandbox: Some(
                    program
                        .map_or(isolation.level, |program| isolation.level_for(program))
                        .containment(),
                ),
                groups: job.problem.groups.clone(),
                rubric: job.problem.rubric.clone(),
                method: Some(job.problem.method()),
                filtered: !job.problem.left_out.is_empty() || give_up == GiveUp::AtAFailure,
                build: job.build.record.clone(),
                partial: !job.problem.left_out.is_empty()
                    || cases.iter().any(|case| case.verdict == Verdict::Skipped),
                cases,
                interrupted: interrupted || (program.is_none() && self.cancel().is_set()),
                ..Record::default()
            }
        });
        records.collect()
    }
}
