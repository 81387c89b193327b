//! Each command does its main job.

use std::io::{Cursor, Write};

use crate::scene::{ROOT, needs};
use crate::{scene, with_actor};

const SUM: &str = "#include <stdio.h>\nint main() { int a, b; if (scanf(\"%d %d\", &a, &b)) printf(\"%d\\n\", a + b); }";

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        let options = zip::write::SimpleFileOptions::default();
        match content.strip_prefix(b"-> ") {
            Some(target) => {
                archive.add_symlink(*name, str::from_utf8(target).unwrap(), options).unwrap()
            }
            None => archive
                .start_file(*name, options)
                .map(|_| archive.write_all(content).unwrap())
                .unwrap(),
        }
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn the_bundled_solvers_pass() {
    let problem = std::path::absolute(format!("{ROOT}/problems/boj15684")).unwrap();
    let report = scene()
        .grader(&format!("run '{}' --time-scale 20 --report json", problem.display()))
        .exits(0)
        .json();
    assert_eq!(report["results"].as_array().unwrap().len(), 3);
    assert_eq!(report["results"][0]["cases"][0]["name"], "sample/1");
}

#[test]
fn regen_writes_the_same_bytes_everywhere() {
    needs!("gcc");
    let scene = scene();
    let generator =
        "#include <stdio.h>\nint main(int n, char **words) { printf(\"%s 2\\n\", words[1]); }";
    let settings =
        "solvers = ['풀 이.c']\n[[generate]]\nname = 'secret/a'\nrun = 'gen.c {size}'\nsize = 5";
    scene
        .file("문 제/problem.toml", settings)
        .file("문 제/풀 이.c", SUM)
        .file("문 제/gen.c", generator);
    scene.grader("regen '문 제'").exits(0);
    assert_eq!(
        [scene.read("문 제/secret/a.in"), scene.read("문 제/secret/a.out")],
        ["5 2\n", "7\n"]
    );
    scene.file("문 제/secret/a.out", "8").grader("regen '문 제' --check").exits(1);
    scene.grader("regen '문 제' --force").exits(0);
    assert_eq!(scene.read("문 제/secret/a.out"), "7\n");
    scene.grader("verify '문 제'").exits(0);
}

#[test]
fn stress_finds_a_small_ladder() {
    needs!("g++");
    let scene = scene();
    scene.file(
        "a.cpp",
        include_str!("../../problems/boj15684/submissions/wrong_answer/cap_two.cpp"),
    );
    scene.grader("stress boj15684 a.cpp --seed 1 --save 반례 --for 120s").exits(1).prints("╞═══╡");
    assert_eq!(scene.read("반례/stress-1.out"), "3\n");
    scene.grader("explain boj15684 반례/stress-1.in").exits(0).prints("╞═══╡");
}

#[test]
fn a_class_with_hangul_names_is_graded_once() {
    needs!("gcc");
    let (scene, wrong) = (scene(), SUM.replace("a + b", "3"));
    let project = zip(&[
        ("과제/main.c", format!("#include \"내 것.h\"\n{SUM}").as_bytes()),
        ("과제/내 것.h", b""),
    ]);
    let files = [
        ("1001_김민수/풀이.c", SUM.as_bytes()),
        ("1002_이영희.zip", &project),
        ("con/aux.c", wrong.as_bytes()),
    ];
    scene.case("1", "1 2", "3").case("2", "2 2", "4").file("과제 1.zip", zip(&files));
    scene.file("명단.csv", "학번,이름\r\n1001,김민수\r\n1002,이영희\r\ncon,박철수\r\n");
    let class = "class c '과제 1.zip' --roster 명단.csv --out '성 적' --sandbox none";
    scene.grader(class).exits(0);
    let (book, log) = (scene.read("성 적/gradebook.csv"), scene.read("성 적/results.jsonl"));
    let rows = Vec::from_iter(book.lines().skip(1));
    assert_eq!(rows, ["1001,김민수,100,100,", "1002,이영희,100,100,", "con,박철수,50,50,"]);
    assert_eq!(scene.list("성 적/feedback").len(), 3);
    scene.grader(class).exits(0);
    assert_eq!(scene.read("성 적/results.jsonl"), log);
    scene.grader("report '성 적' --out again").exits(0);
    assert_eq!(scene.read("again/gradebook.csv"), book);
}

#[test]
fn a_package_may_have_links() {
    needs!("gcc");
    let scene = scene();
    let files: [(_, &[u8]); 7] = [
        ("p/problem.yaml", b"name: Sum\nlimits: {time_limit: 5}"),
        ("p/data/secret/2.in", b"-> 1.in"),
        ("p/data/secret/1.in", b"-> ../sample/1.in"),
        ("p/data/secret/2.ans", b"3"),
        ("p/data/secret/1.ans", b"3"),
        ("p/data/sample/1.in", b"1 2"),
        ("p/data/sample/1.ans", b"3"),
    ];
    assert_eq!(scene.file("p.zip", zip(&files)).file("a.c", SUM).verdicts("p.zip a.c"), "AC AC AC");
}

#[test]
fn a_new_problem_is_sound() {
    needs!(if cfg!(windows) { "python" } else { "python3" });
    let scene = scene();
    scene.grader("new '새 문제'").exits(0);
    scene.grader("verify '새 문제' --time-scale 10").exits(0);
}

#[test]
fn what_is_not_protected_is_said() {
    needs!("gcc");
    let scene = with_actor();
    scene.case("1", "say 1", "1");
    if cfg!(windows) {
        scene.grader("class c '배 우' --out out").exits(3).warns_with("class-without-sandbox", &[]);
        scene.grader("doctor").prints_with("open-on-windows", &[]);
    }
    let (level, why) = if cfg!(target_os = "macos") {
        ("landlock", "needs-linux")
    } else {
        ("seatbelt", "needs-macos")
    };
    scene.grader(&format!("run c '배 우/actor.c' --sandbox {level}")).exits(3).warns_with(why, &[]);
}

#[test]
#[cfg(any(linux_backend, target_os = "macos"))]
fn the_sandbox_hides_the_answers() {
    needs!("gcc");
    let scene = scene();
    let path = scene.case("1", "", "hidden").path("c/1.out");
    scene.file("a.c", format!("#include <stdio.h>\nint main() {{ puts(fopen({path:?}, \"r\") ? \"seen\" : \"hidden\"); }}"));
    assert_eq!([scene.verdicts("c a.c"), scene.verdicts("c a.c --sandbox none")], ["AC", "WA"]);
}

#[test]
#[cfg(windows)]
fn windows_names_what_it_cannot_do_with_a_file() {
    use std::os::windows::fs::OpenOptionsExt;
    needs!("gcc");
    let scene = scene();
    let files = [
        ("a/main.c", SUM.as_bytes()),
        ("a/aux.h", b""),
        ("b/main.c", SUM.as_bytes()),
        ("b/x.h", b""),
        ("b/X.h", b"//"),
    ];
    scene.case("1", "1 2", "3").file("hw.zip", zip(&files));
    let ran = scene.grader("class c hw.zip --out out --sandbox none").exits(3);
    ran.prints_with("name-not-for-windows", &[]).prints_with("names-alike", &[]);
    // As Excel holds it.
    let open = std::fs::File::options()
        .read(true)
        .share_mode(1)
        .open(scene.file("r.csv", "old").path("r.csv"));
    scene
        .file("a.c", SUM)
        .grader("run c a.c --report csv=r.csv")
        .exits(3)
        .warns_with("perhaps-in-use", &[]);
    drop(open);
    assert_eq!(scene.read("r.csv"), "old");
}
