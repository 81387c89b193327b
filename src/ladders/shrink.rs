//! Simpler ladders to try in place of one that shows a fault.

use super::ladder::{Ladder, Rung, START};
use super::random_ladder;
use crate::model::random::Random;

/// Pairs and moves are tried only on ladders of at most so many rungs.
const FEW: usize = 14;

/// Fewer rungs matter most, then fewer lines and rows, then rungs nearer the top left, then
/// rungs in order.
pub fn complexity(ladder: &Ladder) -> (usize, usize, usize, bool) {
    (
        ladder.rungs.len(),
        ladder.lines + ladder.rows,
        ladder.rungs.iter().map(|rung| rung.row + rung.gap).sum(),
        !ladder.rungs.is_sorted(),
    )
}

/// Ladders made from `ladder` by dropping or moving something, boldest first.
pub fn simpler(ladder: &Ladder) -> Vec<Ladder> {
    let given = ladder;
    let ladder = &Ladder { rungs: ladder.sorted_rungs(), ..ladder.clone() };
    let count = ladder.rungs.len();
    let without = |dropped: &dyn Fn(usize) -> bool| Ladder {
        rungs: (0..count)
            .filter(|&index| !dropped(index))
            .map(|index| ladder.rungs[index])
            .collect(),
        ..ladder.clone()
    };
    let mut tries = Vec::new();
    let crossings = crossings(ladder);
    // One rung less usually changes the answer. Two that swap the same walkers can go together
    // and leave every walker where it was.
    let twins: Vec<_> = (0..count)
        .filter_map(|upper| {
            Some((upper, (upper + 1..count).find(|&lower| crossings[lower] == crossings[upper])?))
        })
        .collect();
    let mut untangled = ladder.clone();
    untangled.rungs = super::reduce::inversions::solve(ladder);
    tries.push(untangled);
    for length in std::iter::successors(Some(ladder.rows / 2), |length| Some(length / 2))
        .take_while(|&length| length > 1)
    {
        tries.extend(
            (0..ladder.rows)
                .step_by(length)
                .map(|first| without_rows(ladder, first..first + length)),
        );
    }
    tries.extend((0..ladder.lines).filter_map(|walker| without_walker(ladder, walker as u8)));
    tries.extend(
        twins.iter().map(|&(upper, lower)| without(&|index| index == upper || index == lower)),
    );
    tries.extend(
        (0..ladder.rows)
            .flat_map(|row| [2, 1].map(|length| without_rows(ladder, row..row + length))),
    );
    tries.extend((0..ladder.lines).map(|line| without_line(ladder, line)));
    tries.extend((0..count).map(|dropped| without(&|index| index == dropped)));
    if count <= FEW {
        let pairs = (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b)));
        tries.extend(pairs.map(|(a, b)| without(&|index| index == a || index == b)));
        for index in 0..count {
            let (rest, Rung { row, gap }) = (without(&|other| other == index), ladder.rungs[index]);
            let moves = [
                Rung { row: 0, gap },
                Rung { row: row.saturating_sub(1), gap },
                Rung { row, gap: gap.saturating_sub(1) },
            ];
            let free = moves.into_iter().filter(|&rung| rest.blocker(rung).is_none());
            tries.extend(
                free.map(|rung| Ladder {
                    rungs: [&rest.rungs[..], &[rung]].concat(),
                    ..rest.clone()
                }),
            );
        }
    }
    tries.retain(|other| {
        other.lines >= 2 && other.rows >= 1 && complexity(other) < complexity(ladder)
    });
    if given.rungs != ladder.rungs {
        // The fault may lie in the order of the input: try it sorted, and then keep it unsorted.
        let reversed = tries.iter().map(|other| Ladder {
            rungs: other.rungs.iter().rev().copied().collect(),
            ..other.clone()
        });
        let one_less = (0..count).map(|index| Ladder {
            rungs: [&given.rungs[..index], &given.rungs[index + 1..]].concat(),
            ..given.clone()
        });
        let unsorted: Vec<_> =
            [ladder.clone()].into_iter().chain(one_less).chain(reversed).collect();
        tries.splice(..0, unsorted);
    }
    tries
}

/// Fresh ladders with fewer rungs, fewest first: a way out when no single step keeps the fault.
pub fn unrelated(ladder: &Ladder) -> Vec<Ladder> {
    let random = &mut Random::new(1);
    let mut tries = Vec::new();
    for count in 1..ladder.rungs.len().min(7) {
        for _ in 0..40 * count {
            // A fault at the bounds needs the size that it was found at, with the rungs in a corner.
            let (lines, rows) = (
                random.within(2..=2 * count + 1).min(ladder.lines),
                random.within(1..=count + 2).min(ladder.rows),
            );
            let mut other = random_ladder::uniform(random, lines, rows, 70);
            random.shuffle(&mut other.rungs);
            other.rungs.truncate(count);
            if random.percent(30) {
                (other.lines, other.rows) = random.pick(&[
                    (ladder.lines, ladder.rows),
                    (ladder.lines, rows),
                    (lines, ladder.rows),
                ]);
                other = random_ladder::turn(random, other);
            }
            if ladder.rungs.is_sorted() {
                other.rungs.sort_unstable();
            }
            tries.push(other);
        }
    }
    tries
}

/// For each rung from the top, the walkers that it swaps.
fn crossings(ladder: &Ladder) -> Vec<(u8, u8)> {
    let mut order = START;
    let cross = |&Rung { gap, .. }: &Rung| {
        order.swap(gap, gap + 1);
        (order[gap].min(order[gap + 1]), order[gap].max(order[gap + 1]))
    };
    ladder.rungs.iter().map(cross).collect()
}

fn without_rows(ladder: &Ladder, rows: std::ops::Range<usize>) -> Ladder {
    let count = rows.end.min(ladder.rows) - rows.start;
    let kept = ladder.rungs.iter().filter(|rung| !rows.contains(&rung.row));
    let rungs = kept
        .map(|&rung| Rung { row: rung.row - if rung.row >= rows.end { count } else { 0 }, ..rung });
    Ladder { lines: ladder.lines, rows: ladder.rows - count, rungs: rungs.collect() }
}

fn without_line(ladder: &Ladder, line: usize) -> Ladder {
    let kept = ladder.rungs.iter().filter(|rung| rung.gap != line && rung.gap + 1 != line);
    let rungs = kept.map(|&rung| Rung { gap: rung.gap - usize::from(rung.gap > line), ..rung });
    Ladder { lines: ladder.lines - 1, rows: ladder.rows, rungs: rungs.collect() }
}

/// Pulls one walker's whole path out, which leaves the others in the same order. `None` if it never
/// crosses, since that is just its line.
fn without_walker(ladder: &Ladder, walker: u8) -> Option<Ladder> {
    let (mut line, mut rungs) = (usize::from(walker), Vec::new());
    for &rung in &ladder.rungs {
        match line.checked_sub(rung.gap) {
            Some(0) => line += 1,
            Some(1) => line -= 1,
            _ => rungs.push(Rung { gap: rung.gap - usize::from(rung.gap > line), ..rung }),
        }
    }
    (rungs.len() < ladder.rungs.len()).then_some(Ladder {
        lines: ladder.lines - 1,
        rows: ladder.rows,
        rungs,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::ladders::ladder::strategy::ladders;
    use crate::ladders::rigging;
    use crate::seeded;

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn every_try_is_a_valid_and_simpler_ladder(ladder in ladders(2..=10, 1..=30, 0..=40)) {
            for other in simpler(&ladder).into_iter().chain(unrelated(&ladder)) {
                prop_assert!(complexity(&other) < complexity(&ladder));
                prop_assert_eq!(rigging::parse(rigging::write(&other).as_bytes()), Ok(other));
            }
        }
    }
}
