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
        ("£5", WINDOWS_1252, ""),
        ("naïve ½ «oui»", WINDOWS_1252, ""),
        ("“hi”", WINDOWS_1252, ""),
        ("Это правильный ответ на вопрос", encoding_rs::WINDOWS_1251, ""),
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

    let class = format!("{CLASS} hw --roster r.csv --out out");
    scene.file("r.csv", saved("id,name\n7,José\n", WINDOWS_1252));
    scene.grader(&class).refuses_with("roster-encoding-unknown", &[]);
    let mixed = [saved("id,name\n7,홍길동\n", EUC_KR), "8,김철수\n".into()].concat();
    scene.file("r.csv", mixed).grader(&class).exits(0);
    let rows = sheet(&scene, "out/gradebook.csv");
    assert_eq!([&rows[1][1], &rows[2][1]], ["홍길동", "김철수"]);
}

#[test]
fn ruby_and_csharp_print_korean_as_beginners_write_it() {
    needs!("ruby", "mcs");
    let scene = Scene::new();
    scene.case("1", "", "정답").file("a.rb", saved("# encoding: cp949\nputs '정답'", EUC_KR));
    assert_eq!(scene.verdicts("c a.rb"), "AC");
    let main = r#"Console.OutputEncoding = System.Text.Encoding.UTF8; Console.Write("정답");"#;
    scene.file(
        "p/Program.cs",
        format!("using System; class P {{ static void Main() {{ {main} }} }}"),
    );
    let result = scene.file("p/obj/Debug/Usings.g.cs", "global using System;").result("c p");
    assert_eq!(result["verdict"], "AC");
    assert!(result["toolchain"].as_str().unwrap().contains("version"), "{result}");
}
