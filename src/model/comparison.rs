use std::fmt;
use std::str::FromStr;

/// How an output is compared with the answer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub mode: Mode,
    /// A number passes within this, absolutely or relatively.
    pub tolerance: Option<f64>,
}

/// Which differences in whitespace are forgiven.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
}

impl Comparison {
    pub const EXACT: Self = Self { mode: Mode::Exact, tolerance: None };
}

impl Mode {
    pub const ALL: [Self; 4] = [Self::Lines, Self::Tokens, Self::Exact, Self::Boj];

    pub fn name(self) -> &'static str {
        match self {
            Self::Lines => "lines",
            Self::Tokens => "tokens",
            Self::Exact => "exact",
            Self::Boj => "boj",
        }
    }
}

impl FromStr for Mode {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mode = Self::ALL.into_iter().find(|mode| mode.name() == text);
        mode.ok_or_else(|| format!("`{text}` is not a comparison; use lines, tokens, exact or boj"))
    }
}

pub fn parse_tolerance(text: &str) -> Result<f64, String> {
    let tolerance = text.trim().parse().ok().filter(|t: &f64| t.is_finite() && *t >= 0.0);
    tolerance.ok_or_else(|| format!("`{text}` is not a tolerance; write it like 1e-6 or 0.01"))
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.mode.name())?;
        self.tolerance.map_or(Ok(()), |tolerance| write!(f, " ±{tolerance:e}"))
    }
}
