//! One page per student. Of hidden cases it gives counts only: a program can echo its input into
//! its output, its stderr, its exit code or its running time.

use std::collections::BTreeMap;
use std::io;

use minijinja::Environment;
use serde_json::{Value, json};

use super::class::{STYLE, outputs};
use crate::model::text::as_typed;
use crate::model::{CaseRecord, Grade, Record, Report, Score, Standing, Verdict, visible};
use crate::render::{summary, words};
use crate::system::{Digest, os};

pub struct Feedback(Environment<'static>);

/// A name that is safe on every system, and that no other id has even where case is ignored.
pub fn file_name(id: &str) -> String {
    let safe: String = id
        .chars()
        .take(60)
        .map(|c| if c.is_alphanumeric() || c == '-' || c == '_' { c } else { '_' })
        .collect();
    let plain = safe == id && !id.starts_with('-') && !id.chars().any(char::is_uppercase);
    if plain && os::can_store(id) {
        format!("{id}.html")
    } else {
        format!("{}-{}.html", safe.trim_start_matches('-'), &Digest::default().add(id).hex()[..8])
    }
}

impl Feedback {
    pub fn new() -> io::Result<Self> {
        let mut templates = Environment::new();
        // The `.html` turns escaping on.
        templates
            .add_template("feedback.html", include_str!("feedback.html"))
            .map_err(io::Error::other)?;
        Ok(Self(templates))
    }

    pub fn render(&self, report: &Report, row: &Grade) -> io::Result<String> {
        let context = json!({
            "style": STYLE,
            "title": as_typed(&report.class.title),
            "id": as_typed(&row.student.id),
            "name": as_typed(&row.student.name),
            "total": row.total.as_ref().map(|total| format!("{total} / {}", row.max)),
            "results": row.results.iter().map(|(record, score)| result(report, record, score)).collect::<Vec<_>>(),
        });
        self.0
            .get_template("feedback.html")
            .and_then(|page| page.render(minijinja::value::Serde(&context)))
            .map_err(io::Error::other)
    }
}

fn result(report: &Report, record: &Record, score: &Score) -> Value {
    // The notes for the instructor may name a namesake, so they are not repeated here.
    let notice = match (record.standing, record.verdict()) {
        (Standing::Missing, _) => say!("feedback-missing"),
        (Standing::Unreadable, _) => {
            say!("feedback-unreadable")
        }
        (Standing::Refused, _) => {
            say!("feedback-refused", why = words::line_or_blank(&record.notes.first().cloned()))
        }
        (Standing::Ambiguous, _) => {
            say!("feedback-ambiguous")
        }
        (_, Verdict::JudgeError) => {
            say!("feedback-not-judged")
        }
        _ => return graded(report, record, score),
    };
    json!({ "problem": visible(&record.problem), "notice": notice })
}

fn graded(report: &Report, record: &Record, score: &Score) -> Value {
    let mut hidden = BTreeMap::new();
    for case in record.cases.iter().filter(|case| !case.sample) {
        *hidden.entry(case.verdict).or_insert(0) += 1;
    }
    let hidden = hidden
        .into_iter()
        .map(|(kind, count)| json!([kind.code(), words::line(&kind.name()), count]));
    let samples = record.cases.iter().filter(|case| case.sample);
    let groups = score
        .groups
        .iter()
        .map(|(name, earned, possible)| [visible(name), format!("{earned} / {possible}")]);
    let build = &record.build;
    let failure = build.failure.as_ref().map(
        |(_, message)| json!({ "message": words::line(message), "hint": build.hint.as_ref().map(words::line), "output": build.output }),
    );
    let partial = record.partial.then(|| say!("feedback-partial"));
    let notes: Vec<_> = partial.into_iter().chain(words::lines(&build.notes)).collect();
    json!({
        "problem": visible(&record.problem),
        "score": score.total.as_ref().map(|total| format!("{total} / {}", score.max)),
        "verdict": record.verdict().code(),
        "facts": [visible(record.files.join(", ")), summary::rules(record)],
        "notes": notes,
        "build": failure,
        "groups": groups.collect::<Vec<_>>(),
        "samples": samples.map(|case| sample(report, record, case)).collect::<Vec<_>>(),
        "hidden": hidden.collect::<Vec<_>>(),
    })
}

fn sample(report: &Report, record: &Record, case: &CaseRecord) -> Value {
    let input = report.class.inputs.get(&(record.problem.clone(), case.name.clone()));
    let input = input.filter(|_| case.verdict.is_failure());
    let in_url = |svg: &String| svg.bytes().map(|byte| format!("%{byte:02X}")).collect::<String>();
    json!({
        "name": visible(&case.name),
        "verdict": case.verdict.code(),
        "message": words::line_or_blank(&case.for_student().message),
        "hint": case.hint.as_ref().map(words::line),
        "outputs": outputs(record, case),
        "given": input.is_none().then(|| crate::render::detail::given(case)),
        "input": input.map(|input| &input.0),
        "svg": input.and_then(|input| input.1.as_ref()).map(in_url),
    })
}
