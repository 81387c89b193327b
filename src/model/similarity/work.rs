//! What is compared.

use serde::{Deserialize, Serialize};

/// The log stores these.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceFile {
    pub name: String,
    /// The language's id.
    pub language: String,
    pub text: String,
}

/// One student's or one team's work.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub id: String,
    pub name: String,
    pub files: Vec<SourceFile>,
    /// It is from another class. Two such are never a pair.
    pub is_archived: bool,
    /// A case's name, and how the output was wrong on it.
    #[serde(skip)]
    pub wrong_outputs: Vec<(String, String)>,
}

impl Entrant {
    pub fn bytes(&self) -> u64 {
        self.files.iter().map(|file| file.text.len() as u64).sum()
    }
}
