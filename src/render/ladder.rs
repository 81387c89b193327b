//! A ladder drawn in the terminal, and as SVG.

use std::fmt::Write;

use anstyle::Style;

use super::paint::{BAD, BOLD, DIM, GOOD, paint};
use super::words;
use crate::model::{Drawing, Mark};

/// Each row's number, or `None` for a run of empty rows that is left out.
fn shown_rows(drawing: &Drawing, fold: bool) -> Vec<Option<usize>> {
    let is_empty = |row: usize| !drawing.rungs.iter().any(|rung| rung.0 == row);
    let rows: Vec<_> = (0..drawing.rows).collect();
    let runs = rows.chunk_by(|&a, &b| is_empty(a) && is_empty(b));
    let shown = runs.flat_map(|run| match run {
        [first, _, _, _, .., last] if fold => vec![Some(*first), None, Some(*last)],
        _ => run.iter().copied().map(Some).collect(),
    });
    shown.collect()
}

/// Whether it is short enough to show without being asked for.
pub fn is_small(drawing: &Drawing) -> bool {
    shown_rows(drawing, true).len() <= 12
}

/// With `fold`, long runs of empty rows are shortened. Marks differ in shape, not only in colour.
pub fn terminal(drawing: &Drawing, fold: bool) -> String {
    let walkers = |order: &[u8], judged: bool| -> String {
        let cell = |(line, &walker): (usize, &u8)| {
            let style = match (judged, usize::from(walker) == line) {
                (false, _) => BOLD,
                (_, true) => GOOD,
                (_, false) => BAD,
            };
            paint(style, format_args!("{:<4}", walker + 1))
        };
        order.iter().enumerate().map(cell).collect()
    };
    let start: Vec<_> = (0..drawing.lines as u8).collect();
    let mut text = format!("       {}\n", walkers(&start, false));
    for row in shown_rows(drawing, fold) {
        let number = row.map_or("…".to_owned(), |row| (row + 1).to_string());
        let _ = write!(text, "   {}  ", paint(DIM, format_args!("{number:>2}")));
        let mut line = 0;
        while line < drawing.lines {
            let rung = drawing.rungs.iter().find(|rung| Some(rung.0) == row && rung.1 == line);
            let (shape, style, lines) = match rung.map(|rung| rung.2) {
                None => (if row.is_some() { "│" } else { "┊" }, Style::new(), 1),
                Some(Mark::Given) => ("├───┤", Style::new(), 2),
                Some(Mark::Added | Mark::Kept) => ("╞═══╡", GOOD.bold(), 2),
                Some(Mark::Dropped) => ("├ ┄ ┤", DIM, 2),
            };
            line += lines;
            text += &paint(style, shape);
            text += if line < drawing.lines { "   " } else { "\n" };
        }
    }
    let goal_is_home =
        !drawing.rungs.iter().any(|rung| matches!(rung.2, Mark::Kept | Mark::Dropped));
    let _ = writeln!(
        text,
        "       {}{}",
        walkers(&drawing.given, goal_is_home),
        paint(DIM, "as given")
    );
    if let Some(solved) = &drawing.solved {
        let _ = writeln!(text, "       {}{}", walkers(solved, true), paint(DIM, "with ╞═══╡"));
    }
    text + &format!("    {}\n", words::line(&drawing.caption))
}

const STEP_X: usize = 48;
const STEP_Y: usize = 26;
const LEFT: usize = 56;
const TOP: usize = 44;
const INK: &str = "#334155";
const GREEN: &str = "#15803d";
const GREY: &str = "#94a3b8";

/// Holds only numbers and our own words, so nothing in it needs escaping.
pub fn svg(drawing: &Drawing) -> String {
    let (x, y) =
        (|line: usize| LEFT + line * STEP_X, |row: usize| TOP + STEP_Y * row + STEP_Y / 2 + 4);
    let bottom = TOP + drawing.rows * STEP_Y + 8;
    let mut body = String::new();
    let mut label =
        |x: usize, y: usize, colour: &str, anchor: &str, text: &dyn std::fmt::Display| {
            let _ = writeln!(
                body,
                r#"<text x="{x}" y="{y}" fill="{colour}" text-anchor="{anchor}">{text}</text>"#
            );
        };
    (0..drawing.rows).for_each(|row| label(LEFT - 24, y(row) + 5, GREY, "end", &(row + 1)));
    (0..drawing.lines).for_each(|line| label(x(line), TOP - 10, INK, "middle", &(line + 1)));
    let mut baseline = bottom;
    for (order, name) in
        [(Some(&drawing.given), "as given"), (drawing.solved.as_ref(), "with the new rungs")]
    {
        let Some(order) = order else { continue };
        baseline += 22;
        let colour = if name == "as given" { INK } else { GREEN };
        order
            .iter()
            .enumerate()
            .for_each(|(line, walker)| label(x(line), baseline, colour, "middle", &(walker + 1)));
        label(x(drawing.lines) - 20, baseline, GREY, "start", &name);
    }
    label(16, baseline + 30, INK, "start", &words::line(&drawing.caption));

    for line in 0..drawing.lines {
        let _ = writeln!(
            body,
            r#"<path d="M{} {TOP}V{bottom}" stroke="{INK}" stroke-width="2"/>"#,
            x(line)
        );
    }
    for &(row, gap, mark) in &drawing.rungs {
        let (class, colour, look) = match mark {
            Mark::Given => ("given", INK, r#"stroke-width="2""#),
            Mark::Added => ("added", GREEN, r#"stroke-width="6" stroke-linecap="round""#),
            Mark::Kept => ("kept", GREEN, r#"stroke-width="6" stroke-linecap="round""#),
            Mark::Dropped => ("dropped", GREY, r#"stroke-width="2" stroke-dasharray="4 4""#),
        };
        let _ = writeln!(
            body,
            r#"<path class="{class}" d="M{} {}h{STEP_X}" stroke="{colour}" {look}/>"#,
            x(gap),
            y(row)
        );
    }
    let (width, height) = (
        (x(drawing.lines) + 130).max(32 + words::line(&drawing.caption).len() * 15 / 2),
        baseline + 46,
    );
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         role=\"img\" font-family=\"sans-serif\" font-size=\"14\">\n<title>{}</title>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n",
        words::line(&drawing.caption)
    )
}
