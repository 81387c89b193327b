//! One line of a user's text, fitted to a width with nothing hidden.

use anstyle::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::paint::{DIM, ESCAPE, paint, width};
use crate::model::Line;
use crate::model::text::{Glyph, glyphs};

/// Room for the note that says how much was cut.
const NOTE: usize = 20;

pub struct Shown {
    pub painted: String,
    /// The column at which the focus fell.
    pub focus_column: usize,
}

struct Cell {
    at: usize,
    text: String,
    columns: usize,
    escaped: bool,
}

/// `focus` is an index in the line's bytes that must stay in view; the word there is emphasised.
pub fn show(line: &Line, focus: Option<usize>, style: Style, columns: usize) -> Shown {
    let (cells, length) = (cells(&line.bytes), line.bytes.len());
    let offset = |index: usize| cells.get(index).map_or(length, |cell| cell.at);
    let span = |cells: &[Cell]| cells.iter().map(|cell| cell.columns).sum::<usize>();
    let focused = focus.map_or(0, |at| cells.partition_point(|cell| cell.at < at));

    // This goes by the text ahead of the focus alone, so that two lines which agree up to there
    // are cut alike.
    let mut first = 0;
    if line.cut_before > 0 || span(&cells[..focused]) + NOTE + 10 > columns {
        let kept = (columns.saturating_sub(2 * NOTE) / 2).max(8);
        first = (0..focused).find(|&i| span(&cells[i..focused]) <= kept).unwrap_or(focused);
    }
    let mut painted = match line.cut_before + offset(first) as u64 {
        0 => String::new(),
        cut => paint(DIM, format_args!("[{}]…", say!("bytes-cut", bytes = cut))),
    };
    let focus_column = width(&painted) + span(&cells[first..focused]);

    let room = columns.saturating_sub(width(&painted));
    let mut end = cells.len();
    if line.cut_after > 0 || span(&cells[first..]) > room {
        let fits = |&end: &usize| span(&cells[first..end]) + NOTE <= room;
        let least = (focused + 4).min(end);
        end = (least..=end).rev().find(fits).unwrap_or(least);
    }
    let word = cells[focused..].iter().skip(1).take_while(|cell| cell.text != " ").count() + 1;
    let style_of = |index: usize| {
        let style = if cells[index].escaped { ESCAPE } else { style };
        let emphasised = focus.is_some() && (focused..focused + word).contains(&index);
        if emphasised { style.bold().underline() } else { style }
    };
    for run in (first..end).collect::<Vec<_>>().chunk_by(|&a, &b| style_of(a) == style_of(b)) {
        let text: String = run.iter().map(|&index| cells[index].text.as_str()).collect();
        painted += &paint(style_of(run[0]), text);
    }
    if let cut @ 1.. = line.cut_after + (length - offset(end)) as u64 {
        painted += &paint(DIM, format_args!("…[{}]", say!("bytes-cut", bytes = cut)));
    }
    Shown { painted, focus_column }
}

fn cells(bytes: &[u8]) -> Vec<Cell> {
    let trailing = bytes.trim_ascii_end().len();
    let cell = |(at, glyph)| match glyph {
        Glyph::Plain(' ') if at >= trailing => {
            Cell { at, text: "·".into(), columns: 1, escaped: true }
        }
        Glyph::Plain(c) => {
            Cell { at, text: c.into(), columns: c.width().unwrap_or(0), escaped: false }
        }
        Glyph::Escape(text) => Cell { at, columns: text.width(), text, escaped: true },
    };
    glyphs(bytes).into_iter().map(cell).collect()
}
