//! What happens while a command works. The terminal and `--events` both follow these, and
//! `docs/events.md` promises their names and fields.

use serde::Serialize;

use super::case_record::CaseRecord;
use super::message::Message;
use super::program::Role;
use super::record::{BuildRecord, Record};
use super::score::Rounded;
use super::verdict::Verdict;
use super::{Points, Score, units};

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Started {
        format: u32,
        command: &'static str,
    },
    Note {
        message: Message,
    },
    Warning {
        message: Message,
    },
    Error {
        message: Message,
    },
    /// `cases` is how many the stage has, where that is known.
    StageStarted {
        stage: Stage,
        cases: Option<usize>,
    },
    StageFinished {
        stage: Stage,
    },
    /// How far a stage has come that counts no cases.
    Progress {
        message: Message,
    },
    BuildStarted(Subject),
    BuildFinished {
        #[serde(flatten)]
        subject: Subject,
        /// `CE` or `JE`, if it failed.
        verdict: Option<Verdict>,
        message: Option<Message>,
        hint: Option<Message>,
        compiler_output: String,
    },
    CaseStarted {
        #[serde(flatten)]
        subject: Subject,
        case: String,
    },
    CaseFinished {
        #[serde(flatten)]
        subject: Subject,
        case: String,
        verdict: Verdict,
        cpu_ms: f64,
        wall_ms: f64,
        memory_kib: u64,
        message: Option<Message>,
        hint: Option<Message>,
    },
    /// A case's input or answer has been made, or checked.
    CaseMade {
        problem: String,
        case: String,
    },
    Result {
        id: Option<usize>,
        problem: String,
        submission: String,
        status: &'static str,
        verdict: Verdict,
        score: Option<Rounded>,
        max_score: Rounded,
        message: Option<Message>,
    },
    Grade {
        student: String,
        name: String,
        total: Option<Rounded>,
        max_total: Rounded,
    },
    Searched {
        inputs: u64,
        elapsed_ms: u64,
    },
    /// An input that fails has been found, or a smaller one.
    FailingInput {
        verdict: Verdict,
        lines: usize,
        bytes: usize,
    },
    Counterexample {
        seed: u32,
        verdict: Verdict,
        message: Option<Message>,
        /// `None` if it is too long, or is not text.
        input: Option<String>,
        answer: Option<String>,
        saved: Option<String>,
        /// It rests on a guessed description, so the problem may not allow it.
        guessed: bool,
        /// Why it is likely not to. The submission is then not blamed.
        doubt: Option<Message>,
    },
    Finished {
        exit_code: u8,
    },
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Building,
    Making,
    Timing,
    Judging,
    Waiting,
    Searching,
    Shrinking,
}

/// One program on one problem. Its `id` is the same in each event about it.
#[derive(Clone, Serialize)]
pub struct Subject {
    pub id: usize,
    pub problem: String,
    pub submission: String,
    pub role: Role,
    /// In a class, all who handed in this very work.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub students: Vec<String>,
}

impl Event {
    pub fn built(subject: Subject, build: &BuildRecord) -> Self {
        let (verdict, message) = build.failure.clone().unzip();
        let (hint, compiler_output) = (build.hint.clone(), build.output.clone());
        Self::BuildFinished { subject, verdict, message, hint, compiler_output }
    }

    pub fn judged(subject: Subject, case: &CaseRecord) -> Self {
        let usage = case.usage.unwrap_or_default();
        Self::CaseFinished {
            subject,
            case: case.name.clone(),
            verdict: case.verdict,
            cpu_ms: units::milliseconds(usage.cpu),
            wall_ms: units::milliseconds(usage.wall),
            memory_kib: usage.memory / 1024,
            message: case.message.clone(),
            hint: case.hint.clone(),
        }
    }

    pub fn result(id: Option<usize>, record: &Record, score: &Score) -> Self {
        Self::Result {
            id,
            problem: record.problem.clone(),
            submission: record.submission.clone(),
            status: record.status(),
            verdict: record.verdict(),
            score: score.total.as_ref().map(Points::rounded),
            max_score: score.max.rounded(),
            message: record.message(),
        }
    }
}
