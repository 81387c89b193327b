//! Moodle's grading worksheet. Its headers are in the instructor's language, but its columns keep
//! their order: the identifier, the name, …, the status, the group, the grade and its maximum.

use crate::formats::table::{cell, columns};
use crate::model::upload::millionths;
use crate::model::{Message, Upload};

pub const IDS: [&str; 2] = ["identifier", "식별자"];
const GRADES: [&str; 4] = ["grade", "성적", "점수", "bewertung"];
const MAXIMA: [&str; 4] = ["maximumgrade", "최고성적", "최대성적", "bestwertung"];
const SCALES: [&str; 3] = ["scale", "척도", "skala"];
const TIMES: [&str; 4] =
    ["lastmodifiedsubmission", "최종수정제출", "마지막수정제출", "zuletztgeändertabgabe"];
const COMMENTS: [&str; 5] =
    ["feedbackcomments", "피드백코멘트", "피드백댓글", "피드백의견", "feedbackalskommentar"];
const STATUSES: [&str; 2] = ["status", "상태"];

pub struct Worksheet {
    pub id: usize,
    pub grade: usize,
    /// It is absent under blind marking.
    pub name: Option<usize>,
    /// The group's column, if the assignment is for teams.
    pub before_grade: usize,
    /// When the submission was last changed, by Moodle's own clock.
    pub submitted: Option<usize>,
    maximum: Option<usize>,
    status: Option<usize>,
}

/// `Participant 12` as its word and its number.
pub fn identifier(cell: &str) -> (&str, &str) {
    cell.split_at(cell.trim_end_matches(|c: char| c.is_ascii_digit()).len())
}

impl Worksheet {
    /// The first of `rows` is the header.
    pub fn of(rows: &[Vec<String>]) -> Option<Self> {
        let (header, find) = (&rows[0], |wanted: &[&str]| columns(&rows[0], wanted).next());
        let body = || rows[1..].iter().filter(|row| !cell(row, 0).is_empty());
        let (id, grade) = find(&IDS).zip(find(&GRADES)).or_else(|| {
            let first = body().next()?;
            let word = identifier(cell(first, 0)).0;
            let is_numbered = |row: &Vec<String>| {
                matches!(identifier(cell(row, 0)), (own, number) if own == word && !number.is_empty())
            };
            let is_maximum = |&at: &usize| {
                let value = cell(first, at);
                let is_decimal = value.contains(['.', ',']) && millionths(value).is_some();
                (is_decimal || value.contains('\n'))
                    && body().all(|row| cell(row, at) == value)
                    && (at + 1 < header.len() || find(&MAXIMA).is_some())
            };
            // An id like `s001` has less of a word, and a title's row has no header below it.
            let is_word = word.chars().count() > 3 || !word.is_ascii();
            (is_word && !is_numbered(header) && body().all(is_numbered)).then_some(())?;
            Some((0, find(&MAXIMA).or_else(|| (2..header.len()).find(is_maximum))?.checked_sub(1)?))
        })?;
        let has_parts = |&at: &usize| body().any(|row| cell(row, at).contains(" - "));
        let status = find(&STATUSES).or_else(|| (2..grade).find(has_parts));
        let is_known = find(&IDS).is_some();
        let maximum = find(&MAXIMA).or(find(&SCALES)).or((!is_known).then_some(grade + 1));
        let name = (!is_known && grade > 1 && status != Some(1)).then_some(1);
        // Between the maximum and this stands only whether the grade can be changed.
        let by_place = maximum.filter(|_| !header[id].is_ascii() || !is_known).map(|at| at + 2);
        let submitted = find(&TIMES).or(by_place.filter(|at| at + 1 < header.len()));
        Some(Self {
            id,
            grade,
            name,
            submitted,
            before_grade: grade.saturating_sub(1),
            maximum,
            status,
        })
    }

    /// What its status says that bears on a grade. In any language, only a status that is about
    /// the deadline has a number in it.
    pub fn note(&self, row: &[String]) -> Option<Message> {
        let status = cell(row, self.status?);
        if status.split(" - ").any(|part| part.trim_end().ends_with(" late")) {
            return Some(message!("late-in-moodle", status));
        }
        let matters = status.contains(|c: char| c.is_ascii_digit()) || status.starts_with("Draft");
        matters.then(|| message!("moodle-status", status))
    }

    pub fn upload(&self, rows: Vec<Vec<String>>) -> Result<Upload, Message> {
        let mut stated =
            self.maximum.iter().flat_map(|&at| rows[1..].iter().map(move |row| cell(row, at)));
        let out_of = stated.find(|text| !text.is_empty()).map(millionths);
        if columns(&rows[0], &SCALES).next().is_some() || matches!(out_of, Some(None | Some(0))) {
            return Err(message!("worksheet-takes-no-points"));
        }
        let comments = columns(&rows[0], &COMMENTS).next();
        Ok(Upload {
            lms: "moodle".into(),
            column: self.grade,
            out_of: out_of.flatten(),
            rows,
            comments,
        })
    }
}
