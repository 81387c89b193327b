//! Compares a function's result with the answer, as JSON values.

use super::number;
use crate::model::function::tokens;
use crate::model::{Comparison, Ignore, Ignored, Mode};

/// Languages round reals differently.
const TOLERANCE: f64 = 1e-6;

type Token<'a> = (usize, &'a str);
/// Where two strings first differ.
type OfTexts = fn(&str, &str, Comparison) -> Option<[usize; 2]>;

pub fn first_difference(
    answer: &str,
    output: &str,
    how: Comparison,
    of_texts: OfTexts,
) -> Option<[usize; 2]> {
    let ends = [answer.len(), output.len()];
    let in_order = of_tokens(tokens(answer), tokens(output), ends, how, of_texts)?;
    if how.mode != Mode::Unordered || !answer.trim_start().starts_with('[') {
        return Some(in_order);
    }
    of_tokens(sorted(answer), sorted(output), ends, how, of_texts)
}

fn of_tokens<'a>(
    mut expected: impl Iterator<Item = Token<'a>>,
    mut actual: impl Iterator<Item = Token<'a>>,
    ends: [usize; 2],
    how: Comparison,
    of_texts: OfTexts,
) -> Option<[usize; 2]> {
    loop {
        match [expected.next(), actual.next()] {
            [None, None] => return None,
            [Some(wanted), Some(got)] if is_same(wanted.1, got.1, how, of_texts) => {}
            found => return Some([0, 1].map(|side| found[side].map_or(ends[side], |it| it.0))),
        }
    }
}

fn is_same(wanted: &str, got: &str, how: Comparison, of_texts: OfTexts) -> bool {
    if wanted == got {
        return true;
    }
    let how = Comparison { ignore: how.ignore.without(Ignore::Prompts), ..how };
    if let [Ok(wanted), Ok(got)] = [wanted, got].map(serde_json::from_str::<String>) {
        let is_forgiven = || of_texts(&wanted, &got, Comparison { mode: Mode::Exact, ..how });
        return wanted == got || how.ignore != Ignored::NONE && is_forgiven().is_none();
    }
    let tolerance = how.tolerance.unwrap_or(TOLERANCE);
    match (wanted.parse::<i128>(), number::finite(got.as_bytes())) {
        // A large integer is not passed by a real that is only relatively close to it.
        (Ok(wanted), Some(real)) if how.tolerance.is_none() && got.contains(['.', 'e', 'E']) => {
            real.round() as i128 == wanted && (real - real.round()).abs() <= tolerance
        }
        _ => number::close(wanted.as_bytes(), got.as_bytes(), tolerance),
    }
}

/// The tokens of a list, with its items sorted and the commas between them left out.
fn sorted(text: &str) -> impl Iterator<Item = Token<'_>> {
    let (mut items, mut depth) = (Vec::<Vec<Token>>::new(), 0);
    for token in tokens(text) {
        depth -= i32::from(["]", "}"].contains(&token.1));
        match (depth, token.1, items.last_mut()) {
            (1, ",", _) => items.push(Vec::new()),
            (0, "[", _) => items.extend([vec![token], Vec::new()]),
            (1.., _, Some(item)) => item.push(token),
            _ => items.push(vec![token]),
        }
        depth += i32::from(["[", "{"].contains(&token.1));
    }
    let key = |token: &Token| match number::finite(token.1.as_bytes()) {
        Some(number) if token.1.len() < 16 || token.1.contains('.') => {
            format!("{:.5}", number + 0.0)
        }
        _ => serde_json::from_str(token.1).unwrap_or(token.1.to_owned()),
    };
    items.sort_by_cached_key(|item| Vec::from_iter(item.iter().map(key)));
    items.into_iter().flatten()
}
