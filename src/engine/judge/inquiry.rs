//! Finds the line at which a program crashed, by running it again with sanitizers.

use std::sync::atomic::Ordering::Relaxed;

use super::checker::{Answer, Pass};
use super::job::Job;
use super::passes;
use super::worker::Worker;
use crate::engine::hint;
use crate::engine::sources::plan::Plan;
use crate::model::{Case, Message};

/// `None` if it cannot be built with them, or they see nothing. The verdict is never changed.
pub fn crash_site(worker: &mut Worker, job: &Job, case: &Case) -> Option<Message> {
    let (sources, (limits, is_sanitized)) = (job.build.made_from.as_ref()?, job.build.made_with);
    let checking = &job.problem.rules.checking;
    sources
        .language
        .sanitize
        .as_ref()
        .filter(|_| !is_sanitized && checking.interactor.is_none() && checking.passes == 1)?;
    job.inquiries.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).ok()?;
    let build = job.sanitized.get_or_init(|| {
        let plan = Plan::of(sources.clone());
        let mut build = worker.shared.builder.build(&plan, limits, true);
        build.ready.as_mut()?.program.files = job.problem.rules.files.clone();
        Some(build)
    });
    let (build, ready) = build.as_ref().and_then(|build| Some((build, build.ready.as_ref()?)))?;
    let answer = Answer::new(&|| Ok(Box::new(std::io::empty())));
    let pass = Pass { job, case, input: &case.input, answer, number: 1 };
    let run = passes::run_once(worker, &pass, ready, build.limits.caps(0)).ok()?;
    let stderr = ready.renaming.clip(&run.stderr).kept();
    hint::exception(
        &String::from_utf8_lossy(&stderr),
        build.sources(),
        &job.problem.languages.last_words,
    )
}
