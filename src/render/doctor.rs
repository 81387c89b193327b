//! What `doctor` found.

use std::fmt::Write;

use super::paint::{BAD, BOLD, DIM, GOOD, pad, paint};
use super::words;
use crate::engine::Language;
use crate::engine::doctor::Health;
use crate::model::{Message, Record, visible};
use crate::system::process::{Sandbox, remedy, what_is_open};
use crate::system::{folders, names};

pub fn sandboxes(levels: &[(Sandbox, Option<Message>)]) -> String {
    let in_force = levels.iter().find(|(_, fault)| fault.is_none()).map(|(level, _)| *level);
    let mut text = format!("{}\n", paint(BOLD, say!("heading-sandbox")));
    for (level, fault) in levels {
        let (mark, state) = match (*level, fault, in_force == Some(*level)) {
            (_, Some(fault), _) => (
                paint(BAD, '✗'),
                format!("{}\n      {}", words::line(fault), words::line(&remedy(*level))),
            ),
            (Sandbox::None, _, false) => continue,
            (Sandbox::None, _, true) => (paint(BAD, '!'), words::line(&what_is_open())),
            (_, _, true) => (paint(GOOD, '✓'), say!("in-force")),
            (_, _, false) => (paint(GOOD, '✓'), say!("available")),
        };
        let _ = writeln!(text, "  {mark} {} {state}", pad(level.name(), 12));
    }
    text
}

pub fn health(health: &Health) -> String {
    let mut text = format!("\n{}\n", paint(BOLD, say!("heading-languages")));
    text.extend(health.languages.iter().map(|(language, record)| language_line(language, record)));
    let cache = message!(
        "cache-in-use",
        path = names::readable(&health.cache),
        used = health.cache_size,
        limit = health.cache_limit
    );
    let _ =
        writeln!(text, "\n{}\n  {}", paint(BOLD, say!("heading-own-files")), words::line(&cache));
    if let Some(path) = folders::languages_file() {
        let absent = (!path.exists()).then(|| message!("none-yet"));
        let _ = writeln!(
            text,
            "  {}",
            say!("languages-file", absent, path = visible(names::readable(&path)))
        );
    }
    text
}

fn language_line(language: &Language, record: &Option<Record>) -> String {
    let (mark, state) = match record.as_ref().map(|record| (&record.build, record.deciding_case()))
    {
        None if language.is_installed() => (paint(GOOD, '✓'), say!("installed-untried")),
        None => {
            let advice = language.install.iter().map(|command| message!("install-with", command));
            let state = advice.fold(message!("not-installed"), |fault, advice| {
                message!("advised", fault, advice)
            });
            (paint(DIM, '-'), words::line(&state))
        }
        Some((build, None)) => (paint(GOOD, '✓'), build.toolchain.clone()),
        Some((build, Some(case))) => {
            let output = build.output.lines().take(5).map(|line| format!("\n      {line}"));
            (paint(BAD, '✗'), words::line_or_blank(&case.message) + &output.collect::<String>())
        }
    };
    let extension = language.extensions.first().map(|extension| format!(".{}", visible(extension)));
    let extension = pad(&paint(DIM, extension.unwrap_or_default()), 6);
    format!("  {mark} {} {extension} {state}\n", pad(&visible(&language.id), 12))
}
