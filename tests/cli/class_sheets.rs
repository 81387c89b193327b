//! An LMS's sheet is read as it comes, and changed only where that is said.

use crate::class::{course, sheet, totals};
use crate::class_intake::{BAD, GOOD, grade};
use crate::scene::{assert_has, needs};
use crate::wording::said;

const ROSTER: &str = "--roster r.csv";

#[test]
fn a_canvas_export_changes_only_where_that_is_said() {
    needs!("bash");
    let scene = course();
    let roster = format!(
        "LastName;FirstName;ID;SIS User ID;SIS Login ID;Section;Notes;Quiz (7);c (8)\n    Points Possible;;;;;;;5,00;0,00\nLee;Ann;11;1;ann;A;=1+1;-0,50;17,50\nKim;Bo;12;2;bo;\t=1+1;;;100,00\nOh;Cy;13;3;cy;\x1B[2J;;;N/A\n학생;테스트;14;;{};A;;;\n",
        "0a".repeat(20)
    );
    let entries = [
        ("leeann_11_901_a.sh", BAD),
        ("kimbo_12_902_a.sh", GOOD),
        ("ohcy_13_903_a.sh", GOOD),
        ("학생테스트_14_904_a.sh", GOOD),
    ];
    grade(scene.file("r.csv", roster), &entries, ROSTER)
        .exits(0)
        .prints_with(said!("grades-replaced", grades = 1), &["11: 17,50 → 0"])
        .prints_with(said!("maximum-kept", stated = "0,00"), &[])
        .prints_with(said!("grade-kept", id = "13"), &[]);
    assert_eq!(totals(&scene), "11=0 12=100 13=100");
    let upload =
        Vec::from_iter(sheet(&scene, "out/canvas-upload.csv").iter().map(|row| row[5..].join("|")));
    assert_eq!(upload, ["Section|c (8)", "|0,00", "A|0", "\\t=1+1|100", "\\x1B[2J|N/A", "A|"]);

    scene.file("r.csv", "Student,ID,Section,c (8),C (9),HW (1),HW (2)\nLee,11,A,,,,\n");
    grade(&scene, &entries[..1], "--roster r.csv --column HW")
        .refuses_with("several-columns", &["HW (2)"]);
    grade(&scene, &entries[..1], "--roster r.csv --column 'HW (2)'").exits(0);
    grade(scene.file("r.csv", "id\n11\n"), &entries[..1], "--roster r.csv --column HW")
        .refuses_with("column-without-canvas", &[]);
}

#[test]
fn a_moodle_worksheet_is_read_in_any_language() {
    needs!("bash");
    let (scene, entries) = (course(), [("Ann Lee_11_assignsubmission_file/a.sh", GOOD)]);
    let english = "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed";
    for (header, word, status, most, note) in [
        (english, "Participant ", "Submitted for grading - 2 days late", "10.00", "late-in-moodle"),
        (
            "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Bewertung kann geändert werden",
            "Teilnehmer/in",
            "Abgegeben - 2 Tage später",
            "\"10,00\"",
            "moodle-status",
        ),
        (
            "Tunniste,Koko nimi,Tila,Arvosana,Maksimi,Voi muuttaa",
            "Osallistuja ",
            "Palautettu - 2 päivää",
            "\"10,00\"",
            "moodle-status",
        ),
    ] {
        scene.file(
            "r.csv",
            format!("{header}\n{word}11,Ann Lee,{status},,{most},x\n{word}12,Bo Kim,-,,{most},x\n"),
        );
        grade(&scene, &entries, ROSTER).exits(0).prints_with(note, &[]);
        assert_eq!(sheet(&scene, "out/gradebook.csv")[1][..3], ["11", "Ann Lee", "100"]);
        assert_eq!(sheet(&scene, "out/moodle-upload.csv")[1][3], "10");
    }
    for header in ["Identifier,Full name,Grade,Scale,x", "Tunniste,Koko nimi,Arvosana,Asteikko,x"] {
        scene.file("r.csv", format!("{header}\nParticipant 11,Ann Lee,,\"Fail\nPass\",x\n"));
        grade(&scene, &entries, ROSTER).refuses_with("worksheet-takes-no-points", &[]);
    }
}

#[test]
fn a_roster_keeps_its_names_and_loses_what_a_spreadsheet_added() {
    needs!("bash");
    let scene = course();
    let names = ["山田\u{3000}太郎", "Ann\u{A0}Lee", "علی\u{200C}رضا"];
    scene.file(
        "r.csv",
        format!(
            "id,name\n20240001.0,{}\n\"20,240,002\",{}\n２０２４０００３,{}\nTotal,3\n",
            names[0], names[1], names[2]
        ),
    );
    let entries = [("20240001.sh", GOOD), ("20240002.sh", GOOD), ("20240003.sh", BAD)];
    grade(&scene, &entries, ROSTER).exits(0).warns_with(said!("row-left-out", line = 5), &[]);
    assert_eq!(totals(&scene), "20240001=100 20240002=100 20240003=0");
    for (name, row) in names.iter().zip(&sheet(&scene, "out/gradebook.csv")[1..]) {
        assert_eq!(row[1], *name);
        assert_has(scene.read(&format!("out/feedback/{}.html", row[0])), name);
    }

    scene
        .file("r.csv", "Last Name,First Name,Username,Student ID\nLee,Ann,alee,\nKim,Bo,bkim,77\n");
    let entries = [
        ("HW_alee_attempt_2026-03-01-10-00-00_a.sh", GOOD),
        ("HW_bkim_attempt_2026-03-01-10-00-00_a.sh", BAD),
    ];
    grade(&scene, &entries, ROSTER).exits(0);
    assert_eq!(totals(&scene), "77=0 alee=100");
}
