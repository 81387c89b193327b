//! Sets up what every judging command needs: the sandbox, the build cache and the workers.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::build::Cache;
use super::judge::job;
use super::{Job, Judge, Planned, Session, Settings};
use crate::model::units::{GIB, parse_size};
use crate::model::{Error, Stage, Status, Verdict, reason, some_of};
use crate::system::process::{self, Isolation, Runner, Sandbox};
use crate::system::{folders, names};

/// The open files that the judge needs with one worker and one build, and for each further worker.
const LEAST_FILES: u64 = 32;
const FILES_PER_WORKER: u64 = 32;

/// Its sandbox hides all the programs' files, and their problems'.
pub fn judge_for(
    planned: &[Planned],
    settings: &Settings,
    session: &Session,
) -> Result<Judge, Error> {
    let plans = || planned.iter().flat_map(|one| one.checkers.iter().chain([&one.plan]));
    let held = plans().filter(|plan| plan.needs_the_cache()).map(std::ptr::from_ref);
    let held = HashSet::<_>::from_iter(held).len();
    let (jobs, builds) = (workers(settings.jobs(), held)?, held > 0);
    let cache = open_cache(builds, session)?;
    let mut private = vec![cache.root().to_owned()];
    let own_files =
        planned.iter().flat_map(|one| one.problem.location.folders.iter().chain(&one.plan.paths));
    private.extend(own_files.cloned());
    private.sort();
    private.dedup();

    let commands = planned.iter().filter(|one| one.plan.is_command()).count();
    if let Some(level) = settings.sandbox.filter(|&level| commands > 0 && level != Sandbox::None) {
        return Err(message!("command-in-sandbox", level = level.name()).into());
    }
    let only_commands = commands == plans().count();
    let wanted = settings.sandbox.or(only_commands.then_some(Sandbox::None));
    // With nothing to compile, the first program's own helpers are the trial of the sandbox.
    let level = wanted.unwrap_or(Sandbox::STRONGEST_FIRST[0]);
    if !builds && commands == 0 && level != Sandbox::None {
        let untried = Isolation::new(level, &private);
        let judge =
            Judge::new(jobs, untried, open_cache(false, session)?, settings, session.clone())?;
        if planned.first().is_some_and(|first| job::warm_up(&judge, first)) {
            return Ok(judge);
        }
    }
    let isolation = isolate(wanted, &private)?;
    if isolation.level == Sandbox::None && (!only_commands || settings.sandbox.is_some()) {
        session.warn(match wanted {
            None => message!("no-sandbox-works"),
            Some(_) => message!("sandbox-off"),
        });
    }
    Judge::new(jobs, isolation, cache, settings, session.clone())
}

/// A judge that is fit for what is `planned`, and all of that built.
pub fn start<'a>(
    planned: &[Planned<'a>],
    settings: &Settings,
    session: &Session,
) -> Result<(Judge, Vec<Job<'a>>), Error> {
    if settings.sanitize && !planned.iter().any(|one| one.plan.can_be_sanitized()) {
        return Err(message!("nothing-to-sanitize").into());
    }
    let judge = judge_for(planned, settings, session)?;
    let jobs = build(&judge, planned, settings);
    Ok((judge, jobs))
}

pub fn build<'a>(judge: &Judge, planned: &[Planned<'a>], settings: &Settings) -> Vec<Job<'a>> {
    let _stage = judge.session.stage(Stage::Building, None);
    job::build(judge, planned, settings.sanitize)
}

/// For a use that cannot go on without all of `jobs`.
pub fn require_built<'a>(
    jobs: impl IntoIterator<Item = &'a Job<'a>>,
    session: &Session,
) -> Result<(), Error> {
    session.unless_interrupted()?;
    let failed = jobs.into_iter().filter(|job| job.build.record.failure.is_some());
    let unbuilt =
        Vec::from_iter(failed.map(|job| (job.submission.name.clone(), job.build.record.clone())));
    let is_ours =
        unbuilt.iter().any(|(_, build)| matches!(build.failure, Some((Verdict::JudgeError, _))));
    let names = some_of(&Vec::from_iter(unbuilt.iter().map(|(name, _)| name)));
    let message = message!("build-failed", names);
    let status = if is_ours { Status::CouldNotJudge } else { Status::Failed };
    if unbuilt.is_empty() { Ok(()) } else { Err(Error { status, message, unbuilt }) }
}

/// As many as are `wanted` and can have their files open, while so many `builds` each hold one.
/// Short of descriptors, a sandbox would seem to be missing, or a program to be at fault.
pub fn workers(wanted: NonZeroUsize, builds: usize) -> Result<NonZeroUsize, Error> {
    let (allowed, needed) =
        (process::allow_open_files(), LEAST_FILES + builds.saturating_sub(1) as u64);
    let spare = allowed
        .checked_sub(needed)
        .ok_or_else(|| Error::unavailable(message!("too-few-descriptors", allowed, needed)))?;
    Ok(wanted.min(NonZeroUsize::MIN.saturating_add((spare / FILES_PER_WORKER) as usize)))
}

/// The level that is `wanted`, or else the strongest that works.
pub fn isolate(wanted: Option<Sandbox>, private: &[PathBuf]) -> Result<Isolation, Error> {
    let tried = |level| {
        let isolation = Isolation::new(level, private);
        Runner::try_out(&isolation).map(|()| isolation)
    };
    let level = wanted.unwrap_or(Sandbox::None);
    let stronger = Sandbox::STRONGEST_FIRST.iter().copied().filter(|_| wanted.is_none());
    stronger.flat_map(tried).next().map_or_else(|| tried(level), Ok).map_err(
        |process::Error(error)| {
            Error::unavailable(message!("sandbox-unavailable", error, level = level.name()))
        },
    )
}

/// Unless it is `needed`, nothing is created.
pub fn open_cache(needed: bool, session: &Session) -> Result<Cache, Error> {
    let (folder, limit) = (folders::cache(), cache_limit()?);
    let why = match &folder {
        _ if !needed => return Ok(Cache::at(&folder.unwrap_or_default(), limit)),
        None => message!("no-home"),
        Some(folder) => match Cache::at(folder, limit).open() {
            Ok(cache) => return Ok(cache),
            Err(error) => {
                message!("cache-unusable", path = names::readable(folder), reason = reason(&error))
            }
        },
    };
    session.warn(message!("builds-not-kept", why));
    temporary_cache()
}

pub fn temporary_cache() -> Result<Cache, Error> {
    Cache::temporary().map_err(|error| Error::io(message!("step-build-folder"), error))
}

pub fn cache_limit() -> Result<u64, Error> {
    let Ok(text) = std::env::var("GRADER_CACHE_LIMIT") else { return Ok(2 * GIB) };
    parse_size(&text).map_err(|fault| fault.at("GRADER_CACHE_LIMIT").into())
}
