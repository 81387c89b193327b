//! Points. They are summed exactly and rounded once, so every format shows the same figure.

pub mod grades;
mod points;
pub mod policy;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};

use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};

use super::message::Message;
use super::rubric::{self, ByName, Combine, Node, Part};
use super::{Credit, Group, Record, Scoring, Standing, Verdict};
use points::MILLION;

pub use points::{Points, Rounded};

pub struct Score {
    /// `None` if there was nothing to judge or it could not be judged: that is never a zero.
    pub total: Option<Points>,
    pub max: Points,
    /// Each named group's name, points earned and points possible.
    pub groups: Vec<(String, Points, Points)>,
    /// Every node's name and points, also of those that hold other groups.
    nodes: Vec<(String, f64)>,
    /// One per case. They are rounded, and are for showing only.
    shares: Vec<f64>,
}

pub fn score(record: &Record) -> Score {
    let rubric = record.rubric.as_ref().filter(|rubric| rubric.scores);
    let of_groups;
    let top = match rubric {
        Some(rubric) => &rubric.top,
        None => {
            of_groups = tree(record);
            &of_groups
        }
    };
    let mut tally = Tally::new(top, record);
    let total = tally.earned(top);
    let is_rejected = rubric.is_some_and(|it| it.decides && top.failure(&tally.results).is_some());
    tally.shares.retain(|_| !is_rejected);
    let places: HashMap<_, _> =
        record.cases.iter().enumerate().map(|(index, case)| (case.name.as_str(), index)).collect();
    let mut shares = vec![0.0; record.cases.len()];
    for (name, share) in &tally.shares {
        places.get(name).into_iter().for_each(|&index| shares[index] += share);
    }
    let is_graded =
        record.standing == Standing::Submitted && record.verdict() != Verdict::JudgeError;
    // Rules that reward a failed case are not meant for a program that never ran.
    let total =
        if record.build.failure.is_some() || is_rejected { BigRational::zero() } else { total };
    Score {
        total: is_graded.then_some(Points(total)),
        max: Points(if rubric.is_some_and(|rubric| rubric.unbounded) {
            Zero::zero()
        } else {
            best(top)
        }),
        groups: tally.groups,
        nodes: tally.nodes,
        shares,
    }
}

/// Makes it a judge error if a checker's points add up to more than there are.
pub fn audited(mut record: Record) -> Record {
    let Some(last) =
        record.cases.iter().rposition(|case| matches!(case.credit, Some(Credit::Points(_))))
    else {
        return record;
    };
    let score = score(&record);
    let whole = score.total.as_ref().map(|total| (message!("the-problem"), total, &score.max));
    let mut sums = score
        .groups
        .iter()
        .map(|(name, earned, most)| (Message::text(name), earned, most))
        .chain(whole);
    if let Some((name, earned, most)) = sums.find(|(_, earned, most)| {
        !most.0.is_zero() && earned.approximate() > most.approximate() * (1.0 + 1e-9)
    }) {
        let case = &mut record.cases[last];
        let (earned, most) = (earned.rounded(), most.rounded());
        case.verdict = Verdict::JudgeError;
        case.message = Some(message!("points-over-maximum", name, earned, most));
    }
    record
}

/// A problem's groups as a rubric would have them.
fn tree(record: &Record) -> Node {
    let node = |name: &str, micropoints: u64, combine, requires: &[String], cases: Vec<&String>| {
        let points = micropoints as f64 / MILLION as f64;
        let parts = cases.into_iter().map(|case| Part::Case(case.clone(), points, 0.0)).collect();
        Node {
            name: name.to_owned(),
            parts,
            combine,
            most: Some(points),
            requires: requires.to_vec(),
            ..Node::default()
        }
    };
    if record.groups.is_empty() {
        let only_samples = record.cases.iter().all(|case| case.sample);
        let cases = record.cases.iter().filter(|case| only_samples || !case.sample);
        return node("", 100 * MILLION, Combine::Mean, &[], cases.map(|case| &case.name).collect());
    }
    let part = |Group { name, micropoints, scoring, requires, cases }: &Group| {
        let combine = if *scoring == Scoring::All { Combine::Least } else { Combine::Mean };
        Part::Node(node(name, *micropoints, combine, requires, cases.iter().collect()))
    };
    Node { parts: record.groups.iter().map(part).collect(), ..Node::default() }
}

struct Tally<'a> {
    results: ByName<'a>,

    /// The nodes that are passed in full, as is all that they require.
    whole: HashSet<&'a str>,
    groups: Vec<(String, Points, Points)>,
    nodes: Vec<(String, f64)>,
    /// What cases have earned, so far as their nodes have been worked out.
    shares: Vec<(&'a str, f64)>,
}

impl<'a> Tally<'a> {
    fn new(top: &'a Node, record: &'a Record) -> Self {
        let mut tally = Self {
            results: rubric::by_name(&record.cases),

            whole: HashSet::new(),
            groups: Vec::new(),
            nodes: Vec::new(),
            shares: Vec::new(),
        };
        let mut waiting: Vec<_> =
            top.nodes().into_iter().skip(1).filter(|node| tally.is_passed(node)).collect();
        let mut before = usize::MAX;
        while waiting.len() < std::mem::replace(&mut before, waiting.len()) {
            waiting.retain(|node| {
                tally.is_open(node).then(|| tally.whole.insert(&node.name)).is_none()
            });
        }
        tally
    }

    fn is_passed(&self, node: &Node) -> bool {
        let passed =
            |name| self.results.get(name).is_some_and(|case| case.verdict == Verdict::Accepted);
        node.nodes().into_iter().flat_map(Node::cases).all(passed)
    }

    fn is_open(&self, node: &Node) -> bool {
        node.requires.iter().all(|name| self.whole.contains(name.as_str()))
    }

    fn earned(&mut self, node: &'a Node) -> BigRational {
        let start = self.shares.len();
        let scores = self.is_open(node) && (!node.whole || self.is_passed(node));
        let (counted, listed) = (node.counted(&self.results), self.groups.len());
        let mut values: Vec<(BigRational, usize)> = Vec::new();
        // Most cases of a node earn the same, and exact arithmetic is slow.
        let mut known = HashMap::new();
        for &part in &counted {
            let (name, accepted, rejected) = match part {
                Part::Node(inner) => {
                    values.push((self.earned(inner), 1));
                    continue;
                }
                Part::Case(name, accepted, rejected) => (name.as_str(), *accepted, *rejected),
            };
            let (points, share) =
                match self.results.get(name).map(|case| (case.verdict, case.credit)) {
                    Some((_, Some(Credit::Points(points)))) if node.combine == Combine::Split => {
                        (points, counted.len() as f64)
                    }
                    Some((_, Some(Credit::Points(points)))) => (points, 1.0),
                    Some((_, Some(Credit::Share(share)))) => (accepted, share),
                    Some((Verdict::Accepted, _)) => (accepted, 1.0),
                    Some((Verdict::Skipped, _)) | None => (0.0, 1.0),
                    Some(_) => (rejected, 1.0),
                };
            self.shares.push((name, points * share));
            let place = *known.entry((points.to_bits(), share.to_bits())).or_insert_with(|| {
                values.push((exact(points) * exact(share), 0));
                values.len() - 1
            });
            values[place].1 += 1;
        }
        let earned = if scores { combine(node.combine, values) } else { BigRational::zero() };
        let sum: f64 = self.shares[start..].iter().map(|share| share.1).sum();
        let factor = if sum > 0.0 { earned.to_f64().unwrap_or(0.0) / sum } else { 0.0 };
        self.shares[start..].iter_mut().for_each(|share| share.1 *= factor);
        self.nodes.push((node.name.clone(), earned.to_f64().unwrap_or(0.0)));
        if !node.name.is_empty() && self.groups.len() == listed {
            self.groups.push((node.name.clone(), Points(earned.clone()), Points(best(node))));
        }
        earned
    }
}

/// Each value comes with how many parts have it.
fn combine(how: Combine, values: Vec<(BigRational, usize)>) -> BigRational {
    let count: usize = values.iter().map(|value| value.1).sum();
    let times =
        |(value, count): &(BigRational, usize)| value * BigRational::from_integer((*count).into());
    let sum = || values.iter().map(times).sum::<BigRational>();
    let each = values.iter().map(|value| value.0.clone());
    match how {
        Combine::Sum => sum(),
        Combine::Mean | Combine::Split => sum() / BigRational::from_integer(count.max(1).into()),
        Combine::Least => each.min().unwrap_or_default(),
        Combine::Most => each.max().unwrap_or_default(),
    }
}

fn best(node: &Node) -> BigRational {
    let of_part = |part: &Part| match part {
        Part::Case(_, accepted, _) => Some((exact(*accepted), 1)),
        Part::Node(inner) => (!inner.aside).then(|| (best(inner), 1)),
    };
    node.most.map_or_else(
        || combine(node.combine, node.parts.iter().filter_map(of_part).collect()),
        exact,
    )
}

/// The decimal that `number` was read from: 0.1 is one tenth, and not the nearest binary fraction.
fn exact(number: f64) -> BigRational {
    let text = number.to_string();
    let decimals = text.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let digits = text.replace('.', "").parse::<BigRational>().unwrap_or_default();
    (0..decimals).fold(BigRational::one(), |scale, _| scale / BigRational::from_integer(10.into()))
        * digits
}

impl Score {
    /// What each case earned.
    pub fn cases(&self) -> impl Iterator<Item = Rounded> {
        self.shares.iter().map(|share| Rounded::of(*share))
    }

    /// What a group, a folder or one case of `record` earned.
    pub fn within(&self, record: &Record, scope: &str) -> f64 {
        let inside = record
            .cases
            .iter()
            .zip(&self.shares)
            .filter(|(case, _)| std::path::Path::new(&case.name).starts_with(scope));
        self.nodes
            .iter()
            .find(|node| node.0 == scope)
            .map_or_else(|| inside.map(|(_, share)| share).sum(), |node| node.1)
    }

    /// Whether there were more points to be had.
    pub fn falls_short(&self) -> bool {
        self.total.as_ref().is_some_and(|total| total.0 < self.max.0)
    }

    /// Like `40/100`. `None` if there is no score.
    pub fn in_words(&self) -> Option<String> {
        let total = self.total.as_ref()?;
        Some(if self.max.0.is_zero() { total.to_string() } else { format!("{total}/{}", self.max) })
    }
}

/// Whether a package's own rules accept it short of the best score.
pub fn is_partial(record: &Record) -> bool {
    record.rubric.is_some()
        && record.verdict() == Verdict::Accepted
        && !record.partial
        && score(record).falls_short()
}
