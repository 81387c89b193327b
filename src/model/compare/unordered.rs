//! Pairs the lines of an output with those of the answer, in any order.

use std::collections::BTreeMap;

use super::pieces::{Line, Piece, line_difference};
use crate::model::Comparison;

/// With a tolerance, a line's partner need not be the next in sorted order. So many on each side
/// are tried.
const NEAR: usize = 64;

/// The offsets of the first line of each that has no partner.
pub fn first_difference<'a>(
    expected: impl Iterator<Item = Line<'a>>,
    mut actual: impl Iterator<Item = Line<'a>>,
    how: Comparison,
) -> Option<[Option<usize>; 2]> {
    let mut waiting = BTreeMap::from_iter(expected.map(|line| (key(line, how), line)));
    let mut pair = |got: Line| {
        let own = (key(got, how).0, 0);
        let near = waiting.range(&own..).take(NEAR).chain(waiting.range(..&own).rev().take(NEAR));
        let mut near = near.filter(|(key, _)| key.0.0 == own.0.0);
        let partner = near.find(|&(_, &wanted)| line_difference([wanted, got], how).is_none());
        partner.map(|it| it.0.clone()).and_then(|key| waiting.remove(&key))
    };
    let extra = actual.by_ref().find(|&line| pair(line).is_none()).map(|line| line.offset);
    actual.for_each(|line| _ = pair(line));
    let missing = waiting.values().map(|line| line.offset).min();
    missing.or(extra).map(|_| [missing, extra])
}

/// Its characters, then the numbers that may be a little off, and then its place.
fn key(line: Line, how: Comparison) -> ((String, Vec<i64>), usize) {
    let (mut text, mut numbers) = (String::new(), Vec::new());
    for (_, piece) in line.pieces(how) {
        match piece {
            Piece::Number(number) if how.tolerance.is_some() => {
                // These bits sort as the number does.
                let bits = number.parse::<f64>().unwrap_or_default().to_bits() as i64;
                numbers.push(if bits < 0 { bits ^ i64::MAX } else { bits });
            }
            Piece::Number(number) => text.extend([number, " "]),
            Piece::Character(c) => text.push(c),
            Piece::Spaces(_) | Piece::Gap | Piece::Loose => {}
        }
    }
    ((text, numbers), line.offset)
}
