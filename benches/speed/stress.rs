//! How fast `stress` searches, and how small its counterexamples are.

use std::time::Instant;

use crate::bench::{Bench, largest, median, row, target};

pub const PROBLEM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/problems/boj15684");

pub fn figure_before(text: &str, mark: &str) -> f64 {
    let figure = text.split_once(mark).and_then(|(start, _)| start.rsplit([' ', '(']).next());
    figure.and_then(|figure| figure.replace(',', "").parse().ok()).expect("a figure")
}

pub fn search(bench: &Bench) {
    let said = bench.stdout(&format!(
        "grader stress boj15684 '{PROBLEM}/submissions/accepted/splits.cpp' -j 2 --for 5 --seed 1"
    ));
    let rate = figure_before(&said, " a second");
    target(
        "inputs a second, on a fast C++ solution",
        &format!("{rate:.0}"),
        "at least 1,000",
        rate >= 1000.0,
    );

    let (mut finding, mut in_all, mut rungs) = (Vec::new(), Vec::new(), Vec::new());
    for label in ["wrong_answer", "run_time_error"] {
        for entry in std::fs::read_dir(format!("{PROBLEM}/submissions/{label}"))
            .expect("solutions")
            .flatten()
        {
            let stress = |seed| {
                bench.stdout(&format!(
                    "grader stress boj15684 '{}' --seed {seed}",
                    entry.path().display()
                ))
            };
            stress(0);
            for seed in [1000, 2000, 3000] {
                let start = Instant::now();
                let said = stress(seed);
                in_all.push(start.elapsed().as_secs_f64());
                finding.push(if said.contains(" ms, ") {
                    figure_before(&said, " ms, ") / 1e3
                } else {
                    figure_before(&said, " s, ")
                });
                let input =
                    said.split("\ninput\n").nth(1).and_then(|rest| rest.split("\n\n").next());
                rungs.push(input.expect("an input").lines().count() as f64 - 1.0);
            }
        }
    }
    let worst = largest(&finding);
    target(
        "the longest search for a wrong solution's fault",
        &format!("{worst:.2} s"),
        "at most 2 s",
        worst <= 2.0,
    );
    row("  the longest with shrinking", &format!("{:.2} s", largest(&in_all)));
    let typical = median(rungs.clone());
    target(
        "rungs in a counterexample",
        &format!("{typical}, at worst {}", largest(&rungs)),
        "at most 4",
        typical <= 4.0,
    );
    let seconds = bench.seconds(&format!("grader run '{PROBLEM}'"));
    target(
        "all three solvers on every case",
        &format!("{seconds:.2} s"),
        "under 15 s",
        seconds < 15.0,
    );
}
