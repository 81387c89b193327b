//! Other systems' rules, as their own source or specification has them.

use crate::scene::{Scene, column, needs};
use crate::wording::said;

fn kattis(manifest: &str, cases: &[&str]) -> Scene {
    let scene = Scene::new();
    scene
        .file("p/problem.yaml", format!("{manifest}\nlimits: {{time_limit: 2, output: 1}}"))
        .file("a.sh", "echo 1");
    for (name, answer) in cases.iter().map(|case| case.rsplit_once('=').unwrap()) {
        scene.file(format!("p/data/{name}.in"), "1\n").file(format!("p/data/{name}.ans"), answer);
    }
    scene
}

const NEW: &str = "problem_format_version: 2025-09";

#[test]
fn a_cms_task_is_worth_what_cms_makes_it() {
    needs!("bash");
    let scene = Scene::new();
    for (number, answer) in ["1", "1", "2"].iter().enumerate() {
        scene
            .file(format!("t/input/input{number}.txt"), "1")
            .file(format!("t/output/output{number}.txt"), answer);
    }
    let task =
        |settings: &str| scene.file("t/task.yaml", settings).file("a.sh", "echo 1 >output.txt");
    for (settings, score, most) in [
        ("n_input: 2", 100, 100),
        ("n_input: 3\ntotal_value: 30", 20, 30),
        ("n_input: 2\nscore_type: Sum\nscore_type_parameters: 5", 10, 10),
    ] {
        let result = task(settings).result("t a.sh");
        assert!(result["score"] == score && result["max_score"] == most, "{settings}: {result}");
    }
    task("n_input: 4").grader("run t a.sh").refuses_with("subtasks-miscounted", &[]);
    task("output_only_testcases: '0'")
        .grader("run t a.sh")
        .refuses_with("feature-output-only", &[]);
    task("n_input: 2")
        .file("t/sol/grader.py", "")
        .grader("run t a.sh")
        .refuses_with("feature-grader-language", &[]);
}

#[test]
fn a_legacy_package_gives_a_rejected_submission_no_points() {
    needs!("bash");
    let scene = kattis("type: scoring", &["secret/1=1", "secret/2=1", "secret/3=2"]);
    let result = scene.result("p a.sh");
    assert!(result["verdict"] == "WA" && result["score"] == 0, "{result}");
    scene.file("p/data/secret/testdata.yaml", "grader_flags: always_accept");
    assert_eq!(scene.result("p a.sh")["score"], 2);
    scene.grader("run p a.sh --case secret/1").prints_with("note-partial", &[]);
    scene.grader("run p a.sh --case secret/1 --report markdown").prints_with("note-partial", &[]);
}

#[test]
fn a_language_with_a_library_is_that_language() {
    needs!("gcc", "python3", "javac");
    let scene =
        kattis(&format!("{NEW}\nlanguages: [python3numpy, cgmp, javaalgs4]"), &["secret/1=1"]);
    let java = "class A { public static void main(String[] a) { System.out.println(1); } }";
    scene
        .file("a.py", "print(1)")
        .file("a.c", "int puts(); int main() { puts(\"1\"); }")
        .file("a.java", java);
    scene.grader("run p a.py a.c a.java").exits(0);
    let result =
        scene.file("a.java", format!("import edu.princeton.cs.algs4.*; {java}")).result("p a.java");
    assert!(result["verdict"] == "JE" && result["code"] == "library-missing", "{result}");
}

#[test]
fn a_current_package_follows_its_specification() {
    needs!("bash");
    let scene = kattis(
        &format!("{NEW}\ntype: scoring"),
        &["secret/1=1", "secret/-old=2", "secret/1 copy=2"],
    );
    scene.file("p/data/secret/test_group.yaml", "require_pass: sample");
    scene.grader("run p a.sh").exits(0).warns_with("name-ignored", &["-old.in", "1 copy.in"]);
    let result = scene.file("b.sh", "head -c 2000000 /dev/zero >&2; echo 1").result("p b.sh");
    assert!(result["verdict"] == "OLE" && result["code"] == "output-limit-with-stderr", "{result}");

    scene
        .file("p/data/secret/1.files/key", "")
        .file("p/input_validators/v.sh", "[ -f key ] && exit 42");
    scene.file(
        "p/output_validator/v.sh",
        "grep -qs 'echo 1' a.sh && grep -qx 1 && exit 42; exit 43",
    );
    scene
        .file("p/submissions/accepted/a.sh", "echo 1")
        .grader("verify p")
        .exits(0)
        .prints_with("inputs-valid", &[]);
}

#[test]
fn quitpi_is_read_or_named() {
    needs!("bash");
    let scene = Scene::new();
    let with = |info: &str| {
        scene
            .case("1", "", "1")
            .file("a.sh", "echo 1")
            .file("k.sh", format!("echo 'points points_info={info} fine' >&2; exit 7"))
            .result("c a.sh --checker k.sh")
    };
    assert_eq!(with("0.5")["score"], 50);
    let result = with("a:1");
    assert_eq!(column(&result, "verdict"), ["JE"]);
    crate::wording::assert_says(result["message"].to_string(), "quitpi-not-a-number", &[]);
}

#[test]
fn gradescope_shows_the_other_cases_when_it_is_told_to() {
    needs!("bash");
    let scene = Scene::new();
    scene.case("sample/1", "", "1").case("secret/1", "", "1").file("a.sh", "echo 1");
    for (flag, visibility) in
        [("", "after_published"), ("--gradescope-visibility hidden", "hidden")]
    {
        let tests =
            scene.grader(&format!("run c a.sh --report gradescope {flag}")).json()["tests"].take();
        assert!(
            tests[0]["visibility"] == "visible" && tests[1]["visibility"] == visibility,
            "{tests}"
        );
    }
}

#[test]
fn slurm_is_not_sent_to_another_cluster_or_waited_on_for_ever() {
    let mut scene = Scene::new();
    scene
        .env("PATH", format!("{}:{}", scene.path("bin").display(), std::env::var("PATH").unwrap()));
    scene.case("1", "", "1").file("hw/a.sh", "echo 1");
    scene.executable(
        "bin/sbatch",
        "#!/bin/sh\necho '1_1|1|PENDING|JobHoldMaxRequeue' >queue; echo 1",
    );
    scene
        .executable("bin/squeue", "#!/bin/sh\ncat queue")
        .executable("bin/scancel", "#!/bin/sh\n: >queue");
    let class = "class c hw --out out --executor slurm --retries 0";
    for option in ["--cluster=other", "--clus other", "-vMother", "--out=x"] {
        scene
            .grader(&format!("{class} --sbatch '{option}'"))
            .refuses_with("sbatch-option-reserved", &[]);
    }
    scene
        .shell(&format!("SBATCH_CLUSTERS=other $GRADER {class}"))
        .refuses_with("sbatch-option-reserved", &[]);
    scene.grader(class).exits(3).warns_with(said!("task-stuck", reason = "JobHoldMaxRequeue"), &[]);
}
