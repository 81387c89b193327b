//! The machine-readable reports.

use crate::scene::{Scene, assert_has};
use crate::wording::said;

const HOSTILE: &str = "=1+1|<b>&\"`x`\u{1B}[31m\u{9B}, 가";

fn mixed() -> Scene {
    let scene = Scene::new();
    scene.case("sample/1", "1", "1").case("secret/1", "1", "1").case("secret/2", "1", "1");
    scene.case(HOSTILE, b"```\xFF\0]]>\x1B[2J", "2");
    scene
}

#[test]
fn json_has_the_published_fields_and_exact_scores() {
    let ran = mixed().grader("run c --cmd cat --report json").exits(1);
    assert!(!ran.stdout.contains(['\u{1B}', '\u{9B}']));
    let report = ran.json();
    assert_eq!(report["format"], 1);
    assert!(report["sandbox"].is_string());
    let result = &report["results"][0];
    for (field, value) in
        [("problem", "c"), ("submission", "cat"), ("status", "graded"), ("verdict", "WA")]
    {
        assert_eq!(result[field], value);
    }
    assert!(result["score"] == 66.67 && result["max_score"] == 100);
    let cases = result["cases"].as_array().unwrap();
    assert_eq!(cases[0]["name"], HOSTILE);
    let scores: Vec<_> = cases.iter().map(|case| case["score"].as_f64().unwrap()).collect();
    assert_eq!(scores, [0.0, 0.0, 33.33, 33.33]);
    assert!(
        ["cpu_ms", "wall_ms", "memory_kib"]
            .iter()
            .all(|field| cases[1][field].as_f64().unwrap() > 0.0)
    );
}

#[test]
fn samples_score_only_when_there_is_nothing_else() {
    assert_eq!(mixed().result("c --cmd cat --case sample")["score"], 100);
}

#[test]
fn csv_cells_stay_text() {
    let scene = mixed();
    let ran = scene.grader("run c --cmd cat --report csv --report csv=r.csv").exits(1);
    assert_eq!(scene.read("r.csv"), format!("\u{FEFF}{}", ran.stdout));
    let mut reader = csv::Reader::from_reader(ran.stdout.as_bytes());
    assert_eq!(
        reader.headers().unwrap().iter().take(4).collect::<Vec<_>>(),
        ["problem", "submission", "case", "verdict"]
    );
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 4);
    assert_eq!(&rows[0][2], r#"'=1+1|<b>&"`x`\x1B[31m\u{009B}, 가"#);
    assert_eq!([&rows[3][3], &rows[3][4]], ["AC", "33.33"]);
}

#[test]
fn junit_is_well_formed_whatever_was_printed() {
    let scene = mixed();
    let xml = scene
        .case("secret/3", "1", "2")
        .grader("run c --cmd cat --case 'secret/*' --case '=*' --report junit")
        .stdout;
    let document = roxmltree::Document::parse(&xml).unwrap();
    let all = |tag| document.descendants().filter(move |node| node.has_tag_name(tag));
    let suite = all("testsuite").next().unwrap();
    assert_eq!([suite.attribute("tests"), suite.attribute("failures")], [Some("4"), Some("2")]);
    assert_eq!(all("testcase").count(), 4);
    assert_has(all("failure").next().unwrap().text().unwrap(), r"```\xFF\0]]>\x1B[2J");
}

#[test]
fn markdown_cannot_be_broken_out_of() {
    let ran = mixed().grader("run c --cmd cat --report markdown");
    ran.prints("| c | cat | ❌ **WA** | 3/4 | 66.67/100 |")
        .prints(r"=1+1\|&lt;b&gt;&amp;")
        .prints("\n````text\n");
}

#[test]
fn a_report_with_a_path_leaves_the_table_on_stdout() {
    let scene = mixed();
    scene
        .grader("run c --cmd cat --report json=a.json --report junit=a.xml --report csv=/dev/null")
        .prints_with(said!("cases-passed", passed = 3, all = 4), &[]);
    assert_has(scene.read("a.json"), "66.67");
    assert_has(scene.read("a.xml"), "<testsuites");
}

#[test]
fn a_bad_target_is_refused_before_any_judging() {
    let scene = mixed();
    scene.file("script", "touch ran");
    for (targets, fault) in [
        ("json --report csv", said!("several-reports-on-stdout")),
        ("json=a --report csv=./a", said!("report-named-twice")),
        ("json=nowhere/a", said!("report-folder-missing")),
        ("json=c", said!("report-is-a-folder")),
        ("json=c/secret/1.out", said!("report-is-an-input")),
        ("json=script", said!("report-is-an-input")),
        ("json=c/secret/1.in --case sample", said!("report-is-an-input")),
        ("json out.json", said!("report-path-misplaced", path = "out.json")),
    ] {
        scene
            .grader(&format!("run c --cmd 'sh script' --report {targets}"))
            .refuses_with(fault, &[]);
    }
    assert_eq!(scene.list(""), ["c", "script", "tmp"]);
}

#[test]
fn a_report_that_cannot_be_written_is_exit_3_and_loses_no_other() {
    let scene = mixed();
    scene
        .grader("run c --cmd cat --report json=/dev/full --report csv=a.csv")
        .exits(3)
        .prints_with(said!("cases-passed", passed = 3, all = 4), &[])
        .warns("No space");
    assert_has(scene.read("a.csv"), "secret/2");
}

#[test]
fn a_report_to_stderr_is_added_to_the_log_there() {
    let scene = mixed();
    scene
        .file("log", "old\n")
        .shell("$GRADER run c --cmd cat --report json=/dev/stderr 2>>log")
        .exits(1);
    assert!(scene.read("log").starts_with("old\n{"));
}

#[test]
fn a_score_on_some_of_the_cases_is_marked_partial() {
    let scene = mixed();
    assert_eq!(
        ["", "--case sample", "--fail-fast"]
            .map(|flag| scene.result(&format!("c --cmd cat {flag}"))["partial"].take()),
        [false, true, true]
    );
}

#[test]
fn a_report_may_not_take_a_name_that_differs_only_in_letter_case() {
    let scene = Scene::new();
    scene.case("1", "", "").file("hw/a.sh", "").file("out/.keep", "");
    scene
        .grader("class c hw --out out --report json=out/Results.jsonl")
        .refuses_with("report-would-overwrite", &[]);
    scene
        .grader("run c hw/a.sh --report json=a.txt --report csv=A.txt")
        .refuses_with("report-named-twice", &[]);
}
