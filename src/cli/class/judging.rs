//! Judges what the log lacks, and logs each result as it comes.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use super::Args;
use super::intake::Entries;
use crate::cli::engine::{self, Engine};
use crate::cli::progress::Progress;
use crate::cli::{Console, Error};
use crate::engine::build::Cache;
use crate::engine::judge::{Job, Planned};
use crate::formats::log::{self, CaseResult, Class, Glossary, Input, Log, LogLine, Shard};
use crate::model::{CaseRecord, Message, Problem, Verdict};
use crate::render::{detail, ladder, paint, words};
use crate::system::machine;
use crate::system::process::{Cancel, Sandbox};

/// Submissions are built so many at a time, which bounds the builds that are held open.
const BATCH: usize = 24;
const OUTPUT_BYTES: usize = 1500;

pub fn engine(
    args: &Args,
    problems: &[Problem],
    cache: Cache,
    jobs: NonZeroUsize,
    cancel: &Cancel,
) -> Result<Engine, Error> {
    let jobs = engine::workers(jobs, BATCH)?;
    let mut private: Vec<_> =
        [&args.submissions].into_iter().chain(&args.out).chain(&args.roster).cloned().collect();
    private.push(cache.root().to_owned());
    private.extend(problems.iter().flat_map(|problem| problem.folders.clone()));
    let isolation = engine::isolate(args.options.sandbox.level(), &private)?;
    if isolation.level == Sandbox::None && args.options.sandbox.level().is_none() {
        let why = "no sandbox works here (`grader doctor` says why), so students' programs could read the answers \
                   and change your files; to run them all the same, give --sandbox none";
        return Err(Error::Unavailable(why.into()));
    }
    Engine::with(isolation, cache, jobs, &cancel.child())
}

/// Returns how many cases it judged.
pub fn judge(
    engine: &Engine,
    entries: Entries,
    (class, shard): (&Class, Shard),
    log: &mut Log,
    sanitize: bool,
    console: &Console,
) -> Result<usize, Error> {
    // Each piece of work with the cases that it lacks: their indices and digests.
    let mut pending = Vec::new();
    let share = class.work(shard);
    for (key, (problem, entry)) in
        entries.into_iter().filter(|(key, (problem, _))| share.contains(&(key.as_str(), *problem)))
    {
        let mut seen = HashSet::new();
        let cases =
            class.problems[problem].cases.iter().map(|case| case.digest.as_str()).enumerate();
        let lacking: Vec<_> = cases
            .filter(|(_, digest)| !log.results.is_done(&key, digest) && seen.insert(*digest))
            .collect();
        pending.extend((!lacking.is_empty()).then_some((entry, (key, lacking))));
    }
    let progress = Progress::new(console, pending.iter().map(|(_, work)| work.1.len()).sum());
    let (machine, cancel, mut judged) = (Machine::this(engine), engine.judge.cancel(), 0);
    while !pending.is_empty() && !cancel.is_set() {
        let (entries, work): (Vec<Planned>, Vec<_>) =
            pending.drain(..BATCH.min(pending.len())).unzip();
        let jobs = engine.judge.build(&engine.builder, &entries, sanitize, |program| {
            progress.working_on(|| format!("building {}", program.name))
        });
        if cancel.is_set() {
            break;
        }
        for (job, (key, _)) in jobs.iter().zip(&work) {
            log.append(machine.build_line(key, job))?;
        }
        let tasks: Vec<_> = jobs
            .iter()
            .zip(&work)
            .flat_map(|(job, (key, cases))| cases.iter().map(move |case| (job, key, case)))
            .collect();
        let shared = Mutex::new(&mut *log);
        let results = engine.judge.map(tasks.len(), |worker, index| {
            let (job, key, &(case, digest)) = tasks[index];
            progress.working_on(|| job.submission.name.clone());
            let record = worker.judge(job, &job.problem.cases[case])?;
            progress.step(false);
            job.build.ready.as_ref()?;
            let logged = log_case(
                &mut shared.lock().unwrap_or_else(PoisonError::into_inner),
                job,
                key,
                digest,
                record,
            );
            Some(logged.inspect_err(|_| cancel.set()))
        });
        judged += results.into_iter().flatten().collect::<Result<Vec<()>, _>>()?.len();
        log.sync()?;
        drop(jobs);
        engine.builder.cache().trim_now_and_then();
    }
    Ok(judged)
}

fn log_case(
    log: &mut Log,
    job: &Job,
    key: &str,
    digest: &str,
    record: CaseRecord,
) -> Result<(), crate::model::Error> {
    let mut outputs = String::new();
    if let Some(evidence) = &record.evidence {
        if !log.results.inputs.contains_key(digest) {
            let text = paint::plain(&detail::excerpt(&evidence.input, 100));
            log.append(LogLine::Input(Input {
                case: digest.to_owned(),
                text,
                svg: evidence.drawing.as_ref().map(ladder::svg),
            }))?;
        }
        outputs = paint::plain(&detail::outputs(job.problem.comparison, evidence, 100));
        // A student is shown nothing of a result that has a judge error.
        if record.verdict == Verdict::JudgeError {
            outputs.insert_str(0, &paint::plain(&detail::remarks(&record, 100)));
        }
        if outputs.len() > OUTPUT_BYTES {
            outputs.truncate(crate::model::text::char_start(outputs.as_bytes(), OUTPUT_BYTES));
            outputs += "…\n";
        }
    }
    let (usage, mut glossary) = (record.usage.unwrap_or_default(), Glossary::default());
    let mut enter = |message: &Message| glossary.enter(message, words::line(message));
    log.append(LogLine::Case(CaseResult {
        work: key.to_owned(),
        case: digest.to_owned(),
        verdict: record.verdict,
        credit: record.credit,
        cpu_us: usage.cpu.as_micros() as u64,
        wall_us: usage.wall.as_micros() as u64,
        memory: usage.memory,
        rerun: record.rerun,
        message: record.message.as_ref().map(&mut enter).unwrap_or_default(),
        code: record.message.as_ref().map(|message| message.cause().to_owned()),
        student_message: record.student_message,
        hint: record.hint.as_ref().map(enter),
        outputs,
        glossary,
    }))
}

/// Where the judging was done.
struct Machine {
    host: String,
    cpu: String,
    sandbox: Sandbox,
}

impl Machine {
    fn this(engine: &Engine) -> Self {
        Self { host: machine::host(), cpu: machine::cpu_model(), sandbox: engine.judge.sandbox() }
    }

    fn build_line(&self, key: &str, job: &Job) -> LogLine {
        let (record, limits) = (job.build.record.clone(), job.build.limits);
        let mut glossary = Glossary::default();
        let mut enter = |message: &Message| glossary.enter(message, words::line(message));
        LogLine::Build(Box::new(log::BuildLine {
            work: key.to_owned(),
            language: record.language,
            toolchain: record.toolchain,
            commands: record.commands,
            notes: record.notes.iter().map(&mut enter).collect(),
            output: record.output,
            failure: record.failure.as_ref().map(|(verdict, why)| (*verdict, enter(why))),
            code: record.failure.map(|(_, why)| why.cause().to_owned()),
            hint: record.hint.as_ref().map(enter),
            time_limit_us: limits.time.as_micros() as u64,
            memory_limit: limits.memory,
            runtime_memory: limits.runtime_memory,
            output_limit: limits.output,
            sandbox: self.sandbox.name().to_owned(),
            host: self.host.clone(),
            cpu: self.cpu.clone(),
            grader: env!("CARGO_PKG_VERSION").to_owned(),
            at: std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs()),
            glossary,
        }))
    }
}
