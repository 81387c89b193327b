//! The comparisons that need both texts whole.

use std::borrow::Cow;
use std::io;

use super::cursor::Offsets;
use super::pieces::{self, Line, Piece, joins_lines, lines};
use super::prompts::{self, Results};
use super::{json, pattern, unordered};
use crate::model::{Comparison, Ignore, Ignored, Mode};

/// A byte that is not UTF-8 is read as the character at this distance, which no text has.
const STRAY_BYTES: u32 = 0x10_FF00;

pub fn first_difference(
    how: Comparison,
    expected: &[u8],
    actual: &[u8],
) -> io::Result<Option<Offsets>> {
    let texts = [expected, actual].map(as_text);
    let [answer, output] = [&*texts[0], &*texts[1]];
    let found = match how.mode {
        Mode::Regex => pattern::first_difference(answer, output, how)?,
        mode if how.is_json && mode != Mode::Numbers => {
            json::first_difference(answer, output, how, of_texts)
        }
        _ => of_texts(answer, output, how),
    };
    let in_bytes = |text: &str, offset: usize| {
        let length = |c: char| if c as u32 >= STRAY_BYTES { 1 } else { c.len_utf8() as u64 };
        text[..offset].chars().map(length).sum()
    };
    Ok(found
        .map(|at| Offsets { expected: in_bytes(answer, at[0]), actual: in_bytes(output, at[1]) }))
}

fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    let stray = |&byte: &u8| char::from_u32(STRAY_BYTES + u32::from(byte));
    let characters = bytes
        .utf8_chunks()
        .flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().filter_map(stray)));
    str::from_utf8(bytes).map_or_else(|_| characters.collect(), Cow::Borrowed)
}

/// An answer of which nothing would be left is not passed by any output at all.
fn of_texts(answer: &str, output: &str, mut how: Comparison) -> Option<[usize; 2]> {
    let is_lost = |how| {
        let mut all = lines(answer).flat_map(|line| line.pieces(how));
        !answer.trim().is_empty()
            && !all.any(|it| matches!(it.1, Piece::Number(_) | Piece::Character(_)))
    };
    if how.mode == Mode::Numbers && is_lost(how) {
        (how.mode, how.ignore) = (Mode::Tokens, Ignored::ALL);
    }
    if is_lost(how) {
        how.ignore = how.ignore.without(Ignore::Punctuation);
    }
    let ends = [answer.len(), output.len()];
    let as_printed = of_lines(lines(answer), lines(output), ends, how)?;
    if !how.ignore.has(Ignore::Prompts) {
        return Some(as_printed);
    }
    let unprompted = prompts::answer_without(answer);
    let results = Results::of(&unprompted);
    let stripped = results.output_without(output);
    let is_plain = |whole, kept: &str| lines(whole).zip(lines(kept)).all(|(a, b)| a.text == b.text);
    if is_plain(answer, &unprompted) && is_plain(output, &stripped) {
        return Some(as_printed);
    }
    let kept = |text| lines(text).map(prompts::after_prompts).filter(|line| !line.is_blank());
    of_lines(kept(&unprompted), kept(&stripped), ends, how)
}

fn of_lines<'a>(
    expected: impl Iterator<Item = Line<'a>>,
    actual: impl Iterator<Item = Line<'a>>,
    ends: [usize; 2],
    how: Comparison,
) -> Option<[usize; 2]> {
    let or_ends = |found: [Option<usize>; 2]| [0, 1].map(|side| found[side].unwrap_or(ends[side]));
    let is_spaced = !how.ignore.has(Ignore::Spaces) && how.mode != Mode::Numbers;
    if joins_lines(how.mode) {
        let pieces = |line: Line<'a>| {
            let line_break = is_spaced.then_some((line.offset + line.text.len(), Piece::Gap));
            line.pieces(how).chain(line_break)
        };
        let expected = expected.filter(|line| !line.is_blank()).flat_map(pieces);
        let actual = actual.filter(|line| !line.is_blank()).flat_map(pieces);
        return pieces::first_difference(expected, actual, how).map(or_ends);
    }
    let is_empty = |line: &Line| line.pieces(how).all(|it| it.1 == Piece::Loose);
    let counts = |line: &Line| {
        !is_empty(line) || line.is_blank() && is_spaced && how.mode != Mode::Unordered
    };
    let (mut expected, mut actual) = (expected.filter(counts), actual.filter(counts));
    if how.mode == Mode::Unordered {
        return unordered::first_difference(expected, actual, how).map(or_ends);
    }
    loop {
        let found = match [expected.next(), actual.next()] {
            [None, None] => return None,
            [Some(wanted), Some(got)] => pieces::line_difference([wanted, got], how),
            [Some(line), None] | [None, Some(line)]
                if line.is_blank() && how.mode != Mode::Exact =>
            {
                None
            }
            lines => Some(or_ends(lines.map(|line| line.map(|line| line.offset)))),
        };
        if found.is_some() {
            return found;
        }
    }
}

/// The settings that would pass a wrong output: the fewest kinds to ignore that together do, and
/// each mode that does by itself.
pub fn forgiven_by(how: Comparison, expected: &[u8], actual: &[u8]) -> Vec<&'static str> {
    if how.is_json || how.mode == Mode::Regex {
        return Vec::new();
    }
    let (answer, output) = (as_text(expected), as_text(actual));
    let passes =
        |mode, ignore| of_texts(&answer, &output, Comparison { mode, ignore, ..how }).is_none();
    let fewer = |all: Ignored, kind| {
        let without = all.without(kind);
        if passes(how.mode, without) { without } else { all }
    };
    // The boldest kinds are the first to be given up.
    let kinds = passes(how.mode, Ignored::ALL)
        .then(|| Ignore::ALL.into_iter().rev().fold(Ignored::ALL, fewer));
    let has_numbers = expected.iter().any(u8::is_ascii_digit);
    let modes =
        [Mode::Tokens, Mode::Unordered].into_iter().chain(has_numbers.then_some(Mode::Numbers));
    let modes = modes.filter(|&mode| passes(mode, how.ignore)).map(Mode::name);
    kinds.unwrap_or_default().names().into_iter().chain(modes).collect()
}
