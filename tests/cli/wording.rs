//! Finds a message in output by its code, so that a change of words breaks no test.

use std::collections::BTreeSet;

use regex_lite::Regex;
use serde_json::Value;

const CATALOGUE: &str = include_str!("../../src/render/locales/en.ftl");

/// `said!("judged-now", cases = 0)`. An argument is given as it is shown, such as `"8 GiB"`, and
/// one that is left out may be anything.
macro_rules! said {
    ($code:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::wording::Said::new($code, &[$((stringify!($name), &$value)),*])
    };
}

/// Text, numbers and messages, one right after another.
macro_rules! joined {
    ($($piece:expr),+ $(,)?) => { $crate::wording::Said::joined(&[$(&$piece),+]) };
}
pub(crate) use {joined, said};

/// Something to look for in output. A bare code converts to one.
#[derive(Clone, Debug)]
pub struct Said {
    /// The code that a report gives it.
    cause: Option<String>,
    source: String,
}

pub trait Piece {
    /// The regular expression that matches it.
    fn source(&self) -> String;

    fn cause(&self) -> Option<String> {
        None
    }
}

/// Anything within a line.
pub struct Any;
/// The same, as what `Said::captured` gives.
pub struct Captured;

impl Piece for Any {
    fn source(&self) -> String {
        ".*".into()
    }
}

impl Piece for Captured {
    fn source(&self) -> String {
        "(.*)".into()
    }
}

impl Piece for &str {
    fn source(&self) -> String {
        regex_lite::escape(self)
    }
}

impl Piece for u32 {
    fn source(&self) -> String {
        format!(r"\b{self}\b")
    }
}

impl Piece for Said {
    fn source(&self) -> String {
        self.source.clone()
    }

    fn cause(&self) -> Option<String> {
        self.cause.clone()
    }
}

impl From<&str> for Said {
    fn from(code: &str) -> Self {
        Self::new(code, &[])
    }
}

type Arguments<'a> = &'a [(&'a str, &'a dyn Piece)];

impl Said {
    pub fn new(code: &str, arguments: Arguments) -> Self {
        let mut unused = arguments.iter().map(|argument| argument.0).collect();
        let source = translate(entry(code), arguments, &mut unused);
        assert!(unused.is_empty(), "`{code}` does not take {unused:?}");
        let is_blind =
            arguments.is_empty() && !source.replace(r"\s", "").contains(char::is_alphabetic);
        assert!(!is_blind, "`{code}` has no words of its own");
        let fault = arguments.iter().find(|argument| argument.0 == "fault");
        Self { cause: fault.map_or(Some(code.into()), |fault| fault.1.cause()), source }
    }

    pub fn joined(pieces: &[&dyn Piece]) -> Self {
        Self { cause: None, source: pieces.iter().map(|piece| piece.source()).collect() }
    }

    /// This fault, in a file, a case or a program.
    pub fn at(self, place: impl Piece) -> Self {
        said!("at", place = place, fault = self)
    }

    /// Whether it is the whole of `text`.
    pub fn is(&self, text: &str) -> bool {
        Regex::new(&format!("^{}$", self.source)).unwrap().is_match(text)
    }

    #[track_caller]
    pub fn captured(self, text: &str) -> &str {
        assert_says(text, self.clone(), &[]);
        pattern(self).captures(text).unwrap().get(1).unwrap().as_str()
    }
}

/// Words that are not the catalogue's, for a table whose other rows are.
pub fn literal(text: &str) -> Said {
    joined![text]
}

/// What `regen` and `verify` count, like `3 current, 1 stale`.
pub fn fates(counts: &[(u32, &str)]) -> Said {
    tally(counts, |fate| said!("fate", fate = fate))
}

/// What `class` counts, like `3 graded, 1 missing`.
pub fn statuses(counts: &[(u32, &str)]) -> Said {
    tally(counts, |status| said!("status-name", status = status))
}

fn tally(counts: &[(u32, &str)], name: fn(&str) -> Said) -> Said {
    let each = counts.iter().map(|&(count, kind)| joined![count, " ", name(kind)]);
    each.reduce(|all, next| joined![all, ", ", next]).unwrap()
}

fn entry(code: &str) -> &'static str {
    let found = CATALOGUE.split_once(&format!("\n{code} ="));
    let rest = found.unwrap_or_else(|| panic!("no message is `{code}`")).1;
    let mut ends = rest.match_indices('\n').map(|end| end.0);
    rest[..ends.find(|end| !rest[end + 1..].starts_with([' ', '}'])).unwrap()].trim()
}

/// From Fluent to a regular expression.
fn translate(text: &str, arguments: Arguments, unused: &mut BTreeSet<&str>) -> String {
    let words = |text| {
        Regex::new(r"\s+").unwrap().replace_all(&regex_lite::escape(text), r"\s+").into_owned()
    };
    let Some((before, rest)) = text.split_once('{') else { return words(text) };
    let (mut depth, mut is_quoted) = (1, false);
    let closes = |character| {
        match character {
            '"' => is_quoted = !is_quoted,
            '{' if !is_quoted => depth += 1,
            '}' if !is_quoted => depth -= 1,
            _ => {}
        }
        depth == 0
    };
    let (inside, after) = rest.split_once(closes).unwrap();
    words(before)
        + &placeable(inside.trim(), arguments, unused)
        + &translate(after, arguments, unused)
}

fn placeable(inside: &str, arguments: Arguments, unused: &mut BTreeSet<&str>) -> String {
    if inside.starts_with('"') {
        return inside.trim_matches('"').source();
    }
    let Some((_, variable)) = inside.split_once('$') else {
        return translate(entry(inside), arguments, unused);
    };
    let name = variable.split([' ', ')']).next().unwrap();
    unused.remove(name);
    let given = arguments.iter().find(|argument| argument.0 == name).map(|given| given.1.source());
    let Some((_, variants)) = variable.split_once("->") else {
        return given.unwrap_or(Any.source());
    };
    // A name picks its variant. Which form goes with a number is a matter of wording.
    let variants = variants.lines().filter_map(|line| line.split_once('[')?.1.split_once(']'));
    let is_named = variants.clone().any(|(key, _)| given.as_deref() == Some(key));
    let picked = variants.filter(|(key, _)| match &given {
        Some(given) if is_named => key == given,
        Some(_) => ["one", "other"].contains(key),
        None => true,
    });
    let picked = Vec::from_iter(picked.map(|it| translate(it.1.trim(), arguments, unused)));
    assert!(!picked.is_empty(), "${name} is never {given:?}");
    format!("(?:{})", picked.join("|"))
}

/// Matches the message's words, with anything in the place of each argument that is not given.
pub fn pattern(said: impl Into<Said>) -> Regex {
    Regex::new(&said.into().source).unwrap()
}

/// `text` has the message, and all of `parts`, which are its arguments.
#[track_caller]
pub fn assert_says(text: impl ToString, said: impl Into<Said>, parts: &[&str]) {
    let (text, pattern) = (text.to_string(), pattern(said));
    assert!(pattern.is_match(&text), "no /{pattern}/ in:\n{text}");
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in:\n{text}"));
}

/// A result or a case of the JSON report has this `code` and `message`.
#[track_caller]
pub fn assert_message(result: &Value, said: impl Into<Said>) {
    assert_coded(result, "code", "message", said.into());
}

/// A result or a case of the JSON report has this `hint_code` and `hint`.
#[track_caller]
pub fn assert_hint(result: &Value, said: impl Into<Said>) {
    assert_coded(result, "hint_code", "hint", said.into());
}

#[track_caller]
fn assert_coded(result: &Value, code: &str, words: &str, said: Said) {
    assert_eq!(result[code], *said.cause.as_ref().expect("a message"), "{result:#}");
    assert_says(result[words].as_str().unwrap(), said, &[]);
}

#[test]
fn a_pattern_holds_the_arguments_that_are_given() {
    let judged = pattern(said!("judged-now", cases = 0));
    assert!(!judged.is_match("0"));
    assert_ne!(judged.as_str(), pattern("judged-now").as_str());
    assert!(said!("text", text = 0).is("0") && !pattern(said!("text", text = 0)).is_match("10"));
    assert_ne!(fates(&[(1, "stale")]).source, fates(&[(1, "current")]).source);
    assert!(std::panic::catch_unwind(|| said!("judged-now", case = 0)).is_err());
    assert!(std::panic::catch_unwind(|| said!("fate", fate = "stail")).is_err());
    assert!(std::panic::catch_unwind(|| pattern("at")).is_err());
}
