//! Compares an output with an answer. Both are streams of bytes, so memory use is bounded and no
//! encoding is assumed. Also reads the replies of checkers. Starts no process.

mod cursor;
mod describe;
mod difference;
mod excerpt;
mod number;
#[cfg(test)]
mod tests;
mod tokenwise;

use std::io;

use super::{Comparison, Mismatch};

pub use cursor::Open;
pub use describe::describe;
pub use excerpt::head;

/// The first difference that `comparison` does not forgive, if there is one.
pub fn mismatch(
    comparison: Comparison,
    expected: Open,
    actual: Open,
) -> io::Result<Option<Mismatch>> {
    let Some(offsets) = difference::first_difference(comparison, expected, actual)? else {
        return Ok(None);
    };
    Ok(Some(Mismatch {
        expected: excerpt::spot(expected, offsets.expected)?,
        actual: excerpt::spot(actual, offsets.actual)?,
    }))
}
