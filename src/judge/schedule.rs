//! Judges many submissions on all their cases.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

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
    /// Each further timeout would cost the whole limit and say nothing new.
    AfterThreeTimeouts,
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
        let first_failures: Vec<_> = jobs.iter().map(|_| AtomicUsize::new(usize::MAX)).collect();
        let timeouts: Vec<_> = jobs.iter().map(|_| AtomicUsize::new(0)).collect();
        let results = self.map(tasks.len(), |worker, task| {
            let (index, number) = tasks[order[task]];
            if number > first_failures[index].load(Relaxed) {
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
                        && timeouts[index].fetch_add(1, Relaxed) >= 2
                }
            };
            if enough {
                first_failures[index].fetch_min(number, Relaxed);
            }
            tell(Event::Finished(&record));
            Some(record)
        });

        let mut results: Vec<_> = order.iter().zip(results).collect();
        results.sort_by_key(|result| result.0);
        let mut results = results.into_iter().map(|result| result.1);
        let records = jobs.iter().zip(first_failures).map(|(job, first_failure)| {
            let mut interrupted = false;
            let cases = job.problem.cases.iter().enumerate().zip(&mut results);
            let cases = cases.map(|((number, case), result)| {
                let skipped = |why: &str| CaseRecord::unrun(case, Verdict::Skipped, why.into());
                // A later case may have finished first. Dropping it keeps the result the same
                // for any number of workers.
                if number > first_failure.load(Relaxed) {
                    return skipped("an earlier case failed");
                }
                interrupted |= result.is_none();
                result.unwrap_or_else(|| skipped("interrupted"))
            });
            let cases: Vec<_> = cases.collect();
            let (isolation, program) =
                (&self.machine.isolation, job.build.ready.as_ref().map(|r| &r.program));
            Record {
                problem: job.problem.id.clone(),
                submission: job.submission.name.clone(),
                limits: job.build.limits,
                comparison: job.problem.comparison,
                sandbox: Some(
                    program.map_or(isolation.level, |program| isolation.level_for(program)),
                ),
                groups: job.problem.groups.clone(),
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
