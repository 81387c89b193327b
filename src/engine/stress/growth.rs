//! Lets the inputs of a description grow only while a slow reference keeps up.

use std::collections::HashMap;
use std::time::Duration;

use crate::model::description::{is_tame, size_for};

/// A step in size, and whether the numbers may be large too.
type Level = (usize, bool);

#[derive(Default)]
pub struct Growth {
    /// How many inputs of each level the reference has solved, and how many it has not.
    tried: HashMap<Level, [u32; 2]>,
    /// Spent on those that it has not.
    lost: Duration,
}

pub fn level(seed: u64) -> Level {
    ([10, 20, 30, 45, 60, 80].partition_point(|&most| most < size_for(seed)), !is_tame(seed))
}

impl Growth {
    pub fn note(&mut self, seed: u64, is_solved: bool, took: Duration) {
        self.tried.entry(level(seed)).or_default()[usize::from(!is_solved)] += 1;
        self.lost += if is_solved { Duration::ZERO } else { took };
    }

    pub fn allows(&self, seed: u64, elapsed: Duration) -> bool {
        let keeps_up =
            |level| self.tried.get(&level).is_some_and(|&[solved, failed]| solved > 1 + 4 * failed);
        let is_reached = match level(seed) {
            (0, false) => return true,
            (0, true) => keeps_up((0, false)),
            (step, is_wild) => keeps_up((step - 1, is_wild)),
        };
        let has_failed = self.tried.get(&level(seed)).is_some_and(|it| it[1] > 0);
        is_reached && !(has_failed && self.lost > elapsed / 3)
    }
}
