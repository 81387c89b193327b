//! Kattis's default validator and CMS's comparison, which both go token by token.

use std::io;

use super::cursor::{Cursor, Offsets};
use super::number::{self, LONGEST_NUMBER};
use crate::model::{Comparison, KattisFlags, Mode};

fn is_space(byte: u8) -> bool {
    matches!(byte, 0x09..=0x0D | b' ')
}

pub fn first_difference<'a>(
    comparison: Comparison,
    mut expected: Cursor<'a>,
    mut actual: Cursor<'a>,
) -> io::Result<Option<Offsets>> {
    let (flags, by_line) = match comparison.mode {
        Mode::Kattis(flags) => (flags, false),
        _ => (KattisFlags { case_sensitive: true, ..KattisFlags::NONE }, true),
    };
    let (absolute, relative) =
        (comparison.tolerance.or(flags.absolute), comparison.tolerance.or(flags.relative));
    let close = |wanted: &[u8], got: &[u8]| match (comparison.tolerance, by_line) {
        (Some(tolerance), true) => number::close(wanted, got, tolerance),
        _ => number::finite(wanted).zip(number::finite(got)).is_some_and(|(wanted, got)| {
            let error = (got - wanted).abs();
            absolute.is_some_and(|most| error <= most)
                || relative.is_some_and(|most| error <= most * wanted.abs())
        }),
    };
    let offsets = |expected: &Cursor, actual: &Cursor| {
        Some(Offsets { expected: expected.offset, actual: actual.offset })
    };
    // A token too long to be a number is compared piece by piece, as text.
    let mut within_long_token = false;
    loop {
        let before = offsets(&expected, &actual);
        if !within_long_token {
            if flags.space_sensitive && !pass_same_spaces(&mut expected, &mut actual)? {
                return Ok(offsets(&expected, &actual));
            }
            let breaks = [pass_spaces(&mut expected)?, pass_spaces(&mut actual)?];
            match (expected.peek()?, actual.peek()?) {
                (None, None) => return Ok(None),
                (Some(_), Some(_)) if by_line && breaks[0] != breaks[1] => return Ok(before),
                _ => {}
            }
        }
        let here = offsets(&expected, &actual);
        let (wanted, got) = (token(&mut expected)?, token(&mut actual)?);
        let lengths = [wanted.len(), got.len()];
        let is_long = lengths.contains(&(LONGEST_NUMBER + 1));
        let same = wanted == got
            || !flags.case_sensitive && wanted.eq_ignore_ascii_case(got)
            || !is_long
                && !within_long_token
                && absolute.or(relative).is_some()
                && close(wanted, got);
        if !same {
            return Ok(here);
        }
        within_long_token = is_long;
        expected.advance(lengths[0]);
        actual.advance(lengths[1]);
    }
}

fn token<'c>(cursor: &'c mut Cursor) -> io::Result<&'c [u8]> {
    let ahead = cursor.ahead(LONGEST_NUMBER + 1)?;
    Ok(&ahead[..ahead.iter().take(LONGEST_NUMBER + 1).take_while(|&&byte| !is_space(byte)).count()])
}

/// Says how many line feeds it passed.
fn pass_spaces(cursor: &mut Cursor) -> io::Result<u64> {
    let breaks = std::cell::Cell::new(0);
    cursor.skip(|byte| {
        breaks.set(breaks.get() + u64::from(byte == b'\n'));
        is_space(byte)
    })?;
    Ok(breaks.get())
}

fn pass_same_spaces(expected: &mut Cursor, actual: &mut Cursor) -> io::Result<bool> {
    loop {
        match [expected.peek()?, actual.peek()?].map(|next| next.filter(|&byte| is_space(byte))) {
            [None, None] => return Ok(true),
            [wanted, got] if wanted != got => return Ok(false),
            _ => {}
        }
        expected.advance(1);
        actual.advance(1);
    }
}
