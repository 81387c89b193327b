//! What this package's benchmarks and fuzzer reach inside for. Nothing here is promised to last.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Component, Path};

use crate::engine::Languages;
use crate::engine::class::choose::Chooser;
use crate::engine::sources::plan::{Context, plan_sources};
use crate::engine::sources::recode::recode;
use crate::formats::download::{self, Pattern, ProblemNames, Wanted};
use crate::formats::log::{self, Results};
use crate::formats::pasted;
use crate::formats::problem::received;
use crate::formats::roster::Roster;
use crate::formats::table::Table;
use crate::formats::{policy as policies, problem};
use crate::ladders;
use crate::model::description::Boldness;
pub use crate::model::description::Description;
use crate::model::function::{Function, Type};
use crate::model::mutation::{self, Dialect};
use crate::model::random::Random;
use crate::model::setting::Setting;
use crate::model::{
    BuildRules, CaseRecord, CodeRules, Comparison, Drawer, Driver, Gradebook, Ignored, KattisFlags,
    Mode, Points, Record, Report, Role, Source, Student, Validator, Verdict, compare, notebook,
    similarity,
};
use crate::render::reports::{FORMATS, Manner, html, upload};
use crate::render::{diff, words};
use crate::system::loopback;

pub use crate::ladders::ladder::{Ladder, Rung};
pub use crate::ladders::rigging::cycles::solve as rigging_cycles;

/// Gives any bytes to one parser, and panics if it misbehaves.
pub type FuzzTarget = fn(&[u8]);

pub const FUZZ_TARGETS: [(&str, FuzzTarget); 14] = [
    ("description", description),
    ("guess", guess),
    ("function", function),
    ("source", source),
    ("compare", compare),
    ("ladder", ladder_input),
    ("names", lms_names),
    ("roster", roster),
    ("log", result_log),
    ("package", package),
    ("policy", policy),
    ("similar", similar),
    ("pasted", pasted),
    ("post", post),
];

const MANNER: Manner = Manner { to_file: true, visibility: "hidden" };

fn in_a_folder(work: impl FnOnce(&Path)) {
    work(tempfile::tempdir().expect("a scratch folder").path());
}

/// Two texts, with a `|` between them.
fn compare(bytes: &[u8]) {
    let (one, other) = bytes.split_at(memchr::memchr(b'|', bytes).unwrap_or(0));
    let other = other.get(1..).unwrap_or_default();
    let strict = Mode::Kattis(KattisFlags { space_sensitive: true, ..KattisFlags::NONE });
    let forgiving =
        Mode::ALL.into_iter().flat_map(|mode| [false, true].map(|is_json| (mode, is_json)));
    for (mode, is_json) in forgiving {
        let comparison =
            Comparison { mode, ignore: Ignored::ALL, is_json, ..Comparison::default() };
        let found =
            |actual| compare::mismatch(comparison, &|| Ok(Box::new(one)), &|| Ok(Box::new(actual)));
        found(other)
            .iter()
            .flatten()
            .for_each(|mismatch| drop(compare::describe(mismatch, comparison)));
        assert!(
            mode == Mode::Regex || found(one).is_ok_and(|it| it.is_none()),
            "{mode:?} rejects the answer"
        );
    }
    let is_symmetric = |mode: &Mode| ![Mode::Regex, Mode::Numbers].contains(mode);
    for mode in Mode::ALL.into_iter().filter(is_symmetric).chain([strict]) {
        let passes = |tolerance, expected: &[u8], actual: &[u8]| {
            let comparison = Comparison::of(mode, tolerance);
            let found =
                compare::mismatch(comparison, &|| Ok(Box::new(expected)), &|| Ok(Box::new(actual)));
            let found = found.expect("bytes can be read");
            for mismatch in found.iter() {
                let shown = words::raw(&compare::describe(mismatch, comparison))
                    + &diff::beside(mismatch, comparison, 60);
                assert!(
                    !crate::render::paint::plain(&shown)
                        .contains(|c: char| c.is_control() && c != '\n')
                );
            }
            found.is_none()
        };
        let is_equal = passes(None, one, other);
        assert_eq!(is_equal, passes(None, other, one), "{mode:?} is not symmetric");
        assert!(passes(Some(1e-6), one, other) || !is_equal, "a tolerance made {mode:?} stricter");
        assert!(passes(Some(1e-6), one, one), "{mode:?} rejects the answer itself");
    }
    crate::engine::hint::for_output(one, other);
}

/// A source file, read as each language.
fn source(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let pragmas =
        crate::engine::build::header::pragmas_before(&text, "iostream").unwrap_or_default();
    let imports = crate::engine::judge::fast::opening::imports(&text);
    assert!(pragmas.lines().chain(imports.lines()).all(|line| text.contains(line)));
    let languages = &Languages::new(&[], None).expect("the built-in languages");
    for language in languages.all() {
        let (text, _) = recode(bytes, &language.syntax, None);
        assert_eq!(language.syntax.tokens(&text).map(|token| token.1).collect::<String>(), text);
        if let Some(dialect) = Dialect::of(&language.extensions[0]) {
            let staged = format!("a.{}", language.extensions[0]);
            let source = Source {
                shown: staged.clone(),
                staged,
                text: text.clone(),
                syntax: language.syntax.clone(),
            };
            for mutation in mutation::mutations(&source, dialect, 20, &mut Random::new(0)) {
                drop((mutation.applied(&source), mutation.change(&text)));
            }
        }
        let file = |name: &str| (format!("{name}.{}", language.extensions[0]), bytes.to_vec());
        let (name, hand_in) = ("solution".to_owned(), file("own").0);
        let code = CodeRules { forbid: vec![name.clone(), "a.b".into()], require: Vec::new() };
        let plain = BuildRules { is_classroom: true, code, ..BuildRules::default() };
        let driver = Driver {
            language: language.id.clone(),
            files: vec![file("main")],
            hand_in,
            solvers: Vec::new(),
        };
        for build_rules in &[
            BuildRules {
                function: Some(Function { name, ..Function::default() }),
                ..plain.clone()
            },
            BuildRules { drivers: vec![driver], ..plain.clone() },
            plain,
        ] {
            let context =
                Context { languages, build_rules, role: Role::Submission, encoding: None };
            let _ = plan_sources(&[file("a"), file("b")], context, None);
            let _ = plan_sources(&[file("a")], context, None);
        }
    }
}

/// A function's arguments, a type's name, or a notebook.
fn function(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let _ = (Function::default().check_arguments(&text), notebook::script(bytes));
    if let Ok(kind) = <Type as Setting>::parse(&text) {
        assert_eq!(<Type as Setting>::parse(&kind.name()), Ok(kind));
    }
}

/// A description, and perhaps an input after a line of `=`.
fn description(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (text, input) = text.split_once("\n=\n").unwrap_or((&text, ""));
    let Ok(description) = Description::parse(text) else { return };
    let made = description.generate(bytes.len() as u64, 5).ok().filter(|it| it.len() < 2000);
    for input in made.iter().map(Vec::as_slice).chain([input.as_bytes()]) {
        let Some(shrinks) = description.shrinks(input) else { continue };
        for smaller in (0..shrinks.count().min(30)).filter_map(|index| shrinks.get(index)) {
            assert_eq!(description.validate(&smaller), Ok(()));
        }
    }
}

/// Examples, with a `|` between them.
fn guess(bytes: &[u8]) {
    let examples = Vec::from_iter(bytes.split(|&byte| byte == b'|').map(<[u8]>::to_vec));
    let _ = Description::guess(&examples, Boldness::FromExamples);
}

fn pasted(bytes: &[u8]) {
    for example in pasted::examples(&String::from_utf8_lossy(bytes)).into_iter().flatten() {
        assert!(example.input.is_empty() || example.input.ends_with('\n'));
    }
}

/// A request to `grader listen`. Whatever is saved is a problem, in one folder.
fn post(bytes: &[u8]) {
    let body = loopback::body(bytes).unwrap_or(bytes.to_vec());
    let Ok(sent) = received::parse(&String::from_utf8_lossy(&body)) else { return };
    in_a_folder(|folder| {
        let saved =
            received::save(sent, folder, None).map_err(|error| error.message).expect("it is saved");
        assert_eq!(saved.folder.parent(), Some(folder));
        assert!(problem::load(&saved.folder, &mut Vec::new()).is_ok());
    });
}

fn ladder_input(bytes: &[u8]) {
    for (name, solver) in [("rigging", "rigging-cycles"), ("reduce", "reduce-inversions")] {
        let (family, solver) =
            (ladders::family(name).expect("a family"), ladders::solver(solver).expect("a solver"));
        let (is_valid, parsed) = (family.validate(bytes).is_ok(), (family.parse)(bytes));
        assert_eq!(parsed.is_ok(), (solver.solve)(bytes).is_ok());
        let Ok(parsed) = parsed else { continue };
        let written = (family.write)(&parsed);
        assert_eq!(is_valid, written.as_bytes() == bytes, "only the plain spelling is valid");
        family.draw(written.as_bytes(), true, words::line).expect("what was written can be read");
    }
}

/// A `--pattern` or nothing, and then the name of an entry on each line. After a tab is its content.
fn lms_names(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.lines();
    let pattern = lines.next().and_then(|line| Pattern::parse(line).ok());
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for line in lines {
        let (name, content) = line.split_once('\t').unwrap_or((line, line));
        if archive.start_file(name, stored).is_ok() {
            let _ = archive.write_all(content.replace('\t', "\n").as_bytes());
        }
    }
    let Ok(archive) = archive.finish() else { return };
    in_a_folder(|folder| {
        let (download, list) = (folder.join("a.zip"), folder.join("a.csv"));
        fs::write(&download, archive.into_inner()).expect("a writable folder");
        fs::write(&list, "id,name\n20240001,김 하나\n20240002,Lee Two\n7,Lee Two\n")
            .expect("a writable folder");
        let roster = Roster::read(&list, None, &[], None).expect("a roster");
        let languages = Languages::new(&[], None).expect("the built-in languages");
        let Ok(items) = download::read(
            &download,
            &[],
            Wanted { is_source: &|it| languages.for_extension(it).is_some(), is_known: &|_| false },
            None,
        ) else {
            return;
        };
        for (roster, problems) in [(None, vec!["a"]), (Some(&roster), vec!["sum", "boj15684"])] {
            let sorted = download::by_student(
                items.clone(),
                pattern.as_ref(),
                roster,
                ProblemNames(&problems, &[(0, "합")]),
                &[],
            );
            let Ok(intake) = sorted else { continue };
            let chooser = Chooser {
                names: ProblemNames(&problems, &[]),
                build_rules: Vec::new(),
                languages: vec![&languages],
                encoding: None,
            };
            intake.students.iter().for_each(|student| drop(chooser.choose(student, &[])));
            assert!(
                intake.students.windows(2).all(|pair| pair[0].student.id != pair[1].student.id),
                "two rows for one id"
            );
            assert!(roster.is_none_or(|roster| roster.members.len() == intake.students.len()));
        }
    });
}

fn roster(bytes: &[u8]) {
    in_a_folder(|folder| {
        fs::write(folder.join("a.csv"), bytes).expect("a writable folder");
        let Ok(roster) = Roster::read(&folder.join("a.csv"), None, &["sum".into()], None) else {
            return;
        };
        let students = Vec::from_iter(roster.members.into_iter().map(|member| member.student));
        let ids = std::collections::HashSet::<_>::from_iter(students.iter().map(|it| &it.id));
        assert_eq!(ids.len(), students.len(), "two students with one id");
        let record = |student: &Student| Record {
            submission: student.id.clone(),
            cases: vec![CaseRecord::named("1", false, Verdict::Accepted, None)],
            ..Record::default()
        };
        let mut report = Report::new(students.iter().map(record).collect());
        report.class.students = students;
        roster
            .upload
            .iter()
            .for_each(|sheet| drop(upload::fill(sheet, &Gradebook::of(&report, |_, _| {}).grades)));
    });
}

fn result_log(bytes: &[u8]) {
    in_a_folder(|folder| {
        fs::write(folder.join(log::FILE), bytes).expect("a writable folder");
        let _ = crate::engine::cluster::merge::merge(&[folder.to_owned(), folder.to_owned()]);
        let Ok(results) = Results::load(folder) else { return };
        let Some(class) = &results.class else { return };
        let records = class.students.iter().flat_map(|it| log::records(&results.judged, class, it));
        let mut report = Report::new(records.flatten().collect());
        report.class.students = class.students.iter().map(|entry| entry.student.clone()).collect();
        for (_, render) in FORMATS.into_iter().filter(|format| format.0 != "xlsx") {
            let _ = render(&report, MANNER);
        }
        let book = Gradebook::of(&report, |grade, scored| {
            let feedback = html::feedback::Feedback::new(&report.class, grade, scored);
            feedback.page().and(feedback.text()).expect("a page");
        });
        class.upload.iter().for_each(|sheet| drop(upload::fill(sheet, &book.grades)));
    });
}

/// A policy's file, a sheet of adjustments and the time of a submission, with a `|` between them.
fn policy(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let mut parts = text.split('|');
    let [file, rows, submitted] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let student = Student { id: "1".into(), ..Student::default() };
    let course = policies::Course::new(vec![("sum", Points::whole(100))], [&student].into_iter());
    let mut policy = policies::parse(Path::new(""), file, &course).unwrap_or_default();
    let rows = rows.lines().map(|row| row.split(',').map(str::to_owned).collect()).collect();
    let table = Table { rows, first_line: 1, unread_sheets: Vec::new() };
    let _ = policies::sheet::apply(&table, &course, &mut policy);
    let mut record = Record { problem: "sum".into(), submission: "1".into(), ..Record::default() };
    (record.cases, record.arrival.submitted) =
        (vec![CaseRecord::named("1", false, Verdict::Accepted, None)], submitted.into());
    let mut report = Report::new(vec![record]);
    report.class.policy = Some(policy);
    let grade = &Gradebook::of(&report, |_, _| {}).grades[0];
    assert!(
        grade.total.iter().all(|total| total.0 >= Points::default().0 && total.0 <= grade.max.0)
    );
}

/// Sources, with a `|` between them.
fn similar(bytes: &[u8]) {
    for language in ["cpp", "python", "shell"] {
        let entrant = |text: &str| similarity::Entrant {
            files: vec![similarity::SourceFile {
                name: "a".into(),
                language: language.into(),
                text: text.into(),
            }],
            ..Default::default()
        };
        let entrants = String::from_utf8_lossy(bytes).split('|').take(4).map(entrant).collect();
        let found = similarity::compare(entrants, &[], None);
        assert!(found.pairs.iter().all(|pair| (0.0..=1.0).contains(&pair.similarity)));
        html::similarity::render(&[found]).expect("a page");
    }
}

/// Files, each under a line like `== data/secret/1.in`.
fn package(bytes: &[u8]) {
    let text = format!("\n{}", String::from_utf8_lossy(bytes));
    in_a_folder(|folder| {
        // A manifest may name any folder as its cases, and the fuzzer must not walk the machine.
        if text.lines().any(|line| {
            line.contains("cases") && ["..", "\"/", "'/", "\\"].iter().any(|way| line.contains(way))
        }) {
            return;
        }
        for (name, content) in text.split("\n== ").filter_map(|file| file.split_once('\n')) {
            if Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
                let path = folder.join(name);
                let _ = fs::create_dir_all(path.parent().unwrap_or(folder))
                    .and_then(|()| fs::write(&path, content));
            }
        }
        for problem in problem::load(folder, &mut Vec::new()).unwrap_or_default().0 {
            let passed =
                |case| crate::model::CaseRecord::unrun(case, crate::model::Verdict::Accepted, None);
            let cases = problem.cases.iter().map(passed).collect();
            let record = crate::model::Record {
                cases,
                groups: problem.rules.groups,
                rubric: problem.rules.rubric,
                ..Default::default()
            };
            let _ = FORMATS[0].1(&Report::new(vec![record]), MANNER);
        }
    });
}
