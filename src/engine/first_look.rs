//! Tries a submission on a package's samples while its other cases are still being made.
//!
//! It only gives a note. The submission is judged afterwards as if this had not happened.

use std::num::NonZeroUsize;
use std::sync::{Arc, OnceLock};

use super::judge::{case, job};
use super::{Job, Judge, Planned, Session, Settings, setup};
use crate::model::{Message, Verdict};
use crate::system::process::Isolation;

/// Builds what is `planned`, and gives that to `make`. The build of `awaited` is left in the cache.
pub fn while_making<T>(
    judge: &Judge,
    (planned, settings): (&[Planned], &Settings),
    awaited: Option<&Planned>,
    make: impl FnOnce(&[Job]) -> T,
) -> T {
    let is_slow = !settings.no_fast_paths && planned.iter().any(|one| one.plan.needs_the_cache());
    let awaited = awaited.filter(|one| is_slow && !one.plan.is_command());
    let awaited = awaited.filter(|_| judge.has_several_workers());
    let [begun, built] = &[const { OnceLock::new() }; 2];
    let aside = &Session { listener: Arc::new(drop), ids: Arc::default(), ..judge.session.child() };
    let take_a_look = move |one: &Planned| {
        let Planned { plan, problem, checkers, .. } = one;
        judge.in_place_of_a_worker(|| {
            begun.get_or_init(|| ());
            judge.builder().build(plan, problem.rules.limits, problem.settings.sanitize)
        });
        if !checkers.is_empty() {
            built.wait();
        }
        if let Some(note) = look(one, judge.isolation(), aside).filter(|_| !aside.cancel.is_set()) {
            judge.session.note(note);
        }
    };
    std::thread::scope(|scope| {
        let start = |it| std::thread::Builder::new().spawn_scoped(scope, move || take_a_look(it));
        if awaited.map(start).is_some_and(|thread| thread.is_ok()) {
            begun.wait();
        }
        let jobs = setup::build(judge, planned, settings);
        built.get_or_init(|| ());
        let result = make(&jobs);
        aside.cancel.set();
        result
    })
}

/// It says nothing of time, since compilers are running beside it.
fn look(one: &Planned, isolation: &Isolation, session: &Session) -> Option<Message> {
    let (cache, settings) = (setup::open_cache(true, session).ok()?, &one.problem.settings);
    let judge =
        Judge::new(NonZeroUsize::MIN, isolation.clone(), cache, settings, session.clone()).ok()?;
    let job = job::build(&judge, &[one], settings.sanitize).pop()?;
    let submission = &job.submission.name;
    if let Some((verdict, _)) = job.build.record.failure {
        return (verdict == Verdict::CompileError)
            .then(|| message!("first-look-unbuilt", submission));
    }
    let (unready, samples): (Vec<_>, Vec<_>) =
        one.problem.cases.iter().filter(|it| it.sample).partition(|it| it.is_incomplete());
    let try_all = |worker: &mut _| {
        for sample in &samples {
            match case::judge(worker, &job, sample)?.verdict {
                Verdict::Accepted => {}
                Verdict::TimeLimit | Verdict::JudgeError => return None,
                verdict => {
                    let case = &sample.name;
                    return Some(message!("first-look-failed", submission, verdict, case));
                }
            }
        }
        (unready.is_empty() && !samples.is_empty())
            .then(|| message!("first-look-passed", submission))
    };
    judge.on_each(try_all).pop()?
}
