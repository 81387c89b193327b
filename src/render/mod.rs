//! Turns records into scores, and into one output format per file.

#[macro_use]
pub mod words;

pub mod detail;
pub mod diff;
pub mod ladder;
mod line;
pub mod paint;
pub mod reports;
pub mod summary;
pub mod table;
pub mod terminal;

use std::collections::{HashMap, HashSet};
use std::io;

use crate::model::{Containment, Record, Student, score};
use reports::{csv, gradebook, gradescope, html, json, junit, markdown};

/// Everything that one command judged.
pub struct Report {
    pub records: Vec<Record>,
    pub class: ClassFacts,
}

/// What a page shows besides the records.
#[derive(Default)]
pub struct ClassFacts {
    pub title: String,
    pub students: Vec<Student>,
    /// Submissions that belong to nobody.
    pub strays: Vec<String>,
    pub facts: Vec<String>,
    /// By problem and case: the start of an input that someone failed, and its drawing as SVG.
    pub inputs: HashMap<(String, String), (String, Option<String>)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Json,
    Csv,
    Junit,
    Markdown,
    Html,
    Xlsx,
    Gradescope,
}

impl Format {
    pub const NAMES: [(&str, Self); 7] = [
        ("json", Self::Json),
        ("csv", Self::Csv),
        ("junit", Self::Junit),
        ("markdown", Self::Markdown),
        ("html", Self::Html),
        ("xlsx", Self::Xlsx),
        ("gradescope", Self::Gradescope),
    ];
}

impl Report {
    /// Of records that still have their evidence.
    pub fn new(mut records: Vec<Record>) -> Self {
        records.iter_mut().for_each(score::audit);
        let mut report = Self { records, class: ClassFacts::default() };
        report.class.title = report.problems().join(", ");
        for record in &report.records {
            for (case, evidence) in
                record.cases.iter().filter_map(|case| Some((case, case.evidence.as_ref()?)))
            {
                let input = || {
                    (
                        paint::plain(&detail::excerpt(&evidence.input, 100)),
                        evidence.drawing.as_ref().map(ladder::svg),
                    )
                };
                report
                    .class
                    .inputs
                    .entry((record.problem.clone(), case.name.clone()))
                    .or_insert_with(input);
            }
        }
        report
    }

    /// The problems' ids, in order.
    pub fn problems(&self) -> Vec<&str> {
        let mut seen = HashSet::new();
        self.records
            .iter()
            .map(|record| record.problem.as_str())
            .filter(|id| seen.insert(*id))
            .collect()
    }

    pub fn render(&self, format: Format, to_file: bool) -> io::Result<Vec<u8>> {
        match format {
            Format::Json => json::render(self),
            Format::Csv => csv::render(self, to_file),
            Format::Junit => junit::render(self),
            Format::Html => html::class(self, &gradebook::rows(self)),
            Format::Xlsx => gradebook::xlsx(self, &gradebook::rows(self)),
            Format::Gradescope => gradescope::render(self),
            Format::Markdown => Ok(markdown::render(self).into_bytes()),
        }
    }

    /// The weakest level that any submission ran at.
    pub fn sandbox(&self) -> Containment {
        self.records.iter().filter_map(|record| record.sandbox).min().unwrap_or(Containment::NONE)
    }

    pub fn interrupted(&self) -> bool {
        self.records.iter().any(|record| record.interrupted)
    }
}

/// To the microsecond.
fn milliseconds(time: std::time::Duration) -> f64 {
    time.as_micros() as f64 / 1e3
}
