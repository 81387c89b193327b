//! Text in the encodings and line endings that editors save.

use std::io::{self, BufRead, BufReader, Read, Write};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_KR, Encoding, UTF_8, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::model::Message;

/// The encoding that the user gave for whatever is not UTF-8.
pub type Stated = Option<&'static Encoding>;

/// With the encoding that it was in. A few bytes fit many encodings, so a detector is asked only
/// about a longer text that is neither UTF-8 nor CP949, which is encoding_rs's EUC-KR.
pub fn text(bytes: &[u8], stated: Stated) -> (String, &'static Encoding) {
    let fits = |it: &&'static Encoding| {
        it.decode_without_bom_handling_and_without_replacement(bytes).is_some()
    };
    let detected = || {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        let is_long = bytes.iter().filter(|byte| !byte.is_ascii()).count() >= 24;
        if is_long { detector.guess(None, Utf8Detection::Deny) } else { WINDOWS_1252 }
    };
    let known = [UTF_8, stated.unwrap_or(EUC_KR)].into_iter().find(fits).or(stated);
    let (text, encoding, _) = known.unwrap_or_else(detected).decode(bytes);
    (text.into_owned(), encoding)
}

/// A whole file, which may have been edited in more than one encoding.
pub fn by_lines(bytes: &[u8], stated: Stated) -> (String, &'static Encoding) {
    if Encoding::for_bom(bytes).is_some() {
        return text(bytes, stated);
    }
    let (lines, encoding) = pieces(bytes.split_inclusive(|&byte| byte == b'\n'), stated);
    (lines.concat(), encoding)
}

/// Lines or names that may each have been saved in their own way, with the encoding of one that is
/// not UTF-8. Beside such a one, a piece of only two-byte characters is valid UTF-8 by chance.
pub fn pieces<'a>(
    pieces: impl Iterator<Item = &'a [u8]> + Clone,
    stated: Stated,
) -> (Vec<String>, &'static Encoding) {
    let (mut texts, encodings): (Vec<_>, Vec<_>) =
        pieces.clone().map(|it| text(it, stated)).unzip();
    let legacy =
        encodings.into_iter().filter(|&it| it != UTF_8).min_by_key(|it| it.is_single_byte());
    if let Some(legacy) = legacy.filter(|legacy| !legacy.is_single_byte()) {
        let doubtful =
            texts.iter_mut().zip(pieces).filter(|(text, _)| text.chars().all(|c| c.len_utf8() < 3));
        for (text, bytes) in doubtful {
            legacy
                .decode_without_bom_handling_and_without_replacement(bytes)
                .map(|again| *text = again.into_owned())
                .unwrap_or_default();
        }
    }
    (texts, legacy.unwrap_or(UTF_8))
}

/// By its usual name, or its number as a Windows code page.
pub fn encoding_named(name: &str) -> Result<&'static Encoding, Message> {
    let label = match name.to_lowercase().trim_start_matches(char::is_alphabetic) {
        "949" => "euc-kr",
        "932" => "shift_jis",
        "936" => "gbk",
        "950" => "big5",
        _ => name,
    };
    let encoding = Encoding::for_label(label.as_bytes()).filter(|it| it.is_ascii_compatible());
    encoding.ok_or_else(|| message!("no-such-encoding", name))
}

/// A stream without its byte order mark, and as UTF-8 if the mark says UTF-16. A stream with no
/// mark passes through untouched.
pub fn without_bom(reader: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader)
}

/// As [`without_bom`], with LF for CR if the first lines end with that alone. It costs nothing for
/// a stream that plainly needs neither.
pub fn unmarked<'a>(mut reader: Box<dyn BufRead + 'a>) -> io::Result<Box<dyn Read + 'a>> {
    Ok(match reader.fill_buf()? {
        [0xEF | 0xFE | 0xFF, ..] => Box::new(without_bom(reader)),
        start if has_only_returns(start) => Box::new(ReturnsAsLineFeeds(reader)),
        _ => reader,
    })
}

/// Whether [`unmarked`] would change a file.
pub fn needs_mending(file: std::fs::File) -> io::Result<bool> {
    let mut reader = BufReader::new(file);
    reader.fill_buf().map(|start| Encoding::for_bom(start).is_some() || has_only_returns(start))
}

fn has_only_returns(start: &[u8]) -> bool {
    let text = &start[..start.len().min(8192)];
    let inner = &text[..text.iter().rposition(|&byte| byte != b'\r').unwrap_or(0)];
    memchr::memchr(b'\n', text).is_none() && inner.contains(&b'\r') && !text.contains(&0)
}

struct ReturnsAsLineFeeds<R>(R);

impl<R: Read> Read for ReturnsAsLineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        buffer[..count].iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
        Ok(count)
    }
}

pub fn has_bom(reader: impl Read) -> io::Result<bool> {
    let mut start = Vec::new();
    reader.take(3).read_to_end(&mut start).map(|_| Encoding::for_bom(&start).is_some())
}

/// Whether a stream has no carriage return and ends its last line, so that [`copy_with_lf`] would
/// change nothing.
pub fn has_plain_lines(reader: impl Read) -> io::Result<bool> {
    let (mut reader, mut last) = (BufReader::with_capacity(128 * 1024, reader), b'\n');
    while let chunk @ &[.., end] = reader.fill_buf()? {
        if memchr::memchr(b'\r', chunk).is_some() {
            return Ok(false);
        }
        let length = chunk.len();
        last = end;
        reader.consume(length);
    }
    Ok(last == b'\n')
}

/// Copies a stream with LF line endings and, unless it is empty, a final line feed.
pub fn copy_with_lf(reader: impl Read, writer: &mut impl Write) -> io::Result<()> {
    let mut reader = BufReader::with_capacity(64 * 1024, reader);
    let (mut held_returns, mut line_open) = (0, false);
    let mut cleaned = Vec::new();
    loop {
        let chunk = reader.fill_buf()?;
        let Some(&last) = chunk.last() else {
            return if line_open { writer.write_all(b"\n") } else { Ok(()) };
        };
        if held_returns == 0 && memchr::memchr(b'\r', chunk).is_none() {
            writer.write_all(chunk)?;
        } else {
            cleaned.clear();
            for &byte in chunk {
                if byte == b'\r' {
                    held_returns += 1;
                    continue;
                }
                if byte != b'\n' {
                    cleaned.resize(cleaned.len() + held_returns, b'\r');
                }
                held_returns = 0;
                cleaned.push(byte);
            }
            writer.write_all(&cleaned)?;
        }
        line_open = last != b'\n';
        let length = chunk.len();
        reader.consume(length);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cleaned(reader: impl Read) -> Vec<u8> {
        let mut out = Vec::new();
        copy_with_lf(without_bom(reader), &mut out).unwrap();
        out
    }

    #[test]
    fn windows_files_read_like_clean_ones() {
        let table: [(&[u8], &[u8]); 9] = [
            (b"", b""),
            (b"\xEF\xBB\xBF", b""),
            (b"\xFF\xFE", b""),
            (b"7", b"7\n"),
            (b"a\r\nb\r\r\nc\r", b"a\nb\nc\n"),
            (b"a\rb\n", b"a\rb\n"),
            (b"\xEF\xBB\xBF\xFE\n", b"\xFE\n"),
            (b"\xFF\xFE\x5C\xD5\r\0\n\0", "한\n".as_bytes()),
            (b"\xFE\xFF\xD5\x5C", "한\n".as_bytes()),
        ];
        for (saved, clean) in table {
            for split in 0..=saved.len() {
                let (front, back) = saved.split_at(split);
                assert_eq!(cleaned(front.chain(back)), clean, "{saved:?} split at {split}");
            }
        }
    }

    #[test]
    fn cp949_is_the_fallback() {
        assert_eq!(text(b"\xC8\xAB\x8C\x63", None).0, "홍똠");
        assert_eq!(text("홍".as_bytes(), Some(encoding_rs::GBK)).1, UTF_8);
        assert_eq!(text(b"Jos\xE9", None).0, "José");
    }
}
