//! Counterexamples, hints about hidden cases, and the way back to the LMS.

use std::collections::BTreeMap;
use std::io::Read;

use crate::class::{RIGHT, course, sheet};
use crate::class_intake::{BAD, GOOD, grade, zip};
use crate::class_pages::in_browser;
use crate::scene::{Scene, assert_has, needs};
use crate::wording::{assert_says, said};

fn unzipped(bytes: Vec<u8>) -> BTreeMap<String, Vec<u8>> {
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap();
    let count = archive.len();
    let entry = |index| {
        let (mut file, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (String::from_utf8_lossy(file.name_raw()).into_owned(), bytes)
    };
    (0..count).map(entry).collect()
}

/// The larger of two numbers. Two students forget the negative ones, and one the equal ones.
fn class_with_two_mistakes() -> Scene {
    let scene = Scene::new();
    scene.case("sample/1", "1 2\n", "2\n").case("secret/1", "-1 -1\n", "-1\n").case(
        "secret/2",
        "-777 -555\n",
        "-555\n",
    );
    let right = "read a b; echo $((a > b ? a : b))";
    scene
        .file("c/problem.toml", "solvers = ['right.sh']")
        .file("c/right.sh", right)
        .file("c/input.spec", "a: -999..999, b: -999..999");
    scene
        .file("hw/ann.sh", right)
        .file("hw/bo.sh", "read a b; m=0; for x in $a $b; do ((x > m)) && m=$x; done; echo $m");
    scene.file("hw/cy.sh", "read p q; r=$((p > q ? p : q)); echo $((r > 0 ? r : 0))");
    scene.file("hw/di.sh", "read a b; ((a > b)) && echo $a; ((b > a)) && echo $b; true");
    scene
}

fn found(scene: &Scene) -> Vec<serde_json::Value> {
    let log = scene.read("out/results.jsonl");
    let lines = log.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    lines
        .map(|mut line| line["counterexample"]["found"].take())
        .filter(|it| !it.is_null())
        .collect()
}

#[test]
fn a_counterexample_is_small_true_kept_and_never_a_hidden_case() {
    needs!("bash");
    let scene = class_with_two_mistakes();
    let command = "class c hw --out out --counterexamples --counterexample-time 60s";
    scene.grader(command).exits(0);
    let (examples, log) = (found(&scene), scene.read("out/results.jsonl"));
    assert!(examples.len() >= 3);
    for example in &examples {
        let input = example["input"].as_str().unwrap();
        let larger = input.split_whitespace().map(|it| it.parse::<i32>().unwrap()).max().unwrap();
        assert!(
            input.len() <= 6
                && input != "-1 -1\n"
                && example["answer"].as_str().unwrap().parse() == Ok(larger),
            "{example}"
        );
    }
    let heading = "A small input that your program fails";
    assert!(!scene.read("out/feedback/ann.html").contains(heading));
    let page = scene.read("out/feedback/bo.html");
    assert!(
        page.contains(heading)
            && page.contains("│ + 0")
            && !page.contains("777")
            && !page.contains("-1 -1")
    );
    scene.grader(command).exits(0);
    scene.shell("rm -r out/feedback; $GRADER report out").exits(0);
    assert_eq!([scene.read("out/results.jsonl"), scene.read("out/feedback/bo.html")], [log, page]);

    scene.case("secret/3", "-1 -2\n", "-1\n").grader("class c hw --out out").exits(0);
    assert!(!scene.read("out/feedback/bo.html").contains(heading));
    scene
        .file("c/right.sh", "read a b; echo $a")
        .grader(command)
        .exits(0)
        .warns_with("reference-fails-case", &[]);
    assert!(!scene.read("out/feedback/bo.html").contains(heading));
    scene.shell("rm c/input.spec").exits(0);
    scene.grader(command).exits(0).warns_with("not-searchable", &[]);
}

#[test]
fn the_report_groups_students_by_mistake_and_a_student_s_page_fits_a_phone() {
    needs!("bash", "chromium");
    let scene = class_with_two_mistakes();
    scene.file("p.toml", format!("[student.bo]\nscore = 1\nreason = '{}'", "x".repeat(300)));
    scene
        .grader("class c hw --out out --policy p.toml --counterexamples --counterexample-time 60s")
        .exits(0);
    let script = r##"
        const groups = [...document.querySelectorAll("#mistakes button")];
        groups[0].click();
        const shown = [...document.querySelectorAll("#rows tr")].map((row) => row.cells[0].textContent);
        return [...groups.map((it) => it.title.replace(", ", "_")), ...shown].join(" ");"##;
    assert_eq!(in_browser(&scene, "out/report.html", script), "bo_cy di bo cy");
    let script = r#"
        const frame = Object.assign(document.createElement("iframe"), { width: 360, srcdoc: document.documentElement.outerHTML.split("<script")[0] });
        await new Promise((done) => (frame.onload = done, document.body.append(frame)));
        return frame.contentDocument.documentElement.scrollWidth <= 360 && frame.contentDocument.body.textContent.includes("xxx");"#;
    scene.file("page.html", scene.read("out/feedback/bo.html").replace("default-src 'none';", ""));
    assert_eq!(in_browser(&scene, "page.html", script), "true");
}

#[test]
fn a_hint_about_a_hidden_case_keeps_only_what_the_program_could_not_choose() {
    needs!("python3");
    let scene = Scene::new();
    scene.case("1", "telling\n", "Telling\n");
    scene
        .file("hw/a.py", "print(input())")
        .file("hw/b.py", "{}[input()]")
        .file("hw/c.py", "s = input(); print(s + ':', s.title())");
    scene.file("hw/d.py", "raise type(input(), (Exception,), {})()");
    scene.file("hw/e.py", "if input()[0] == 't': open('telling.txt')");
    scene
        .grader("class c hw --out out")
        .exits(0)
        .warns_with(said!("no-visible-case", problem = "c"), &[]);
    let page = |id| scene.read(&format!("out/feedback/{id}.html"));
    assert_says(page("a"), "differs-in-case", &[]);
    assert_says(page("b"), said!("crashed-with", kind = "KeyError"), &[]);
    assert_says(page("c"), "prompt-printed-somewhere", &[]);
    assert!(
        ["a", "b", "c", "d", "e"]
            .iter()
            .all(|id| !page(id).contains("elling") && !page(id).contains(".py:1"))
    );
}

#[test]
fn moodle_gets_comments_and_a_zip_of_pages() {
    needs!("bash");
    let scene = course();
    let header = "Identifier,Full name,Group,Grade,Maximum Grade,Feedback comments";
    scene.file("r.csv", format!("{header}\nParticipant 11,Ann Lee,,,10.00,Neat. [grader: old]\nParticipant 12,김 보,,,10.00,\nParticipant 13,Cy,Owls,,10.00,\nParticipant 14,Di,Owls,,10.00,\nParticipant 15,Ed,,,10.00,Excused\n"));
    let entries = [
        ("Ann Lee_11_assignsubmission_file/a.sh", GOOD),
        ("김 보_12_assignsubmission_file_a.sh", BAD),
        ("Owls_15_assignsubmission_file/a.sh", GOOD),
    ];
    scene.file("p.toml", "[student.12]\nscore = 5\nreason = '<i>[ok]'");
    grade(&scene, &entries, "--roster r.csv --policy p.toml")
        .exits(0)
        .prints_with(said!("feedback-unaddressed", students = "13, 14"), &[]);
    let comments = Vec::from_iter(
        sheet(&scene, "out/moodle-upload.csv").into_iter().map(|mut row| row.remove(5)),
    );
    assert!(
        comments[1].starts_with("Neat. [grader: 100 / 100; c: ") && comments[5] == "Excused",
        "{comments:?}"
    );
    assert!(comments[2].ends_with("&lt;i&gt;[ok&#93;]"));
    let files = unzipped(std::fs::read(scene.path("out/moodle-feedback.zip")).unwrap());
    assert_eq!(
        Vec::from_iter(files.keys()),
        [
            "Ann Lee_11_assignsubmission_file_/feedback.html",
            "김 보_12_assignsubmission_file_/feedback.html"
        ]
    );
    assert_eq!(files.values().next_back().unwrap(), scene.read("out/feedback/12.html").as_bytes());
}

#[test]
fn canvas_gets_a_zip_named_by_user_and_upload_and_no_file_of_the_user_s_is_lost() {
    needs!("bash");
    let (scene, project) = (course(), zip(&[("a.sh", RIGHT.as_bytes())]));
    let entries = [("ann_LATE_11_901_2.sh", BAD), ("bo_12_902_hw.zip", &project)];
    grade(&scene, &entries, "").exits(0);
    let mut files = unzipped(std::fs::read(scene.path("out/canvas-feedback.zip")).unwrap());
    assert_eq!(
        Vec::from_iter(files.keys()),
        ["ann_LATE_11_901_feedback.txt", "bo_12_902_feedback.zip"]
    );
    assert_has(String::from_utf8(files.pop_first().unwrap().1).unwrap(), "│ + 9");
    assert_eq!(
        unzipped(files.pop_first().unwrap().1)["feedback.html"],
        scene.read("out/feedback/12.html").as_bytes()
    );

    grade(&scene, &entries, "--case sample").exits(0);
    assert!(!scene.path("out/canvas-feedback.zip").exists());
    scene.file("out/canvas-feedback.zip", "mine").file("out/similarity.html", "mine");
    grade(&scene, &entries, "").exits(0).prints_with("not-written-over", &[]);
    assert_eq!(
        [scene.read("out/canvas-feedback.zip"), scene.read("out/similarity.html")],
        ["mine"; 2]
    );
}
