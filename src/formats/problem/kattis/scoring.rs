//! How a package's groups give a verdict and a score: by the legacy default grader, or by the
//! rules of 2025-09.

use std::sync::Arc;

use super::Error;
use super::data::{Folder, Member};
use super::package::Package;
use crate::formats::problem::yaml_file::YamlFile;
use crate::model::rubric::{Combine, Node, Part, Pick};
use crate::model::{Case, Problem, Rubric, Scores};

const LEGACY_KEYS: [&str; 6] =
    ["on_reject", "grader_flags", "accept_score", "reject_score", "range", "grading"];

pub fn add(package: &Package, top: &Folder, problem: &mut Problem) -> Result<(), Error> {
    let (scores, cases) = (package.is("scoring"), &mut problem.cases);
    let has_legacy_keys = LEGACY_KEYS.iter().any(|key| top.sets(key));
    if has_legacy_keys
        && ["max_score", "score_aggregation", "require_pass"].iter().any(|key| top.sets(key))
    {
        let key = LEGACY_KEYS.iter().find(|key| top.sets(key)).unwrap_or(&"");
        return Err(Error::new(&package.folder.join("data"), message!("mixed-versions", key)));
    }
    let rubric = if has_legacy_keys || package.is_legacy && scores {
        // A draft of 2025-09 has no `custom score`, and its validators give one if they like.
        let by_validator = package.is("score")
            || !package.is_legacy && scores && problem.rules.checking.is_custom();
        let kind = if by_validator {
            Scores::Kattis { most: None, needed: package.is("score") }
        } else {
            Scores::Refused
        };
        set_scores(cases, top.cases(), kind);
        let mut node = legacy(package, top, cases, by_validator)?;
        let bounds =
            std::iter::once(top).chain(top.folders().filter(|folder| folder.name == "secret"));
        node.most = bounds.into_iter().find_map(upper_bound).filter(|_| by_validator);
        Some(Rubric {
            unbounded: by_validator && node.most.is_none(),
            top: node,
            decides: true,
            scores,
        })
    } else if scores {
        Some(current(top, cases)?)
    } else {
        set_scores(
            cases,
            top.cases(),
            if package.is("score") { Scores::Ignored } else { Scores::Refused },
        );
        None
    };
    problem.rules.rubric = rubric.map(Arc::new);
    Ok(())
}

fn set_scores(cases: &mut [Case], indices: Vec<usize>, scores: Scores) {
    indices.into_iter().for_each(|index| Arc::make_mut(&mut cases[index].rules).scores = scores);
}

fn upper_bound(folder: &Folder) -> Option<f64> {
    let range = folder.own.as_ref()?.words("range");
    range.get(1)?.parse().ok().filter(|most| (0.0..=1e15).contains(most))
}

fn legacy(
    package: &Package,
    folder: &Folder,
    cases: &[Case],
    by_validator: bool,
) -> Result<Node, Error> {
    // Settings that were once in problem.yaml still win there.
    let mut settings = folder.settings.clone();
    let former = package.settings.get("grading").and_then(|grading| grading.as_object());
    settings
        .map
        .extend(former.into_iter().flatten().map(|(key, value)| (key.clone(), value.clone())));
    if settings.text("grading").is_some_and(|grading| grading == "custom") {
        return Err(Error::unsupported(&settings.path, message!("feature-custom-grader")));
    }
    let (accepted, rejected) = (
        settings.number("accept_score")?.unwrap_or(1.0),
        settings.number("reject_score")?.unwrap_or(0.0),
    );
    let mut node = Node {
        name: folder.name.clone(),
        stops: match settings.text("on_reject").as_deref() {
            None | Some("break" | "first_error") => true,
            Some("continue" | "grade") => false,
            Some(other) => {
                return Err(settings.fault("on_reject", message!("bad-on-reject", other)));
            }
        },
        pick: Pick::Worst,
        most: by_validator.then(|| upper_bound(folder).unwrap_or(0.0)),
        ..Node::default()
    };
    let flags = settings.words("grader_flags");
    for flag in &flags {
        match flag.as_str() {
            "worst_error" | "no_errors" => node.pick = Pick::Worst,
            "first_error" => node.pick = Pick::First,
            "always_accept" => node.pick = Pick::Nothing,
            "sum" => node.combine = Combine::Sum,
            "avg" => node.combine = Combine::Mean,
            "min" => node.combine = Combine::Least,
            "max" => node.combine = Combine::Most,
            "accept_if_any_accepted" => node.lenient = true,
            "ignore_sample" => {}
            other => package.warn(&settings.path, message!("unknown-grader-flag", other)),
        }
    }
    for entry in &folder.entries {
        node.parts.push(match entry {
            Member::Case(index) => Part::Case(cases[*index].name.clone(), accepted, rejected),
            Member::Folder(inner) => {
                let aside =
                    inner.name == "sample" && flags.iter().any(|flag| flag == "ignore_sample");
                Part::Node(Node { aside, ..legacy(package, inner, cases, by_validator)? })
            }
        });
    }
    within(node, upper_bound(folder).filter(|_| !by_validator && package.is("scoring")), folder)
}

fn within(node: Node, most: Option<f64>, folder: &Folder) -> Result<Node, Error> {
    match most.filter(|most| node.reachable() > most * (1.0 + 1e-9)) {
        Some(most) => Err(Error::new(
            &folder.settings.path,
            message!("range-too-small", most, group = node.name, given = node.reachable()),
        )),
        None => Ok(node),
    }
}

fn current(top: &Folder, cases: &mut [Case]) -> Result<Rubric, Error> {
    let mut rubric =
        Rubric { top: Node::default(), decides: false, scores: true, unbounded: false };
    for folder in top.folders() {
        let node = if folder.name == "sample" {
            set_scores(cases, folder.cases(), Scores::Ignored);
            let parts = folder
                .cases()
                .into_iter()
                .map(|index| Part::Case(cases[index].name.clone(), 0.0, 0.0));
            Node {
                name: folder.name.clone(),
                parts: parts.collect(),
                aside: true,
                ..Node::default()
            }
        } else {
            rubric.unbounded = folder
                .own
                .as_ref()
                .and_then(|own| own.text("max_score"))
                .is_some_and(|most| most == "unbounded");
            group(folder, cases, rubric.unbounded)?
        };
        rubric.top.parts.push(Part::Node(node));
    }
    if top.folders().all(|folder| folder.name != "sample") {
        rubric.top.parts.iter_mut().for_each(without_samples);
    }
    let nodes = rubric.top.nodes();
    for (node, needed) in
        nodes.iter().flat_map(|node| node.requires.iter().map(move |needed| (node, needed)))
    {
        if needed >= &node.name || !nodes.iter().any(|other| other.name == *needed) {
            let fault = message!("bad-require-pass", needed, group = node.name);
            let path = top.folders().last().map(|folder| folder.settings.path.clone());
            return Err(Error::new(&path.unwrap_or_default(), fault));
        }
    }
    Ok(rubric)
}

/// `secret`, or a group in it.
fn group(folder: &Folder, cases: &mut [Case], unbounded: bool) -> Result<Node, Error> {
    let (none, is_secret) = (YamlFile::default(), folder.name == "secret");
    let own = folder.own.as_ref().unwrap_or(&none);
    let stated = match own.text("max_score").as_deref() {
        Some("unbounded") => None,
        _ => own.number("max_score")?.or(own.number("scoring.score")?),
    };
    let most = stated.or((is_secret && !unbounded).then_some(100.0));
    if most.is_none() && !unbounded {
        return Err(own.fault("max_score", message!("group-unbounded")));
    }
    let default = if is_secret { "sum" } else { "pass-fail" };
    let aggregation =
        own.text("score_aggregation").or(own.text("scoring.aggregation")).unwrap_or(default.into());
    let (combine, whole) = match aggregation.as_str() {
        "pass-fail" => (Combine::Least, true),
        "min" => (Combine::Least, false),
        "sum" => (Combine::Sum, false),
        other => {
            return Err(own.fault("score_aggregation", message!("bad-aggregation", other)));
        }
    };
    let mut node = Node {
        name: folder.name.clone(),
        combine,
        whole,
        most,
        requires: own.words("require_pass"),
        ..Node::default()
    };
    if is_secret && !whole && folder.folders().any(|inner| inner.own.is_some()) {
        if folder
            .entries
            .iter()
            .any(|entry| !matches!(entry, Member::Folder(inner) if inner.own.is_some()))
        {
            return Err(Error::new(&folder.settings.path, message!("groups-beside-cases")));
        }
        node.parts = folder
            .folders()
            .map(|inner| group(inner, cases, unbounded).map(Part::Node))
            .collect::<Result<_, _>>()?;
        // A draft of the format had no default for the whole.
        let most = if folder.sets("scoring.score") { stated } else { most };
        return within(Node { most, ..node }, most, folder);
    }
    let indices = folder.cases();
    node.parts = indices
        .iter()
        .map(|&index| Part::Case(cases[index].name.clone(), most.unwrap_or(0.0), 0.0))
        .collect();
    if combine == Combine::Sum {
        node.combine = Combine::Split;
    }
    let each =
        most.map(|most| if combine == Combine::Sum { most / indices.len() as f64 } else { most });
    set_scores(
        cases,
        indices,
        if whole { Scores::Refused } else { Scores::Kattis { most: each, needed: most.is_none() } },
    );
    Ok(node)
}

/// With no sample cases, every submission has passed them all.
fn without_samples(part: &mut Part) {
    if let Part::Node(node) = part {
        node.requires.retain(|needed| needed != "sample");
        node.parts.iter_mut().for_each(without_samples);
    }
}
