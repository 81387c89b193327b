//! Colours and column widths. Text is always painted; the output stream strips what it cannot show.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::model::{Tone, Verdict};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const NOTICE: Style = AnsiColor::Yellow.on_default();
/// For an escape that stands for an invisible character.
pub const ESCAPE: Style = AnsiColor::Cyan.on_default();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn toned(pieces: &[(Tone, String)]) -> String {
    let style = |tone| match tone {
        Tone::Plain => Style::new(),
        Tone::Bold => BOLD,
        Tone::Faint => DIM,
        Tone::Good => GOOD,
        Tone::Bad => BAD,
        Tone::Answer => GOOD.bold(),
    };
    pieces.iter().map(|(tone, text)| paint(style(*tone), text)).collect()
}

pub fn plain(painted: &str) -> String {
    anstream::adapter::strip_str(painted).to_string()
}

/// `✓ AC` or `✗ WA`, padded to `columns`. The mark tells them apart without colour.
pub fn verdict(verdict: Verdict, columns: usize) -> String {
    marked(verdict, verdict, columns)
}

/// The same with `label` in place of the code.
pub fn marked(verdict: Verdict, label: impl Display, columns: usize) -> String {
    let (mark, style) = match verdict {
        Verdict::Accepted => ('✓', GOOD),
        Verdict::Skipped => ('-', DIM),
        Verdict::WrongAnswer => ('✗', BAD.bold()),
        Verdict::RuntimeError => ('✗', AnsiColor::Magenta.on_default().bold()),
        Verdict::JudgeError => ('!', AnsiColor::Cyan.on_default().bold()),
        _ => ('✗', NOTICE.bold()),
    };
    pad(&paint(style, format_args!("{mark} {label}")), columns)
}

/// Terminal columns, of which a Hangul syllable takes two and a colour none.
pub fn width(painted: &str) -> usize {
    anstream::adapter::strip_str(painted).map(UnicodeWidthStr::width).sum()
}

pub fn pad(painted: &str, columns: usize) -> String {
    format!("{painted}{}", " ".repeat(columns.saturating_sub(width(painted))))
}

/// Rows of cells, lined up. A very wide cell pushes only its own row along.
pub fn columns(rows: &[Vec<String>]) -> String {
    let widest = |column: usize| {
        rows.iter().map(|row| width(&row[column])).filter(|&width| width <= 40).max().unwrap_or(0)
    };
    let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(widest).collect();
    let line = |row: &Vec<String>| {
        let used = row.iter().rposition(|cell| width(cell) > 0).map_or(0, |last| last + 1);
        let cells: Vec<_> =
            row[..used].iter().zip(&widths).map(|(cell, &columns)| pad(cell, columns)).collect();
        format!("  {}\n", cells.join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}

/// Breaks long lines of prose between words. Quoted text, which has a `│` before it, is left whole.
pub fn wrap(painted: &str, columns: usize) -> String {
    let fit = |line: &str| {
        if width(line) <= columns || line.contains('│') {
            return line.to_owned();
        }
        let indent = " ".repeat(line.len() - line.trim_start().len() + 2);
        let options = textwrap::Options::new(columns).subsequent_indent(&indent).break_words(false);
        textwrap::fill(line, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
    };
    painted.split('\n').map(fit).collect::<Vec<_>>().join("\n")
}

/// Unpainted text cut to `columns`, keeping its start.
pub fn keep_start(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.to_owned();
    }
    within(text.chars(), columns.saturating_sub(1)).chain(['…']).collect()
}

/// Unpainted text cut to `columns`, keeping its end, which is what tells paths apart.
pub fn keep_end(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.to_owned();
    }
    let end: Vec<_> = within(text.chars().rev(), columns.saturating_sub(1)).collect();
    ['…'].into_iter().chain(end.into_iter().rev()).collect()
}

fn within(chars: impl Iterator<Item = char>, columns: usize) -> impl Iterator<Item = char> {
    let mut used = 0;
    chars.take_while(move |c| {
        used += c.width().unwrap_or(0);
        used <= columns
    })
}
