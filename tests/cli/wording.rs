//! Finds a message in output by its code, so that a change of words breaks no test.

use regex_lite::Regex;

const CATALOGUE: &str = include_str!("../../src/render/en.ftl");

/// Matches the message's words, with anything in the place of each argument.
pub fn pattern(code: &str) -> Regex {
    let entry = Regex::new(&format!(r"(?m)^{code} =(.*(?:\n[ }}].*)*)")).unwrap();
    let text = entry.captures(CATALOGUE).unwrap_or_else(|| panic!("no message is `{code}`"));
    let mut pieces = vec![String::new()];
    let mut depth = 0;
    for character in text[1].chars() {
        match character {
            '{' => depth += 1,
            '}' => depth -= 1,
            _ if depth == 0 => pieces.last_mut().unwrap().push(character),
            _ => {}
        }
        pieces.extend((character == '}' && depth == 0).then(String::new));
    }
    assert!(pieces.concat().contains(char::is_alphabetic), "`{code}` has no words of its own");
    let words = |piece: &String| Vec::from_iter(piece.split_whitespace().map(regex_lite::escape));
    let pieces = pieces.iter().map(|piece| words(piece).join(r"\s+")).filter(|it| !it.is_empty());
    Regex::new(&Vec::from_iter(pieces).join(".*")).unwrap()
}

/// `text` has the message, and all of `parts`, which are its arguments.
#[track_caller]
pub fn assert_says(text: impl ToString, code: &str, parts: &[&str]) {
    let text = text.to_string();
    assert!(pattern(code).is_match(&text), "no `{code}` in:\n{text}");
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in:\n{text}"));
}
