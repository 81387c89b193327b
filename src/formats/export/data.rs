//! A package's `data/`: the cases, in folders that score as the problem's groups do.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::io::{self, Write};

use serde_json::json;

use super::package::{Package, plain_name};
use super::programs::OUTPUT_VALIDATOR;
use crate::model::rubric::{Combine, Node, Part};
use crate::model::{Case, Data, Rules, Scores, Scoring};
use crate::system::Digest;

/// A folder under `data/secret`.
pub struct Subtask<'a> {
    /// That of the group that it comes from.
    name: &'a str,
    points: f64,
    scoring: Scoring,
    /// A case that is partly right earns it nothing.
    is_whole: bool,
    cases: Vec<&'a Case>,
    /// The format cannot say that one group needs another, so it gets a copy of the other's cases.
    required: Vec<&'a Case>,
}

impl Subtask<'_> {
    /// As a judge runs them.
    pub fn in_order(&self) -> impl Iterator<Item = &Case> {
        self.required.iter().chain(&self.cases).copied()
    }

    /// Whether a judge accepts a solution here, if only for some of the points.
    pub fn accepts(&self, passes: impl Fn(&&Case) -> bool) -> bool {
        self.required.iter().all(&passes)
            && if self.scoring == Scoring::All {
                self.cases.iter().all(passes)
            } else {
                self.cases.iter().any(passes)
            }
    }
}

/// A group, or neighbouring cases of one that are worth the same.
struct Share<'a> {
    name: &'a str,
    points: f64,
    scoring: Scoring,
    is_whole: bool,
    requires: &'a [String],
    cases: Vec<&'a str>,
}

fn shares(rules: &Rules) -> Vec<Share<'_>> {
    let mut shares = Vec::from_iter(rules.groups.iter().map(|it| Share {
        name: &it.name,
        points: it.micropoints as f64 / 1e6,
        scoring: it.scoring,
        is_whole: false,
        requires: &it.requires,
        cases: it.cases.iter().map(String::as_str).collect(),
    }));
    for node in rules.rubric.iter().flat_map(|rubric| rubric.top.nodes()) {
        let Node { name, requires, parts, .. } = node;
        if node.whole || node.combine == Combine::Least {
            shares.push(Share {
                name,
                points: node.reachable(),
                scoring: Scoring::All,
                is_whole: node.whole,
                requires,
                cases: node.cases().collect(),
            });
            continue;
        }
        let worth = parts.iter().filter_map(|part| {
            if let Part::Case(case, points, _) = part { Some((&**case, *points)) } else { None }
        });
        for alike in Vec::from_iter(worth).chunk_by(|a, b| a.1 == b.1) {
            let points =
                alike[0].1 * if node.combine == Combine::Sum { alike.len() as f64 } else { 1.0 };
            shares.push(Share {
                name,
                points,
                scoring: Scoring::Each,
                is_whole: false,
                requires,
                cases: alike.iter().map(|it| it.0).collect(),
            });
        }
    }
    shares
}

/// There are none if the problem has no groups.
pub fn subtasks<'a>(rules: &'a Rules, cases: &'a [Case]) -> Vec<Subtask<'a>> {
    let mut shares = shares(rules);
    let grouped = HashSet::<&str>::from_iter(shares.iter().flat_map(|it| it.cases.iter().copied()));
    let idle =
        cases.iter().filter(|it| !it.sample && !grouped.contains(&*it.name)).map(|it| &*it.name);
    if !shares.is_empty() {
        shares.push(Share {
            name: "",
            points: 0.0,
            scoring: Scoring::All,
            is_whole: true,
            requires: &[],
            cases: idle.collect(),
        });
    }
    let places = HashMap::<&str, usize>::from_iter(
        cases.iter().zip(0..).map(|(case, at)| (&*case.name, at)),
    );
    let in_order = |names: &mut dyn Iterator<Item = &&str>| {
        let places = BTreeSet::from_iter(names.filter_map(|name| places.get(name)));
        Vec::from_iter(places.into_iter().map(|&at| &cases[at]))
    };
    let subtasks = shares.iter().map(
        |&Share { name, points, scoring, is_whole, requires, cases: ref own }| {
            let (mut needed, mut open) = (HashSet::new(), Vec::from_iter(requires));
            while let Some(next) = open.pop() {
                if needed.insert(next.as_str()) {
                    open.extend(
                        shares.iter().filter(|it| it.name == next).flat_map(|it| it.requires),
                    );
                }
            }
            let required = in_order(
                &mut shares.iter().filter(|it| needed.contains(it.name)).flat_map(|it| &it.cases),
            );
            Subtask { name, points, scoring, is_whole, cases: in_order(&mut own.iter()), required }
        },
    );
    subtasks.filter(|it| !it.cases.is_empty()).collect()
}

/// What the input validator is told of a case in the group of this name.
pub fn group_flag(rules: &Rules, name: &str) -> Option<String> {
    rules.groups.iter().position(|group| group.name == name).map(|at| format!("group={}", at + 1))
}

pub struct Writer<'a> {
    pub package: &'a mut Package,
    pub rules: &'a Rules,
    /// For Kattis's own validator, if that is used.
    pub comparison_flags: Option<String>,
    pub read: &'a dyn Fn(&Data) -> io::Result<Vec<u8>>,
}

impl Writer<'_> {
    pub fn write(&mut self, cases: &[Case], subtasks: &[Subtask]) -> io::Result<()> {
        let (samples, secret): (Vec<_>, Vec<_>) = cases.iter().partition(|case| case.sample);
        let flags = self
            .comparison_flags
            .iter()
            .map(|flags| format!("output_validator_flags: {}\n", json!(flags)));
        let flags = String::from_iter(flags);
        self.cases("sample", &samples)?;
        self.points(cases)?;
        if subtasks.is_empty() {
            if !flags.is_empty() {
                self.package.add("data/testdata.yaml", flags)?;
            }
            // A package must have secret cases.
            return self.cases("secret", if secret.is_empty() { &samples } else { &secret });
        }
        let total = (subtasks.iter().map(|it| it.points).sum::<f64>() * 1e6).round() / 1e6;
        let adding =
            |how: &str| format!("on_reject: continue\ngrader_flags: {how}\nrange: 0 {total}\n");
        self.package.add("data/testdata.yaml", adding("ignore_sample") + &flags)?;
        self.package
            .add("data/secret/testdata.yaml", adding("first_error accept_if_any_accepted"))?;
        if !samples.is_empty() {
            self.scoring("sample", 0.0, Scoring::All, "")?;
        }
        for (name, subtask) in numbered(subtasks.iter().map(|it| it.name)).zip(subtasks) {
            let (mut folder, first) = (format!("secret/{name}"), subtask.cases[0]);
            if !subtask.required.is_empty() {
                self.scoring(&folder, subtask.points, Scoring::All, "")?;
                let copies = format!("{folder}/1-required");
                self.scoring(&copies, subtask.points, Scoring::All, "")?;
                self.cases(&copies, &subtask.required)?;
                folder += "/2-own";
            }
            let for_input = first.rules.validator_arguments.iter().flat_map(|it| it.1.clone());
            let for_input =
                Vec::from_iter(group_flag(self.rules, subtask.name).into_iter().chain(for_input));
            let mut more = format!("input_validator_flags: {}\n", json!(for_input.join(" ")));
            if self.rules.checking.is_custom() && !subtask.is_whole {
                more += &format!("output_validator_flags: worth={}\n", subtask.points);
            }
            self.scoring(&folder, subtask.points, subtask.scoring, &more)?;
            self.cases(&folder, &subtask.cases)?;
        }
        Ok(())
    }

    /// Polygon lets a checker give each case points of its own. `adapter.py` finds them by the input.
    fn points(&mut self, cases: &[Case]) -> io::Result<()> {
        let mut by_input = BTreeMap::new();
        for case in cases.iter().filter(|_| self.rules.checking.is_custom()) {
            if let Scores::Polygon { worth } = case.rules.scores {
                let mut digest = Digest::default();
                digest.write_all(&(self.read)(&case.input)?)?;
                by_input.insert(digest.hex(), worth);
            }
        }
        match by_input.is_empty() {
            true => Ok(()),
            false => self
                .package
                .add(&format!("{OUTPUT_VALIDATOR}/points.json"), json!(by_input).to_string()),
        }
    }

    fn scoring(
        &mut self,
        folder: &str,
        points: f64,
        scoring: Scoring,
        more: &str,
    ) -> io::Result<()> {
        let (on_reject, flags) = match scoring {
            Scoring::All => ("break", "first_error min"),
            Scoring::Each => ("continue", "first_error avg accept_if_any_accepted"),
        };
        let text = format!(
            "on_reject: {on_reject}\ngrader_flags: {flags}\naccept_score: {points}\nrange: 0 {points}\n{more}"
        );
        self.package.add(&format!("data/{folder}/testdata.yaml"), text)
    }

    fn cases(&mut self, folder: &str, cases: &[&Case]) -> io::Result<()> {
        let names = cases.iter().map(|case| {
            ["sample/", "secret/"]
                .iter()
                .find_map(|it| case.name.strip_prefix(it))
                .unwrap_or(&case.name)
        });
        for (name, case) in numbered(names).zip(cases) {
            for (extension, data) in
                [("in", &case.input), ("ans", case.answer.as_ref().unwrap_or(&Data::EMPTY))]
            {
                self.package
                    .add(&format!("data/{folder}/{name}.{extension}"), (self.read)(data)?)?;
            }
        }
        Ok(())
    }
}

/// A judge takes names in the order of their bytes, and the first failure gives the verdict.
fn numbered<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> impl Iterator<Item = String> {
    let digits = names.len().to_string().len();
    names.zip(1..).map(move |(name, number)| match name {
        _ if name.bytes().all(|it| it.is_ascii_digit()) => format!("{number:0digits$}"),
        _ => format!("{number:0digits$}-{}", plain_name(name)),
    })
}
