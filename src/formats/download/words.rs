//! Finds known things in a file's name.

use std::ops::Range;

/// Only so many words of a name are looked at.
const MOST: usize = 24;

/// The runs of words in `text` that `find` knows, but for those that lie inside a longer one.
/// `find` is also told whether the run is of whole words: `hw20` has the parts `hw` and `20`.
pub fn longest_runs<T>(
    text: &str,
    find: impl Fn(&str, bool) -> Option<T>,
) -> Vec<(Range<usize>, T)> {
    let mut words: Vec<Range<usize>> = Vec::new();
    let mut previous = None;
    for (at, c) in text.char_indices() {
        let kind = c.is_alphanumeric().then_some(c.is_numeric());
        match words.last_mut() {
            _ if kind.is_none() => {}
            Some(word) if kind == previous => word.end = at + c.len_utf8(),
            _ => words.push(at..at + c.len_utf8()),
        }
        previous = kind;
    }
    words.truncate(MOST);
    let mut found: Vec<(Range<usize>, T)> = Vec::new();
    for (first, Range { start, .. }) in words.iter().cloned().enumerate() {
        let reached = found.last().map_or(0, |last| last.0.end);
        let mut ends =
            words[first..].iter().rev().map(|word| word.end).filter(|&end| end > reached);
        found.extend(ends.find_map(|end| {
            let is_glued = text[..start].ends_with(char::is_alphanumeric)
                || text[end..].starts_with(char::is_alphanumeric);
            Some((start..end, find(&text[start..end], !is_glued)?))
        }));
    }
    found
}
