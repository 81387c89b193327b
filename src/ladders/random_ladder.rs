//! Random ladders, for the generators to choose from.

use super::ladder::{Ladder, Order, Rung, START};
use crate::model::random::Random;

/// The gaps of one row. At a `density` of 100 it has no room for another rung.
pub fn row(random: &mut Random, lines: usize, density: usize) -> Vec<usize> {
    let mut gaps: Vec<_> = (0..lines - 1).collect();
    random.shuffle(&mut gaps);
    let mut taken = 0u32;
    gaps.retain(|&gap| {
        let placed = taken & (0b11 << gap) == 0 && random.percent(density);
        taken |= u32::from(placed) * (0b11 << gap);
        placed
    });
    gaps
}

pub fn of_rows(lines: usize, rows: &[Vec<usize>]) -> Ladder {
    let rungs = rows
        .iter()
        .enumerate()
        .flat_map(|(row, gaps)| gaps.iter().map(move |&gap| Rung { row, gap }));
    Ladder { lines, rows: rows.len(), rungs: rungs.collect() }
}

pub fn uniform(random: &mut Random, lines: usize, rows: usize, density: usize) -> Ladder {
    of_rows(lines, &(0..rows).map(|_| row(random, lines, density)).collect::<Vec<_>>())
}

/// One on which every walker ends at home. It wanders at random for as long as the rows that are
/// left can still sort the walkers back.
pub fn solved(random: &mut Random, lines: usize, rows: usize, density: usize) -> Ladder {
    let (mut order, mut made) = (START, Vec::new());
    for left in (0..rows).rev() {
        let wandering = (0..3).map(|_| row(random, lines, density)).find(|gaps| {
            (0..2).any(|parity| is_sorted_within(after(order, gaps), lines, parity, left))
        });
        let gaps = wandering.unwrap_or_else(|| {
            let parity = usize::from(!is_sorted_within(order, lines, 0, left + 1));
            sorting_row(order, lines, parity).collect()
        });
        order = after(order, &gaps);
        made.push(gaps);
    }
    of_rows(lines, &made)
}

fn after(mut order: Order, gaps: &[usize]) -> Order {
    gaps.iter().for_each(|&gap| order.swap(gap, gap + 1));
    order
}

/// One round of odd-even transposition sort.
fn sorting_row(order: Order, lines: usize, parity: usize) -> impl Iterator<Item = usize> {
    (parity % 2..lines - 1).step_by(2).filter(move |&gap| order[gap] > order[gap + 1])
}

fn is_sorted_within(mut order: Order, lines: usize, parity: usize, rows: usize) -> bool {
    // That sort never needs more rounds than there are walkers.
    if rows >= lines {
        return true;
    }
    for round in 0..rows {
        sorting_row(order, lines, parity + round).for_each(|gap| order.swap(gap, gap + 1));
    }
    order == START
}

/// `core` set into a larger ladder, often against an edge. The other rows come in equal pairs with
/// no room in them, so they neither move a walker nor offer a slot.
pub fn embed(random: &mut Random, core: &Ladder, lines: usize, rows: usize) -> Ladder {
    let spare = lines - core.lines;
    let anywhere = random.within(0..=spare);
    let shift = random.pick(&[0, spare, spare, anywhere]);
    let gaps_in =
        |row: usize| core.rungs.iter().filter(move |it| it.row == row).map(|it| it.gap + shift);
    let mut pieces: Vec<Vec<Vec<usize>>> =
        (0..core.rows).map(|row| vec![gaps_in(row).collect()]).collect();
    let placing = random.below(4);
    for _ in 0..(rows - core.rows) / 2 {
        let at = [0, 0, pieces.len(), random.within(0..=pieces.len())][placing];
        pieces.insert(at, vec![row(random, lines, 100); 2]);
    }
    let mut made = pieces.concat();
    if made.len() < rows {
        made.insert(random.pick(&[0, made.len()]), Vec::new());
    }
    of_rows(lines, &made)
}

/// Perhaps upside down, and perhaps mirrored. Neither changes an answer.
pub fn turn(random: &mut Random, mut ladder: Ladder) -> Ladder {
    let (flip, mirror) = (random.percent(50), random.percent(50));
    for Rung { row, gap } in &mut ladder.rungs {
        *row = if flip { ladder.rows - 1 - *row } else { *row };
        *gap = if mirror { ladder.lines - 2 - *gap } else { *gap };
    }
    ladder
}

/// The statements allow any order, and solutions come to rely on one.
pub fn disorder(random: &mut Random, mut ladder: Ladder) -> Ladder {
    ladder.rungs.sort_unstable();
    if random.percent(85) {
        random.shuffle(&mut ladder.rungs);
    }
    ladder
}
