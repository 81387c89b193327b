//! A submission built for a problem.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::Judge;
use crate::engine::build::{Build, Builder, Plan};
use crate::engine::hint;
use crate::model::units::{GIB, MIB};
use crate::model::{Limits, Problem, Submission, Verdict};

/// A submission to a problem, before it is built.
pub struct Planned<'a> {
    pub problem: &'a Problem,
    pub submission: Submission,
    pub role: Role,
    pub plan: Plan,
    /// For the problem's interactor and checkers, in that order. A tool has none.
    pub checkers: Arc<[Plan]>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Submission,
    Solver,
    /// A generator, a validator or a checker. It has limits of its own, and uses stdin and stdout.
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
    /// As in its entry.
    pub(super) checkers: Arc<[Build]>,
    pub(super) builder: &'a Builder,
    /// It has reached its CPU cut-off with the machine to itself, so load is not the reason.
    pub(super) slow_alone: AtomicBool,
    /// It has seemed to be killed twice on one case, so nobody else is the reason.
    pub(super) kills_itself: AtomicBool,
}

impl Judge {
    /// Builds all entries in parallel. `tell` hears of each as it starts.
    pub fn build<'a>(
        &self,
        builder: &'a Builder,
        entries: &[Planned<'a>],
        sanitize: bool,
        tell: impl Fn(&Submission) + Sync,
    ) -> Vec<Job<'a>> {
        // The entries of a problem share its checkers, which are built once and started first.
        let mut problems: Vec<&Planned> = Vec::new();
        for entry in entries.iter().filter(|entry| !entry.checkers.is_empty()) {
            if !problems.iter().any(|known| std::ptr::eq(known.problem, entry.problem)) {
                problems.push(entry);
            }
        }
        let for_checkers = problems.iter().flat_map(|entry| {
            let checking = &entry.problem.checking;
            let limits = Limits { time: checking.time, memory: checking.memory, ..TOOL_LIMITS };
            let programs = checking.programs().zip(entry.checkers.iter());
            programs
                .map(move |(checker, plan)| (entry.problem, &checker.program, plan, limits, false))
        });
        let for_entries =
            entries.iter().map(|Planned { problem, submission, role, plan, .. }| match role {
                Role::Tool => (*problem, submission, plan, TOOL_LIMITS, false),
                _ => (*problem, submission, plan, problem.limits, sanitize),
            });
        let orders: Vec<_> = for_checkers.chain(for_entries).collect();
        let build = |index: usize| {
            let (problem, submission, plan, limits, sanitize) = orders[index];
            tell(submission);
            let mut build = builder.build(plan, limits, sanitize);
            build.limits.time = build.limits.time.mul_f64(problem.time_scale.unwrap_or(1.0));
            build
        };
        let builds = self.map(orders.len(), |_, index| Some(build(index)));
        // After a cancellation, a build that has to start a compiler fails at once.
        let mut builds = builds
            .into_iter()
            .enumerate()
            .map(|(index, built)| built.unwrap_or_else(|| build(index)));
        let checkers: Vec<(&Problem, Arc<[Build]>)> = problems
            .iter()
            .map(|entry| (entry.problem, builds.by_ref().take(entry.checkers.len()).collect()))
            .collect();
        let job = |(entry, build): (&Planned<'a>, Build)| {
            let own = checkers.iter().find(|(problem, _)| {
                entry.role != Role::Tool && std::ptr::eq(*problem, entry.problem)
            });
            Job::new(entry, build, own.map(|own| own.1.clone()).unwrap_or_default(), builder)
        };
        entries.iter().zip(builds).map(job).collect()
    }
}

impl<'a> Job<'a> {
    fn new(
        entry: &Planned<'a>,
        mut build: Build,
        checkers: Arc<[Build]>,
        builder: &'a Builder,
    ) -> Self {
        let Planned { problem, role, .. } = *entry;
        if let Some(ready) = build.ready.as_mut().filter(|_| role != Role::Tool) {
            ready.program.files = problem.files.clone();
        }
        let unbuilt =
            problem.checking.programs().zip(checkers.iter()).find_map(|(checker, built)| {
                Some((checker, &built.record, &built.record.failure.as_ref()?.1))
            });
        match (&build.record.failure, unbuilt) {
            (Some((Verdict::CompileError, _)), _) => {
                build.record.hint = hint::for_compile_error(&build.record.output, &build.sources)
            }
            (None, Some((checker, record, why))) => {
                let message = message!("checker-build-failed", why, name = checker.program.name);
                (build.record.failure, build.record.output, build.ready) =
                    (Some((Verdict::JudgeError, message)), record.output.clone(), None);
            }
            _ => {}
        }
        Self {
            problem,
            submission: entry.submission.clone(),
            role,
            build,
            checkers,
            builder,
            slow_alone: false.into(),
            kills_itself: false.into(),
        }
    }
}
