//! Whether time grows in step with the work, and what a shard costs.

use crate::bench::{Bench, SUM, row, target};

fn linear(what: &str, [tenth, whole]: [f64; 2]) {
    let ratio = whole / tenth / 10.0;
    let figure = format!("{whole:.1} s  {ratio:.2}x linear");
    target(what, &figure, "at most 1.2x", ratio <= 1.2);
}

/// Distinct programs, of which a third fail half of the cases, with their roster.
fn make_class(bench: &Bench, students: usize) -> String {
    let mut roster = "id,name\n".to_owned();
    for id in (20_260_000..).take(students) {
        let fault = u8::from(id % 3 == 0);
        bench.file(
            &format!("class{students}/{id}.c"),
            SUM.replace("a + b", &format!("a + b + {fault} * (a & 1) + (a == {id})")),
        );
        roster += &format!("{id},student {id}\n");
    }
    bench.file(&format!("{students}.csv"), roster);
    format!("grader class cases class{students} --roster {students}.csv --sandbox namespaces -q")
}

pub fn growth(bench: &Bench) {
    bench.compile("sum", SUM, "-static");
    bench.sums("tenth", 10_000);
    bench.sums("whole", 100_000);
    bench.seconds("sync -f .");
    let runs = ["tenth", "whole"]
        .map(|cases| format!("grader run {cases} sum --sandbox namespaces --report json=r.json"));
    linear("100,000 cases, from 10,000", bench.race(3, runs.each_ref().map(String::as_str)));

    bench.sums("cases", 10);
    let grade = |students| {
        bench.seconds("rm -rf cache");
        bench.seconds_and_peak(&format!("{} --out out{students}", make_class(bench, students)))
    };
    let [tenth, whole] = [300, 3000].map(grade);
    linear("3,000 students on 10 cases, from 300", [tenth.0, whole.0]);
    row("  the peak memory of grader itself", &format!("{:.0} MiB", whole.1));
}

pub fn shards(bench: &Bench) {
    bench.sums("cases", 50);
    let grade = make_class(bench, 1000);
    // No student is in this one, so it only reads the whole download and starts a log.
    let empty = (1..)
        .map(|index| format!("{grade} --shard {index}/10000"))
        .find(|line| bench.stdout(&format!("{line} --dry-run")).contains(" 0 students"));
    let fixed = bench.seconds(&format!("{} --out empty", empty.expect("an empty shard")));
    row("1,000 C programs on 50 cases: a shard with no work", &format!("{fixed:.2} s"));
    let all: f64 = (1..=10)
        .map(|index| bench.seconds(&format!("{grade} -j 2 --shard {index}/10 --out shard{index}")))
        .sum();
    row("  one of 10 shards, on two cores", &format!("{:.1} s", all / 10.0));
    let folders: Vec<_> = (1..=10).map(|index| format!("shard{index}")).collect();
    let (seconds, mib) =
        bench.seconds_and_peak(&format!("grader report {} --out merged", folders.join(" ")));
    row("  merging them and writing every report", &format!("{seconds:.1} s, {mib:.0} MiB"));
}

pub fn groups(bench: &Bench) {
    let lines = [100, 1000].map(|count| {
        let group = |number| {
            bench.sums(&format!("{count}/g{number}"), 5);
            format!("[[group]]\nname = 'g{number}'\ncases = 'g{number}/*'\npoints = 1\n")
        };
        bench.file(&format!("{count}/problem.toml"), String::from_iter((0..count).map(group)));
        format!("grader run {count} --cmd 'echo 1' --case g0/0")
    });
    let [few, many] = bench.race(5, [&lines[0], &lines[1]]);
    row("starting on 100 groups of five cases", &format!("{few:.3} s"));
    target(
        "  on 1,000",
        &format!("{many:.3} s  {:.1}x", many / few),
        "at most 12x",
        many <= 12.0 * few,
    );
}

pub fn floods(bench: &Bench) {
    bench.sums("cases", 1);
    let lines = [("blank", "\n"), ("words", "some words in a line that is not short\n")].map(
        |(name, line)| {
            bench.file(name, line.repeat(60_000_000 / line.len()));
            format!("sh -c '! {} run cases --cmd \"cat {name}\"'", crate::bench::GRADER)
        },
    );
    let [blank, words] = bench.race(5, [&lines[0], &lines[1]]);
    row("a wrong output of 60 MB of words", &format!("{words:.3} s"));
    target(
        "  of blank lines",
        &format!("{blank:.3} s  {:.2}x", blank / words),
        "at most 2x",
        blank <= 2.0 * words,
    );
}
