//! A mismatch in one line of words.

use crate::model::text::{char_start, quoted};
use crate::model::{Comparison, Message, Mismatch, Mode, Spot};

/// How many bytes of a token are quoted on each side of the difference.
const REACH: usize = 18;

pub fn describe(mismatch: &Mismatch, comparison: Comparison) -> Message {
    let Mismatch { expected, actual } = mismatch;
    let whole = |spot: &Spot| {
        let bytes = spot.focus()?.0.bytes.trim_ascii();
        Some(quoted(&bytes[..char_start(bytes, 3 * REACH)]))
    };
    let is_left = |spot| next(spot).is_some();
    match (comparison.mode, whole(expected), whole(actual)) {
        _ if actual.around.lines.is_empty() || comparison.is_json => {}
        (Mode::Unordered, Some(wanted), _) if is_left(expected) => {
            return message!("line-missing", wanted);
        }
        (Mode::Unordered, _, Some(got)) => return message!("line-extra", got, line = actual.line),
        (Mode::Regex, Some(pattern), _) if is_left(expected) => {
            return message!("pattern-unmatched", pattern, line = actual.line);
        }
        _ => {}
    }
    // Where one side's token stops and the other's goes on, both whole tokens tell the story.
    let in_token = [expected, actual]
        .iter()
        .any(|spot| next(spot).is_some_and(|byte| !byte.is_ascii_whitespace()));
    let wanted = what_stands_at(expected, in_token);
    if actual.around.lines.is_empty() {
        return message!("no-output", wanted);
    }
    let got = what_stands_at(actual, in_token);
    message!("output-differs", wanted, got, line = actual.line, column = actual.column)
}

fn next(spot: &Spot) -> Option<u8> {
    spot.focus().and_then(|(line, at)| line.bytes.get(at).copied())
}

fn what_stands_at(spot: &Spot, in_token: bool) -> Message {
    let the_end = || message!("end-of-output");
    let Some((line, at)) = spot.focus() else { return the_end() };
    let bytes = &line.bytes[..];
    let is_word = |byte: &&u8| !byte.is_ascii_whitespace();
    let start =
        if in_token { at - bytes[..at].iter().rev().take_while(is_word).count() } else { at };
    let mut end = at + bytes[at..].iter().take_while(is_word).count();
    if start == end {
        if at == bytes.len() {
            return if line.terminated { message!("end-of-line") } else { the_end() };
        }
        end += bytes[at..].iter().take_while(|byte| !is_word(byte)).count();
        end += bytes[end..].iter().take_while(is_word).count();
    }
    let from = start.max(char_start(bytes, at.saturating_sub(REACH)));
    let to = end.min(char_start(bytes, at + REACH));
    let dots = |cut: bool| if cut { "…" } else { "" };
    Message::text(format!("{}{}{}", dots(from > start), quoted(&bytes[from..to]), dots(to < end)))
}
