//! Ladders that reach what uniform ones miss, nearly all of which have the answer -1.
//!
//! Each shape is a way to propose ladders and a test that a good one passes. A shape that cannot
//! be had at some small size gives the last ladder proposed.

use super::bounds::{MAX_ADDED, MAX_LINES, MAX_ROWS};
use super::cycles::{self, Touching};
use crate::ladders::generator_arguments::GeneratorArguments;
use crate::ladders::ladder::{Ladder, Rung};
use crate::ladders::random_ladder;
use crate::model::random::Random;

pub const SHAPES: [&str; 17] = [
    "random",
    "sparse",
    "planted",
    "crowded",
    "braid",
    "above-bound",
    "four",
    "blocked",
    "edge",
    "same-row",
    "same-gap",
    "leftward",
    "unique",
    "full",
    "empty-gap",
    "odd-gaps",
    "narrow",
];

pub fn ladder(request: &GeneratorArguments) -> Option<Ladder> {
    let random = &mut Random::new(request.seed);
    let is_narrow = request.shape == "narrow";
    let tries = if request.answer.is_some() {
        50_000
    } else if is_narrow {
        5000
    } else {
        120
    };
    // Chosen once, so that an easy variant cannot crowd out a hard one.
    let (variant, (lines, rows)) = (random.below(60), dimensions(random, request.size));
    let (lines, rows) = if is_narrow {
        (2 + (lines + variant) % 3 + variant % 2, rows.max(6))
    } else {
        (lines, rows)
    };
    let mut last = None;
    for _ in 0..tries {
        let ladder = propose(random, request.shape, lines, rows);
        let answer = cycles::solve(&ladder).map(|added| added.len());
        if request.answer.is_some_and(|wanted| wanted != answer.map_or(-1, |count| count as i64)) {
            continue;
        }
        let fit = fits(request.shape, variant, &ladder, answer);
        last = Some(ladder);
        if fit {
            break;
        }
    }
    Some(random_ladder::disorder(random, last?))
}

/// Size 100 is the largest ladder, and from 90 up one side at least is the largest.
fn dimensions(random: &mut Random, size: usize) -> (usize, usize) {
    let most_lines = (3 + (size * 64 / 100).isqrt()).min(MAX_LINES);
    let most_rows = (3 + size * 27 / 100).min(MAX_ROWS);
    let lines = random.within(2..=most_lines).max(random.within(2..=most_lines));
    let rows = random.within(1..=most_rows).max(random.within(1..=most_rows));
    match size {
        100 => (MAX_LINES, MAX_ROWS),
        90.. => random.pick(&[(MAX_LINES, rows), (lines, MAX_ROWS)]),
        _ => (lines, rows),
    }
}

fn propose(random: &mut Random, shape: &str, lines: usize, rows: usize) -> Ladder {
    let removed = random.pick(&[0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 4]);
    let ladder = match shape {
        "random" => {
            let density = random.within(5..=100);
            random_ladder::uniform(random, lines, rows, density)
        }
        "sparse" => {
            let mut ladder = random_ladder::uniform(random, lines, rows, 60);
            random.shuffle(&mut ladder.rungs);
            ladder.rungs.truncate(random.within(1..=6));
            ladder
        }
        "planted" => {
            let density = random.within(10..=70);
            planted(random, lines, rows, density, removed)
        }
        "crowded" => planted(random, lines, rows, 100, removed),
        "braid" => braid(random, lines, rows, removed),
        // As many rungs as there is room for.
        "full" => {
            let mut ladder =
                random_ladder::of_rows(lines, &vec![(0..lines - 1).step_by(2).collect(); rows]);
            random.shuffle(&mut ladder.rungs);
            ladder.rungs.drain(..removed.min(ladder.rungs.len()));
            ladder
        }
        // Nearly every row is taken, so the rungs that would help do not fit.
        "narrow" => {
            let mut ladder = random_ladder::uniform(random, lines, rows, 100);
            random.shuffle(&mut ladder.rungs);
            ladder.rungs.drain(..removed.saturating_sub(2).min(ladder.rungs.len()));
            ladder
        }
        "odd-gaps" => planted(random, lines, rows, 90, removed.min(MAX_ADDED)),
        "four" => planted(random, lines, rows, 90, MAX_ADDED + 1),
        _ if random.percent(50) => planted(random, lines, rows, 100, removed.clamp(1, MAX_ADDED)),
        // Rare properties are common among tiny ladders, and survive being set into a large one.
        _ => {
            let (core_lines, density) = (random.within(3..=7).min(lines), random.within(30..=100));
            let mut core_rows = random.within(1..=7).min(rows);
            core_rows += (rows - core_rows) % 2;
            let core = match random.percent(50) {
                true => random_ladder::uniform(random, core_lines, core_rows, density),
                false => planted(random, core_lines, core_rows, 100, removed),
            };
            random_ladder::embed(random, &core, lines, rows)
        }
    };
    random_ladder::turn(random, ladder)
}

/// A solved ladder with some rungs taken out: from anywhere, or from close together.
fn planted(
    random: &mut Random,
    lines: usize,
    rows: usize,
    density: usize,
    removed: usize,
) -> Ladder {
    let mut ladder = random_ladder::solved(random, lines, rows, density);
    random.shuffle(&mut ladder.rungs);
    let anywhere = random.below(rows);
    let (row, gap) = (random.pick(&[0, anywhere]), random.below(lines - 1));
    match random.below(5) {
        0 => ladder.rungs.sort_by_key(|rung| rung.row.abs_diff(row)),
        1 => ladder.rungs.sort_by_key(|rung| rung.gap.abs_diff(gap)),
        2 => ladder.rungs.sort_by_key(|rung| rung.row.abs_diff(row) + rung.gap),
        _ => {}
    }
    ladder.rungs.drain(..removed.min(ladder.rungs.len()));
    ladder
}

/// Rungs that alternate between neighbouring gaps. Six of them change nothing, although each gap
/// has three.
fn braid(random: &mut Random, lines: usize, rows: usize, removed: usize) -> Ladder {
    let mut ladder = Ladder::empty(lines, rows);
    for gap in (random.below(2)..lines.saturating_sub(2)).step_by(3) {
        let mut places: Vec<_> = (0..rows).collect();
        random.shuffle(&mut places);
        places.truncate(6 * random.within(1..=rows / 6));
        places.sort_unstable();
        ladder.rungs.extend(
            places.into_iter().enumerate().map(|(index, row)| Rung { row, gap: gap + index % 2 }),
        );
    }
    random.shuffle(&mut ladder.rungs);
    ladder.rungs.drain(..removed.saturating_sub(1).min(ladder.rungs.len()));
    ladder
}

fn fits(shape: &str, variant: usize, ladder: &Ladder, answer: Option<usize>) -> bool {
    let exists = |count, touching, wanted: &dyn Fn(&[Rung]) -> bool| {
        cycles::any_solution(ladder, count, touching, wanted)
    };
    // Every best solution is like this, so a search that cannot find such a one is wrong.
    let forced = |least: usize, like: &dyn Fn(&[Rung]) -> bool| {
        answer.is_some_and(|count| {
            count >= least && !exists(count, Touching::Nothing, &|added| !like(added))
        })
    };
    let some_pair = |added: &[Rung], like: &dyn Fn(Rung, Rung) -> bool| {
        (0..added.len())
            .any(|upper| added[upper + 1..].iter().any(|&lower| like(added[upper], lower)))
    };
    let (last_row, last_gap) = (ladder.rows - 1, ladder.lines - 2);
    match shape {
        "above-bound" => {
            let bound = cycles::lower_bound(ladder);
            if variant.is_multiple_of(3) {
                answer.is_none() && bound <= MAX_ADDED
            } else {
                answer.is_some_and(|count| count > bound)
            }
        }
        "four" => answer.is_none() && cycles::lower_bound(ladder) == MAX_ADDED + 1,
        "blocked" => {
            let touching =
                [Touching::OnItsLeft, Touching::OnItsRight, Touching::Added][variant % 3];
            (1..answer.unwrap_or(MAX_ADDED + 1)).any(|count| exists(count, touching, &|_| true))
        }
        "edge" => forced(1 + variant / 20, &|added| {
            added.iter().any(|&Rung { row, gap }| {
                let (top, bottom, left, right) =
                    (row == 0, row == last_row, gap == 0, gap == last_gap);
                [
                    top,
                    bottom,
                    left,
                    right,
                    bottom && right,
                    top && left,
                    bottom && left,
                    top && right,
                    bottom,
                    bottom && right,
                ][variant % 10]
            })
        }),
        "same-row" => forced(2, &|added| match variant % 3 {
            0 => added.len() == MAX_ADDED && added[0].row == added[2].row,
            1 => some_pair(added, &|a, b| a.row == b.row && b.gap == a.gap + 2),
            _ => some_pair(added, &|a, b| a.row == b.row),
        }),
        "same-gap" => forced(2, &|added| some_pair(added, &|a, b| a.gap == b.gap)),
        "leftward" => forced(2, &|added| match variant % 3 {
            0 => some_pair(added, &|a, b| b.gap < a.gap && b.row == a.row + 1),
            1 => some_pair(added, &|a, b| a.gap == last_gap && b.gap == 0 && b.row == a.row + 1),
            _ => some_pair(added, &|a, b| b.gap < a.gap),
        }),
        "empty-gap" => forced(1, &|added| {
            added.iter().any(|new| ladder.rungs.iter().all(|old| old.gap != new.gap))
        }),
        "odd-gaps" => {
            let is_odd =
                |&gap: &usize| ladder.rungs.iter().filter(|rung| rung.gap == gap).count() % 2 == 1;
            answer.is_some() && (0..=last_gap).filter(is_odd).count() >= last_gap
        }
        // One more line at its side would make it easier, which misleads a search that runs over.
        "narrow" => {
            let shift = usize::from(variant.is_multiple_of(4));
            let rungs = ladder.rungs.iter().map(|it| Rung { row: it.row, gap: it.gap + shift });
            let wider =
                Ladder { lines: ladder.lines + 1, rows: ladder.rows, rungs: rungs.collect() };
            cycles::solve(&wider).is_some_and(|added| added.len() < answer.unwrap_or(MAX_ADDED + 1))
        }
        "unique" => {
            let only = cycles::solve(ladder).unwrap_or_default();
            forced(1 + variant % 3, &|added| added == only)
        }
        _ => true,
    }
}
