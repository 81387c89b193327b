//! The rules that all the examples keep.

use std::collections::{BTreeSet, HashSet};

use super::layout::{Seen, integer};
use crate::model::description::evaluate::{is_balanced, is_framed, is_symmetric};
use crate::model::description::graphs::has_shape;
use crate::model::description::steps::Shape;

pub const SHAPES: [(Shape, &str); 4] = [
    (Shape::Tree, "tree"),
    (Shape::Simple, "simple"),
    (Shape::Connected, "connected"),
    (Shape::Acyclic, "acyclic"),
];

fn numbers(run: &[&str]) -> Option<Vec<i64>> {
    run.iter().map(|word| integer(word)).collect()
}

/// How many pairs of neighbours the lists have.
pub fn evidence(seen: &Seen) -> usize {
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
    let [one, other] = [one, other].map(Seen::numbers);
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
    let mut graphs = Vec::new();
    for ((from, vertices), to) in ends[0].runs_beside(size).zip(&ends[1].runs) {
        let vertex = |word: &&str| {
            let vertex =
                integer(word)?.checked_sub(first).filter(|&it| it >= 0 && Some(it) < vertices);
            vertex.map(|it| it as usize)
        };
        let edges = from.iter().zip(to).map(|(u, v)| vertex(u).zip(vertex(v)));
        let Some(edges) = edges.collect::<Option<Vec<_>>>() else { return Vec::new() };
        graphs.push((vertices.unwrap_or(0) as usize, edges));
    }
    let has = |shape| graphs.iter().all(|(vertices, edges)| has_shape(shape, *vertices, edges));
    if is_one_short && has(Shape::Tree) {
        return vec!["tree"];
    }
    let has_cycles = !has(Shape::Forest);
    let holds =
        |shape| shape != Shape::Tree && has(shape) && (shape != Shape::Acyclic || has_cycles);
    SHAPES.into_iter().filter(|it| holds(it.0)).map(|it| it.1).collect()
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

/// Whether no word has a letter twice, and there are enough words for that to mean something.
pub fn has_distinct_letters(seen: &Seen) -> bool {
    let differ = |word: &str| HashSet::<_>::from_iter(word.chars()).len() == word.chars().count();
    seen.words().all(differ) && seen.words().filter(|word| word.len() > 1).count() >= 5
}

/// How the sum of each list compares with the single field `total`, if it is never more.
pub fn of_sum(seen: &Seen, total: usize) -> Option<&'static str> {
    let mut pairs = Vec::new();
    for (run, total) in seen.runs_beside(total).filter(|it| !it.0.is_empty()) {
        let items = numbers(run).filter(|all| all.iter().all(|&it| it >= 0))?;
        pairs.push((items.into_iter().try_fold(0i64, i64::checked_add)?, total?));
    }
    let is_equal = pairs.iter().all(|(sum, total)| sum == total);
    match pairs.iter().all(|(sum, total)| sum <= total) {
        true if is_equal && evidence(seen) >= 2 => Some("=="),
        true if evidence(seen) >= 4 => Some("<="),
        _ => None,
    }
}

/// The letter that fills the edge of every grid, and is not all that they have.
pub fn frame(seen: &Seen) -> Option<char> {
    let mark = seen.words().next()?.chars().next()?;
    let has_others = seen.words().any(|row| row.chars().any(|letter| letter != mark));
    (has_others && mark != '.' && mark != '0' && seen.runs.iter().all(|rows| is_framed(rows, mark)))
        .then_some(mark)
}

/// The cell that all the grids start with and the one that they end with, as the ends of a path.
pub fn corners<'a>(grids: &[Vec<&'a str>]) -> Option<[&'a str; 2]> {
    let ends = |cells: &Vec<&'a str>| Some([*cells.first()?, *cells.last()?]);
    let shared =
        ends(grids.first()?).filter(|it| it[0] == it[1] && ["0", "1", "."].contains(&it[0]))?;
    let kinds = BTreeSet::from_iter(grids.iter().flatten()).len();
    (kinds > 1 && grids.len() > 1 && grids.iter().all(|it| ends(it) == Some(shared)))
        .then_some(shared)
}

/// One that is too odd to be chance, as 25 is. People like multiples of ten anyway.
pub fn common_factor(seen: &Seen) -> Option<i64> {
    let numbers = BTreeSet::from_iter(seen.numbers()?);
    let divides = |factor: &i64| numbers.iter().all(|number| number % factor == 0);
    (6..=100).rev().find(divides).filter(|factor| factor % 10 != 0 && numbers.len() > 2)
}
