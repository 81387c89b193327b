use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::Invocation;

/// Cases that are scored together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    /// Its points times a million, which keeps a decimal exact.
    pub micropoints: u64,
    pub scoring: Scoring,
    /// Groups that must be passed in full for this one to score. They form no cycle.
    pub requires: Vec<String>,
    /// The names of its cases.
    pub cases: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Scoring {
    /// The points go only to a submission that passes every case.
    #[default]
    All,
    /// The cases share the points evenly.
    Each,
}

/// What a group asks of its inputs, besides what the problem asks of all.
#[derive(Clone, Debug)]
pub struct GroupTerms {
    pub group: String,
    pub cases: HashSet<String>,
    pub validator: Option<Invocation>,
    /// Over the fields of the problem's description.
    pub condition: Option<String>,
}
