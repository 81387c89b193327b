//! A ladder with its answer marked.

use super::ladder::{Ladder, Rung};
use crate::model::message::Message;

#[derive(Clone, Debug, PartialEq)]
pub struct MarkedLadder {
    pub lines: usize,
    pub rows: usize,
    /// Row and gap, both from 0, in order from the top.
    pub rungs: Vec<(usize, usize, Mark)>,
    /// For each line, the walker that ends there in the ladder as given.
    pub given: Vec<u8>,
    /// The same once the marked rungs are added, where that differs.
    pub solved: Option<Vec<u8>>,
    /// The answer, in a sentence.
    pub caption: Message,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Given,
    Added,
    Kept,
    Dropped,
}

/// `ladder` with each rung marked by `mark`, and with the rungs `added`.
pub fn ladder(
    ladder: &Ladder,
    mark: impl Fn(Rung) -> Mark,
    added: &[Rung],
    caption: Message,
) -> MarkedLadder {
    let marked = ladder
        .rungs
        .iter()
        .map(|&rung| (rung, mark(rung)))
        .chain(added.iter().map(|&rung| (rung, Mark::Added)));
    let mut rungs: Vec<_> = marked.map(|(rung, mark)| (rung.row, rung.gap, mark)).collect();
    rungs.sort_unstable();
    let ends = |ladder: &Ladder| ladder.result()[..ladder.lines].to_vec();
    let whole = Ladder { rungs: [&ladder.rungs, added].concat(), ..ladder.clone() };
    let solved = (!added.is_empty()).then(|| ends(&whole));
    MarkedLadder {
        lines: ladder.lines,
        rows: ladder.rows,
        rungs,
        given: ends(ladder),
        solved,
        caption,
    }
}
