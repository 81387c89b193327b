//! Polygon packages, testcase.ac folders, CMS and Library Checker tasks, and Competitive Companion's JSON.

use crate::scene::{Scene, assert_has, column, needs};
use crate::wording::said;

fn polygon(tests: &str, assets: &str) -> Scene {
    let scene = Scene::new();
    scene.file("p/problem.xml", format!(
        r#"<?xml version="1.0" encoding="utf-8"?>
        <problem short-name="double"><names><name language="korean" value="두 배"/></names>
        <judging input-file="" output-file=""><testset name="tests">
        <time-limit>1500</time-limit><memory-limit>268435456</memory-limit>
        <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
        {tests}</testset></judging>
        <files><executables><executable><source path="files/gen.c" type="c.gcc"/></executable></executables></files>
        <assets><checker type="testlib"><source path="files/check.sh"/><testset><test-count>9</test-count></testset></checker>
        <validators><validator><source path="files/val.sh"/></validator></validators>{assets}
        <solutions><solution tag="wrong-answer"><source path="solutions/w.sh"/></solution>
        <solution tag="main"><source path="solutions/m.sh"/></solution>
        <solution tag="do-not-run"><source path="solutions/x.sh"/></solution></solutions></assets></problem>"#
    ));
    scene
        .file("p/files/testlib.h", "#include <stdio.h>\n#include <stdlib.h>")
        .file("p/tests/01", "0\r\n");
    scene.file("p/files/gen.c", "#include \"testlib.h\"\nint main(int n, char **a) { printf(\"%d\\n\", atoi(a[n - 1]) % 1000); }");
    scene
        .file("p/files/check.sh", r#"cmp -s "$2" "$3""#)
        .file("p/files/val.sh", "grep -qx '[0-9]*'");
    scene
        .file("p/solutions/m.sh", "read n; echo $((2 * n))")
        .file("p/solutions/w.sh", "read n; echo $((2 * (n % 10)))");
    scene
}

const TESTS: &str = r#"<tests><test method="manual" sample="true" group="0"/>
    <test method="generated" cmd="gen 5" group="1" points="10"/><test method="generated" cmd="gen 50" group="1" points="15"/>
    <test method="generated" cmd="gen 6" group="2" points="20"/><test method="generated" cmd="gen 60" group="2" points="20"/>
    <test method="generated" cmd="gen #.# &quot;a b&quot; 7" group="3" points="35"/></tests>
    <groups><group name="1" points-policy="each-test"/><group name="2" points="40" points-policy="complete-group"/>
    <group name="3" points-policy="complete-group"><dependencies><dependency group="1"/></dependencies></group></groups>"#;

#[test]
fn a_polygon_package_has_its_tests_generated_and_scored_by_group() {
    let scene = polygon(TESTS, "");
    let result = scene.result("p p/solutions/w.sh");
    assert_eq!(column(&result, "verdict").join(" "), "AC AC WA AC WA AC");
    assert_eq!(
        (&result["score"], &result["max_score"], &result["time_limit_ms"]),
        (&10.into(), &100.into(), &1500.0.into())
    );
    scene
        .grader("verify p")
        .exits(0)
        .prints("두 배")
        .prints_with(said!("solution-tag-skipped", name = "x.sh"), &[])
        .prints_with("inputs-valid", &[]);
    scene.grader("stress p p/solutions/w.sh").exits(1).prints("\n10\n");
    assert_eq!(scene.list("p/tests"), ["01"]);
}

#[test]
fn an_interactive_polygon_package_gets_its_answers_from_the_dialogue() {
    let scene = polygon(TESTS, r#"<interactor><source path="files/talk.sh"/></interactor>"#);
    scene.file("p/files/talk.sh", r#"cat "$1"; read r; echo "said $r" > "$2""#);
    assert_eq!(scene.verdicts("p p/solutions/w.sh"), "AC AC WA AC WA AC");
}

#[test]
fn a_polygon_package_that_cannot_be_completed_says_why() {
    for (tests, part) in [
        (r#"<tests><test/><test method="manual"/></tests>"#, said!("test-is-manual")),
        (
            r#"<tests><test/><test cmd="gen 2" from-file="2"/></tests>"#,
            said!("generator-writes-several"),
        ),
        (
            r#"<tests><test/><test cmd="other 2"/></tests>"#,
            said!("generator-source-missing", line = "other 2"),
        ),
        ("<tests>", said!("bad-xml")),
        (&"<a>".repeat(100_000), said!("xml-too-deep")),
    ] {
        polygon(tests, "").grader("run p").refuses_with(part, &[]);
    }
    let scene = polygon(TESTS, "");
    scene
        .file("p/solutions/m.sh", "exit 1")
        .grader("run p p/solutions/w.sh")
        .exits(3)
        .warns_with(said!("reference-failed-on", solver = "solutions/m.sh", case = "01"), &[]);
    scene
        .file("p/problem.xml", "<!DOCTYPE a [<!ENTITY b 'c'>]><problem>&b;</problem>")
        .grader("run p")
        .refuses_with("bad-xml", &["DTD"]);
}

fn archive() -> Scene {
    let mut scene = Scene::new();
    scene.env("XDG_CACHE_HOME", scene.path("cache"));
    for (name, content) in [
        (
            "metadata.yaml",
            "title: 합\ntimeLimitMs: 1000\nmemoryLimitMb: 128\nisSpecialJudge: false",
        ),
        ("correct_a.hs", "main = return ()"),
        (
            "correct_b.c",
            "#include <stdio.h>\nint main() { int n, x, s = 0; scanf(\"%d\", &n); while (n--) scanf(\"%d\", &x), s += x; printf(\"%d\\n\", s); }",
        ),
        ("rejected_1.sh", "read n; read a rest; echo $a"),
        (
            "generator_1.c",
            "#include \"testlib.h\"\nint main(int c, char **v) { srand(atoi(v[1])); printf(\"9\\n\"); for (int i = 9; i--;) printf(\"%d%c\", rand() % 100, i ? ' ' : '\\n'); }",
        ),
        ("singlegen_1.sh", "echo 1; echo 99"),
        ("singlegen_1.sh.out", "99\n"),
        (
            "validator.cpp",
            "#include \"testlib.h\"\nint main() { int n, x; if (scanf(\"%d\", &n) < 1 || n < 1) return 3; while (scanf(\"%d\", &x) == 1) n--; return n ? 3 : 0; }",
        ),
        ("sample_1.in", "2\n1 2\n"),
        ("sample_1.out", "3\n"),
        ("additional_1.in", "1\n5\n"),
        ("testcase_7.txt", "1\n7\n"),
    ] {
        scene.file(format!("ac/testcase/boj/1/{name}"), content);
    }
    scene.file("ac/third_party/testlib/testlib.h", "#include <stdio.h>\n#include <stdlib.h>");
    scene
}

#[test]
fn a_testcase_ac_folder_is_an_offline_judge() {
    needs!("g++", "python3");
    let scene = archive();
    let before = scene.list("ac/testcase/boj/1");
    scene.file("a.py", "input()\nprint(sum(map(int, input().split())), end=' ')");
    let result = scene.result("ac/testcase/boj/1 a.py");
    assert_eq!((&result["verdict"], &result["time_limit_ms"]), (&"AC".into(), &5000.0.into()));
    let names = column(&result, "name");
    assert_eq!(
        (names.len(), &names[..3], &names[102..]),
        (
            104,
            &["sample_1", "additional_1", "generator_1/0"][..],
            &["singlegen_1", "testcase_7"][..]
        )
    );
    scene
        .grader("verify ac/testcase/boj/1")
        .exits(0)
        .prints_with(said!("solution-skipped", name = "correct_a.hs"), &[])
        .prints("rejected_1.sh");
    scene.file("b.py", "input()\nprint(sum(x % 50 for x in map(int, input().split())))");
    scene.grader("stress ac/testcase/boj/1 b.py").exits(1).prints("\n1\n50\n");
    assert_eq!(scene.list("ac/testcase/boj/1"), before);
    scene
        .shell("rm ac/testcase/boj/1/correct*; $GRADER run ac/testcase/boj/1 a.py")
        .refuses_with("answers-cannot-be-made", &[]);
    scene
        .grader("verify ac/testcase/boj/1")
        .exits(0)
        .prints_with("inputs-valid", &[])
        .prints_with("nothing-judged", &[]);
}

#[test]
fn an_archives_checker_sees_no_trailing_blanks_and_nor_does_its_export() {
    needs!("g++", "python3");
    let scene = Scene::new();
    let checker = r#"#include <fstream>
#include <iterator>
#include <string>
std::string whole(char *path) { std::ifstream file(path); return {std::istreambuf_iterator<char>(file), {}}; }
int main(int, char **paths) { return whole(paths[3]) != "\n 1\n\n2" ? 3 : whole(paths[2]) != whole(paths[3]); }"#;
    scene.file("p/metadata.yaml", "timeLimitMs: 1000").file("p/checker.cpp", checker);
    scene.file("p/sample_1.in", "1\n").file("p/sample_1.out", "\n 1 \n\n2\n\n");
    scene.file("p/additional_1.in", "2\n").file("p/correct.py", r"print('\n 1\n\n2 ')");
    scene
        .file("loose.py", r"print(' \n 1 \t\r\n \n2 \n \n')")
        .file("wrong.py", r"print('\n1\n\n2')");
    scene.grader("export p out").exits(0);
    for problem in ["p", "p --checker p/checker.cpp", "out"] {
        assert_eq!(scene.result(&format!("{problem} loose.py"))["verdict"], "AC", "{problem}");
        assert_eq!(scene.result(&format!("{problem} wrong.py"))["verdict"], "WA", "{problem}");
    }
}

#[test]
fn the_samples_are_tried_while_the_other_cases_are_made() {
    needs!("cc", "python3");
    let mut scene = Scene::new();
    scene.env("XDG_CACHE_HOME", scene.path("cache"));
    scene.file("p/metadata.yaml", "timeLimitMs: 1000").file("p/correct.c", "int main() {}");
    scene.file("p/sample_1.in", "1\n").file("p/sample_1.out", "1\n");
    for (number, (source, note, verdict)) in [
        ("echo 1", said!("first-look-passed"), "AC"),
        ("echo 2", said!("first-look-failed"), "WA"),
        ("if", said!("first-look-unbuilt"), "CE"),
    ]
    .into_iter()
    .enumerate()
    {
        scene.file("a.sh", source).file("p/singlegen.sh.out", "1\n");
        scene.file("p/singlegen.sh", format!("sleep 3; echo {number}"));
        scene.grader("run p a.sh -j 2").warns_with(note, &[]).prints(verdict);
        assert_eq!(scene.grader("run p a.sh -j 2").stderr, "");
    }
    // The reference says nothing, so this fails the sample whose answer is not stored.
    scene.file("a.sh", "echo 1").file("p/sample_2.in", "2\n");
    assert_eq!(scene.grader("run p a.sh -j 2").exits(1).stderr, "");
}

#[test]
fn made_answers_are_kept_until_the_reference_or_an_input_changes() {
    let scene = archive();
    let line = "run ac/testcase/boj/1 ./a --case 'additional*'";
    scene.executable("a", "#!/bin/sh\necho 5").grader(line).exits(0);
    let kept = scene.list("cache/grader/builds");
    scene.grader(line).exits(0);
    assert_eq!(scene.list("cache/grader/builds"), kept);
    scene
        .file("ac/testcase/boj/1/additional_1.in", "1\n6\n")
        .grader(line)
        .exits(1)
        .prints_with(said!("output-differs", wanted = "\"6\""), &[]);
    scene
        .file("ac/testcase/boj/1/correct_b.c", "#include <stdio.h>\nint main() { puts(\"5\"); }")
        .grader(line)
        .exits(0);
    scene.file("ac/testcase/boj/1/correct_a.sh", "exit 1").grader(line).exits(0);
}

#[test]
fn a_cms_task_has_named_files_its_comparison_and_subtasks() {
    let scene = Scene::new();
    scene
        .file("t/task.yaml", "title: Sum\ntime_limit: 0.5\nmemory_limit: 64\nn_input: 3")
        .file("t/gen/GEN", "#ST: 30\n1 # small\n#COPY: a\n# note\n#ST: 70\n2");
    for (number, answer) in ["a  b\n\n", "a b", "a\nb"].into_iter().enumerate() {
        scene
            .file(format!("t/input/input{number}.txt"), "a b\n")
            .file(format!("t/output/output{number}.txt"), answer);
    }
    let result = scene.file("a.sh", "cp input.txt output.txt").result("t a.sh");
    assert_eq!(
        (column(&result, "verdict"), &result["score"]),
        (vec!["AC", "AC", "WA"], &30.into())
    );
    assert_eq!(scene.file("t/check/checker.sh", "echo 0.5").result("t a.sh")["score"], 50);
    scene.file("t/check/manager.cpp", "").grader("run t a.sh").refuses_with("feature-manager", &[]);
}

#[test]
fn a_library_checker_problem_is_judged_once_it_is_generated() {
    needs!("g++");
    let scene = Scene::new();
    scene
        .file("sample/a/info.toml", "title = 'A'\ntimelimit = 5.0\n[[tests]]\nname = 'example.in'")
        .file("a.sh", "echo");
    scene
        .file("sample/a/checker.cpp", "#include \"testlib.h\"\nint main() { return OK; }")
        .file("common/testlib.h", "#define OK 0");
    scene.grader("run sample/a a.sh").refuses_with("cases-not-generated", &["generate.py"]);
    scene
        .file("sample/a/in/example_00.in", "1")
        .file("sample/a/out/example_00.out", "2")
        .file("sample/a/gen/example_00.in", "1");
    scene
        .grader("run sample/a a.sh")
        .exits(0)
        .prints("1/1")
        .prints_with(said!("rules-line", time = "5 s"), &[]);
}

#[test]
fn competitive_companion_and_cph_files_are_problems() {
    let scene = Scene::new();
    let saved = |more: &str| {
        format!(
            r#"{{"name": "A+B", "timeLimit": 1500, "memoryLimit": 64, {more} "tests": [{{"id": 1, "input": "1\n", "output": "1\n"}}, {{"input": "2", "output": "3"}}]}}"#
        )
    };
    scene
        .file("a.sh", "cat")
        .file("ab.json", saved(""))
        .file("work/.cph/.a.cpp_0123abcd.prob", saved(r#""interactive": false,"#));
    for (name, id) in
        [("ab.json", "ab"), ("work", "a.cpp"), ("work/.cph/.a.cpp_0123abcd.prob", "a.cpp")]
    {
        let result = scene.result(&format!("{name} a.sh"));
        assert_eq!(
            (column(&result, "verdict"), &result["problem"], &result["time_limit_ms"]),
            (vec!["AC", "WA"], &id.into(), &1500.0.into())
        );
    }
    scene
        .file("work/.cph/.b.cpp_4567.prob", saved(""))
        .grader("run work a.sh")
        .refuses_with("several-saved-problems", &["b.cpp"]);
    assert_eq!(
        scene.file("work/.cph/.a.sh_89.prob", saved("")).result("work a.sh")["problem"],
        "a.sh"
    );
    scene.file("ab.json", saved(r#""input": {"type": "file", "fileName": "in.txt"},"#));
    assert_has(scene.file("b.sh", "cat in.txt").verdicts("ab.json b.sh"), "AC WA");
    for (more, part) in [
        (
            r#""interactive": true,"#,
            said!("needs-a-checker", fault = said!("interactor-not-saved")),
        ),
        (r#""input": {"type": "regex"},"#, said!("feature-stream-type", kind = "regex")),
        (r#""customCheckerPath": "c.py","#, said!("cph-checker")),
        (",", said!("not-companion-json")),
    ] {
        scene.file("ab.json", saved(more)).grader("run ab.json a.sh").refuses_with(part, &[]);
    }
}
