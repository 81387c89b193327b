//! Judges one program on one case.

use std::io::{self, Read};

use super::attempt::attempt;
use super::{Answer, Attempt, Job, Worker, data, inquiry};
use crate::engine::build::Ready;
use crate::engine::hint;
use crate::engine::prepared::Prepared;
use crate::model::{
    Case, CaseRecord, Clip, Error, Evidence, Excerpt, Exit, Ignore, Message, Mode, Outcome,
    Programs, Usage, Verdict, compare,
};

const INPUT_LINES: u64 = 20;
const OUTPUT_LINES: u64 = 8;
const FILES_SHOWN: usize = 10;
const DIALOGUE_LINES: usize = 12;

/// A larger input is never drawn.
const DRAWN_BYTES: u64 = 16 * 1024;
/// Larger outputs are not searched for hints.
const HINTED_BYTES: u64 = 256 * 1024;

/// `None` if the judge was cancelled meanwhile.
pub fn judge(worker: &mut Worker, job: &Job, case: &Case) -> Option<CaseRecord> {
    let job = job.memory_checked.as_deref().filter(|_| case.rules.sanitize).unwrap_or(job);
    if job.build.ready.is_none() {
        let (verdict, message) = job.build.record.failure.clone()?;
        return Some(CaseRecord::unrun(case, verdict, Some(message)));
    }
    match try_judge(worker, job, case) {
        Err(error) if error.is_interruption() => None,
        result => Some(result.map_or_else(|error| unjudged(case, &error), |(record, _)| record)),
    }
}

/// A case that is saved in an older encoding, or with CR for line ends, is passed by a program
/// that is right on its bytes or on its text.
pub fn try_judge(
    worker: &mut Worker,
    job: &Job,
    case: &Case,
) -> Result<(CaseRecord, Outcome), Error> {
    let first = as_saved(worker, job, case)?;
    let may_be_why = !job.problem.rules.raw
        && first.0.verdict.is_failure()
        && first.0.verdict != Verdict::JudgeError;
    let Some(text) =
        may_be_why.then(|| data::as_text(case, job.problem.settings.encoding)).flatten()
    else {
        return Ok(first);
    };
    let second = as_saved(worker, job, &text)?;
    let has_earned =
        |record: &CaseRecord| record.credit.is_some() || record.verdict == Verdict::Accepted;
    let is_better = second.0.verdict == Verdict::Accepted
        || !has_earned(&first.0) && second.0.verdict != Verdict::JudgeError;
    Ok(if is_better { second } else { first })
}

fn as_saved(worker: &mut Worker, job: &Job, case: &Case) -> Result<(CaseRecord, Outcome), Error> {
    let problem = job.problem;
    let answer =
        case.answer.as_ref().ok_or_else(|| io::Error::from(message!("case-without-answer")))?;
    let expected = &|| data::open(answer, problem.rules.raw);
    let size = data::size(answer);
    let file = data::large_and_verbatim(answer, size, problem.rules.raw);
    let attempt =
        attempt(worker, job, case, Some(Answer { open: expected, size: Some(size), file }))?;
    let (actual, mut record) = (&attempt.run.stdout, with_crash_site(worker, job, case, &attempt)?);
    if let Some(evidence) = record
        .evidence
        .as_mut()
        .filter(|_| attempt.ruling.is_some() && problem.rules.checking.is_custom())
    {
        if attempt.transcript.is_none() {
            let sides = [
                (message!("heading-output"), actual.reader()),
                (message!("heading-answer"), expected()?),
            ];
            for (heading, text) in sides {
                evidence.texts.push((heading, compare::head(text, OUTPUT_LINES)?));
            }
        }
    } else if attempt
        .ruling
        .as_ref()
        .is_some_and(|it| it.mismatch.is_some() && it.mismatched_file.is_none())
        && size.max(actual.length()) <= HINTED_BYTES
    {
        let [answer, output] = [data::whole(expected()?)?, data::whole(actual.reader())?];
        let comparison = problem.rules.comparison_for(case);
        let is_text = !comparison.is_json && comparison.mode != Mode::Regex;
        let for_text = is_text.then(|| hint::for_output(&answer, &output)).flatten();
        let for_text = for_text.filter(|it| {
            it.code != "prompt-printed"
                || !comparison.ignore.has(Ignore::Prompts)
                || record.credit.is_some()
        });
        let for_null =
            (comparison.is_json && output == b"null\n").then(|| message!("nothing-returned"));
        record.hint = for_text.or(for_null).or(record.hint);
        if record.credit.is_none() && !job.subject.students.is_empty() {
            let settings = compare::forgiven_by(comparison, &answer, &output);
            record.forgiven_by = settings.into_iter().map(str::to_owned).collect();
        }
    }

    if problem.settings.keeps_stderr {
        let mut all = Clip::default();
        if problem.build_rules.function.is_some() && record.evidence.is_none() {
            all.push(&data::whole(attempt.run.printed.reader().take(HINTED_BYTES))?);
        }
        let stderr = if all.length() == 0 {
            &attempt.run.stderr
        } else {
            all.push(&attempt.run.stderr.kept());
            &all
        };
        let ready = job.build.ready.as_ref().filter(|_| stderr.length() > 0);
        record.stderr = ready.map(|it| Box::new(it.renaming.clip(stderr)));
    }
    Ok((record, attempt.run.outcome))
}

/// The record of `attempt`. If it crashed and nothing says where, that is looked into.
pub fn with_crash_site(
    worker: &mut Worker,
    job: &Job,
    case: &Case,
    attempt: &Attempt,
) -> io::Result<CaseRecord> {
    let mut record = record_of(attempt, job, case)?;
    let has_crashed = record.verdict == Verdict::RuntimeError
        && matches!(attempt.run.outcome.exit, Exit::Crash(..));
    if has_crashed && record.hint.is_none() {
        let (site, warning) = (
            inquiry::crash_site(worker, job, case),
            hint::telling_warning(&job.build.record.output),
        );
        record.hint = site
            .into_iter()
            .chain(warning)
            .reduce(|fault, advice| message!("advised", fault, advice));
    }
    Ok(record)
}

pub fn record_of(attempt: &Attempt, job: &Job, case: &Case) -> io::Result<CaseRecord> {
    let (verdict, ruling) = (attempt.verdict(), attempt.ruling.as_ref());
    let message = attempt
        .failure
        .as_ref()
        .map(|failure| &failure.message)
        .or(ruling.and_then(|ruling| ruling.message.as_ref()));
    let mut record = CaseRecord::unrun(case, verdict, message.cloned());
    if let Some(ruling) = ruling {
        (record.credit, record.remarks, record.student_message) =
            (ruling.credit, ruling.remarks.clone(), ruling.student_message.clone());
    }
    if let Some((number, _)) = attempt.later_pass.as_ref().filter(|_| verdict.is_failure()) {
        record.message = Some(message!("in-pass", number, fault = record.message));
    }
    let outcome = attempt.run.outcome;
    record.usage = Some(Usage { cpu: outcome.cpu, wall: outcome.wall, memory: outcome.memory });
    record.rerun = attempt.rerun;
    if verdict.is_failure() {
        let raw = job.problem.rules.raw;
        let mut input = compare::head(data::open(&case.input, raw)?, INPUT_LINES)?;
        for line in input.lines.iter_mut().filter(|_| !raw) {
            // As the program saw it.
            line.bytes.pop_if(|byte| *byte == b'\r');
        }
        let renamed = |ready: &Ready| ready.renaming.clip(&attempt.run.stderr);
        let stderr = job.build.ready.as_ref().map(renamed).unwrap_or_default();
        record.hint = hint_for(attempt, job, case, &stderr);
        let Programs { validators, solvers, .. } = &job.problem.programs;
        let drawer = job
            .problem
            .builtins
            .drawer_for(validators, solvers)
            .filter(|_| data::size(&case.input) < DRAWN_BYTES);
        let drawable =
            drawer.and_then(|drawer| Some((drawer, data::cleaned(&case.input, raw).ok()?)));
        let mut texts = Vec::from_iter(attempt.transcript.as_ref().map(dialogue).transpose()?);
        if let Some((_, input)) = &attempt.later_pass {
            let start = compare::head(data::open(input, true)?, OUTPUT_LINES)?;
            texts.insert(0, (message!("heading-pass-input"), start));
        }
        if job.problem.build_rules.function.is_some() && attempt.run.printed.length() > 0 {
            let start = compare::head(attempt.run.printed.reader(), INPUT_LINES)?;
            texts.push((message!("heading-debug-output"), start));
        }
        let start_of = |(name, path): &(String, std::path::PathBuf)| {
            let file = data::given(name, path, raw)?;
            Ok((name.clone(), compare::head(data::open(&file, true)?, INPUT_LINES)?))
        };
        record.evidence = Some(Box::new(Evidence {
            input,
            arguments: case.rules.arguments.clone(),
            files: case
                .rules
                .files
                .iter()
                .take(FILES_SHOWN)
                .map(start_of)
                .collect::<io::Result<_>>()?,
            mismatch: ruling.and_then(|ruling| ruling.mismatch.clone()),
            mismatched_file: ruling.and_then(|ruling| ruling.mismatched_file.clone()),
            texts,
            stderr,
            drawable,
        }));
    }
    Ok(record)
}

fn hint_for(attempt: &Attempt, job: &Job, case: &Case, stderr: &Clip) -> Option<Message> {
    let verdict = attempt.verdict();
    if attempt.silent {
        let closes = job
            .checkers
            .first()
            .and_then(|interactor| hint::for_closed_output(interactor.sources()));
        return closes.or(Some(message!("not-flushed")));
    }
    let (build, stderr) = (&job.build, String::from_utf8_lossy(&stderr.kept()).into_owned());
    // An exception in a second thread ends only that thread, and the program exits with 0.
    let crashed = matches!(verdict, Verdict::RuntimeError | Verdict::MemoryLimit)
        || stderr.contains("Exception in thread");
    let streams = hint::Streams {
        read_stdin: attempt.run.read_stdin,
        printed: attempt.run.stdout.length() > 0 || attempt.transcript.is_some(),
        stderr: &stderr,
    };
    let (sources, Prepared { rules, languages, .. }) = (&build.sources(), job.problem);
    let may_be_files = matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
        || !streams.read_stdin && verdict != Verdict::JudgeError;
    let for_files = hint::for_files(sources, &build.record.commands, &rules.files, &streams);
    let for_crash = |it| hint::for_crash(it, &stderr, sources, &languages.last_words);
    for_files
        .filter(|_| {
            may_be_files
                && case.rules.leaves.is_none()
                && job.problem.build_rules.function.is_none()
        })
        .or_else(|| crashed.then_some(&attempt.run.outcome).and_then(for_crash))
}

/// Its last lines, which are where it went wrong.
fn dialogue(transcript: &Clip) -> io::Result<(Message, Excerpt)> {
    let end = transcript.end();
    let lines: Vec<_> = end.split_inclusive(|&byte| byte == b'\n').collect();
    let skipped = lines.len().saturating_sub(DIALOGUE_LINES);
    let heading = match skipped > 0 || transcript.omitted > 0 {
        true => message!("heading-dialogue-end"),
        false => message!("heading-dialogue"),
    };
    Ok((heading, compare::head(&lines[skipped..].concat()[..], DIALOGUE_LINES as u64)?))
}

pub fn unjudged(case: &Case, error: &Error) -> CaseRecord {
    CaseRecord::unrun(case, Verdict::JudgeError, Some(error.message.clone()))
}
