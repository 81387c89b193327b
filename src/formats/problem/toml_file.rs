//! Reads a TOML file that a person wrote, and words its faults for that person.

use std::path::Path;

use serde::de::DeserializeOwned;

use super::Error;
use crate::model::text::nearest;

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
            format!("{}{}\n    {shown}", error.message().trim_end(), syntax_advice(source))
        });
        Error { path: path.to_owned(), line, fault }
    })
}

/// Rewords serde's "unknown field `a`, expected one of `b`, `c`".
fn unknown_key(message: &str, homes: &[(&str, &str)]) -> Option<String> {
    let (key, known) = message.strip_prefix("unknown field `")?.rsplit_once("`, expected")?;
    let known: Vec<_> = known.split('`').skip(1).step_by(2).collect();
    let near = nearest(key, known.iter().copied().chain(homes.iter().map(|home| home.0)))?;
    let home = homes.iter().find(|home| home.0 == near && !known.contains(&near));
    Some(match home {
        Some((_, home)) if near == key => format!("the key `{key}` belongs {home}"),
        Some((_, home)) => format!("unknown key `{key}`; did you mean `{near}`, {home}?"),
        None => format!(
            "unknown key `{key}`; did you mean `{near}`? The keys here are {}",
            known.join(", ")
        ),
    })
}

fn syntax_advice(line: &str) -> &'static str {
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    if line.contains(['“', '”', '‘', '’']) {
        "; use straight quotes (\") in place of curly ones"
    } else if line.contains(['\u{A0}', '\u{3000}']) {
        "; use ordinary spaces"
    } else if value.starts_with(['"', '[']) && value.contains('\\') {
        "; write paths with / in place of \\"
    } else if value.starts_with(|c: char| c.is_ascii_digit())
        && value.ends_with(char::is_alphabetic)
    {
        "; a number with a unit goes in quotes"
    } else {
        ""
    }
}
