//! The fast solver on the slowest input that a hill climb can find for it.

use std::hint::black_box;
use std::time::Instant;

use batch_grader::internals::{Ladder, Rung, rigging_cycles};

use crate::bench::{Bench, target};

const STEPS: usize = 20_000;

pub fn worst_case(_: &Bench) {
    let mut random = fastrand::Rng::with_seed(1);
    let climbs = (2..=10).flat_map(|lines| [lines; 4]).map(|lines| climb(lines, &mut random));
    let timed = climbs.map(|ladder| (seconds(&ladder, 200), ladder));
    let (time, ladder) = timed.max_by(|a, b| a.0.total_cmp(&b.0)).expect("a ladder");
    let what = format!(
        "rigging-cycles, worst found ({} lines, {} rungs)",
        ladder.lines,
        ladder.rungs.len()
    );
    target(&what, &format!("{:.3} ms", time * 1e3), "under 1 ms", time < 1e-3);
}

/// Adds and removes a few rungs at a time, and keeps each change that is no faster to solve.
fn climb(lines: usize, random: &mut fastrand::Rng) -> Ladder {
    let mut slowest = (0.0, Ladder::empty(lines, 30));
    for _ in 0..STEPS {
        let mut ladder = slowest.1.clone();
        for _ in 0..random.usize(1..=4) {
            let rung = Rung { row: random.usize(..ladder.rows), gap: random.usize(..lines - 1) };
            match ladder.blocker(rung) {
                Some(blocker) => ladder.rungs.retain(|&other| other != blocker),
                None => ladder.rungs.push(rung),
            }
        }
        let time = seconds(&ladder, 3);
        if time >= slowest.0 * 0.99 {
            slowest = (time, ladder);
        }
    }
    slowest.1
}

/// The best of some tries, which leaves out the machine's noise.
fn seconds(ladder: &Ladder, tries: usize) -> f64 {
    let once = |_| {
        let start = Instant::now();
        black_box(rigging_cycles(black_box(ladder)));
        start.elapsed().as_secs_f64()
    };
    (0..tries).map(once).fold(f64::MAX, f64::min)
}
