//! A class list, as spreadsheets and learning systems save it.

mod canvas;
pub mod headers;
mod moodle;

use std::collections::HashMap;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::table::{Table, cell, columns, plain_id};
use crate::model::text::squeezed;
use crate::model::{Message, Student, Upload};
use crate::system::decode::Stated;
use crate::system::names;
use headers::{ADDRESSES, CANVAS_IDS, GROUPS, IDS, NAMES, SCHOOL_NUMBERS, SUBMITTED};
use moodle::Worksheet;

/// What the rows that sum a sheet up begin with.
const SUMMARIES: [&str; 14] = [
    "total", "totals", "grand", "sum", "average", "mean", "count", "합계", "총계", "계", "평균",
    "총", "총원", "인원",
];

#[derive(Default)]
pub struct Roster {
    pub members: Vec<Member>,
    /// Each id and address as [`key`] gives it, with the members who have it.
    pub keys: HashMap<String, Vec<usize>>,
    /// The LMS whose own numbers it has, and whose each is. Nobody has a test user's.
    pub numbers: Option<(&'static str, HashMap<String, Option<usize>>)>,
    /// What Moodle calls a student in place of a name, under blind marking.
    pub blind_name: String,
    /// Set if the roster is an LMS's grade sheet.
    pub upload: Option<Upload>,
    pub warnings: Vec<Message>,
}

pub struct Member {
    pub student: Student,
    /// Empty if they are in none.
    pub group: String,
    /// What the roster says of their submission.
    pub note: Option<Message>,
    /// When it came, as that is written. Empty if the roster does not say.
    pub submitted: String,
}

/// The form in which ids are compared.
pub fn key(id: &str) -> String {
    id.nfkc().flat_map(char::to_lowercase).collect()
}

impl Roster {
    /// `column` names a Canvas assignment. Without it, one of `titles` does.
    pub fn read(
        path: &Path,
        column: Option<&str>,
        titles: &[String],
        stated: Stated,
    ) -> Result<Self, Message> {
        let is_header = |rows: &[Vec<String>]| {
            columns(&rows[0], &IDS).next().is_some() || Worksheet::of(rows).is_some()
        };
        let table = Table::read(path, stated, is_header);
        table
            .and_then(|table| Self::of(table, column, titles))
            .map_err(|fault| fault.at(names::readable(path)))
    }

    fn of(table: Table, column: Option<&str>, titles: &[String]) -> Result<Self, Message> {
        let canvas = canvas::id_column(&table);
        let moodle = Worksheet::of(&table.rows).filter(|_| canvas.is_none());
        let mut roster = Self { warnings: Vec::from_iter(table.warning()), ..Self::default() };
        roster.enrol(&table, canvas, moodle.as_ref())?;
        if roster.members.is_empty() {
            return Err(message!("roster-empty"));
        }
        roster.upload = match (canvas, moodle) {
            (Some(ids), _) => Some(canvas::upload(table, ids, column, titles)?),
            (_, Some(worksheet)) => Some(worksheet.upload(table.rows)?),
            _ => None,
        };
        Ok(roster)
    }

    fn enrol(
        &mut self,
        table: &Table,
        canvas: Option<usize>,
        moodle: Option<&Worksheet>,
    ) -> Result<(), Message> {
        let header = &table.rows[0];
        let (ids, own) = (Vec::from_iter(columns(header, &IDS)), moodle.map(|it| it.id).or(canvas));
        let addresses = Vec::from_iter(columns(header, &ADDRESSES));
        let numbered = own.or(table.column(&CANVAS_IDS));
        let mut numbers = HashMap::new();
        let name_parts = match table.column(&NAMES).or(moodle.and_then(|it| it.name)) {
            Some(whole) => vec![whole],
            None => [&["firstname", "givenname"][..], &["lastname", "surname", "familyname"]]
                .iter()
                .filter_map(|part| table.column(part))
                .collect(),
        };
        let group = table
            .column(&GROUPS)
            .or(moodle.filter(|it| it.name.is_some()).map(|it| it.before_grade));
        let school = Vec::from_iter(columns(header, &SCHOOL_NUMBERS).filter(|_| own.is_some()));
        let times = Vec::from_iter(
            table.column(&SUBMITTED).into_iter().chain(moodle.and_then(|it| it.submitted)),
        );
        let mut seen = HashMap::new();
        for (index, row) in table.rows.iter().enumerate().skip(1).filter(|row| row.1 != header) {
            // A rule or a stray mark is no id. Blackboard may leave all but the user name blank.
            let is_filled = |&at: &usize| cell(row, at).contains(char::is_alphanumeric);
            let written = own
                .or(ids.iter().copied().find(is_filled))
                .filter(is_filled)
                .map_or("", |at| cell(row, at));
            let (word, id) =
                if moodle.is_some() { moodle::identifier(written) } else { ("", written) };
            let (id, line) = (plain_id(id), table.first_line + index);
            let name = Vec::from_iter(name_parts.iter().map(|&at| cell(row, at)))
                .join(" ")
                .trim()
                .to_owned();
            if id.is_empty() && (name.is_empty() || canvas.is_some()) {
                continue;
            }
            if sums_up(row, written, &name) {
                self.warnings.push(message!("row-left-out", line, text = row.join(" ").trim()));
                continue;
            }
            if canvas.is_some() && canvas::is_test_student(table, row, &name) {
                numbers.insert(id, None);
                continue;
            }
            if id.is_empty() {
                return Err(message!("student-without-id", line, name));
            }
            if id.contains("E+") && id.replace(',', ".").parse::<f64>().is_ok() {
                return Err(message!("id-rounded", line, id));
            }
            match seen.insert(id.clone(), (line, name.clone())) {
                Some((_, other)) if other == name => continue,
                Some((earlier, _)) => return Err(message!("id-twice", earlier, line, id)),
                None => {}
            }
            let place = self.members.len();
            let others = ids.iter().chain(&addresses).map(|&at| plain_id(cell(row, at)));
            for text in others.chain([id.clone()]).filter(|text| !text.is_empty()) {
                let holders = self.keys.entry(key(&text)).or_default();
                holders.extend((holders.last() != Some(&place)).then_some(place));
            }
            let number = if own.is_some() {
                Some(id.clone())
            } else {
                numbered.map(|at| plain_id(cell(row, at)))
            };
            numbers.extend(number.map(|number| (number, Some(place))));
            word.clone_into(&mut self.blind_name);
            let first = |columns: &[usize]| {
                columns.iter().copied().find(is_filled).map_or("", |at| cell(row, at))
            };
            self.members.push(Member {
                student: Student {
                    id,
                    name,
                    row: own.map(|_| index),
                    number: plain_id(first(&school)),
                },
                submitted: first(&times).to_owned(),
                group: group.map_or("", |at| cell(row, at)).to_owned(),
                note: moodle.and_then(|worksheet| worksheet.note(row)),
            });
        }
        self.numbers =
            numbered.map(|_| (if moodle.is_some() { "Moodle" } else { "Canvas" }, numbers));
        Ok(())
    }
}

/// Whether a row is one like `Total, 30`, which has no student's id together with a name.
fn sums_up(row: &[String], id: &str, name: &str) -> bool {
    let first =
        row.iter().find(|cell| cell.contains(char::is_alphanumeric)).map_or("", |it| it.trim());
    let word = squeezed(first.split([' ', ':']).next().unwrap_or_default());
    let is_a_count = name.starts_with(|c: char| c.is_ascii_digit()) || name.is_empty();
    (SUMMARIES.contains(&&*word) || SUMMARIES.contains(&&*squeezed(first)))
        && (is_a_count
            || id.is_empty()
                && (first != name || name.contains(char::is_numeric) || squeezed(name) == word))
}
