//! A stable share of a class.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::model::Message;
use crate::system::Digest;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Shard {
    /// Counted from 1.
    pub index: u32,
    pub count: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };
    pub const MOST: u32 = 10_000;

    pub fn parse(text: &str) -> Result<Self, Message> {
        let numbers = text.split_once('/').and_then(|(index, count)| {
            Some(Self { index: index.parse().ok()?, count: count.parse().ok()? })
        });
        numbers
            .filter(|shard| shard.is_valid())
            .ok_or_else(|| message!("bad-shard", most = Self::MOST))
    }

    pub fn is_valid(self) -> bool {
        (1..=self.count).contains(&self.index) && self.count <= Self::MOST
    }

    /// It goes by the id alone, so a late submission moves nobody else. This must not change.
    pub fn of(student: &str, count: u32) -> Self {
        let number = u64::from_str_radix(&Digest::default().add(student).hex()[..16], 16)
            .unwrap_or_default();
        Self { index: (number % u64::from(count)) as u32 + 1, count }
    }

    pub fn has(self, student: &str) -> bool {
        Self::of(student, self.count) == self
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
