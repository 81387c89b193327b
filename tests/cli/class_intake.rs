//! Downloads and rosters as they really come.

use std::io::{Cursor, Write};

use crate::class::{CLASS, RIGHT, course, sheet, totals};
use crate::scene::{Ran, Scene, needs};
use crate::test_data::utf16;
use crate::wording::{assert_says, joined, said};

const WRONG: &str = "echo 9";

pub fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(content).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

pub fn grade(scene: &Scene, entries: &[(&str, &[u8])], flags: &str) -> Ran {
    scene.file("hw.zip", zip(entries)).grader(&format!("{CLASS} hw.zip --out out {flags}"))
}

pub const GOOD: &[u8] = RIGHT.as_bytes();
pub const BAD: &[u8] = WRONG.as_bytes();

#[test]
fn canvas_with_namesakes_uploads_and_its_gradebook() {
    needs!("bash");
    let scene = course();
    let roster = "Student,ID,SIS User ID,Section,Quiz (7),c (8)\n    Points Possible,,,,5,20\n\"Kim, Minsu\",11,007,A,4,\n\"Kim, Minsu\",12,008,A,5,\nLee,13,009,A,3,1\n";
    let entries = [("kimminsu_LATE_11_901_a-1.sh", GOOD), ("kimminsu_12_902_a.sh", b"echo 1")];
    grade(scene.file("roster.csv", roster), &entries, "--roster roster.csv")
        .exits(0)
        .prints_with(said!("lms-download", lms = "Canvas"), &[]);
    assert_eq!(totals(&scene), "11=100 12=33.33 13=");
    let upload: Vec<_> =
        sheet(&scene, "out/canvas-upload.csv")[2..].iter().map(|row| row[2..].join(" ")).collect();
    assert_eq!(upload, ["007 A 20", "008 A 6.67", "009 A 1"]);
}

#[test]
fn moodle_with_nested_archives_litter_and_its_worksheet() {
    needs!("bash");
    let scene = course();
    let inner = zip(&[("hw/hw/a.sh", GOOD), ("__MACOSX/hw/._a.sh", BAD)]);
    let entries = [
        ("\u{1100}\u{1161} 나_501_assignsubmission_file/x.zip", &inner[..]),
        ("다_502_assignsubmission_file_/x.zip", b"not a zip"),
        ("라_503_assignsubmission_file_a.sh", BAD),
    ];
    scene.file("roster.csv", "Identifier,Full name,Grade,Maximum Grade\nParticipant 501,가 나,,10.00\nParticipant 502,다,,10.00\nParticipant 503,라,,10.00\n");
    grade(&scene, &entries, "--roster roster.csv").exits(0).prints_with("zip-unreadable", &[]);
    assert_eq!(
        sheet(&scene, "out/moodle-upload.csv")[1..]
            .iter()
            .map(|row| row[2].clone())
            .collect::<Vec<_>>(),
        ["10", "", "0"]
    );

    scene.file("roster.csv", "학번,이름\n501,라\n2,가나\n3,다\n");
    grade(&scene, &entries, "--roster roster.csv").exits(0);
    assert_eq!(totals(&scene), "2=100 3= 501=0");
}

#[test]
fn blackboard_gradescope_and_a_pattern() {
    needs!("bash");
    let scene = course();
    let entries = [
        ("HW_1_kim_a_attempt_2026-03-01-10-00-00_old.sh", BAD),
        ("HW_1_kim_a_attempt_2026-03-02-09-00-00_new.sh", GOOD),
        ("HW_1_kim_a_attempt_2026-03-02-09-00-00.txt", b""),
        ("HW_1_lee_attempt_2026-03-02-09-00-00.txt", b""),
    ];
    grade(&scene, &entries, "").exits(0).prints_with(said!("last-attempt", attempts = 2), &[]);
    assert_eq!(totals(&scene), "kim_a=100 lee=");

    let metadata = "---\nsubmission_1:\n  :submitters:\n  - :name: 가\n    :sid: '007'\n  - :name: 나\n    :sid: 12\n    :email: n@example.com\n  :score: 0.0\nsubmission_2:\n  :submitters:\n  - :name: 다\n    :sid:\n    :email: d@example.com\n";
    let entries = [
        ("export/submission_metadata.yml", metadata.as_bytes()),
        ("export/submission_1/a.sh", GOOD),
        ("export/submission_2/a.sh", BAD),
    ];
    grade(&scene, &entries, "")
        .exits(0)
        .prints_with(said!("lms-download", lms = "Gradescope"), &[]);
    assert_eq!(totals(&scene), "007=100 12=100 d@example.com=0");

    grade(
        &scene,
        &[("w/hw1-가-01.sh", GOOD), ("w/hw1-나-02/a.sh", BAD), ("w/odd.sh", BAD)],
        "--pattern 'hw1-{name}-{id}'",
    )
    .exits(1)
    .prints_with(said!("entry-misnamed", entry = "odd.sh"), &[]);
    assert_eq!(totals(&scene), "01=100 02=0");
    assert_eq!(scene.list("out/feedback"), ["01.html", "02.html"]);
}

#[test]
fn cp949_names_match_the_roster() {
    needs!("bash");
    let scene = course();
    let mut archive = zip(&[("XXXXXX/a.sh", GOOD), ("YY/a.sh", BAD)]);
    for (from, to) in [(&b"XXXXXX/"[..], &b"\xC7\xD0\xBB\xFD\xB0\xA1/"[..]), (b"YY/", b"\xC3\xA4/")]
    {
        while let Some(at) = memchr::memmem::find(&archive, from) {
            archive[at..at + to.len()].copy_from_slice(to);
        }
    }
    scene
        .file("hw.zip", archive)
        .file("r.csv", "id,name\n1,학생가\n2,채\n")
        .grader(&format!("{CLASS} hw.zip --out out --roster r.csv"))
        .exits(0);
    assert_eq!(totals(&scene), "1=100 2=0");
}

#[test]
fn a_roster_is_read_however_it_was_saved() {
    needs!("bash");
    let scene = course();
    scene.file("class/007_hw/a.sh", RIGHT).file("class/007_hw/.git/hooks/x.sh", WRONG);
    let plain = "학번,이름\n007,\"가, 나\"\n8,=다\n";
    for saved in [
        plain.as_bytes().to_vec(),
        encoding_rs::EUC_KR.encode(plain).0.into_owned(),
        utf16("Name\tStudent ID\r\n가, 나\t007\r\n=다\t8\r\n"),
        "\u{FEFF}2026년 자료구조;;\n\n번호;학번;성명\n1;=\"007\";가, 나\n;;\n2; 8 ;=다".into(),
    ] {
        scene
            .file("r.csv", saved)
            .grader(&format!("{CLASS} class --out out --roster r.csv"))
            .exits(0);
        let gradebook = scene.read("out/gradebook.csv");
        let rows = "\u{FEFF}id,name,c,total,notes\r\n007,\"가, 나\",100,100,\r\n8,'=다,,,";
        let missing = said!("status-name", status = "missing");
        assert!(joined![rows, missing, "\r\n"].is(&gradebook), "{gradebook}");
    }
    for (roster, fault) in [
        ("a,b\n1,2", said!("roster-without-ids")),
        ("id,name\n1,a\n1,b", said!("id-twice", earlier = 2, line = 3)),
        ("id\n2.02E+09", said!("id-rounded")),
        ("id,name\n,a", said!("student-without-id")),
    ] {
        scene
            .file("r.csv", roster)
            .grader(&format!("{CLASS} class --dry-run --roster r.csv"))
            .refuses_with(fault, &["r.csv"]);
    }
}

#[test]
fn what_is_in_doubt_goes_to_a_person() {
    needs!("gcc");
    let scene = course();
    let echo = "#include <stdio.h>\n#include \"n.h\"\nint main() { scanf(\"%d\", &n); printf(\"%d\", n); }";
    scene
        .file("class/1/a.c", "int main() {}")
        .file("class/1/a-2.c", echo)
        .file("class/1/n.h", "int n;");
    scene
        .file("class/김민수/a.sh", RIGHT)
        .file("class/stranger.sh", RIGHT)
        .file("r.csv", "id,name\n1,가\n2,김민수\n3,김민수\n");
    let run =
        |flags: &str| scene.grader(&format!("{CLASS} class --roster r.csv --out out {flags}"));
    run("--dry-run")
        .exits(1)
        .prints_with(said!("several-solutions", files = "a-2.c, a.c"), &[])
        .prints_with(said!("not-on-roster", label = "stranger"), &[])
        .prints_with(said!("fits-several-students", label = "김민수", ids = "2, 3"), &[]);
    assert!(!scene.path("out").exists());
    let report = run("--report json").exits(1).json();
    assert!(
        report["results"].as_array().unwrap().iter().all(|result| result["status"] == "ambiguous"
            && result["score"].is_null()
            && result["verdict"] == "SKIP")
    );
    run("--choose 1=a-2.c").prints_with(said!("files-left-out", files = "a.c"), &[]);
    assert_eq!(totals(&scene), "1=100 2= 3=");
    run("--choose 1=b.c").refuses_with("choice-fits-nothing", &[]);
}

#[test]
fn files_are_matched_to_several_problems_by_name() {
    needs!("bash");
    let scene = Scene::new();
    for (problem, answer) in [("sum", "1"), ("sum-2", "2")] {
        scene
            .file(format!("c/{problem}/problem.toml"), "")
            .file(format!("c/{problem}/1.in"), "")
            .file(format!("c/{problem}/1.out"), answer);
    }
    scene
        .file("class/a/Sum.sh", "echo 1")
        .file("class/a/sum_2/main.sh", "echo 2")
        .file("class/b_sum-2.sh", "echo 2")
        .file("class/d/main.sh", "echo 1");
    scene
        .grader(&format!("{CLASS} class --out out"))
        .exits(1)
        .prints_with(said!("named-for-no-problem", files = "main.sh"), &[]);
    let rows: Vec<_> =
        sheet(&scene, "out/gradebook.csv").iter().map(|row| row[..5].join(",")).collect();
    assert_eq!(rows, ["id,name,sum,sum-2,total", "a,,100,100,200", "b,,,100,100", "d,,,,"]);
}

#[test]
fn a_hostile_archive_costs_only_its_sender() {
    needs!("bash");
    let scene = course();
    let nested = (0..5).fold(zip(&[("a.sh", GOOD)]), |inner, _| zip(&[("deeper.zip", &inner)]));
    let (escaping, huge) = (
        zip(&[("../fine/a.sh", BAD), ("../../../escaped.sh", BAD)]),
        zip(&[("a.sh", &vec![b'#'; 5 << 20])]),
    );
    let entries = [
        ("fine/a.sh", GOOD),
        ("deep.zip", &nested[..]),
        ("escape.zip", &escaping),
        ("huge.zip", &huge),
        ("other.7z", b""),
    ];
    grade(&scene, &entries, "")
        .exits(0)
        .prints_with(said!("archive-too-nested", most = 3), &[])
        .prints_with("entry-leaves-folder", &[])
        .prints_with(said!("entry-too-large", most = "4 MiB"), &[])
        .prints_with("archive-not-zip", &[]);
    assert_eq!(totals(&scene), "deep= escape= fine=100 huge= other=");
    assert_eq!(scene.list(""), ["c", "hw.zip", "out", "tmp"]);
    scene
        .file("hw.zip", "words")
        .grader(&format!("{CLASS} hw.zip --out out"))
        .refuses_with("zip-unreadable", &[]);

    std::os::unix::fs::symlink(
        "../b/a.sh",
        scene.file("class/b/a.sh", RIGHT).file("class/a/x.txt", "").path("class/a/a.sh"),
    )
    .unwrap();
    scene.grader(&format!("{CLASS} class --out out")).exits(0);
    assert_eq!(totals(&scene), "a= b=100");
}

#[test]
fn nobody_is_credited_with_anothers_work_or_shown_as_missing_in_silence() {
    let scene = course();
    scene.file("r.csv", "id,name\n20240001,김민수\n20240002,이영희\n");
    let choices = |entries: &[(&str, &[u8])]| {
        scene
            .file("hw.zip", zip(entries))
            .grader(&format!("{CLASS} hw.zip --roster r.csv --dry-run"))
    };
    choices(&[("20240001_이영희.sh", GOOD)])
        .exits(1)
        .prints_with(said!("fits-several-students", ids = "20240001, 20240002"), &[]);
    choices(&[("이영희_177_9003_20249999.sh", GOOD)])
        .exits(1)
        .prints_with(said!("may-be-of", id = "20240002"), &[]);
    choices(&[("이영희_177_9003_a.sh", GOOD), ("이영희_102_9004_a.sh", GOOD)])
        .exits(1)
        .prints_with(said!("several-users-fit", users = "102, 177"), &[]);
    choices(&[("이영희_102_9003_a-1.sh", GOOD), ("이영희_102_9004_a-2.sh", BAD)])
        .exits(1)
        .prints_with(said!("several-solutions", files = "a-1.sh, a-2.sh"), &[]);
    choices(&[("20240001/sol.sh", GOOD), ("20240001/gen.c", b"int main() {}")])
        .exits(1)
        .prints_with("several-solutions", &[]);
    choices(&[("20240001/a.sh", GOOD), ("20240002.txt", GOOD)])
        .exits(0)
        .prints_with(said!("no-source-among", files = "20240002.txt"), &[]);
}

#[test]
fn a_problems_number_is_no_upload_number() {
    needs!("bash");
    let scene = Scene::new();
    for problem in ["1", "2"] {
        scene.file(format!("c/hw-{problem}/problem.toml"), "").case(
            &format!("hw-{problem}/1"),
            "",
            problem,
        );
    }
    let entries = [
        ("a_11_900_hw-1.sh", &b"echo 1"[..]),
        ("a_11_901_hw-2.sh", b"echo 2"),
        ("b_12_902_x.pdf", b""),
    ];
    grade(&scene, &entries, "").exits(0).prints_with(
        joined![
            said!("status-name", status = "unreadable"),
            "; ",
            said!("files-not-used", files = "x.pdf")
        ],
        &[],
    );
    assert_eq!(totals(&scene), "11=200 12=");
}

#[test]
fn an_excuse_stands_and_partial_scores_are_not_for_upload() {
    needs!("bash");
    let scene = course();
    scene.file("r.csv", "Student,ID,Section,c (8)\nKim,11,A,EX\n");
    grade(&scene, &[("kim_11_900_a.sh", BAD)], "--roster r.csv").exits(0);
    assert_eq!(sheet(&scene, "out/canvas-upload.csv")[1][3], "EX");
    grade(&scene, &[("kim_11_900_a.sh", BAD)], "--roster r.csv --case sample").exits(0);
    assert!(!scene.path("out/canvas-upload.csv").exists());
    assert_says(scene.read("out/gradebook.csv"), "note-partial", &[]);
}

#[test]
fn a_projects_unit_tests_are_no_part_of_its_program() {
    needs!("javac");
    let scene = course();
    let main = b"class A { public static void main(String[] a) { System.out.println(1); } }";
    let entries = [
        ("a/src/main/A.java", &main[..]),
        ("a/src/test/T.java", b"import org.junit.Test; class T {}"),
        ("b.sh", GOOD),
    ];
    grade(&scene, &entries, "").exits(0);
    assert_eq!(totals(&scene), "a=33.33 b=100");
}
