//! Tries a submission on a package's samples while its other cases are still being made.
//!
//! It only gives a note. The submission is judged afterwards as if this had not happened.

use std::sync::OnceLock;

use super::judge::{case, job};
use super::{Job, Judge, Planned, Settings, derive, setup};
use crate::model::{Message, Verdict};

/// Builds what is `planned`, and gives that to `make`. The build of `awaited` is left in the cache.
pub fn while_making<T>(
    judge: &Judge,
    (planned, settings): (&[Planned], &Settings),
    awaited: Option<&Planned>,
    make: impl FnOnce(&[Job]) -> T,
) -> T {
    let is_slow = !settings.no_fast_paths && planned.iter().any(|one| one.plan.needs_the_cache());
    let awaited = awaited.filter(|one| is_slow && !one.plan.is_command());
    let aside = awaited.and_then(|one| Some((one, judge.aside()?)));
    let [begun, built, made] = &[const { OnceLock::new() }; 3];
    let take_a_look = move |(one, aside): (&Planned, Judge)| {
        let Planned { plan, problem, checkers, .. } = one;
        judge.in_place_of_a_worker(|| {
            begun.get_or_init(|| ());
            aside.builder().build(plan, problem.rules.limits, problem.settings.sanitize)
        });
        if !checkers.is_empty() {
            built.wait();
        }
        let is_wanted = || made.get().is_none() && !judge.cancel().is_set();
        if let Some(note) = look(&aside, one, &is_wanted).filter(|_| is_wanted()) {
            judge.session.note(note);
        }
    };
    std::thread::scope(|scope| {
        let start = |it| std::thread::Builder::new().spawn_scoped(scope, move || take_a_look(it));
        if aside.map(start).is_some_and(|thread| thread.is_ok()) {
            begun.wait();
        }
        let jobs = setup::build(judge, planned, settings);
        built.get_or_init(|| ());
        let result = make(&jobs);
        made.get_or_init(|| ());
        result
    })
}

/// It says nothing of time, since compilers are running beside it.
fn look(judge: &Judge, one: &Planned, is_wanted: &(impl Fn() -> bool + Sync)) -> Option<Message> {
    let job = job::build(judge, &[one], one.problem.settings.sanitize).pop()?;
    let submission = &job.submission.name;
    if let Some((verdict, _)) = job.build.record.failure {
        return (verdict == Verdict::CompileError)
            .then(|| message!("first-look-unbuilt", submission));
    }
    let samples = one.problem.cases.iter().filter(|it| it.sample && !derive::is_incomplete(it));
    let samples = Vec::from_iter(samples);
    let try_all = |worker: &mut _| {
        for sample in &samples {
            match is_wanted().then(|| case::judge(worker, &job, sample))??.verdict {
                Verdict::Accepted => {}
                Verdict::TimeLimit | Verdict::JudgeError => return None,
                verdict => {
                    let case = &sample.name;
                    return Some(message!("first-look-failed", submission, verdict, case));
                }
            }
        }
        (!samples.is_empty()).then(|| message!("first-look-passed", submission))
    };
    judge.on_each(try_all).pop()?
}
