//! The lines of the log. These structs are the stored format: fields are only ever added, with a
//! default.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::decisions::Decisions;
use super::glossary::Glossary;
use super::shard::Shard;
use crate::model::similarity::SourceFile;
use crate::model::{
    Arrival, Counterexample, Credit, Group, ReturnAddress, Rubric, Standing, Student, Upload,
    Verdict,
};
use crate::system::Digest;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LogLine {
    Format(u32),
    Class(Box<Class>),
    Shard(Shard),
    Input(Input),
    Build(Box<BuildLine>),
    Case(CaseResult),
    Grades(Totals),
    /// The keys of work whose results so far are set aside.
    Rejudge(Vec<String>),
    Decisions(Box<Decisions>),
    Source(SourceLine),
    #[serde(rename = "counterexample")]
    Searched(Box<Searched>),
}

impl LogLine {
    pub(super) fn to_bytes(&self) -> std::io::Result<Vec<u8>> {
        let mut bytes = serde_json::to_vec(self)?;
        bytes.push(b'\n');
        Ok(bytes)
    }
}

/// Who is to be graded on what. The last one in the log says what the reports are of.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Class {
    pub title: String,
    pub layout: String,
    pub problems: Vec<ProblemEntry>,
    pub students: Vec<StudentEntry>,
    pub strays: Vec<String>,
    pub upload: Option<Upload>,
    #[serde(default, skip_serializing_if = "Glossary::is_empty")]
    pub glossary: Glossary,
}

impl Class {
    /// The key of each piece of work in `shard`, with the index of its problem.
    pub fn work(&self, shard: Shard) -> BTreeSet<(&str, usize)> {
        let is_in_it = |entry: &&StudentEntry| shard.count == 1 || shard.has(&entry.student.id);
        self.students.iter().filter(is_in_it).flat_map(StudentEntry::keys).collect()
    }

    pub fn shares_a_problem(&self, other: &Self) -> bool {
        self.problems.iter().any(|own| other.problems.iter().any(|it| it.id == own.id))
    }

    pub(super) fn is_damaged(&self) -> bool {
        let lacks_its_column = |upload: &Upload| {
            upload.rows.first().is_none_or(|header| {
                upload.column.max(upload.comments.unwrap_or(0)) >= header.len()
            })
        };
        self.students.iter().any(|entry| entry.work.len() != self.problems.len())
            || self.upload.as_ref().is_some_and(lacks_its_column)
    }

    pub(super) fn digest(&self) -> String {
        let sentences = Self { glossary: Glossary::default(), ..self.clone() };
        Digest::default().add(serde_json::to_vec(&sentences).unwrap_or_default()).hex()
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ProblemEntry {
    pub id: String,
    pub comparison: String,
    pub tolerance: Option<f64>,
    /// How outputs were checked, in words.
    #[serde(default)]
    pub method: Option<String>,
    /// Its limits before any allowance, in words.
    #[serde(default)]
    pub limits: String,
    pub groups: Vec<Group>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rubric: Option<std::sync::Arc<Rubric>>,
    pub cases: Vec<CaseEntry>,
    /// A filter left some cases out.
    pub partial: bool,
}

impl ProblemEntry {
    /// Changes when any of its cases does.
    pub fn cases_digest(&self) -> String {
        let mut digest = Digest::default();
        self.cases.iter().for_each(|it| _ = digest.add(&it.digest).add([u8::from(it.sample)]));
        digest.hex()
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct CaseEntry {
    pub name: String,
    pub sample: bool,
    /// Of its input and its answer.
    pub digest: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub given: Option<Box<crate::model::Given>>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct StudentEntry {
    #[serde(flatten)]
    pub student: Student,
    /// One per problem.
    pub work: Vec<WorkEntry>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub address: Option<Box<ReturnAddress>>,
}

impl StudentEntry {
    /// The key of each piece of work that can be judged, with the index of its problem.
    pub fn keys(&self) -> impl Iterator<Item = (&str, usize)> {
        self.work.iter().map(|work| work.key.as_str()).zip(0..).filter(|(key, _)| !key.is_empty())
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct WorkEntry {
    pub standing: Standing,
    pub files: Vec<String>,
    pub notes: Vec<String>,
    /// The digest of its files' contents.
    pub sources: String,
    /// The digest of all that its verdicts depend on, besides the case.
    pub key: String,
    /// A flag that would settle it, if it is ambiguous.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub settled_by: Option<String>,
    #[serde(flatten)]
    pub arrival: Arrival,
    /// If it was handed in for a team: the id of the team's first member, unless that is this student.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub teammate: Option<String>,
}

/// The files behind a `sources` digest, for comparing with others.
#[derive(Serialize, Deserialize)]
pub struct SourceLine {
    pub digest: String,
    pub files: Vec<SourceFile>,
}

/// The search for a counterexample to a piece of work.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Searched {
    pub work: String,
    /// It holds only for these cases, since a new hidden case could be the very input that was found.
    pub cases: String,
    /// The digest of the solver, the generators and the description.
    pub tools: String,
    pub budget_ms: u64,
    pub found: Option<Counterexample>,
    /// The inputs of the class's counterexamples, each with whether this work fails it.
    pub fails: BTreeMap<String, bool>,
}

/// The start of an input that someone failed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub case: String,
    pub text: String,
    pub svg: Option<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct BuildLine {
    pub work: String,
    pub language: Option<String>,
    pub toolchain: String,
    pub commands: Vec<String>,
    pub notes: Vec<String>,
    pub output: String,
    pub failure: Option<(Verdict, String)>,
    /// Of the failure.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    pub hint: Option<String>,
    pub time_limit_us: u64,
    pub memory_limit: u64,
    pub runtime_memory: u64,
    pub output_limit: Option<u64>,
    pub sandbox: String,
    pub host: String,
    pub cpu: String,
    pub grader: String,
    /// Seconds since 1970.
    pub at: u64,
    #[serde(default, skip_serializing_if = "Glossary::is_empty")]
    pub glossary: Glossary,
}

impl BuildLine {
    /// The compiler was stopped or crashed, which it may not do again. A line with no code is in
    /// the first release's words.
    pub fn may_yet_build(&self) -> bool {
        let by_words = || self.failure.as_ref().is_some_and(|it| it.1.starts_with("the compiler "));
        self.code.as_ref().map_or_else(by_words, |code| code.starts_with("compiler-"))
    }

    /// It failed, and not by the submission's fault.
    pub fn is_broken(&self) -> bool {
        matches!(self.failure, Some((Verdict::JudgeError, _)))
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct CaseResult {
    pub work: String,
    pub case: String,
    pub verdict: Verdict,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub credit: Option<Credit>,
    pub cpu_us: u64,
    pub wall_us: u64,
    pub memory: u64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rerun: bool,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub message: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// In place of `message` for the student.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(rename = "told")]
    pub student_message: Option<String>,
    /// The diff and the end of stderr, as text.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub outputs: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forgiven_by: Vec<String>,
    #[serde(default, skip_serializing_if = "Glossary::is_empty")]
    pub glossary: Glossary,
}

impl CaseResult {
    /// One with only its CPU time, wall time and memory.
    pub(super) fn bare(verdict: Verdict, figures: [u32; 3]) -> Self {
        let [cpu_us, wall_us, memory] = figures.map(u64::from);
        let (work, case, credit, rerun, message, code) = Default::default();
        let (hint, student_message, outputs, forgiven_by, glossary) = Default::default();
        Self {
            work,
            case,
            verdict,
            credit,
            cpu_us,
            wall_us,
            memory,
            rerun,
            message,
            code,
            hint,
            student_message,
            outputs,
            forgiven_by,
            glossary,
        }
    }
}

/// Each student's total as a finished run gave it. Blank is an empty string.
pub type Totals = BTreeMap<String, String>;
