//! Checkers, by each protocol.

use crate::scene::{Scene, assert_has, column, needs};
use crate::wording::{Any, assert_message, fates, joined, said};

/// Each case's input is what its checker does.
fn scripted(protocol: &str, scripts: &[&str]) -> Scene {
    let scene = Scene::new();
    scene.file("check.sh", ". \"$1\"").file("a.sh", "echo 7");
    scene.file(
        "c/problem.toml",
        format!("[check]\nprogram = '../check.sh'\nprotocol = '{protocol}'\ntime = '500ms'"),
    );
    for (script, number) in scripts.iter().zip(1..) {
        scene.case(&number.to_string(), script, "8\n");
    }
    scene
}

#[test]
fn each_protocol_gets_its_files_in_its_own_order() {
    for (protocol, script) in [
        ("testlib", r#"[ "$(cat "$2" "$3")" = "$(printf '7\n8')" ]"#),
        ("cms", r#"[ "$(cat "$2" "$3")" = "$(printf '8\n7')" ] && echo 1"#),
        (
            "kattis",
            r#"[ "$(cat "$2" -)" = "$(printf '8\n7')" ] && echo fine > "${3}judgemessage.txt" && exit 42"#,
        ),
    ] {
        assert_eq!(scripted(protocol, &[script]).verdicts("c a.sh"), "AC", "{protocol}");
    }
}

#[test]
fn testlib_replies_give_verdicts_scores_and_messages() {
    let scene = scripted(
        "testlib",
        &[
            "echo 'ok 1 number' >&2",
            "echo 'wrong answer 7 is not 8' >&2; exit 1",
            "echo 'wrong output format no number' >&2; exit 2",
            "echo 'points 0.25 nearly' >&2; exit 7",
            "echo 'points 1' >&2; exit 7",
            "echo 'partially correct (0) nothing' >&2",
            "echo 'partially correct (50) half' >&2; exit 50",
            "printf 'wrong answer found\\npartially correct (1)' >&2; exit 1",
        ],
    );
    let result = scene.result("c a.sh");
    assert_eq!(column(&result, "verdict").join(" "), "AC WA WA WA AC WA WA WA");
    assert_eq!(result["score"], 34.38);
    assert_eq!(column(&result, "message")[..2], ["1 number", "7 is not 8"]);
    assert_eq!(result["cases"][3]["score"], 3.13);
    scene
        .grader("run c a.sh --case 4")
        .exits(1)
        .prints_with(said!("share-of-case", percent = 25), &[])
        .prints_with(
            said!(
                "method-program",
                kind = said!("checking-program", is_interactor = "false"),
                name = "../check.sh"
            ),
            &[],
        )
        .prints_with("heading-answer", &[]);
}

#[test]
fn kattis_and_cms_replies_give_verdicts_scores_and_messages() {
    let result = scripted(
        "kattis",
        &[
            "echo staff > judgemessage.txt; echo you > teammessage.txt; exit 43",
            "echo 0.5 > score_multiplier.txt; exit 42",
            "test -e judgemessage.txt && exit 1; exit 42",
            "exit 42",
        ],
    )
    .result("c a.sh -j 1");
    assert_eq!(column(&result, "verdict").join(" "), "WA WA AC AC");
    assert_eq!(
        (result["score"].as_f64(), column(&result, "message")[0]),
        (Some(62.5), "staff you")
    );

    let result = scripted(
        "cms",
        &["echo 1.0", "echo 0.0; echo translate:wrong >&2", "echo 0.1; echo 반만 >&2"],
    )
    .result("c a.sh");
    let messages = column(&result, "message");
    let partial =
        said!("with-checker-words", fault = said!("share-of-case", percent = 10), said = "반만");
    assert!(messages.len() == 3 && messages[0].is_empty(), "{messages:?}");
    assert!(said!("cms-wrong").is(messages[1]) && partial.is(messages[2]), "{messages:?}");
    assert_message(&result["cases"][1], "cms-wrong");
    assert_message(&result["cases"][2], partial);
    assert_eq!(result["score"], 36.67);
}

#[test]
fn a_checker_that_fails_is_a_judge_error_and_never_a_zero() {
    for (protocol, scripts) in [
        (
            "testlib",
            &[
                "echo 'FAIL no answer' >&2; exit 3",
                "kill -SEGV $$",
                "sleep 20",
                "while :; do :; done",
                "exit 42",
                "echo 'points 50' >&2; exit 7",
                "echo 'points nan' >&2; exit 7",
            ][..],
        ),
        (
            "kattis",
            &[
                "exit 0",
                "echo 1 > score.txt; exit 43",
                "echo x > nextpass.in; exit 42",
                "echo 2 > score_multiplier.txt; exit 42",
            ],
        ),
        ("cms", &["echo 1; exit 1", "echo 1.5", "echo right", "true"]),
    ] {
        let ran = scripted(protocol, scripts).grader("run c a.sh --report json").exits(3);
        let result = &ran.json()["results"][0];
        assert_eq!(column(result, "verdict"), vec!["JE"; scripts.len()], "{protocol}");
        assert!(result["score"].is_null());
    }
}

#[test]
fn an_uncaught_exception_is_not_taken_for_a_wrong_answer() {
    needs!("python3");
    let scene = Scene::new();
    scene
        .case("1", "", "")
        .file("a.sh", "echo x")
        .file("check.py", "import sys\nint(open(sys.argv[2]).read())");
    scene
        .grader("run c a.sh --checker check.py")
        .exits(3)
        .prints_with(
            said!(
                "checker-failed",
                kind = said!("checking-program", is_interactor = "false"),
                why = said!("checker-crashed")
            ),
            &[],
        )
        .prints("ValueError");
    scene
        .file("a.sh", "echo 'Traceback (most recent call last):'")
        .file("check.py", "import sys\nsys.exit(open(sys.argv[2]).read())");
    assert_eq!(scene.verdicts("c a.sh --checker check.py"), "WA");
}

#[test]
fn a_checker_that_does_not_compile_is_a_judge_error() {
    let scene = Scene::new();
    scene.case("1", "", "").file("a.sh", "echo").file("check.c", "int main() { oops }");
    scene
        .grader("run c a.sh --checker check.c")
        .exits(3)
        .prints_with(said!("checker-build-failed", name = joined![Any, "check.c"]), &[])
        .prints("oops");
}

#[test]
fn a_checker_is_not_asked_about_a_run_that_failed() {
    let scene = scripted("testlib", &["exit 0"]);
    assert_eq!(scene.file("b.sh", "exit 3").verdicts("c b.sh"), "RE");
}

#[test]
fn a_checker_is_contained_and_its_words_stay_text() {
    let scene = Scene::new();
    if !scene.has_sandbox("landlock") {
        return;
    }
    let secret = scene.file("secret.txt", "hidden").path("secret.txt");
    scene.case("1", "", "").file("a.sh", "echo").file(
        "check.sh",
        format!("cat {0} >&2; printf '\\033[2J ' >&2; echo x > {0}; exit 1", secret.display()),
    );
    let ran = scene.grader("run c a.sh --checker check.sh").exits(1).prints("\\x1B[2J");
    assert!(!ran.stdout.contains("hidden") && !ran.stdout.contains('\x1B'));
    assert_eq!(scene.read("secret.txt"), "hidden");
}

#[test]
fn partial_credit_scales_a_group_by_its_worst_case_and_survives_the_log() {
    let scene = scripted(
        "testlib",
        &["exit 0", "echo 'points 50' >&2; exit 7", "echo 'points 10' >&2; exit 7", "exit 0"],
    );
    scene.file("c/problem.toml", "[check]\nprogram = '../check.sh'\nout_of = 100\n\
        [[group]]\nname = 'a'\ncases = '[12]'\npoints = 40\n[[group]]\nname = 'b'\ncases = '[34]'\npoints = 60\nscoring = 'each'");
    assert_eq!(scene.result("c a.sh")["score"], 53);
    scene.file("hw/kim.sh", "echo 7").grader("class c hw --out out").exits(0);
    scene.grader("report out --out again").exits(0);
    assert_has(scene.read("again/gradebook.csv"), ",53,53,");
    scene.grader("class c hw --out out").prints_with(said!("judged-now", cases = 0), &[]);
    scene.file("check.sh", "exit 0").grader("class c hw --out out").prints("kim: 53 → 100");
}

#[test]
fn regen_verify_and_stress_take_any_answer_that_the_checker_does() {
    let scene = Scene::new();
    scene.file("p/problem.toml", "solvers = ['one.sh', 'two.sh']\n[check]\nprogram = 'check.sh'\n[[generate]]\nname = 'g'\nrun = 'gen.sh {seed}'");
    scene
        .file("p/check.sh", r#"read n < "$1"; read a b < "$2"; [ $((a + b)) = $n ]"#)
        .file("p/gen.sh", "echo $(($1 % 50))");
    scene
        .file("p/one.sh", "read n; echo 0 $n")
        .file("p/two.sh", "read n; echo $n 0")
        .file("p/1.in", "5\n")
        .file("p/1.out", "2 3\n");
    scene.grader("regen p").exits(0).prints_with(fates(&[(1, "current"), (1, "generated")]), &[]);
    assert_eq!(scene.read("p/1.out"), "2 3\n");
    scene.grader("verify p").exits(0);
    scene.grader("stress p p/two.sh --for 300ms").exits(0);
    scene
        .file("bad.sh", "read n; echo $((n % 10)) 0")
        .grader("stress p bad.sh --shrink-for 100ms")
        .exits(1)
        .prints("WA");
    scene
        .file("p/two.sh", "echo 1 1")
        .grader("regen p")
        .exits(1)
        .prints_with("solvers-disagree", &[]);
}

#[test]
fn testlib_is_found_in_the_repository_or_where_the_user_says() {
    needs!("g++");
    let scene = Scene::new();
    scene
        .file("repo/.git/HEAD", "")
        .file("repo/p/1.in", "")
        .file("repo/p/1.out", "")
        .file("a.sh", "echo");
    scene
        .file("repo/p/problem.toml", "[check]\nprogram = 'check.cpp'")
        .file("repo/p/check.cpp", "#include <testlib.h>\nint main() { return CODE; }");
    scene.file("testlib.h", "#define CODE 3").file("mine/testlib.h", "#define CODE 1");
    scene
        .grader("run repo/p a.sh")
        .refuses_with(said!("testlib-missing", file = "testlib.h"), &["check.cpp", "--testlib"]);
    scene.file("repo/third_party/testlib/testlib.h", "#define CODE 0");
    assert_eq!(scene.verdicts("repo/p a.sh"), "AC");
    scene.shell("GRADER_TESTLIB=mine $GRADER run repo/p a.sh").exits(1);
    assert_eq!(
        scene
            .file("repo/p/testlib.h", "#define CODE 0")
            .verdicts("repo/p a.sh --testlib mine/testlib.h"),
        "AC"
    );
}

#[test]
fn settings_that_make_no_sense_are_refused() {
    let scene = Scene::new();
    scene.case("1", "", "1").file("a.sh", "echo 1").file("c/check.sh", "exit 1");
    scene.grader("run c a.sh").exits(0).warns_with(said!("checker-unused", path = "check.sh"), &[]);
    scene.grader("run c a.sh --checker nope.py").refuses_with("no-such-file", &["nope.py"]);
    scene
        .grader("run c a.sh --protocol cms")
        .refuses_with("protocol-without-program", &["--checker"]);
    for (table, part) in [
        ("program = 'check.sh'\nprotocol = 'ejudge'", said!("bad-protocol")),
        ("program = 'check.sh'\ntolerance = 0.1", said!("comparison-beside-program")),
        ("protocol = 'cms'", said!("checking-without-program")),
        ("program = 'check.sh'\npasses = 2", said!("passes-need-kattis")),
    ] {
        scene
            .file("c/problem.toml", format!("[check]\n{table}"))
            .grader("run c a.sh")
            .refuses_with(part, &["problem.toml"]);
    }
    scene
        .file("c/problem.toml", "[check]\nprogram = 'check.sh'")
        .grader("run c a.sh --compare lines")
        .exits(0)
        .warns_with(said!("checker-overridden", own = joined![Any, "check.sh"]), &[]);
}
