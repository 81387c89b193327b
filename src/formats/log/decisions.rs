//! What the instructor has decided, as the log keeps it.

use serde::{Deserialize, Serialize};

use crate::formats::table::Table;
use crate::model::similarity::{Entrant, SourceFile};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Decisions {
    #[serde(flatten)]
    pub matching: Matching,
    pub policy: Option<Kept<String>>,
    pub adjust: Option<Kept<Table>>,
    pub starter: Option<Kept<Vec<SourceFile>>>,
    pub archive: Option<Kept<Vec<Entrant>>>,
}

/// Decisions about the download.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Matching {
    /// `ID` or `ID:PROBLEM`, and the end of a file's path.
    pub choices: Vec<(String, String)>,
    /// What a submission is called, and whose it is.
    pub assignments: Vec<(String, String)>,
}

/// A file as it was when it was given, so that moving or editing it changes no grade.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Kept<T> {
    pub path: String,
    pub content: T,
    /// Milliseconds since 1970.
    pub at: u64,
}

impl Decisions {
    /// Takes `other`'s decisions about the download, and each of its files that was given later.
    pub fn absorb(&mut self, other: Self) {
        fn later<T>(own: &mut Option<Kept<T>>, other: Option<Kept<T>>) {
            *own = own.take().into_iter().chain(other).max_by_key(|kept| kept.at);
        }
        self.matching = other.matching;
        later(&mut self.policy, other.policy);
        later(&mut self.adjust, other.adjust);
        later(&mut self.starter, other.starter);
        later(&mut self.archive, other.archive);
    }
}
