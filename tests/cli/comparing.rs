//! Output against answer. `cat` is the program and inputs are raw, so each input is an output.

use crate::scene::Scene;
use crate::wording::said;

#[track_caller]
fn assert_verdicts(flags: &str, table: &[(&[u8], &[u8], &str)]) {
    let scene = Scene::new();
    scene.file("c/problem.toml", "raw = true");
    for (number, (answer, output, _)) in table.iter().enumerate() {
        scene.case(&number.to_string(), output, answer);
    }
    let wanted: Vec<_> = table.iter().map(|row| row.2).collect();
    assert_eq!(scene.verdicts(&format!("c --cmd cat {flags}")), wanted.join(" "));
}

#[test]
fn the_default_forgives_line_ends_and_nothing_else() {
    assert_verdicts(
        "",
        &[
            (b"4 7\n9\n", b"4 7 \r\n9 \r\n\r\n", "AC"),
            (b"4 7 \r\n9 \r\n\r\n", b"4 7\n9", "AC"),
            (b"", b"\n", "AC"),
            (b" #\n###\n", b"#\n###\n", "WA"),
            (b" #\n###\n", b"\n #\n###\n", "WA"),
            (b" #\n###\n", b" # ###\n", "WA"),
            (b"1\n\n2\n", b"1\n2\n", "WA"),
            (b"1\n", b"", "WA"),
            (b"Yes\n", b"yes\n", "WA"),
            (b"\xFE", b"\xFF", "WA"),
            (b"\xFE", b"\xFE", "AC"),
            (b"ok\n", b"ok\0\n", "WA"),
            (b"ok\n", "ok\u{A0}\n".as_bytes(), "WA"),
            (b"ok\n", "ok\u{3000}\n".as_bytes(), "WA"),
            (b"o k\n", b"o\tk\n", "WA"),
        ],
    );
}

#[test]
fn exact_and_token_modes_are_opt_in() {
    assert_verdicts(
        "--compare exact",
        &[(b"1\n", b"1\n", "AC"), (b"1\n", b"1", "WA"), (b"1\n", b"1\r\n", "WA")],
    );
    assert_verdicts("--compare tokens", &[(b" #\n###\n", b"# ###", "AC"), (b"1 2", b"12", "WA")]);
}

#[test]
fn boj_mode_takes_either_of_its_rules_but_not_both() {
    assert_verdicts(
        "--compare boj",
        &[
            (b"1 2\n3\n", b"1\n2 3  \n\n", "AC"),
            (b"1\n2\n", b"1 \n2 \n", "AC"),
            (b"1\n2\n", b"1  \n2\n", "WA"),
            (b"1\n2\n3\n", b"1 \n2 3\n", "WA"),
            (b"1 2\n", b"1  2\n", "WA"),
        ],
    );
}

#[test]
fn a_tolerance_never_covers_integers_or_non_finite_values() {
    assert_verdicts(
        "--tolerance 1e-6",
        &[
            (b"2.5", b"2.5000001", "AC"),
            (b"0", b"-0.0", "AC"),
            (b"2.5", b"nan", "WA"),
            (b"2.5", b"inf", "WA"),
            (b"2.5", b"1e999", "WA"),
            (b"5000000 0.5", b"5000001 0.5", "WA"),
        ],
    );
}

#[test]
fn a_flag_beats_the_manifest_which_beats_the_profile() {
    let scene = Scene::new();
    scene.case("1", "1  2\n", "1 2\n").case("2", "1\n2\n", "1 2\n");
    scene.file("c/problem.toml", "profile = 'boj'");
    assert_eq!(scene.verdicts("c --cmd cat"), "WA AC");
    scene.file("c/problem.toml", "profile = 'boj'\n[check]\nmode = 'tokens'");
    assert_eq!(scene.verdicts("c --cmd cat"), "AC AC");
    assert_eq!(scene.verdicts("c --cmd cat --compare lines"), "WA WA");
}

#[test]
fn output_too_large_for_memory_is_compared_to_its_last_byte() {
    let scene = Scene::new();
    let text = "0123456789abcde\n".repeat(1_200_000);
    scene.case("1", &text, &text).case("2", text.clone() + "x\n", text + "y\n");
    let result = scene.result("c --cmd cat --time-limit 20");
    assert_eq!(result["cases"][0]["verdict"], "AC");
    let differs =
        said!("output-differs", line = 1200001, column = 1, wanted = "\"y\"", got = "\"x\"");
    assert_eq!(result["cases"][1]["code"], "output-differs");
    assert!(differs.is(result["cases"][1]["message"].as_str().unwrap()), "{result}");
}
