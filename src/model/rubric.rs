//! A package's own way from its cases' results to a verdict and a score: a tree of groups.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{CaseRecord, Verdict};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rubric {
    pub top: Node,
    /// It gives the verdict, and a submission that it rejects has no points. Otherwise the first
    /// failed case gives the verdict.
    pub decides: bool,
    /// It gives the score. Otherwise the cases share 100 points.
    pub scores: bool,
    /// There is no best possible score.
    pub unbounded: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Node {
    pub name: String,
    pub parts: Vec<Part>,
    pub combine: Combine,
    /// Its best score, where that is stated. Otherwise it is what passing every case gives.
    pub most: Option<f64>,
    /// It scores only if these nodes, and all that they require, are passed in full.
    pub requires: Vec<String>,
    /// It scores only if it is itself passed in full.
    pub whole: bool,
    /// Its parent takes no notice of it.
    pub aside: bool,
    /// The parts after the first that fails do not count.
    pub stops: bool,
    pub pick: Pick,
    /// It passes if any part does.
    pub lenient: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    /// With its score if it passes, and if it fails.
    Case(String, f64, f64),
    Node(Node),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Combine {
    #[default]
    Sum,
    Mean,
    /// Like the mean, but points from a checker are the case's own and are not divided.
    Split,
    Least,
    Most,
}

/// Which failure gives a node its verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pick {
    #[default]
    First,
    Worst,
    Nothing,
}

/// A submission's results, by the name of the case.
pub type ByName<'a> = HashMap<&'a str, &'a CaseRecord>;

pub fn by_name(cases: &[CaseRecord]) -> ByName<'_> {
    cases.iter().map(|case| (case.name.as_str(), case)).collect()
}

impl Node {
    /// The parts that count towards its result.
    pub fn counted(&self, results: &ByName) -> Vec<&Part> {
        let mut parts = Vec::new();
        for part in self.parts.iter().filter(|part| !matches!(part, Part::Node(node) if node.aside))
        {
            parts.push(part);
            if self.stops && part.failure(results).is_some() {
                break;
            }
        }
        parts
    }

    /// The case that gives it its verdict. `None` if it passes.
    pub fn failure<'a>(&self, results: &ByName<'a>) -> Option<&'a CaseRecord> {
        use Verdict::*;
        const WORST_FIRST: [Verdict; 5] =
            [RuntimeError, MemoryLimit, TimeLimit, OutputLimit, WrongAnswer];
        let ran = self.counted(results).into_iter().filter(|part| part.ran(results));
        let failures: Vec<_> = ran.map(|part| part.failure(results)).collect();
        if self.lenient && failures.iter().any(Option::is_none) {
            return None;
        }
        let mut failures = failures.into_iter().flatten();
        match self.pick {
            Pick::First => failures.next(),
            Pick::Worst => failures
                .min_by_key(|case| WORST_FIRST.iter().position(|&kind| kind == case.verdict)),
            Pick::Nothing => None,
        }
    }

    /// Itself and all below it, parents first.
    pub fn nodes(&self) -> Vec<&Self> {
        let below = self.parts.iter().flat_map(|part| match part {
            Part::Node(node) => node.nodes(),
            Part::Case(..) => Vec::new(),
        });
        std::iter::once(self).chain(below).collect()
    }

    /// Its own cases, without those of the nodes below it.
    pub fn cases(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().filter_map(|part| match part {
            Part::Case(name, ..) => Some(name.as_str()),
            Part::Node(_) => None,
        })
    }

    /// What passing every case gives, where no checker gives points.
    pub fn reachable(&self) -> f64 {
        let values = self.parts.iter().filter_map(|part| match part {
            Part::Case(_, accepted, _) => Some(*accepted),
            Part::Node(node) => (!node.aside).then(|| node.reachable()),
        });
        let values: Vec<_> = values.collect();
        let sum: f64 = values.iter().sum();
        match self.combine {
            Combine::Sum => sum,
            Combine::Mean | Combine::Split => sum / values.len().max(1) as f64,
            Combine::Least => values.into_iter().reduce(f64::min).unwrap_or(0.0),
            Combine::Most => values.into_iter().fold(0.0, f64::max),
        }
    }

    /// Whether one failed case makes the later ones needless.
    pub fn is_settled_by_a_failure(&self) -> bool {
        self.stops || !self.lenient && (self.whole || self.combine == Combine::Least)
    }
}

impl Part {
    fn failure<'a>(&self, results: &ByName<'a>) -> Option<&'a CaseRecord> {
        match self {
            Self::Case(name, ..) => {
                results.get(name.as_str()).copied().filter(|case| case.verdict.is_failure())
            }
            Self::Node(node) => node.failure(results),
        }
    }

    fn ran(&self, results: &ByName) -> bool {
        match self {
            Self::Case(name, ..) => {
                results.get(name.as_str()).is_some_and(|case| case.verdict != Verdict::Skipped)
            }
            Self::Node(node) => node.parts.iter().any(|part| part.ran(results)),
        }
    }
}
