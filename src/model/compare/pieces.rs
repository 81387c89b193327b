//! A line as the pieces that a forgiving comparison looks at.

use unicode_general_category::{GeneralCategory, get_general_category};

use super::number;
use crate::model::{Comparison, Ignore, Mode};

/// What a prompt is overwritten with, so that all else keeps its offset.
pub const ERASED: char = '\x0C';

#[derive(Clone, Copy, PartialEq)]
pub enum Piece<'a> {
    Number(&'a str),
    Character(char),
    /// Whitespace that must be just so.
    Spaces(&'a str),
    /// Whitespace of any kind and length.
    Gap,
    /// Punctuation with the spaces around it. It may stand for spaces, or for nothing.
    Loose,
}

/// A line without its line feed, or what is left of it after its prompts.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Where `text` starts in the whole.
    pub offset: usize,
    pub text: &'a str,
    /// Nobody can say whether its first spaces are the prompt's.
    pub follows_a_prompt: bool,
}

pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    text.split('\n').scan(0, |next, text| {
        let offset = std::mem::replace(next, *next + text.len() + 1);
        Some(Line { offset, text, follows_a_prompt: false })
    })
}

impl<'a> Line<'a> {
    pub fn after(self, length: usize) -> Self {
        Self { offset: self.offset + length, text: &self.text[length..], ..self }
    }

    pub fn without_indent(self) -> Self {
        self.after(self.text.len() - self.text.trim_start().len())
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }

    /// Each with its offset in the whole text.
    pub fn pieces(self, how: Comparison) -> impl Iterator<Item = (usize, Piece<'a>)> {
        let text = if how.mode == Mode::Exact { self.text } else { self.text.trim_end() };
        let mut at = 0;
        std::iter::from_fn(move || {
            while at < text.len() {
                let (piece, length) = piece_at(text, at, how);
                at += length;
                if let Some(piece) = piece {
                    return Some((self.offset + at - length, piece));
                }
            }
            None
        })
    }
}

/// Whether a line break is only whitespace.
pub fn joins_lines(mode: Mode) -> bool {
    matches!(mode, Mode::Tokens | Mode::Kattis(_) | Mode::Numbers)
}

/// What stands at `at`, unless it is ignored, and how long that is.
fn piece_at(text: &str, at: usize, how: Comparison) -> (Option<Piece<'_>>, usize) {
    let (rest, only_numbers) = (&text[at..], how.mode == Mode::Numbers);
    if let Some(length) = number_length(text, at, only_numbers || how.tolerance.is_some()) {
        return (Some(Piece::Number(&rest[..length])), length);
    }
    let is_skipped = |&(index, c): &(usize, char)| {
        let is_mark = || is_punctuation(c) && !is_a_sign(text, at + index);
        c.is_whitespace() || how.ignore.has(Ignore::Punctuation) && is_mark()
    };
    let (length, next) =
        rest.char_indices().find(|it| !is_skipped(it)).unwrap_or((rest.len(), ' '));
    if length == 0 {
        let keeps_case = !how.ignore.has(Ignore::Case)
            && !matches!(how.mode, Mode::Kattis(flags) if !flags.case_sensitive);
        let folded = if keeps_case { next } else { next.to_lowercase().next().unwrap_or(next) };
        return ((!only_numbers).then_some(Piece::Character(folded)), next.len_utf8());
    }
    let piece = match &rest[..length] {
        _ if only_numbers || how.ignore.has(Ignore::Spaces) => None,
        skipped if !skipped.trim().is_empty() => Some(Piece::Loose),
        skipped if how.ignore.has(Ignore::Prompts) && skipped.contains(ERASED) => {
            Some(Piece::Loose)
        }
        _ if joins_lines(how.mode) || how.mode == Mode::Cms => (at > 0).then_some(Piece::Gap),
        spaces => Some(Piece::Spaces(spaces)),
    };
    (piece, length)
}

/// Whether the mark at `at` belongs to a number, or to something like `!=`, `-x` or `A-`.
fn is_a_sign(text: &str, at: usize) -> bool {
    let (before, after) = text.split_at(at);
    let is_a_hyphen =
        || before.ends_with(char::is_alphabetic) && after[1..].starts_with(char::is_alphabetic);
    let is_a_dash = || {
        before.ends_with('-') && !after[1..].starts_with(|c: char| c.is_ascii_digit())
            || after.starts_with("--")
    };
    let is_doubled = after.starts_with("==") && !after.starts_with("===") && !before.ends_with('=');
    let is_a_comparison = after.starts_with("!=")
        || is_doubled
        || after.starts_with('=') && before.ends_with(['<', '>']);
    is_a_comparison
        || after.starts_with('-') && !is_a_hyphen() && !is_a_dash()
        || number_length(text, at, true).is_some()
}

/// Signs such as `<`, `+` and `*` are often the result itself, so they are not among these.
fn is_punctuation(c: char) -> bool {
    use GeneralCategory::*;
    let is_one = matches!(
        get_general_category(c),
        ConnectorPunctuation
            | DashPunctuation
            | OpenPunctuation
            | ClosePunctuation
            | InitialPunctuation
            | FinalPunctuation
            | OtherPunctuation
    );
    c == '=' || is_one && !"*#%&@/\\".contains(c)
}

/// Where its `value` matters, a number includes its minus sign and its exponent.
pub fn number_length(text: &str, at: usize, value: bool) -> Option<usize> {
    let bytes = text.as_bytes();
    let digits = |from: usize| bytes.iter().skip(from).take_while(|it| it.is_ascii_digit()).count();
    let before = at.checked_sub(1).map_or(b' ', |before| bytes[before]);
    let start = at + usize::from(value && bytes[at] == b'-' && !before.is_ascii_digit());
    let mut end = start + digits(start);
    let may_have_a_point = end > at || !before.is_ascii_alphanumeric() && before != b'.';
    if may_have_a_point && bytes.get(end) == Some(&b'.') && digits(end + 1) > 0 {
        end += 1 + digits(end + 1);
    }
    if value && end > start && matches!(bytes.get(end), Some(b'e' | b'E')) {
        let exponent = end + 1 + usize::from(matches!(bytes.get(end + 1), Some(b'+' | b'-')));
        end = if digits(exponent) > 0 { exponent + digits(exponent) } else { end };
    }
    (end > start).then(|| end - at)
}

/// The offsets at which two rows of pieces first differ. `None` among them is the end of a row.
pub fn first_difference<'a>(
    expected: impl Iterator<Item = (usize, Piece<'a>)>,
    actual: impl Iterator<Item = (usize, Piece<'a>)>,
    how: Comparison,
) -> Option<[Option<usize>; 2]> {
    let (mut expected, mut actual) = (expected.peekable(), actual.peekable());
    let is_between =
        |it: &(usize, Piece)| matches!(it.1, Piece::Spaces(_) | Piece::Gap | Piece::Loose);
    let tolerance = how.tolerance.or((how.mode == Mode::Numbers).then_some(0.0));
    loop {
        let [wanted, got] = [expected.peek().copied(), actual.peek().copied()];
        match [wanted, got].map(|it| it.map(|it| it.1)) {
            [None, None] => return None,
            [Some(Piece::Loose), _]
            | [_, Some(Piece::Loose)]
            | [Some(Piece::Gap), Some(Piece::Gap) | None]
            | [None, Some(Piece::Gap)] => {
                while expected.next_if(is_between).is_some() {}
                while actual.next_if(is_between).is_some() {}
                continue;
            }
            [Some(Piece::Number(wanted)), Some(Piece::Number(got))]
                if tolerance.is_some_and(|it| number::close(wanted.as_ref(), got.as_ref(), it)) => {
            }
            [wanted, got] if wanted == got => {}
            _ => return Some([wanted, got].map(|it| it.map(|it| it.0))),
        }
        expected.next();
        actual.next();
    }
}

/// The same for two lines, where the end of a line has an offset too.
pub fn line_difference(mut lines: [Line; 2], how: Comparison) -> Option<[usize; 2]> {
    if lines.iter().any(|line| line.follows_a_prompt) {
        lines = lines.map(Line::without_indent);
    }
    let found = first_difference(lines[0].pieces(how), lines[1].pieces(how), how)?;
    Some([0, 1].map(|side| found[side].unwrap_or(lines[side].offset + lines[side].text.len())))
}
