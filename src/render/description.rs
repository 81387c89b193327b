//! A guessed description, and what `validate` found.

use super::paint::{BAD, GOOD, paint};
use super::{Verbosity, View, words};
use crate::model::description::Description;
use crate::model::{Message, visible};

/// As a file that can be saved and corrected.
pub fn with_doubts(guess: &Description) -> String {
    let doubts = [say!("guess-heading")].into_iter().chain(words::lines(&guess.doubts));
    let lines = doubts.flat_map(|doubt| {
        Vec::from_iter(textwrap::wrap(&doubt, 96).iter().map(|line| format!("# {line}\n")))
    });
    lines.chain(guess.text.lines().map(|line| visible(line) + "\n")).collect()
}

pub fn validation(results: &[(String, Result<(), Message>)], view: View) -> String {
    let line = |(name, result): &(String, Result<(), Message>)| match result {
        Ok(()) if view.verbosity == Verbosity::Quiet => String::new(),
        Ok(()) => format!("{} {}\n", paint(GOOD, '✓'), visible(name)),
        Err(fault) => format!("{} {}: {}\n", paint(BAD, '✗'), visible(name), words::line(fault)),
    };
    results.iter().map(line).collect()
}
