//! Points. They are summed exactly and rounded once, so every format shows the same figure.

use std::collections::HashMap;
use std::fmt;

use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

use crate::model::{Group, Record, Scoring, Standing, Verdict};

/// An exact score. It shows rounded to hundredths, half up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Points(BigRational);

pub struct Score {
    /// `None` if there was nothing to judge or it could not be judged: that is never a zero.
    pub total: Option<Points>,
    pub max: Points,
    /// Each named group's name, points earned and points possible.
    pub groups: Vec<(String, Points, Points)>,
    /// One per case, in millionths of a point. They are rounded, and are for showing only.
    shares: Vec<u64>,
}

const MILLION: u64 = 1_000_000;

pub fn score(record: &Record) -> Score {
    let only_samples = record.cases.iter().all(|case| case.sample);
    let even = || {
        let cases = record
            .cases
            .iter()
            .filter(|case| only_samples || !case.sample)
            .map(|case| case.name.clone());
        Group {
            name: String::new(),
            micropoints: 100 * MILLION,
            scoring: Scoring::Each,
            requires: Vec::new(),
            cases: cases.collect(),
        }
    };
    let default = record.groups.is_empty().then(even);
    let groups: Vec<_> = record.groups.iter().chain(&default).collect();
    let passed =
        record.cases.iter().enumerate().filter(|(_, case)| case.verdict == Verdict::Accepted);
    let passed: HashMap<_, _> = passed.map(|(index, case)| (&case.name, index)).collect();

    // A group is whole if it and all that it requires are passed in full.
    let mut whole: Vec<&String> = Vec::new();
    let is_open =
        |group: &Group, whole: &[&String]| group.requires.iter().all(|name| whole.contains(&name));
    let mut waiting: Vec<_> = groups
        .iter()
        .filter(|group| group.cases.iter().all(|case| passed.contains_key(case)))
        .collect();
    while let Some(index) = waiting.iter().position(|group| is_open(group, &whole)) {
        whole.push(&waiting.swap_remove(index).name);
    }

    let mut score = Score {
        total: None,
        max: Points::default(),
        groups: Vec::new(),
        shares: vec![0; record.cases.len()],
    };
    let mut total = Points::default();
    for group in groups {
        let scores = whole.contains(&&group.name)
            || (group.scoring == Scoring::Each && is_open(group, &whole));
        let earning: Vec<_> =
            group.cases.iter().filter_map(|case| passed.get(case)).filter(|_| scores).collect();
        let size = group.cases.len().max(1);
        earning.iter().for_each(|&&index| score.shares[index] += group.micropoints / size as u64);
        let possible = Points::of_millionths(group.micropoints);
        let earned = Points(&possible.0 * BigRational::new(earning.len().into(), size.into()));
        total.0 += &earned.0;
        score.max.0 += &possible.0;
        score.groups.extend(default.is_none().then(|| (group.name.clone(), earned, possible)));
    }
    score.total = (record.standing == Standing::Submitted
        && record.verdict() != Verdict::JudgeError)
        .then_some(total);
    score
}

impl Score {
    /// What each case earned.
    pub fn cases(&self) -> impl Iterator<Item = Rounded> {
        self.shares.iter().map(|share| Rounded((share + 5000) / 10_000))
    }
}

impl Points {
    pub fn of_millionths(count: u64) -> Self {
        Self(BigRational::new(count.into(), MILLION.into()))
    }

    pub fn sum<'a>(parts: impl IntoIterator<Item = &'a Self>) -> Self {
        Self(parts.into_iter().map(|part| &part.0).sum())
    }

    /// These points out of `max`, as points out of `other`.
    pub fn rescaled(&self, max: &Self, other: &Self) -> Self {
        if max.0.is_zero() { Self::default() } else { Self(&self.0 / &max.0 * &other.0) }
    }

    pub fn rounded(&self) -> Rounded {
        Rounded((&self.0 * BigRational::from_integer(100.into())).round().to_u64().unwrap_or(0))
    }
}

/// Hundredths of a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rounded(u64);

impl Rounded {
    pub fn value(self) -> f64 {
        self.0 as f64 / 100.0
    }
}

impl fmt::Display for Rounded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(f)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rounded().fmt(f)
    }
}

impl serde::Serialize for Rounded {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % 100 {
            0 => serializer.serialize_u64(self.0 / 100),
            _ => serializer.serialize_f64(self.value()),
        }
    }
}
