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
    /// The school's number for the student, where `id` is an LMS's.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub number: String,
}

/// How an LMS wants the file that goes back to a student to be named.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReturnAddress {
    /// `canvas` or `moodle`.
    pub lms: String,
    /// The start of the name of what the student handed in.
    pub prefix: String,
    /// What they handed in is a ZIP.
    pub is_zip: bool,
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
