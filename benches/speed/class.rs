//! A class graded, and graded again with nothing changed.

use crate::bench::{Bench, row, target};

const GRADE: &str = "grader class cases class --out out -q";

pub fn regrade(bench: &Bench) {
    for case in 0..100 {
        bench.file(&format!("cases/{case}.in"), format!("{case}\n"));
        bench.file(&format!("cases/{case}.out"), format!("{case}\n"));
    }
    // Every source differs, and a third of the class fails half of the cases.
    for student in 0..300 {
        let fault = u8::from(student % 3 == 0);
        let source = format!(
            "#include <stdio.h>\nint main(void) {{ int n = {student}; scanf(\"%d\", &n); printf(\"%d\\n\", n + {fault} * (n & 1)); }}"
        );
        bench.file(&format!("class/{student}.c"), source);
    }
    let (seconds, first_peak) = bench.seconds_and_peak(GRADE);
    row("300 C programs on 100 cases", &format!("{seconds:.1} s"));
    let [again] = bench.race(5, [GRADE]);
    target("  again, unchanged", &format!("{again:.2} s"), "under 2 s", again < 2.0);
    let mib = first_peak.max(bench.seconds_and_peak(GRADE).1);
    target(
        "  the peak memory of grader itself",
        &format!("{mib:.0} MiB"),
        "under 200 MiB",
        mib < 200.0,
    );
}
