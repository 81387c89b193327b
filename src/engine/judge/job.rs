//! A submission built for a problem.

use std::borrow::Borrow;
use std::collections::{HashMap, HashSet};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::Judge;
use super::fast::Account;
use super::worker::Worker;
use crate::engine::build::{Build, Ready};
use crate::engine::sources::plan::Plan;
use crate::engine::{Prepared, hint};
use crate::model::units::{GIB, MIB};
use crate::model::{
    Event, Limits, Profile, Program, Role, Runtime, Source, Subject, Submission, Verdict,
};

/// A submission to a problem, before it is built.
pub struct Planned<'a> {
    pub problem: &'a Prepared,
    pub submission: Submission,
    pub role: Role,
    pub plan: Plan,
    /// For the problem's interactor and checkers, in that order. A tool has none.
    pub checkers: Arc<[Plan]>,
    /// In a class, all who handed it in.
    pub students: Vec<String>,
}

impl<'a> Planned<'a> {
    /// A submission that the comparison rules on.
    pub fn new(problem: &'a Prepared, submission: Submission, plan: Plan) -> Self {
        let (checkers, students) = Default::default();
        Self { problem, submission, role: Role::Submission, plan, checkers, students }
    }
}

const TOOL_LIMITS: Limits = Limits {
    time: Duration::from_secs(30),
    memory: 2 * GIB,
    output: Some(256 * MIB),
    runtime_memory: 0,
    processes: 64,
};

/// So many crashes of one submission are run again to find their line.
pub const INQUIRIES: usize = 4;

pub struct Job<'a> {
    pub problem: &'a Prepared,
    pub submission: Submission,
    pub subject: Subject,
    pub build: Build,
    /// In the order in which they were planned.
    pub(super) checkers: Arc<[Build]>,

    /// It has reached its CPU cut-off with the machine to itself, so load is not the reason.
    pub(super) slow_alone: AtomicBool,
    /// It has seemed to be killed twice on one case, so nobody else is the reason.
    pub(super) kills_itself: AtomicBool,
    /// It opens `dev/stdin`, which works on BOJ because programs run in the root folder there.
    pub(super) reads_relative_stdin: bool,
    /// In milliseconds. A run that takes longer is given up without a verdict.
    pub patience: AtomicU64,
    /// How many more of its crashes are looked into, and its build with sanitizers for that.
    pub inquiries: AtomicUsize,
    pub(super) sanitized: OnceLock<Option<Build>>,
    /// The same job for the cases whose runs must be free of memory errors, if it needs another build.
    pub(super) memory_checked: Option<Box<Job<'a>>>,
    /// The problem's own solver, built with the same driver.
    pub(super) control: OnceLock<Option<Ready>>,
    /// `None` if it has no fast path.
    pub(super) runtime: Option<Runtime>,
    /// Nothing in its source suggests that two runs could differ.
    pub(super) repeats_itself: bool,
    pub(super) account: Account,
}

/// Builds all that is `planned`, in parallel.
pub fn build<'a>(
    judge: &Judge,
    planned: &[impl Borrow<Planned<'a>>],
    sanitize: bool,
) -> Vec<Job<'a>> {
    let planned = &Vec::from_iter(planned.iter().map(Borrow::borrow))[..];
    // The programs of a problem share its checkers, which are built once and started first.
    let mut seen = HashSet::new();
    let firsts =
        planned.iter().filter(|one| !one.checkers.is_empty() && seen.insert(one.problem.number));
    let firsts: Vec<_> = firsts.collect();
    let subject =
        |problem: &Prepared, submission: &Submission, role, students: &[String]| Subject {
            id: judge.session.new_id(),
            problem: problem.id.clone(),
            submission: submission.name.clone(),
            role,
            students: students.to_vec(),
        };
    let for_checkers = firsts.iter().flat_map(|Planned { problem, checkers, .. }| {
        let checking = &problem.rules.checking;
        let limits = Limits { time: checking.time, memory: checking.memory, ..TOOL_LIMITS };
        checking.programs().zip(checkers.iter()).map(move |(checker, plan)| {
            (*problem, subject(problem, &checker.program, Role::Tool, &[]), plan, limits)
        })
    });
    let for_programs =
        planned.iter().map(|Planned { problem, submission, role, plan, students, .. }| {
            let limits = if *role == Role::Tool { TOOL_LIMITS } else { problem.rules.limits };
            (*problem, subject(problem, submission, *role, students), plan, limits)
        });
    let orders: Vec<_> = for_checkers.chain(for_programs).collect();
    let batches = judge.builder().batches(orders.iter().map(|order| order.2));
    if !batches.is_empty() {
        judge.map(batches.len(), |_, index| judge.builder().compile_together(&batches[index]));
    }
    let build = |index: usize| {
        let (problem, subject, plan, limits) = &orders[index];
        judge.session.tell(Event::BuildStarted(subject.clone()));
        let mut build =
            judge.builder().build(plan, *limits, sanitize && subject.role != Role::Tool);
        build.limits.time = build.limits.time.mul_f64(problem.settings.time_scale.unwrap_or(1.0));
        if let Some((Verdict::CompileError, _)) = build.record.failure {
            build.record.hint = hint::for_compile_error(&build.record.output, build.sources());
        }
        if build.ready.is_none() && judge.cancel().is_set() {
            // It was cut short, which is no verdict.
            (build.record.failure, build.record.hint, build.record.output) = Default::default();
        } else {
            judge.session.tell(Event::built(subject.clone(), &build.record));
        }
        (subject.clone(), build)
    };
    // Where nothing is compiled, waking the workers would take longer than the work.
    let builds = match orders.iter().any(|order| order.2.needs_the_cache()) {
        true => judge.map(orders.len(), |_, index| Some(build(index))),
        false => (0..orders.len()).map(|index| Some(build(index))).collect(),
    };
    // After a cancellation, a build that has to start a compiler fails at once.
    let mut builds =
        builds.into_iter().enumerate().map(|(index, built)| built.unwrap_or_else(|| build(index)));
    let mut checkers = HashMap::<usize, Arc<[Build]>>::new();
    for first in firsts {
        checkers.insert(
            first.problem.number,
            builds.by_ref().take(first.checkers.len()).map(|built| built.1).collect(),
        );
    }
    let job = |(one, (subject, build)): (&Planned<'a>, _)| {
        let own = checkers.get(&one.problem.number).filter(|_| one.role != Role::Tool);
        Job::new(one, subject, build, own.cloned().unwrap_or_default())
    };
    let mut jobs = Vec::from_iter(planned.iter().copied().zip(builds).map(job));
    add_memory_checks(judge, planned, &mut jobs);
    jobs
}

fn add_memory_checks<'a>(judge: &Judge, planned: &[&Planned<'a>], jobs: &mut [Job<'a>]) {
    let is_checked = |one: &Planned| {
        one.role == Role::Submission && !one.problem.rules.sanitized_groups.is_empty()
    };
    if !planned.iter().any(|one| is_checked(one)) {
        return;
    }
    let builds = judge.map(jobs.len(), |_, index| {
        let plain = Some(&jobs[index].build).filter(|_| is_checked(planned[index]))?;
        super::memory_check::build(judge.builder(), plain)
    });
    for ((one, job), build) in planned.iter().zip(jobs).zip(builds) {
        let checked = |build| Job::new(one, job.subject.clone(), build, job.checkers.clone());
        job.memory_checked = build.map(checked).map(Box::new);
    }
}

/// Starts helpers for a program that needs no compiler, on as many workers as it has cases, and
/// says whether all started.
pub fn warm_up(judge: &Judge, Planned { problem, plan, .. }: &Planned) -> bool {
    let Some(ready) = judge.builder().build(plan, problem.rules.limits, false).ready else {
        return false;
    };
    let program = Program { files: problem.rules.files.clone(), ..ready.program };
    let start = |worker: &mut Worker| worker.with_runners([&program], |_, _| Ok(())).is_ok();
    judge.on_first(problem.cases.len().max(1), start).into_iter().all(|started| started)
}

impl<'a> Job<'a> {
    /// Whether what it prints [tentatively](Worker::tentatively) may have come from a fast path.
    pub fn has_run_fast(&self) -> bool {
        self.account.runs() > 0
    }

    pub fn leave_fast_path(&self) {
        self.account.close();
    }

    /// Neither a crash nor an endless loop of it is then run again to be looked into.
    pub fn expect_failures(&self) {
        self.inquiries.store(0, Relaxed);
        self.slow_alone.store(self.subject.students.is_empty(), Relaxed);
    }

    fn new(
        planned: &Planned<'a>,
        subject: Subject,
        mut build: Build,
        checkers: Arc<[Build]>,
    ) -> Self {
        let Planned { problem, role, .. } = *planned;
        if let Some(ready) = build.ready.as_mut().filter(|_| role != Role::Tool) {
            ready.program.files = problem.rules.files.clone();
        }
        let unbuilt =
            problem.rules.checking.programs().zip(checkers.iter()).find_map(|(checker, built)| {
                Some((checker, &built.record, &built.record.failure.as_ref()?.1))
            });
        if let (None, Some((checker, record, why))) = (&build.record.failure, unbuilt) {
            let message = message!("checker-build-failed", why, name = checker.program.name);
            (build.record.failure, build.record.output, build.ready) =
                (Some((Verdict::JudgeError, message)), record.output.clone(), None);
        }
        let opens_it = |source: &Source| {
            ["./dev/stdin", "\"dev/stdin", "'dev/stdin", "`dev/stdin"]
                .iter()
                .any(|it| source.text.contains(it))
        };
        let is_a_students = role == Role::Submission && !planned.submission.own;
        let checking = &problem.rules.checking;
        let is_alone = role == Role::Tool || checking.interactor.is_none() && checking.passes == 1;
        let fast = build
            .made_from
            .as_ref()
            .and_then(|it| it.language.fast())
            .filter(|_| is_alone && !problem.settings.no_fast_paths);
        let mentions =
            |text: &String| build.sources().iter().any(|source| source.text.contains(text));
        Self {
            runtime: fast.map(|fast| fast.runtime),
            repeats_itself: fast.is_some_and(|fast| !fast.unless.iter().any(mentions)),
            account: Account::default(),
            problem,
            submission: planned.submission.clone(),
            subject,
            reads_relative_stdin: problem.profile == Some(Profile::Boj)
                && build.sources().iter().any(opens_it),
            patience: u64::MAX.into(),
            inquiries: (if is_a_students { INQUIRIES } else { 0 }).into(),
            sanitized: OnceLock::new(),
            memory_checked: None,
            control: OnceLock::new(),
            build,
            checkers,
            slow_alone: false.into(),
            kills_itself: false.into(),
        }
    }
}
