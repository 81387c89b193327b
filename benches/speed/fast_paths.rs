//! What the fast paths save, against a shell loop and against `--no-fast-paths`.

use crate::bench::{Bench, is_installed, median, row, target};
use crate::stress::figure_before;

const EACH_CASE: &str =
    r#"for i in cases/*.in; do timeout 2 "$@" <"$i" | cmp -s - "${i%.in}.ans" || exit 1; done"#;

struct Class<'a> {
    what: &'a str,
    students: usize,
    cases: usize,
    file: &'a str,
    /// `UNIQUE` makes each differ.
    source: &'a str,
    /// Compiles the folder `$0` and judges it.
    by_hand: &'a str,
    wanted: f64,
}

/// The interpreter itself. A version manager's shim would slow only the shell loop.
fn python(bench: &Bench) -> String {
    bench.stdout("python3 -c 'import sys; print(sys.executable)'").trim().to_owned()
}

fn class(bench: &Bench, Class { what, students, cases, file, source, by_hand, wanted }: Class) {
    bench.sums("cases", cases);
    bench.file("each.sh", EACH_CASE);
    bench.file("class.sh", format!("ls -d copy/* | xargs -P 2 -n 1 sh -c '{by_hand}'"));
    let grade = "grader class cases class --out out -j 2 --sandbox namespaces";
    let round = |round: usize| {
        for (student, folder) in (0..students).flat_map(|it| [(it, "class"), (it, "copy")]) {
            bench.file(
                &format!("{folder}/{student}/{file}"),
                source.replace("UNIQUE", &format!("{round}0{student}")),
            );
        }
        bench.race(1, [grade, &format!("{grade} --rejudge --no-fast-paths"), "sh class.sh"])
    };
    let rounds = Vec::from_iter((1..=4).map(round));
    let [fast, plain, shell] =
        [0, 1, 2].map(|at| median(rounds[1..].iter().map(|round| round[at]).collect()));
    let figure = |time: f64| format!("{time:.2} s  {:.2}x faster", shell / time);
    row(
        &format!("{students} {what} on {cases} cases: a two-way shell loop"),
        &format!("{shell:.2} s"),
    );
    target("  grader class", &figure(fast), &format!("at least {wanted}x"), shell >= wanted * fast);
    row("  with an empty cache", &figure(rounds[0][0]));
    row("  with --no-fast-paths", &figure(plain));
}

pub fn python_class(bench: &Bench) {
    let source = "# UNIQUE\na, b = map(int, input().split())\nprint(a + b)\n";
    let by_hand = &format!("{0} -m py_compile $0/a.py && sh each.sh {0} $0/a.py", python(bench));
    class(
        bench,
        Class {
            what: "Python programs",
            students: 24,
            cases: 10,
            file: "a.py",
            source,
            by_hand,
            wanted: 3.0,
        },
    );
}

pub fn java_class(bench: &Bench) {
    let source = "import java.util.*; // UNIQUE\nclass Main { public static void main(String[] a) { Scanner s = new Scanner(System.in); System.out.println(s.nextInt() + s.nextInt()); } }";
    let by_hand = "javac $0/Main.java && sh each.sh java -cp $0 Main";
    if is_installed("javac") {
        class(
            bench,
            Class {
                what: "Java programs",
                students: 12,
                cases: 10,
                file: "Main.java",
                source,
                by_hand,
                wanted: 2.0,
            },
        );
    }
}

pub fn cpp_class(bench: &Bench) {
    let main = "using namespace std;\nint main() { vector<int> v(2, UNIQUE); cin >> v[0] >> v[1]; cout << v[0] + v[1] << endl; }";
    let openings = [
        ("C++ programs", "#include <bits/stdc++.h>"),
        ("that open with a #pragma", "#pragma GCC optimize(\"O3\")\n#include <bits/stdc++.h>"),
        ("that include <iostream>", "#include <iostream>\n#include <vector>"),
    ];
    for (what, opening) in openings {
        let (source, by_hand) = (
            &format!("{opening}\n{main}"),
            "g++ -O2 -Wall -std=gnu++20 $0/a.cpp -o $0/a && sh each.sh $0/a",
        );
        class(
            bench,
            Class { what, students: 10, cases: 50, file: "a.cpp", source, by_hand, wanted: 3.0 },
        );
    }
}

pub fn python_stress(bench: &Bench) {
    const INPUTS: f64 = 100.0;
    bench.file("gen.py", "import random, sys\nrandom.seed(int(sys.argv[1]))\nprint(*random.choices(range(100), k=8))\n");
    bench.file("brute.py", "print(sorted(map(int, input().split()))[-1])\n");
    bench.file("a.py", "print(max(map(int, input().split())))\n");
    let once = "P gen.py $0 >$0.in && P brute.py <$0.in >$0.ans && timeout 2 P a.py <$0.in | cmp -s - $0.ans";
    bench.file(
        "loop.sh",
        format!("seq {INPUTS} | xargs -P 2 -n 1 sh -c '{}'", once.replace('P', &python(bench))),
    );
    let rate = |flag| {
        let said = bench.stdout(&format!(
            "grader stress a.py --reference brute.py --generator gen.py -j 2 --for 5 {flag}"
        ));
        figure_before(&said, " a second")
    };
    let rounds =
        [(); 3].map(|()| [rate(""), rate("--no-fast-paths"), INPUTS / bench.seconds("sh loop.sh")]);
    let [fast, plain, shell] =
        [0, 1, 2].map(|at| median(rounds.iter().map(|round| round[at]).collect()));
    let figure = |rate: f64| format!("{rate:.0} a second  {:.2}x", rate / shell);
    row("three Python programs: a two-way shell loop", &figure(shell));
    target("  grader stress", &figure(fast), "at least 8x", fast >= 8.0 * shell);
    row("  with --no-fast-paths", &figure(plain));
}

pub fn go_build(bench: &Bench) {
    bench.sums("cases", 1);
    for flag in ["", "--no-fast-paths"].into_iter().filter(|_| is_installed("go")) {
        let [_, edited] = [1, 2].map(|edit| {
            bench.file(
                "a.go",
                format!("package main\nimport \"fmt\"\nfunc main() {{ fmt.Println(1) }} // {edit}"),
            );
            bench.seconds(&format!("grader run cases a.go {flag}"))
        });
        row(&format!("a Go program after an edit {flag}"), &format!("{edited:.2} s"));
    }
}

/// `GRADER_ARCHIVE` is a folder with some problems of the testcase.ac archive.
pub fn first_verdict(bench: &Bench) {
    let Some(archive) = std::env::var_os("GRADER_ARCHIVE") else {
        return row("GRADER_ARCHIVE is not set", "skipped");
    };
    let earlier = std::env::var("GRADER_EARLIER").ok();
    let mut ratios = [Vec::new(), Vec::new()];
    for problem in std::fs::read_dir(archive).expect("a folder").flatten().map(|it| it.path()) {
        let files = std::fs::read_dir(&problem).expect("a folder").flatten();
        let Some(right) =
            files.map(|it| it.path()).find(|it| it.to_string_lossy().contains("/correct"))
        else {
            continue;
        };
        let own = format!("a.{}", right.extension().expect("a source").display());
        bench.file(&own, [std::fs::read(&right).expect("a source"), b"\n\n".into()].concat());
        let [(first, all), (_, before)] =
            ["grader", earlier.as_deref().unwrap_or("grader")].map(|binary| {
                let _ = std::fs::remove_dir_all(bench.path("cache"));
                bench.seconds_until(
                    &format!("{binary} run '{}' {own}", problem.display()),
                    "passes the samples",
                )
            });
        row(
            &problem.file_name().expect("a name").to_string_lossy(),
            &format!("{first:.1} s, {all:.1} s for all, and {before:.1} s with GRADER_EARLIER"),
        );
        ratios[0].push(before / first);
        ratios[1].push(before / all);
    }
    let [first, all] = ratios.map(median);
    target(
        "the first verdict from an empty cache",
        &format!("{first:.2}x sooner"),
        "at least 3x",
        first >= 3.0,
    );
    row("  the verdict on all cases", &format!("{all:.2}x sooner"));
}
