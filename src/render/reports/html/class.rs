//! The page that shows a whole class, or the results of a run.

use std::collections::HashMap;
use std::io;

use serde_json::{Value, json};

use crate::model::similarity::{Entrant, Similarity};
use crate::model::text::as_typed;
use crate::model::{
    CaseRecord, ClassFacts, Containment, Grade, Gradebook, Mark, Record, Report, Scored, Usage,
    Verdict, visible, visible_lines,
};
use crate::render::reports::gradebook::notes_and_reasons;
use crate::render::{detail, paint, reworded, summary, words};

/// How a page that is only for the instructor begins.
pub const START: &str = "<!doctype html>\n<!-- made by grader -->";
pub const STYLE: &str = include_str!("page.css");
/// The students share this much text. Past their share, a result keeps its first few failures, and
/// in a huge class none.
const TEXT_BUDGET: usize = 16 << 20;
const HUGE_CLASS: usize = 5_000;
const FAILURES_KEPT: usize = 3;

/// Each distinct text once: many students fail in the very same words.
#[derive(Default)]
struct Texts {
    places: HashMap<String, usize>,
    /// With those of the numbers that refer to them.
    bytes: usize,
}

impl Texts {
    fn place(&mut self, text: String) -> usize {
        let (next, length) = (self.places.len(), text.len());
        let place = *self.places.entry(text).or_insert(next);
        self.bytes += 5 + if place == next { length } else { 0 };
        place
    }

    fn in_order(self) -> Vec<String> {
        let mut texts: Vec<_> = self.places.into_iter().collect();
        texts.sort_by_key(|text| text.1);
        texts.into_iter().map(|text| text.0).collect()
    }
}

/// It is given one student at a time.
pub struct Page<'a> {
    facts: &'a ClassFacts,
    /// How many students it will have.
    size: usize,
    /// Each as JSON.
    students: Vec<String>,
    texts: Texts,
    /// As in [`ClassFacts`], for a run, which has no log.
    inputs: HashMap<(String, String), (String, Option<String>)>,
}

pub fn render(report: &Report) -> io::Result<Vec<u8>> {
    let mut page = Page::new(&report.class, report.records.len() / report.problems().len().max(1));
    let book = Gradebook::of(report, |grade, scored| page.add(grade, scored));
    page.finish(&book, report.sandbox())
}

impl<'a> Page<'a> {
    pub fn new(facts: &'a ClassFacts, size: usize) -> Self {
        Self { facts, size, students: Vec::new(), texts: Texts::default(), inputs: HashMap::new() }
    }

    pub fn add(&mut self, grade: &Grade, scored: &Scored) {
        let results = grade.marks.iter().zip(scored);
        let results = Vec::from_iter(results.map(|(mark, (record, _))| self.result(mark, record)));
        let student = json!({
            "id": as_typed(&grade.student.id),
            "name": as_typed(format!("{} {}", grade.student.name, grade.student.number).trim()),
            "total": grade.total.as_ref().map(|total| total.rounded()),
            "notes": as_typed(notes_and_reasons(grade)),
            "results": results,
        });
        self.students.push(student.to_string());
    }

    fn result(&mut self, mark: &Mark, record: &Record) -> Value {
        let letter = |case: &CaseRecord| match case.verdict {
            Verdict::Skipped => '-',
            verdict => verdict.code().chars().next().unwrap_or('-'),
        };
        let (failures, build, texts) = (self.failures(record), &record.build, &mut self.texts);
        let is_huge = self.size > HUGE_CLASS;
        let peak = Usage::peak(&record.cases).filter(|_| !is_huge);
        let peak = peak.map(|peak| say!("peak-usage", cpu = peak.cpu, memory = peak.memory));
        let facts = [
            Some(visible(record.files.join(", "))),
            record.sandbox.map(|_| summary::rules(record)),
            peak,
        ];
        let facts = facts
            .into_iter()
            .flatten()
            .chain(words::lines(&build.notes))
            .filter(|it| !it.is_empty());
        let facts = Vec::from_iter(facts.map(|fact| texts.place(fact)));
        let failure = build.failure.as_ref().map(|(_, message)| {
            let output = if is_huge { String::new() } else { build.output.clone() };
            [words::line(message), words::line_or_blank(&build.hint), output]
                .map(|it| texts.place(it))
        });
        json!({
            "problem": texts.place(visible(&record.problem)),
            "inputs": Vec::from_iter(record.counterexample.iter().map(|it| &it.input).chain(&record.failed_inputs).map(|it| texts.place(visible_lines(it)))),
            "status": if mark.lacks_time { "ambiguous" } else { mark.status },
            "verdict": mark.verdict.code(),
            "score": mark.score.as_ref().map(|score| score.rounded()),
            "marks": record.cases.iter().map(letter).collect::<String>(),
            "facts": facts,
            "sources": record.sources,
            "build": failure,
            "failures": failures,
        })
    }

    /// For each: the case's index, and the places of its message, its hint and its outputs.
    fn failures(&mut self, record: &Record) -> Vec<[usize; 4]> {
        let share =
            TEXT_BUDGET / 2 + TEXT_BUDGET / 2 / self.size.max(1) * (self.students.len() + 1);
        let cases = record.cases.iter().enumerate().filter(|_| record.build.failure.is_none());
        let mut failures = Vec::new();
        for (index, case) in cases.filter(|(_, case)| case.verdict.is_failure()) {
            if let Some(evidence) = &case.evidence {
                let key = (record.problem.clone(), case.name.clone());
                self.inputs.entry(key).or_insert_with(|| detail::stored_input(evidence));
            }
            if self.texts.bytes < share || failures.len() < FAILURES_KEPT && self.size <= HUGE_CLASS
            {
                let texts = [
                    words::line_or_blank(&case.message),
                    words::line_or_blank(&case.hint),
                    outputs(record, case),
                ];
                let [message, hint, outputs] = texts.map(|text| self.texts.place(text));
                failures.push([index, message, hint, outputs]);
            }
        }
        failures
    }

    pub fn finish(mut self, book: &Gradebook, sandbox: Containment) -> io::Result<Vec<u8>> {
        let facts = self.facts;
        let problems = book.problems.iter().map(|(id, cases)| {
            let case = |name: &String| {
                let key = (id.clone(), name.clone());
                let (input, svg) =
                    facts.inputs.get(&key).or(self.inputs.get(&key)).cloned().unzip();
                json!({ "name": visible(name), "input": input.as_deref().map(reworded::text), "svg": svg.flatten().as_deref().map(reworded::svg) })
            };
            json!({ "id": visible(id), "cases": Vec::from_iter(cases.iter().map(case)) })
        });
        let data = json!({
            "title": as_typed(&facts.title),
            "facts": facts.facts.iter().map(words::line).chain([say!("sandbox-named", sandbox = sandbox.name)]).collect::<Vec<_>>(),
            "words": super::script_words::all(),
            "strays": words::lines(&facts.strays),
            "max": book.grades.first().map(|grade| grade.max.rounded()),
            "problems": Vec::from_iter(problems),
            "similar": (!facts.similar.is_empty()).then(|| Vec::from_iter(facts.similar.iter().flat_map(similar_groups))),
        });
        let page = super::fill(
            "class.html",
            &json!({ "style": STYLE, "script": include_str!("class.js") }),
        )?;
        let (start, end) = page.rsplit_once("\"data\"").unwrap_or_default();
        let mut page = Vec::from(start);
        // With no `<` in it, no text can end the script element that holds it.
        let mut add = |json: &str| page.extend(json.replace('<', "\\u003c").bytes());
        add(&format!("[{data},{},[", serde_json::to_string(&self.texts.in_order())?));
        for (index, student) in self.students.drain(..).enumerate() {
            add(&format!("{}{student}", if index > 0 { "," } else { "" }));
        }
        add("]]");
        page.extend(end.bytes());
        Ok(page)
    }
}

fn similar_groups(similarity: &Similarity) -> impl Iterator<Item = Value> {
    let ids = |group: &Vec<std::sync::Arc<Entrant>>| {
        Vec::from_iter(group.iter().map(|it| as_typed(&it.id)))
    };
    similarity
        .groups
        .iter()
        .map(move |group| json!({ "problem": visible(&similarity.problem), "ids": ids(group) }))
}

pub fn outputs(record: &Record, case: &CaseRecord) -> String {
    case.evidence.as_ref().map_or_else(
        || reworded::text(&case.outputs),
        |evidence| paint::plain(&detail::outputs(record.comparison, evidence, 100)),
    )
}
