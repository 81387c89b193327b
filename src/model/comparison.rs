use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::message::Message;

/// How an output is compared with the answer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub mode: Mode,
    /// A number passes within this, absolutely or relatively.
    pub tolerance: Option<f64>,
}

/// Which differences in whitespace are forgiven.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Mode {
    /// CRLF, blanks at line ends and blank lines at the end.
    #[default]
    Lines,
    /// Any.
    Tokens,
    /// None.
    Exact,
    /// Those that Baekjoon Online Judge forgives.
    Boj,
    /// Any, and letter case too, as the flags of Kattis's default validator say.
    Kattis(KattisFlags),
    /// Any within a line, and blank lines at the end.
    Cms,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct KattisFlags {
    pub case_sensitive: bool,
    pub space_sensitive: bool,
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
}

impl KattisFlags {
    pub const NONE: Self =
        Self { case_sensitive: false, space_sensitive: false, absolute: None, relative: None };

    /// Of two tolerances of a kind, the last counts.
    pub fn parse(words: &[String]) -> Result<Self, Message> {
        let (mut flags, mut words) = (Self::NONE, words.iter());
        while let Some(word) = words.next() {
            let mut tolerance =
                || parse_tolerance(words.next().map_or("", String::as_str)).map(Some);
            match word.as_str() {
                "case_sensitive" => flags.case_sensitive = true,
                "space_change_sensitive" => flags.space_sensitive = true,
                "float_absolute_tolerance" => flags.absolute = tolerance()?,
                "float_relative_tolerance" => flags.relative = tolerance()?,
                "float_tolerance" => [flags.absolute, flags.relative] = [tolerance()?; 2],
                _ => return Err(message!("bad-validator-flag", word)),
            }
        }
        Ok(flags)
    }
}

impl Comparison {
    pub const EXACT: Self = Self { mode: Mode::Exact, tolerance: None };
}

impl Mode {
    pub const ALL: [Self; 6] = [
        Self::Lines,
        Self::Tokens,
        Self::Exact,
        Self::Boj,
        Self::Kattis(KattisFlags::NONE),
        Self::Cms,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Lines => "lines",
            Self::Tokens => "tokens",
            Self::Exact => "exact",
            Self::Boj => "boj",
            Self::Kattis(_) => "kattis",
            Self::Cms => "cms",
        }
    }
}

impl FromStr for Mode {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let mode = Self::ALL.into_iter().find(|mode| mode.name() == text);
        mode.ok_or_else(|| message!("bad-comparison", text))
    }
}

pub fn parse_tolerance(text: &str) -> Result<f64, Message> {
    let tolerance = text.trim().parse().ok().filter(|t: &f64| t.is_finite() && *t >= 0.0);
    tolerance.ok_or_else(|| message!("bad-tolerance", text))
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.mode.name())?;
        if let Mode::Kattis(flags) = self.mode {
            f.write_str(if flags.case_sensitive { ", case-sensitive" } else { "" })?;
            f.write_str(if flags.space_sensitive { ", space-sensitive" } else { "" })?;
            for (kind, tolerance) in [("absolute", flags.absolute), ("relative", flags.relative)] {
                tolerance
                    .filter(|_| self.tolerance.is_none())
                    .map_or(Ok(()), |tolerance| write!(f, ", {kind} ±{tolerance:e}"))?;
            }
        }
        self.tolerance.map_or(Ok(()), |tolerance| write!(f, " ±{tolerance:e}"))
    }
}
