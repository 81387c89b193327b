//! The fast solver.
//!
//! A rung changes the number of inversions by one, so no fewer rungs than that will do. Two rungs
//! that swap the same pair of walkers can both go, and once there are no such two, every rung
//! makes an inversion of its own.

use crate::ladders::ladder::{Ladder, MAX_LINES, Rung, START};

/// The rungs to keep.
pub fn solve(ladder: &Ladder) -> Vec<Rung> {
    let mut kept = ladder.sorted_rungs();
    while let Some((upper, lower)) = double_crossing(&kept) {
        kept.remove(lower);
        kept.remove(upper);
    }
    kept
}

fn double_crossing(rungs: &[Rung]) -> Option<(usize, usize)> {
    let mut crossed_at = [[None; MAX_LINES]; MAX_LINES];
    let mut order = START;
    for (index, &Rung { gap, .. }) in rungs.iter().enumerate() {
        let (left, right) = (usize::from(order[gap]), usize::from(order[gap + 1]));
        if let Some(upper) = crossed_at[right][left] {
            return Some((upper, index));
        }
        crossed_at[left][right] = Some(index);
        order.swap(gap, gap + 1);
    }
    None
}
