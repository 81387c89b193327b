//! One page per student. Of hidden cases it gives counts and harmless hints only: a program can echo
//! its input into its output, its stderr, its exit code or its running time.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use serde_json::{Value, json};

use super::class::{STYLE, outputs};
use crate::model::hidden_hint::harmless_part;
use crate::model::text::as_typed;
use crate::model::{
    CaseRecord, ClassFacts, Counterexample, Grade, Mark, Record, Score, Scored, Standing, Verdict,
    visible, visible_lines,
};
use crate::render::{reworded, summary, words};
use crate::system::{Digest, os};

pub struct Feedback(Value);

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
    pub fn new(facts: &ClassFacts, grade: &Grade, scored: &Scored) -> Self {
        let changes = grade.changes.as_ref().filter(|it| !it.reasons.is_empty()).map(|changes| {
            let reasons = Vec::from_iter(changes.reasons.iter().map(|it| as_typed(words::raw(it))));
            json!({ "raw": changes.raw.as_ref().map(|raw| format!("{raw} / {}", grade.max)), "reasons": reasons })
        });
        let results = grade.marks.iter().zip(scored).map(|(mark, (record, score))| {
            let mut result = result(facts, mark, record, score);
            result["score"] =
                mark.score.as_ref().map(|score| format!("{score} / {}", mark.max)).into();
            result
        });
        Self(json!({
            "style": STYLE,
            "title": as_typed(&facts.title),
            "id": as_typed(if grade.student.number.is_empty() { &grade.student.id } else { &grade.student.number }),
            "name": as_typed(&grade.student.name),
            "total": grade.total.as_ref().map(|total| format!("{total} / {}", grade.max)),
            "changes": changes,
            "results": Vec::from_iter(results),
        }))
    }

    pub fn page(&self) -> io::Result<String> {
        super::fill("feedback.html", &self.0)
    }

    pub fn text(&self) -> io::Result<String> {
        super::fill("feedback.txt", &self.0)
    }
}

fn result(facts: &ClassFacts, mark: &Mark, record: &Record, score: &Score) -> Value {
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
        _ => return graded(facts, mark, record, score),
    };
    json!({ "problem": visible(&record.problem), "notice": notice })
}

fn graded(facts: &ClassFacts, mark: &Mark, record: &Record, score: &Score) -> Value {
    let mut hidden = BTreeMap::new();
    for case in record.cases.iter().filter(|case| !case.sample) {
        *hidden.entry(case.verdict).or_insert(0) += 1;
    }
    let hidden = hidden
        .into_iter()
        .map(|(kind, count)| json!([kind.code(), say!("counted", count, what = kind.name())]));
    let hints = record.cases.iter().filter(|case| !case.sample).flat_map(|case| &case.hint);
    let hints = BTreeSet::from_iter(hints.filter_map(harmless_part).map(|hint| words::line(&hint)));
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
    let notes: Vec<_> = partial
        .into_iter()
        .chain(mark.lacks_time.then(|| say!("feedback-lacks-time")))
        .chain(words::lines(&build.notes))
        .collect();
    json!({
        "problem": visible(&record.problem),
        "verdict": record.verdict().code(),
        "label": say!("verdict-label", verdict = record.verdict()),
        "facts": [visible(record.files.join(", ")), summary::rules(record)],
        "notes": notes,
        "build": failure,
        "groups": groups.collect::<Vec<_>>(),
        "samples": samples.map(|case| sample(facts, record, case)).collect::<Vec<_>>(),
        "hidden": hidden.collect::<Vec<_>>(),
        "hints": hints,
        "example": record.counterexample.as_ref().map(example),
    })
}

fn example(example: &Counterexample) -> Value {
    json!({
        "verdict": example.verdict.code(),
        "message": words::line_or_blank(&example.why),
        "hint": example.hint.as_ref().map(words::line),
        "input": visible_lines(&example.input),
        "answer": example.answer,
        "outputs": reworded::text(&example.outputs),
    })
}

fn sample(facts: &ClassFacts, record: &Record, case: &CaseRecord) -> Value {
    let input = facts.inputs.get(&(record.problem.clone(), case.name.clone()));
    let input = input.filter(|_| case.verdict.is_failure());
    let in_url = |svg: &String| {
        reworded::svg(svg).bytes().map(|byte| format!("%{byte:02X}")).collect::<String>()
    };
    json!({
        "name": visible(&case.name),
        "verdict": case.verdict.code(),
        "message": words::line_or_blank(&case.for_student().message),
        "hint": case.hint.as_ref().map(words::line),
        "outputs": outputs(record, case),
        "given": input.is_none().then(|| crate::render::detail::given(case)),
        "input": input.map(|input| reworded::text(&input.0)),
        "svg": input.and_then(|input| input.1.as_ref()).map(in_url),
    })
}
