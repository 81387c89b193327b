//! A class list, as spreadsheets and learning systems save it.

use std::collections::HashMap;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use crate::model::{Message, Student, Upload, reason};
use crate::system::{decode, files, names};
use files::decode::Stated;

/// Headers, in order of preference, as [`squeezed`] gives them.
const IDS: [&str; 16] = [
    "학번",
    "studentid",
    "studentnumber",
    "studentno",
    "idnumber",
    "sid",
    "id",
    "sisuserid",
    "아이디",
    "username",
    "userid",
    "sisloginid",
    "login",
    "수험번호",
    "학생번호",
    "id번호",
];
const ADDRESSES: [&str; 5] = ["email", "emailaddress", "이메일", "이메일주소", "githubusername"];
const NAMES: [&str; 8] =
    ["이름", "성명", "name", "fullname", "studentname", "student", "학생명", "전체이름"];
const MOODLE_IDS: [&str; 2] = ["identifier", "식별자"];
const MAX_BYTES: u64 = 32 << 20;

pub struct Roster {
    pub students: Vec<Student>,
    /// Each id and address in lower case, with the students who have it.
    pub keys: HashMap<String, Vec<usize>>,
    /// Set if the roster is an LMS's grade sheet.
    pub upload: Option<Upload>,
}

/// Letters and digits only, in lower case.
pub fn squeezed(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Roster {
    /// `column` names a Canvas assignment. Without it, one of `titles` does.
    pub fn read(
        path: &Path,
        column: Option<&str>,
        titles: &[String],
        stated: Stated,
    ) -> Result<Self, Message> {
        let fail = |fault: Message| fault.at(names::readable(path));
        let bytes = files::read_at_most(path, MAX_BYTES).map_err(|error| fail(reason(&error)))?;
        let bytes = bytes.ok_or_else(|| fail(message!("roster-too-large", most = MAX_BYTES)))?;
        let (text, encoding) = decode::by_lines(&bytes, stated);
        if text.contains('\0') {
            return Err(fail(message!("roster-not-text")));
        }
        // A wrong guess would go into the names in every sheet.
        if stated.is_none()
            && encoding != encoding_rs::EUC_KR
            && encoding.output_encoding() != encoding_rs::UTF_8
        {
            return Err(fail(message!("roster-encoding-unknown")));
        }
        let text: String = text.nfc().collect();
        let tables = [b',', b';', b'\t', b'|'].map(|separator| rows(&text, separator));
        let headed = tables.into_iter().filter_map(|rows| {
            Some((rows.iter().take(30).position(|row| id_columns(row).next().is_some())?, rows))
        });
        let (at, mut rows) = headed
            .max_by_key(|(at, rows)| rows[*at].len())
            .ok_or_else(|| fail(message!("roster-without-ids")))?;
        rows.drain(..at);
        Self::of_rows(rows, at + 1, column, titles).map_err(fail)
    }

    fn of_rows(
        rows: Vec<Vec<String>>,
        first_line: usize,
        column: Option<&str>,
        titles: &[String],
    ) -> Result<Self, Message> {
        let header = &rows[0];
        let find = |wanted: &[&str]| columns(header, wanted).next();
        let grade = find(&["grade", "성적", "점수"]);
        let moodle = find(&MOODLE_IDS).filter(|_| grade.is_some());
        let canvas = header.len() > 2
            && [squeezed(&header[0]), squeezed(&header[1])] == ["student", "id"]
            && find(&["section"]).is_some();
        let id_column = moodle.or(canvas.then_some(1)).or(id_columns(header).next()).unwrap_or(0);
        let split_name =
            [find(&["firstname", "givenname"]), find(&["lastname", "surname", "familyname"])];

        let mut roster = Self { students: Vec::new(), keys: HashMap::new(), upload: None };
        let mut seen = HashMap::new();
        for (index, row) in rows.iter().enumerate().skip(1) {
            let cell = |column: usize| row.get(column).map_or("", |cell| unwrapped(cell));
            let id = match moodle {
                Some(_) => {
                    cell(id_column).rsplit(|c: char| !c.is_ascii_digit()).next().unwrap_or_default()
                }
                None => cell(id_column),
            };
            // A rule or a stray mark in that column is no id.
            let id = if id.contains(char::is_alphanumeric) { id } else { "" };
            let parts =
                || Vec::from_iter(split_name.iter().flatten().map(|&at| cell(at))).join(" ");
            let name = find(&NAMES).map_or_else(parts, |column| cell(column).to_owned());
            let line = first_line + index;
            if row == header || (id.is_empty() && (name.is_empty() || canvas)) {
                continue;
            }
            if id.is_empty() {
                return Err(message!("student-without-id", line, name));
            }
            if id.contains("E+") && id.parse::<f64>().is_ok() {
                return Err(message!("id-rounded", line, id));
            }
            match seen.insert(id.to_owned(), (line, name.clone())) {
                Some((_, other)) if other == name => continue,
                Some((earlier, _)) => {
                    return Err(message!("id-twice", earlier, line, id));
                }
                None => {}
            }
            let others = id_columns(header).chain(columns(header, &ADDRESSES)).map(cell);
            for key in others.chain([id]).filter(|key| !key.is_empty()) {
                let holders = roster.keys.entry(key.to_lowercase()).or_default();
                holders.extend(
                    (!holders.contains(&roster.students.len())).then_some(roster.students.len()),
                );
            }
            roster.students.push(Student {
                id: id.to_owned(),
                name,
                row: (canvas || moodle.is_some()).then_some(index),
            });
        }
        if roster.students.is_empty() {
            return Err(message!("roster-empty"));
        }
        if canvas {
            roster.upload = Some(canvas_upload(rows, column, titles)?);
        } else if let (Some(_), Some(column)) = (moodle, grade) {
            let out_of = find(&["maximumgrade", "최고성적", "최대성적"])
                .and_then(|column| millionths(rows.get(1)?.get(column)?));
            roster.upload = Some(Upload { lms: "moodle".into(), column, out_of, rows });
        }
        Ok(roster)
    }

    /// Whether `text` is or holds someone's id, or is someone's name.
    pub fn mentions(&self, text: &str) -> bool {
        tokens(text).any(|token| self.keys.contains_key(&token))
            || self.students.iter().any(|student| student.name == text)
    }
}

fn rows(text: &str, separator: u8) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    reader.records().flatten().map(|row| row.iter().map(str::to_owned).collect()).collect()
}

fn columns<'a>(header: &'a [String], wanted: &'a [&str]) -> impl Iterator<Item = usize> + 'a {
    // A header may carry a note, as in `학번(ID)`.
    let is = |cell: &str, name: &str| {
        squeezed(cell) == name || squeezed(cell.split(['(', '[']).next().unwrap_or(cell)) == name
    };
    wanted.iter().filter_map(move |name| header.iter().position(|cell| is(cell, name)))
}

fn id_columns(header: &[String]) -> impl Iterator<Item = usize> {
    columns(header, &IDS).chain(columns(header, &MOODLE_IDS))
}

/// Without the padding, `="007"` and `'007` by which people keep leading zeros.
fn unwrapped(cell: &str) -> &str {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{200B}' || c == '\u{FEFF}');
    let cell = cell.strip_prefix('=').filter(|rest| rest.starts_with('"')).unwrap_or(cell);
    let cell = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell);
    cell.strip_prefix('\'')
        .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        .unwrap_or(cell)
}

fn millionths(cell: &str) -> Option<u64> {
    let points = cell.trim().replace(',', ".").parse().ok().filter(|points: &f64| *points > 0.0);
    points.map(|points| (points * 1e6).round() as u64)
}

/// The column that was named, else one with the problem's title, else the only assignment if it
/// has no grades yet, else a new one. Another assignment's grades are never written over.
fn canvas_upload(
    mut rows: Vec<Vec<String>>,
    named: Option<&str>,
    titles: &[String],
) -> Result<Upload, Message> {
    let title = |column: usize| {
        let (title, id) = rows[0][column].rsplit_once(" (")?;
        id.trim_end_matches(')').parse::<u64>().is_ok().then_some(title)
    };
    let assignments: Vec<_> =
        (0..rows[0].len()).filter(|&column| title(column).is_some()).collect();
    let called = |name: &str| {
        let fits = |text: &str| squeezed(text) == squeezed(name);
        assignments.iter().copied().find(|&at| title(at).is_some_and(fits) || fits(&rows[0][at]))
    };
    let is_student = |row: &&Vec<String>| row.get(1).is_some_and(|id| !id.trim().is_empty());
    let is_blank = |&column: &usize| {
        let mut students = rows.iter().skip(1).filter(is_student);
        students.all(|row| row.get(column).is_none_or(|cell| cell.trim().is_empty()))
    };
    let found = match named {
        Some(name) => called(name),
        None => titles.iter().find_map(|title| called(title)).or(assignments
            .first()
            .copied()
            .filter(|column| assignments.len() == 1 && is_blank(column))),
    };
    let column = found.unwrap_or(rows[0].len());
    if found.is_none() {
        rows[0].push(names::readable(named.unwrap_or(&titles[0])));
    }
    let possible =
        rows.iter().find(|row| row.first().is_some_and(|cell| squeezed(cell) == "pointspossible"));
    let out_of = possible.and_then(|row| millionths(row.get(column)?));
    Ok(Upload { lms: "canvas".into(), rows, column, out_of })
}

/// The text itself, and its parts that could be an id, in lower case. A short number is more
/// likely a week or an exercise.
pub fn tokens(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphanumeric());
    let numbers = text.split(|c: char| !c.is_ascii_digit());
    let parts = words.chain(numbers).filter(|part| part.len() >= 3);
    [text].into_iter().chain(parts).map(str::to_lowercase)
}
