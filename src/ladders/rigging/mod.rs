//! Ladder rigging (BOJ 15684): add the fewest rungs so that every walker ends on its own line.
//!
//! The two textbook solvers share no search code with each other or with the fast one: their
//! agreement is the evidence that the answers are right.

pub mod backtrack;
mod bounds;
pub mod cycles;
pub mod deepening;
pub mod generate;

use super::ladder::{Ladder, Rung};
use super::marked::{self, Mark, MarkedLadder};
use super::numbers::Numbers;
use crate::model::Message;
use bounds::{MAX_ADDED, MAX_LINES, MAX_ROWS};

/// Reads `N M H`, then M rungs as `row gap`.
pub fn parse(input: &[u8]) -> Result<Ladder, Message> {
    let mut numbers = Numbers::new(input);
    let lines = numbers.read(Message::text("N"), 2..=MAX_LINES)?;
    let count = numbers.read(Message::text("M"), 0..=(lines - 1) * MAX_ROWS)?;
    let rows = numbers.read(Message::text("H"), 1..=MAX_ROWS)?;
    let slots = (lines - 1) * rows;
    if count > slots {
        return Err(numbers.error(message!("too-many-rungs", slots, count)));
    }
    let mut ladder = Ladder::empty(lines, rows);
    for _ in 0..count {
        let row = numbers.read(message!("rigging-rung-row"), 1..=rows)? - 1;
        let gap = numbers.read(message!("rigging-rung-line"), 1..=lines - 1)? - 1;
        numbers.place(&mut ladder, Rung { row, gap })?;
    }
    numbers.finish()?;
    Ok(ladder)
}

pub fn write(ladder: &Ladder) -> String {
    let rungs = ladder.rungs.iter().map(|rung| format!("{} {}\n", rung.row + 1, rung.gap + 1));
    format!("{} {} {}\n", ladder.lines, ladder.rungs.len(), ladder.rows)
        + &rungs.collect::<String>()
}

pub fn draw(ladder: &Ladder) -> MarkedLadder {
    let (added, bound) = (cycles::solve(ladder), cycles::lower_bound(ladder));
    let caption = match added.as_ref().map(Vec::len) {
        Some(0) => message!("add-no-rungs"),
        Some(count) => message!("add-rungs", rungs = count),
        None if bound > MAX_ADDED => {
            message!("needs-too-many-rungs", bound)
        }
        None => message!("no-rungs-fit"),
    };
    marked::ladder(ladder, |_| Mark::Given, &added.unwrap_or_default(), caption)
}

pub fn answer(added: Option<usize>) -> String {
    added.map_or_else(|| "-1\n".to_owned(), |count| format!("{count}\n"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::ladders::ladder::START;
    use crate::ladders::ladder::strategy::ladders;
    use crate::seeded;

    fn check(ladder: &Ladder) -> Result<(), TestCaseError> {
        let added = cycles::solve(ladder);
        let count = added.as_ref().map(Vec::len);
        prop_assert_eq!(count, backtrack::solve(ladder));
        prop_assert_eq!(count, deepening::solve(ladder));
        if let Some(added) = added {
            let mut rigged = ladder.clone();
            for rung in added {
                prop_assert!(ladder.slots().any(|slot| slot == rung));
                prop_assert_eq!(rigged.blocker(rung), None);
                rigged.rungs.push(rung);
            }
            prop_assert_eq!(rigged.result(), START);
        }
        Ok(())
    }

    proptest! {
        #![proptest_config(seeded(5000))]

        #[test]
        fn solvers_agree_and_the_added_rungs_solve_it(ladder in ladders(2..=6, 1..=8, 0..=20)) {
            check(&ladder)?;
        }

        #[test]
        fn no_input_makes_the_reader_panic(input in "[0-9 \n-]{0,40}|\\PC{0,20}") {
            if let Err(error) = parse(input.as_bytes()) {
                prop_assert!((1..=input.lines().count().max(1) as u64).contains(&error.args["line"].as_u64().unwrap()));
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(30))]

        #[test]
        fn solvers_agree_at_full_size(ladder in ladders(9..=10, 28..=30, 0..=5)) {
            check(&ladder)?;
        }
    }

    #[test]
    fn the_cycle_bound_and_gap_parity_are_not_the_answer() {
        let count = |input: &str| cycles::solve(&parse(input.as_bytes()).unwrap()).unwrap().len();
        assert_eq!(count("4 7 6  1 1  1 3  3 1  3 3  4 3  5 2  6 3"), 3);
        assert_eq!(count("3 6 6  1 1  2 2  3 1  4 2  5 1  6 2"), 0);
    }
}
