//! Tries the subsets of the rungs by size, smallest first.

use crate::ladders::ladder::{Ladder, Order, Rung, START};

pub fn solve(ladder: &Ladder) -> usize {
    let (rungs, goal) = (ladder.sorted_rungs(), ladder.result());
    let mut order = START;
    (0..rungs.len()).find(|&size| reaches(&rungs, size, &mut order, &goal)).unwrap_or(rungs.len())
}

fn reaches(rungs: &[Rung], size: usize, order: &mut Order, goal: &Order) -> bool {
    if size == 0 {
        return order == goal;
    }
    // A later first rung would leave too few for the rest of the subset.
    (0..=rungs.len() - size).any(|first| {
        let gap = rungs[first].gap;
        order.swap(gap, gap + 1);
        let found = reaches(&rungs[first + 1..], size - 1, order, goal);
        order.swap(gap, gap + 1);
        found
    })
}
