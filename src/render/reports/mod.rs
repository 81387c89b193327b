//! The report formats, one file each.

pub mod csv;
pub mod gradebook;
pub mod gradescope;
pub mod html;
pub mod json;
pub mod junit;
pub mod markdown;
pub mod upload;

use std::io;

use super::locale::for_programs;
use crate::model::{Gradebook, Report};

pub type Render = fn(&Report, Manner) -> io::Result<Vec<u8>>;

/// By the name that `--report` takes. Only those that people read follow the locale.
pub const FORMATS: [(&str, Render); 7] = [
    ("json", |report, _| for_programs(|| json::render(report))),
    ("csv", |report, manner| for_programs(|| csv::render(report, manner.to_file))),
    ("junit", |report, _| for_programs(|| junit::render(report))),
    ("markdown", |report, _| Ok(markdown::render(report).into_bytes())),
    ("html", |report, _| html::class::render(report)),
    ("xlsx", |report, _| gradebook::xlsx(&Gradebook::of(report, |_, _| {}))),
    ("gradescope", |report, manner| for_programs(|| gradescope::render(report, manner.visibility))),
];

/// What a format may need to know besides the report.
#[derive(Clone, Copy)]
pub struct Manner<'a> {
    /// It goes to a file, and not to stdout.
    pub to_file: bool,
    /// When Gradescope shows the cases that are not samples.
    pub visibility: &'a str,
}
