//! Cases with arguments, files and an exit code.

use serde_json::json;

use crate::class::totals;
use crate::scene::{Scene, assert_has, column, needs};
use crate::wording::fates;

const COPY: &str =
    "echo $#; [ -f \"$1\" ] || exit 3; echo more >> \"$1\"; cat \"$1\" > out/copy.txt";

fn copying() -> Scene {
    let scene = Scene::new();
    scene
        .file("c/sample/1.args", "\u{FEFF}'a b.txt'\r\n--flag\r\n")
        .file("c/sample/1.files/a b.txt", "x\r\n");
    scene.file("c/sample/1.files/1.in", "no case").file("c/sample/1.files/.DS_Store", "");
    std::fs::create_dir(scene.path("c/sample/1.files/out")).unwrap();
    scene.file("c/secret/2.ARGS.txt", "secret-name").file("right.sh", COPY);
    scene
}

#[test]
fn regen_writes_what_the_solver_leaves_and_replaces_only_by_force() {
    let scene = copying();
    scene.grader("run c right.sh").refuses_with("no-answer", &["sample/1", "secret/2"]);
    scene.grader("regen c --reference right.sh --check").exits(1);
    assert_eq!(scene.list("c/secret"), ["2.ARGS.txt"]);
    scene.grader("regen c --reference right.sh").exits(0);
    assert_eq!(scene.list("c/secret"), ["2.ARGS.txt", "2.exit", "2.out"]);
    assert_eq!(scene.list("c/sample/1.expected"), ["a b.txt", "out"]);
    let read = |name: &str| scene.read(&format!("c/{name}"));
    assert_eq!(
        ["sample/1.out", "sample/1.expected/out/copy.txt", "secret/2.exit"].map(read),
        ["2\n", "x\nmore\n", "3\n"]
    );
    assert_eq!(read("sample/1.files/a b.txt"), "x\r\n");
    for level in ["namespaces", "landlock", "none"].into_iter().filter(|it| scene.has_sandbox(it)) {
        assert_eq!(scene.verdicts(&format!("c right.sh --sandbox {level}")), "AC AC");
    }
    scene.file("new.sh", COPY.replace("more", "less").replace('3', "4"));
    scene
        .grader("regen c --reference right.sh --reference new.sh")
        .exits(1)
        .prints_with(fates(&[(2, "disputed")]), &[]);
    scene.grader("regen c --reference new.sh").exits(1).prints_with(fates(&[(2, "stale")]), &[]);
    assert_eq!(read("secret/2.exit"), "3\n");
    scene.grader("regen c --reference new.sh --force").exits(0);
    assert_eq!(["sample/1.expected/out/copy.txt", "secret/2.exit"].map(read), ["x\nless\n", "4\n"]);
    scene.file("c/sample/1.expected/mine.txt", "kept");
    scene
        .grader("regen c --reference new.sh --force")
        .exits(1)
        .prints_with("solver-leaves-no-file", &["mine.txt"]);
}

#[test]
fn files_and_exit_codes_are_judged_and_shown() {
    needs!("python3");
    let scene = copying();
    scene.grader("regen c --reference right.sh").exits(0);
    let codes = |program: &str| {
        let result = scene.file("a.sh", program).result("c a.sh");
        let code = |at: usize| result["cases"][at]["code"].as_str().unwrap_or("-").to_owned();
        [code(0), code(1)]
    };
    assert_eq!(codes(&COPY.replace("exit 3", "exit 0")), ["-", "exit-code-differs"]);
    assert_eq!(codes(&format!("{COPY}; exit 3")), ["exit-code", "-"]);
    assert_eq!(codes(&COPY.replace("copy", "other")), ["expected-file-missing", "-"]);
    let linked = COPY.replace("out/", "") + "; rmdir out; ln -s . out";
    assert_eq!(codes(&linked), ["expected-file-missing", "-"]);
    assert_eq!(codes(&format!("{COPY}; echo x >> out/copy.txt")), ["output-differs", "-"]);
    scene
        .grader("run c a.sh")
        .exits(1)
        .prints("'a b.txt' --flag")
        .prints_with("heading-written-file", &["out/copy.txt"]);
    assert_eq!(scene.result("c a.sh")["cases"][0]["arguments"], json!(["a b.txt", "--flag"]));

    scene
        .file("hw/kim.sh", format!("{COPY}; rm out/*; exit 0").replace('3', "0"))
        .file("hw/lee.sh", COPY);
    scene.grader("class c hw --out out").exits(0);
    assert_eq!(totals(&scene), "kim=0 lee=100");
    for page in ["kim", "lee"].map(|id| scene.read(&format!("out/feedback/{id}.html"))) {
        assert_has(&page, "--flag");
        assert!(!page.contains("secret-name"));
    }
    assert_has(scene.read("out/feedback/kim.html"), "no case");
    scene.file("c/secret/2.exit", "0").grader("class c hw --out out").exits(0);
    assert_eq!(totals(&scene), "kim=100 lee=0");

    scene.file("c/secret/2.exit", "1").file("crash.py", "print(1); open('absent')");
    assert_eq!(scene.verdicts("c crash.py --case secret/*"), "RE");
}

#[test]
fn a_binary_file_is_given_and_compared_as_it_is() {
    let scene = Scene::new();
    scene.file("c/1.files/a", b"\0\r\n\xFF \n").file("c/1.expected/b", b"\0\r\n\xFF \n");
    scene.file("copy.sh", "cp a b; echo anything").file("trim.sh", "tr -d ' ' < a > b");
    scene.grader("run c copy.sh").exits(0).warns_with("output-unchecked", &["1"]);
    assert_eq!(column(&scene.result("c trim.sh"), "verdict"), ["WA"]);
}

#[test]
fn a_bad_part_is_named() {
    for (name, text, code) in
        [("1.args", "it's", "arguments-unclosed"), ("1.exit", "one", "bad-exit-code")]
    {
        let scene = Scene::new();
        scene.case("1", "", "").file(format!("c/{name}"), text);
        scene.grader("run c --cmd true").refuses_with(code, &[name]);
    }
    let scene = Scene::new();
    scene.case("1", "1", "1").file("c/page.html", "").file("c/page.files/a.png", "");
    assert_eq!(scene.verdicts("c --cmd cat"), "AC");
    (0..1001).for_each(|name| _ = scene.file(format!("c/1.files/{name}"), ""));
    scene.grader("run c --cmd cat").refuses_with("case-folder-too-large", &["1.files"]);
}

#[test]
fn each_kind_of_new_problem_verifies() {
    needs!("python3", "gcc");
    let scene = Scene::new();
    for kind in ["program", "function", "driver", "files"] {
        scene.grader(&format!("new {kind} --kind {kind}")).exits(0);
        scene.grader(&format!("verify {kind}")).exits(0);
        scene.grader(&format!("run {kind}")).exits(0);
        assert!(scene.path(format!("{kind}/data/sample/1.out")).exists());
    }
}
