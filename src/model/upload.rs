//! An LMS's own grade sheet, to be filled in and given back.

use serde::{Deserialize, Serialize};

use super::text::squeezed;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Upload {
    /// `canvas` or `moodle`.
    pub lms: String,
    pub rows: Vec<Vec<String>>,
    /// The column for the total.
    pub column: usize,
    /// What the LMS marks the assignment out of, times a million, if it says.
    pub out_of: Option<u64>,
    /// The column for feedback, if the sheet has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub comments: Option<usize>,
}

impl Upload {
    /// The row in which Canvas says what each assignment is out of.
    pub fn maxima(&self) -> Option<usize> {
        self.rows
            .iter()
            .position(|row| row.first().is_some_and(|it| squeezed(it) == "pointspossible"))
    }
}

/// Points as a sheet has them. As in Canvas, the last `.` or `,` is the decimal mark.
pub fn millionths(cell: &str) -> Option<u64> {
    let cell = cell.replace(char::is_whitespace, "");
    let (whole, part) = cell.rsplit_once(['.', ',']).unwrap_or((&cell, ""));
    let points: f64 = format!("{}.{part}", whole.replace(['.', ','], "")).parse().ok()?;
    (0.0..=1e12).contains(&points).then(|| (points * 1e6).round() as u64)
}
