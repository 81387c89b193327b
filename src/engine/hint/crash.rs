//! Hints for a run that crashed or ran out of memory.

use super::compiling::python_2;
use super::place::places_named;
use crate::model::{LastWords, Message, Outcome, Source, line_like, visible};

/// `stderr` has the user's own file names.
pub fn for_crash(
    outcome: &Outcome,
    stderr: &str,
    sources: &[Source],
    words: &LastWords,
) -> Option<Message> {
    if outcome.stack > outcome.memory / 2 {
        return Some(message!("memory-was-stack", hint = overflow()));
    }
    if outcome.stop.is_some() {
        return None;
    }
    let old = python_2(stderr, sources).filter(|_| stderr.contains("NameError"));
    old.or_else(|| exception(stderr, sources, words)).or_else(|| environment(stderr))
}

/// What was raised or found, and at which line.
pub fn exception(stderr: &str, sources: &[Source], words: &LastWords) -> Option<Message> {
    let (what, trace, innermost_last) = python(stderr).or_else(|| others(stderr, words))?;
    let mut places = places_named(trace, sources).into_iter();
    let place = if innermost_last { places.next_back() } else { places.next() };
    let advice = if what.starts_with("RecursionError") {
        Some(message!("recursion-limit"))
    } else if line_like(&words.stack_overflow, what).is_some() {
        Some(overflow())
    } else if what.contains("ModuleNotFoundError") || what.contains("Cannot find module") {
        Some(message!("module-missing"))
    } else {
        None
    };
    let what = visible(what.trim().chars().take(160).collect::<String>());
    let what = message!("exception", what);
    let advised = advice.map(|fault| message!("exception-explained", what, fault));
    match place {
        Some(place) => Some(advised.unwrap_or(what).at(place.describe())),
        None => advised,
    }
}

/// What was raised, the trace that goes with it, and whether its innermost frame comes last.
type Raised<'a> = (&'a str, &'a str, bool);

fn python(stderr: &str) -> Option<Raised<'_>> {
    let trace = &stderr[stderr.rfind("\n  File \"")?..];
    let what = trace.lines().skip(1).find(|line| !line.starts_with(' '))?;
    Some((what, stderr, true))
}

fn others<'a>(stderr: &'a str, words: &LastWords) -> Option<Raised<'a>> {
    let mut offset = 0;
    stderr.split_inclusive('\n').find_map(|line| {
        let trace = &stderr[offset..];
        offset += line.len();
        let after = |mark: &str| line.split_once(mark).map(|(_, rest)| rest);
        let next_line = || stderr[offset..].lines().next();
        let javascript = line.split_once(':').is_some_and(|(name, _)| {
            name.split(' ').next().is_some_and(|name| name.ends_with("Error"))
                && stderr[offset..].contains("    at ")
        });
        let what = if line.starts_with("Exception in thread") {
            after("\" ")
        } else if line.contains("ERROR: AddressSanitizer: ") {
            after("AddressSanitizer: ").and_then(|rest| rest.split(" on ").next())
        } else if let Some(thrown) =
            after("throwing an instance of ").or_else(|| after("uncaught exception of type "))
        {
            Some(thrown.trim().trim_matches('\''))
        } else if line.contains(" panicked at ") {
            next_line()
        } else if line.starts_with("panic: ")
            || line.starts_with("fatal error: ")
            || line_like(&words.stack_overflow, line).is_some()
            || javascript
        {
            Some(line)
        } else if let Some(line) = line_like(&words.crash, line) {
            if line.ends_with(':') { next_line() } else { Some(line) }
        } else {
            after(": runtime error: ").or_else(|| line.find("Assertion ").map(|at| &line[at..]))
        };
        Some((what?, trace, false))
    })
}

fn environment(stderr: &str) -> Option<Message> {
    stderr.contains("error while loading shared libraries").then(|| message!("shared-library"))
}

fn overflow() -> Message {
    message!("stack-overflow")
}
