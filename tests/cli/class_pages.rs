//! The class report in a real browser, the feedback pages, and Gradescope.

use crate::class::{CLASS, RIGHT, course};
use crate::scene::{ROOT, Scene, assert_has, needs};
use crate::wording::{assert_says, joined, said};

const MARKUP: &str = "</script><img src=x onerror=document.title='owned'>";

/// Opens `page` with `script` added, and gives what the script returns.
pub fn in_browser(scene: &Scene, page: &str, script: &str) -> String {
    let probe = format!(
        "<script>(async () => {{ {script} }})().then(said => document.body.dataset.said = encodeURIComponent(said))</script>"
    );
    scene.file("probed.html", scene.read(page) + &probe);
    let as_root = if rustix::process::geteuid().is_root() { "--no-sandbox" } else { "" };
    let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
    let dom = scene.shell(&format!("chromium {as_root} {flags} --user-data-dir=profile --virtual-time-budget=5000 --dump-dom \"file://$PWD/probed.html\"")).stdout;
    dom.split_once("data-said=\"")
        .unwrap_or_else(|| panic!("the page failed:\n{dom}"))
        .1
        .split('"')
        .next()
        .unwrap()
        .replace("%20", " ")
}

#[test]
fn the_report_sorts_searches_opens_and_keeps_text_as_text() {
    needs!("bash", "chromium");
    let scene = course();
    scene.file("class/a/x.sh", RIGHT).file("class/b/x.sh", "echo 2").file("class/c/y.sh", "echo 2");
    scene.file("class/d/x.sh", format!("echo \"{MARKUP}\" | tee /dev/stderr"));
    scene
        .file("r.csv", format!("id,name\na,가\nb,나\nc,다\nd,{MARKUP}\n"))
        .grader(&format!("{CLASS} class --roster r.csv --out out"))
        .exits(0);
    let script = r##"
        const $ = (query) => document.querySelector(query), said = [];
        const ids = () => said.push([...document.querySelectorAll("#rows tr")].map((row) => row.cells[0].textContent).join(""));
        ids();
        $("#head th:nth-child(4)").click(); ids();
        $("#search").value = "나"; $("#search").oninput(); ids();
        $("#search").value = ""; $("#twins button").click(); ids();
        $("#patterns button").click(); ids();
        $("#filter").click();
        const isLeftToTheBrowser = (key) => $("#rows tr").dispatchEvent(new KeyboardEvent("keydown", { key, cancelable: true }));
        said.push(isLeftToTheBrowser("Tab"), isLeftToTheBrowser("Enter"));
        await new Promise((done) => setTimeout(done, 100));
        said.push($("#detail pre").textContent.includes("+ <" + "/script><img"), document.images.length, document.title);
        return said.join(" ");"##;
    assert_eq!(
        in_browser(&scene, "out/report.html", script),
        "abcd dbca b bc bc true false true 0 c"
    );
    assert!(!scene.read("out/feedback/d.html").contains("<img src=x"));
}

#[test]
fn feedback_and_gradescope_reveal_nothing_of_hidden_cases_or_classmates() {
    needs!("bash");
    let scene = Scene::new();
    scene.case("sample/1", "shown-input", "shown-answer").case(
        "secret/telling-name",
        "hidden-input",
        "hidden-answer",
    );
    scene.file("class/alice.sh", "tee /dev/stderr").file("class/bobby.sh", "tee /dev/stderr");
    scene.grader(&format!("{CLASS} class --out out")).exits(0);
    assert_has(scene.read("out/report.html"), "hidden-input");
    let page = scene.read("out/feedback/bobby.html");
    let wrong = joined![1, " ", said!("verdict-name", verdict = "WA")];
    assert_says(&page, wrong, &["shown-input", "shown-answer"]);
    assert!(["hidden-", "telling-name", "alice"].iter().all(|secret| !page.contains(secret)));

    let ran = scene.grader("run c class/alice.sh --report gradescope").exits(1);
    let results = ran.json();
    assert!(
        results["score"] == 0
            && results["tests"][0]["visibility"] == "visible"
            && results["tests"][1]["visibility"] == "after_published"
    );
    assert!(!ran.stdout.contains("hidden-"));
}

#[test]
fn run_writes_the_page_and_the_workbook_too() {
    let scene = Scene::new();
    scene
        .grader(
            "run boj15684 --cmd 'echo 9' --case sample --report html=a.html --report xlsx=a.xlsx",
        )
        .exits(1);
    assert_has(scene.read("a.html"), "\\u003csvg");
    assert!(
        zip::ZipArchive::new(std::fs::File::open(scene.path("a.xlsx")).unwrap())
            .unwrap()
            .by_name("xl/workbook.xml")
            .is_ok()
    );
}

#[test]
fn the_documented_autograder_works() {
    needs!("bash");
    let scene = course();
    let manual = std::fs::read_to_string(format!("{ROOT}/docs/class.md")).unwrap();
    let script = manual
        .split("```")
        .find(|block| block.contains("# run_autograder"))
        .unwrap()
        .strip_prefix("sh\n")
        .unwrap();
    scene.executable("run_autograder", script.replace("/autograder", "."));
    let score = || {
        scene.shell("./run_autograder").exits(0);
        serde_json::from_str::<serde_json::Value>(&scene.read("results/results.json")).unwrap()["score"].take()
    };
    scene.shell("mkdir source results; mv c source/problem; ln -s $GRADER source/grader").exits(0);
    scene.file("submission/a.sh", "echo 2");
    assert_eq!(score(), 33.33);
    scene.shell("mv submission/a.sh submission/a.pdf");
    assert!(score().is_null());
}
