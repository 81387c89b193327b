//! Every language, with its real toolchain.

use crate::scene::{ROOT, Scene, assert_has, column, installed, needs};
use crate::test_data::utf16;
use crate::wording::{Any, assert_hint, assert_message, joined, literal, pattern, said};

/// `tests/programs/limits.EXT` reads a word and a number, and does that.
fn assert_limits_hold(tool: &str, extension: &str, flags: &str) {
    needs!(tool);
    let scene = Scene::new();
    scene
        .case("1-greet", "greet 0", "정답")
        .case("2-fits", "hold 40", "40")
        .case("3-hog", "hold 600", "600");
    scene.case("4-absurd", "absurd 0", "0").case("5-garbage", "churn 1000", "1000");
    scene.case("6-deep", "recurse 100000", "100000").case("7-endless", "recurse 2000000000", "");
    scene.case("8-throw", "throw 0", "");
    scene.file(
        format!("풀이 (1).{extension}"),
        std::fs::read(format!("{ROOT}/tests/programs/limits.{extension}")).unwrap(),
    );
    for level in ["namespaces", "landlock", "none"]
        .into_iter()
        .filter(|level| cfg!(linux_backend) && scene.has_sandbox(level))
    {
        let line = format!(
            "LC_ALL=C $GRADER run c '풀이 (1).{extension}' {flags} --memory-limit 128 --time-limit 20 --sandbox {level} --report json"
        );
        let result = scene.shell(&line).json()["results"][0].take();
        assert_eq!(
            column(&result, "verdict"),
            ["AC", "AC", "MLE", "MLE", "AC", "AC", "MLE", "RE"],
            "{level}: {result:#}"
        );
        assert_has(&result["cases"][7]["hint"], &format!("풀이 (1).{extension}:"));
        assert_hint(&result["cases"][7], said!("exception", what = "planted"));
    }

    scene.file(format!("bad.{extension}"), "\n\n) this is no program (\n");
    let result = scene.result(&format!("c bad.{extension} {flags}"));
    assert!(
        result["verdict"] == "CE" && result["score"] == 0 && result["status"] == "graded",
        "{result}"
    );
    assert_has(&result["compiler_output"], &format!("bad.{extension}"));
}

#[test]
fn cpp() {
    assert_limits_hold("g++", "cpp", "");
}

#[test]
fn csharp() {
    assert_limits_hold("mcs", "cs", "");
}

#[test]
fn ruby() {
    assert_limits_hold("ruby", "rb", "");
}

#[test]
fn java() {
    assert_limits_hold("javac", "java", "");
}

#[test]
fn kotlin() {
    assert_limits_hold("kotlinc", "kt", "");
}

#[test]
fn python() {
    assert_limits_hold("python3", "py", "");
}

#[test]
fn pypy() {
    assert_limits_hold("pypy3", "py", "--language pypy");
}

#[test]
fn rust() {
    assert_limits_hold("rustc", "rs", "");
}

#[test]
fn javascript() {
    assert_limits_hold("node", "js", "");
}

#[test]
fn go() {
    assert_limits_hold("go", "go", "");
}

#[test]
fn shell_may_start_programs() {
    needs!("bash");
    let scene = Scene::new();
    scene
        .case("1", "b\na\n", "A\nB\n")
        .file("a.sh", "#!/bin/sh\r\nsort | tr a-z A-Z\r\n")
        .file("b.sh", "if");
    scene.executable("tool", "#!/usr/bin/env sh\r\nsort | tr a-z A-Z\r\n");
    assert_eq!(
        ["a.sh", "b.sh", "tool"].map(|name| scene.verdicts(&format!("c {name}"))),
        ["AC", "CE", "AC"]
    );
}

#[test]
fn c_is_optimised_and_linked_with_libm() {
    needs!("gcc");
    let scene = Scene::new();
    let source = "#include <stdio.h>\n#include <math.h>\n#ifndef __OPTIMIZE__\n#error\n#endif\nint main() { double x; scanf(\"%lf\", &x); printf(\"%g\", sqrt(x)); }";
    scene.case("1", "49", "7");
    for name in ["1주차/두 수 (1).c", "-x.c", "it's.C", "@a.c"] {
        scene.file(name, source).grader(&format!("run c -- \"{name}\"")).exits(0);
    }
    scene.grader("run c ./-x.c -v").prints("$ gcc -O2 -Wall -std=gnu17 -o main ./main.c -lm");
}

#[test]
fn an_image_too_large_to_map_is_mle() {
    needs!("gcc");
    let scene = Scene::new();
    scene
        .case("1", "", "")
        .file("a.c", "char a[1L << 42]; int main(int n, char **v) { a[n] = 1; return a[2]; }");
    assert_message(
        &scene.result("c a.c"),
        said!("memory-refused", why = said!("globals-too-large")),
    );
    assert_eq!(scene.verdicts("c a.c"), "MLE");
}

#[test]
fn every_encoding_gives_the_same_verdict() {
    let sources = [
        ("g++", "cpp", "// 합계 \r\n#include <cstdio>\r\nint main() { puts(\"정답\"); }"),
        (
            "javac",
            "java",
            "// 합계\r\nclass A { public static void main(String[] a) { System.out.println(\"정답\"); } }",
        ),
        ("python3", "py", "# -*- coding: cp949 -*-\r\nprint('정답')  # 합계"),
    ];
    for (_, extension, text) in sources.into_iter().filter(|source| installed(source.0)) {
        let scene = Scene::new();
        scene.case("1", "", "정답");
        let cp949 = encoding_rs::EUC_KR.encode(text).0.into_owned();
        for (saved, note) in [
            (format!("\u{FEFF}{text}").into_bytes(), literal("")),
            (cp949, said!("source-recoded", name = "CP949")),
            (utf16(text), said!("source-recoded", name = "UTF-16LE")),
        ] {
            scene
                .file(format!("a.{extension}"), &saved)
                .grader(&format!("run c a.{extension}"))
                .exits(0)
                .prints_with(note, &[]);
            assert_eq!(std::fs::read(scene.path(format!("a.{extension}"))).unwrap(), saved);
        }
    }
}

#[test]
fn a_java_entry_point_is_read_from_the_code() {
    needs!("javac");
    let scene = Scene::new();
    let main = "public static void main(String[] a) { System.out.println(Helper.ONE); }";
    scene.case("1", "", "1");
    scene.file("hw-2.java", format!("package w3;\n// class Old\nclass Helper {{ static int ONE = 1; }}\npublic class Sum {{ {main} }}"));
    scene.file(
        "project/src/x/Main-1.java",
        format!("package x; import y.Helper; public class 풀이 {{ {main} }}"),
    );
    scene.file(
        "project/src/y/Helper.java",
        "package y; public class Helper { public static int ONE = 1; }",
    );
    scene.grader("run c hw-2.java project").exits(0);
    scene
        .file("none.java", "class A {}")
        .grader("run c none.java")
        .exits(1)
        .prints_with("no-main-class", &[]);
}

#[test]
fn a_folder_of_sources_is_one_submission() {
    needs!("g++", "python3", "rustc");
    let scene = Scene::new();
    scene.case("1", "", "1");
    scene.file(
        "cpp/a.cpp",
        "#include <cstdio>\n#include \"inc/one.h\"\nint main() { printf(\"%d\", one()); }",
    );
    scene
        .file("cpp/inc/one.h", "int one();")
        .file("cpp/one.cc", "int one() { return 1; }")
        .file("cpp/build.sh", "");
    scene
        .file("py/solve.py", "import one\nif __name__ == '__main__':\n    print(one.ONE)")
        .file("py/one.py", "ONE = 1");
    scene.file("py/__MACOSX/._one.py", "\0").file("rs/one.rs", "pub const ONE: i64 = 1;");
    scene.file(
        "rs/main.rs",
        "mod one; fn main() { let n: u8 = one::ONE.try_into().unwrap(); println!(\"{n}\"); }",
    );
    scene.grader("run c cpp py rs").exits(0);

    scene.file("py/a.cpp", "").grader("run c py").refuses_with(
        said!("several-languages", languages = said!("both", first = "cpp", second = "python")),
        &["--language"],
    );
    scene.grader("run c py --language python").exits(0);
    scene
        .file("two/a.py", "")
        .file("two/b.py", "")
        .grader("run c two")
        .refuses_with(said!("several-programs", files = "a.py, b.py"), &[]);
    scene.grader("run c c").refuses_with("no-known-source", &[]);
}

#[test]
fn only_a_submissions_own_files_are_staged() {
    needs!("gcc", "python3");
    let scene = Scene::new();
    scene.case("1", "", "1").file("s/mine.h", "1").file("s/other.c", "1").file("above.h", "1");
    std::os::unix::fs::symlink("../c/1.out", scene.path("s/link.h")).unwrap();
    for (include, verdict) in [
        ("mine.h", "AC"),
        ("./mine.h", "AC"),
        ("other.c", "CE"),
        ("../above.h", "CE"),
        ("link.h", "CE"),
    ] {
        scene.file(
            "s/a.c",
            format!(
                "#include <stdio.h>\nint main() {{ printf(\"%d\",\n#include \"{include}\"\n); }}"
            ),
        );
        assert_eq!(scene.verdicts("c s/a.c"), verdict, "{include}");
    }
    scene.file("c/a.py", "import os\nprint(*os.listdir(os.path.dirname(__file__)))");
    assert!(!scene.result("c c")["message"].to_string().contains("1."));
}

#[test]
fn the_boj_profile_sets_flags_and_allowances() {
    needs!("g++", "javac", "python3");
    let scene = Scene::new();
    scene
        .case("1", "", "1")
        .file("c/problem.toml", "profile = 'boj'\n[limits]\ntime = 1\nmemory = 128");
    scene.file("a.cpp", "#include <cstdio>\nstatic_assert(__cplusplus == 201703);\nint main() { printf(\"%d\", ONLINE_JUDGE * BOJ); }");
    scene.file("a.java", "class A { public static void main(String[] a) { System.out.println(System.getProperty(\"BOJ\")); } }");
    scene
        .file("a.py", "print(1)")
        .grader("run c a.cpp a.java a.py")
        .exits(0)
        .prints_with(
            said!("rules-line", language = "C++ · ", time = "1 s", memory = "128 MiB"),
            &[],
        )
        .prints_with(
            said!(
                "rules-line",
                language = "Java · ",
                time = "3 s",
                memory = joined!["272 MiB", Any]
            ),
            &[],
        )
        .prints_with(
            said!(
                "rules-line",
                language = "Python · ",
                time = "5 s",
                memory = joined!["288 MiB", Any]
            ),
            &[],
        );
    scene
        .file("config/grader/languages.toml", "[cpp]\nflags = '-std=c++17'")
        .grader("run c a.cpp")
        .exits(0);
    scene
        .grader("run c a.py --time-limit 2 --time-scale 1.5")
        .prints_with(said!("rules-line", time = "12 s"), &[]);
}

#[test]
fn the_textbook_solutions_pass() {
    needs!("g++", "javac", "python3");
    for (problem, hardest) in [("boj15684", "full-search"), ("codetree-ladder", "keep-15")] {
        let solutions = format!("'{ROOT}'/problems/{problem}/submissions/accepted/*");
        let line = format!(
            "$GRADER run {problem} {solutions} --time-scale 5 --case sample --case {hardest}"
        );
        Scene::new().shell(&line).exits(0).prints_with("submissions-passed", &[]);
    }
}

#[test]
fn languages_can_be_added_and_overridden() {
    needs!("gcc", "awk");
    let scene = Scene::new();
    scene
        .case("1", "", "1")
        .file("a.c", "#include <stdio.h>\nint main() { printf(\"%d\", K); }")
        .file("a.AWK", "BEGIN { print 1 }");
    let own = "[c]\nflags = '-DK=1'\n[two]\nlike = 'c'\nflags = '-DK=2'\n[awk]\nextensions = ['awk']\nrun = 'awk -f {main}'";
    scene.file("config/grader/languages.toml", utf16(own)).grader("run c a.c a.AWK").exits(0);
    scene
        .grader("run c a.c --language two")
        .exits(1)
        .prints_with(said!("output-differs", got = "\"2\""), &[]);
    scene
        .file("c/problem.toml", "[languages.c]\nflags = '-DK=3'")
        .grader("run c a.c")
        .exits(1)
        .prints_with(said!("output-differs", got = "\"3\""), &[]);

    scene
        .grader("run c a.c --language cobol")
        .refuses_with(said!("no-such-language", name = "cobol"), &["awk, c, cpp"]);
    for (table, fault) in [
        ("flag = ''", said!("unknown-key", near = "flags")),
        ("run = '{mian}'", said!("bad-placeholder", placeholder = "{mian}")),
        ("like = 'd'", said!("like-unknown", id = "d")),
        ("reads = ['/']", said!("reads-in-problem")),
    ] {
        scene
            .file("c/problem.toml", format!("[languages.c]\n{table}"))
            .grader("run c a.c")
            .refuses_with(fault, &[]);
    }
}

#[test]
fn named_files_stand_in_for_stdin_and_stdout() {
    needs!("bash");
    let scene = Scene::new();
    scene
        .case("1", "a\r\n", "a")
        .case("2", "b", "b")
        .file("c/problem.toml", "[files]\ninput = 'x.in'\noutput = 'x.out'");
    for (script, verdicts, message) in [
        ("echo debug; cat x.in >>x.out", "AC AC", None),
        ("cat x.in", "WA WA", Some(said!("output-file-missing", name = "x.out"))),
        ("cat >x.out", "WA WA", Some(said!("no-output"))),
        ("ln -s x.in x.out", "WA WA", Some(said!("output-file-missing", name = "x.out"))),
        ("mkfifo x.out", "WA WA", Some(said!("output-file-missing", name = "x.out"))),
        (
            "exec head -c 2000000 /dev/zero >x.out",
            "OLE OLE",
            Some(said!("output-limit", output = "1 MiB")),
        ),
    ] {
        let result = scene.file("a.sh", script).result("c a.sh -j 1 --output-limit 1");
        assert_eq!(column(&result, "verdict").join(" "), verdicts, "{script}");
        if let Some(message) = message {
            assert_message(&result, message);
        }
    }
    scene.file("a.sh", "cp in out").grader("run c a.sh --input-file in --output-file out").exits(0);
    scene.grader("run c a.sh --input-file ../in").refuses_with("bad-input-path", &[]);
    scene.grader("run c --cmd cat").refuses_with("command-with-files", &[]);
}

#[test]
fn doctor_tries_what_is_installed_and_says_how_to_get_the_rest() {
    needs!("gcc");
    let scene = Scene::new();
    scene.shell("mkdir bin; ln -s \"$(command -v gcc)\" bin/").exits(0);
    let ran = scene
        .shell("PATH=$PWD/bin $GRADER doctor")
        .prints_with("in-force", &[])
        .prints("✓ c ")
        .prints("apt install default-jdk");
    assert_eq!(pattern("not-installed").find_iter(&ran.stdout).count(), 12);
    scene.executable("bin/g++", "#!/bin/sh\necho no cc1plus >&2; exit 1");
    scene.shell("PATH=$PWD/bin $GRADER doctor").exits(1).prints("✗ cpp").prints("no cc1plus");
}

#[test]
fn garbage_alone_is_never_mle() {
    needs!("javac", "node");
    let scene = Scene::new();
    scene.case("1", "", "1");
    scene.file("a.java", "class A { static int[][] t; public static void main(String[] a) { for (int i = 0; i < 60; i++) t = new int[1500][1500]; System.out.println(1); } }");
    scene.file("a.js", "let t; for (let i = 0; i < 40; i++) t = Array.from({ length: 1500 }, () => new Array(1500).fill(i)); console.log(1)");
    scene.grader("run c a.java a.js --memory-limit 64 --time-limit 20").exits(0);
}

#[test]
fn a_runtime_that_cannot_start_is_not_the_students_crash() {
    needs!("python3");
    let scene = Scene::new();
    scene
        .case("1", "", "1")
        .file("a.py", "print(1)")
        .file("c/problem.toml", "[languages.python]\nflags = '-O2'");
    scene
        .grader("run c a.py")
        .exits(3)
        .prints_with(said!("runtime-broken", language = "Python"), &[]);
}

#[test]
fn projects_are_judged_without_what_is_no_part_of_the_program() {
    needs!("javac", "python3", "go");
    let scene = Scene::new();
    scene.case("1", "", "1").file("mvn/src/test/java/T.java", "import org.junit.Test; class T {}");
    scene.file("mvn/src/main/java/S.java", "class Main { void main(int n) {} } public class S { public static void main(String[] a) { System.out.println(1); } }");
    scene
        .file("py/main.py", "print(1)")
        .file("py/old.py", "(")
        .file("py/env/pyvenv.cfg", "")
        .file("py/env/x.js", "");
    scene.file("go/go.mod", "module hw\n").file("go/util/u.go", "package util\nconst One = 1");
    scene.file(
        "go/main.go",
        "package main\nimport (\"fmt\"; \"hw/util\")\nfunc main() { fmt.Println(util.One) }",
    );
    scene.grader("run c mvn py go").exits(0);
    assert_eq!(scene.file("py/main.py", "import old").verdicts("c py"), "CE");
}

#[test]
fn a_ruby_checker_that_crashes_blames_nobody() {
    needs!("ruby", "bash");
    let scene = Scene::new();
    scene.case("1", "", "1").file("a.sh", "echo 1");
    for (checker, verdict) in [("require 'absent'", "JE"), ("raise", "JE"), ("exit 1", "WA")] {
        assert_eq!(scene.file("check.rb", checker).verdicts("c a.sh --checker check.rb"), verdict);
    }
}
