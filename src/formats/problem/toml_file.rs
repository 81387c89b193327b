//! Reads a TOML file that a person wrote, and words its faults for that person.

use std::path::Path;

use serde::de::DeserializeOwned;

use super::Error;
use crate::model::text::nearest;
use crate::model::{Message, Packed};

/// `homes` pairs keys with the table that each belongs under, for keys found in the wrong one.
pub fn parse<T: DeserializeOwned>(
    path: &Path,
    text: &str,
    homes: &[(&str, &str)],
) -> Result<T, Error> {
    toml::from_str(text).map_err(|error| {
        let line = error.span().map(|span| text[..span.start].matches('\n').count() + 1);
        let source = line.and_then(|line| text.lines().nth(line - 1)).unwrap_or_default();
        let fault = unknown_key(error.message(), homes).unwrap_or_else(|| {
            let shown: String = source.trim().chars().take(100).collect();
            let mut fault = Packed::unpack(error.message().trim_end());
            if fault.code == "text" {
                fault = message!("bad-toml", error = fault);
            }
            if let Some(advice) = syntax_advice(source) {
                fault = message!("advised", fault, advice);
            }
            message!("with-line", fault, shown)
        });
        Error { path: path.to_owned(), line, fault }
    })
}

/// Rewords serde's "unknown field `a`, expected one of `b`, `c`".
fn unknown_key(message: &str, homes: &[(&str, &str)]) -> Option<Message> {
    let (key, known) = message.strip_prefix("unknown field `")?.rsplit_once("`, expected")?;
    let known: Vec<_> = known.split('`').skip(1).step_by(2).collect();
    let near = nearest(key, known.iter().copied().chain(homes.iter().map(|home| home.0)))?;
    let home = homes.iter().find(|home| home.0 == near && !known.contains(&near));
    let home = home.map(|home| match home.1 {
        "" => message!("above-the-tables"),
        table => message!("under-table", table),
    });
    let is_per_table =
        known.contains(&"name") && (known.contains(&"points") || known.contains(&"run"));
    Some(match home {
        Some(home) if near == key && is_per_table => message!("key-for-whole-problem", key, home),
        Some(home) if near == key => message!("key-misplaced", key, home),
        Some(home) => message!("unknown-key-elsewhere", key, near, home),
        None => message!("unknown-key", key, near, known),
    })
}

fn syntax_advice(line: &str) -> Option<Message> {
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    Some(if line.contains(['“', '”', '‘', '’']) {
        message!("use-straight-quotes")
    } else if line.contains(['\u{A0}', '\u{3000}']) {
        message!("use-ordinary-spaces")
    } else if value.starts_with(['"', '[']) && value.contains('\\') {
        message!("use-slashes")
    } else if value.starts_with(|c: char| c.is_ascii_digit())
        && value.ends_with(char::is_alphabetic)
    {
        message!("quote-units")
    } else {
        return None;
    })
}
