//! The comparison itself: one linear pass that skips what is equal byte for byte, and at each
//! difference asks whether the mode or the tolerance forgives it.

use std::io;

use super::cursor::{Cursor, Offsets};
use super::number::{self, LONGEST_NUMBER};
use super::{Open, tokenwise};
use crate::model::{Comparison, Mode};

/// Which whitespace may stand for which.
#[derive(Clone, Copy, PartialEq)]
enum Spacing {
    Exact,
    Lines,
    Tokens,
    NewlineIsSpace,
    OneSpaceBeforeNewline,
}

pub fn first_difference(
    comparison: Comparison,
    expected: Open,
    actual: Open,
) -> io::Result<Option<Offsets>> {
    let pass = |spacing| {
        let (expected, actual) = (Cursor::new(expected()?), Cursor::new(actual()?));
        let tolerance = comparison.tolerance;
        Scan { expected, actual, spacing, tolerance, previous: b'\n', token: Vec::new() }.run()
    };
    match comparison.mode {
        Mode::Exact => pass(Spacing::Exact),
        Mode::Lines | Mode::Numbers | Mode::Unordered | Mode::Regex => pass(Spacing::Lines),
        Mode::Tokens => pass(Spacing::Tokens),
        Mode::Kattis(_) | Mode::Cms => tokenwise::first_difference(
            comparison,
            Cursor::new(expected()?),
            Cursor::new(actual()?),
        ),
        // BOJ accepts a text that passes either rule throughout, but not a mixture of the two.
        Mode::Boj => {
            let Some(first) = pass(Spacing::NewlineIsSpace)? else { return Ok(None) };
            Ok(pass(Spacing::OneSpaceBeforeNewline)?.map(|second| first.max(second)))
        }
    }
}

struct Scan<'a> {
    expected: Cursor<'a>,
    actual: Cursor<'a>,
    spacing: Spacing,
    tolerance: Option<f64>,
    /// The last byte that both texts had.
    previous: u8,
    /// With a tolerance, the part of the current token that both texts had.
    token: Vec<u8>,
}

impl Scan<'_> {
    fn run(mut self) -> io::Result<Option<Offsets>> {
        loop {
            self.skip_equal()?;
            let here = self.offsets();
            let (expected, actual) = (self.expected.peek()?, self.actual.peek()?);
            if expected.is_none() && actual.is_none() {
                return Ok(None);
            }
            let continues = [expected, actual].map(|next| next.is_some_and(|b| !self.is_space(b)));
            let in_token = !self.is_space(self.previous);
            if continues == [true, true] || (in_token && continues != [false, false]) {
                if !self.pass_close_numbers()? {
                    return Ok(Some(here));
                }
            } else if !self.pass_spacing()? {
                // Point past whitespace that would have been forgiven, at what follows it.
                let ended = self.expected.peek()?.is_none() || self.actual.peek()?.is_none();
                let forgiven = self.spacing == Spacing::Tokens
                    || (ended && !in_token && self.spacing != Spacing::Exact);
                if self.only_whitespace_is_left()? {
                    return Ok(None);
                }
                return Ok(Some(if forgiven { self.offsets() } else { here }));
            }
            self.token.clear();
        }
    }

    fn offsets(&self) -> Offsets {
        Offsets { expected: self.expected.offset, actual: self.actual.offset }
    }

    fn is_space(&self, byte: u8) -> bool {
        is_space(self.spacing, byte)
    }

    fn skip_equal(&mut self) -> io::Result<()> {
        loop {
            let (expected, actual) = (self.expected.ahead(1)?, self.actual.ahead(1)?);
            let equal = &expected[..equal_prefix(expected, actual)];
            let Some(&last) = equal.last() else { return Ok(()) };
            self.previous = last;
            if self.tolerance.is_some() {
                let space = equal.iter().rposition(|&byte| is_space(self.spacing, byte));
                if space.is_some() {
                    self.token.clear();
                }
                self.token.extend_from_slice(&equal[space.map_or(0, |at| at + 1)..]);
                self.token.truncate(LONGEST_NUMBER + 1);
            }
            let count = equal.len();
            self.expected.advance(count);
            self.actual.advance(count);
        }
    }

    fn pass_close_numbers(&mut self) -> io::Result<bool> {
        let Some(tolerance) = self.tolerance else { return Ok(false) };
        let finish = |cursor: &mut Cursor| -> io::Result<Vec<u8>> {
            let rest = cursor.ahead(LONGEST_NUMBER + 1)?.iter().take(LONGEST_NUMBER + 1);
            let rest = rest.take_while(|&&byte| !is_space(self.spacing, byte));
            let token: Vec<u8> = self.token.iter().chain(rest).copied().collect();
            cursor.advance(token.len() - self.token.len());
            Ok(token)
        };
        let (expected, actual) = (finish(&mut self.expected)?, finish(&mut self.actual)?);
        self.previous = b'0';
        Ok(expected.len().max(actual.len()) <= LONGEST_NUMBER
            && number::close(&expected, &actual, tolerance))
    }

    /// Passes whitespace on both sides, if the one may stand for the other.
    fn pass_spacing(&mut self) -> io::Result<bool> {
        let (spacing, previous) = (self.spacing, self.previous);
        let pass = |cursor: &mut Cursor| -> io::Result<bool> {
            match (spacing, previous) {
                (Spacing::Exact, _) => Ok(false),
                (Spacing::Tokens, _) => Ok(cursor.skip(|b| is_space(spacing, b))?.is_some()),
                (Spacing::Lines, _) => {
                    cursor.skip(|byte| matches!(byte, b' ' | b'\t' | b'\r'))?;
                    cursor.take(&[b"\n"])
                }
                (_, b'\r') => Ok(false),
                (Spacing::NewlineIsSpace, _) => cursor.take(&[b" ", b"\n", b"\r\n"]),
                (Spacing::OneSpaceBeforeNewline, b' ') => cursor.take(&[b"\n", b"\r\n"]),
                (Spacing::OneSpaceBeforeNewline, _) => {
                    cursor.take(&[b"\n", b"\r\n", b" \n", b" \r\n"])
                }
            }
        };
        self.previous = b'\n';
        Ok(pass(&mut self.expected)? & pass(&mut self.actual)?)
    }

    fn only_whitespace_is_left(&mut self) -> io::Result<bool> {
        let spacing = self.spacing;
        let space = |byte| is_space(spacing, byte);
        Ok(spacing != Spacing::Exact
            && (self.expected.skip(space)?.is_none() & self.actual.skip(space)?.is_none()))
    }
}

fn is_space(spacing: Spacing, byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n')
        || (spacing == Spacing::Tokens && matches!(byte, 0x0B | 0x0C))
}

fn equal_prefix(a: &[u8], b: &[u8]) -> usize {
    const BLOCK: usize = 32;
    let blocks = a.as_chunks::<BLOCK>().0.iter().zip(b.as_chunks::<BLOCK>().0);
    let start = blocks.take_while(|(a, b)| a == b).count() * BLOCK;
    start + a[start..].iter().zip(&b[start..]).take_while(|(a, b)| a == b).count()
}
