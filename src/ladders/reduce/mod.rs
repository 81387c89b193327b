//! Ladder reduction (Codetree): keep the fewest rungs that give the same result as all of them.

mod bounds;
pub mod generate;
pub mod inversions;
pub mod subsets;

use super::ladder::{Ladder, MAX_LINES, Rung};
use super::marked::{self, Mark, MarkedLadder};
use super::numbers::Numbers;
use crate::model::Message;
use bounds::{MAX_ROWS, MAX_RUNGS};

/// Reads `N M`, then M rungs as `gap row`: the other way round from ladder rigging.
pub fn parse(input: &[u8]) -> Result<Ladder, Message> {
    let mut numbers = Numbers::new(input);
    let lines = numbers.read(Message::text("N"), 2..=MAX_LINES)?;
    let count = numbers.read(Message::text("M"), 1..=MAX_RUNGS)?;
    let mut ladder = Ladder::empty(lines, MAX_ROWS);
    for _ in 0..count {
        let gap = numbers.read(message!("reduce-rung-line"), 1..=lines - 1)? - 1;
        let row = numbers.read(message!("reduce-rung-height"), 1..=MAX_ROWS)? - 1;
        numbers.place(&mut ladder, Rung { row, gap })?;
    }
    numbers.finish()?;
    Ok(ladder)
}

pub fn write(ladder: &Ladder) -> String {
    let rungs = ladder.rungs.iter().map(|rung| format!("{} {}\n", rung.gap + 1, rung.row + 1));
    format!("{} {}\n", ladder.lines, ladder.rungs.len()) + &rungs.collect::<String>()
}

pub fn draw(ladder: &Ladder) -> MarkedLadder {
    let kept = inversions::solve(ladder);
    let caption = match kept.len() {
        0 => message!("keep-no-rungs"),
        count => message!("keep-rungs", rungs = count),
    };
    // The input does not say how tall the ladder is.
    let rows = ladder.rungs.iter().map(|rung| rung.row + 1).max().unwrap_or(1);
    let mark = |rung| if kept.contains(&rung) { Mark::Kept } else { Mark::Dropped };
    marked::ladder(&Ladder { rows, ..ladder.clone() }, mark, &[], caption)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::ladders::ladder::strategy::ladders;
    use crate::seeded;

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn solvers_agree_and_the_kept_rungs_give_the_same_result(
            ladder in ladders(2..=MAX_LINES, MAX_ROWS..=MAX_ROWS, 1..=MAX_RUNGS),
        ) {
            let kept = inversions::solve(&ladder);
            prop_assert_eq!(kept.len(), subsets::solve(&ladder));
            prop_assert!(kept.iter().all(|rung| ladder.rungs.contains(rung)));
            prop_assert_eq!(Ladder { rungs: kept, ..ladder.clone() }.result(), ladder.result());
        }
    }
}
