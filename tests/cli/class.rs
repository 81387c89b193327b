//! `grader class`: scores, and that nothing is lost or done twice.

use rustix::process::Signal;

use crate::scene::{Ran, Scene, assert_has, eventually, needs, signal};
use crate::wording::{joined, said, statuses};

pub const CLASS: &str = "class c";
pub const RIGHT: &str = "read n; echo $n";

/// Three cases, whose answer is the input.
pub fn course() -> Scene {
    let scene = Scene::new();
    scene
        .case("sample/1", "0", "0")
        .case("secret/1", "1", "1")
        .case("secret/2", "2", "2")
        .case("secret/3", "3", "3");
    scene
}

pub fn sheet(scene: &Scene, name: &str) -> Vec<Vec<String>> {
    let text = scene.read(name);
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(text.strip_prefix('\u{FEFF}').unwrap().as_bytes());
    reader.records().map(|row| row.unwrap().iter().map(str::to_owned).collect()).collect()
}

/// Like `kim=100 lee=`.
pub fn totals(scene: &Scene) -> String {
    let rows = sheet(scene, "out/gradebook.csv");
    let total = rows[0].iter().rposition(|it| it == "total").unwrap();
    Vec::from_iter(rows[1..].iter().map(|row| format!("{}={}", row[0], row[total]))).join(" ")
}

#[test]
fn every_row_of_a_mixed_class_of_300_is_right() {
    needs!("gcc", "python3", "javac", "bash");
    let scene = course();
    let c = |body: &str| {
        format!(
            "#include <stdio.h>\nint main() {{ int n; scanf(\"%d\", &n); {body} printf(\"%d\", n); }}"
        )
    };
    let kinds = [
        ("c", c(""), "100"),
        ("c", c("if (n == 3) for (;;);"), "66.67"),
        ("c", c("if (n > 1) return 1;"), "33.33"),
        ("c", c("oops"), "0"),
        ("py", "print(input())".to_owned(), "100"),
        ("py", "print(2)".to_owned(), "33.33"),
        ("sh", RIGHT.to_owned(), "100"),
        (
            "java",
            "class A { public static void main(String[] a) { System.out.println(1); } }".to_owned(),
            "33.33",
        ),
        ("pdf", String::new(), ""),
        ("", String::new(), ""),
    ];
    let (mut roster, mut expected) = ("학번,이름\n".to_owned(), Vec::new());
    for student in 0..300 {
        let (extension, source, total) = &kinds[student % kinds.len()];
        // The slow kinds come in a few variants only; identical work is judged once.
        let variant = student % if matches!(student % 10, 1 | 7) { 30 } else { 100 };
        if !extension.is_empty() {
            scene.file(
                format!("class/{student:04}/a.{extension}"),
                format!("{source}{}", "\n".repeat(variant)),
            );
        }
        roster += &format!("{student:04},학생{student}\n");
        expected.push(format!("{student:04}={total}"));
    }
    scene
        .file("roster.csv", roster)
        .grader(&format!("{CLASS} class --roster roster.csv --out out --time-limit 1"))
        .exits(0)
        .prints_with(statuses(&[(240, "graded"), (30, "missing"), (30, "unreadable")]), &[]);
    assert_eq!(totals(&scene), expected.join(" "));
    assert_eq!(scene.list("out/feedback").len(), 300);
}

#[test]
fn groups_are_summed_exactly_and_the_same_everywhere() {
    needs!("bash");
    let scene = course();
    let group = |name: &str, cases: &str, rest: &str| {
        format!("[[group]]\nname = '{name}'\ncases = {cases}\n{rest}\n")
    };
    let groups = [
        group("each", "'secret/*'", "points = 10\nscoring = 'each'"),
        group("also", "'secret'", "points = 10\nscoring = 'each'"),
        group("all", "['secret/1', 'secret/2']", "points = 0.5"),
        group("after", "'secret/3'", "points = 100\nrequires = ['all']"),
    ];
    scene
        .file("c/problem.toml", groups.concat())
        .file("class/a.sh", RIGHT)
        .file("class/b.sh", "echo 3")
        .file("class/c.sh", "read n; echo $((n % 3))");
    let report = scene.grader(&format!("{CLASS} class --out out --report json")).exits(0).json();
    assert_eq!(totals(&scene), "a=120.5 b=6.67 c=13.83");
    assert!(report["results"][1]["score"] == 6.67 && report["results"][1]["max_score"] == 120.5);
    assert_eq!(scene.result("c class/b.sh")["score"], 6.67);
    assert_has(scene.read("out/feedback/b.html"), "6.67");
    let mut workbook =
        zip::ZipArchive::new(std::fs::File::open(scene.path("out/gradebook.xlsx")).unwrap())
            .unwrap();
    assert_has(
        std::io::read_to_string(workbook.by_name("xl/worksheets/sheet1.xml").unwrap()).unwrap(),
        "<v>6.67</v>",
    );

    for (manifest, fault) in [
        (group("a", "'big*'", "points = 1"), said!("group-matches-nothing", pattern = "big*")),
        (group("a", "'*'", "points = -1"), said!("group-bad-points")),
        (group("a", "'*'", "points = 1\nrequires = ['a']"), said!("group-bad-requirement")),
    ] {
        scene.file("c/problem.toml", manifest).grader("run c class/a.sh").refuses_with(fault, &[]);
    }
}

#[test]
fn a_judge_error_is_a_blank_that_is_tried_again() {
    needs!("bash");
    let scene = course();
    scene.file("class/a.sh", RIGHT).file("class/b.x", RIGHT);
    scene.file(
        "config/grader/languages.toml",
        format!("[x]\nextensions = ['x']\nrun = '{} {{main}}'", scene.path("tool").display()),
    );
    scene.grader(&format!("{CLASS} class --out out")).exits(3).prints_with("tool-missing", &[]);
    assert_eq!(totals(&scene), "a=100 b=");
    scene
        .executable("tool", "#!/bin/sh\n. \"$1\"")
        .grader(&format!("{CLASS} class --out out"))
        .exits(0)
        .prints_with(joined!["b: ", said!("blank"), " → 100"], &[])
        .prints_with(said!("judged-now", cases = 4), &[]);
}

#[test]
fn only_what_changed_is_judged_and_moved_grades_are_listed() {
    needs!("bash");
    let scene = course();
    let grade = |flags: &str| scene.grader(&format!("{CLASS} class --out out {flags}")).exits(0);
    scene.file("class/a.sh", RIGHT).file("class/b.sh", "echo 2");
    grade("").prints_with(said!("judged-now", cases = 8), &[]);
    let log = scene.read("out/results.jsonl");
    grade("")
        .prints_with(said!("judged-now", cases = 0), &[])
        .prints_with(said!("grades-moved", grades = 0), &[]);
    assert_eq!(scene.read("out/results.jsonl"), log);
    scene.file("class/late.sh", RIGHT);
    grade("")
        .prints_with(said!("judged-now", cases = 4), &[])
        .prints_with(joined!["late: ", said!("not-listed"), " → 100"], &[]);
    scene.case("secret/3", "2 ", "2");
    grade("")
        .prints_with(said!("judged-now", cases = 3), &[])
        .prints_with(joined![said!("grades-moved", grades = 1), ":\n  b: 33.33 → 66.67"], &[]);
    grade("--time-limit 3").prints_with(said!("judged-now", cases = 12), &[]);
    assert!(scene.read("out/results.jsonl").starts_with(&log));

    let before = ["gradebook.csv", "report.html", "feedback/b.html"]
        .map(|name| scene.read(&format!("out/{name}")));
    scene.shell("mkdir alone; mv out/results.jsonl alone; rm -r out c class; $GRADER report alone --out out").exits(0);
    assert_eq!(
        ["gradebook.csv", "report.html", "feedback/b.html"]
            .map(|name| scene.read(&format!("out/{name}"))),
        before
    );
}

#[test]
fn a_run_that_is_killed_cut_or_out_of_disk_ends_with_the_same_gradebook() {
    needs!("bash");
    let scene = course();
    for student in 0..30 {
        scene.file(
            format!("class/{student}.sh"),
            format!("read n; echo $((n % {}))", student % 5 + 1),
        );
    }
    scene.grader(&format!("{CLASS} class --out whole")).exits(0);
    let (line, mut random) = (format!("{CLASS} class --out out"), fastrand::Rng::with_seed(1));
    let log_size = || scene.path("out/results.jsonl").metadata().map_or(0, |data| data.len());
    scene
        .shell(&format!("ulimit -f 30; $GRADER {line}"))
        .exits(3)
        .warns_with("log-unwritable", &[]);
    for round in 0..6 {
        let (mut child, goal) = (scene.start(&line), log_size() + random.u64(1..4000));
        while log_size() < goal && child.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        if child.try_wait().unwrap().is_none() {
            signal(&child, if round % 2 == 0 { Signal::KILL } else { Signal::INT });
        }
        Ran::of(child);
        let log =
            std::fs::File::options().write(true).open(scene.path("out/results.jsonl")).unwrap();
        log.set_len(log_size() - random.u64(..300)).unwrap();
    }
    scene.grader(&line).exits(0);
    assert_eq!(scene.read("out/gradebook.csv"), scene.read("whole/gradebook.csv"));
}

#[test]
fn a_second_run_and_the_users_own_files_are_kept_apart() {
    needs!("bash");
    let scene = course();
    scene.file("class/a.sh", "sleep 40");
    let first = scene.start(&format!("{CLASS} class --out out --time-limit 50"));
    eventually("it judges", || {
        std::fs::read_to_string(scene.path("out/results.jsonl"))
            .is_ok_and(|log| log.contains("toolchain"))
    });
    scene.grader(&format!("{CLASS} class --out out")).exits(3).warns_with("log-in-use", &[]);
    signal(&first, Signal::INT);
    Ran::of(first).exits(130);
    scene.grader("report out").exits(3);
    assert_eq!(totals(&scene), "a=");

    scene
        .file("mine/gradebook.csv", "mine")
        .grader(&format!("{CLASS} class --out mine"))
        .refuses_with("would-be-written-over", &[]);
    scene.grader(&format!("{CLASS} class --out class")).refuses_with("out-is-submissions", &[]);
    for taken in ["class/a.sh", "out/gradebook.csv"] {
        scene
            .grader(&format!("{CLASS} class --out out --report csv={taken}"))
            .refuses_with("report-would-overwrite", &[]);
    }
    scene
        .file("mine/results.jsonl", "mine")
        .grader(&format!("{CLASS} class --out mine"))
        .refuses_with("would-be-written-over", &[]);
    scene.grader("report mine").refuses(&["results.jsonl"]);
}

#[test]
fn a_class_is_never_run_uncontained_by_default() {
    needs!("cc", "bash");
    let scene = course();
    scene.file("class/a.sh", RIGHT).executable("hobble", crate::scene::build("hobble"));
    scene
        .shell("./hobble all $GRADER class c class --out out")
        .exits(3)
        .warns_with("class-without-sandbox", &[]);
    scene
        .shell("./hobble all $GRADER class c class --out out --sandbox none")
        .exits(0)
        .prints_with(said!("sandbox-named", sandbox = "none"), &[]);
}
