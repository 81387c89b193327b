//! One depth-first search over the free slots in row-major order, keeping the best count.

use super::bounds::MAX_ADDED;
use crate::ladders::ladder::{Ladder, MAX_LINES};

pub fn solve(ladder: &Ladder) -> Option<usize> {
    let mut search = Search { lines: ladder.lines, grid: ladder.grid(), best: MAX_ADDED + 1 };
    search.visit(0, 0);
    (search.best <= MAX_ADDED).then_some(search.best)
}

struct Search {
    lines: usize,
    grid: Vec<[bool; MAX_LINES]>,
    best: usize,
}

impl Search {
    fn visit(&mut self, first_slot: usize, added: usize) {
        if self.is_solved() {
            self.best = added;
            return;
        }
        let gaps = self.lines - 1;
        for slot in first_slot..self.grid.len() * gaps {
            if added + 1 >= self.best {
                return;
            }
            let (row, gap) = (slot / gaps, slot % gaps);
            if self.grid[row][gap.saturating_sub(1)..=gap + 1].contains(&true) {
                continue;
            }
            self.grid[row][gap] = true;
            self.visit(slot + 1, added + 1);
            self.grid[row][gap] = false;
        }
    }

    fn is_solved(&self) -> bool {
        (0..self.lines).all(|start| {
            let mut line = start;
            for row in &self.grid {
                if row[line] {
                    line += 1;
                } else if line > 0 && row[line - 1] {
                    line -= 1;
                }
            }
            line == start
        })
    }
}
