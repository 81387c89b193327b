//! Ladders for the reduction problem.

use super::bounds::{MAX_ROWS, MAX_RUNGS};
use super::inversions;
use crate::ladders::generator_arguments::GeneratorArguments;
use crate::ladders::ladder::{Ladder, MAX_LINES, Rung, START};
use crate::ladders::random_ladder;
use crate::model::random::Random;

pub const SHAPES: [&str; 6] = ["random", "crowded", "planted", "braid", "reduced", "edge"];

pub fn ladder(request: &GeneratorArguments) -> Option<Ladder> {
    let random = &mut Random::new(request.seed);
    let most_lines = 3 + request.size * (MAX_LINES - 3) / 100;
    let most_rungs = 3 + request.size * (MAX_RUNGS - 3) / 100;
    let (lines, count) = match request.size {
        100 => (MAX_LINES, MAX_RUNGS),
        _ => (
            random.within(2..=most_lines),
            random.within(1..=most_rungs).max(random.within(1..=most_rungs)),
        ),
    };
    let wanted = |ladder: &Ladder| {
        request.answer.is_none_or(|answer| answer == inversions::solve(ladder).len() as i64)
    };
    let ladder = (0..50_000).map(|_| propose(random, request.shape, lines, count)).find(wanted)?;
    Some(random_ladder::disorder(random, ladder))
}

fn propose(random: &mut Random, shape: &str, lines: usize, count: usize) -> Ladder {
    let gaps = lines - 1;
    let word: Vec<usize> = match shape {
        "random" => (0..count).map(|_| random.below(gaps)).collect(),
        "crowded" => {
            let mut word: Vec<_> =
                (0..count).flat_map(|_| random_ladder::row(random, lines, 100)).collect();
            word.truncate(count);
            word
        }
        // Most of it cancels, but not as neighbouring pairs.
        "planted" => {
            let (width, rows) = (random.within(3..=5).min(lines), random.within(2..=9));
            let (mut rungs, shift) = (
                random_ladder::solved(random, width, rows, 90).rungs,
                random.within(0..=lines - width),
            );
            rungs.sort_unstable();
            let mut word: Vec<_> = rungs.iter().take(count).map(|rung| rung.gap + shift).collect();
            for _ in 0..random.within(0..=3).min(count - word.len()).max(word.is_empty().into()) {
                word.insert(random.within(0..=word.len()), random.below(gaps));
            }
            word
        }
        "braid" => {
            let width = random.within(2..=3).min(gaps);
            let shift = random.within(0..=gaps - width);
            (0..count)
                .map(|index| shift + (index + usize::from(random.percent(15))) % width)
                .collect()
        }
        // No two walkers cross twice, so every rung must stay.
        "reduced" => {
            let mut order = START;
            let cross = |_| {
                let open: Vec<_> = (0..gaps).filter(|&gap| order[gap] < order[gap + 1]).collect();
                let gap = *open.get(random.below(open.len()))?;
                order.swap(gap, gap + 1);
                Some(gap)
            };
            (0..count).map_while(cross).collect()
        }
        _ => {
            let edges = [0, 1, gaps.saturating_sub(3), gaps.saturating_sub(2), gaps - 1, gaps - 1];
            (0..count).map(|_| random.pick(&edges).min(gaps - 1)).collect()
        }
    };
    stack(random, lines, &word, if shape == "crowded" { 100 } else { 25 })
}

/// Gives the rungs heights in the order of `word`. With a chance of `sharing` percent, a rung that
/// can share the height of the one before it does. Heights are spread out up to the last.
fn stack(random: &mut Random, lines: usize, word: &[usize], sharing: usize) -> Ladder {
    let (mut ladder, mut row) = (Ladder::empty(lines, MAX_ROWS), 0);
    for &gap in word {
        let shares = ladder.rungs.is_empty()
            || (ladder.blocker(Rung { row, gap }).is_none() && random.percent(sharing));
        row += usize::from(!shares);
        ladder.rungs.push(Rung { row, gap });
    }
    let mut heights: Vec<_> = (0..MAX_ROWS).collect();
    random.shuffle(&mut heights);
    heights.truncate(row + 1);
    heights.sort_unstable();
    ladder.rungs.iter_mut().for_each(|rung| rung.row = heights[rung.row]);
    ladder
}
