//! What a case costs, and how closely limits are kept.

use crate::bench::{Bench, SHELL_LOOP, SUM, is_installed, largest, median, row, target};

pub fn overhead(bench: &Bench) {
    bench.sums("cases", 1000);
    bench.compile("floor", include_str!("floor.c"), "");
    bench.file("loop.sh", SHELL_LOOP);
    for (linking, flags) in [("dynamic", ""), ("static", "-static")] {
        bench.compile("sum", SUM, flags);
        let [floor, one, landlock, none, two, shell] = bench.race(
            15,
            [
                "./floor ./sum cases 1000",
                "grader run cases sum -j 1 --sandbox namespaces",
                "grader run cases sum -j 1 --sandbox landlock",
                "grader run cases sum -j 1 --sandbox none",
                "grader run cases sum -j 2 --sandbox namespaces",
                "sh loop.sh ./sum cases",
            ],
        );
        let figure = |time: f64| format!("{:5.0} ms  {:.2}x", time * 1e3, time / floor);
        row(&format!("1,000 tiny cases, {linking} C: vfork and exec only"), &figure(floor));
        target("  grader -j 1, in namespaces", &figure(one), "at most 1.4x", one <= 1.4 * floor);
        row("  grader -j 1, under Landlock", &figure(landlock));
        row("  grader -j 1, with no sandbox", &figure(none));
        row("  grader -j 2, in namespaces", &figure(two));
        target(
            "    against -j 1",
            &format!("{:.2}x faster", one / two),
            "at least 1.5x",
            one >= 1.5 * two,
        );
        row("  a shell loop with timeout and cmp", &figure(shell));
    }
}

/// The same cases in the layout of each other judge, one case at a time.
pub fn rivals(bench: &Bench) {
    const OURS: &str = "grader run problem/data/secret sum -j 1 --sandbox namespaces";
    bench.sums("problem/data/secret", 1000);
    bench.compile("floor", include_str!("floor.c"), "");
    let compare = |theirs: &str| {
        bench.seconds(theirs);
        let [floor, ours, theirs] =
            bench.race(5, ["./floor ./sum problem/data/secret 1000", OURS, theirs]);
        (
            format!(
                "{theirs:.1} s  {:.1}x grader, {:.1}x the floor",
                theirs / ours,
                theirs / floor
            ),
            theirs / ours,
        )
    };
    if is_installed("oj") {
        for case in 0..1000 {
            bench.file(&format!("test/{case}.in"), format!("{case} 1\n"));
            bench.file(&format!("test/{case}.out"), format!("{}\n", case + 1));
        }
        // With this in its cache, it does not go online to look for an update.
        let checked = serde_json::json!({ "time": u32::MAX, "version": "0.0.0" });
        let cache = serde_json::json!({ "online-judge-tools": checked, "online-judge-api-client": checked });
        bench.file("cache/online-judge-tools/pypi.json", cache.to_string());
        for (linking, flags) in [("dynamic", ""), ("static", "-static")] {
            bench.compile("sum", SUM, flags);
            let (figure, ratio) = compare("oj test -c ./sum -t 2 --mle 512");
            target(
                &format!("1,000 tiny cases, {linking} C: online-judge-tools"),
                &figure,
                "at least 10x",
                ratio >= 10.0,
            );
        }
    }
    if is_installed("bt") {
        bench.file("problem/problem.yaml", "problem_format_version: 2025-09\nname: Sum\nuuid: 00000000-0000-4000-8000-000000000000\nlimits: {time_limit: 2}\n");
        bench.file("problem/statement/problem.en.tex", "\\problemname{Sum}\n");
        bench.file("problem/submissions/accepted/sum.c", SUM);
        bench.compile("sum", SUM, "-static");
        row(
            "1,000 tiny cases, static C: BAPCtools",
            &compare("bt run --problem problem -G -B -j 1").0,
        );
    }
}

pub fn start(bench: &Bench) {
    bench.file("a.cpp", crate::builds::SOLUTION);
    bench.seconds("g++ -O2 a.cpp -o a");
    const LOOP: &str = concat!(
        "sh -c 'for i in \"$0\"/*.in; do timeout 2 ./a <\"$i\" | cmp -s - \"${i%.in}.out\"; done' '",
        env!("CARGO_MANIFEST_DIR"),
        "/testdata/boj15684/sample'"
    );
    let [time, shell] =
        bench.race(101, ["grader run boj15684 a --case sample --sandbox namespaces", LOOP]);
    target(
        "the seven examples, with a ready binary",
        &format!("{:.1} ms", time * 1e3),
        "under 25 ms",
        time < 0.025,
    );
    row("  a shell loop with timeout and cmp", &format!("{:.1} ms", shell * 1e3));
}

pub fn large(bench: &Bench) {
    const COPY: &str = "#include <unistd.h>
        char b[65536]; int main(void) { for (long n; (n = read(0, b, sizeof b)) > 0;) if (write(1, b, n) != n) return 1; }";
    const JUDGE: &str = "grader run cases copy --sandbox namespaces";
    let text: String = (100_000_000..120_000_000).map(|number| format!("{number}\n")).collect();
    bench.file("cases/1.in", &text);
    bench.file("cases/1.ans", &text);
    bench.compile("copy", COPY, "");
    bench.seconds("sync cases/1.in cases/1.ans");
    let [pipe, ours] = bench.race(9, ["sh -c './copy < cases/1.in | cmp - cases/1.ans'", JUDGE]);
    row("200 MB in and out: program < in | cmp - out", &format!("{:.0} ms", pipe * 1e3));
    target(
        "  grader",
        &format!("{:.0} ms  {:.2}x", ours * 1e3, ours / pipe),
        "at most 2x",
        ours <= 2.0 * pipe,
    );
    let mib = bench.seconds_and_peak(JUDGE).1;
    target(
        "  the peak memory of grader itself",
        &format!("{mib:.0} MiB"),
        "under 64 MiB",
        mib < 64.0,
    );
}

/// Programs that do a fixed amount of work, judged while two other processes keep the cores busy.
pub fn load(bench: &Bench) {
    const WORK: &str = r#"#include <stdio.h>
        int main(void) { long n; unsigned long x = 1; if (scanf("%ld", &n) != 1) return 1;
        while (n--) x ^= x * x + n >> 3; return x == 0; }"#;
    bench.compile("work", WORK, "");
    let cases = |folder: &str, count: usize, steps: f64| {
        for case in 0..count {
            bench.file(&format!("{folder}/{case}.in"), format!("{steps:.0}\n"));
            bench.file(&format!("{folder}/{case}.ans"), "");
        }
    };
    cases("trial", 9, 2e8);
    let steps_in_the_limit = 2e8 * 500.0 / median(bench.figures("trial work -j 1", "cpu_ms"));
    bench.file("long", "1000000000000\n");
    let busy = |_| {
        let input = std::fs::File::open(bench.path("long")).expect("a file");
        std::process::Command::new(bench.path("work")).stdin(input).spawn().expect("a busy process")
    };
    let mut neighbours: Vec<_> = (0..2).map(busy).collect();
    for (share, verdict) in [(0.7, "AC"), (1.3, "TLE")] {
        cases(verdict, 100, steps_in_the_limit * share);
        let report = bench.stdout(&format!(
            "grader run {verdict} work --time-limit 500ms --sandbox namespaces --report csv"
        ));
        let right = report.lines().filter(|line| line.split(',').nth(3) == Some(verdict)).count();
        target(
            &format!("100 runs at {share}x the limit, with both cores busy"),
            &format!("{right} {verdict}"),
            "all",
            right == 100,
        );
    }
    for neighbour in &mut neighbours {
        neighbour.kill().and_then(|()| neighbour.wait()).expect("a process of our own");
    }
}

pub fn limits(bench: &Bench) {
    for case in 0..20 {
        bench.file(&format!("cases/{case}.in"), "");
        bench.file(&format!("cases/{case}.out"), "");
    }
    bench.compile("spin", "int main(void) { for (volatile long i = 0; i < 1L << 36; i++) {} }", "");
    let cut_off = 240.0;
    let times = bench.figures("cases spin -j 1 --time-limit 200ms", "cpu_ms");
    let (typical, worst) = (median(times.clone()) - cut_off, largest(&times) - cut_off);
    let figure = format!("{typical:.1} ms, at worst {worst:.1}");
    target("a busy loop runs past its cut-off by", &figure, "at most 20 ms", worst <= 20.0);

    for (linking, flags) in [("dynamic", ""), ("static", "-static")] {
        bench.compile("empty", "int main(void) {}", flags);
        let mib = largest(&bench.figures("cases empty", "memory_kib")) / 1024.0;
        target(
            &format!("an empty {linking} C program is charged"),
            &format!("{mib:.1} MiB"),
            "under 4 MiB",
            mib < 4.0,
        );
    }
}
