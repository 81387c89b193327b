//! The page that shows a whole class, or the results of a run.

use std::collections::HashMap;
use std::io;

use serde_json::{Value, json};

use crate::model::text::as_typed;
use crate::model::{CaseRecord, Grade, Record, Report, Usage, Verdict, visible};
use crate::render::reports::gradebook::notes;
use crate::render::{detail, paint, summary, words};

/// How a class report begins.
pub const START: &str = "<!doctype html>\n<!-- made by grader -->";
pub const STYLE: &str = include_str!("page.css");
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

pub fn render(report: &Report, rows: &[Grade]) -> io::Result<Vec<u8>> {
    let (mut texts, problems) = (Texts::default(), report.problems());
    let student = |row: &Grade| {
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
            "id": as_typed(&row.student.id),
            "name": as_typed(&row.student.name),
            "total": row.total.as_ref().map(|total| total.rounded()),
            "notes": as_typed(notes(row)),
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
        let case = |(index, case): (usize, &CaseRecord)| {
            let logged = report.class.inputs.get(&(id.to_string(), case.name.clone())).cloned();
            let mut records = report.records.iter().filter(|record| record.problem == *id);
            let seen = || {
                records
                    .find_map(|record| record.cases.get(index)?.evidence.as_deref())
                    .map(detail::stored_input)
            };
            let (input, svg) = logged.or_else(seen).unzip();
            json!({ "name": visible(&case.name), "input": input, "svg": svg.flatten() })
        };
        json!({ "id": visible(id), "cases": cases.iter().enumerate().map(case).collect::<Vec<_>>() })
    };
    let data = json!({
        "title": as_typed(&report.class.title),
        "facts": report.class.facts.iter().map(words::line).chain([say!("sandbox-named", sandbox = report.sandbox().name)]).collect::<Vec<_>>(),
        "strays": report.class.strays.iter().map(words::line).collect::<Vec<_>>(),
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

pub fn outputs(record: &Record, case: &CaseRecord) -> String {
    case.evidence.as_ref().map_or(case.outputs.clone(), |evidence| {
        paint::plain(&detail::outputs(record.comparison, evidence, 100))
    })
}
