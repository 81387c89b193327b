//! Self-contained pages: the class report, and each student's feedback.

mod feedback;

use std::collections::HashMap;
use std::io;

use serde_json::{Value, json};

use super::gradebook::Row;
use crate::model::text::visible;
use crate::model::{CaseRecord, Record, Usage, Verdict};
use crate::render::{Report, detail, paint, summary, words};

pub use feedback::{Feedback, file_name};

/// How a class report begins.
pub const START: &str = "<!doctype html>\n<!-- made by grader -->";
const STYLE: &str = include_str!("page.css");
/// Once the page holds this much text, a result keeps the outputs of its first few failures only.
const TEXT_BUDGET: usize = 16 << 20;

/// Each distinct text once: many students fail in the very same words.
#[derive(Default)]
struct Texts {
    places: HashMap<String, usize>,
    bytes: usize,
}

impl Texts {
    fn place(&mut self, text: String) -> usize {
        let (next, length) = (self.places.len(), text.len());
        let place = *self.places.entry(text).or_insert(next);
        self.bytes += if place == next { length } else { 0 };
        place
    }

    fn in_order(self) -> Vec<String> {
        let mut texts: Vec<_> = self.places.into_iter().collect();
        texts.sort_by_key(|text| text.1);
        texts.into_iter().map(|text| text.0).collect()
    }
}

pub fn class(report: &Report, rows: &[Row]) -> io::Result<Vec<u8>> {
    let (mut texts, problems) = (Texts::default(), report.problems());
    let student = |row: &Row| {
        let result = |problem: &&str| {
            let (record, score) =
                row.results.iter().find(|(record, _)| record.problem == *problem)?;
            Some(result(
                record,
                score.total.as_ref().map(|total| total.rounded().value()),
                &mut texts,
            ))
        };
        json!({
            "id": visible(&row.student.id),
            "name": visible(&row.student.name),
            "total": row.total.as_ref().map(|total| total.rounded()),
            "notes": visible(row.notes()),
            "results": problems.iter().map(result).collect::<Vec<_>>(),
        })
    };
    let students: Vec<_> = rows.iter().map(student).collect();
    let problem = |id: &&str| {
        let cases = report
            .records
            .iter()
            .find(|record| record.problem == *id)
            .map_or(&[][..], |record| &record.cases);
        let case = |case: &CaseRecord| {
            let input = report.class.inputs.get(&(id.to_string(), case.name.clone()));
            json!({ "name": visible(&case.name), "input": input.map(|input| &input.0), "svg": input.and_then(|input| input.1.as_ref()) })
        };
        json!({ "id": visible(id), "cases": cases.iter().map(case).collect::<Vec<_>>() })
    };
    let data = json!({
        "title": visible(&report.class.title),
        "facts": report.class.facts.iter().map(visible).chain([say!("sandbox-named", sandbox = report.sandbox().name)]).collect::<Vec<_>>(),
        "strays": report.class.strays.iter().map(visible).collect::<Vec<_>>(),
        "max": rows.first().map(|row| row.max.rounded()),
        "problems": problems.iter().map(problem).collect::<Vec<_>>(),
        "students": students,
        "texts": texts.in_order(),
    });
    // With no `<` in it, no text can end the script element that holds it.
    let data = serde_json::to_string(&data)?.replace('<', "\\u003c");
    let page = include_str!("class.html").replacen("/* style */", STYLE, 1).replacen(
        "/* script */",
        include_str!("class.js"),
        1,
    );
    Ok(page.replacen("\"data\"</script>", &format!("{data}</script>"), 1).into_bytes())
}

fn result(record: &Record, score: Option<f64>, texts: &mut Texts) -> Value {
    let letter = |case: &CaseRecord| match case.verdict {
        Verdict::Skipped => '-',
        verdict => verdict.code().chars().next().unwrap_or('-'),
    };
    let failed = record
        .cases
        .iter()
        .enumerate()
        .filter(|(_, case)| case.verdict.is_failure() && record.build.failure.is_none());
    let failure = |(count, (index, case)): (usize, (usize, &CaseRecord))| {
        let outputs = if count < 3 || texts.bytes < TEXT_BUDGET {
            outputs(record, case)
        } else {
            String::new()
        };
        [
            index,
            texts.place(words::line_or_blank(&case.message)),
            texts.place(words::line_or_blank(&case.hint)),
            texts.place(outputs),
        ]
    };
    let failures: Vec<_> = failed.enumerate().map(failure).collect();
    let build = &record.build;
    let peak = Usage::peak(&record.cases)
        .map(|peak| say!("peak-usage", cpu = peak.cpu, memory = peak.memory));
    let facts = [
        Some(visible(record.files.join(", "))),
        record.sandbox.map(|_| summary::rules(record)),
        peak,
    ];
    json!({
        "status": record.status(),
        "verdict": record.verdict().code(),
        "score": score,
        "marks": record.cases.iter().map(letter).collect::<String>(),
        "facts": facts.into_iter().flatten().chain(words::lines(&build.notes)).filter(|fact| !fact.is_empty()).collect::<Vec<_>>(),
        "sources": record.sources,
        "build": build.failure.as_ref().map(|(_, message)| [words::line(message), words::line_or_blank(&build.hint), build.output.clone()]),
        "failures": failures,
    })
}

fn outputs(record: &Record, case: &CaseRecord) -> String {
    case.evidence.as_ref().map_or(case.outputs.clone(), |evidence| {
        paint::plain(&detail::outputs(record.comparison, evidence, 100))
    })
}
