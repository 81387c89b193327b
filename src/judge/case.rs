//! Judges one program on one case.

use std::io;

use super::worker::Attempt;
use super::{Contestant, Error, Worker, data};
use crate::check;
use crate::model::text::visible;
use crate::model::{Case, CaseRecord, Evidence, Mismatch, Problem, Usage, Verdict};

const INPUT_LINES: u64 = 20;

impl Worker<'_> {
    /// `None` if the judge was cancelled meanwhile.
    pub fn judge(
        &mut self,
        problem: &Problem,
        contestant: &Contestant,
        case: &Case,
    ) -> Option<CaseRecord> {
        self.try_judge(problem, contestant, case)
            .unwrap_or_else(|error| Some(unjudged(case, &error)))
    }

    fn try_judge(
        &mut self,
        problem: &Problem,
        contestant: &Contestant,
        case: &Case,
    ) -> Result<Option<CaseRecord>, Error> {
        let answer = case.answer.as_ref().ok_or_else(|| io::Error::other("it has no answer"))?;
        let Some(attempt) =
            self.attempt(contestant, &case.input, problem.raw, data::size(answer))?
        else {
            return Ok(None);
        };
        let mismatch = match attempt.failure {
            Some(_) => None,
            None => {
                check::mismatch(problem.comparison, &|| data::open(answer, problem.raw), &|| {
                    Ok(attempt.run.stdout.reader())
                })?
            }
        };
        Ok(Some(attempt.record(problem, case, mismatch)?))
    }
}

impl Attempt {
    /// The record of this run, given how its output differs from the answer.
    pub fn record(
        &self,
        problem: &Problem,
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
            let mut input = check::head(data::open(&case.input, problem.raw)?, INPUT_LINES)?;
            for line in input.lines.iter_mut().filter(|_| !problem.raw) {
                // As the program saw it.
                line.bytes.pop_if(|byte| *byte == b'\r');
            }
            let stderr = self.run.stderr.clone();
            record.evidence = Some(Box::new(Evidence { input, mismatch, stderr }));
        }
        Ok(record)
    }
}

pub fn unjudged(case: &Case, error: &Error) -> CaseRecord {
    CaseRecord::unrun(case, Verdict::JudgeError, visible(error.to_string()))
}
