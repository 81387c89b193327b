//! Judges one program on one case.

use std::io;

use super::worker::Attempt;
use super::{Error, Job, Worker, data};
use crate::model::text::visible;
use crate::model::{Case, CaseRecord, Clip, Evidence, Mismatch, Outcome, Usage, Verdict};
use crate::{builtin, check, hint};

const INPUT_LINES: u64 = 20;
/// No ladder is this large.
const DRAWN_BYTES: u64 = 16 * 1024;
/// Larger outputs are not searched for hints.
const HINTED_BYTES: u64 = 256 * 1024;

impl Worker {
    /// `None` if the judge was cancelled meanwhile.
    pub fn judge(&mut self, job: &Job, case: &Case) -> Option<CaseRecord> {
        if let Some((verdict, message)) = &job.build.record.failure {
            return Some(CaseRecord::unrun(case, *verdict, message.clone()));
        }
        match self.try_judge(job, case) {
            Err(Error::Cancelled) => None,
            result => {
                Some(result.map_or_else(|error| unjudged(case, &error), |(record, _)| record))
            }
        }
    }

    pub fn try_judge(&mut self, job: &Job, case: &Case) -> Result<(CaseRecord, Outcome), Error> {
        let problem = job.problem;
        let answer = case.answer.as_ref().ok_or_else(|| io::Error::other("it has no answer"))?;
        let attempt = self.attempt(job, &case.input, &[], data::size(answer))?;
        let (expected, actual) = (&|| data::open(answer, problem.raw), &attempt.run.stdout);
        let mismatch = match attempt.failure {
            Some(_) => None,
            None => check::mismatch(problem.comparison, expected, &|| Ok(actual.reader()))?,
        };
        let mut record = attempt.record(job, case, mismatch)?;
        if record.verdict == Verdict::WrongAnswer
            && data::size(answer).max(actual.length()) <= HINTED_BYTES
        {
            let hint = hint::for_output(&data::whole(expected()?)?, &data::whole(actual.reader())?);
            record.hint = hint.or(record.hint);
        }
        Ok((record, attempt.run.outcome))
    }
}

impl Attempt {
    /// The record of this run, given how its output differs from the answer.
    pub fn record(
        &self,
        job: &Job,
        case: &Case,
        mismatch: Option<Mismatch>,
    ) -> io::Result<CaseRecord> {
        let (verdict, message) = match (&self.failure, &mismatch) {
            (Some(failure), _) => (failure.verdict, failure.message.clone()),
            (None, Some(mismatch)) => (Verdict::WrongAnswer, check::describe(mismatch)),
            (None, None) => (Verdict::Accepted, String::new()),
        };
        let mut record = CaseRecord::unrun(case, verdict, message);
        let outcome = self.run.outcome;
        record.usage = Some(Usage { cpu: outcome.cpu, wall: outcome.wall, memory: outcome.memory });
        record.rerun = self.rerun;
        if verdict.is_failure() {
            let raw = job.problem.raw;
            let mut input = check::head(data::open(&case.input, raw)?, INPUT_LINES)?;
            for line in input.lines.iter_mut().filter(|_| !raw) {
                // As the program saw it.
                line.bytes.pop_if(|byte| *byte == b'\r');
            }
            let stderr = job
                .build
                .ready
                .as_ref()
                .map(|ready| ready.renaming.clip(&self.run.stderr))
                .unwrap_or_default();
            record.hint = self.hint(job, verdict, &stderr);
            let family =
                builtin::family_of(job.problem).filter(|_| data::size(&case.input) < DRAWN_BYTES);
            let drawing =
                family.and_then(|family| family.draw(&data::cleaned(&case.input, raw).ok()?).ok());
            record.evidence = Some(Box::new(Evidence { input, mismatch, stderr, drawing }));
        }
        Ok(record)
    }

    fn hint(&self, job: &Job, verdict: Verdict, stderr: &Clip) -> Option<String> {
        let (build, stderr) = (&job.build, String::from_utf8_lossy(&stderr.kept()).into_owned());
        // An exception in a second thread ends only that thread, and the program exits with 0.
        let crashed = matches!(verdict, Verdict::RuntimeError | Verdict::MemoryLimit)
            || stderr.contains("Exception in thread");
        let streams = hint::Streams {
            read_stdin: self.run.read_stdin,
            printed: self.run.stdout.length() > 0,
            stderr: &stderr,
        };
        hint::for_files(&build.sources, &build.record.commands, &job.problem.files, &streams)
            .filter(|_| {
                verdict == Verdict::WrongAnswer
                    || verdict == Verdict::RuntimeError
                    || !streams.read_stdin && verdict != Verdict::JudgeError
            })
            .or_else(|| {
                hint::for_crash(&self.run.outcome, &stderr, &build.sources).filter(|_| crashed)
            })
    }
}

pub fn unjudged(case: &Case, error: &Error) -> CaseRecord {
    CaseRecord::unrun(case, Verdict::JudgeError, visible(error.to_string()))
}
