//! `cargo bench [NAME]`: each figure beside its baseline and its target, measured in one run.

mod bench;
mod builds;
mod class;
mod earlier;
mod fast_paths;
mod ladder;
mod runner;
mod scale;
mod stress;

type Benchmark = fn(&bench::Bench);

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let benchmarks: [(&str, Benchmark); 22] = [
        ("overhead", runner::overhead),
        ("rivals", runner::rivals),
        ("start", runner::start),
        ("large", runner::large),
        ("limits", runner::limits),
        ("load", runner::load),
        ("builds", builds::cached),
        ("python", fast_paths::python_class),
        ("python-stress", fast_paths::python_stress),
        ("cpp", fast_paths::cpp_class),
        ("java", fast_paths::java_class),
        ("go", fast_paths::go_build),
        ("first", fast_paths::first_verdict),
        ("java-settings", builds::java_settings),
        ("groups", scale::groups),
        ("floods", scale::floods),
        ("stress", stress::search),
        ("class", class::regrade),
        ("growth", scale::growth),
        ("shards", scale::shards),
        ("cycles", ladder::worst_case),
        ("earlier", earlier::compare),
    ];
    for (name, benchmark) in benchmarks {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n{name}");
            benchmark(&bench::Bench::new());
        }
    }
}
