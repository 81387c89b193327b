//! What the build cache and the precompiled header save.

use crate::bench::{Bench, median, row, target};

const SOLUTION: &str = include_str!("../../problems/boj15684/submissions/accepted/backtrack.cpp");
const JUDGE: &str = "grader run boj15684 a.cpp --case sample --sandbox namespaces";

pub fn cached(bench: &Bench) {
    let milliseconds = |seconds: f64| format!("{:5.0} ms", seconds * 1e3);
    bench.file("a.cpp", SOLUTION);
    row("C++ on the seven examples: the first time ever", &milliseconds(bench.seconds(JUDGE)));
    let edit = |number| {
        bench.file("a.cpp", format!("{SOLUTION}// {number}\n"));
        bench.race(1, [JUDGE, "g++ -O2 -Wall -std=gnu++17 -static a.cpp -o a"])
    };
    let rounds: Vec<_> = (0..5).map(edit).collect();
    let [edited, plain] =
        [0, 1].map(|index| median(rounds.iter().map(|round| round[index]).collect()));
    row("  after an edit", &format!("{}  {:.2}x g++ alone", milliseconds(edited), edited / plain));
    let [again] = bench.race(21, [JUDGE]);
    target("  unchanged", &milliseconds(again), "under 50 ms", again < 0.05);
}
