use super::ladder::{Ladder, Rung};
use crate::model::{Drawing, Mark, Message};

/// `ladder` with each rung marked by `mark`, and with the rungs `added`.
pub fn drawing(
    ladder: &Ladder,
    mark: impl Fn(Rung) -> Mark,
    added: &[Rung],
    caption: Message,
) -> Drawing {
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
    Drawing { lines: ladder.lines, rows: ladder.rows, rungs, given: ends(ladder), solved, caption }
}
