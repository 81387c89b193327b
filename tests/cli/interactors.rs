//! Interactive and multi-pass problems.

use crate::scene::{Scene, column, needs};
use crate::wording::{assert_hint, said};

/// Says a number, and wants it back doubled. `prelude` runs first.
fn doubling(prelude: &str) -> Scene {
    let scene = Scene::new();
    scene.file("c/1.in", "21\n").file(
        "c/problem.toml",
        "[limits]\ntime = '200ms'\n[check]\ninteractor = 'talk.sh'\ntime = '2s'",
    );
    scene.file(
        "c/talk.sh",
        format!(
            r#"{prelude}
        read n < "$1"; echo $n
        read reply || {{ echo 'wrong output format no reply' >&2; exit 2; }}
        [ "$reply" = $((2 * n)) ] || {{ echo "wrong answer got $reply" >&2; exit 1; }}"#
        ),
    );
    scene
}

#[test]
fn whichever_side_fails_first_is_blamed_however_slow_the_other() {
    let table = [
        ("read n; echo $((2 * n))", "AC"),
        ("read n; echo 0; read more || exit 9", "WA"),
        ("read n; echo 0; exit 9", "WA"),
        ("echo 0; kill -SEGV $$", "WA"),
        ("read n; echo 0; while :; do :; done", "WA"),
        ("exit 9", "RE"),
        ("read n; kill -SEGV $$", "RE"),
        ("read n; echo 42; exit 9", "RE"),
        ("read n", "WA"),
        ("read n; while :; do :; done", "TLE"),
        ("read n; echo 42; exec >&-; while :; do :; done", "TLE"),
        ("read n; echo 42; cat > /dev/null; echo late", "AC"),
    ];
    for prelude in [
        "",
        "read() { builtin read \"$@\"; local code=$?; : $(sleep 0.1); return $code; }",
        "for ((i = 0; i < 40000; i++)); do :; done",
    ] {
        let scene = doubling(prelude);
        scene.file("c/2.in", "21\n").file("c/3.in", "21\n");
        for (script, verdict) in table {
            assert_eq!(
                scene.file("a.sh", script).verdicts("c a.sh"),
                [verdict; 3].join(" "),
                "{script} after {prelude:?}"
            );
        }
    }
}

#[test]
fn forgetting_to_flush_is_a_timeout_with_that_hint() {
    let scene = doubling("");
    scene.file("a.c", "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); scanf(\"%d\", &n); }");
    let result = scene.result("c a.c");
    assert_eq!(result["verdict"], "TLE");
    assert_hint(&result, "not-flushed");
}

#[test]
fn a_failure_shows_the_dialogue_and_the_interactors_words() {
    let scene = doubling("");
    scene
        .file("a.sh", "read n; echo 41")
        .grader("run c a.sh")
        .exits(1)
        .prints("got 41")
        .prints("< 21")
        .prints("> 41")
        .prints_with(
            said!(
                "method-program",
                kind = said!("checking-program", is_interactor = "true"),
                name = "talk.sh"
            ),
            &[],
        );
}

#[test]
fn a_program_that_talks_and_never_listens_is_stopped() {
    let scene = doubling("sed 's/.*/&&&&/'");
    let verdict = scene
        .file("a.sh", "yes '? 1 0000000000000000000000000000000000000000000000000000000'")
        .verdicts("c a.sh");
    assert_eq!(verdict, "TLE");
    assert_eq!(
        doubling("cat > /dev/null")
            .file("a.sh", "yes")
            .verdicts("c a.sh --output-limit 1MiB --time-limit 5"),
        "OLE"
    );
}

#[test]
fn an_interactor_that_fails_first_is_a_judge_error() {
    for prelude in ["exit 3", "kill -SEGV $$", "sleep 30", "while :; do :; done"] {
        let scene = doubling(prelude);
        scene
            .file("a.sh", "read n || exit 9; echo $((2 * n))")
            .grader("run c a.sh")
            .exits(3)
            .prints_with(
                said!("checker-failed", kind = said!("checking-program", is_interactor = "true")),
                &[],
            );
    }
    // One that crashes only because the submission has gone is not to blame.
    assert_eq!(doubling("read x || kill -SEGV $$").file("a.sh", "exit 9").verdicts("c a.sh"), "RE");
}

#[test]
fn time_that_the_interactor_takes_is_not_the_submissions() {
    let scene = doubling("while ((SECONDS < 3)); do :; done");
    scene.file("c/problem.toml", "[limits]\ntime = '100ms'\n[check]\ninteractor = 'talk.sh'");
    assert_eq!(scene.file("a.sh", "read n; echo $((2 * n))").verdicts("c a.sh"), "AC");
}

#[test]
fn every_protocol_has_its_interactor_and_testlib_a_checker_after_it() {
    needs!("python3");
    let scene = Scene::new();
    scene
        .case("1", "4\n", "8\n")
        .file("a.py", "print(2 * int(input()))")
        .file("b.py", "print(input())");
    scene.file("kattis.sh", r#"cat "$1"; read r; [ $r = "$(cat "$2")" ] && exit 42; exit 43"#);
    scene.file("cms.py", "import sys\nheard, said = open(sys.argv[1]), open(sys.argv[2], 'w')\nprint(input(), file=said, flush=True)\nprint(1 if heard.readline() == '8\\n' else 0.5)");
    scene
        .file("testlib.sh", r#"cat "$1"; read r; echo $r > "$2""#)
        .file("same.sh", r#"cmp -s "$2" "$3""#);
    for (flags, score) in [
        ("--interactor kattis.sh --protocol kattis", 0),
        ("--interactor cms.py --protocol cms", 50),
        ("--interactor testlib.sh --checker same.sh", 0),
    ] {
        assert_eq!(scene.verdicts(&format!("c a.py {flags}")), "AC", "{flags}");
        let wrong = scene.result(&format!("c b.py {flags}"));
        assert_eq!(
            (column(&wrong, "verdict"), &wrong["score"]),
            (vec!["WA"], &score.into()),
            "{flags}"
        );
    }
    assert_eq!(
        scene.verdicts("c --cmd 'python3 a.py' --interactor kattis.sh --protocol kattis"),
        "AC"
    );
}

#[test]
fn passes_share_the_checkers_files_and_nothing_of_the_submissions() {
    let scene = Scene::new();
    scene
        .case("1", "5\n", "")
        .file("c/problem.toml", "[check]\nprogram = 'check.sh'\nprotocol = 'kattis'\npasses = 2");
    scene.file(
        "c/check.sh",
        r#"read r
        if [ ! -e "${3}first" ]; then cp "$1" "${3}first"; echo $r > "${3}nextpass.in"; exit 42; fi
        [ $r = $(($(cat "${3}first") + 2)) ] && exit 42; exit 43"#,
    );
    assert_eq!(
        scene
            .file("a.sh", "test -e note && exit 1; touch note; read n; echo $((n + 1))")
            .verdicts("c a.sh"),
        "AC"
    );
    assert_eq!(scene.file("b.sh", "cat").verdicts("c b.sh"), "WA");
    scene
        .file("c/check.sh", "echo 1 > nextpass.in; exit 42")
        .grader("run c a.sh")
        .exits(3)
        .prints_with(said!("too-many-passes", pass = 3), &[]);
}

#[test]
fn stress_and_verify_work_on_an_interactive_problem() {
    let scene = doubling("");
    scene.file("c/problem.toml", "solvers = ['good.sh']\n[check]\ninteractor = 'talk.sh'\n[[generate]]\nname = 'g'\nrun = 'gen.sh {seed}'");
    scene.file("c/gen.sh", "echo $(($1 % 100))").file("c/good.sh", "read n; echo $((n + n))");
    scene.file("c/submissions/wrong_answer/w.sh", "read n; echo $((n % 10 * 2))");
    scene.grader("regen c").exits(0);
    assert!(!scene.list("c").iter().any(|name| name.ends_with(".out")));
    scene.grader("verify c").exits(0);
    scene
        .grader("stress c c/submissions/wrong_answer/w.sh --shrink-for 100ms")
        .exits(1)
        .prints_with("heading-dialogue", &[]);
}
