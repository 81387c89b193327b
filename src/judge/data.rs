//! Reads a case's input and answer as the problem means them.

use std::fs::File;
use std::io::{self, Read};

use crate::exec::{Feed, Runner};
use crate::files::{self, decode, names};
use crate::model::Data;

pub fn size(data: &Data) -> u64 {
    match data {
        Data::File(path) => path.metadata().map_or(0, |data| data.len()),
        Data::Bytes(bytes) => bytes.len() as u64,
    }
}

/// Unless it is `raw`, a byte order mark is dropped and UTF-16 is decoded.
pub fn open(data: &Data, raw: bool) -> io::Result<Box<dyn Read + '_>> {
    let reader: Box<dyn Read> = match data {
        Data::Bytes(bytes) => Box::new(&bytes[..]),
        Data::File(path) => Box::new(File::open(path).map_err(|error| {
            let (path, reason) = (names::readable(path), files::reason(&error));
            io::Error::new(error.kind(), format!("could not read {path}: {reason}"))
        })?),
    };
    Ok(if raw { reader } else { Box::new(decode::without_bom(reader)) })
}

/// The copy that a program reads.
pub fn feed(runner: &Runner, input: &Data, raw: bool) -> io::Result<Feed> {
    let mut feed = runner.feed(size(input))?;
    copy_clean(input, raw, &mut feed).map(|()| feed)
}

/// An input as a program would get it.
pub fn cleaned(input: &Data, raw: bool) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    copy_clean(input, raw, &mut bytes).map(|()| bytes)
}

/// Unless it is `raw`, every line of the copy ends with LF alone.
fn copy_clean(input: &Data, raw: bool, copy: &mut impl io::Write) -> io::Result<()> {
    let mut reader = open(input, raw)?;
    if raw { io::copy(&mut reader, copy).map(drop) } else { decode::copy_with_lf(reader, copy) }
}

pub fn whole(mut reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).map(|_| bytes)
}
