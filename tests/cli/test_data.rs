//! Finding cases, and reading them as people save them.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;

use crate::scene::{Scene, column, needs};
use crate::wording::{Any, joined, said};

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn cases_pair_by_whole_stem_in_natural_order() {
    let scene = Scene::new();
    for name in ["2", "10", "02", "a.1", "sub/2"] {
        scene.case(name, name, name);
    }
    for junk in ["2.in~", "._2.in", "__MACOSX/3.in", ".git/4.in", "notes.txt"] {
        scene.file(format!("c/{junk}"), "junk");
    }
    let result = scene.result("c --cmd cat");
    assert_eq!(column(&result, "name"), ["02", "2", "10", "a.1", "sub/2"]);
    assert_eq!(result["verdict"], "AC");
}

#[test]
fn programs_get_clean_input_unless_it_is_raw() {
    let scene = Scene::new();
    scene.case("crlf", "cat\r\n", "4").case("bom", "\u{FEFF}cat\n", "4").case("open", "cat", "4");
    scene.case("wide", utf16("cat\r\n"), "4").case("zero", "", "0");
    assert_eq!(scene.verdicts("c --cmd 'wc -c' --compare tokens"), "AC AC AC AC AC");
    scene.file("c/problem.toml", "raw = true");
    assert_eq!(scene.verdicts("c --cmd 'wc -c' --compare tokens"), "WA WA WA WA AC");
}

#[test]
fn answers_saved_on_windows_match() {
    let scene = Scene::new();
    scene.case("1", "8", "\u{FEFF}8\n").case("2", "정답\n둘", utf16("정답\r\n둘\r\n"));
    scene.file("c/3.IN", "3").file("c/3.OUT", "3").file("c/4.In", "4").file("c/4.ANS", "4");
    for mode in ["lines", "tokens", "boj"] {
        assert_eq!(scene.verdicts(&format!("c --cmd cat --compare {mode}")), "AC AC AC AC");
    }
}

#[test]
fn a_manifest_saved_on_windows_is_read() {
    let scene = Scene::new();
    scene.case("1", "1", "1");
    let text = "title = \"합\"\r\n[limits]\r\ntime = 1.5\r\nmemory = \"64 MB\"";
    let cp949 = encoding_rs::EUC_KR.encode(text).0.into_owned();
    for saved in [format!("\u{FEFF}{text}").into_bytes(), utf16(text), cp949] {
        scene.file("c/Problem.TOML", saved);
        scene
            .grader("run c --cmd cat")
            .exits(0)
            .prints("c  합")
            .prints_with(said!("rules-line", time = "1.5 s", memory = "64 MiB"), &[]);
    }
}

#[test]
fn korean_names_pair_in_any_encoding() {
    let scene = Scene::new();
    scene.file("c/\u{1100}\u{1161}.in", "1").file("c/가.out", "1");
    scene.file(OsStr::from_bytes(b"c/\xC8\xAB\xB1\xE6.in"), "2").file("c/홍길.out", "2");
    assert_eq!(column(&scene.result("c --cmd cat"), "name"), ["가", "홍길"]);
}

#[test]
fn ans_wins_over_out_and_strays_are_named() {
    let scene = Scene::new();
    scene.case("1", "1", "stale").file("c/1.ans", "1").file("c/lost.out", "2");
    scene
        .grader("run c --cmd cat")
        .exits(0)
        .warns_with(said!("ans-preferred", answers = "1.out"), &[])
        .warns_with(said!("answers-without-input", answers = "lost.out"), &[]);
}

#[test]
fn a_compiled_a_out_is_never_an_answer() {
    needs!("cc");
    let scene = Scene::with_actor();
    scene.file("c/a.in", "say 1");
    std::fs::copy(scene.path("actor"), scene.path("c/a.out")).unwrap();
    let binary = std::fs::read(scene.path("c/a.out")).unwrap();
    scene.grader("run c c/a.out").refuses_with(said!("no-answer", inputs = "c/a.in"), &[]);
    scene.grader("regen c --reference c/a.out --force").exits(0);
    assert_eq!(scene.read("c/a.ans"), "1\n");
    assert_eq!(std::fs::read(scene.path("c/a.out")).unwrap(), binary);
}

#[test]
fn a_text_a_out_is_an_answer_whatever_its_mode() {
    let scene = Scene::new();
    scene.file("c/a.in", "text\n").executable("c/a.out", "text\n");
    assert_eq!(scene.verdicts("c --cmd cat"), "AC");
}

#[test]
fn links_are_followed() {
    let scene = Scene::new();
    scene.case("1", "1", "1").file("elsewhere/2.in", "2").file("elsewhere/2.out", "2");
    symlink("../elsewhere", scene.path("c/more")).unwrap();
    symlink("nowhere", scene.path("c/.#1.in")).unwrap();
    assert_eq!(column(&scene.result("c --cmd cat"), "name"), ["1", "more/2"]);
}

#[test]
fn a_folder_of_problems_judges_each_with_its_own_solvers() {
    let scene = Scene::new();
    for (id, answer) in [("p10", "1"), ("p2", "wrong")] {
        scene.file(format!("set/{id}/problem.toml"), "solvers = ['echo']");
        scene.executable(&format!("set/{id}/echo"), "#!/bin/sh\nexec cat\n");
        scene.file(format!("set/{id}/1.in"), "1").file(format!("set/{id}/1.out"), answer);
    }
    scene.file("set/forgotten/1.in", "1");
    let report = scene
        .grader("run set --report json")
        .exits(1)
        .warns_with(said!("folder-left-out", path = "set/forgotten"), &[])
        .json();
    let results = report["results"].as_array().unwrap();
    let seen: Vec<_> =
        results.iter().map(|r| format!("{} {}", r["problem"], r["verdict"])).collect();
    assert_eq!(seen, [r#""p2" "WA""#, r#""p10" "AC""#]);
}

#[test]
fn a_filter_takes_names_folders_and_globs() {
    let scene = Scene::new();
    for name in ["sample/1", "secret/1", "secret/big-1", "secret/x[1]"] {
        scene.case(name, "1", "1");
    }
    for (filter, names) in [
        ("sample", "sample/1"),
        ("'secret/b*'", "secret/big-1"),
        ("1", "sample/1 secret/1"),
        ("'x[1]' --case sample/1.in", "sample/1 secret/x[1]"),
    ] {
        assert_eq!(
            column(&scene.result(&format!("c --cmd cat --case {filter}")), "name").join(" "),
            names
        );
    }
}

#[test]
fn run_writes_nothing_beside_the_problem() {
    needs!("cc");
    let scene = Scene::with_actor();
    scene.case("1", "create litter say 1", "1").grader("run c actor").exits(0);
    assert_eq!(scene.list(""), ["actor", "c", "tmp"]);
    assert_eq!(scene.list("c"), ["1.in", "1.out"]);
    assert!(scene.list("tmp").is_empty());
}

#[test]
fn files_that_look_meant_for_the_judge_are_not_ignored_in_silence() {
    let scene = Scene::new();
    scene.case("sub/1", "1", "1").file("c/problems.toml", "");
    scene
        .grader("run c --cmd cat")
        .warns_with(said!("manifest-misnamed", path = "problems.toml"), &[]);
    scene
        .file("c/problem.toml", "")
        .grader("run c/sub --cmd cat")
        .warns_with(said!("manifest-above", path = joined![Any, "problem.toml"]), &[]);
}
