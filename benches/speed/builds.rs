//! What the build cache and precompiling save.

use crate::bench::{Bench, is_installed, median, row, target};

pub const SOLUTION: &str =
    include_str!("../../problems/boj15684/submissions/accepted/backtrack.cpp");
const JUDGE: &str = "grader run boj15684 a.cpp --case sample --sandbox namespaces";

pub fn cached(bench: &Bench) {
    let milliseconds = |seconds: f64| format!("{:5.0} ms", seconds * 1e3);
    bench.file("a.cpp", SOLUTION);
    row("C++ on the seven examples: the first time ever", &milliseconds(bench.seconds(JUDGE)));
    bench.file("a.cpp", format!("{SOLUTION}\n"));
    row("  the second time, which precompiles the header", &milliseconds(bench.seconds(JUDGE)));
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

/// Each other setting against the built-in ones.
pub fn java_settings(bench: &Bench) {
    const JAVAC: &str = "javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -encoding UTF-8 -proc:none -d .";
    if !is_installed("javac") {
        return;
    }
    bench.sums("cases", 10);
    let settings = [
        ("8 Java programs on 10 cases", String::new()),
        ("  without the flags for javac's own JVM", "compile = 'javac -d . {sources}'".to_owned()),
        ("  programs without the JDK's class archive", "flags = '-Xshare:off'".to_owned()),
        (
            "  programs with only the quick JIT compiler",
            "flags = '-XX:TieredStopAtLevel=1'".to_owned(),
        ),
        (
            "  strings joined without invokedynamic",
            format!("compile = '{JAVAC} -XDstringConcat=inline {{sources}}'"),
        ),
    ];
    let mut times = vec![Vec::new(); settings.len()];
    for round in 0..4 {
        for (index, (_, setting)) in settings.iter().enumerate() {
            bench.file("config/grader/languages.toml", format!("[java]\n{setting}"));
            for student in 0..if round == 0 { 1 } else { 8 } {
                let source = format!(
                    "import java.util.*; // {round} {index} {student}\nclass Main {{ public static void main(String[] a) {{ Scanner s = new Scanner(System.in); System.out.println(s.nextInt() + s.nextInt() + \"\"); }} }}"
                );
                bench.file(&format!("class{round}/{student}.java"), source);
            }
            times[index].push(bench.seconds(&format!(
                "grader class cases class{round} --out out -j 2 --sandbox namespaces --no-fast-paths"
            )));
        }
    }
    let times: Vec<_> = times.into_iter().map(|times| median(times[1..].to_vec())).collect();
    for ((what, _), time) in settings.iter().zip(&times) {
        row(what, &format!("{time:.1} s  {:.2}x", time / times[0]));
    }
    // A setting that is quicker on tiny cases must not be slower on a real one.
    bench.sums("one", 1);
    bench.file("Main.java", "class Main { public static void main(String[] a) { String s = \"\"; for (int i = 0; i < 60000; i++) s += i + \" \"; System.out.println(1); } }");
    bench.file("Sort.java", "import java.util.*; class Sort { public static void main(String[] a) { for (int i = 0; i < 20; i++) Arrays.sort(new Random(i).ints(500000).toArray()); System.out.println(1); } }");
    for (file, (what, setting)) in [("Sort", &settings[3]), ("Main", &settings[4])] {
        let [usual, changed] = ["", setting].map(|setting| {
            bench.file("config/grader/languages.toml", format!("[java]\n{setting}"));
            bench.figures(&format!("one {file}.java --time-limit 30"), "cpu_ms")[0]
        });
        row(&format!("{what}, on a long run"), &format!("{:.2}x the CPU time", changed / usual));
    }
}
