//! Text in the encodings and line endings that editors save.

use std::io::{self, BufRead, BufReader, Read, Write};

use encoding_rs::{EUC_KR, Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// A whole file as text, with the encoding it was in: that of its byte order mark, else UTF-8,
/// else CP949. `None` if it is none of these.
pub fn text(bytes: &[u8]) -> Option<(String, &'static Encoding)> {
    let decode = |encoding: &'static Encoding, bytes| {
        let text = encoding.decode_without_bom_handling_and_without_replacement(bytes)?;
        Some((text.into_owned(), encoding))
    };
    match Encoding::for_bom(bytes) {
        Some((encoding, mark)) => decode(encoding, &bytes[mark..]),
        // encoding_rs's EUC-KR is the whole of CP949.
        None => decode(UTF_8, bytes).or_else(|| decode(EUC_KR, bytes)),
    }
}

/// A stream without its byte order mark, and as UTF-8 if the mark says UTF-16. A stream with no
/// mark passes through untouched.
pub fn without_bom(reader: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader)
}

/// As [`without_bom`], and at no cost for a stream that plainly has no mark.
pub fn unmarked<'a>(mut reader: Box<dyn BufRead + 'a>) -> io::Result<Box<dyn Read + 'a>> {
    Ok(match reader.fill_buf()? {
        [0xEF | 0xFE | 0xFF, ..] => Box::new(without_bom(reader)),
        _ => reader,
    })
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
        assert_eq!(text(b"\xC8\xAB\x8C\x63").unwrap().0, "홍똠");
        assert_eq!(text("홍".as_bytes()).unwrap().1, UTF_8);
        assert!(text(b"\xFF\xFF").is_none());
    }
}
