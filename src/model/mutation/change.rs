//! One planted mistake.

use std::ops::Range;

use serde::Serialize;

use super::code::lines_around;
use crate::model::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Comparison,
    Operator,
    OffByOne,
    NarrowerType,
    SmallerArray,
    MinForMax,
    StartingValue,
    DroppedStatement,
    DroppedCondition,
}

#[derive(Clone)]
pub struct Mutation {
    pub kind: Kind,
    pub part: Range<usize>,
    pub new: String,
}

/// A mutation as a person reads it.
#[derive(Clone, Serialize)]
pub struct Change {
    pub kind: Kind,
    pub line: usize,
    pub before: String,
    pub after: String,
}

impl Mutation {
    /// Every line keeps its number, except in Python, where a line break would end the statement.
    pub fn applied(&self, source: &Source) -> Source {
        let mut source = source.clone();
        match source.extension() {
            "py" => source.text.replace_range(self.part.clone(), &self.new),
            _ => source.edit(vec![(self.part.clone(), self.new.clone())]),
        }
        source
    }

    pub fn change(&self, text: &str) -> Change {
        let lines = lines_around(text, self.part.clone());
        let after =
            [&text[lines.start..self.part.start], &self.new, &text[self.part.end..lines.end]]
                .concat();
        let on_one_line = |text: &str| Vec::from_iter(text.lines().map(str::trim)).join(" ");
        let line = 1 + text[..lines.start].matches('\n').count();
        Change {
            kind: self.kind,
            line,
            before: on_one_line(&text[lines]),
            after: on_one_line(&after),
        }
    }
}
