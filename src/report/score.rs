//! Points. They are summed exactly and rounded once, so every format shows the same figure.

use std::fmt;

use crate::model::{Record, Verdict};

/// A score rounded to hundredths of a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Points(u64);

pub struct Score {
    /// `None` if the submission could not be judged: that is never a zero.
    pub total: Option<Points>,
    pub max: Points,
    /// One per case.
    pub cases: Vec<Points>,
}

const FULL: Points = Points(100 * 100);

/// The cases share 100 points evenly. Samples earn none, unless there are no other cases.
pub fn score(record: &Record) -> Score {
    let only_samples = record.cases.iter().all(|case| case.sample);
    let counted = record.cases.iter().filter(|case| only_samples || !case.sample).count() as u64;
    let share = |cases: u64| Points((2 * FULL.0 * cases + counted) / (2 * counted).max(1));
    let earned: Vec<u64> = (record.cases.iter())
        .map(|case| ((only_samples || !case.sample) && case.verdict == Verdict::Accepted).into())
        .collect();
    Score {
        total: (record.verdict() != Verdict::JudgeError).then(|| share(earned.iter().sum())),
        max: FULL,
        cases: earned.into_iter().map(share).collect(),
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 as f64 / 100.0).fmt(f)
    }
}

impl serde::Serialize for Points {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % 100 {
            0 => serializer.serialize_u64(self.0 / 100),
            _ => serializer.serialize_f64(self.0 as f64 / 100.0),
        }
    }
}
