//! Guesses a description from examples: first the layout that explains them most simply, and then
//! what values each of its fields takes.

mod conditions;
mod layout;
mod oddness;
mod rules;
mod search;
mod strings;
mod values;
mod writing;

use crate::model::Message;
pub use values::Boldness;

/// Of the examples, the smallest are used, up to so many and so large together.
const MOST_EXAMPLES: usize = 60;
const MOST_BYTES: usize = 1 << 20;

/// With one space between words, and none at the ends of lines or of the whole.
pub fn tidied(input: &[u8]) -> String {
    let text = String::from_utf8_lossy(input);
    let lines = text
        .trim_end()
        .lines()
        .map(|line| Vec::from_iter(line.split_ascii_whitespace()).join(" ") + "\n");
    lines.collect()
}

/// The description's text, and what a person should check against the statement.
pub fn guess(examples: &[Vec<u8>], boldness: Boldness) -> Result<(String, Vec<Message>), Message> {
    let mut texts =
        Vec::from_iter(examples.iter().map(|it| tidied(it)).filter(|it| !it.is_empty()));
    texts.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    texts.dedup();
    let mut bytes = 0;
    texts.retain(|text| {
        bytes += text.len();
        bytes <= MOST_BYTES
    });
    texts.truncate(MOST_EXAMPLES);
    if texts.is_empty() {
        return Err(message!("nothing-to-guess-from", most = MOST_BYTES));
    }
    let words = |line| Vec::from_iter(str::split_ascii_whitespace(line));
    let examples = Vec::from_iter(texts.iter().map(|text| Vec::from_iter(text.lines().map(words))));
    let accepts_all = |text: &str| {
        super::parser::parse(text).is_ok_and(|spec| {
            texts.iter().all(|it| super::read::read(&spec, it.as_bytes()).is_ok())
        })
    };
    let mut guesses =
        search::layouts(&examples).into_iter().map(|it| writing::write(&it, &examples, boldness));
    guesses.find(|guess| accepts_all(&guess.0)).ok_or_else(|| message!("no-guess"))
}
