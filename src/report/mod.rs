//! Turns records into scores, and into one output format per file.

mod csv;
pub mod detail;
pub mod diff;
mod json;
mod junit;
pub mod ladder;
mod line;
mod markdown;
pub mod paint;
mod score;
mod summary;
pub mod table;
pub mod terminal;

use std::io;

use crate::model::{Record, Sandbox};

/// Everything that one command judged.
pub struct Report {
    pub records: Vec<Record>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Json,
    Csv,
    Junit,
    Markdown,
}

impl Format {
    pub const NAMES: [(&str, Self); 4] = [
        ("json", Self::Json),
        ("csv", Self::Csv),
        ("junit", Self::Junit),
        ("markdown", Self::Markdown),
    ];
}

impl Report {
    pub fn render(&self, format: Format, to_file: bool) -> io::Result<Vec<u8>> {
        match format {
            Format::Json => json::render(self),
            Format::Csv => csv::render(self, to_file),
            Format::Junit => junit::render(self),
            Format::Markdown => Ok(markdown::render(self).into_bytes()),
        }
    }

    /// The weakest level that any submission ran at.
    pub fn sandbox(&self) -> Sandbox {
        self.records.iter().map(|record| record.sandbox).min().unwrap_or(Sandbox::None)
    }

    pub fn interrupted(&self) -> bool {
        self.records.iter().any(|record| record.interrupted)
    }
}

/// To the microsecond.
fn milliseconds(time: std::time::Duration) -> f64 {
    time.as_micros() as f64 / 1e3
}
