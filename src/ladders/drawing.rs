//! A ladder drawn in the terminal, and as SVG.

use std::fmt::Write;

use super::marked::{Mark, MarkedLadder};
use crate::model::{Drawing, Message, Tone, Words};

/// Each row's number, or `None` for a run of empty rows that is left out.
fn shown_rows(drawing: &MarkedLadder, fold: bool) -> Vec<Option<usize>> {
    let is_empty = |row: usize| !drawing.rungs.iter().any(|rung| rung.0 == row);
    let rows: Vec<_> = (0..drawing.rows).collect();
    let runs = rows.chunk_by(|&a, &b| is_empty(a) && is_empty(b));
    let shown = runs.flat_map(|run| match run {
        [first, _, _, _, .., last] if fold => vec![Some(*first), None, Some(*last)],
        _ => run.iter().copied().map(Some).collect(),
    });
    shown.collect()
}

pub fn draw(marked: &MarkedLadder, fold: bool, words: Words) -> Drawing {
    Drawing {
        title: message!("heading-ladder"),
        text: text(marked, fold, words),
        svg: svg(marked, words),
        is_small: shown_rows(marked, true).len() <= 12,
    }
}

/// With `fold`, long runs of empty rows are shortened. Marks differ in shape, not only in colour.
fn text(drawing: &MarkedLadder, fold: bool, words: Words) -> Vec<(Tone, String)> {
    let plain = |text: &str| (Tone::Plain, text.to_owned());
    let walkers = |order: &[u8], judged: bool, label: Option<Message>| {
        let cells = order.iter().enumerate().map(|(line, &walker)| {
            let tone = if usize::from(walker) == line { Tone::Good } else { Tone::Bad };
            (if judged { tone } else { Tone::Bold }, format!("{:<4}", walker + 1))
        });
        let label = label.map(|label| (Tone::Faint, words(&label)));
        Vec::from_iter(
            [plain("       ")].into_iter().chain(cells).chain(label).chain([plain("\n")]),
        )
    };
    let mut text = walkers(&Vec::from_iter(0..drawing.lines as u8), false, None);
    for row in shown_rows(drawing, fold) {
        let number = row.map_or("…".to_owned(), |row| (row + 1).to_string());
        text.push((Tone::Faint, format!("{number:>5}  ")));
        let mut line = 0;
        while line < drawing.lines {
            let rung = drawing.rungs.iter().find(|rung| Some(rung.0) == row && rung.1 == line);
            let (shape, tone, lines) = match rung.map(|rung| rung.2) {
                None => (if row.is_some() { "│" } else { "┊" }, Tone::Plain, 1),
                Some(Mark::Given) => ("├───┤", Tone::Plain, 2),
                Some(Mark::Added | Mark::Kept) => ("╞═══╡", Tone::Answer, 2),
                Some(Mark::Dropped) => ("├ ┄ ┤", Tone::Faint, 2),
            };
            line += lines;
            text.extend([
                (tone, shape.into()),
                plain(if line < drawing.lines { "   " } else { "\n" }),
            ]);
        }
    }
    let goal_is_home =
        !drawing.rungs.iter().any(|rung| matches!(rung.2, Mark::Kept | Mark::Dropped));
    text.extend(walkers(&drawing.given, goal_is_home, Some(message!("as-given"))));
    if let Some(solved) = &drawing.solved {
        text.extend(walkers(solved, true, Some(message!("with-marked-rungs"))));
    }
    text.push(plain(&format!("    {}\n", words(&drawing.caption))));
    text
}

const STEP_X: usize = 48;
const STEP_Y: usize = 26;
const LEFT: usize = 56;
const TOP: usize = 44;
const INK: &str = "#334155";
const GREEN: &str = "#15803d";
const GREY: &str = "#94a3b8";

/// Holds only numbers and our own words, so nothing in it needs escaping.
fn svg(drawing: &MarkedLadder, words: Words) -> String {
    let caption = words(&drawing.caption);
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
    for (order, colour, name) in [
        (Some(&drawing.given), INK, message!("as-given")),
        (drawing.solved.as_ref(), GREEN, message!("with-new-rungs")),
    ] {
        let Some(order) = order else { continue };
        baseline += 22;

        order
            .iter()
            .enumerate()
            .for_each(|(line, walker)| label(x(line), baseline, colour, "middle", &(walker + 1)));
        label(x(drawing.lines) - 20, baseline, GREY, "start", &words(&name));
    }
    label(16, baseline + 30, INK, "start", &caption);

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
    let (width, height) =
        ((x(drawing.lines) + 130).max(32 + caption.len() * 15 / 2), baseline + 46);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         role=\"img\" font-family=\"sans-serif\" font-size=\"14\">\n<title>{}</title>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n",
        caption
    )
}
