//! `--events`: each event as one line of JSON.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::json_text::escape_terminal_controls;
use super::words;
use crate::model::{Error, Event, Message, reason, visible_lines};
use crate::system::files::atomic;
use crate::system::{names, os};

pub const FORMAT: u32 = 1;

/// A message or a hint becomes its words, with its code beside them.
pub fn line(event: &Event) -> Vec<u8> {
    let Ok(Value::Object(mut fields)) = serde_json::to_value(event) else { return Vec::new() };
    for (name, code) in [("message", "code"), ("hint", "hint_code"), ("doubt", "doubt_code")] {
        if let Some(message) = fields.get(name).map(|value| Message::deserialize(value).ok()) {
            fields.insert(code.into(), message.as_ref().map(Message::cause).into());
            fields.insert(name.into(), message.map(|it| visible_lines(words::english(&it))).into());
        }
    }
    // The kind comes first, for whoever reads the stream by eye.
    let kind = fields.remove("event").unwrap_or_default();
    let rest = Value::Object(fields).to_string();
    escape_terminal_controls(format!("{{\"event\":{kind},{}\n", &rest[1..]).into_bytes())
}

/// An earlier stream is written over, and so is an empty file that was plainly made to take one.
/// Any other may be a case's answer.
pub fn create(path: &Path) -> Result<File, Error> {
    const START: &[u8] = b"{\"event\":\"started\"";
    let (shown, is_stream) = (names::readable(path), os::is_device(path));
    if path.is_file() && !is_stream {
        let mut start = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(START.len() as u64).read_to_end(&mut start));
        let is_meant = ["", "json", "jsonl", "ndjson"].contains(&&*names::extension(path))
            || atomic::folder_of(path) == std::env::temp_dir();
        if read.is_err() || !START.starts_with(&start) || start.is_empty() && !is_meant {
            return Err(message!("events-would-overwrite", path = shown).into());
        }
    }
    let file =
        File::options().write(true).create(true).append(is_stream).truncate(!is_stream).open(path);
    file.map_err(|error| {
        message!("events-unwritable", path = shown, reason = reason(&error)).into()
    })
}
