//! `cargo bench [NAME]`: each figure beside its baseline and its target, measured in one run.

mod bench;
mod builds;
mod class;
mod ladder;
mod runner;
mod stress;

type Benchmark = fn(&bench::Bench);

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let benchmarks: [(&str, Benchmark); 6] = [
        ("overhead", runner::overhead),
        ("limits", runner::limits),
        ("builds", builds::cached),
        ("stress", stress::search),
        ("class", class::regrade),
        ("cycles", ladder::worst_case),
    ];
    for (name, benchmark) in benchmarks {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n{name}");
            benchmark(&bench::Bench::new());
        }
    }
}
