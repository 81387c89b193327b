//! Judges many submissions on all their cases.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{Contestant, Judge};
use crate::model::{CaseRecord, Problem, Record, Verdict};

/// One submission on one problem.
pub struct Job<'a> {
    pub problem: &'a Problem,
    pub name: String,
    pub contestant: Contestant,
}

/// Sent from the worker threads as the judging goes on.
pub enum Event<'a> {
    Started { job: &'a Job<'a>, case: &'a str },
    Finished(&'a CaseRecord),
}

impl Judge {
    /// One record per job. With `fail_fast`, the cases after a job's first failure are skipped.
    pub fn judge(&self, jobs: &[Job], fail_fast: bool, tell: impl Fn(Event) + Sync) -> Vec<Record> {
        let tasks: Vec<_> = (jobs.iter().enumerate())
            .flat_map(|(index, job)| (0..job.problem.cases.len()).map(move |case| (index, case)))
            .collect();
        let first_failures: Vec<_> = jobs.iter().map(|_| AtomicUsize::new(usize::MAX)).collect();
        let results = self.map(tasks.len(), |worker, task| {
            let (index, number) = tasks[task];
            if number > first_failures[index].load(Relaxed) {
                return None;
            }
            let (job, case) = (&jobs[index], &jobs[index].problem.cases[number]);
            tell(Event::Started { job, case: &case.name });
            let record = worker.judge(job.problem, &job.contestant, case)?;
            if fail_fast && record.verdict.is_failure() {
                first_failures[index].fetch_min(number, Relaxed);
            }
            tell(Event::Finished(&record));
            Some(record)
        });

        let mut results = results.into_iter();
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
            Record {
                problem: job.problem.id.clone(),
                submission: job.name.clone(),
                limits: job.contestant.limits,
                comparison: job.problem.comparison,
                cases: cases.collect(),
                interrupted,
            }
        });
        records.collect()
    }
}
