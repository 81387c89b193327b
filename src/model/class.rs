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
    /// It breaks a rule of the problem or a limit, such as by its language or its size.
    Refused,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Student {
    pub id: String,
    pub name: String,
    /// The student's row in the [`Upload`].
    pub row: Option<usize>,
}

impl Standing {
    pub fn name(self) -> &'static str {
        match self {
            Self::Submitted => "graded",
            Self::Missing => "missing",
            Self::Unreadable => "unreadable",
            Self::Ambiguous => "ambiguous",
            Self::Refused => "refused",
        }
    }
}
