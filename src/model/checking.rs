//! A problem's own checker and interactor, and the scores that they may give.

use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Invocation;
use super::message::Message;
use super::setting::Setting;
use super::units::GIB;

/// The programs that rule on a run. With none, the problem's comparison does.
#[derive(Clone, Debug)]
pub struct Checking {
    /// All must accept.
    pub checkers: Vec<Invocation>,
    pub interactor: Option<Invocation>,
    pub protocol: Protocol,
    /// How many times a Kattis program may have the submission run on one case.
    pub passes: u32,
    pub time: Duration,
    pub memory: u64,
    /// The score that stands for a whole case, under [`Scores::Shares`].
    pub out_of: f64,
    /// The checkers get the output and the answer without the blanks that end a line or the text.
    pub trims: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
    Cms,
}

/// What a score from a checker means on a case.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Scores {
    /// A part of the case. Less than the whole is a `WA`.
    #[default]
    Shares,
    /// A fault of the checker.
    Refused,
    Ignored,
    /// Points for an accepted case. `most` is `None` where there is no bound.
    Kattis {
        most: Option<f64>,
        needed: bool,
    },
    /// Points. Fewer than `worth` are a `WA`.
    Polygon {
        worth: f64,
    },
}

/// What a checker gave a case, where that is not simply all or nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Credit {
    /// From 0 to 1.
    Share(f64),
    Points(f64),
}

impl Default for Checking {
    fn default() -> Self {
        Self {
            checkers: Vec::new(),
            interactor: None,
            protocol: Protocol::default(),
            passes: 1,
            time: Duration::from_secs(10),
            memory: 2 * GIB,
            out_of: 1.0,
            trims: false,
        }
    }
}

impl Checking {
    /// The interactor comes first.
    pub fn programs(&self) -> impl Iterator<Item = &Invocation> {
        self.interactor.iter().chain(&self.checkers)
    }

    pub fn is_custom(&self) -> bool {
        self.programs().next().is_some()
    }

    /// Whether a right solution's output can serve as a case's answer.
    pub fn has_outputs(&self) -> bool {
        self.passes == 1 && (self.interactor.is_none() || !self.checkers.is_empty())
    }

    /// Like `checker check.cpp`.
    pub fn describe(&self) -> Option<Message> {
        let kind = message!("checking-program", is_interactor = self.interactor.is_some());
        self.programs()
            .next()
            .map(|first| message!("method-program", kind, name = first.program.name))
    }

    pub fn fault(&self) -> Option<Message> {
        let both = self.interactor.is_some() && !self.checkers.is_empty();
        if both && self.protocol != Protocol::Testlib {
            return Some(message!("checker-after-interactor"));
        }
        (self.passes > 1 && (self.protocol != Protocol::Kattis || !self.is_custom()))
            .then_some(message!("passes-need-kattis"))
    }
}

impl Protocol {
    pub const ALL: [Self; 3] = [Self::Testlib, Self::Kattis, Self::Cms];

    pub fn name(self) -> &'static str {
        match self {
            Self::Testlib => "testlib",
            Self::Kattis => "kattis",
            Self::Cms => "cms",
        }
    }
}

impl FromStr for Protocol {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let known = Self::ALL.into_iter().find(|protocol| protocol.name() == text);
        known.ok_or_else(|| message!("bad-protocol", text))
    }
}

impl std::fmt::Display for Scores {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Shares => f.write_str("shares"),
            Self::Refused => f.write_str("refused"),
            Self::Ignored => f.write_str("ignored"),
            Self::Kattis { most, needed } => {
                write!(f, "kattis {} {needed}", most.unwrap_or(f64::INFINITY))
            }
            Self::Polygon { worth } => write!(f, "polygon {worth}"),
        }
    }
}

impl Setting for Protocol {
    fn parse(text: &str) -> Result<Self, Message> {
        text.parse()
    }
}
