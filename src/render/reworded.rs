//! The result log keeps diffs, inputs and drawings as laid-out text, with English headings. This
//! puts those headings into the reader's language, and leaves what a program wrote as it is.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use serde_json::Value;

use super::locale::Locale;
use super::words;
use crate::model::Message;

/// What such a text can say. None has more than one argument.
const PHRASES: &[fn(&Value) -> Message] = &[
    |_| message!("heading-output"),
    |_| message!("heading-result"),
    |_| message!("heading-answer"),
    |_| message!("heading-arguments"),
    |_| message!("heading-checker-said"),
    |_| message!("heading-debug-output"),
    |_| message!("heading-dialogue"),
    |_| message!("heading-dialogue-end"),
    |_| message!("heading-pass-input"),
    |_| message!("expected"),
    |_| message!("actual"),
    |_| message!("empty"),
    |_| message!("nothing-printed"),
    |_| message!("as-given"),
    |_| message!("with-new-rungs"),
    |_| message!("add-no-rungs"),
    |_| message!("keep-no-rungs"),
    |_| message!("no-rungs-fit"),
    |rungs| message!("add-rungs", rungs),
    |rungs| message!("keep-rungs", rungs),
    |bound| message!("needs-too-many-rungs", bound),
    |more_lines| message!("count-more-lines", more_lines),
    |total| message!("stderr-part", total),
    |total| message!("stderr-ending", total),
    |name| message!("heading-given-file", name),
    |name| message!("heading-written-file", name),
];

/// Each phrase in English, before and after its argument.
static FRAMES: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let frame = |text: String| {
        let (start, end) = text.split_once('\0').unwrap_or((&text, ""));
        (start.to_owned(), end.to_owned())
    };
    PHRASES.iter().map(|phrase| frame(words::english(&phrase(&"\0".into())))).collect()
});
static GAP: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\s\s+|\n|[;:…] |- | \+ |$").expect("a pattern"));
static LABEL: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(">([^<>]+)</text>").expect("a pattern"));

pub fn text(stored: &str) -> String {
    if Locale::current().is_english() {
        return stored.to_owned();
    }
    let notes = [message!("empty-line"), message!("line-feed-missing")]
        .map(|it| (words::english(&it) + "\n", it));
    let mut text = String::new();
    for line in stored.split_inclusive('\n') {
        if line.contains('│') {
            let noted =
                notes.iter().find_map(|(english, note)| Some((line.strip_suffix(english)?, note)));
            text += &noted.map_or(line.to_owned(), |(quoted, note)| {
                format!("{quoted}{}\n", words::raw(note))
            });
            continue;
        }
        let mut at = 0;
        for gap in GAP.find_iter(line) {
            text += &(phrase(&line[at..gap.start()]) + gap.as_str());
            at = gap.end();
        }
    }
    text
}

pub fn svg(stored: &str) -> String {
    if Locale::current().is_english() {
        return stored.to_owned();
    }
    LABEL
        .replace_all(stored, |label: &Captures| format!(">{}</text>", phrase(&label[1])))
        .into_owned()
}

fn phrase(english: &str) -> String {
    let said = PHRASES.iter().zip(&*FRAMES).find_map(|(phrase, (start, end))| {
        let rest = english.strip_prefix(start).filter(|_| !english.is_empty())?;
        // The words around a number may change with it.
        let number = rest.split([' ', ':']).next().and_then(|it| it.parse::<u64>().ok());
        let mut arguments =
            number.map(Value::from).into_iter().chain(rest.strip_suffix(end).map(Value::from));
        arguments
            .find_map(|it| Some(phrase(&it)).filter(|message| words::english(message) == english))
    });
    said.map_or(english.to_owned(), |message| words::raw(&message))
}
