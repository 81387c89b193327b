//! A line of a submission, as a tool's message names it.

use crate::model::{Source, visible};

/// A line of one of the submission's files.
pub struct Place<'a> {
    pub source: &'a Source,
    /// Counted from 1.
    pub line: usize,
}

impl Place<'_> {
    /// Like ``a.py:3 `x = y[9]` ``.
    pub fn describe(&self) -> String {
        let code =
            self.source.text.lines().nth(self.line.wrapping_sub(1)).unwrap_or_default().trim();
        let start: String = code.chars().take(60).collect();
        let dots = if start.len() < code.len() { "…" } else { "" };
        visible(format!("{}:{} `{}{dots}`", self.source.shown, self.line, start.replace('\t', " ")))
    }
}

/// Each place in `sources` that a tool's `text` names, in order: `a.c:3`, `a.c(3)` or `"a.py", line 3`.
pub fn places_named<'a>(text: &str, sources: &'a [Source]) -> Vec<Place<'a>> {
    let mut places = Vec::new();
    for source in sources {
        for (at, name) in text.match_indices(&source.shown) {
            let rest = &text[at + name.len()..];
            let rest = ["(", ":", "\", line ", ": line "]
                .iter()
                .rev()
                .find_map(|mark| rest.strip_prefix(mark));
            let digits = rest.and_then(|rest| rest.split(|c: char| !c.is_ascii_digit()).next());
            let whole_name = !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
            let line = digits.and_then(|digits| digits.parse().ok()).filter(|_| whole_name);
            places.extend(line.map(|line| (at, Place { source, line })));
        }
    }
    places.sort_by_key(|place| place.0);
    places.into_iter().map(|place| place.1).collect()
}
