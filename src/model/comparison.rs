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
    pub ignore: Ignored,
    /// The share of a case for an output that is right only when forgiven.
    pub format_credit: Option<f64>,
    /// Prompts are ignored because of the profile, so `format_credit` does not charge for them.
    pub are_prompts_free: bool,
    /// Both texts are a function's result.
    pub is_json: bool,
}

/// A kind of difference that a problem may forgive.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ignore {
    Case,
    Spaces,
    Punctuation,
    Prompts,
}

/// A set of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ignored(u8);

/// What of the output counts. The first six differ in which whitespace they forgive.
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
    /// Only the numbers, in their order.
    Numbers,
    /// The lines, in any order.
    Unordered,
    /// The answer is a pattern.
    Regex,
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
    pub const EXACT: Self = Self::of(Mode::Exact, None);

    pub const fn of(mode: Mode, tolerance: Option<f64>) -> Self {
        Self {
            mode,
            tolerance,
            ignore: Ignored::NONE,
            are_prompts_free: false,
            format_credit: None,
            is_json: false,
        }
    }

    /// The same, but forgiving nothing that `format_credit` charges for.
    pub fn for_full_marks(self) -> Self {
        Self {
            ignore: Ignored::NONE.with(self.are_prompts_free.then_some(Ignore::Prompts)),
            ..self.strict()
        }
    }

    /// The same, but forgiving only whitespace.
    pub fn strict(self) -> Self {
        let is_forgiving = matches!(self.mode, Mode::Numbers | Mode::Unordered);
        let mode = if is_forgiving { Mode::Lines } else { self.mode };
        Self { mode, ignore: Ignored::NONE, ..self }
    }

    /// For a file that a program writes, which has no prompts and is no pattern.
    pub fn for_files(self) -> Self {
        let mode = if self.mode == Mode::Regex { Mode::Lines } else { self.mode };
        Self {
            mode,
            ignore: self.ignore.without(Ignore::Prompts),
            is_json: false,
            are_prompts_free: false,
            ..self
        }
    }

    /// Why its settings do not go together.
    pub fn fault(self) -> Option<Message> {
        let is_respaced = self.ignore.has(Ignore::Spaces) || self.ignore.has(Ignore::Punctuation);
        if self.mode == Mode::Regex && (is_respaced || self.tolerance.is_some()) {
            return Some(message!("regex-forgives-itself"));
        }
        (self.format_credit.is_some() && self == self.for_full_marks())
            .then(|| message!("format-credit-alone"))
    }
}

impl Ignore {
    pub const ALL: [Self; 4] = [Self::Case, Self::Spaces, Self::Punctuation, Self::Prompts];

    pub fn name(self) -> &'static str {
        match self {
            Self::Case => "case",
            Self::Spaces => "spaces",
            Self::Punctuation => "punctuation",
            Self::Prompts => "prompts",
        }
    }
}

impl FromStr for Ignore {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let known = Self::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(text.trim()));
        known.ok_or_else(|| message!("bad-ignore", text))
    }
}

impl Ignored {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0b1111);

    pub fn has(self, kind: Ignore) -> bool {
        self.0 & 1 << kind as u8 != 0
    }

    pub fn with(self, kinds: impl IntoIterator<Item = Ignore>) -> Self {
        Self(kinds.into_iter().fold(self.0, |bits, kind| bits | 1 << kind as u8))
    }

    pub fn without(self, kind: Ignore) -> Self {
        Self(self.0 & !(1 << kind as u8))
    }

    pub fn names(self) -> Vec<&'static str> {
        Ignore::ALL.into_iter().filter(|&kind| self.has(kind)).map(Ignore::name).collect()
    }
}

impl Mode {
    pub const ALL: [Self; 9] = [
        Self::Lines,
        Self::Tokens,
        Self::Exact,
        Self::Boj,
        Self::Kattis(KattisFlags::NONE),
        Self::Cms,
        Self::Numbers,
        Self::Unordered,
        Self::Regex,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Lines => "lines",
            Self::Tokens => "tokens",
            Self::Exact => "exact",
            Self::Boj => "boj",
            Self::Kattis(_) => "kattis",
            Self::Cms => "cms",
            Self::Numbers => "numbers",
            Self::Unordered => "unordered",
            Self::Regex => "regex",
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
        match (self.is_json, self.mode) {
            (true, Mode::Lines) => f.write_str("json")?,
            (true, mode) => write!(f, "json, {}", mode.name())?,
            (false, mode) => f.write_str(mode.name())?,
        }
        if let Mode::Kattis(flags) = self.mode {
            f.write_str(if flags.case_sensitive { ", case-sensitive" } else { "" })?;
            f.write_str(if flags.space_sensitive { ", space-sensitive" } else { "" })?;
            for (kind, tolerance) in [("absolute", flags.absolute), ("relative", flags.relative)] {
                tolerance
                    .filter(|_| self.tolerance.is_none())
                    .map_or(Ok(()), |tolerance| write!(f, ", {kind} ±{tolerance:e}"))?;
            }
        }
        self.tolerance.map_or(Ok(()), |tolerance| write!(f, " ±{tolerance:e}"))?;
        if self.ignore != Ignored::NONE {
            write!(f, ", ignore {}", self.ignore.names().join("+"))?;
        }
        let except = if self.are_prompts_free { " except for prompts" } else { "" };
        self.format_credit.map_or(Ok(()), |share| write!(f, ", format_credit {share}{except}"))
    }
}
