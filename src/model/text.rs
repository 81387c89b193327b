//! Foreign bytes as text that is safe to print and hides nothing.

use std::fmt::Write;

use unicode_general_category::{GeneralCategory, get_general_category};

/// One step of a byte string: a character that shows as itself, or an escape that stands for one.
pub enum Glyph {
    Plain(char),
    Escape(String),
}

/// The glyphs of `bytes`, each with its byte offset.
pub fn glyphs(bytes: &[u8]) -> Vec<(usize, Glyph)> {
    let mut glyphs = Vec::new();
    let mut start = 0;
    for chunk in bytes.utf8_chunks() {
        glyphs.extend(chunk.valid().char_indices().map(|(at, c)| (start + at, glyph(c))));
        start += chunk.valid().len();
        for byte in chunk.invalid() {
            glyphs.push((start, Glyph::Escape(format!("\\x{byte:02X}"))));
            start += 1;
        }
    }
    glyphs
}

fn glyph(c: char) -> Glyph {
    Glyph::Escape(match c {
        ' '..='~' => return Glyph::Plain(c),
        '\0' => "\\0".into(),
        '\t' => "\\t".into(),
        '\n' => "\\n".into(),
        '\r' => "\\r".into(),
        _ if c.is_ascii() => format!("\\x{:02X}", c as u32),
        _ if is_invisible(c) => format!("\\u{{{:04X}}}", c as u32),
        _ => return Glyph::Plain(c),
    })
}

fn is_invisible(c: char) -> bool {
    use GeneralCategory::*;
    // Hangul fillers are letters that print as nothing, and conjoining jamo print exactly like
    // the composed syllable that they differ from.
    matches!(c, '\u{115F}'..='\u{11FF}' | '\u{3164}' | '\u{FFA0}' | '\u{034F}' | '\u{2800}')
        || matches!(c, '\u{FE00}'..='\u{FE0F}')
        || matches!(
            get_general_category(c),
            Control | Format | SpaceSeparator | LineSeparator | ParagraphSeparator | Unassigned
        )
}

/// `bytes` on one line, with control characters, invisible characters and bad UTF-8 escaped.
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for (_, glyph) in glyphs(bytes.as_ref()) {
        match glyph {
            Glyph::Plain(c) => text.push(c),
            Glyph::Escape(escape) => text.push_str(&escape),
        }
    }
    text
}

/// Like [`visible`] for prose such as stderr: line breaks stay and tabs become spaces.
pub fn visible_lines(bytes: impl AsRef<[u8]>) -> String {
    let lines = bytes.as_ref().split(|&byte| byte == b'\n').map(|line| {
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        line.split(|&byte| byte == b'\t').map(visible).collect::<Vec<_>>().join("    ")
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// `bytes` in double quotes. A backslash is doubled, so that it cannot pass for an escape.
pub fn quoted(bytes: &[u8]) -> String {
    let mut text = String::from('"');
    for (_, glyph) in glyphs(bytes) {
        let _ = match glyph {
            Glyph::Plain(c @ ('\\' | '"')) => write!(text, "\\{c}"),
            Glyph::Plain(c) => write!(text, "{c}"),
            Glyph::Escape(escape) => write!(text, "{escape}"),
        };
    }
    text + "\""
}

/// The nearest offset at or before `at` that does not split a UTF-8 character.
pub fn char_start(bytes: &[u8], at: usize) -> usize {
    let at = at.min(bytes.len());
    let starts = |&i: &usize| bytes.get(i).is_none_or(|&byte| !is_continuation(byte));
    (at.saturating_sub(3)..=at).rev().find(starts).unwrap_or(at)
}

pub fn is_continuation(byte: u8) -> bool {
    byte & 0xC0 == 0x80
}

/// The known word that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let likeness = |other: &&str| strsim::jaro_winkler(&word, &other.to_lowercase());
    known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// A name or a title on one line. Spaces and joiners of any script stay, and only what could act
/// on a terminal or reorder the text is escaped.
pub fn as_typed(text: impl AsRef<str>) -> String {
    use GeneralCategory::{Control, LineSeparator, ParagraphSeparator};
    let acts = |c: char| {
        matches!(get_general_category(c), Control | LineSeparator | ParagraphSeparator)
            || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    let shown = |c: char| if acts(c) { visible(c.to_string()) } else { c.to_string() };
    text.as_ref().chars().map(shown).collect()
}

/// Letters and digits only, in lower case.
pub fn squeezed(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_invisible_or_active_survives() {
        let text = "ok\0\t\x1b[2J\u{a0}\u{3000}\u{202e}\u{9b}\u{3164}한";
        assert_eq!(visible(text), r"ok\0\t\x1B[2J\u{00A0}\u{3000}\u{202E}\u{009B}\u{3164}한");
        assert_eq!(visible(b"\xFE\xED\x95"), r"\xFE\xED\x95");
    }

    #[test]
    fn a_backslash_cannot_pass_for_an_escape() {
        assert_ne!(quoted(b"\\t"), quoted(b"\t"));
    }

    #[test]
    fn cuts_fall_between_characters() {
        let starts: Vec<_> = (0..=7).map(|at| char_start("한글".as_bytes(), at)).collect();
        assert_eq!(starts, [0, 0, 0, 3, 3, 3, 6, 6]);
    }
}
