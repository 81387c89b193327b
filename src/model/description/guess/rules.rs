//! The rules that all the examples keep.

use std::collections::{BTreeSet, HashSet};

use super::layout::{Seen, integer};
use crate::model::description::evaluate::{is_balanced, is_symmetric};
use crate::model::description::graphs::has_shape;
use crate::model::description::steps::Shape;

fn numbers(run: &[&str]) -> Option<Vec<i64>> {
    run.iter().map(|word| integer(word)).collect()
}

/// How many pairs of neighbours the lists have.
fn evidence(seen: &Seen) -> usize {
    seen.runs.iter().map(|run| run.len().saturating_sub(1)).sum()
}

pub fn is_distinct(seen: &Seen) -> bool {
    evidence(seen) >= 2
        && seen.runs.iter().all(|run| HashSet::<_>::from_iter(run).len() == run.len())
}

/// The names of the rules that hold for each list of a field.
pub fn of_list(seen: &Seen) -> Vec<&'static str> {
    let is_distinct = is_distinct(seen);
    let Some(runs) = seen.runs.iter().map(|run| numbers(run)).collect::<Option<Vec<_>>>() else {
        return Vec::from_iter(is_distinct.then_some("distinct"));
    };
    let all = |test: &dyn Fn(&Vec<i64>) -> bool| evidence(seen) >= 3 && runs.iter().all(test);
    let varies = runs.iter().any(|run| run.windows(2).any(|pair| pair[0] != pair[1]));
    let (rises, falls) =
        (varies && all(&|run| run.is_sorted()), varies && all(&|run| run.iter().rev().is_sorted()));
    let starts_at = |first: i64| {
        all(&|run| run.iter().all(|&it| (first..first + run.len() as i64).contains(&it)))
    };
    match (is_distinct, rises, falls) {
        (true, true, _) => vec!["increasing"],
        (true, ..) if starts_at(1) || starts_at(0) => vec!["permutation"],
        _ => [(is_distinct, "distinct"), (rises, "sorted"), (falls, "descending")]
            .into_iter()
            .filter(|it| it.0)
            .map(|it| it.1)
            .collect(),
    }
}

/// The comparison that always holds between two fields of a line.
pub fn between(one: &Seen, other: &Seen) -> Option<&'static str> {
    let [one, other] = [one, other].map(|seen| numbers(&seen.runs.concat()));
    let orders = BTreeSet::from_iter(one?.iter().zip(&other?).map(|(a, b)| a.cmp(b) as i8));
    Some(match Vec::from_iter(orders)[..] {
        [-1] => "<",
        [-1, 0] => "<=",
        [1] => ">",
        [0, 1] => ">=",
        [-1, 1] => "!=",
        _ => return None,
    })
}

pub fn rows_differ(columns: &[&Seen]) -> bool {
    let differ = |run: usize| {
        let row = |at: usize| Vec::from_iter(columns.iter().map(|column| column.runs[run][at]));
        let count = columns[0].runs[run].len();
        HashSet::<_>::from_iter((0..count).map(row)).len() == count
    };
    evidence(columns[0]) >= 2 && (0..columns[0].runs.len()).all(differ)
}

/// The shapes of the graphs whose edges two fields give, on the vertices that `size` counts.
pub fn of_graph(
    ends: [&Seen; 2],
    (size, first): (usize, i64),
    is_one_short: bool,
) -> Vec<&'static str> {
    let (mut graphs, mut at) = (Vec::new(), 0);
    for (from, to) in ends[0].runs.iter().zip(&ends[1].runs) {
        let vertex = |word: &&str| (integer(word).unwrap_or(first) - first) as usize;
        let vertices = ends[0].contexts[at].get(size).copied().flatten().unwrap_or(0) as usize;
        graphs.push((vertices, Vec::from_iter(from.iter().map(vertex).zip(to.iter().map(vertex)))));
        at += from.len();
    }
    let has = |shape| graphs.iter().all(|(vertices, edges)| has_shape(shape, *vertices, edges));
    if is_one_short && has(Shape::Tree) {
        return vec!["tree"];
    }
    let has_cycles = !has(Shape::Forest);
    let shapes =
        [(Shape::Simple, "simple"), (Shape::Connected, "connected"), (Shape::Acyclic, "acyclic")];
    shapes
        .into_iter()
        .filter(|it| has(it.0) && (it.0 != Shape::Acyclic || has_cycles))
        .map(|it| it.1)
        .collect()
}

pub fn is_always_balanced(seen: &Seen) -> bool {
    let words = seen.runs.concat();
    words.iter().all(|word| is_balanced(word))
        && words.iter().any(|word| word.contains(['(', '[', '{']))
}

/// Whether each table is its own mirror image, and not by having only one value.
pub fn are_symmetric(tables: &[Vec<&str>]) -> bool {
    tables.iter().all(|cells| is_symmetric(cells))
        && tables.iter().any(|cells| cells.len() >= 9 && cells.iter().any(|it| *it != cells[0]))
}

pub fn has_zero_diagonal(tables: &[Vec<&str>]) -> bool {
    let is_zero = |cells: &Vec<&str>| {
        let side = cells.len().isqrt();
        side * side == cells.len() && cells.iter().step_by(side + 1).all(|it| *it == "0")
    };
    tables.iter().all(is_zero)
        && tables.iter().any(|cells| cells.len() >= 9 && cells.iter().any(|it| *it != "0"))
}

/// The cells that each grid has just once, such as a start and a goal.
pub fn unique_cells<'a>(grids: &[Vec<&'a str>]) -> Vec<&'a str> {
    let kinds = BTreeSet::from_iter(grids.iter().flatten().copied());
    let is_unique =
        |kind: &&str| grids.iter().all(|cells| cells.iter().filter(|it| *it == kind).count() == 1);
    let unique = Vec::from_iter(kinds.iter().copied().filter(is_unique));
    let has_enough = grids.iter().map(Vec::len).sum::<usize>() >= 3 * kinds.len()
        && kinds.len() <= 8
        && unique.len() < kinds.len();
    if has_enough && unique.len() <= 3 { unique } else { Vec::new() }
}
