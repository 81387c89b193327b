//! Late penalties, weights and exceptions.

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use crate::class::{RIGHT, course, sheet, totals};
use crate::class_intake::{BAD, GOOD, grade};
use crate::scene::{Scene, assert_has, needs};
use crate::wording::{assert_says, said};

const DUE: &str = "due = 2026-03-10T23:59:00+09:00\n";
const WITH_POLICY: &str = "class c hw --roster r.csv --out out --policy p.toml";

/// Each student's cell in a column of the gradebook.
pub fn column(scene: &Scene, name: &str) -> String {
    let rows = sheet(scene, "out/gradebook.csv");
    let at = rows[0].iter().position(|it| it == name).unwrap();
    Vec::from_iter(rows[1..].iter().map(|row| &*row[at])).join("|")
}

/// All are right. They hand in on time, a minute late, two days late, nine days late, and never.
fn timed_class() -> Scene {
    let scene = course();
    (1..=4).for_each(|id| _ = scene.file(format!("hw/{id}.sh"), RIGHT));
    let times = [
        "2026-03-10 23:59",
        "2026. 3. 11. 오전 12:00",
        "2026-03-12T14:59:00Z",
        "19 March 2026",
        "",
    ];
    let rows = (1..).zip(times).map(|(id, time)| format!("{id},n{id},{time}\n"));
    scene.file("r.csv", "id,name,submitted\n".to_owned() + &String::from_iter(rows));
    scene
}

#[test]
fn each_late_rule_takes_what_it_says_and_nothing_is_judged_again() {
    needs!("bash");
    let scene = timed_class();
    scene.grader("class c hw --roster r.csv --out out").exits(0);
    for (rules, expected) in [
        ("[late]\nper_day = '10%'", "1=100 2=90 3=80 4=10 5="),
        ("missing = 0\n[late]\nper_day = '15%'", "1=100 2=85 3=70 4=0 5=0"),
        ("[late]\nper_day = '10%'\ngrace = '1m'\nmost = '50%'", "1=100 2=100 3=80 4=50 5="),
        ("[late]\nflat = 5\nper_day = 1\n[weights]\nc = 30", "1=30 2=24 3=23 4=16 5="),
        (
            "[late]\nflat = '20%'\n[student.2]\nlate = false\n[student.3]\ndue = 2026-03-12",
            "1=100 2=100 3=100 4=80 5=",
        ),
    ] {
        scene
            .file("p.toml", format!("{DUE}{rules}"))
            .grader(WITH_POLICY)
            .exits(0)
            .prints_with(said!("judged-now", cases = 0), &[]);
        assert_eq!(totals(&scene), expected, "{rules}");
    }
}

#[test]
fn every_change_is_shown_with_its_reason_and_lasts_until_it_is_taken_back() {
    needs!("bash");
    let scene = timed_class();
    let policy = "missing = 0\n[late]\nper_day = '10%'\n[weights]\nc = 30\n[student.3]\nscore.c = 27\nreason = '<b>regrade'";
    scene.file("p.toml", format!("{DUE}{policy}")).grader(WITH_POLICY).exits(0);
    assert_eq!(
        sheet(&scene, "out/gradebook.csv")[0],
        ["id", "name", "c", "total", "notes", "raw", "late", "override", "reason"]
    );
    let columns = ["c", "total", "raw", "late", "override"].map(|name| column(&scene, name));
    assert_eq!(columns, ["30|27|27|3|0", "30|27|27|3|0", "30|30|30|30|", "|-3||-27|", "||-3||"]);
    assert_says(
        column(&scene, "reason"),
        said!("change-score", new = 27, old = 30),
        &["<b>regrade"],
    );
    assert_says(
        scene.read("out/feedback/2.html"),
        said!("change-late", points = 3),
        &["27 &#x2f; 30"],
    );
    assert_has(scene.read("out/feedback/3.html"), "&lt;b&gt;regrade");

    let gradebook = scene.read("out/gradebook.csv");
    scene.file("p.toml", "missing = 1");
    for command in ["class c hw --roster r.csv --out out", "report out"] {
        scene
            .grader(command)
            .exits(0)
            .warns_with(said!("remembered-file-changed", path = "p.toml"), &[]);
        assert_eq!(scene.read("out/gradebook.csv"), gradebook);
    }
    let grades = scene
        .grader("report out --out other --policy p.toml --report json")
        .exits(0)
        .json()["grades"]
        .take();
    assert!(
        grades[1]["total"] == 100 && grades[4]["total"] == 1 && grades[4]["raw_total"].is_null()
    );
    scene.shell("rm p.toml; $GRADER report out").exits(0).warns_with("file-remembered", &[]);
    assert_eq!(scene.read("out/gradebook.csv"), gradebook);
    scene.grader("report out --forget policy").exits(0).prints("2: 27 → 100");
    scene.grader("report out").exits(0);
    assert_eq!(sheet(&scene, "out/gradebook.csv")[2], ["2", "n2", "100", "100", ""]);
}

#[test]
fn a_policy_that_does_not_fit_the_class_is_refused_and_changes_nothing() {
    needs!("bash");
    let scene = timed_class();
    scene.grader("class c hw --roster r.csv --out out").exits(0);
    let log = scene.read("out/results.jsonl");
    for (policy, code) in [
        ("[student.9]\nreason = 'x'", "policy-student-unknown"),
        ("[weights]\nsum = 1", "policy-problem-unknown"),
        ("[student.1]\nscore.sum = 1", "policy-problem-unknown"),
        ("[weights]\nc = 30\n[student.1]\nscore.c = 90", "score-over-weight"),
        ("[student.1]\nscore.c = -1", "bad-policy-points"),
        ("[late]\nperday = '10%'", "unknown-key"),
        ("[late]\nper_day = '10%'\ndue = 2026-03-10", "key-misplaced"),
        ("[late]\nper_day = '110%'", "bad-amount"),
        ("missing = 101", "missing-over-total"),
        ("[late]\ngrace = 15", "bad-grace"),
        ("[late]\nper_day = '10%'", "due-needed"),
        ("due = '3/10/2026'", "date-ambiguous"),
    ] {
        scene.file("p.toml", policy).grader(WITH_POLICY).refuses_with(code, &[]);
    }
    // A file's own date is the student's to set.
    scene.file("p.toml", format!("{DUE}[late]\nflat = 1"));
    scene.grader("class c hw --out out --policy p.toml").refuses_with("times-unknown", &[]);
    assert_eq!(scene.read("out/results.jsonl"), log);
}

#[test]
fn times_come_from_each_lms() {
    needs!("bash");
    let scene = course();
    scene.file("p.toml", format!("{DUE}[late]\nper_day = '10%'"));
    let blackboard = [
        ("HW_ann_attempt_2026-03-10-23-58-59_a.sh", GOOD),
        ("HW_bo_attempt_2026-03-09-10-00-00_a.sh", BAD),
        ("HW_bo_attempt_2026-03-12-00-00-00_x_attempt_2026-03-01-00-00-00_a.sh", GOOD),
    ];
    grade(&scene, &blackboard, "--policy p.toml").exits(0);
    assert_eq!(totals(&scene), "ann=100 bo=80");

    let metadata = "submission_1:\n  :submitters:\n  - :sid: 'a'\n  :created_at: 2026-03-10 14:58:00.861687000 Z\n  :history:\n  - :created_at: 2026-03-20 00:00:00 Z\nsubmission_2:\n  :submitters:\n  - :sid: 'b'\n  :created_at: &1 2026-03-10 08:00:00.000000000 -07:00\n";
    let gradescope = [
        ("submission_metadata.yml", metadata.as_bytes()),
        ("submission_1/a.sh", GOOD),
        ("submission_2/a.sh", GOOD),
    ];
    grade(&scene, &gradescope, "").exits(0);
    assert_eq!(totals(&scene), "a=100 b=90");

    let worksheet = "Identifier,Full name,ID number,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade)\nParticipant 11,Ann Lee,0071,-,,10.00,Yes,\"Tuesday, 10 March 2026, 11:59 PM\",-\nParticipant 12,Bo Kim,0072,Submitted - Extension granted until: 14 March 2026,,10.00,Yes,\"Friday, 13 March 2026, 9:05 AM\",-\n";
    let moodle = [
        ("Ann Lee_11_assignsubmission_file/a.sh", GOOD),
        ("Bo Kim_12_assignsubmission_file/a.sh", GOOD),
    ];
    grade(scene.file("r.csv", worksheet), &moodle, "--roster r.csv")
        .exits(0)
        .warns_with(said!("extension-overlooked", students = 12), &[]);
    assert_eq!(
        [column(&scene, "total"), column(&scene, "student_number")],
        ["100|70", "0071|0072"]
    );
    assert_eq!(sheet(&scene, "out/moodle-upload.csv")[2][4], "7");
}

#[test]
fn canvas_s_mark_is_enough_for_a_flat_penalty_and_other_rules_ask_for_the_time() {
    needs!("bash");
    let scene = course();
    let entries = [("ann_11_901_a.sh", GOOD), ("bo_LATE_12_902_a.sh", GOOD)];
    scene.file(
        "r.csv",
        "Student,ID,SIS User ID,Section,c (8)\nAnn,11,2023001,A,\nBo,12,2023002,A,5\n",
    );
    grade(scene.file("p.toml", "[late]\nflat = '25%'"), &entries, "--roster r.csv --policy p.toml")
        .exits(0);
    assert_eq!(totals(&scene), "11=100 12=75");
    scene.file("p.toml", format!("{DUE}[late]\nper_day = '10%'"));
    scene
        .grader("report out --policy p.toml")
        .exits(1)
        .prints_with(said!("times-needed", students = 12), &[]);
    assert_eq!([totals(&scene), column(&scene, "raw")], ["11=100 12=", "100|100"]);
    assert_eq!(sheet(&scene, "out/canvas-upload.csv")[2][4], "5");
    scene
        .file("a.csv", "학번,submitted\n2023002,2026-03-11 09:00\n")
        .grader("report out --adjust a.csv")
        .exits(0);
    assert_eq!(totals(&scene), "11=100 12=90");
}

#[test]
fn a_sheet_of_adjustments_is_read_as_people_save_it() {
    needs!("bash");
    let scene = timed_class();
    scene
        .file("p.toml", format!("{DUE}[late]\nper_day = '10%'\n[student.1]\nscore = 50"))
        .grader(WITH_POLICY)
        .exits(0);
    let mut book = Workbook::new();
    let (page, date) = (book.add_worksheet(), Format::new().set_num_format("m/d/yy h:mm"));
    page.write(0, 0, "Extensions").unwrap().write_row(2, 1, ["학번", "Due", "Score"]).unwrap();
    let due = ExcelDateTime::parse_from_str("2026-03-11 00:01:00").unwrap();
    page.write(3, 1, 2).unwrap().write_with_format(3, 2, &due, &date).unwrap();
    page.write(5, 1, 5).unwrap().write(5, 3, 12.5).unwrap();
    for content in [
        Vec::from("id,due,score.c,reason\n2,2026-03-11T00:01:00+09:00,,ill\n5,,12.5,on paper\n"),
        Vec::from(
            "\u{FEFF}Week 3\r\n;;\r\nID;Name;DUE;C\r\n002;n2;3/13/2026 9:00 AM;\r\n;;;\r\n5;n5;;12,5\r\n",
        ),
        Vec::from("학번\t문제\t점수\t마감\n5\tc\t12.5\n2\t\t\t2026년 3월 11일\n"),
        book.save_to_buffer().unwrap(),
    ] {
        scene.file("a", content).grader("report out --forget adjust --adjust a").exits(0);
        assert_eq!(totals(&scene), "1=50 2=100 3=80 4=10 5=12.5");
    }
    for (rows, code) in [
        ("id,score\n9,1", "policy-student-unknown"),
        ("id,sum\n2,1", "adjust-column-unknown"),
        ("id,score.sum\n2,1", "policy-problem-unknown"),
        ("id,score (bonus)\n2,3", "adjust-column-unknown"),
        ("id,late (waived)\n2,yes", "adjust-column-unknown"),
        ("id,score,Score\n2,1,2", "adjust-column-twice"),
        ("id,due\n2,3.11.2026", "date-ambiguous"),
        ("id,score\n1,60", "adjusted-twice"),
        ("id,score\n,60", "adjust-without-id"),
        ("id,due\n2,3/11/2026", "date-ambiguous"),
    ] {
        scene.file("a", rows).grader("report out --adjust a").refuses_with(code, &[]);
    }
    scene
        .file("a", "id,score\n")
        .grader("report out --adjust a --report csv=a")
        .refuses_with("report-is-an-input", &[]);
}

#[test]
fn a_roster_may_be_a_workbook() {
    needs!("bash");
    let (scene, mut book) = (course(), Workbook::new());
    book.add_worksheet().write(0, 0, "notes").unwrap();
    for (id, name) in [(20231234, "김하나"), (20235678, "이둘")] {
        let page = book
            .add_worksheet()
            .write(0, 0, "출석부")
            .unwrap()
            .write_row(1, 0, ["학번", "성명"])
            .unwrap();
        page.write(2, 0, id).unwrap().write(2, 1, name).unwrap();
    }
    scene.file("r.xlsx", book.save_to_buffer().unwrap());
    grade(&scene, &[("20231234.sh", GOOD)], "--roster r.xlsx")
        .exits(0)
        .warns_with("sheets-unread", &["Sheet3"]);
    assert_eq!(sheet(&scene, "out/gradebook.csv")[1..], [["20231234", "김하나", "100", "100", ""]]);
    scene
        .grader("class c hw.zip --dry-run --roster hw.zip")
        .refuses_with("workbook-unreadable", &[]);
}

#[test]
fn a_merge_keeps_the_policy_that_was_given_last() {
    needs!("bash");
    let scene = timed_class();
    scene.file("p.toml", "[weights]\nc = 10").file("q.toml", "[weights]\nc = 20");
    for shard in 1..=2 {
        scene
            .grader(&format!("class c hw --shard {shard}/2 --out s{shard} --policy p.toml"))
            .exits(0);
    }
    for (flags, expected) in
        [("", "10|10|10|10"), ("--policy q.toml", "20|20|20|20"), ("", "20|20|20|20")]
    {
        scene.grader(&format!("report s1 s2 --out out {flags}")).exits(0);
        assert_eq!(column(&scene, "total"), expected);
    }
}

#[test]
fn what_may_not_be_meant_gets_a_warning() {
    needs!("bash");
    let scene = timed_class();
    scene.file("p.toml", format!("{DUE}missing = 0\n[late]\nper_day = 0.1\n[weights]\nc = 30"));
    scene
        .file("a.csv", "id,name,score\n1,n2,27")
        .file("late/1.sh", "cat")
        .shell("rm hw/4.sh")
        .exits(0);
    scene
        .grader("class c hw late --roster r.csv --out out --policy p.toml --adjust a.csv")
        .exits(0)
        .warns_with("penalty-is-points", &[])
        .warns_with(said!("adjust-other-name", known = "n1"), &[])
        .warns_with(said!("one-time-for-downloads", students = 1), &[])
        .warns_with(said!("missing-with-time", students = 4), &[]);
    scene.grader("report out --forget policy").exits(0).warns_with("scores-of-other-weights", &[]);
    scene
        .shell("cp -r c d; $GRADER class d hw --out out")
        .exits(0)
        .warns_with("policy-of-other-problem", &[]);
    scene.file("p.toml", format!("{DUE}[late]\nflat = 1"));
    grade(&scene, &[("ann_11_901_a.sh", GOOD)], "--forget all --policy p.toml")
        .exits(0)
        .warns_with("late-by-mark", &[]);

    let mut book = Workbook::new();
    let page =
        book.add_worksheet().write_row(0, 0, ["id", "score"]).unwrap().write(1, 0, 11).unwrap();
    page.write_with_format(1, 1, 0.9, &Format::new().set_num_format_index(9)).unwrap();
    scene.file("a.xlsx", book.save_to_buffer().unwrap());
    scene.grader("report out --adjust a.xlsx").refuses_with("bad-policy-points", &["90%"]);
}
