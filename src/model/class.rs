use serde::{Deserialize, Serialize};

/// Whether a student's work on a problem could be judged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    #[default]
    Submitted,
    Missing,
    Unreadable,
    /// A person must say which file, or whose, it is.
    Ambiguous,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Student {
    pub id: String,
    pub name: String,
    /// The student's row in the [`Upload`].
    pub row: Option<usize>,
}

/// An LMS's own grade sheet, to be filled in and given back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Upload {
    /// `canvas` or `moodle`.
    pub lms: String,
    pub rows: Vec<Vec<String>>,
    /// The column for the total.
    pub column: usize,
    /// What the LMS marks the assignment out of, times a million, if it says.
    pub out_of: Option<u64>,
}

impl Standing {
    pub fn name(self) -> &'static str {
        match self {
            Self::Submitted => "graded",
            Self::Missing => "missing",
            Self::Unreadable => "unreadable",
            Self::Ambiguous => "ambiguous",
        }
    }
}
