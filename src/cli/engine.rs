//! Sets up what every judging command needs: the sandbox, the build cache and the workers.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::options::Options;
use super::progress::Progress;
use super::{Console, Error};
use crate::engine::build::{Builder, Cache};
use crate::engine::judge::{Job, Judge, Planned};
use crate::model::units::{GIB, parse_size};
use crate::model::{Status, Verdict, reason};
use crate::render::detail;
use crate::system::files::names;
use crate::system::folders;
use crate::system::process::{self, Cancel, Isolation, Runner, Sandbox};

/// The open files that the judge needs with one worker and one build, and for each further worker.
const LEAST_FILES: u64 = 32;
const FILES_PER_WORKER: u64 = 32;

pub struct Engine {
    pub judge: Judge,
    pub builder: Builder,
}

impl Engine {
    /// One that is fit for `entries`, with all their files and their problems' hidden.
    pub fn new(
        entries: &[Planned],
        options: &Options,
        cancel: &Cancel,
        console: &Console,
    ) -> Result<Self, Error> {
        let plans = || entries.iter().flat_map(|entry| entry.checkers.iter().chain([&entry.plan]));
        let held = HashSet::<_>::from_iter(
            plans().filter(|plan| plan.needs_the_cache()).map(std::ptr::from_ref),
        )
        .len();
        let (jobs, builds) = (workers(options.jobs(), held)?, held > 0);
        let cache = open_cache(builds, console)?;
        let mut private = vec![cache.root().to_owned()];
        private.extend(
            entries
                .iter()
                .flat_map(|entry| entry.problem.folders.iter().chain(&entry.plan.paths))
                .cloned(),
        );
        private.sort();
        private.dedup();

        let commands = entries.iter().filter(|entry| entry.plan.is_command()).count();
        if let Some(level) =
            options.sandbox.level().filter(|&level| commands > 0 && level != Sandbox::None)
        {
            return Err(Error::BadInput(format!(
                "--cmd runs with your own rights and cannot have the sandbox `{}`; name the source file or executable instead",
                level.name()
            )));
        }
        let only_commands = commands == plans().count();
        let wanted = options.sandbox.level().or(only_commands.then_some(Sandbox::None));
        // With nothing to compile, the first program's own helpers are the trial of the sandbox.
        let level = wanted.unwrap_or(Sandbox::STRONGEST_FIRST[0]);
        if !builds && commands == 0 && level != Sandbox::None {
            let engine = Self::with(
                Isolation::new(level, &private),
                open_cache(false, console)?,
                jobs,
                cancel,
            )?;
            let first = engine.judge.build(
                &engine.builder,
                &entries[..entries.len().min(1)],
                false,
                |_| {},
            );
            if first.first().is_some_and(|job| engine.judge.warm_up(job)) {
                drop(first);
                return Ok(engine);
            }
        }
        let isolation = isolate(wanted, &private)?;
        if isolation.level == Sandbox::None && (!only_commands || options.sandbox.level().is_some())
        {
            let why = if wanted.is_none() {
                "no sandbox works here (`grader doctor` says why)"
            } else {
                "the sandbox is off"
            };
            console.warn(format_args!("{why}, so a submission can read and change your files"));
        }
        Self::with(isolation, cache, jobs, cancel)
    }

    pub fn with(
        isolation: Isolation,
        cache: Cache,
        jobs: NonZeroUsize,
        cancel: &Cancel,
    ) -> Result<Self, Error> {
        let judge = Judge::new(jobs, isolation.clone(), cancel.clone())?;
        Ok(Self { judge, builder: Builder::new(isolation, cache, cancel.clone()) })
    }

    pub fn build<'a>(
        &'a self,
        entries: &[Planned<'a>],
        sanitize: bool,
        console: &Console,
    ) -> Vec<Job<'a>> {
        let progress = Progress::spinner(console);
        self.judge.build(&self.builder, entries, sanitize, |program| {
            progress.working_on(|| format!("building {}", program.name));
        })
    }
}

/// For a command that cannot go on without all of `jobs`: shows those that were not built, and
/// gives the status to exit with.
pub fn report_unbuilt<'a>(
    jobs: impl IntoIterator<Item = &'a Job<'a>>,
    cancel: &Cancel,
    console: &Console,
) -> Result<Option<Status>, Error> {
    if cancel.is_set() {
        return Ok(Some(Status::Interrupted));
    }
    let mut status = None;
    for job in jobs {
        if let Some((verdict, _)) = job.build.record.failure {
            console.print(&detail::build(&job.build.record, &job.submission.name, console.view))?;
            status = status.max(Some(if verdict == Verdict::JudgeError {
                Status::CouldNotJudge
            } else {
                Status::Failed
            }));
        }
    }
    Ok(status)
}

/// As many as are `wanted` and can have their files open, while so many `builds` each hold one.
/// Short of descriptors, a sandbox would seem to be missing, or a program to be at fault.
pub fn workers(wanted: NonZeroUsize, builds: usize) -> Result<NonZeroUsize, Error> {
    let (allowed, needed) =
        (process::allow_open_files(), LEAST_FILES + builds.saturating_sub(1) as u64);
    let spare = allowed.checked_sub(needed).ok_or_else(|| {
        Error::Unavailable(format!(
            "only {allowed} files may be open here, and this needs {needed}; see `ulimit -Hn`"
        ))
    })?;
    Ok(wanted.min(NonZeroUsize::MIN.saturating_add((spare / FILES_PER_WORKER) as usize)))
}

/// The level that is `wanted`, or else the strongest that works.
pub fn isolate(wanted: Option<Sandbox>, private: &[PathBuf]) -> Result<Isolation, Error> {
    let tried = |level| {
        let isolation = Isolation::new(level, private);
        Runner::try_out(&isolation).map(|()| isolation)
    };
    let level = wanted.unwrap_or(Sandbox::None);
    let stronger = Sandbox::STRONGEST_FIRST.into_iter().filter(|_| wanted.is_none());
    stronger.flat_map(tried).next().map_or_else(|| tried(level), Ok).map_err(
        |process::Error(error)| {
            Error::Unavailable(format!(
                "the sandbox `{}` is not available: {error}; `grader doctor` says how to get it",
                level.name()
            ))
        },
    )
}

/// Unless it is `needed`, nothing is created.
pub fn open_cache(needed: bool, console: &Console) -> Result<Cache, Error> {
    let (folder, limit) = (folders::cache(), crate::cli::engine::cache_limit()?);
    let why = match &folder {
        _ if !needed => return Ok(Cache::at(&folder.unwrap_or_default(), limit)),
        None => "neither XDG_CACHE_HOME nor HOME is set".to_owned(),
        Some(folder) => match Cache::at(folder, limit).open() {
            Ok(cache) => return Ok(cache),
            Err(error) => {
                format!("{} cannot be used: {}", names::readable(folder), reason(&error))
            }
        },
    };
    console.warn(format_args!("builds will not be kept, because {why}"));
    temporary_cache()
}

pub fn temporary_cache() -> Result<Cache, Error> {
    Cache::temporary().map_err(|error| Error::Io("make a folder to build in".into(), error))
}

pub fn cache_limit() -> Result<u64, Error> {
    let Ok(text) = std::env::var("GRADER_CACHE_LIMIT") else { return Ok(2 * GIB) };
    parse_size(&text).map_err(|fault| Error::BadInput(format!("GRADER_CACHE_LIMIT: {fault}")))
}
