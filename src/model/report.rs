//! Everything that one command judged.

use std::collections::{HashMap, HashSet};

use super::message::Message;
use super::similarity::Similarity;
use super::{Containment, Policy, Record, Student};

pub struct Report {
    pub records: Vec<Record>,
    pub class: ClassFacts,
}

/// What a page shows besides the records.
#[derive(Clone, Default)]
pub struct ClassFacts {
    pub title: String,
    pub students: Vec<Student>,
    pub policy: Option<Policy>,
    /// One per problem whose sources were compared.
    pub similar: Vec<Similarity>,
    /// Submissions that belong to nobody.
    pub strays: Vec<Message>,
    pub facts: Vec<Message>,
    /// By problem and case: the start of an input that someone failed, and its drawing as SVG.
    pub inputs: HashMap<(String, String), (String, Option<String>)>,
}

impl Report {
    pub fn new(records: Vec<Record>) -> Self {
        let mut report = Self { records, class: ClassFacts::default() };
        report.class.title = report.problems().join(", ");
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

    /// The weakest level that any submission ran at.
    pub fn sandbox(&self) -> Containment {
        self.records.iter().filter_map(|record| record.sandbox).min().unwrap_or(Containment::NONE)
    }

    pub fn interrupted(&self) -> bool {
        self.records.iter().any(|record| record.interrupted)
    }
}
