//! The cells of an Excel workbook, as text.

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use unicode_normalization::UnicodeNormalization;

use crate::model::Message;

const MOST_UNPACKED: u64 = 256 << 20;
/// The empty ones before a filled one count too.
const MOST_CELLS: usize = 5_000_000;

pub type Rows = Vec<Vec<String>>;

/// Each sheet that is not hidden, with its name.
pub fn sheets(bytes: &[u8]) -> Result<Vec<(String, Rows)>, Message> {
    let unreadable =
        |error: calamine::XlsxError| message!("workbook-unreadable", error = error.to_string());
    let too_large = || message!("workbook-too-large", cells = MOST_CELLS, most = MOST_UNPACKED);
    let unpacked =
        zip::ZipArchive::new(Cursor::new(bytes)).ok().and_then(|it| it.decompressed_size());
    if unpacked.is_some_and(|size| size > MOST_UNPACKED.into()) {
        return Err(too_large());
    }
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut shown = book.sheets_metadata().to_vec();
    shown.retain(|it| it.visible == SheetVisible::Visible && it.typ == SheetType::WorkSheet);
    let (mut sheets, mut held) = (Vec::new(), 0);
    for sheet in shown {
        let mut cells = book.worksheet_cells_reader(&sheet.name).map_err(unreadable)?;
        let mut rows = Rows::new();
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(unreadable)? {
            let format = cells.styles().get(style).and_then(|it| it.number_format.as_ref());
            let text = text(cell.get_value(), format.map_or("", |it| &it.format_code));
            let (row, column) = cell.get_position();
            if text.is_empty() {
                continue;
            }
            let (row, column) = (row as usize, column as usize);
            held += (row + 1).saturating_sub(rows.len());
            held +=
                (column + 1).saturating_sub(rows.get(row).map_or(0, Vec::len)) + text.len() / 32;
            if held > MOST_CELLS {
                return Err(too_large());
            }
            rows.resize(rows.len().max(row + 1), Vec::new());
            let row = &mut rows[row];
            row.resize(row.len().max(column + 1), String::new());
            row[column] = text.nfc().collect();
        }
        sheets.push((sheet.name, rows));
    }
    Ok(sheets)
}

/// `format` is the one in which it is shown.
fn text(cell: &DataRef, format: &str) -> String {
    match cell {
        DataRef::Float(share) if format.contains('%') => format!("{}%", share * 100.0),
        DataRef::DateTime(moment) if moment.is_datetime() => {
            // A time is stored as a fraction of a day, which may fall just short of its second.
            let (year, month, day, hour, minute, second, millis) = moment.to_ymd_hms_milli();
            let second = (second + u8::from(millis >= 500)).min(59);
            let date = format!("{year}-{month:02}-{day:02}");
            match (hour, minute, second) {
                (0, 0, 0) if !format.contains(['h', 'H']) => date,
                _ => format!("{date} {hour:02}:{minute:02}:{second:02}"),
            }
        }
        other => calamine::Data::from(other.clone()).to_string(),
    }
}
