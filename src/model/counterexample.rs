//! A small input that a student's program fails, as their feedback shows it.

use serde::{Deserialize, Serialize};

use super::{Message, Verdict};

/// The log stores these. Nothing in one is for staff only.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counterexample {
    pub input: String,
    pub answer: String,
    pub verdict: Verdict,
    pub why: Option<Message>,
    pub hint: Option<Message>,
    /// The diff and the end of stderr, as text.
    pub outputs: String,
}
