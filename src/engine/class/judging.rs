//! Judges what the log lacks, and logs each result as it comes.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use super::intake::Work;
use super::keys::Stamps;
use super::request::ClassRequest;
use crate::engine::build::Cache;
use crate::engine::judge::{job, schedule};
use crate::engine::session::LogText;
use crate::engine::{Job, Judge, Prepared, Session, setup};
use crate::formats::log::lines::BuildLine;
use crate::formats::log::{CaseResult, Class, Glossary, Input, Log, LogLine, Shard};
use crate::model::text::char_start;
use crate::model::{CaseRecord, Comparison, Error, Message, Stage, Verdict, visible};
use crate::system::files::names;
use crate::system::machine;
use crate::system::process::Sandbox;

/// Submissions are built so many at a time, which bounds the builds that are held open.
pub const BATCH: usize = 24;
const OUTPUT_BYTES: usize = 1500;

pub fn start(
    request: &ClassRequest,
    problems: &[Prepared],
    cache: Cache,
    jobs: NonZeroUsize,
    session: &Session,
) -> Result<Judge, Error> {
    let (jobs, wanted) = (setup::workers(jobs, BATCH)?, request.settings.sandbox);
    let given = request
        .submissions
        .iter()
        .chain(&request.out)
        .chain(&request.roster)
        .chain(&request.ignored);
    let mut private: Vec<_> = given.map(|path| path.to_path_buf()).collect();
    private.push(cache.root().to_owned());
    private.extend(problems.iter().flat_map(|problem| problem.location.folders.clone()));
    let isolation = setup::isolate(wanted, &private)?;
    if isolation.level == Sandbox::None && wanted.is_none() {
        return Err(Error::unavailable(message!("class-without-sandbox")));
    }
    Judge::new(jobs, isolation, cache, &request.settings, session.child())
}

/// Returns how many cases it judged.
pub fn judge(
    judge: &Judge,
    work: &Work,
    (class, shard): (&Class, Shard),
    log: &mut Log,
    sanitize: bool,
) -> Result<usize, Error> {
    // Each piece of work, with its key, its problem's index and the indices of the cases it lacks.
    let Work { by_key, stamps, .. } = work;
    let mut pending = Vec::new();
    let share = class.work(shard);
    for (key, &(problem, ref planned)) in by_key {
        let (cases, mut seen) = (&class.problems[problem].cases, HashSet::new());
        let lacks = |&case: &usize| {
            !log.results.judged.is_done(key, &cases[case].digest)
                && seen.insert(&cases[case].digest)
        };
        let lacking: Vec<_> = (0..cases.len()).filter(lacks).collect();
        if !lacking.is_empty() && share.contains(&(key.as_str(), problem)) {
            // Sources are in memory by now, but a ready program runs from its own file.
            let ready =
                planned.checkers.iter().chain([&planned.plan]).filter(|it| !it.needs_the_cache());
            let programs = Stamps::of(ready.flat_map(|plan| &plan.paths).map(PathBuf::as_path));
            pending.push((planned, (key, problem, lacking, programs)));
        }
    }
    let (session, cancel, mut judged) = (&judge.session, judge.cancel(), 0);
    let _stage =
        session.stage(Stage::Judging, Some(pending.iter().map(|(_, work)| work.2.len()).sum()));
    let (host, cpu) = (machine::host(), machine::cpu_model());
    while !pending.is_empty() && !cancel.is_set() {
        let (planned, work): (Vec<_>, Vec<_>) = pending.drain(..BATCH.min(pending.len())).unzip();
        let jobs = job::build(judge, &planned, sanitize);
        if cancel.is_set() {
            break;
        }
        let mut tasks = Vec::new();
        let had_run = Vec::from_iter(work.iter().map(|work| log.results.judged.has_run(work.0)));
        for (index, (key, _, lacking, _)) in work.iter().enumerate() {
            if jobs[index].build.ready.is_some() || !had_run[index] {
                log.append(build_line(key, &jobs[index], (&host, &cpu), judge))?;
            }
            tasks.extend(lacking.iter().map(|&case| (index, case)));
        }
        let shared = Mutex::new(&mut *log);
        let keep = |(job, case): (usize, usize), record: CaseRecord| {
            let (build, (key, problem, _, programs)) = (&jobs[job].build, &work[job]);
            let changed =
                stamps[*problem][case].changed().or(programs.changed()).map(names::readable);
            let fault = match build.record.failure_in_a_line() {
                Some(_) if !had_run[job] => return None,
                Some(why) => Some(message!("no-longer-builds", why)),
                None => changed.map(|path| message!("changed-while-judging", path)),
            };
            let unjudged = |fault| CaseRecord::named("", false, Verdict::JudgeError, Some(fault));
            let (record, digest) =
                (fault.map_or(record, unjudged), &class.problems[*problem].cases[case].digest);
            let log = &mut shared.lock().unwrap_or_else(PoisonError::into_inner);
            let logged = log_case(log, &jobs[job], (key, digest), record, session.log_text);
            Some(logged.inspect_err(|_| cancel.set()))
        };
        let results = schedule::run(judge, &Vec::from_iter(&jobs), &tasks, |_| true, keep);
        judged += results.into_iter().flatten().flatten().collect::<Result<Vec<()>, _>>()?.len();
        log.sync()?;
        drop(jobs);
        judge.builder().cache().trim_now_and_then();
    }
    Ok(judged)
}

fn log_case(
    log: &mut Log,
    job: &Job,
    (work, case): (&str, &str),
    record: CaseRecord,
    text: LogText,
) -> Result<(), Error> {
    if let Some(evidence) =
        record.evidence.as_ref().filter(|_| !log.results.inputs.contains_key(case))
    {
        let (text, svg) = (text.input)(evidence);
        log.append(LogLine::Input(Input { case: case.to_owned(), text, svg }))?;
    }
    let outputs = outputs(job.problem.rules.comparison, &record, text);
    let (usage, mut glossary) = (record.usage.unwrap_or_default(), Glossary::default());
    let mut enter = |message: &Message| glossary.enter(message, visible((text.sentence)(message)));
    log.append(LogLine::Case(CaseResult {
        work: work.to_owned(),
        case: case.to_owned(),
        verdict: record.verdict,
        credit: record.credit,
        cpu_us: usage.cpu.as_micros() as u64,
        wall_us: usage.wall.as_micros() as u64,
        memory: usage.memory,
        rerun: record.rerun,
        message: record.message.as_ref().map(&mut enter).unwrap_or_default(),
        code: record.message.map(|message| message.cause().to_owned()),
        student_message: record.student_message,
        hint: record.hint.as_ref().map(enter),
        outputs,
        forgiven_by: record.forgiven_by,
        glossary,
    }))
}

/// The start of the diff and of the end of stderr.
pub fn outputs(comparison: Comparison, record: &CaseRecord, text: LogText) -> String {
    let whole = record.evidence.as_ref().map(|it| (text.outputs)(comparison, record, it));
    cut(whole.unwrap_or_default(), OUTPUT_BYTES)
}

pub fn cut(mut text: String, bytes: usize) -> String {
    if text.len() > bytes {
        text.truncate(char_start(text.as_bytes(), bytes));
        text += "…\n";
    }
    text
}

fn build_line(work: &str, job: &Job, (host, cpu): (&str, &str), judge: &Judge) -> LogLine {
    let (record, limits, mut glossary) =
        (job.build.record.clone(), job.build.limits, Glossary::default());
    let sentence = judge.session.log_text.sentence;
    let mut enter = |message: &Message| glossary.enter(message, visible(sentence(message)));
    LogLine::Build(Box::new(BuildLine {
        work: work.to_owned(),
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
        sandbox: judge.isolation().level.name().to_owned(),
        host: host.to_owned(),
        cpu: cpu.to_owned(),
        grader: env!("CARGO_PKG_VERSION").to_owned(),
        at: std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs()),
        glossary,
    }))
}
