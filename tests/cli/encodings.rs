//! Files that are not UTF-8, and `--encoding`.

use encoding_rs::{EUC_KR, Encoding, SHIFT_JIS, WINDOWS_1252};

use crate::class::{CLASS, sheet};
use crate::scene::{Scene, needs};

fn saved(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    encoding.encode(text).0.into_owned()
}

#[test]
fn a_source_is_read_in_the_encoding_that_is_detected_or_given() {
    needs!("bash");
    for (word, encoding, flag) in [
        ("짝", EUC_KR, ""),
        ("정답", EUC_KR, "--encoding CP949"),
        ("José", WINDOWS_1252, ""),
        ("Grüße", WINDOWS_1252, "--encoding windows-1252"),
        ("正解", SHIFT_JIS, "--encoding cp932"),
        ("정답", encoding_rs::UTF_8, "--encoding shift_jis"),
    ] {
        let scene = Scene::new();
        scene.case("1", "", word).file("a.sh", saved(&format!("# 합\necho {word}\n"), encoding));
        assert_eq!(scene.verdicts(&format!("c a.sh {flag}")), "AC", "{word}");
    }
    Scene::new().grader("run c a.sh --encoding utf-16").refuses_with("no-such-encoding", &[]);
}

#[test]
fn a_roster_is_read_in_the_encoding_that_is_given() {
    needs!("bash");
    let scene = Scene::new();
    scene.case("1", "", "1").file("hw/7.sh", "echo 1");
    scene.file("r.csv", saved("id,name\n7,山田\n", SHIFT_JIS));
    scene.grader(&format!("{CLASS} hw --roster r.csv --encoding shift_jis --out out")).exits(0);
    assert_eq!(sheet(&scene, "out/gradebook.csv")[1][..3], ["7", "山田", "100"]);
}
