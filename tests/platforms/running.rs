//! Verdicts, limits, and what is left afterwards.

use std::time::Duration;

use crate::scene::{Ran, Scene, column, eventually, needs};
use crate::{is_wine_without, with_actor};

const RUN: &str = "c '배 우/actor.c'";

#[test]
fn each_kind_of_failure_gets_its_verdict() {
    needs!("gcc");
    let scene = with_actor();
    let cases = [
        ("say 7", "7"),
        ("say 8", "7"),
        ("exit -1", ""),
        ("crash", ""),
        ("sleep", ""),
        ("spin", ""),
        ("flood", ""),
        ("grow", ""),
        ("reserve", "reserved"),
        ("write 2000000", "new"),
    ];
    for (number, (input, answer)) in cases.iter().enumerate() {
        scene.case(&number.to_string(), input, answer);
    }
    let result = scene.result(&format!("{RUN} --time-limit 1 --memory-limit 64 --output-limit 1"));
    assert_eq!(
        column(&result, "verdict").join(" "),
        "AC WA RE RE TLE TLE OLE MLE AC OLE",
        "{result}"
    );
    let codes = [2, 3, 4].map(|case| result["cases"][case]["code"].as_str().unwrap());
    assert_eq!(codes, ["exit-code", "segmentation-fault", "wall-time-limit"]);
    assert_eq!(scene.list("홍 길동"), [""; 0]);
}

#[test]
fn half_a_second_is_half_a_second() {
    needs!("gcc");
    if is_wine_without("CPU time") {
        return;
    }
    let scene = with_actor();
    let case =
        scene.case("1", "spin", "").result(&format!("{RUN} --time-limit 0.5"))["cases"][0].take();
    assert_eq!(case["code"], "time-limit-stopped");
    assert!((500.0..1500.0).contains(&case["cpu_ms"].as_f64().unwrap()), "{case}");
}

#[test]
fn each_case_starts_in_an_empty_folder() {
    needs!("gcc");
    let scene = with_actor();
    scene.case("1", "write 1", "new").case("2", "write 1", "new");
    assert_eq!(scene.verdicts(&format!("{RUN} -j 1")), "AC AC");
}

fn with_a_child(word: &str) -> Scene {
    let scene = with_actor();
    scene.case("1", format!("{word} {}", scene.path("beats").display()), "");
    scene
}

fn await_silence(scene: &Scene) {
    eventually("the child ends", || {
        let before = scene.read("beats");
        std::thread::sleep(Duration::from_secs(1));
        scene.read("beats") == before
    });
    assert!(scene.read("beats").len() < 1500, "it was left to end by itself");
}

#[test]
fn no_process_outlives_its_case() {
    needs!("gcc");
    let scene = with_a_child("leave");
    assert_eq!(scene.verdicts(&format!("{RUN} --sandbox none --time-limit 9")), "AC");
    await_silence(&scene);
}

#[test]
fn no_process_outlives_a_killed_judge() {
    needs!("gcc");
    let scene = with_a_child("stay");
    let mut judge = scene.start(&format!("run {RUN} --sandbox none --time-limit 30"));
    eventually("the child starts", || scene.path("beats").exists());
    judge.kill().unwrap();
    Ran::of(judge);
    await_silence(&scene);
}

#[test]
fn an_interactor_and_a_checker_have_their_say() {
    needs!("gcc");
    let scene = crate::scene();
    let interactor = r#"#include <stdio.h>
        int main() { for (int n = 0, m; n < 500; n++) { printf("%d\n", n); fflush(stdout); if (scanf("%d", &m) < 1 || m != n * 2) return 1; } }"#;
    let twice = r#"#include <stdio.h>
        int main() { for (int n; scanf("%d", &n) == 1;) printf("%d\n", n * 2), fflush(stdout); }"#;
    let checker = r#"#include <stdio.h>
        int main(int n, char **paths) { char out[9] = ""; fread(out, 1, 8, fopen(paths[2], "rb")); return out[0] != '8' || out[1] != '\n'; }"#;
    scene.case("1", "4", "").file("i.c", interactor).file("check.c", checker).file("a.c", twice);
    scene
        .file("wrong.c", twice.replace("* 2", "* 3"))
        .file("silent.c", twice.replace("printf(", "0 && printf("));
    scene.file("crash.c", "int main() { return 5; }");
    let verdicts = |flag| {
        ["a", "wrong", "silent", "crash"]
            .map(|name| scene.verdicts(&format!("c {name}.c {flag} --time-limit 1")))
    };
    assert_eq!(verdicts("--interactor i.c"), ["AC", "WA", "TLE", "RE"]);
    assert_eq!(verdicts("--checker check.c"), ["AC", "WA", "WA", "RE"]);
}

#[test]
fn named_files_stand_in_for_the_streams() {
    needs!("gcc");
    let scene = crate::scene();
    let source = r#"#include <stdio.h>
        int main() { int n; if (fscanf(fopen("res/in.txt", "r"), "%d", &n)) fprintf(fopen("out.txt", "w"), "%d\n", n + 1); }"#;
    scene.case("1", "4", "5\n").file("a.c", source);
    assert_eq!(
        scene.verdicts("c a.c --input-file res/in.txt --output-file out.txt --compare exact"),
        "AC"
    );
}
