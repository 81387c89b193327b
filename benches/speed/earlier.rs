//! This build against an earlier one, whose path is in `GRADER_EARLIER`.

use crate::bench::{Bench, GRADER, SUM, median, row};
use crate::stress::{PROBLEM, figure_before};

pub fn compare(bench: &Bench) {
    let Ok(earlier) = std::env::var("GRADER_EARLIER") else {
        return row("GRADER_EARLIER names no earlier binary", "skipped");
    };
    let both = |line: &str| [&earlier, GRADER].map(|binary| format!("'{binary}' {line}"));
    bench.sums("cases", 1000);
    bench.compile("sum", SUM, "");
    bench.file("a.cpp", crate::builds::SOLUTION);
    bench.seconds("g++ -O2 a.cpp -o a");
    for (what, rounds, line) in [
        ("1,000 tiny cases, -j 1", 41, "run cases sum -j 1"),
        ("1,000 tiny cases, -j 2", 41, "run cases sum -j 2"),
        ("the seven examples, with a ready binary", 1001, "run boj15684 a --case sample"),
    ] {
        let [before, now] = bench.race(rounds, both(line).each_ref().map(String::as_str));
        let (ratio, before, now) = (now / before, before * 1e3, now * 1e3);
        row(what, &format!("{before:.1} ms, now {now:.1} ms  {ratio:.2}x the time"));
    }
    let solution = format!("{PROBLEM}/submissions/accepted/splits.cpp");
    let searches = both(&format!("stress boj15684 '{solution}' -j 2 --for 1 --seed 1"));
    let rate = |line: &String| figure_before(&bench.stdout(line), " a second");
    let rounds: Vec<_> = (0..15).map(|_| searches.each_ref().map(rate)).collect();
    let [before, now] = [0, 1].map(|side| median(rounds.iter().map(|it| it[side]).collect()));
    row("stress, inputs a second", &format!("{before}, now {now}  {:.2}x the time", before / now));
}
