//! Work goes to the right student and the right problem, or to a person.

use crate::class::{CLASS, course, sheet, totals};
use crate::class_intake::{BAD, GOOD, grade};
use crate::scene::{Scene, needs};
use crate::wording::said;

const ROSTER: &str = "--roster r.csv";

#[test]
fn a_moodle_teams_number_is_no_participants() {
    needs!("bash");
    let scene = course();
    let entries = [
        ("Team A_12_assignsubmission_file/a.sh", GOOD),
        ("Team B_13_assignsubmission_file/a.sh", BAD),
        ("Default group_assignsubmission_file/a.sh", b"echo 1"),
    ];
    let rows = "Participant 11,Ann,Team A,,10\nParticipant 12,Bob,Team B,,10\nParticipant 13,Cho,Team_A,,10\nParticipant 14,Dan,Default group,,10\n";
    scene.file(
        "r.csv",
        format!("Identifier,Full name,Group,Grade,Maximum Grade\n{}", rows.replace('_', " ")),
    );
    grade(&scene, &entries, ROSTER)
        .exits(0)
        .prints_with(said!("group-work", group = "Team B"), &[]);
    assert_eq!(totals(&scene), "11=100 12=0 13=100 14=33.33");

    scene.file("r.csv", "Identifier,Full name,Grade\nParticipant 12,Bob,\nParticipant 13,Cho,\n");
    grade(&scene, &entries[..2], ROSTER)
        .exits(1)
        .prints_with("number-of-another", &["--assign 12=12"]);
    assert_eq!(totals(&scene), "12= 13=");
    grade(&scene, &entries[..2], "--roster r.csv --assign 12=13 --assign 13=12").exits(0);
    assert_eq!(totals(&scene), "12=0 13=100");
    assert!(!scene.path("out/moodle-feedback.zip").exists());

    scene.file("r.csv", "id,name\n12,Bob\n13,Cho\n");
    grade(&scene, &entries[..2], "--roster r.csv --forget all").exits(1);
    assert_eq!(totals(&scene), "12= 13=");
}

#[test]
fn a_canvas_group_is_graded_by_the_rosters_group_or_said_to_be_one() {
    needs!("bash");
    let (scene, entries) =
        (course(), [("teama_101_9001_a.sh", GOOD), ("lab_1_LATE_103_9002_a.sh", BAD)]);
    scene.file("r.csv", "Student,ID,Section,Group\nAnn,101,S,Team A\nBob,102,S,Team A\nCho,103,S,lab_1\nDan,104,S,lab_1\nEve,105,S,\n");
    grade(&scene, &entries, ROSTER).exits(0);
    assert_eq!(totals(&scene), "101=100 102=100 103=0 104=0 105=");
    grade(&scene, &[("ann_101_9001_a.sh", GOOD)], ROSTER)
        .exits(0)
        .prints_with("teammate-handed-in", &[]);
    assert_eq!(totals(&scene), "101=100 102= 103= 104= 105=");

    scene.file("r.csv", "Student,ID,Section\nAnn,101,S\nBob,102,S\n");
    grade(&scene, &entries[..1], ROSTER)
        .exits(0)
        .prints_with("perhaps-a-group", &[])
        .prints_with("perhaps-in-a-group", &[]);
    assert_eq!(totals(&scene), "101=100 102=");
}

#[test]
fn a_user_name_is_not_found_inside_another() {
    needs!("bash");
    let scene = course();
    scene.file("r.csv", "id,github_username\n1,bob-kim\n2,kim\n3,lee\n");
    grade(&scene, &[("hw1-bob-kim/a.sh", GOOD)], ROSTER).exits(0);
    assert_eq!(totals(&scene), "1=100 2= 3=");
    let entries = [("hw1-bob-kim/a.sh", GOOD), ("hw1-lee/a.sh", BAD), ("hw1-joe-kim/a.sh", GOOD)];
    grade(&scene, &entries, ROSTER).exits(1).prints_with(said!("may-be-of", id = "2"), &[]);
    assert_eq!(totals(&scene), "1=100 2= 3=0");
    grade(&scene, &entries, "--roster r.csv --assign hw1-joe-kim=").exits(0);
    grade(&scene, &entries, "--roster r.csv --assign joe=1")
        .refuses_with("assignment-fits-nothing", &[]);
    grade(&scene, &entries, "--roster r.csv --assign hw1-lee=9")
        .refuses_with("no-such-student", &[]);

    scene.file("r.csv", "username\ns_kim\ns_lee\nkim\n");
    let entries = [
        ("HW_s_kim_attempt_2026-03-01-10-00-00_a.sh", GOOD),
        ("HW_s_lee_attempt_2026-03-01-10-00-00_a.sh", BAD),
    ];
    grade(&scene, &entries, ROSTER).exits(0);
    assert_eq!(totals(&scene), "kim= s_kim=100 s_lee=0");
}

#[test]
fn a_pairs_work_is_given_to_both_by_a_person() {
    needs!("bash");
    let (scene, entries) = (course(), [("김민수_이영희.sh", GOOD)]);
    grade(scene.file("r.csv", "id,name\n1,김민수\n2,이영희\n"), &entries, ROSTER).exits(1);
    grade(&scene, &entries, "--roster r.csv --assign 김민수_이영희=1 --assign 김민수_이영희=2")
        .exits(0);
    assert_eq!(totals(&scene), "1=100 2=100");
}

#[test]
fn canvas_names_are_read_as_canvas_writes_them() {
    needs!("bash");
    let scene = course();
    grade(&scene, &[("smithslate_102_9002_a.sh", GOOD)], "").exits(0);
    assert_eq!(sheet(&scene, "out/gradebook.csv")[1], ["102", "smithslate", "100", "100", ""]);

    let entries = [
        ("anon_aB3xZ_9001_a.sh", &b"source lib.sh"[..]),
        ("anon_aB3xZ_9002_lib.sh", GOOD),
        ("LATE_anon_77777_9003_a.sh", BAD),
    ];
    grade(&scene, &entries[1..], "")
        .exits(0)
        .prints_with(said!("lms-download", lms = "Canvas"), &["late"]);
    assert_eq!(totals(&scene), "77777=0 aB3xZ=100");

    let entries = [("ann_101_9001_sol.sh", GOOD), ("ann_101_9002_sol-2.sh", BAD)];
    grade(&scene, &entries, "").exits(1).prints_with("several-solutions", &["--choose 101=sol.sh"]);
    grade(&scene, &entries, "--choose 101=sol.sh").exits(0);
    assert_eq!(totals(&scene), "101=100");
}

#[test]
fn an_lmss_number_is_an_id_only_on_evidence() {
    needs!("bash");
    let (scene, entries) =
        (course(), [("김민수_101_9001_a.sh", GOOD), ("leeann_102_9002_a.sh", BAD)]);
    scene.file("r.csv", "id,name\n101,Minsu Kim\n102,Ann Lee\n");
    grade(&scene, &entries[..1], ROSTER)
        .exits(1)
        .prints_with("number-of-lms", &["--assign 101=101"]);
    grade(&scene, &entries, ROSTER).exits(0).prints_with("matched-by-number", &[]);
    assert_eq!(totals(&scene), "101=100 102=0");
    scene.file("r.csv", "id,name,canvas_user_id\n7,Minsu Kim,101\n8,Ann Lee,5\n");
    grade(&scene, &entries, ROSTER).exits(1).prints_with("not-on-roster", &[]);
    assert_eq!(totals(&scene), "7=100 8=");
}

fn numbered(problems: &[&str]) -> Scene {
    let scene = Scene::new();
    for problem in problems {
        scene.file(format!("c/{problem}/problem.toml"), "").case(
            &format!("{problem}/1"),
            "",
            problem,
        );
    }
    scene
}

fn scores(scene: &Scene) -> Vec<String> {
    sheet(scene, "out/gradebook.csv")[1..]
        .iter()
        .map(|row| row[2..row.len() - 1].join(","))
        .collect()
}

#[test]
fn a_resubmissions_number_names_no_problem() {
    needs!("bash");
    let scene = numbered(&["1", "2", "12"]);
    let entries = [
        ("a_101_9001_p2-1.sh", &b"echo 2"[..]),
        ("b_102_9002_1-1.sh", b"echo 1"),
        ("b_102_9003_2-1.sh", b"echo 2"),
        ("c_103_9004_hw3-1.sh", b"echo 1"),
        ("c_103_9005_hw3-2.sh", b"echo 2"),
        ("d_104_9006_main-1.sh", b"echo 2"),
        ("e_105_9007_1-2.sh", b"echo 2"),
        ("f_106_9008_2 (1).sh", b"echo 2"),
    ];
    grade(&scene, &entries, "").exits(1).prints("--choose 104:1=main-1.sh");
    assert_eq!(
        scores(&scene),
        [",100,,100", "100,100,,200", "100,100,,200", ",,,", ",,,", ",100,,100"]
    );
    grade(&scene, &entries, "--choose 104:2=main-1.sh --choose 105:2=1-2.sh").exits(0);
    assert_eq!(scores(&scene)[3..5], [",100,,100", ",100,,100"]);
}

#[test]
fn a_helper_or_a_folder_named_like_a_problem_misleads_nobody() {
    needs!("python3");
    let scene = numbered(&["max", "target"]);
    scene.file("hw/a/target/main.py", "import max").file("hw/a/target/max.py", "print('target')");
    scene.file("hw/b/max.py", "import util\nprint(util.name)").file("hw/b/util.py", "name = 'max'");
    scene.grader(&format!("{CLASS} hw --out out")).exits(0);
    assert_eq!(scores(&scene), [",100,100", "100,,100"]);
}
