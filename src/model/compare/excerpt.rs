//! Cuts a bounded window out of a text of any size.

use std::io::{self, Read};

use super::Open;
use super::cursor::Cursor;
use crate::model::text::{char_start, is_continuation};
use crate::model::{Excerpt, Line, Spot};

const LINES_BEFORE: u64 = 2;
const LINES_AFTER: u64 = 6;
const LINE_BYTES: usize = 240;
/// How much of a long line is kept ahead of the spot.
const BYTES_BEFORE: u64 = 90;

/// The first `lines` lines of a text.
pub fn head(reader: impl Read, lines: u64) -> io::Result<Excerpt> {
    window(Cursor::new(Box::new(reader)), 1, lines, (0, 0))
}

/// The place `offset` bytes into a text.
pub fn spot(open: Open, offset: u64) -> io::Result<Spot> {
    let mut cursor = Cursor::new(open()?);
    let (mut line, mut column, mut line_start) = (1, 1, 0);
    while cursor.offset < offset {
        let (start, left) = (cursor.offset, offset - cursor.offset);
        let chunk = cursor.ahead(1)?;
        let chunk = &chunk[..(chunk.len() as u64).min(left) as usize];
        if chunk.is_empty() {
            break;
        }
        let last_line = memchr::memrchr(b'\n', chunk).map_or(0, |at| at + 1);
        if last_line > 0 {
            line += memchr::memchr_iter(b'\n', chunk).count() as u64;
            (column, line_start) = (1, start + last_line as u64);
        }
        column += chunk[last_line..].iter().filter(|&&byte| !is_continuation(byte)).count() as u64;
        let count = chunk.len();
        cursor.advance(count);
    }
    let offset = offset - line_start;
    let first = line.saturating_sub(LINES_BEFORE).max(1);
    let skip = (line, offset.saturating_sub(BYTES_BEFORE));
    let around = window(Cursor::new(open()?), first, line + LINES_AFTER, skip)?;
    let mut spot = Spot { line, column, offset, around };
    // Two characters can share their first bytes; the spot is the start of the character.
    if let Some(inside) = spot.focus().map(|(line, at)| (at - char_start(&line.bytes, at)) as u64)
        && inside > 0
    {
        spot.offset -= inside;
        spot.column = (spot.column - 1).max(1);
    }
    Ok(spot)
}

/// Lines `first..=last`. Line `skip.0` is kept from byte `skip.1`, and the others from their start.
fn window(mut cursor: Cursor, first: u64, last: u64, skip: (u64, u64)) -> io::Result<Excerpt> {
    let mut excerpt = Excerpt::default();
    let mut number = pass_lines(&mut cursor, first - 1)?;
    while number < last && cursor.peek()?.is_some() {
        number += 1;
        let skip = if number == skip.0 { skip.1 } else { 0 };
        excerpt.lines.push(read_line(&mut cursor, number, skip)?);
    }
    excerpt.lines_after = pass_lines(&mut cursor, u64::MAX)?;
    Ok(excerpt)
}

/// Passes at most `most` lines, a block at a time, and says how many it passed.
fn pass_lines(cursor: &mut Cursor, most: u64) -> io::Result<u64> {
    let (mut passed, mut is_inside_one) = (0, false);
    while passed < most {
        let ahead = cursor.ahead(1)?;
        let Some(&last) = ahead.last() else { return Ok(passed + u64::from(is_inside_one)) };
        let (breaks, wanted) = (memchr::memchr_iter(b'\n', ahead).count() as u64, most - passed);
        let end =
            (breaks >= wanted).then(|| memchr::memchr_iter(b'\n', ahead).nth(wanted as usize - 1));
        let count = end.flatten().map_or(ahead.len(), |at| at + 1);
        (passed, is_inside_one) = (passed + breaks.min(wanted), last != b'\n');
        cursor.advance(count);
    }
    Ok(passed)
}

fn read_line(cursor: &mut Cursor, number: u64, skip: u64) -> io::Result<Line> {
    let mut cut_before = pass_line(cursor, skip)?;
    let ahead = cursor.ahead(LINE_BYTES + 4)?;
    let line = &ahead[..memchr::memchr(b'\n', ahead).unwrap_or(ahead.len())];
    let end = char_start(line, LINE_BYTES);
    let broken = line.iter().take(3).take_while(|&&byte| skip > 0 && is_continuation(byte)).count();
    let bytes = line[broken..end].to_vec();
    cut_before += broken as u64;
    cursor.advance(end);
    let cut_after = pass_line(cursor, u64::MAX)?;
    Ok(Line { number, bytes, cut_before, cut_after, terminated: cursor.take(&[b"\n"])? })
}

/// Passes at most `most` bytes, stopping at a line feed, and says how many it passed.
fn pass_line(cursor: &mut Cursor, most: u64) -> io::Result<u64> {
    let mut passed = 0;
    loop {
        let ahead = cursor.ahead(1)?;
        let count = (memchr::memchr(b'\n', ahead).unwrap_or(ahead.len()) as u64).min(most - passed);
        if count == 0 {
            return Ok(passed);
        }
        cursor.advance(count as usize);
        passed += count;
    }
}
