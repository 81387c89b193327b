//! A ladder lottery: vertical lines joined by rungs, each of which swaps two neighbouring walkers.

pub const MAX_LINES: usize = 11;

/// For each line, the walker on it. A walker is named for the line that it started on.
pub type Order = [u8; MAX_LINES];

pub const START: Order = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

/// A place for a rung, between lines `gap` and `gap + 1`. Both numbers count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rung {
    pub row: usize,
    pub gap: usize,
}

impl Rung {
    /// Whether the two share a place or an end.
    pub fn touches(self, other: Self) -> bool {
        self.row == other.row && self.gap.abs_diff(other.gap) <= 1
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ladder {
    pub lines: usize,
    pub rows: usize,
    /// In the order in which they were given. No two touch.
    pub rungs: Vec<Rung>,
}

impl Ladder {
    pub fn empty(lines: usize, rows: usize) -> Self {
        Self { lines, rows, rungs: Vec::new() }
    }

    /// Every place for a rung, row by row.
    pub fn slots(&self) -> impl Iterator<Item = Rung> + use<> {
        let gaps = self.lines - 1;
        (0..self.rows).flat_map(move |row| (0..gaps).map(move |gap| Rung { row, gap }))
    }

    /// The rung that keeps `rung` out, if there is one.
    pub fn blocker(&self, rung: Rung) -> Option<Rung> {
        self.rungs.iter().copied().find(|other| other.touches(rung))
    }

    /// The rungs from top to bottom.
    pub fn sorted_rungs(&self) -> Vec<Rung> {
        let mut rungs = self.rungs.clone();
        rungs.sort_unstable();
        rungs
    }

    /// Where the walkers are at the bottom.
    pub fn result(&self) -> Order {
        let mut order = START;
        for rung in self.sorted_rungs() {
            order.swap(rung.gap, rung.gap + 1);
        }
        order
    }

    /// `grid[row][line]` says whether a rung leaves that line to the right.
    pub fn grid(&self) -> Vec<[bool; MAX_LINES]> {
        let mut grid = vec![[false; MAX_LINES]; self.rows];
        for rung in &self.rungs {
            grid[rung.row][rung.gap] = true;
        }
        grid
    }
}

#[cfg(test)]
pub mod strategy {
    use std::ops::RangeInclusive;

    use proptest::prelude::*;

    use super::*;

    pub fn ladders(
        lines: RangeInclusive<usize>,
        rows: RangeInclusive<usize>,
        rungs: RangeInclusive<usize>,
    ) -> impl Strategy<Value = Ladder> {
        let places = prop::collection::vec((0..1000usize, 0..1000usize), rungs);
        (lines, rows, places).prop_map(|(lines, rows, places)| {
            let mut ladder = Ladder::empty(lines, rows);
            for (row, gap) in places {
                let rung = Rung { row: row % rows, gap: gap % (lines - 1) };
                if ladder.blocker(rung).is_none() {
                    ladder.rungs.push(rung);
                }
            }
            ladder
        })
    }
}
