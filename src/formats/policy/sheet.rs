//! The sheet that `--adjust` names: a row for each exception to the policy.

use super::exceptions::Course;
use crate::formats::roster::headers::{ADDRESSES, GROUPS, IDS, NAMES, SUBMITTED};
use crate::formats::table::{Table, cell, columns, plain_id};
use crate::model::moment::{DateOrder, Moment};
use crate::model::score::policy::Exception;
use crate::model::setting::Setting;
use crate::model::text::squeezed;
use crate::model::{Message, Points, Policy};

#[derive(PartialEq)]
enum Column {
    Due,
    Submitted,
    Late,
    Reason,
    Problem,
    /// With no problem's name, it is for the problem in the row, or the only one.
    Score(String),
    /// It says who the student is.
    Other,
    Unknown,
}

pub fn is_header(rows: &[Vec<String>]) -> bool {
    columns(&rows[0], &IDS).next().is_some()
}

/// Adds each row to `policy`, and returns warnings.
pub fn apply(table: &Table, course: &Course, policy: &mut Policy) -> Result<Vec<Message>, Message> {
    let header = table.rows.first().ok_or(message!("roster-without-ids"))?;
    let rows = || (table.first_line..).zip(&table.rows).filter(|(_, row)| *row != header);
    let filled = |at: usize| rows().map(move |(_, row)| cell(row, at)).filter(|it| !it.is_empty());
    let width = table.rows.iter().map(Vec::len).max().unwrap_or(0);
    let kinds = Vec::from_iter((0..width).map(|at| kind(cell(header, at), course)));
    let mut warnings = Vec::new();
    for (at, kind) in kinds.iter().enumerate().filter(|(at, _)| filled(*at).next().is_some()) {
        let column = cell(header, at);
        let could_matter = |it: &str| {
            Points::parse(it.trim_end_matches('%')).is_ok()
                || yes_or_no(it).is_ok()
                || Moment::parse(it, None).is_ok()
        };
        match kind {
            Column::Unknown if filled(at).all(could_matter) => {
                return Err(message!("adjust-column-unknown", column));
            }
            Column::Unknown => warnings.push(message!("adjust-column-ignored", column)),
            Column::Other | Column::Reason => {}
            _ if kinds[..at].contains(kind) => return Err(message!("adjust-column-twice", column)),
            _ => {}
        }
    }
    let (ids, order) =
        (table.column(&IDS).unwrap_or(0), DateOrder::of((0..width).flat_map(filled)));
    for (line, row) in rows().filter(|(_, row)| row.concat().contains(char::is_alphanumeric)) {
        let (id, name) =
            (plain_id(cell(row, ids)), table.column(&NAMES).map_or("", |at| cell(row, at)));
        let known = course.other_name(&id, name);
        warnings.extend(known.map(|known| message!("adjust-other-name", line, name, id, known)));
        let add = |own| match id.as_str() {
            "" => Err(message!("adjust-without-id")),
            id => course.except(policy, id, own),
        };
        exception(row, &kinds, order)
            .and_then(add)
            .map_err(|fault| message!("in-row", line, fault))?;
    }
    Ok(warnings)
}

fn kind(header: &str, course: &Course) -> Column {
    let own = [header.to_owned()];
    let is = |names: &[&str]| columns(&own, names).next().is_some();
    let after_score =
        header.split_once(['.', ' ', '_', ':']).filter(|it| squeezed(it.0) == "score");
    match after_score {
        _ if !header.is_empty() && course.problem(header).is_ok() => {
            Column::Score(header.to_owned())
        }
        Some((_, problem)) if !problem.starts_with('(') => Column::Score(problem.trim().to_owned()),
        // A note in the header, as in `score (bonus)`, may turn the meaning around.
        _ if ["score", "점수"].contains(&&*squeezed(header)) && !header.contains('%') => {
            Column::Score(String::new())
        }
        _ if is(&["due", "duedate", "deadline", "마감", "마감일", "기한"]) => Column::Due,
        _ if is(&SUBMITTED) => Column::Submitted,
        _ if ["late", "지각"].contains(&&*squeezed(header)) => Column::Late,
        _ if is(&["reason", "사유", "이유"]) => Column::Reason,
        _ if is(&["problem", "문제"]) => Column::Problem,
        _ if [&IDS[..], &NAMES, &ADDRESSES, &GROUPS, &["no", "번호", "순번"]]
            .into_iter()
            .any(is) =>
        {
            Column::Other
        }
        _ => Column::Unknown,
    }
}

fn exception(
    row: &[String],
    kinds: &[Column],
    order: Option<DateOrder>,
) -> Result<Exception, Message> {
    let mut own = Exception::default();
    let problem =
        kinds.iter().position(|it| matches!(it, Column::Problem)).map_or("", |at| cell(row, at));
    for (at, kind) in kinds.iter().enumerate() {
        match (kind, cell(row, at)) {
            (_, "" | "-") | (Column::Problem | Column::Other | Column::Unknown, _) => {}
            (Column::Due, text) => own.due = Some(Moment::parse(text, order)?),
            (Column::Submitted, text) => own.submitted = Some(Moment::parse(text, order)?),
            (Column::Reason, text) => own.reasons.push(text.to_owned()),
            (Column::Late, text) => own.late = Some(yes_or_no(text)?),
            (Column::Score(name), text) => {
                let name = if name.is_empty() { problem } else { name };
                own.scores.insert(name.to_owned(), Points::parse(text)?);
            }
        }
    }
    Ok(own)
}

fn yes_or_no(text: &str) -> Result<bool, Message> {
    match &*squeezed(text) {
        "true" | "yes" | "y" | "예" => Ok(true),
        "false" | "no" | "n" | "아니요" | "아니오" => Ok(false),
        _ => Err(message!("bad-yes-or-no", text)),
    }
}
