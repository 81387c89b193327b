//! What a case costs, and how closely limits are kept.

use crate::bench::{Bench, largest, median, row, target};

const SUM: &str = r#"#include <stdio.h>
int main(void) { int a, b; if (scanf("%d %d", &a, &b) == 2) printf("%d\n", a + b); }"#;

const SHELL_LOOP: &str =
    r#"for i in cases/*.in; do timeout 2 "$1" <"$i" | cmp -s - "${i%.in}.out" || exit 1; done"#;

pub fn overhead(bench: &Bench) {
    for case in 0..1000 {
        bench.file(&format!("cases/{case}.in"), format!("{case} 1\n"));
        bench.file(&format!("cases/{case}.out"), format!("{}\n", case + 1));
    }
    bench.compile("floor", include_str!("floor.c"), "");
    bench.file("loop.sh", SHELL_LOOP);
    for (linking, flags) in [("dynamic", ""), ("static", "-static")] {
        bench.compile("sum", SUM, flags);
        let [floor, one, landlock, none, two, shell] = bench.race(
            9,
            [
                "./floor ./sum cases 1000",
                "grader run cases sum -j 1 --sandbox namespaces",
                "grader run cases sum -j 1 --sandbox landlock",
                "grader run cases sum -j 1 --sandbox none",
                "grader run cases sum -j 2",
                "sh loop.sh ./sum",
            ],
        );
        let figure = |time: f64| format!("{:5.0} ms  {:.2}x", time * 1e3, time / floor);
        row(&format!("1,000 tiny cases, {linking} C: vfork and exec only"), &figure(floor));
        target("  grader -j 1, in namespaces", &figure(one), "at most 1.6x", one <= 1.6 * floor);
        row("  grader -j 1, under Landlock", &figure(landlock));
        row("  grader -j 1, with no sandbox", &figure(none));
        row("  grader -j 2", &figure(two));
        row("  a shell loop with timeout and cmp", &figure(shell));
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
