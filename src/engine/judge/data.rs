//! Reads a case's input and answer as the problem means them.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;

use crate::model::{Case, CaseRules, Data, Leaves, Packed, reason};
use crate::system::files::decode::Stated;
use crate::system::process::{Feed, Runner};
use crate::system::{Digest, decode, names};

pub fn size(data: &Data) -> u64 {
    match data {
        Data::File(path) => path.metadata().map_or(0, |data| data.len()),
        Data::Bytes(bytes) => bytes.len() as u64,
    }
}

/// Unless it is `raw`, a byte order mark is dropped, UTF-16 is decoded, and lines that end with
/// CR alone end with LF.
pub fn open(data: &Data, raw: bool) -> io::Result<Box<dyn Read + '_>> {
    let reader: Box<dyn BufRead> = match data {
        Data::Bytes(bytes) => Box::new(&bytes[..]),
        Data::File(path) => Box::new(BufReader::new(File::open(path).map_err(|error| {
            let (path, reason) = (names::readable(path), reason(&error));
            io::Error::new(error.kind(), Packed(message!("could-not-read", path, reason)))
        })?)),
    };
    if raw { Ok(reader) } else { decode::unmarked(reader) }
}

/// A large file that [`open`] would give byte for byte.
pub fn large_and_verbatim(data: &Data, size: u64, raw: bool) -> Option<&Path> {
    const LARGE: u64 = 1 << 20;
    let has_no_mark =
        |path: &&Path| File::open(path).and_then(decode::needs_mending).is_ok_and(|needs| !needs);
    data.path().filter(|path| size > LARGE && (raw || has_no_mark(path)))
}

/// What a program reads: a copy, unless the input is large and needs no mending.
pub fn feed(runner: &Runner, input: &Data, raw: bool) -> io::Result<Feed> {
    let size = size(input);
    if size > Feed::IN_MEMORY
        && let Some(path) = large_and_verbatim(input, size, raw)
        && (raw || decode::has_plain_lines(open(input, true)?)?)
        && let Some(feed) = runner.lend(path)
    {
        return Ok(feed);
    }
    let mut feed = runner.feed(size)?;
    copy_clean(input, raw, &mut feed).map(|()| feed)
}

/// One of the files that a case gives. Text has its line ends mended, as an input has, unless it
/// is `raw`.
pub fn given(name: &str, path: &Path, raw: bool) -> io::Result<Data> {
    let file = if name.ends_with('/') { Data::EMPTY } else { Data::File(path.to_owned()) };
    if raw || size(&file) > Feed::IN_MEMORY {
        return Ok(file);
    }
    let bytes = whole(open(&file, true)?)?;
    if is_binary(&bytes) {
        return Ok(file);
    }
    let text = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes);
    let kept = (0..text.len()).filter(|&at| !text[at..].starts_with(b"\r\n"));
    Ok(Vec::from_iter(kept.map(|at| text[at])).into())
}

/// By its start, which for a picture or a table of numbers has control characters.
pub fn is_binary(bytes: &[u8]) -> bool {
    bytes.iter().take(8192).any(|byte| matches!(byte, 0..=8 | 0x0E..=0x19 | 0x1C..=0x1F))
}

/// An input as a program would get it.
pub fn cleaned(input: &Data, raw: bool) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    copy_clean(input, raw, &mut bytes).map(|()| bytes)
}

/// Unless it is `raw`, every line of the copy ends with LF alone.
fn copy_clean(input: &Data, raw: bool, copy: &mut impl Write) -> io::Result<()> {
    let mut reader = open(input, raw)?;
    if raw { io::copy(&mut reader, copy).map(drop) } else { decode::copy_with_lf(reader, copy) }
}

/// Leaves out the blanks that end a line, and all white space at the end, line feeds included.
pub fn copy_trimmed(text: impl Read, copy: impl Write) -> io::Result<()> {
    let (mut text, mut copy) = (BufReader::new(text), BufWriter::new(copy));
    let (mut line, mut held_feeds) = (Vec::new(), 0);
    while text.read_until(b'\n', &mut line)? > 0 {
        if let Some(last) = line.iter().rposition(|byte| !b" \t\r\n".contains(byte)) {
            io::copy(&mut io::repeat(b'\n').take(std::mem::take(&mut held_feeds)), &mut copy)?;
            copy.write_all(&line[..=last])?;
        }
        held_feeds += 1;
        line.clear();
    }
    copy.flush()
}

/// The case as UTF-8 with no CR left, if it is not that already and is small enough to hold.
pub fn as_text(case: &Case, stated: Stated) -> Option<Case> {
    let mend = |data: &Data| {
        let bytes = (size(data) <= Feed::IN_MEMORY)
            .then(|| whole(open(data, false)?))
            .transpose()
            .ok()??;
        let is_lone = |at: usize| bytes.get(at + 1).is_some_and(|next| !b"\r\n".contains(next));
        let is_text =
            str::from_utf8(&bytes).is_ok() && !memchr::memchr_iter(b'\r', &bytes).any(is_lone);
        let text = || decode::by_lines(&bytes, stated).0.replace("\r\n", "\n").replace('\r', "\n");
        (!is_text && !bytes.contains(&0)).then(|| Data::from(text().into_bytes()))
    };
    let (input, answer) = (mend(&case.input), case.answer.as_ref().and_then(mend));
    input.as_ref().or(answer.as_ref())?;
    Some(Case {
        input: input.unwrap_or(case.input.clone()),
        answer: answer.or(case.answer.clone()),
        ..case.clone()
    })
}

pub fn whole(mut reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).map(|_| bytes)
}

/// Of all in a case that a verdict depends on. Result logs are keyed by it, so it must not change.
pub fn digest(case: &Case) -> io::Result<String> {
    let mut digest = Digest::default();
    let CaseRules {
        comparison, arguments, checker_arguments, files, scores, leaves, sanitize, ..
    } = &*case.rules;
    let all_files = files.iter().chain(leaves.iter().flat_map(|leaves| &leaves.files));
    let further =
        all_files.map(|(name, path)| given(name, path, true)).collect::<io::Result<Vec<_>>>()?;
    for part in std::iter::once(&case.input).chain(&case.answer).chain(&further) {
        let mut reader = open(part, true)?;
        // In pieces, ending with an empty one, so that a case of any size takes little memory.
        while {
            let piece = whole(reader.by_ref().take(1 << 20))?;
            digest.add(&piece);
            !piece.is_empty()
        } {}
    }
    if *case.rules != CaseRules::default() {
        digest
            .add(comparison.map(|comparison| comparison.to_string()).unwrap_or_default())
            .add(scores.to_string());
        for words in
            [arguments, checker_arguments, &files.iter().map(|file| file.0.clone()).collect()]
        {
            digest.add(words.join("\0"));
        }
    }
    if let Some(Leaves { files, exit, any_output, .. }) = leaves {
        files.iter().fold(digest.add(format!("{exit:?} {any_output}")), |all, it| all.add(&it.0));
    }
    if *sanitize {
        digest.add("sanitize");
    }
    Ok(digest.hex())
}
