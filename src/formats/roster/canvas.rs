//! Canvas's gradebook export.

use crate::formats::table::{Table, cell};
use crate::model::text::squeezed;
use crate::model::upload::millionths;
use crate::model::{Message, Upload, some_of};
use crate::system::names;

/// Where Canvas's own user numbers are, if this is its export.
pub fn id_column(table: &Table) -> Option<usize> {
    let header = Vec::from_iter(table.rows[0].iter().take(3).map(|cell| squeezed(cell)));
    table.column(&["section"])?;
    match Vec::from_iter(header.iter().map(String::as_str))[..] {
        ["student", "id", _] => Some(1),
        ["lastname", "firstname", "id"] => Some(2),
        _ => None,
    }
}

/// The user that Canvas makes for an instructor's Student View. Its name is translated, but its
/// login is always a hash.
pub fn is_test_student(table: &Table, row: &[String], name: &str) -> bool {
    let under = |header| table.column(&[header]).map_or("", |column| cell(row, column));
    let login = under("sisloginid");
    let is_hash = login.len() == 40 && login.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_named_so = ["studenttest", "teststudent"].contains(&&*squeezed(name));
    (is_named_so || is_hash && table.rows.last().is_some_and(|last| last == row))
        && (is_hash || under("sisuserid").is_empty())
}

/// The column that was named, else one with the problem's title, else the only assignment if it
/// has no grades yet, else a new one. Another assignment's grades are never written over.
pub fn upload(
    table: Table,
    ids: usize,
    named: Option<&str>,
    titles: &[String],
) -> Result<Upload, Message> {
    let mut rows = table.rows;
    let title = |column: usize| {
        let (title, id) = rows[0][column].rsplit_once(" (")?;
        id.trim_end_matches(')').parse::<u64>().is_ok().then_some(title)
    };
    let assignments = Vec::from_iter((0..rows[0].len()).filter(|&column| title(column).is_some()));
    let called = |name: &str| {
        let by = |form: fn(&str) -> String| {
            let fits = |text: &str| form(text) == form(name);
            let is_it = |&at: &usize| title(at).is_some_and(fits) || fits(&rows[0][at]);
            Vec::from_iter(assignments.iter().copied().filter(is_it))
        };
        [by(str::to_owned), by(squeezed)].into_iter().find(|found| !found.is_empty())
    };
    let is_blank = |column: usize| {
        rows[1..].iter().all(|row| cell(row, ids).is_empty() || cell(row, column).is_empty())
    };
    let only = matches!(assignments[..], [only] if is_blank(only)).then(|| assignments.clone());
    let found = named.map_or_else(|| titles.iter().find_map(|it| called(it)).or(only), called);
    let column = match found.as_deref() {
        Some(&[column]) => column,
        Some(several) => {
            let columns = some_of(&Vec::from_iter(several.iter().map(|&at| &rows[0][at])));
            return Err(message!("several-columns", columns));
        }
        None => {
            rows[0].push(names::readable(named.unwrap_or(&titles[0])));
            rows[0].len() - 1
        }
    };
    let mut upload = Upload { lms: "canvas".into(), rows, column, out_of: None, comments: None };
    let stated = upload.maxima().and_then(|row| millionths(cell(&upload.rows[row], column)));
    upload.out_of = stated.filter(|&points| points > 0);
    Ok(upload)
}
