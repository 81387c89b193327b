//! A submission built for a problem.

use std::sync::atomic::AtomicBool;

use super::Judge;
use crate::compile::{Build, Builder, Plan};
use crate::hint;
use crate::model::{Problem, Verdict};

/// A submission to a problem, before it is built.
pub struct Entry<'a> {
    pub problem: &'a Problem,
    pub name: String,
    pub plan: Plan,
}

pub struct Job<'a> {
    pub problem: &'a Problem,
    pub name: String,
    pub build: Build,
    /// It has reached its CPU cut-off with the machine to itself, so load is not the reason.
    pub(super) slow_alone: AtomicBool,
}

impl Judge {
    /// Builds all entries in parallel. `tell` hears of each as it starts.
    pub fn build<'a>(
        &self,
        builder: &Builder,
        entries: &[Entry<'a>],
        sanitize: bool,
        tell: impl Fn(&Entry) + Sync,
    ) -> Vec<Job<'a>> {
        let job = |entry: &Entry<'a>| {
            tell(entry);
            let mut build = builder.build(&entry.plan, entry.problem, sanitize);
            if let Some((Verdict::CompileError, _)) = build.record.failure {
                build.record.hint = hint::for_compile_error(&build.record.output, &build.sources);
            }
            Job {
                problem: entry.problem,
                name: entry.name.clone(),
                build,
                slow_alone: false.into(),
            }
        };
        let jobs = self.map(entries.len(), |_, index| Some(job(&entries[index])));
        // After a cancellation, a build that has to start a compiler fails at once.
        jobs.into_iter()
            .zip(entries)
            .map(|(built, entry)| built.unwrap_or_else(|| job(entry)))
            .collect()
    }
}
