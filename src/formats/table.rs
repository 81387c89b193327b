//! The cells of a CSV file or a workbook, from its header down, however a spreadsheet saved it.

use std::path::Path;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::workbook::{self, Rows};
use crate::model::text::squeezed;
use crate::model::{Message, reason};
use crate::system::decode::{self, Stated};
use crate::system::files;

const MAX_BYTES: u64 = 32 << 20;
/// The header must be among so many rows.
const TITLE_ROWS: usize = 30;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// The header comes first.
    pub rows: Vec<Vec<String>>,
    /// The header's row in the file, counted from 1.
    pub first_line: usize,
    /// Of a workbook, the other sheets that have such a header.
    pub unread_sheets: Vec<String>,
}

impl Table {
    /// `is_header` is given a row with all those below it.
    pub fn read(
        path: &Path,
        stated: Stated,
        is_header: fn(&[Vec<String>]) -> bool,
    ) -> Result<Self, Message> {
        let bytes = files::read_at_most(path, MAX_BYTES).map_err(|error| reason(&error))?;
        let bytes = bytes.ok_or(message!("roster-too-large", most = MAX_BYTES))?;
        let headed = |mut rows: Rows| {
            let at = (0..rows.len().min(TITLE_ROWS)).find(|&at| is_header(&rows[at..]))?;
            Some(Self { rows: rows.split_off(at), first_line: at + 1, unread_sheets: Vec::new() })
        };
        if bytes.starts_with(b"PK\x03\x04") {
            let sheets = workbook::sheets(&bytes)?.into_iter();
            let mut tables = sheets.filter_map(|(name, rows)| Some((name, headed(rows)?)));
            let (_, first) = tables.next().ok_or(message!("roster-without-ids"))?;
            return Ok(Self { unread_sheets: tables.map(|it| it.0).collect(), ..first });
        }
        let (text, encoding) = decode::by_lines(&bytes, stated);
        if text.contains('\0') {
            return Err(message!("roster-not-text"));
        }
        // A wrong guess would go into the names in every sheet.
        if stated.is_none()
            && encoding != encoding_rs::EUC_KR
            && encoding.output_encoding() != encoding_rs::UTF_8
        {
            return Err(message!("roster-encoding-unknown"));
        }
        let text: String = text.nfc().collect();
        let tables = b",;\t|".iter().filter_map(|&separator| headed(rows(&text, separator)));
        tables.max_by_key(|table| table.rows[0].len()).ok_or(message!("roster-without-ids"))
    }

    pub fn warning(&self) -> Option<Message> {
        (!self.unread_sheets.is_empty())
            .then(|| message!("sheets-unread", sheets = self.unread_sheets))
    }

    /// The first of the `wanted` headers that it has.
    pub fn column(&self, wanted: &[&str]) -> Option<usize> {
        columns(&self.rows[0], wanted).next()
    }
}

fn rows(text: &str, separator: u8) -> Vec<Vec<String>> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    let records = builder.from_reader(text.as_bytes()).into_records().flatten();
    records.map(|row| row.iter().map(str::to_owned).collect()).collect()
}

/// The `wanted` headers are written as [`squeezed`] gives them.
pub fn columns<'a>(header: &'a [String], wanted: &'a [&str]) -> impl Iterator<Item = usize> + 'a {
    // A header may carry a note, as in `학번(ID)`.
    let is = |cell: &str, name: &str| {
        squeezed(cell) == name || squeezed(cell.split(['(', '[']).next().unwrap_or(cell)) == name
    };
    wanted.iter().filter_map(move |name| header.iter().position(|cell| is(cell, name)))
}

/// Without the padding, `="007"` and `'007` by which people keep leading zeros.
pub fn cell(row: &[String], column: usize) -> &str {
    let cell = row.get(column).map_or("", String::as_str);
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{200B}' || c == '\u{FEFF}');
    let cell = cell.strip_prefix('=').filter(|rest| rest.starts_with('"')).unwrap_or(cell);
    let cell = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell);
    cell.strip_prefix('\'')
        .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        .unwrap_or(cell)
}

/// An id without what a spreadsheet adds to a number: `20240002.0` and `20,240,002`.
pub fn plain_id(cell: &str) -> String {
    let text: String = cell.nfkc().collect();
    let whole = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| text.strip_suffix(zeros));
    let whole = whole.unwrap_or(&text);
    let groups = Vec::from_iter(whole.split([',', '.', ' ']));
    let is_grouped = groups[0].len() <= 3
        && groups[1..].iter().all(|group| group.len() == 3)
        && (groups.len() > 2 || whole.contains(','));
    let digits = groups.concat();
    let is_number = digits.bytes().all(|byte| byte.is_ascii_digit());
    if is_number && (groups.len() == 1 || is_grouped) { digits } else { cell.to_owned() }
}
