//! The TOML file that `--policy` names.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use super::exceptions::Course;
use super::values::{Grace, When, scalar};
use crate::formats::problem::{text_file, toml_file};
use crate::model::score::policy::{Amount, Exception, LateRules};
use crate::model::setting::{Parsed, Setting};
use crate::model::{Error, Message, Points, Policy};
use crate::system::names;

const HOMES: &[(&str, &str)] = &[
    ("due", ""),
    ("missing", ""),
    ("per_day", "late"),
    ("flat", "late"),
    ("grace", "late"),
    ("most", "late"),
];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    due: Option<When>,
    missing: Option<Parsed<Amount>>,
    late: LateTable,
    weights: BTreeMap<String, Parsed<Points>>,
    student: BTreeMap<String, StudentTable>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
struct LateTable {
    per_day: Option<Parsed<Amount>>,
    flat: Option<Parsed<Amount>>,
    grace: Option<Parsed<Grace>>,
    most: Option<Parsed<Amount>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
struct StudentTable {
    due: Option<When>,
    submitted: Option<When>,
    late: Option<bool>,
    /// A table by problem, or one number.
    score: Option<toml::Value>,
    reason: Option<String>,
}

pub fn read(path: &Path) -> Result<String, Error> {
    Ok(text_file::text(path)?)
}

pub fn parse(path: &Path, text: &str, course: &Course) -> Result<Policy, Error> {
    let file: File = toml_file::parse(path, text, HOMES)?;
    Ok(file.policy(course).map_err(|fault| fault.at(names::readable(path)))?)
}

impl File {
    fn policy(self, course: &Course) -> Result<Policy, Message> {
        let (LateTable { per_day, flat, grace, most }, amount) =
            (self.late, |it: Option<Parsed<Amount>>| it.map(|it| it.0));
        let mut policy = Policy {
            due: self.due.map(|it| it.0),
            missing: amount(self.missing),
            late: LateRules {
                per_day: amount(per_day),
                flat: amount(flat),
                most: amount(most),
                grace: grace.map_or(0, |it| it.0.0),
            },
            ..Policy::default()
        };
        for (name, Parsed(weight)) in self.weights {
            policy.weights.insert(course.problem(&name)?.0.to_owned(), weight);
        }
        let max = course.worth(&policy);
        if let Some(missing) =
            policy.missing.as_ref().map(|it| it.on(&max, &max)).filter(|it| it.0 > max.0)
        {
            return Err(message!(
                "missing-over-total",
                missing = missing.rounded(),
                max = max.rounded()
            ));
        }
        for (id, StudentTable { due, submitted, late, score, reason }) in self.student {
            let scores = match score {
                Some(toml::Value::Table(scores)) => Vec::from_iter(scores),
                only => Vec::from_iter(only.map(|score| (String::new(), score))),
            };
            let points = |(name, value)| Ok((name, Points::parse(&scalar(&value))?));
            let scores = scores.into_iter().map(points).collect::<Result<_, Message>>();
            let own = Exception {
                due: due.map(|it| it.0),
                submitted: submitted.map(|it| it.0),
                late,
                scores: scores.map_err(|fault| fault.at(format!("student.{id}")))?,
                reasons: Vec::from_iter(reason),
            };
            course.except(&mut policy, &id, own)?;
        }
        Ok(policy)
    }
}
