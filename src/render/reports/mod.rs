//! The report formats, one file each.

pub mod csv;
pub mod gradebook;
pub mod gradescope;
pub mod html;
pub mod json;
pub mod junit;
pub mod markdown;

use std::io;

use crate::model::{Policy, Report, grades};

pub use json::escape_terminal_controls;

/// Makes a report. The flag says whether it goes to a file, and not to stdout.
pub type Render = fn(&Report, bool) -> io::Result<Vec<u8>>;

/// By the name that `--report` takes.
pub const FORMATS: [(&str, Render); 7] = [
    ("json", |report, _| json::render(report)),
    ("csv", csv::render),
    ("junit", |report, _| junit::render(report)),
    ("markdown", |report, _| Ok(markdown::render(report).into_bytes())),
    ("html", |report, _| html::class::render(report, &grades(report, &Policy::default()))),
    ("xlsx", |report, _| gradebook::xlsx(report, &grades(report, &Policy::default()))),
    ("gradescope", |report, _| gradescope::render(report)),
];
