//! The machine's or the problem's fault is not charged to a student, and does not stay in the log.

use crate::class::{CLASS, RIGHT, course, totals};
use crate::scene::{Ran, Scene, eventually, needs};
use crate::wording::{assert_says, said};

fn grade(scene: &Scene, flags: &str) -> Ran {
    scene.grader(&format!("{CLASS} class --out out {flags}"))
}

#[test]
fn a_case_that_is_edited_during_a_run_leaves_no_result() {
    needs!("bash");
    let scene = course();
    scene.file("class/a.sh", format!("sleep 0.5; {RIGHT}"));
    let run = scene.start(&format!("{CLASS} class --out out -j 1 --events e.jsonl"));
    eventually("it judges", || {
        std::fs::read_to_string(scene.path("e.jsonl")).is_ok_and(|it| it.contains("case_started"))
    });
    scene.file("c/secret/3.out", "4");
    Ran::of(run).exits(3).prints_with("changed-while-judging", &[]);
    grade(scene.file("c/secret/3.out", "3"), "")
        .exits(0)
        .prints_with(said!("judged-now", cases = 1), &[]);
    assert_eq!(totals(&scene), "a=100");
}

#[test]
fn a_soft_limit_is_raised_and_a_hard_one_is_named() {
    needs!("bash", "python3");
    let programs = [
        ("v 250000", "b = bytearray(300 << 20)"),
        ("t 1", "import time\nwhile time.process_time() < 1.3: pass"),
    ];
    for (limit, program) in programs {
        let scene = Scene::new();
        scene.case("1", "", "1").file("class/a.py", format!("{program}\nprint(1)"));
        let under = |flags: &str, out: &str| {
            scene.shell(&format!(
                "ulimit -{flags}{limit}; $GRADER class c class -j 1 --time-limit 5 --out {out}"
            ))
        };
        under("", "out")
            .exits(3)
            .prints_with("machine-limit", &[&format!("ulimit -{}", &limit[..1])]);
        under("S", "out").exits(0);
        assert_eq!(totals(&scene), "a=100");
    }
}

/// A language whose compiler does what `tool` says, and whose programs are shell scripts.
fn with_compiler(tool: &str) -> Scene {
    let scene = course();
    let settings = format!(
        "[x]\nextensions = ['x']\ncompile = 'sh {0} {{main}}'\nrun = 'sh {{main}}'\nreads = ['{0}']\ncompile_time = '1s'",
        scene.path("tool").display()
    );
    scene
        .file("config/grader/languages.toml", settings)
        .file("tool", tool)
        .file("class/a.x", RIGHT);
    scene
}

#[test]
fn a_compiler_that_times_out_or_crashes_is_tried_again() {
    for (tool, code) in
        [("sleep 5", 0), ("kill -SEGV $$", 3), ("echo cc1: internal compiler error >&2; exit 4", 3)]
    {
        let mut scene = with_compiler(tool);
        scene.env("XDG_CACHE_HOME", scene.path("cache"));
        assert_eq!(grade(&scene, "").exits(code).stderr.is_empty(), code == 3);
        grade(scene.file("tool", ""), "").exits(0);
        assert_eq!(totals(&scene), "a=100", "{tool}");
    }
}

#[test]
fn results_stand_when_the_work_no_longer_builds() {
    let mut scene = with_compiler("");
    scene.env("XDG_CACHE_HOME", scene.path("cache"));
    grade(&scene, "").exits(0);
    scene.file("tool", "exit 1").case("secret/4", "4", "4").shell("rm -r cache").exits(0);
    grade(&scene, "").exits(3).prints_with("no-longer-builds", &[]);
    scene.shell("rm c/secret/4.*").exits(0);
    grade(&scene, "").exits(0);
    assert_eq!(totals(&scene), "a=100");
    grade(&scene, "--rejudge").exits(0).prints("a: 100 → 0");
}

#[test]
fn rejudging_sets_aside_what_the_log_holds() {
    needs!("bash");
    let scene = course();
    grade(
        scene.file("class/a.sh", RIGHT).file("class/b.sh", "cat").file("class/c.sh", "head -1"),
        "",
    )
    .exits(0);
    scene.file("out/results.jsonl", scene.read("out/results.jsonl").replace("\"AC\"", "\"WA\""));
    grade(&scene, "--rejudge a").exits(0).prints_with(said!("judged-now", cases = 4), &[]);
    assert_eq!(totals(&scene), "a=100 b=0 c=0");
    grade(&scene, "--rejudge a,nobody").refuses_with(said!("no-such-student", id = "nobody"), &[]);
    grade(&scene, "--rejudge").exits(0).prints_with(said!("judged-now", cases = 12), &[]);
    scene.grader("report out").exits(0);
    assert_eq!(totals(&scene), "a=100 b=100 c=100");
}

#[test]
fn a_damaged_class_line_is_named_and_gives_no_earlier_grades() {
    needs!("bash");
    let scene = course();
    grade(scene.file("class/a.sh", "echo 1"), "").exits(0);
    grade(scene.file("class/a.sh", RIGHT), "").exits(0);
    let log = scene.read("out/results.jsonl");
    let (at, line) =
        log.lines().enumerate().filter(|it| it.1.starts_with("{\"class\"")).last().unwrap();
    for damaged in [
        line[..40].to_owned(),
        line.replace("\"work\"", "\"wxrk\""),
        line.replace("\"class\":", "\"clxss\":"),
        "\0".repeat(50),
    ] {
        scene.file("out/results.jsonl", log.replace(line, &damaged));
        scene.grader("report out").refuses_with("class-line-damaged", &[&format!("{}", at + 1)]);
    }
    grade(&scene, "").exits(0).prints_with(said!("judged-now", cases = 0), &[]);
    scene.grader("report out").exits(0);
    assert_eq!(totals(&scene), "a=100");
}

#[test]
fn cases_are_read_however_they_were_saved() {
    needs!("python3");
    let scene = Scene::new();
    let korean = |text: &str| encoding_rs::EUC_KR.encode(text).0.into_owned();
    scene.case("1", "a\rb\r", "안녕 a\r안녕 b\r").case("2", "a\n", korean("안녕 a\n")).case(
        "3",
        korean("민수\n"),
        korean("안녕 민수\n"),
    );
    scene.case(
        "4",
        format!("{}\rb\n", "a".repeat(9000)),
        format!("안녕 {}\n안녕 b\n", "a".repeat(9000)),
    );
    scene
        .file(
            "a.py",
            "import sys\nfor line in sys.stdin.buffer: print('안녕', line.decode().strip())",
        )
        .file("b.py", "print('안녕')");
    assert_eq!(scene.verdicts("c a.py"), "AC AC AC AC");
    assert_eq!(scene.verdicts("c b.py"), "WA WA WA WA");
}

#[test]
fn a_guessed_encoding_that_may_have_cost_points_is_announced() {
    needs!("bash");
    let scene = Scene::new();
    scene.case("1", "", "Grüße").file("class/a.sh", b"echo Gr\xFC\xDFe");
    grade(&scene, "").exits(0).warns_with(said!("encodings-guessed", students = "a"), &[]);
    grade(&scene, "--encoding windows-1252").exits(0).prints("a: 0 → 100");
}

#[test]
fn each_languages_usual_temporary_file_works_and_is_gone_by_the_next_case() {
    needs!("gcc", "g++", "javac", "python3", "node", "bash");
    let scene = Scene::new();
    let c = "#include <stdio.h>\nint main() { FILE *f = tmpfile(); fputs(\"1\", f); rewind(f); putchar(fgetc(f)); }";
    scene
        .case("1", "", "1")
        .case("2", "", "1")
        .file("a.c", c)
        .file("a.cpp", c)
        .file("a.sh", "f=$(mktemp) && echo 1");
    scene
        .file("a.py", "import tempfile\ntempfile.TemporaryFile()\nprint(1)")
        .file("a.js", "require('fs').mkdtempSync(require('os').tmpdir() + '/a'); console.log(1)");
    scene.file("a.java", "class A { public static void main(String[] a) throws Exception { java.io.File.createTempFile(\"abc\", \"\"); System.out.println(1); } }");
    for level in ["namespaces", "landlock"].into_iter().filter(|level| scene.has_sandbox(level)) {
        scene.grader(&format!("run c a.c a.cpp a.sh a.py a.js a.java --sandbox {level}")).exits(0);
    }
    if scene.has_sandbox("namespaces") {
        scene.file("a.sh", "mkdir /tmp/kept && ! touch /tmp/*/x/y 2>/dev/null && touch /tmp/kept/x && chmod 0 /tmp/kept && echo 1");
        assert_eq!(scene.verdicts("c a.sh -j 1 --sandbox namespaces"), "AC AC");
    }
}

#[test]
fn void_main_has_one_result() {
    needs!("gcc");
    let scene = Scene::new();
    scene.case("1", "1", "1").case("2", "22", "22").case("3", "3", "3");
    scene.file("a.c", "#include <stdio.h>\n#include <stdlib.h>\nvoid main() { int n; scanf(\"%d\", &n); printf(\"%d\", n); if (n == 1) return; if (n == 3) exit(3); }");
    assert_eq!(scene.verdicts("c a.c"), "AC AC RE");
    assert_says(scene.result("c a.c")["notes"].to_string(), "main-made-int", &[]);
}

#[test]
fn java_works_from_a_cache_with_a_colon_in_its_path() {
    needs!("javac");
    let mut scene = Scene::new();
    scene.env("XDG_CACHE_HOME", scene.path("a:b")).case("1", "", "1").case("2", "", "1");
    scene.file("a.java", "package p; class A { static class B {} public static void main(String[] a) { new B(); System.out.println(1); } }");
    assert_eq!(scene.verdicts("c a.java"), "AC AC");
}

#[test]
fn a_case_that_nobody_passes_is_announced() {
    needs!("bash");
    let scene = course();
    ["a", "b", "c"].iter().for_each(|id| _ = scene.file(format!("class/{id}.sh"), RIGHT));
    grade(scene.case("secret/2", "2", "2\0\n\0"), "")
        .exits(0)
        .warns_with(said!("failed-by-all", cases = "c/secret/2"), &[]);
}
