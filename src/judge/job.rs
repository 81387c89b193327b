//! A submission built for a problem.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::Judge;
use crate::compile::{Build, Builder, Plan};
use crate::hint;
use crate::model::units::{GIB, MIB};
use crate::model::{Limits, Problem, Submission, Verdict};

/// A submission to a problem, before it is built.
pub struct Entry<'a> {
    pub problem: &'a Problem,
    pub submission: Submission,
    pub role: Role,
    pub plan: Plan,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Submission,
    Solver,
    /// A generator or a validator. It has limits of its own, and uses stdin and stdout.
    Tool,
}

const TOOL_LIMITS: Limits = Limits {
    time: Duration::from_secs(30),
    memory: 2 * GIB,
    output: Some(256 * MIB),
    runtime_memory: 0,
    processes: 64,
};

pub struct Job<'a> {
    pub problem: &'a Problem,
    pub submission: Submission,
    pub role: Role,
    pub build: Build,
    pub(super) builder: &'a Builder,
    /// It has reached its CPU cut-off with the machine to itself, so load is not the reason.
    pub(super) slow_alone: AtomicBool,
}

impl Judge {
    /// Builds all entries in parallel. `tell` hears of each as it starts.
    pub fn build<'a>(
        &self,
        builder: &'a Builder,
        entries: &[Entry<'a>],
        sanitize: bool,
        tell: impl Fn(&Entry) + Sync,
    ) -> Vec<Job<'a>> {
        let job = |entry: &Entry<'a>| {
            tell(entry);
            let Entry { problem, submission, role, plan } = entry;
            let is_tool = *role == Role::Tool;
            let mut build = builder.build(
                plan,
                if is_tool { TOOL_LIMITS } else { problem.limits },
                sanitize && !is_tool,
            );
            build.limits.time = build.limits.time.mul_f64(problem.time_scale.unwrap_or(1.0));
            if let Some(ready) = build.ready.as_mut().filter(|_| !is_tool) {
                ready.program.files = problem.files.clone();
            }
            if let Some((Verdict::CompileError, _)) = build.record.failure {
                build.record.hint = hint::for_compile_error(&build.record.output, &build.sources);
            }
            Job {
                problem,
                submission: submission.clone(),
                role: *role,
                build,
                builder,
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
