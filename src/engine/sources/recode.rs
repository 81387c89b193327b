//! A source file as UTF-8 with LF line endings, however it was saved.

use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16LE};

use crate::model::Syntax;
use crate::system::decode;
use crate::system::files::decode::Stated;

/// The text, and the name of its encoding if that was not UTF-8.
pub fn recode(bytes: &[u8], syntax: &Syntax, stated: Stated) -> (String, Option<&'static str>) {
    let declared = (syntax.coding_comment && str::from_utf8(bytes).is_err())
        .then(|| {
            declaration(&String::from_utf8_lossy(bytes))
                .and_then(|(_, name)| Encoding::for_label(name.as_bytes()))
        })
        .flatten()
        .filter(|&encoding| encoding != UTF_8);
    let unmarked_utf16 = matches!(bytes, [1..=255, 0, _, 0, ..]).then_some(UTF_16LE);
    let (text, encoding) = match declared.or(unmarked_utf16) {
        Some(encoding) => (encoding.decode(bytes).0.into_owned(), encoding),
        None => decode::by_lines(bytes, stated),
    };
    // Old editors end a file with Ctrl-Z.
    let mut text = text.trim_end_matches('\x1A').replace("\r\n", "\n");
    if !text.contains('\n') {
        text = text.replace('\r', "\n");
    }
    // The interpreter would otherwise decode the UTF-8 copy as what the original was.
    if let Some((start, name)) = declaration(&text).filter(|_| syntax.coding_comment) {
        text.replace_range(start..start + name.len(), "utf-8");
    }
    let name = if encoding == EUC_KR { "CP949" } else { encoding.name() };
    (text, (encoding != UTF_8).then_some(name))
}

/// The offset and the name of a `# coding: NAME` in the first two lines.
fn declaration(text: &str) -> Option<(usize, String)> {
    let mut offset = 0;
    for line in text.split_inclusive('\n').take(2) {
        let found = ["coding:", "coding="].iter().find_map(|mark| line.split_once(mark));
        if let Some((_, rest)) = found.filter(|_| line.trim_start().starts_with('#')) {
            let rest = rest.trim_start_matches([' ', '\t']);
            let name: String = rest
                .chars()
                .take_while(|&c| c.is_ascii_alphanumeric() || "-_.".contains(c))
                .collect();
            return (!name.is_empty()).then_some((offset + line.len() - rest.len(), name));
        }
        offset += line.len();
    }
    None
}
