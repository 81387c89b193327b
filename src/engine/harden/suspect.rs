//! A program that may be wrong, and what became of it.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::engine::judge::{Worker, case};
use crate::engine::stress::search::Find;
use crate::engine::{Job, Planned};
use crate::model::mutation::Change;
use crate::model::{Case, CaseRecord, Error, Stop, Verdict};

pub struct Suspect<'a> {
    pub finding: Finding,
    pub job: Job<'a>,
    /// The right solution that it is a mutant of.
    pub original: Option<usize>,
    /// How to build it by itself, if `job` is one of a bundle.
    pub alone: Option<Planned<'a>>,
}

impl Suspect<'_> {
    pub fn survives(&self) -> bool {
        matches!(self.finding.fate, Fate::NotToldApart)
    }
}

pub struct Finding {
    /// The solution's, or those of the students who handed it in.
    pub name: String,
    pub change: Option<Change>,
    pub fate: Fate,
}

pub enum Fate {
    /// By the case of this name.
    Caught(String),
    Missed(Box<Find>),
    NotToldApart,
}

pub enum Run {
    Passed,
    Failed(Box<CaseRecord>),
    /// It took longer than there was patience for.
    GivenUp,
}

impl Run {
    /// It failed, and not through a fault of the judge.
    pub fn shows_a_fault(&self) -> bool {
        matches!(self, Self::Failed(failed) if failed.verdict != Verdict::JudgeError)
    }
}

/// A mutant that takes longer is taken to loop for ever. `usual` is the right solution's CPU time.
pub fn patience(usual: Duration) -> Duration {
    usual * 8 + Duration::from_millis(150)
}

/// Without `patience`, it gets the whole time limit.
pub fn run(
    worker: &mut Worker,
    job: &Job,
    case: &Case,
    patience: Option<Duration>,
) -> Result<Run, Error> {
    job.patience.store(patience.map_or(u64::MAX, |it| it.as_millis() as u64), Relaxed);
    let judged = case::try_judge(worker, job, case);
    job.patience.store(u64::MAX, Relaxed);
    let (record, outcome) = judged?;
    Ok(match (record.verdict, outcome.stop) {
        (Verdict::Accepted, _) => Run::Passed,
        (Verdict::JudgeError, Some(Stop::Cpu)) if patience.is_some() => Run::GivenUp,
        // The clock on the wall says more about the machine than about the program.
        (Verdict::TimeLimit | Verdict::JudgeError, Some(Stop::Wall | Stop::Starved))
            if patience.is_some() =>
        {
            run(worker, job, case, None)?
        }
        _ => Run::Failed(Box::new(record)),
    })
}
