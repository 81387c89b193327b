//! Tries exactly 0, 1, 2, then 3 added rungs, and stops at the first success.

use super::bounds::MAX_ADDED;
use crate::ladders::ladder::Ladder;

/// For each line in one row, the step that a walker takes there: -1, 0 or 1.
type Row = Vec<isize>;

pub fn solve(ladder: &Ladder) -> Option<usize> {
    let mut rows = vec![vec![0; ladder.lines]; ladder.rows];
    for rung in &ladder.rungs {
        rows[rung.row][rung.gap] = 1;
        rows[rung.row][rung.gap + 1] = -1;
    }
    (0..=MAX_ADDED).find(|&count| can_add(&mut rows, 0, count))
}

fn can_add(rows: &mut [Row], first_row: usize, count: usize) -> bool {
    let lines = rows[0].len();
    if count == 0 {
        return (0..lines).all(|start| walk(rows, start) == start);
    }
    for row in first_row..rows.len() {
        for left in 0..lines - 1 {
            if rows[row][left] != 0 || rows[row][left + 1] != 0 {
                continue;
            }
            (rows[row][left], rows[row][left + 1]) = (1, -1);
            let solved = can_add(rows, row, count - 1);
            (rows[row][left], rows[row][left + 1]) = (0, 0);
            if solved {
                return true;
            }
        }
    }
    false
}

fn walk(rows: &[Row], start: usize) -> usize {
    rows.iter().fold(start, |line, row| line.wrapping_add_signed(row[line]))
}
