//! Compares an output with an answer. Both are streams of bytes, so memory use is bounded and no
//! encoding is assumed. Only what is forgiven beyond whitespace needs the whole texts.

mod cursor;
mod describe;
mod difference;
mod excerpt;
mod forgiving;
mod json;
mod number;
mod pattern;
mod pieces;
mod prompts;
#[cfg(test)]
mod tests;
mod tokenwise;
mod unordered;

use std::io::{self, Read};

use super::{Comparison, Mismatch, Mode};

pub use cursor::Open;
pub use describe::describe;
pub use excerpt::head;
pub use forgiving::forgiven_by;
pub use pattern::{check as check_pattern, literal as literal_pattern};

/// The first difference that `comparison` does not forgive, if there is one.
pub fn mismatch(
    comparison: Comparison,
    expected: Open,
    actual: Open,
) -> io::Result<Option<Mismatch>> {
    let strict = comparison.strict();
    let is_streamed = !comparison.is_json && comparison.mode != Mode::Regex;
    let streamed = is_streamed.then(|| difference::first_difference(strict, expected, actual));
    let offsets = match streamed.transpose()? {
        Some(None) => None,
        Some(offsets) if strict == comparison => offsets,
        _ => forgiving::first_difference(comparison, &whole(expected)?, &whole(actual)?)?,
    };
    let Some(offsets) = offsets else { return Ok(None) };
    Ok(Some(Mismatch {
        expected: excerpt::spot(expected, offsets.expected)?,
        actual: excerpt::spot(actual, offsets.actual)?,
    }))
}

fn whole(open: Open) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open()?.read_to_end(&mut bytes).map(|_| bytes)
}
