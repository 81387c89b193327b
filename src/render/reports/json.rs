//! The JSON report. These structs are the published format: fields are only ever added.

use std::io;

use serde::Serialize;

use crate::model::score::{Rounded, score};
use crate::model::units::milliseconds;
use crate::model::{CaseRecord, Given, Gradebook, Message, Points, Record, Report};
use crate::render::similarity::{PairEntry, pair_entries};
use crate::render::{json_text, words};

#[derive(Serialize)]
struct Document<'a> {
    format: u32,
    sandbox: &'static str,
    interrupted: bool,
    results: Vec<Result<'a>>,
    /// Only a class has these two.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    grades: Vec<Grade>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pairs: Vec<PairEntry<'a>>,
}

#[derive(Serialize)]
struct Grade {
    student: String,
    total: Option<Rounded>,
    max_total: Rounded,
    raw_total: Option<Rounded>,
    changes: Vec<String>,
}

#[derive(Serialize)]
struct Result<'a> {
    problem: &'a str,
    submission: &'a str,
    status: &'static str,
    verdict: &'static str,
    score: Option<Rounded>,
    max_score: Rounded,
    message: String,
    code: Option<String>,
    hint: Option<String>,
    hint_code: Option<String>,
    partial: bool,
    files: &'a [String],
    groups: Vec<Group>,
    sandbox: Option<&'static str>,
    language: Option<&'a str>,
    toolchain: &'a str,
    compiler_output: &'a str,
    notes: Vec<String>,
    time_limit_ms: f64,
    memory_limit_kib: u64,
    cases: Vec<Case<'a>>,
}

#[derive(Serialize)]
struct Group {
    name: String,
    score: Rounded,
    max_score: Rounded,
}

#[derive(Serialize)]
struct Case<'a> {
    name: &'a str,
    verdict: &'static str,
    score: Rounded,
    cpu_ms: f64,
    wall_ms: f64,
    memory_kib: u64,
    message: String,
    code: Option<&'a str>,
    hint: Option<String>,
    hint_code: Option<&'a str>,
    rerun: bool,
    #[serde(flatten)]
    given: Option<&'a Given>,
}

pub fn render(report: &Report) -> io::Result<Vec<u8>> {
    let document = Document {
        format: 1,
        sandbox: report.sandbox().name,
        interrupted: report.interrupted(),
        results: report.records.iter().map(result).collect(),
        grades: if report.class.students.is_empty() { Vec::new() } else { grades(report) },
        pairs: report.class.similar.iter().flat_map(pair_entries).collect(),
    };
    json_text::document(&document)
}

fn grades(report: &Report) -> Vec<Grade> {
    let grades = Gradebook::of(report, |_, _| {}).grades.into_iter().map(|grade| Grade {
        total: grade.total.as_ref().map(Points::rounded),
        max_total: grade.max.rounded(),
        raw_total: grade
            .changes
            .as_ref()
            .map_or(&grade.total, |it| &it.raw)
            .as_ref()
            .map(Points::rounded),
        changes: grade.changes.iter().flat_map(|it| words::lines(&it.reasons)).collect(),
        student: grade.student.id,
    });
    grades.collect()
}

fn result(record: &Record) -> Result<'_> {
    let (score, message) = (score(record), record.message());
    let hint = record.build.hint.as_ref().or_else(|| record.deciding_case()?.hint.as_ref());
    Result {
        problem: &record.problem,
        submission: &record.submission,
        status: record.status(),
        verdict: record.verdict().code(),
        score: score.total.as_ref().map(|total| total.rounded()),
        max_score: score.max.rounded(),
        files: &record.files,
        groups: score
            .groups
            .iter()
            .map(|(name, earned, possible)| Group {
                name: name.clone(),
                score: earned.rounded(),
                max_score: possible.rounded(),
            })
            .collect(),
        message: words::line_or_blank(&message),
        code: message.map(|message| message.cause().to_owned()),
        hint: hint.map(words::line),
        hint_code: hint.map(|hint| hint.cause().to_owned()),
        partial: record.partial,
        sandbox: record.sandbox.map(|level| level.name),
        language: record.build.language.as_deref(),
        toolchain: &record.build.toolchain,
        compiler_output: &record.build.output,
        notes: words::lines(&record.build.notes),
        time_limit_ms: milliseconds(record.limits.time),
        memory_limit_kib: record.limits.memory / 1024,
        cases: record.cases.iter().zip(score.cases()).map(case).collect(),
    }
}

fn case((record, score): (&CaseRecord, Rounded)) -> Case<'_> {
    let usage = record.usage.unwrap_or_default();
    Case {
        name: &record.name,
        verdict: record.verdict.code(),
        score,
        cpu_ms: milliseconds(usage.cpu),
        wall_ms: milliseconds(usage.wall),
        memory_kib: usage.memory / 1024,
        message: words::line_or_blank(&record.message),
        code: record.message.as_ref().map(Message::cause),
        hint: record.hint.as_ref().map(words::line),
        hint_code: record.hint.as_ref().map(Message::cause),
        rerun: record.rerun,
        given: record.given.as_deref(),
    }
}
