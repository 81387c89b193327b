//! Inputs that are not copied, and outputs that are not stored.

use crate::scene::{Scene, needs};
use crate::wording::{assert_message, said};

fn padded(start: &str) -> String {
    format!("{start}{}\n", " ".repeat(17 << 20))
}

#[test]
fn a_large_input_can_be_reopened_and_mapped_but_not_changed() {
    const VANDAL: &str = r#"import mmap, os
def tried(change):
    try: change()
    except OSError: pass
for change in [lambda: os.write(0, b"x"), lambda: open("/dev/stdin", "w"), lambda: os.fchmod(0, 0o777), lambda: os.utime(0, (1, 1))]:
    tried(change)
print(open("/dev/stdin").read(5), mmap.mmap(0, 0, prot=mmap.PROT_READ)[:5].decode(), os.path.basename(os.readlink("/proc/self/fd/0")))"#;
    needs!("python3");
    for as_user in [false, true] {
        let mut scene = Scene::new();
        scene.case("1", padded("hello"), "hello hello input").file("a.py", VANDAL);
        if as_user {
            scene.become_a_user();
        }
        let state = || scene.shell("stat -c '%a %Y' c/1.in; cksum c/1.in").stdout;
        let before = state();
        for level in ["namespaces", "landlock", "none"] {
            if !scene.has_sandbox("namespaces") || !scene.has_sandbox(level) {
                return;
            }
            scene.grader(&format!("run c a.py --sandbox {level}")).exits(0);
            assert_eq!(state(), before);
        }
    }
}

#[test]
fn a_large_input_that_needs_mending_or_is_private_is_still_given_as_a_small_one_is() {
    needs!("python3");
    let scene = Scene::new();
    let clean = padded("1\n");
    let variants = [
        clean.clone(),
        format!("\u{FEFF}{clean}"),
        clean.replace(" \n", " \r\n"),
        clean.trim_end_matches('\n').to_owned(),
        clean.clone(),
    ];
    for (index, input) in variants.iter().enumerate() {
        scene.case(&index.to_string(), input, clean.len().to_string());
    }
    scene
        .file("a.py", "print(len(open('/dev/stdin', 'rb').read()))")
        .shell("chmod 600 c/4.in")
        .exits(0);
    assert_eq!(scene.verdicts("c a.py"), "AC AC AC AC AC");
}

#[test]
fn a_large_output_is_judged_alike_wherever_it_parts_from_the_answer() {
    let scene = Scene::new();
    let answer: String = (1..=400_000).map(|number| format!("{number}\n")).collect();
    let outputs = [
        (answer.clone(), None),
        (answer.replace("\n399000\n", "\n399000 \n"), None),
        (
            answer.replace("\n399000\n", "\nx\n"),
            Some(said!(
                "output-differs",
                line = 399000,
                column = 1,
                wanted = "\"399000\"",
                got = "\"x\""
            )),
        ),
        (answer.replace("400000\n", ""), Some(said!("output-differs", line = 400000, column = 1))),
        (answer.clone() + "0\n", Some(said!("output-differs", line = 400001, column = 1))),
    ];
    for (output, message) in outputs {
        let case = &scene.case("1", output, &answer).result("c --cmd cat")["cases"][0];
        assert_eq!(case["verdict"], if message.is_none() { "AC" } else { "WA" });
        match message {
            Some(message) => assert_message(case, message),
            None => assert!(case["message"].is_string()),
        }
    }
    // The mark is dropped from an answer, and not from an output.
    scene.case("1", "", format!("\u{FEFF}{answer}"));
    assert_eq!(scene.verdicts("c --cmd 'cat c/1.out'"), "WA");
}
