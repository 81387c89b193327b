//! Classes built from known truth. Each student gets their true grade or is flagged, and nearly all
//! need no decision.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::class::{CLASS, sheet};
use crate::class_intake::zip;
use crate::scene::{Scene, needs};

const NAMES: [&str; 22] = [
    "김민수",
    "김민",
    "이영희",
    "남궁민수",
    "Ann Lee",
    "Ann Lee-Smith",
    "Lee Annan",
    "Bo Slate",
    "Jo Late",
    "Kim",
    "Bob Kim",
    "José Núñez",
    "Seán O'Brien",
    "山田\u{3000}太郎",
    "Max Sum",
    "Team Player",
    "Min Su Kim",
    "Anon Ymous",
    "Nguyễn Văn An",
    "Al Target",
    "Henry the 8th",
    "Li Li",
];
const USERS: [&str; 12] = [
    "kim", "bob-kim", "kim-2", "lee", "ann-lee", "s_lee", "hw1-fan", "target", "max", "x9", "late",
    "a-b-c",
];
const PROBLEM_SETS: [&[&str]; 5] =
    [&["sum"], &["sum"], &["1", "2"], &["sum", "max"], &["hw-1", "hw-2", "hw-12"]];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    Folders,
    GitHub,
    Canvas,
    Moodle,
    Blackboard,
    Gradescope,
}
use Layout::*;

struct Student {
    id: String,
    user: String,
    name: String,
    /// The LMS's own.
    number: usize,
    team: Option<usize>,
    /// Per problem, the points that their work earns. `None` if they handed none in.
    truth: Vec<Option<u32>>,
}

type Files = Vec<(String, Vec<u8>)>;

struct Class {
    random: Rng,
    layout: Layout,
    problems: &'static [&'static str],
    students: Vec<Student>,
    has_sheet: bool,
    entries: Files,
}

/// The cases are worth 1, 2, 4 and 8, so a grade says which program was judged. On another
/// problem, it earns nothing.
fn shell(problem: &str, points: u32) -> String {
    format!("read n; if (( {points} & n )); then echo {problem}; fi")
}

fn python(problem: &str, points: u32) -> String {
    format!("def solve(n):\n    return '{problem}' if {points} & n else ''\n")
}

impl Class {
    fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let layout = [Folders, GitHub, Canvas, Moodle, Blackboard, Gradescope, Canvas, Moodle]
            [seed as usize % 8];
        let problems = PROBLEM_SETS[seed as usize % 5];
        let (has_teams, has_sheet) = (
            matches!(layout, Canvas | Moodle | Gradescope) && seed.is_multiple_of(3),
            seed % 8 < 4 || seed.is_multiple_of(3),
        );
        let (mut names, mut users) = (NAMES, USERS);
        random.shuffle(&mut names);
        random.shuffle(&mut users);
        if seed % 3 != 2 {
            names[11] = names[0];
        }
        let student = |at: usize| Student {
            id: (20_260_001 + at).to_string(),
            user: users[at].to_owned(),
            name: names[at].to_owned(),
            number: 11 + at,
            team: has_teams.then_some(at / 3),
            truth: vec![None; problems.len()],
        };
        let students = (0..12).map(student).collect();
        Self { random, layout, problems, students, has_sheet, entries: Vec::new() }
    }

    /// One problem's work, as students arrange it.
    fn work(&mut self, problem: &str, points: u32) -> Files {
        let names = [problem.to_owned(), problem.to_uppercase(), format!("{problem}_final")];
        let marked = problem.parse::<u8>().is_ok().then(|| format!("p{problem}"));
        let stem = marked
            .filter(|_| self.random.u8(..4) > 0)
            .unwrap_or(names[self.random.usize(..3)].clone());
        let (right, other) = (shell(problem, points), points % 15 + 1);
        let main = "from logic import solve\nprint(solve(int(input())))";
        let files = match self.random.u8(..60) {
            0 => vec![
                (format!("{stem}.sh"), right),
                (format!("{stem}_old.sh"), shell(problem, other)),
            ],
            1..6 => vec![
                (format!("{stem}/main.py"), main.to_owned()),
                (format!("{stem}/logic.py"), python(problem, points)),
                (format!("{stem}/test_logic.py"), "import unittest\nimport logic".to_owned()),
                (format!("{stem}/env/pyvenv.cfg"), String::new()),
                (format!("{stem}/env/bin/activate_this.py"), "oops(".to_owned()),
            ],
            6..14 => vec![
                (format!("{stem}/a.sh"), right),
                (format!("{stem}/tempCodeRunnerFile.sh"), shell(problem, other)),
                (format!("{stem}/.history/a_2026.sh"), shell(problem, other)),
                (format!("{stem}/a.sh~"), shell(problem, other)),
                (format!("{stem}/run.sh"), "bash a.sh".to_owned()),
            ],
            14..22 => vec![(format!("{stem}.sh"), right), (format!("{stem}.pdf"), String::new())],
            _ => vec![(format!("{stem}.sh"), right)],
        };
        files.into_iter().map(|(name, text)| (name, text.into_bytes())).collect()
    }

    /// Each student or team hands in some of the problems.
    fn hand_in(&mut self) {
        let size = if self.students[0].team.is_some() { 3 } else { 1 };
        for first in (0..self.students.len()).step_by(size) {
            let mut uploads = Files::new();
            for (index, problem) in self
                .problems
                .iter()
                .enumerate()
                .filter(|_| self.random.u8(..8) > 0)
                .collect::<Vec<_>>()
            {
                let points = self.random.u32(1..16);
                self.students[first..first + size]
                    .iter_mut()
                    .for_each(|it| it.truth[index] = Some(points));
                let files = self.work(problem, points);
                match files[0].0.split_once('/') {
                    Some((folder, _)) if self.layout != GitHub => {
                        let inside = Vec::from_iter(files.iter().map(|it| (&*it.0, &it.1[..])));
                        uploads.push((format!("{folder}.zip"), zip(&inside)));
                    }
                    _ => uploads.extend(files),
                }
            }
            if !uploads.is_empty() {
                self.download(first..first + size, uploads);
            }
        }
    }

    fn download(&mut self, members: std::ops::Range<usize>, uploads: Files) {
        let Student { id, user, name, number, team, .. } =
            &self.students[self.random.usize(members.clone())];
        let name = team.map_or(name.clone(), |team| format!("Team_{}", team + 1));
        let (is_late, again) = (self.random.u8(..4) == 0, self.random.u8(..12));
        for (file, content) in uploads {
            let entry = match self.layout {
                Folders => [
                    format!("{id}/{file}"),
                    format!("{id}_{name}/hw/{file}"),
                    format!("과제1 {name}({id})/{file}"),
                ][number % 3]
                    .clone(),
                GitHub => format!("hw1-submissions/hw1-{user}/{file}"),
                Canvas => {
                    let sortable = name
                        .rsplit_once(' ')
                        .filter(|_| team.is_none())
                        .map_or(name.clone(), |(first, last)| format!("{last}{first}"));
                    let sortable = sortable
                        .to_lowercase()
                        .replace(|c: char| !c.is_alphanumeric() && c != '_', "");
                    let file = if (1..3).contains(&again) {
                        file.replacen('.', &format!("-{again}."), 1)
                    } else {
                        file
                    };
                    format!(
                        "{sortable}{}_{}_{}_{file}",
                        if is_late { "_LATE" } else { "" },
                        number + 100,
                        9000 + self.entries.len()
                    )
                }
                Moodle => {
                    let number = team.map_or(*number, |team| 11 + team);
                    format!(
                        "{}_{number}_assignsubmission_file{}{file}",
                        name.replace('_', " "),
                        ["/", "_/", "_"][again as usize % 3]
                    )
                }
                Blackboard => {
                    let earlier =
                        format!("HW_1_{user}_attempt_2026-03-01-10-00-00_{}.sh", self.problems[0]);
                    if again < 3 && self.entries.iter().all(|it| it.0 != earlier) {
                        self.entries.push((earlier, "echo old".into()));
                    }
                    format!("HW_1_{user}_attempt_2026-03-02-09-00-00_{file}")
                }
                Gradescope => format!("submission_{}/{file}", members.start),
            };
            self.entries.push((entry, content));
        }
    }

    fn metadata(&self) -> String {
        let size = if self.students[0].team.is_some() { 3 } else { 1 };
        let submitter =
            |it: &Student| format!("  - :name: \"{}\"\n    :sid: '{}'\n", it.name, it.id);
        let teams = self
            .students
            .chunks(size)
            .enumerate()
            .filter(|it| it.1[0].truth.iter().any(Option::is_some));
        teams
            .map(|(at, team)| {
                format!(
                    "submission_{}:\n  :submitters:\n{}",
                    at * size,
                    String::from_iter(team.iter().map(submitter))
                )
            })
            .collect()
    }

    /// With each student's id in it.
    fn roster(&self) -> (String, Vec<String>) {
        let has_teams = self.students[0].team.is_some();
        let group = if has_teams { ",Group" } else { "" };
        let row = |Student { id, user, name, number, team, .. }: &Student| {
            let team = team.map(|team| format!(",Team_{}", team + 1)).unwrap_or_default();
            match (self.layout, self.has_sheet) {
                (Canvas, true) => {
                    (format!("{name},{},{id},A{team}\n", number + 100), (number + 100).to_string())
                }
                (Moodle, true) => (
                    format!("Participant {number},{name},Submitted{team},,10.00\n"),
                    number.to_string(),
                ),
                _ => (format!("{id},{name},{user}{team}\n"), id.clone()),
            }
        };
        let header = match (self.layout, self.has_sheet) {
            (Canvas, true) => format!("Student,ID,SIS User ID,Section{group}\n"),
            (Moodle, true) => format!("Identifier,Full name,Status{group},Grade,Maximum Grade\n"),
            _ => format!("학번,이름,username{group}\n"),
        };
        let (rows, ids): (String, Vec<_>) = self.students.iter().map(row).unzip();
        (header + &rows, ids)
    }
}

#[test]
fn every_student_gets_their_true_grade_or_is_flagged() {
    needs!("bash", "python3");
    let seeds = std::env::var("GRADER_TEST_CLASSES").map_or(40, |count| count.parse().unwrap());
    let (mut students, mut flagged) = (0, 0);
    for seed in 0..seeds {
        let (mut class, scene) = (Class::new(seed), Scene::new());
        class.hand_in();
        if class.layout == Gradescope {
            class.entries.push(("submission_metadata.yml".into(), class.metadata().into_bytes()));
        }
        for problem in class.problems {
            let group = |points| {
                format!("[[group]]\nname = '{points}'\ncases = '{points}'\npoints = {points}\n")
            };
            scene.file(format!("c/{problem}/problem.toml"), [1, 2, 4, 8].map(group).concat());
            [1, 2, 4, 8].iter().for_each(|points| {
                _ = scene.case(&format!("{problem}/{points}"), points.to_string(), problem)
            });
        }
        let (roster, ids) = class.roster();
        scene.file("r.csv", roster).file(
            "hw.zip",
            zip(&Vec::from_iter(class.entries.iter().map(|it| (&*it.0, &it.1[..])))),
        );
        let ran = scene.grader(&format!("{CLASS} hw.zip --roster r.csv --out out"));
        let context = format!("seed {seed}, {:?}:\n{}{}", class.layout, ran.stdout, ran.stderr);
        assert!(ran.code < 2, "{context}");
        let book = sheet(&scene, "out/gradebook.csv");
        let rows = BTreeMap::from_iter(book[1..].iter().map(|row| (&row[0], row)));
        for (student, id) in class.students.iter().zip(&ids) {
            let (row, total) = (rows[id], 2 + class.problems.len());
            let notes = &row[total + 1];
            let is_flagged = notes.contains("ambiguous");
            for (problem, truth) in class.problems.iter().zip(&student.truth) {
                let grade = &row[book[0].iter().position(|header| header == problem).unwrap()];
                let truth = truth.map(|points| points.to_string()).unwrap_or_default();
                assert!(
                    *grade == truth || grade.is_empty() && is_flagged,
                    "{id} earned {truth:?} on {problem}; {context}"
                );
            }
            assert!(!is_flagged || ran.code == 1 && row[total].is_empty(), "{id}; {context}");
            if is_flagged {
                println!("seed {seed}, {:?}, {}: {notes}", class.layout, student.name);
            }
            (students, flagged) = (students + 1, flagged + usize::from(is_flagged));
        }
    }
    println!("{flagged} of {students} students need a decision");
    assert!(flagged * 20 <= students, "{flagged} of {students} students need a decision");
}
