//! `[[group]]`: which cases earn which points.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use serde::Deserialize;

use super::CasePattern;
use super::bounds::MAX_GROUPS;
use super::error::Warnings;
use super::pattern::CaseIndex;
use crate::model::{Case, Group, GroupTerms, Invocation, Message, Scoring, some_of};

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct GroupTable {
    name: String,
    /// A glob like `secret/small-*`, or a list of them.
    cases: Globs,
    points: f64,
    #[serde(default)]
    scoring: Scoring,
    /// Groups that must be passed in full for this one to score.
    #[serde(default)]
    requires: Vec<String>,
    /// Its points go only to a run with no memory error and no leak.
    #[serde(default)]
    sanitize: bool,
    /// A program that must accept each of its inputs, with its arguments.
    validator: Option<String>,
    /// A condition on the fields of input.spec that each of its inputs must meet, like "n <= 100".
    #[serde(rename = "where")]
    condition: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "a glob like \"secret/small-*\", or a list of them")]
enum Globs {
    One(String),
    Several(Vec<String>),
}

pub fn resolve(
    tables: &[GroupTable],
    cases: &[Case],
    warnings: &mut Warnings,
) -> Result<Vec<Group>, Message> {
    if tables.len() > MAX_GROUPS {
        return Err(message!("too-many-groups", groups = MAX_GROUPS));
    }
    if tables.is_empty() {
        return Ok(Vec::new());
    }
    let (mut groups, mut named) = (Vec::<Group>::new(), HashSet::new());
    let index = CaseIndex::new(cases.iter().map(|case| case.name.as_str()));
    for GroupTable { name, cases: globs, points, scoring, requires, .. } in tables {
        let globs = match globs {
            Globs::One(glob) => std::slice::from_ref(glob),
            Globs::Several(globs) => globs,
        };
        let patterns =
            globs.iter().map(|glob| CasePattern::new(glob)).collect::<Result<Vec<_>, _>>()?;
        let matched = Vec::from_iter(patterns.iter().map(|pattern| index.matching(pattern)));
        let idle = matched.iter().position(Vec::is_empty).map(|at| &patterns[at]);
        if idle.is_some() || patterns.is_empty() {
            return Err(message!(
                "group-matches-nothing",
                name,
                pattern = idle.map(CasePattern::to_string).unwrap_or_default()
            ));
        }
        if !(0.0..=1e6).contains(points) {
            return Err(message!("group-bad-points", name));
        }
        if !named.insert(name) {
            return Err(message!("group-named-twice", name));
        }
        let members = BTreeSet::from_iter(matched.into_iter().flatten());
        let cases = members.into_iter().map(|at| cases[at].name.clone()).collect();
        groups.push(Group {
            name: name.clone(),
            micropoints: (points * 1e6).round() as u64,
            scoring: *scoring,
            requires: requires.clone(),
            cases,
        });
    }
    let mut settled = HashSet::new();
    let mut waiting = Vec::from_iter(&groups);
    let mut before = usize::MAX;
    while waiting.len() < std::mem::replace(&mut before, waiting.len()) {
        waiting.retain(|group| {
            !(group.requires.iter().all(|name| settled.contains(name))
                && settled.insert(&group.name))
        });
    }
    if let Some(group) = waiting.first() {
        let needed = group.requires.join(", ");
        return Err(message!("group-bad-requirement", needed, name = group.name));
    }
    let grouped: HashSet<_> = groups.iter().flat_map(|group| &group.cases).collect();
    let idle: Vec<_> = cases
        .iter()
        .filter(|case| !case.sample && !grouped.contains(&case.name))
        .map(|case| case.name.clone())
        .collect();
    if !groups.is_empty() && !idle.is_empty() {
        warnings.push(message!("cases-in-no-group", cases = some_of(&idle)));
    }
    Ok(groups)
}

/// The names of those with `sanitize`.
pub fn sanitized(tables: &[GroupTable]) -> Vec<String> {
    tables.iter().filter(|table| table.sanitize).map(|table| table.name.clone()).collect()
}

/// `groups` are those of `tables`, and `folder` is the problem's.
pub fn terms(
    tables: &[GroupTable],
    groups: &[Group],
    folder: &Path,
) -> Result<Vec<GroupTerms>, Message> {
    let terms = |(table, group): (&GroupTable, &Group)| {
        let validator = table.validator.as_ref().map(|line| Invocation::parse(line, folder));
        Ok(GroupTerms {
            group: group.name.clone(),
            cases: group.cases.iter().cloned().collect(),
            validator: validator
                .transpose()
                .map_err(|fault| message!("in-group", group = group.name, fault))?,
            condition: table.condition.clone(),
        })
    };
    tables
        .iter()
        .zip(groups)
        .filter(|it| it.0.validator.is_some() || it.0.condition.is_some())
        .map(terms)
        .collect()
}
