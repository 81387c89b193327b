//! Hints for an output that is nearly the answer.

use unicode_normalization::UnicodeNormalization;

use crate::model::Message;
use crate::model::text::{char_start, quoted};
use crate::system::decode;

/// Both texts are whole, and are known to differ.
pub fn for_output(expected: &[u8], actual: &[u8]) -> Option<Message> {
    let same = |expected: &[u8], actual: &[u8]| tokens(expected).eq(tokens(actual));
    let composed = |text: &[u8]| String::from_utf8_lossy(text).nfc().collect::<String>();
    let (expected_is_utf8, actual_is_utf8) =
        (str::from_utf8(expected).is_ok(), str::from_utf8(actual).is_ok());
    let decoded = |text: &[u8]| decode::text(text, None).0.into_bytes();
    let without = |text: &[u8], dropped: fn(&u8) -> bool| {
        text.iter().copied().filter(|b| !dropped(b)).collect::<Vec<_>>()
    };

    let hint = if same(expected, actual) {
        message!("differs-in-whitespace")
    } else if same(&expected.to_ascii_lowercase(), &actual.to_ascii_lowercase()) {
        message!("differs-in-case")
    } else if !expected_is_utf8
        && actual_is_utf8
        && !actual.is_ascii()
        && same(&decoded(expected), actual)
    {
        message!("answer-is-cp949")
    } else if expected.contains(&0)
        && !actual.is_empty()
        && same(&without(expected, |&b| b == 0), actual)
    {
        message!("answer-is-utf16")
    } else if expected_is_utf8 && !expected.is_ascii() && same(expected, &decoded(actual)) {
        message!("output-not-utf8")
    } else if expected_is_utf8
        && actual_is_utf8
        && same(composed(expected).as_bytes(), composed(actual).as_bytes())
    {
        message!("differs-in-composition")
    } else if tokens(expected).count() != tokens(actual).count()
        && without(expected, u8::is_ascii_whitespace) == without(actual, u8::is_ascii_whitespace)
    {
        message!("differs-in-separator")
    } else {
        return prompt(expected.trim_ascii(), actual.trim_ascii());
    };
    Some(hint)
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

fn prompt(expected: &[u8], actual: &[u8]) -> Option<Message> {
    let extra = actual.strip_suffix(expected).filter(|_| !expected.is_empty())?;
    // `13` does not hold the answer `3`, and further numbers are not a prompt.
    let joined =
        extra.last().is_some_and(|byte| byte.is_ascii_alphanumeric() || b"-.".contains(byte));
    let is_prompt = extra.trim_ascii_end().last().is_some_and(|byte| b":>?=".contains(byte));
    // Before a word, another word is as likely part of a wrong answer: NOT POSSIBLE.
    let labels_a_number =
        !expected.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
            && extra.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
    let has_words = is_prompt || labels_a_number;
    let shown = quoted(&extra[..char_start(extra, 60)]);
    (!joined && has_words).then(|| message!("prompt-printed", shown))
}
